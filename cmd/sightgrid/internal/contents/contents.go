// Package contents describes maps that have not been compiled, and the matrices that lie beside them.
package contents

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// Map describes a map that has not been compiled.
type Map struct {
	Map        string        `json:"map"`
	Source     string        `json:"source"`
	Format     string        `json:"format"`
	MapSHA256  matrix.Digest `json:"map_sha256"`
	Profile    string        `json:"profile"`
	ProfileWhy string        `json:"profile_why"`

	Size     [3]float32 `json:"size"` // of the world, along x, y and z
	Brushes  int        `json:"brushes"`
	Patches  int        `json:"patches"`
	Entities int        `json:"entities"`
	Spawns   int        `json:"spawns"`
	Doors    int        `json:"doors"`
	Portals  int        `json:"mirrors_and_cameras"`

	Grid           grid.Kind `json:"grid"`
	Pitch          float32   `json:"pitch"`
	Cells          int       `json:"cells"` // that a compile would have
	FloorCells     int       `json:"floor_cells"`
	CellsEstimated bool      `json:"cells_estimated"`

	SeeThrough    []string          `json:"see_through"`
	SeeThroughWhy map[string]string `json:"see_through_why,omitempty"`
	Warnings      []string          `json:"warnings,omitempty"`
	// Error says why the map cannot be compiled. The rest is then incomplete.
	Error string `json:"error,omitempty"`
}

// OfMap reads a map and finds its cells.
func OfMap(ctx context.Context, source *bsp.Source, o compile.Options, words *inputs.Words) Map {
	s := Map{Map: source.Name, Source: source.String(), Grid: o.Grid, Pitch: o.Lattice().Pitch, SeeThrough: []string{}}
	m, err := source.Load()
	if words.Note(m, o.Rules()); err == nil {
		err = s.fill(ctx, m, o)
	}
	if err != nil {
		s.Error = err.Error()
	}
	return s
}

func (s *Map) fill(ctx context.Context, m *bsp.Map, o compile.Options) error {
	s.Format, s.MapSHA256, s.Warnings = m.Format, m.SHA256(), slices.Concat(m.Warnings, m.ScriptFlaws)
	s.Profile, s.ProfileWhy, s.Pitch = o.For(m).Profile, o.WhyProfile(m), o.For(m).Lattice().Pitch
	s.Size = m.Models[0].Max.Sub(m.Models[0].Min)
	for _, model := range m.Models {
		s.Brushes += len(model.Brushes)
		s.Patches += len(model.Patches)
	}

	occluders, err := game.FindOccluders(m, o.Rules())
	if err != nil {
		return err
	}
	s.Entities, s.Spawns = len(occluders.Map.Entities), len(game.Spawns(occluders.Map))
	s.SeeThroughWhy = occluders.Reasons()
	portals, err := occluders.Portals()
	if err != nil {
		return err
	}
	s.Warnings = append(s.Warnings, occluders.Warnings...)
	s.Doors, s.Portals, s.SeeThrough = len(occluders.Doors), len(portals), append(s.SeeThrough, occluders.SeeThrough...)

	g, err := compile.Cells(ctx, m, o)
	if tooMany, ok := errors.AsType[*compile.TooManyCellsError](err); ok {
		s.Cells, s.CellsEstimated = tooMany.Cells, true
		return nil
	}
	if err == nil {
		s.Cells, s.FloorCells = len(g.Cells), len(g.Floor())
	}
	return err
}

// Contents describes the maps and matrices in an archive or a folder.
type Contents struct {
	Maps     []Map           `json:"maps"`
	Matrices []survey.Report `json:"matrices,omitempty"`
}

// AddMatrix describes a matrix, and warns if it was not compiled from one of the maps.
// Those must have been added first.
func (c *Contents) AddMatrix(file bsp.MatrixFile) (warnings []string, _ error) {
	m, err := inputs.Open(file)
	if err != nil {
		return nil, err
	}
	r := survey.New(m).Report()
	r.Source = file.String()
	c.Matrices = append(c.Matrices, r)
	switch {
	case len(c.Maps) == 0 || slices.ContainsFunc(c.Maps, func(other Map) bool { return other.MapSHA256 == m.MapSHA256 }):
		return nil, nil
	case slices.ContainsFunc(c.Maps, func(other Map) bool { return mapname.Key(other.Map) == mapname.Key(m.MapName) }):
		return []string{fmt.Sprintf("%s: compiled from another version of %s", file, m.MapName)}, nil
	}
	return []string{fmt.Sprintf("%s: its map is gone: there is no map called %q here", file, m.MapName)}, nil
}
