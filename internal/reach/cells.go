package reach

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// row is one row of the lattice. Cells are found, joined and sampled a row at a
// time, and known by their place in it until the grid is put in order.
type row struct {
	y, firstX, lastX int32
	cells            []draft // by x, then z
	ids              []grid.CellID
	stacked          [][2]int32 // moves up or down that no exit can stand for
}

// draft is a cell in the making.
type draft struct {
	grid.Cell
	// The cells of its coordinate are those from first on, count in all.
	first, count int32
	// Bit 0 is set if it leads to the only cube above, and bit 1 likewise below.
	upright uint32
}

// slice is the part of a span in one layer of cubes, or all of it on a flat lattice.
type slice struct {
	*span
	member *member
	layer  int32
	parent int32 // in a forest whose roots are the first slices of their cells
}

// layers returns the first and last layer of cubes in which players reach s.
func (s *Space) layers(free *span) (first, last int32) {
	return s.layerAt(free.lo), s.layerAt(free.top)
}

func (s *Space) layerAt(z height) int32 {
	if s.Grid.Kind != grid.Cube {
		return 0
	}
	return floor(z.inUnits() / s.Grid.Pitch)
}

// hasCells reports whether a span is part of any cell.
func (s *Space) hasCells(free *span) bool {
	return free.reached() && (free.carries() || s.Grid.Kind == grid.Cube)
}

// stack is the spans of one lattice coordinate, seen from above. Each thread
// has its own.
type stack struct {
	*Space
	coord   grid.Coord
	base    column
	pattern *pattern
	slices  []slice
	starts  []int32 // per member and one more, into slices
}

// load lists the slices at a coordinate, and reports whether there are any.
func (k *stack) load(x, y int32) bool {
	k.coord = grid.Coord{X: x, Y: y}
	k.base, k.pattern = k.field.base(k.coord), &k.field.patterns[y&1]
	k.slices, k.starts = k.slices[:0], append(k.starts[:0], 0)
	for m := range k.pattern.members {
		member := &k.pattern.members[m]
		spans := k.field.known(k.base.plus(member.offset))
		for n := range spans {
			if free := &spans[n]; k.hasCells(free) {
				for layer, last := k.layers(free); layer <= last; layer++ {
					k.slices = append(k.slices, slice{free, member, layer, int32(len(k.slices))})
				}
			}
		}
		k.starts = append(k.starts, int32(len(k.slices)))
	}
	return len(k.slices) > 0
}

// entry returns where the cell of a span's slice is noted.
func (s *Space) entry(free *span, layer int32) *int32 {
	return &s.cellOf[free.slice+layer-s.layerAt(free.lo)]
}

func (k *stack) root(n int32) int32 {
	for k.slices[n].parent != n {
		k.slices[n].parent = k.slices[k.slices[n].parent].parent
		n = k.slices[n].parent
	}
	return n
}

// join makes one tree of each connected set of slices.
func (k *stack) join() {
	for m := range k.pattern.members {
		for _, other := range k.pattern.members[m].joins {
			start, end := k.starts[other], k.starts[other+1]
			for a := k.starts[m]; a < k.starts[m+1]; a++ {
				for start < end && k.slices[start].layer < k.slices[a].layer {
					start++
				}
				for b := start; b < end && k.slices[b].layer == k.slices[a].layer; b++ {
					if k.connected(&k.slices[a], &k.slices[b]) {
						ra, rb := k.root(a), k.root(b)
						k.slices[max(ra, rb)].parent = min(ra, rb)
					}
				}
			}
		}
	}
}

// connected reports whether two slices side by side belong to one cell.
func (k *stack) connected(a, b *slice) bool {
	if k.Grid.Kind == grid.Cube {
		lo, hi := max(a.lo, b.lo), min(a.top, b.top)
		return lo <= hi && k.layerAt(lo) <= a.layer && k.layerAt(hi) >= a.layer
	}
	return a.lo <= min(b.hi, b.surface+k.stair) && b.lo <= min(a.hi, a.surface+k.stair)
}

// extent returns the origins that a slice covers, and the top of the air over them.
func (k *stack) extent(s *slice) (low, high, top height) {
	if k.Grid.Kind != grid.Cube {
		return s.lo, min(s.surface+k.headroom, s.hi), s.hi
	}
	floor, ceiling := toHeight(float32(s.layer)*k.Grid.Pitch), toHeight(float32(s.layer+1)*k.Grid.Pitch)
	high = min(ceiling, s.hi)
	return min(max(floor, s.lo), high), high, high
}

// eye returns the height of the eye that stands for a slice.
func (k *stack) eye(s *slice) height {
	origin, high, _ := k.extent(s)
	if k.Grid.Kind == grid.Cube && (origin > s.lo || !s.carries()) {
		origin = min(max(toHeight((float32(s.layer)+0.5)*k.Grid.Pitch), origin), high)
	}
	return min(origin+toHeight(k.Grid.Player.Eye), s.hi+toHeight(k.Grid.Player.CrouchedEye))
}

// appendCells adds the loaded coordinate's cells to a row.
func (k *stack) appendCells(r *row, roots []int32) []int32 {
	k.join()
	roots = roots[:0]
	for n := range k.slices {
		if k.slices[n].parent == int32(n) {
			roots = append(roots, int32(n))
		}
	}
	if len(k.pattern.members) > 1 {
		slices.SortStableFunc(roots, func(a, b int32) int { return int(k.slices[a].layer - k.slices[b].layer) })
	}
	first := int32(len(r.cells))
	for n, root := range roots {
		s := &k.slices[root]
		if n > 0 && s.layer != k.slices[roots[n-1]].layer {
			first = int32(len(r.cells))
		}
		*k.entry(s.span, s.layer) = int32(len(r.cells))
		r.cells = append(r.cells, draft{Cell: k.startCell(root), first: first})
		r.cells[first].count++
	}
	for n := range k.slices {
		s, root := &k.slices[n], &k.slices[k.root(int32(n))]
		index := *k.entry(root.span, root.layer)
		cell := &r.cells[index]
		cell.count = r.cells[cell.first].count
		if s != root {
			*k.entry(s.span, s.layer) = index
			k.extend(&cell.Cell, s)
		}
	}
	for n := 1; n < len(k.slices); n++ {
		if s := &k.slices[n]; s.span == k.slices[n-1].span {
			below, above := *k.entry(s.span, s.layer-1), *k.entry(s.span, s.layer)
			r.addUpright(below, above, 1)
			r.addUpright(above, below, 2)
		}
	}
	return roots
}

func (r *row) addUpright(from, to int32, bit uint32) {
	if r.cells[to].count == 1 {
		r.cells[from].upright |= bit
	} else {
		r.stacked = append(r.stacked, [2]int32{from, to})
	}
}

// startCell makes a cell of its slice that is nearest to the centre.
func (k *stack) startCell(root int32) grid.Cell {
	s := &k.slices[root]
	low, high, top := k.extent(s)
	cell := grid.Cell{
		Coord: grid.Coord{X: k.coord.X, Y: k.coord.Y, Z: s.layer},
		Low:   low.inUnits(), High: high.inUnits(), Top: top.inUnits(),
		Footprint: s.member.footprint, Medium: k.medium(s, low),
	}
	at, eye := k.field.centre(k.base.plus(s.member.offset)), k.eye(s)
	// The true centre is clear if the eye fits in every column that touches it.
	central := 0
	for n := root; n < k.starts[k.pattern.central]; n++ {
		other := &k.slices[n]
		if k.root(n) == root && eye >= other.lo && eye <= other.hi+toHeight(k.Grid.Player.CrouchedEye) {
			central++
		}
		if other.layer > s.layer && k.pattern.central == 1 {
			break
		}
	}
	if central == k.pattern.central {
		at = k.Grid.Centre(k.coord).Vec2()
	}
	cell.Eye = mgl32.Vec3{grid.Snap(at[0]), grid.Snap(at[1]), eye.inUnits()}
	return cell
}

func (k *stack) extend(cell *grid.Cell, s *slice) {
	low, high, top := k.extent(s)
	cell.Low, cell.High, cell.Top = min(cell.Low, low.inUnits()), max(cell.High, high.inUnits()), max(cell.Top, top.inUnits())
	cell.Footprint |= s.member.footprint
	if medium := k.medium(s, low); cell.Medium == grid.Air || medium > grid.Water {
		cell.Medium = medium
	}
}

func (k *stack) medium(s *slice, low height) grid.Medium {
	if low > s.surface {
		return grid.Air
	}
	return s.medium
}
