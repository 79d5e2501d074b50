// Package survey measures a map by its matrix: exposure, sight lines, travel times and
// the balance between teams. info, check, diff, the pictures and the page all take their
// figures from here, so that they agree.
//
// Whatever it says that a place sees rests on a clear line between two eyes. The rest
// of a matrix, which servers act on, is called "may see".
package survey

import (
	"bytes"
	"context"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Survey is the measures of one matrix, with every door open.
type Survey struct {
	Matrix *matrix.Matrix
	// Seen counts, for each floor cell, the other floor cells that see it eye to eye.
	Seen     []int32
	Entities []Entity // in the order of the matrix's
	Spawns   Spawns

	onFoot   *travel.Network
	farthest func() []grid.CellID // for each floor cell, the farthest that it sees
}

// New surveys a matrix.
func New(m *matrix.Matrix) *Survey {
	s := &Survey{Matrix: m, Seen: countSeen(m), Spawns: SpawnsOf(m), onFoot: travel.New(m.Grid, travel.OnFoot)}
	s.farthest = sync.OnceValue(func() []grid.CellID { return findFarthest(m) })
	s.Entities = s.Place(m.Entities)
	return s
}

// Compile compiles a map in memory, for a report that is given the map and not its matrix.
func Compile(ctx context.Context, m *bsp.Map, o compile.Options) (*matrix.Matrix, error) {
	var file bytes.Buffer
	if _, err := compile.Compile(ctx, m, o, &file); err != nil {
		return nil, err
	}
	return matrix.Parse(file.Bytes())
}

// Exposure returns the share of the rest of the floor that sees a cell.
func (s *Survey) Exposure(cell grid.CellID) float64 {
	return float64(s.Seen[cell]) / float64(max(len(s.Seen)-1, 1))
}

// Sum adds up counts for each cell.
func Sum(counts []int32) (total int64) {
	for _, n := range counts {
		total += int64(n)
	}
	return total
}

// PlaceRadius is how near two things must be to count as one place, in map units: about a
// room, and under a second's run.
const PlaceRadius = 256
