package cells

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Options says what grid to lay, and for whom.
type Options struct {
	Profile  string // the game; detected if empty
	Lattice  grid.Lattice
	Player   grid.Player
	MaxSpeed float32 // of a running player, in units a second
	Air      bool    // give every origin that players reach a cell, as the proof needs
	Threads  int     // 0 is one for each processor
	MaxCells int     // 0 is kernel.MaxPoints
}

// The reasons for which a sound map can have no grid.
var (
	ErrNoSpawn  = errors.New("the map has no spawn point with room for a player")
	ErrTooLarge = errors.New("the map is too large")
)

// TooManyCellsError says that a grid would exceed Options.MaxCells.
type TooManyCellsError struct {
	Cells, Limit int // Cells is an estimate
}

func (e *TooManyCellsError) Error() string {
	return fmt.Sprintf("the grid would have about %d cells, and the limit is %d", e.Cells, e.Limit)
}

// Space is where players can be on a map.
type Space struct {
	// Grid has its cells in kernel.Order. Connect adds its moves.
	Grid *grid.Grid

	field       *heightfield
	threads     int
	edges       []spanRef
	spawns      []mgl32.Vec3
	grapple     bool
	teleporters []*game.Trigger // those that players reach
	launches    []launch
	passages    []passage
	rows        []row
	cellOf      []int32  // each segment's cell, by its index in its row
	airStarts   []height // for each floor cell, the highest origin that it or its jump cell holds

	stair                    height // the greatest rise from column to column within one floor
	headroom                 height // how far over its floor a flat cell covers
	standingEye, crouchedEye height
	// For cubes, in fixed point; 0 on a flat lattice.
	layersPerHeight, heightsPerLayer int64
}

// Explore finds the cells of a map.
func Explore(ctx context.Context, m *bsp.Map, o Options) (*Space, error) {
	if o.MaxCells <= 0 || o.MaxCells > kernel.MaxPoints {
		o.MaxCells = kernel.MaxPoints
	}
	if err := o.Player.Validate(); err != nil {
		return nil, err
	}
	if len(m.Models) == 0 {
		return nil, ErrNoSpawn
	}
	terrain, err := game.FindTerrain(m, o.Profile, o.Player)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrTooLarge, err)
	}
	o.Player = terrain.Player
	if pitch := o.Lattice.Pitch; pitch > 0 && pitch < widestColumn/2 {
		// The flood at such a pitch is slow, so ask a coarser one first.
		coarse := o
		coarse.Lattice.Pitch, coarse.Air = widestColumn, false
		if _, err := floodMap(ctx, m, terrain, coarse, o.Lattice); err != nil {
			return nil, err
		}
	}
	s, err := floodMap(ctx, m, terrain, o, o.Lattice)
	if err != nil {
		return nil, err
	}
	switch cells := s.findCells(); {
	case cells == 0:
		return nil, ErrNoSpawn
	case cells > o.MaxCells:
		return nil, &TooManyCellsError{cells, o.MaxCells}
	default:
		s.orderCells(cells)
	}
	if o.Air {
		if s.addAir(); len(s.Grid.Cells) > o.MaxCells {
			return nil, &TooManyCellsError{len(s.Grid.Cells), o.MaxCells}
		}
	}
	return s, ctx.Err()
}

// floodMap floods a map, and fails if a lattice would have too many cells on it.
func floodMap(ctx context.Context, m *bsp.Map, terrain *game.Terrain, o Options, wanted grid.Lattice) (*Space, error) {
	if err := o.Lattice.Validate(); err != nil {
		return nil, err
	}
	s := newSpace(terrain, o)
	if len(s.spawns) == 0 {
		return nil, ErrNoSpawn
	}
	columns := newColumnGrid(o.Lattice, o.Player, widestColumn)
	err := refuseVast(ctx, m, terrain, o, columns)
	if err != nil {
		return nil, err
	}
	if s.field, err = newHeightfield(m, terrain, o.Player, columns); err != nil {
		return nil, err
	}
	s.field.rasterizeAhead(geom.BoxAround(s.spawns...), o.Threads)
	if o.Air && wanted.Kind != grid.Cube {
		// A first flood tells the air that players usually reach from the rest.
		if err := newFlood(s.field, o.MaxSpeed, o.Player.JumpHeight()).run(ctx, terrain); err != nil {
			return nil, err
		}
		for free := range s.field.reached {
			free.usualTop, free.top, free.flown = free.top, unreached, 0
		}
	}
	f := newFlood(s.field, o.MaxSpeed, leapHeight(o.Player))
	if terrain.Grapple {
		f.sag = 0
	}
	if err := f.run(ctx, terrain); err != nil {
		return nil, err
	}
	s.edges, s.launches, s.teleporters, s.passages = f.edges, f.launches, f.teleporters, f.passages
	if wanted.Kind == grid.Cube {
		s.trimFalls(f.lowestFloor)
	}
	if cells := s.estimate(wanted); cells > o.MaxCells {
		return nil, &TooManyCellsError{cells, o.MaxCells}
	}
	return s, nil
}

// refuseVast fails on a map whose open spaces alone would take the flood over its limit,
// before the flood has spent that memory. It finds them by flooding with a giant, whose
// columns are much wider.
func refuseVast(ctx context.Context, m *bsp.Map, terrain *game.Terrain, o Options, fine *columnGrid) error {
	const width = 8 * widestColumn
	size, fineArea := m.Models[0].Max.Sub(m.Models[0].Min), float64(fine.size[0]*fine.size[1])
	if float64(size[0])*float64(size[1])/fineArea < maxRasterized/16 {
		return nil // as nearly always
	}
	giant := o.Player
	giant.HalfWidth = width
	field, err := newHeightfield(m, terrain, giant, newColumnGrid(grid.Lattice{Kind: grid.Square, Pitch: width}, giant, width))
	if err != nil {
		return err
	}
	f := newFlood(field, o.MaxSpeed, o.Player.JumpHeight())
	if err := f.run(ctx, terrain); err != nil {
		return err
	}
	needed := 0
	for _, t := range field.tiles {
		for slot := int32(0); t != nil && slot < tileArea; slot++ {
			if spans := t.column(slot); slices.ContainsFunc(spans, func(s span) bool { return s.reached() }) {
				needed += 1 + len(spans)
			}
		}
	}
	if float64(needed)*width*width/fineArea > maxRasterized {
		return f.tooLarge()
	}
	return nil
}

func newSpace(terrain *game.Terrain, o Options) *Space {
	s := &Space{
		Grid:        &grid.Grid{Lattice: o.Lattice, Player: o.Player, Speed: o.MaxSpeed},
		spawns:      terrain.Spawns,
		grapple:     terrain.Grapple,
		threads:     o.Threads,
		stair:       toHeight(o.Player.Step + widestColumn),
		headroom:    toHeight(o.Player.Headroom()),
		standingEye: toHeight(o.Player.Eye),
		crouchedEye: toHeight(o.Player.CrouchedEye),
	}
	if layer := float64(o.Lattice.Pitch) * float64(unit); o.Lattice.Kind == grid.Cube {
		s.layersPerHeight, s.heightsPerLayer = int64(1<<layerBits/layer), int64(layer*(1<<16))
	}
	return s
}

// trimFalls leaves out the air far below every floor, from which nobody returns.
func (s *Space) trimFalls(lowestFloor height) {
	for free := range s.field.reached {
		if !free.carries() {
			free.lo = max(free.lo, lowestFloor-s.headroom)
		}
	}
}

// earnsCells reports whether a span that players reach is part of any cell.
func (s *Space) earnsCells(free *span) bool {
	return free.carries() || s.Grid.Kind == grid.Cube && free.lo <= free.top
}

// estimate returns a little less than the number of cells on a lattice.
func (s *Space) estimate(l grid.Lattice) int {
	var spans, heights int64
	for free := range s.field.reached {
		if s.earnsCells(free) {
			spans++
			heights += int64(free.top - free.lo)
		}
	}
	columns := float64(spans)
	if l.Kind == grid.Cube {
		columns = float64(heights) / float64(unit) / float64(l.Pitch)
	}
	return int(min(columns*float64(s.field.size[0]*s.field.size[1])/float64(l.Pitch)/float64(l.RowPitch()), math.MaxInt>>1))
}
