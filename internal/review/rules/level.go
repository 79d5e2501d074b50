package rules

import (
	"bytes"
	"context"
	"strings"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// Map is a map to check.
type Map struct {
	Map     *bsp.Map
	Options compile.Options
	// Matrix is the map's, under those options. If it is nil, and a rule needs one, the
	// map is compiled in memory.
	Matrix *matrix.Matrix
}

// level is all that the measures ask about one map. What is slow to make is made only
// when a rule needs it.
type level struct {
	source   Map
	player   grid.Player
	entities []entity.Entity // all but the world itself, so Kind is often ""
	shapes   []*geom.Box     // for each, its bounds if it is a brush entity
	warnings []string

	walls  raycast.Geometry
	world  *raycast.Scene
	solids func() *raycast.Scene // has the glass and grates too, which items rest on
	survey func() (*survey.Survey, error)
	air    func() (*grid.Grid, error) // has a cell for every origin that a player can get to
}

func newLevel(ctx context.Context, m Map) (*level, error) {
	occluders, err := game.FindOccluders(m.Map, m.Options.Rules())
	if err != nil {
		return nil, err
	}
	l := &level{source: m, walls: occluders.World, player: m.Options.For(m.Map).Player, warnings: occluders.Warnings, world: raycast.NewScene(occluders.World)}
	l.listEntities(occluders.Map)
	l.solids = sync.OnceValue(func() *raycast.Scene {
		solids, err := game.FindOccluders(m.Map, game.Options{Rule: game.Solid, Profile: m.Options.Profile})
		if err != nil { // with its glass the map is over a limit
			return l.world
		}
		return raycast.NewScene(solids.World)
	})
	m.Options.MaxCells = 0 // budgets are for compile to enforce
	l.survey = sync.OnceValues(func() (*survey.Survey, error) { return surveyOf(ctx, m) })
	l.air = sync.OnceValues(func() (*grid.Grid, error) {
		o := m.Options
		o.Sampling = compile.Cover
		return compile.Cells(ctx, m.Map, o)
	})
	return l, nil
}

// surveyOf skips the proof, which is most of a compile. The measures read only the floor
// and the lines between its eyes, and those are the same without it.
func surveyOf(ctx context.Context, m Map) (_ *survey.Survey, err error) {
	if m.Matrix == nil {
		var file bytes.Buffer
		m.Options.Sampling = compile.Centre
		if _, err = compile.Compile(ctx, m.Map, m.Options, &file); err != nil {
			return nil, err
		}
		if m.Matrix, err = matrix.Parse(file.Bytes()); err != nil {
			return nil, err
		}
	}
	return survey.New(m.Matrix), nil
}

func (l *level) listEntities(m *bsp.Map) {
	landmarks := game.Landmarks(m)
	for _, e := range m.Entities {
		found := entity.Entity{Class: e.Class, Origin: e.Origin(), Name: strings.ToLower(e.Text("targetname"))}
		var shape *geom.Box
		if game.KindOf(e) != "" {
			found, landmarks = landmarks[0], landmarks[1:]
		} else if model, isBrush := m.ModelOf(e); isBrush {
			shape = new(geom.Box{Min: m.Models[model].Min, Max: m.Models[model].Max}.Moved(e.Origin()))
			found.Origin = shape.Centre()
		}
		if e.Class != "worldspawn" {
			l.entities, l.shapes = append(l.entities, found), append(l.shapes, shape)
		}
	}
}
