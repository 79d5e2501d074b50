// Package plan works out how a grid looks from above: each cell's shape, the
// borders between cells, the storeys and the real walls. Pictures and the viewer
// both draw it.
package plan

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// Corner is a point of a cell's shape, and the side from there to the next.
type Corner struct {
	At     mgl32.Vec2 // from the centre of the cell's lattice coordinate
	Border Border
}

// Shape is a convex polygon, anticlockwise.
type Shape []Corner

// Plan is a grid seen from above.
type Plan struct {
	*grid.Grid
	Cells    []grid.Cell  // the Floor: a plan leaves out the air cells over it
	Min, Max mgl32.Vec2   // bounds of all cells
	Storeys  []Storey     // from the lowest
	Columns  []grid.Coord // the places that have a cell at any height, with Z = 0
	ColumnOf []int32      // for each cell, its index in Columns

	outline []mgl32.Vec2   // of a whole cell, from its centre
	links   map[way]Border // what the grid's links cross
	exits   []int          // for each side of the outline, its index in Neighbours
}

// New returns the plan of g.
func New(g *grid.Grid) *Plan {
	p := &Plan{Grid: g, Cells: g.Floor()}
	centre := g.Centre(grid.Coord{})
	for _, corner := range g.Outline(grid.Coord{}) {
		p.outline = append(p.outline, corner.Sub(centre.Vec2()))
	}
	for i, corner := range p.outline {
		across := corner.Add(p.outline[(i+1)%len(p.outline)])
		p.exits = append(p.exits, slices.Index(g.Neighbours(), g.At(centre.Add(across.Vec3(0)))))
	}
	p.findColumns()
	p.indexLinks()
	if len(p.Cells) > 0 {
		p.Min, p.Max = p.Middle(0), p.Middle(0)
	}
	for _, column := range p.Columns {
		for axis, centre := range g.Centre(column).Vec2() {
			p.Min[axis] = min(p.Min[axis], centre-0.6*p.Pitch) // a hexagon's tip is at 0.58
			p.Max[axis] = max(p.Max[axis], centre+0.6*p.Pitch)
		}
	}
	p.Storeys = p.findStoreys()
	return p
}

func (p *Plan) findColumns() {
	p.ColumnOf = make([]int32, len(p.Cells))
	numbers := map[grid.Coord]int32{}
	for id := range p.Cells {
		column := p.Cells[id].Coord
		column.Z = 0
		number, found := numbers[column]
		if !found {
			number = int32(len(p.Columns))
			numbers[column], p.Columns = number, append(p.Columns, column)
		}
		p.ColumnOf[id] = number
	}
}

// Caption describes the grid in a sentence.
func (p *Plan) Caption() string {
	shape := [...]string{grid.Square: "square", grid.Hex: "hexagonal", grid.Cube: "cubic"}[p.Kind]
	return fmt.Sprintf("%d %s cells, %.4g units across.", len(p.Cells), shape, p.Pitch)
}

// Middle returns the centre of a cell's lattice coordinate.
func (p *Plan) Middle(id grid.CellID) mgl32.Vec2 {
	return p.Centre(p.Cells[id].Coord).Vec2()
}

// Height returns the z of a cell: that of a standing player's origin, or of the
// middle of a cube.
func (p *Plan) Height(id grid.CellID) float32 {
	if p.Kind == grid.Cube {
		return p.Centre(p.Cells[id].Coord)[2]
	}
	return p.Origin(id)[2]
}

// Shape returns a cell's shape, in buffer if that has room. Cells that lie side
// by side at one coordinate, as round a thin wall, share its outline out.
func (p *Plan) Shape(id grid.CellID, buffer Shape) Shape {
	shape := buffer[:0]
	for side, corner := range p.outline {
		shape = append(shape, Corner{corner, p.drawnBorder(id, p.exits[side])})
	}
	cell := &p.Cells[id]
	for _, otherID := range p.InColumn(cell.Coord) {
		other := &p.Cells[otherID]
		if otherID == id || p.Overlap(id, otherID) {
			continue
		}
		between := p.linked(id, cell.Coord)
		if p.Kind != grid.Cube && cell.Meets(other) && max(cell.Low-other.Low, other.Low-cell.Low) > p.Player.Step {
			between = min(between, Ledge)
		}
		shape = shape.nearer(p.centroid(cell.Footprint), p.centroid(other.Footprint), between)
	}
	return shape
}

// Overlap reports whether one of two cells in a column covers the other, rather
// than lying beside it.
func (p *Plan) Overlap(a, b grid.CellID) bool {
	first, second := p.Cells[a].Footprint, p.Cells[b].Footprint
	smaller := min(bits.OnesCount16(uint16(first)), bits.OnesCount16(uint16(second)))
	return 2*bits.OnesCount16(uint16(first&second)) > smaller || p.centroid(first).ApproxEqual(p.centroid(second))
}

// centroid returns the middle of a footprint, from the centre of its cell.
func (p *Plan) centroid(footprint grid.Footprint) mgl32.Vec2 {
	var sum mgl32.Vec2
	for parts := uint16(footprint); parts != 0; parts &= parts - 1 {
		part := bits.TrailingZeros16(parts)
		sum = sum.Add(mgl32.Vec2{float32(part%4) - 1.5, float32(part/4) - 1.5})
	}
	return sum.Mul(p.Pitch / 4 / float32(max(bits.OnesCount16(uint16(footprint)), 1)))
}

// nearer returns the part of s that is nearer to own than to other, with cut
// along its new side.
func (s Shape) nearer(own, other mgl32.Vec2, cut Border) Shape {
	return s.clip(func(p mgl32.Vec2) float32 { return p.Sub(own).LenSqr() - p.Sub(other).LenSqr() }, cut)
}

// clip returns the part of s where a linear function is not above zero, with cut
// along its new side.
func (s Shape) clip(beyond func(mgl32.Vec2) float32, cut Border) Shape {
	var kept Shape
	for i, from := range s {
		to := s[(i+1)%len(s)]
		a, b := beyond(from.At), beyond(to.At)
		if a <= 0 {
			kept = append(kept, from)
		}
		if (a <= 0) != (b <= 0) {
			crossing := Corner{from.At.Add(to.At.Sub(from.At).Mul(a / (a - b))), from.Border}
			if a <= 0 {
				crossing.Border = cut
			}
			kept = append(kept, crossing)
		}
	}
	return kept
}
