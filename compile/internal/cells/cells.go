package cells

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// row is one row of the lattice. Cells are found and connected a row at
// a time, and known by their index in it until the grid is put in order.
type row struct {
	y       int32
	columns area    // that players reach, in this row and those beside it
	cells   []draft // by x, then z
	ids     []grid.CellID
	touches [][2]int32 // moves between drafts of one group that draft.touches has no bit for
}

// draft is a cell before it has its number.
type draft struct {
	grid.Cell
	// Storeys and thin walls give one coordinate several drafts. They are
	// row.cells[first : first+count].
	first, count int32
	// On a flat lattice, bit n is set if it touches draft first+n. Among cubes, bit 0
	// is set if it leads to the cube above and that has one draft; bit 1 likewise below.
	touches uint32
	usual   bool   // players get there without a rocket jump
	surface height // the highest of its spans'
}

// groups visits each range of the row's drafts that come from one [spanGroup].
func (r *row) groups(yield func(start, end int32) bool) {
	for start, end := 0, 0; start < len(r.cells); start = end {
		for end < len(r.cells) && r.cells[end].Coord.X == r.cells[start].Coord.X {
			end++
		}
		if !yield(int32(start), int32(end)) {
			return
		}
	}
}

func (s *Space) row(y int32) *row { return &s.rows[y-s.rows[0].y] }

// cellIn returns the cell that a span of a column has in one layer, once cells have their numbers.
func (s *Space) cellIn(c column, free *span, layer int32) grid.CellID {
	return s.row(s.field.home(c).Y).ids[*s.entry(free, layer)]
}

// numberSegments gives each span that has cells its entries in cellOf, and each row
// its extent.
func (s *Space) numberSegments() {
	bounds, per := s.field.bounds, s.field.perCell
	extents := make([]area, bounds.max.j-bounds.min.j+1)
	nowhere := area{bounds.max, bounds.min}
	for j := range extents {
		extents[j] = nowhere
	}
	count := int32(0)
	for n, t := range s.field.tiles {
		if t == nil {
			continue
		}
		corner := s.field.corner(int32(n))
		for j := range int32(tileSide) {
			before := count
			spans := t.spans[t.first[j*tileSide]:t.first[(j+1)*tileSide]]
			for k := range spans {
				if free := &spans[k]; free.reached() && s.earnsCells(free) {
					first := s.layerAt(free.lo)
					free.firstSegment = count - first
					count += s.layerAt(free.top) - first + 1
				}
			}
			if e := &extents[corner.j+j-bounds.min.j]; count > before {
				e.min.i, e.max.i = min(e.min.i, corner.i), max(e.max.i, corner.i+tileSide-1)
			}
		}
	}
	s.cellOf = make([]int32, count)
	for y := floorDiv(bounds.min.j, per.j) - 2; y <= floorDiv(bounds.max.j, per.j)+2; y++ {
		r := row{y: y, columns: nowhere}
		// A hexagon reaches into the rows beside its own.
		for j := max(y*per.j-per.j/2, bounds.min.j); j <= min((y+1)*per.j+per.j/2, bounds.max.j); j++ {
			e := extents[j-bounds.min.j]
			r.columns.min.i, r.columns.max.i = min(r.columns.min.i, e.min.i), max(r.columns.max.i, e.max.i)
		}
		s.rows = append(s.rows, r)
	}
}

// findCells fills the rows, and returns how many cells they have.
func (s *Space) findCells() (cells int) {
	s.numberSegments()
	parallel.Do(s.threads, len(s.rows), func() func(int) {
		d := draftBuilder{spanGroup: spanGroup{Space: s}}
		return func(n int) { d.fill(&s.rows[n]) }
	})
	for n := range s.rows {
		cells += len(s.rows[n].cells)
	}
	return cells
}

// orderCells numbers the cells so that those near each other have near numbers,
// which lets the kernel settle whole tiles of pairs at once.
func (s *Space) orderCells(count int) {
	eyes, ids := make([]mgl32.Vec3, 0, count), make([]grid.CellID, count)
	for n := range s.rows {
		r := &s.rows[n]
		r.ids = ids[len(eyes):][:len(r.cells)]
		for c := range r.cells {
			eyes = append(eyes, r.cells[c].Eye)
		}
	}
	for id, old := range kernel.Order(eyes) {
		ids[old] = grid.CellID(id)
	}
	s.Grid.Cells = make([]grid.Cell, count)
	parallel.Do(s.threads, len(s.rows), func() func(int) {
		return func(n int) {
			r := &s.rows[n]
			for c, id := range r.ids {
				s.Grid.Cells[id] = r.cells[c].Cell
			}
		}
	})
}
