package reach

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// Connect adds the moves, spawn points, teleporters and pads to the grid. Of the
// cells it writes only Exits, so it can run beside Samples and the kernel.
func (s *Space) Connect() {
	links := make([][]grid.Link, len(s.rows), len(s.rows)+1)
	inParallel(s.threads, len(s.rows), func() func(int) {
		c := connector{Space: s}
		return func(n int) { links[n] = c.connectRow(&s.rows[n]) }
	})
	all := slices.Concat(append(links, s.farLinks())...)
	slices.SortFunc(all, func(a, b grid.Link) int {
		if a.From != b.From {
			return int(a.From - b.From)
		}
		return cmp.Or(int(a.To-b.To), int(a.Kind)-int(b.Kind), int(a.Millis)-int(b.Millis))
	})
	s.Grid.Links = slices.CompactFunc(all, func(a, b grid.Link) bool { return a.From == b.From && a.To == b.To && a.Kind == b.Kind })
}

// The bits of a cube's exits, as in Lattice.Neighbours.
const (
	levelExits         = 8
	slantUp, slantDown = 8, 16 // added to a level exit
	exitUp             = 24    // and the next is down
)

// way is the cells that one exit of a cell leads to: those of one coordinate.
type way struct {
	first int32  // the coordinate's first cell
	cells uint32 // a bit for each from there on
}

// connector finds the moves between cells that touch. Each thread has its own.
type connector struct {
	*Space
	ways  [][levelExits]way // per cell of the stack
	links []grid.Link
}

func (c *connector) connectRow(r *row) []grid.Link {
	c.links = nil
	for start, end := 0, 0; start < len(r.cells); start = end {
		for end < len(r.cells) && r.cells[end].Coord.X == r.cells[start].Coord.X {
			end++
		}
		c.ways = slices.Grow(c.ways[:0], end-start)[:end-start]
		clear(c.ways)
		c.cross(r, int32(start))
		for n := range c.ways {
			c.Grid.Cells[r.ids[start+n]].Exits = c.exits(r, start+n, &c.ways[n])
		}
		if c.Grid.Kind == grid.Cube {
			c.addSlopes(r, start, end)
		}
	}
	for _, pair := range r.stacked {
		c.link(r.ids[pair[0]], r.ids[pair[1]])
	}
	return c.links
}

// airspace returns the heights at which a player passes from a span to the next.
func (s *Space) airspace(free *span) (lo, hi height) {
	if s.Grid.Kind == grid.Cube {
		return free.lo, free.top
	}
	return free.lo, free.hi
}

// cross fills in the ways out of the stack whose first cell is start.
func (c *connector) cross(r *row, start int32) {
	coord := r.cells[start].Coord
	base, offsets := c.field.base(coord), c.Grid.Neighbours()
	for _, crossing := range c.field.patterns[coord.Y&1].crossings {
		from := base.plus(crossing.from)
		here, there := c.field.known(from), c.field.known(from.plus(crossing.step))
		for a := range here {
			if !c.hasCells(&here[a]) {
				continue
			}
			loHere, hiHere := c.airspace(&here[a])
			for b := range there {
				lo, hi := c.airspace(&there[b])
				if lo, hi = max(lo, loHere), min(hi, hiHere); lo > hi || !c.hasCells(&there[b]) {
					continue
				}
				if step := crossing.step; step.i != 0 && step.j != 0 {
					lo, hi = c.narrowed(from.plus(column{step.i, 0}), lo, hi)
					if lo, hi = c.narrowed(from.plus(column{0, step.j}), lo, hi); lo > hi {
						continue
					}
				}
				next := c.row(r.y + offsets[crossing.exit].Y)
				for layer, last := c.layerAt(lo), c.layerAt(hi); layer <= last; layer++ {
					source, target := *c.entry(&here[a], layer), *c.entry(&there[b], layer)
					w := &c.ways[source-start][crossing.exit]
					if w.first = next.cells[target].first; target-w.first < 32 {
						w.cells |= 1 << (target - w.first)
					} else {
						c.link(r.ids[source], next.ids[target])
					}
				}
			}
		}
	}
}

// narrowed returns the heights from lo to hi at which a player also fits through
// a column, so that no diagonal move cuts a corner.
func (c *connector) narrowed(through column, lo, hi height) (height, height) {
	spans := c.field.known(through)
	for n := range spans {
		if s := &spans[n]; s.lo <= hi && s.hi >= lo {
			return max(lo, s.lo), min(hi, s.hi)
		}
	}
	return 1, 0
}

// exits returns the exits that say just what a cell's ways do, and makes links
// of the other ways.
func (c *connector) exits(r *row, index int, ways *[levelExits]way) (exits uint32) {
	offsets := c.Grid.Neighbours()
	for exit, w := range ways {
		if w.cells == 0 {
			continue
		}
		next := c.row(r.y + offsets[exit].Y)
		rivals := next.cells[w.first:][:next.cells[w.first].count]
		var met uint64
		for n := range rivals {
			if r.cells[index].Meets(&rivals[n].Cell) {
				met |= 1 << min(n, 63)
			}
		}
		if met == uint64(w.cells) {
			exits |= 1 << exit
			continue
		}
		for cells := w.cells; cells != 0; cells &= cells - 1 {
			c.link(r.ids[index], next.ids[int(w.first)+bits.TrailingZeros32(cells)])
		}
	}
	return exits
}

func (c *connector) link(from, to grid.CellID) {
	if move, possible := c.Grid.StepBetween(from, to); possible {
		c.links = append(c.links, grid.Link{From: from, Move: move})
	}
}

// addSlopes gives a stack of cubes its exits up and down. A slanting exit is a
// level move before or after one of those.
func (c *connector) addSlopes(r *row, start, end int) {
	offsets := c.Grid.Neighbours()
	for index := start; index < end; index++ {
		cell := &r.cells[index]
		exits := cell.upright << exitUp
		for exit, w := range &c.ways[index-start] {
			if w.cells == 1 {
				then := c.row(r.y + offsets[exit].Y).cells[w.first].upright
				exits |= (then&1<<slantUp | then>>1<<slantDown) << exit
			}
		}
		for side, other := range [...]int{int(cell.first + cell.count), int(cell.first - 1)} {
			if cell.upright>>side&1 == 0 {
				continue
			}
			for exit, w := range &c.ways[other-start] {
				if w.cells == 1 && c.row(r.y + offsets[exit].Y).cells[w.first].count == 1 {
					exits |= 1 << (slantUp + side*(slantDown-slantUp) + exit)
				}
			}
		}
		c.Grid.Cells[r.ids[index]].Exits |= exits
	}
}
