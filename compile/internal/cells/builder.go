package cells

import (
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// draftBuilder fills rows with drafts. Each thread has its own.
type draftBuilder struct {
	spanGroup
	scratch []draft
	roots   []int64 // the drafts' first segments, each under its layer as the key to sort by
	ledges  [][2]int32
	extents []draftExtent // per draft of the group
}

// draftExtent is the heights of a draft, gathered from its segments.
type draftExtent struct {
	low, high, top, eye height
	central             int // how many of the columns at the centre have room for the eye
}

func (b *draftBuilder) fill(r *row) {
	r.cells = b.scratch[:0]
	per, lean := b.field.perCell.i, b.field.lean(r.y)
	for x := floorDiv(r.columns.min.i, per) - lean - 1; x <= floorDiv(r.columns.max.i, per)-lean+1; x++ {
		if b.load(x, r.y) {
			b.ledges = b.join(b.ledges[:0])
			start := int32(len(r.cells))
			b.startCells(r)
			b.growCells(r, start)
			b.noteTouches(r)
		}
	}
	b.scratch, r.cells = r.cells, slices.Clone(r.cells)
}

// startCells appends a draft for each set of joined segments. Columns are listed
// from the centre outwards, so the first segment is where the eye goes.
func (b *draftBuilder) startCells(r *row) {
	b.roots, b.extents = b.roots[:0], b.extents[:0]
	for n := range b.segments {
		if b.parents[n] == int32(n) {
			b.roots = append(b.roots, int64(b.segments[n].layer)<<32|int64(n))
		}
	}
	if !slices.IsSorted(b.roots) {
		slices.Sort(b.roots)
	}
	first := int32(len(r.cells))
	for n, root := range b.roots {
		s := &b.segments[int32(root)]
		if n > 0 && s.layer != r.cells[first].Coord.Z {
			first = int32(len(r.cells))
		}
		*b.entry(s.span, s.layer) = int32(len(r.cells))
		r.cells = append(r.cells, draft{first: first, surface: s.surface})
		cell := &r.cells[len(r.cells)-1]
		cell.Coord.X, cell.Coord.Y, cell.Coord.Z, cell.Medium = b.coord.X, b.coord.Y, s.layer, grid.Air
		r.cells[first].count++
		b.extents = append(b.extents, draftExtent{low: math.MaxInt32, high: math.MinInt32, top: math.MinInt32, eye: b.eye(s)})
	}
}

// growCells adds every segment to its draft. The group's drafts begin at start.
func (b *draftBuilder) growCells(r *row, start int32) {
	for n := range b.segments {
		s := &b.segments[n]
		root := &b.segments[b.parents[n]]
		index := *b.entry(root.span, root.layer)
		*b.entry(s.span, s.layer) = index
		cell, t := &r.cells[index], &b.extents[index-start]
		low, high, top := b.extent(s)
		t.low, t.high, t.top = min(t.low, low), max(t.high, high), max(t.top, top)
		if s.member.central && t.eye >= s.lo && t.eye <= s.hi+b.crouchedEye {
			t.central++
		}
		cell.Footprint, cell.surface = cell.Footprint|s.member.footprint, max(cell.surface, s.surface)
		cell.usual = cell.usual || s.usualTop != unreached
		if medium := s.mediumAt(low); cell.Medium == grid.Air || medium > grid.Air {
			cell.Medium = medium
		}
	}
	centre := b.Grid.Centre(b.coord)
	centreX, centreY := grid.Snap(centre[0]), grid.Snap(centre[1])
	for n, root := range b.roots {
		cell, t := &r.cells[int(start)+n], &b.extents[n]
		cell.count = r.cells[cell.first].count
		cell.Low, cell.High, cell.Top = t.low.inUnits(), t.high.inUnits(), t.top.inUnits()
		cell.Eye[0], cell.Eye[1], cell.Eye[2] = centreX, centreY, t.eye.inUnits()
		if t.central < b.pattern.central {
			c := b.base.plus(b.segments[int32(root)].member.offset)
			cell.Eye[0], cell.Eye[1] = grid.Snap(b.field.x(c.i)), grid.Snap(b.field.y(c.j))
		}
	}
}

// noteTouches records which of the group's drafts lead to each other.
func (b *draftBuilder) noteTouches(r *row) {
	note := func(from, to int32, bit uint32) {
		if bit != 0 {
			r.cells[from].touches |= bit
		} else {
			r.touches = append(r.touches, [2]int32{from, to})
		}
	}
	for _, ledge := range b.ledges {
		if one, other := *b.entry(b.segments[ledge[0]].span, 0), *b.entry(b.segments[ledge[1]].span, 0); one != other {
			note(one, other, 1<<(other-r.cells[other].first))
			note(other, one, 1<<(one-r.cells[one].first))
		}
	}
	ifOnly := func(cell int32, bit uint32) uint32 {
		if r.cells[cell].count > 1 {
			return 0
		}
		return bit
	}
	for _, p := range b.spans {
		for layer := p.first; layer < p.last; layer++ {
			below, above := *b.entry(p.span, layer), *b.entry(p.span, layer+1)
			note(below, above, ifOnly(above, 1))
			note(above, below, ifOnly(below, 2))
		}
	}
}
