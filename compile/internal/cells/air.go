package cells

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// widestCube is the size of the cubes that lie farthest from any floor.
const widestCube = 512

// addAir adds cells for every origin that players reach and that no floor cell holds.
// There is a great deal of air and players are seldom in it, so it is divided as an
// octree, and each connected piece of air in a cube is one cell.
//
// Air that players often reach, off a ledge or from a pad, gets cubes two pitches wide
// near a floor and larger ones away from it. Air that only a rocket jump reaches goes
// in the largest cubes.
func (s *Space) addAir() {
	g, floorCells := s.Grid, len(s.Grid.Cells)
	if g.Kind != grid.Cube {
		s.appendInOrder(s.splitOffJumps())
	}
	s.sinkIntoCurves()
	scale := uint8(1)
	for scale < grid.MaxScale && g.Coarse(scale).Pitch < widestCube {
		scale++
	}
	from := g.Coarse(scale).At(s.field.centre(s.field.bounds.min).Vec3(0))
	size := g.Coarse(scale).At(s.field.centre(s.field.bounds.max).Vec3(0)).Sub(from).Add(grid.Coord{X: 1, Y: 1})
	found := make([][]grid.Cell, size.X*size.Y)
	parallel.Do(s.threads, len(found), func() func(int) {
		a := airDivider{Space: s}
		return func(n int) {
			found[n] = a.divideStack(from.Add(grid.Coord{X: int32(n) % size.X, Y: int32(n) / size.X}), scale)
		}
	})
	s.appendInOrder(slices.Concat(found...))
	g.Covering, g.AirCells = true, len(g.Cells)-floorCells
}

// appendInOrder adds cells to the grid, numbered so that near ones have near numbers.
func (s *Space) appendInOrder(cells []grid.Cell) {
	eyes := make([]mgl32.Vec3, len(cells))
	for i := range cells {
		eyes[i] = cells[i].Eye
	}
	order := kernel.OrderAfter(len(s.Grid.Cells), eyes)
	s.Grid.Cells = slices.Grow(s.Grid.Cells, len(cells))
	for _, i := range order {
		s.Grid.Cells = append(s.Grid.Cells, cells[i])
	}
}

// airSpan is the part of a span that has no cell yet.
type airSpan struct {
	column
	lo, usualTop, top, hi height // as in a span
	overFloor             bool   // lo is the top of a jump
}

// airDivider makes the cells of the octree. Each thread has its own.
type airDivider struct {
	*Space
	spans   []airSpan // those in each cube on the way down, row after row
	pieces  []int32   // for each span of one cube, the piece of air that it is in
	cells   []grid.Cell
	extents []airExtent // by piece
	stripes [2][]stripe
}

// airExtent is what the spans of one piece of air add up to.
type airExtent struct {
	lo, hi    height
	footprint grid.Footprint
	nearest   int     // the span that is nearest to the cube's centre
	distance  float32 // from that centre, squared
}

// columnsIn returns the columns that reach into a cube.
func (a *airDivider) columnsIn(l grid.Lattice, at grid.Coord) area {
	centre, half := l.Centre(at), float32(l.Pitch/2)-overlap
	return area{a.field.columnAt(centre.Sub(mgl32.Vec3{half, half})), a.field.columnAt(centre.Add(mgl32.Vec3{half, half}))}
}

// divideStack returns the cells in the largest cubes over one square of the map.
func (a *airDivider) divideStack(at grid.Coord, scale uint8) []grid.Cell {
	l := a.Grid.Coarse(scale)
	a.spans, a.cells = a.spans[:0], nil
	lowest, highest := a.field.lid, a.field.bottom
	for c := range a.columnsIn(l, at).within(a.field.bounds).all {
		spans := a.field.known(c)
		for n := range spans {
			if free := &spans[n]; free.reached() {
				if air := a.airOf(c, free); air.lo < air.top {
					a.spans, lowest, highest = append(a.spans, air), min(lowest, air.lo), max(highest, air.top)
				}
			}
		}
	}
	for at.Z = floor(lowest.inUnits() / l.Pitch); at.Z <= floor(highest.inUnits()/l.Pitch); at.Z++ {
		a.divide(a.spans, at, scale)
	}
	return a.cells
}

// airOf returns the part of a span that the cells made so far leave out.
func (a *airDivider) airOf(c column, free *span) airSpan {
	switch {
	case !a.hasCells(free):
		return airSpan{c, free.surface, free.usualTop, free.top, free.hi, false}
	case a.Grid.Kind != grid.Cube:
		return airSpan{c, a.airStarts[a.cellIn(c, free, 0)], free.usualTop, free.top, free.hi, true}
	default:
		// A 3D grid's own cubes hold all of the span except the depths of a pit, which
		// trimFalls cut off by raising lo.
		return airSpan{c, free.surface, unreached, free.lo, free.lo, false}
	}
}

// divide makes the cells of one cube, given the spans of the cube around it. It
// reports whether it has left some air without a cell, which that larger cube must
// then cover.
func (a *airDivider) divide(around []airSpan, at grid.Coord, scale uint8) (left bool) {
	l := a.Grid.Coarse(scale)
	columns, bottom, top := a.columnsIn(l, at), toHeight(float32(at.Z)*l.Pitch), toHeight(float32(at.Z+1)*l.Pitch)
	start, nearFloor, usual := len(a.spans), false, false
	// The spans lie row after row.
	first := sort.Search(len(around), func(n int) bool { return around[n].j >= columns.min.j })
	for n := first; n < len(around) && around[n].j <= columns.max.j; n++ {
		if s := &around[n]; s.i >= columns.min.i && s.i <= columns.max.i && s.lo < top && s.top > bottom {
			nearFloor = nearFloor || s.overFloor && s.lo >= bottom
			usual = usual || s.usualTop > max(s.lo, bottom)+a.headroom/2
			a.spans = append(a.spans, *s)
		}
	}
	inside := a.spans[start:]
	left = len(inside) > 0
	if usual && nearFloor && scale > 1 {
		left, usual = false, false
		for n := range int32(8) {
			left = a.divide(inside, grid.Coord{X: 2*at.X + n&1, Y: 2*at.Y + n>>1&1, Z: 2*at.Z + n>>2}, scale-1) || left
		}
	}
	if left && (usual || l.Pitch >= widestCube || scale == grid.MaxScale) {
		left = false
		for n := range inside {
			inside[n].lo, inside[n].hi = max(inside[n].lo, bottom), min(inside[n].hi, top)
		}
		a.findPieces(inside)
		a.addCells(inside, at, scale, columns)
	}
	a.spans = a.spans[:start]
	return left
}

// findPieces numbers the connected pieces of air, in the order of their first spans.
func (a *airDivider) findPieces(spans []airSpan) {
	parents := forest(a.pieces[:0])
	var from [2]int // no span before these is beside a later one, along x and along y
	for n := range spans {
		s := &spans[n]
		parents = append(parents, int32(n))
		for axis, step := range [...]column{{-1, 0}, {0, -1}} {
			beside := s.plus(step)
			for k := from[axis]; spans[k].j < beside.j || spans[k].j == beside.j && spans[k].i <= beside.i; k++ {
				if spans[k].column != beside {
					from[axis] = k + 1
				} else if spans[k].lo <= s.hi && s.lo <= spans[k].hi {
					parents.unite(int32(k), int32(n))
				}
			}
		}
	}
	count := int32(0)
	for n, parent := range parents {
		if parent == int32(n) {
			parents[n], count = count, count+1
		} else {
			parents[n] = parents[parent]
		}
	}
	a.pieces = parents
}

// stripe is a row of columns across a cube, along x or along y.
type stripe struct {
	squaredOffset float32        // of its middle from the cube's
	parts         grid.Footprint // of the cube, that it reaches into
}

// measureStripes fills a.stripes for the columns of a cube.
func (a *airDivider) measureStripes(l grid.Lattice, at grid.Coord, columns area) {
	centre := l.Centre(at)
	// firstQuarter is the parts in the cube's first quarter along each axis, and stride
	// the shift from one quarter's parts to the next one's.
	firstQuarter, stride := [...]grid.Footprint{0x1111, 0xf}, [...]int32{1, 4}
	add := func(axis int, middle float32) {
		offset, half := middle-centre[axis], float32(a.field.size[axis]/2)-overlap
		s := stripe{squaredOffset: offset * offset}
		for quarter := max(floor((offset-half)*4/l.Pitch)+2, 0); quarter <= min(floor((offset+half)*4/l.Pitch)+2, 3); quarter++ {
			s.parts |= firstQuarter[axis] << (stride[axis] * quarter)
		}
		a.stripes[axis] = append(a.stripes[axis], s)
	}
	a.stripes[0], a.stripes[1] = a.stripes[0][:0], a.stripes[1][:0]
	for i := columns.min.i; i <= columns.max.i; i++ {
		add(0, a.field.x(i))
	}
	for j := columns.min.j; j <= columns.max.j; j++ {
		add(1, a.field.y(j))
	}
}

// addCells appends a cell for each piece of air that findPieces found in a cube. Its eye is
// in the span nearest to the cube's centre.
func (a *airDivider) addCells(spans []airSpan, at grid.Coord, scale uint8, columns area) {
	a.measureStripes(a.Grid.Coarse(scale), at, columns)
	a.extents = a.extents[:0]
	for n := range spans {
		s := &spans[n]
		alongX, alongY := &a.stripes[0][s.i-columns.min.i], &a.stripes[1][s.j-columns.min.j]
		distance := alongX.squaredOffset + alongY.squaredOffset
		if int(a.pieces[n]) == len(a.extents) {
			a.extents = append(a.extents, airExtent{lo: s.lo, hi: s.hi, nearest: n, distance: distance})
		}
		e := &a.extents[a.pieces[n]]
		e.lo, e.hi, e.footprint = min(e.lo, s.lo), max(e.hi, s.hi), e.footprint|alongX.parts&alongY.parts
		if distance < e.distance {
			e.nearest, e.distance = n, distance
		}
	}
	for _, e := range a.extents {
		s := &spans[e.nearest]
		a.cells = append(a.cells, grid.Cell{
			Coord: at, Scale: scale, Medium: grid.Air, Footprint: e.footprint, Low: e.lo.inUnits(), High: e.hi.inUnits(), Top: e.hi.inUnits(),
			Eye: mgl32.Vec3{grid.Snap(a.field.x(s.i)), grid.Snap(a.field.y(s.j)), ((s.lo+s.hi)/2 + a.crouchedEye).inUnits()},
		})
	}
}
