package reach

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/raycast"
)

// Options says what grid to lay, and for whom.
type Options struct {
	Lattice  grid.Lattice
	Player   grid.Player
	MaxSpeed float32 // of a running player, in units a second
	Threads  int     // 0 is one for each processor
	MaxCells int     // 0 is raycast.MaxPoints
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
	// Grid has its cells in raycast.Order. Connect adds its moves.
	Grid *grid.Grid

	field    *field
	threads  int
	reached  []spot
	spawns   []mgl32.Vec3
	triggers []trigger
	launches []launch
	rows     []row
	cellOf   []int32 // each slice's cell, by its place in its row
	stair    height  // the greatest rise from column to column within one floor
	headroom height  // how far over its floor a flat cell covers
}

// Explore finds the cells of a map.
func Explore(ctx context.Context, m *bsp.Map, o Options) (*Space, error) {
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.MaxCells <= 0 || o.MaxCells > raycast.MaxPoints {
		o.MaxCells = raycast.MaxPoints
	}
	o.Player.Gravity = mgl32.Clamp(m.Gravity(o.Player.Gravity), 1, 100_000)
	if err := errors.Join(o.Lattice.Validate(), o.Player.Validate()); err != nil {
		return nil, err
	}
	if o.Lattice.Pitch < widestColumn/2 {
		// The flood at such a pitch is slow, so ask a coarser one first.
		coarse := o
		coarse.Lattice.Pitch = widestColumn
		s, err := survey(ctx, m, coarse)
		if err != nil {
			return nil, err
		}
		if cells := s.estimate(o.Lattice); cells > 2*o.MaxCells {
			return nil, &TooManyCellsError{cells, o.MaxCells}
		}
	}
	s, err := survey(ctx, m, o)
	if err != nil {
		return nil, err
	}
	if cells := s.estimate(o.Lattice); cells > o.MaxCells {
		return nil, &TooManyCellsError{cells, o.MaxCells}
	}
	switch cells := s.findCells(); {
	case cells == 0:
		return nil, ErrNoSpawn
	case cells > o.MaxCells:
		return nil, &TooManyCellsError{cells, o.MaxCells}
	default:
		s.orderCells(cells)
	}
	return s, ctx.Err()
}

// survey floods a map.
func survey(ctx context.Context, m *bsp.Map, o Options) (*Space, error) {
	s := &Space{
		Grid:     &grid.Grid{Lattice: o.Lattice, Player: o.Player, Speed: o.MaxSpeed},
		threads:  o.Threads,
		triggers: triggersOf(m, o.Player),
		stair:    toHeight(o.Player.Step + widestColumn),
		headroom: toHeight(min(o.Player.JumpHeight(), grid.MaxCoordinate) + o.Player.Step),
	}
	const spawnLift = 9 // the game drops a player from this far above a spawn point
	for _, e := range m.Spawns() {
		s.spawns = append(s.spawns, e.Origin().Add(mgl32.Vec3{0, 0, spawnLift}))
	}
	if len(s.spawns) == 0 || len(m.Models) == 0 {
		return nil, ErrNoSpawn
	}
	// A map need not have a roof.
	world := box{m.Models[0].Min, m.Models[0].Max.Add(mgl32.Vec3{0, 0, 512})}
	const edge = grid.MaxCoordinate - 2*grid.MaxPitch
	if all := (box{}).grown(mgl32.Vec3{edge, edge, edge}); !all.holds(world.min) || !all.holds(world.max) {
		return nil, fmt.Errorf("%w: it reaches more than %d units from the origin", ErrTooLarge, edge)
	}
	world = boundsOf(world.min, world.max)
	r := newRaster(o.Lattice, o.Player)
	var err error
	if s.field, err = newField(r, o.Player, world, shapesOf(m, r, o.Player, s.triggers)); err != nil {
		return nil, err
	}
	s.field.carveAhead(boundsOf(s.spawns...), o.Threads)
	f := newFlood(s.field, o.MaxSpeed)
	err = f.run(ctx, s.spawns, s.triggers)
	s.reached, s.launches = f.reached, f.launches
	return s, err
}

// estimate returns a little less than the number of cells on a lattice.
func (s *Space) estimate(l grid.Lattice) int {
	var columns float64
	for _, free := range s.reached {
		if l.Kind == grid.Cube {
			columns += float64((free.top - free.lo).inUnits() / l.Pitch)
		} else if free.carries() {
			columns++
		}
	}
	return int(columns * float64(s.field.size[0]*s.field.size[1]/(l.Pitch*l.RowPitch())))
}

// findCells fills the rows, and returns how many cells they have.
func (s *Space) findCells() (cells int) {
	extent := area{s.field.bounds.max, s.field.bounds.min}
	slices := int32(0)
	for _, free := range s.reached {
		free.slice = slices
		first, last := s.layers(free.span)
		slices += last - first + 1
		extent.min = column{min(extent.min.i, free.i), min(extent.min.j, free.j)}
		extent.max = column{max(extent.max.i, free.i), max(extent.max.j, free.j)}
	}
	if slices == 0 {
		return 0
	}
	s.cellOf = make([]int32, slices)
	per := s.field.perCell
	for y := floorDiv(extent.min.j, per.j) - 1; y <= floorDiv(extent.max.j, per.j)+1; y++ {
		lean := s.field.lean(y)
		s.rows = append(s.rows, row{y: y, firstX: floorDiv(extent.min.i, per.i) - lean - 1, lastX: floorDiv(extent.max.i, per.i) - lean + 1})
	}
	inParallel(s.threads, len(s.rows), func() func(int) {
		k := stack{Space: s}
		var roots []int32
		var scratch []draft
		return func(n int) {
			r := &s.rows[n]
			r.cells = scratch[:0]
			for x := r.firstX; x <= r.lastX; x++ {
				if k.load(x, r.y) {
					roots = k.appendCells(r, roots)
				}
			}
			scratch, r.cells = r.cells, append([]draft(nil), r.cells...)
		}
	})
	for _, r := range s.rows {
		cells += len(r.cells)
	}
	return cells
}

// orderCells numbers the cells as the kernel likes them.
func (s *Space) orderCells(count int) {
	eyes, ids := make([]mgl32.Vec3, 0, count), make([]grid.CellID, count)
	for n := range s.rows {
		r := &s.rows[n]
		r.ids = ids[len(eyes):][:len(r.cells)]
		for c := range r.cells {
			eyes = append(eyes, r.cells[c].Eye)
		}
	}
	for id, old := range raycast.Order(eyes) {
		ids[old] = grid.CellID(id)
	}
	s.Grid.Cells = make([]grid.Cell, count)
	for _, r := range s.rows {
		for c, id := range r.ids {
			s.Grid.Cells[id] = r.cells[c].Cell
		}
	}
}

func (s *Space) row(y int32) *row { return &s.rows[y-s.rows[0].y] }

// inParallel does jobs 0 to count-1. Each thread calls start once, for a worker
// with scratch space of its own.
func inParallel(threads, count int, start func() func(job int)) {
	var next atomic.Int64
	work := func() {
		do := start()
		for job := int(next.Add(1)) - 1; job < count; job = int(next.Add(1)) - 1 {
			do(job)
		}
	}
	var others sync.WaitGroup
	for range min(threads, count) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
