package plan

import (
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// Border is what lies along one side of a cell.
type Border uint8

// The kinds of border, from the most open.
const (
	Open  Border = iota // a player walks or swims across
	Ledge               // a player jumps or drops across, at least one way
	Wall                // no move crosses: a wall, or the edge of the void
)

// way leads from a cell to its own coordinate or a neighbouring one.
type way struct {
	from grid.CellID
	to   grid.Coord
}

// crossedBy returns the border that a move to a neighbouring cell implies.
func (p *Plan) crossedBy(kind grid.MoveKind) Border {
	switch {
	case kind == grid.Teleport || kind == grid.Launch:
		return Wall // they go through it or over it
	case kind == grid.Walk || kind == grid.Swim || p.Kind == grid.Cube:
		return Open
	default:
		return Ledge
	}
}

// indexLinks prepares the table for linked. Asking the grid for each cell's moves
// would list them all, which takes longer than drawing the picture.
func (p *Plan) indexLinks() {
	p.links = map[way]Border{}
	for _, link := range p.Links {
		if int(link.From) >= len(p.Cells) {
			continue // a drop from an air cell
		}
		from, to := p.Cells[link.From].Coord, p.Cells[link.To].Coord
		if from.Z != to.Z || p.Steps(from, to) > 1 {
			continue
		}
		for _, w := range [...]way{{link.From, to}, {link.To, from}} {
			p.links[w] = min(p.linked(w.from, w.to), p.crossedBy(link.Kind))
		}
	}
}

// linked returns the most open link between a cell and a coordinate.
func (p *Plan) linked(from grid.CellID, to grid.Coord) Border {
	if border, found := p.links[way{from, to}]; found {
		return border
	}
	return Wall
}

// drawnBorder is border, less the walls that are only a lack of direct moves.
func (p *Plan) drawnBorder(id grid.CellID, exit int) Border {
	switch border := p.border(id, exit); {
	case border != Wall || p.Kind == grid.Cube:
		return border
	case p.Kind == grid.Hex && p.isNotch(id, exit):
		return Open
	case p.isBrink(id, exit):
		return Ledge
	default:
		return Wall
	}
}

// isBrink reports whether a player drops to a floor in the cell's own column,
// and that floor goes on through the exit under open air.
func (p *Plan) isBrink(id grid.CellID, exit int) bool {
	cell := &p.Cells[id]
	if p.linked(id, cell.Coord) == Wall {
		return false
	}
	isBelow := func(other grid.CellID) bool { return p.Cells[other].High < cell.Low && cell.Meets(&p.Cells[other]) }
	goesOn := func(other grid.CellID) bool { return isBelow(other) && p.border(other, exit) != Wall }
	return slices.ContainsFunc(p.InColumn(cell.Coord), goesOn) &&
		slices.ContainsFunc(p.InColumn(cell.Coord.Add(p.Neighbours()[exit])), isBelow)
}

// border returns the most open way between a cell and those through one exit.
func (p *Plan) border(id grid.CellID, exit int) Border {
	cell := &p.Cells[id]
	if p.Kind == grid.Cube && cell.Exits>>exit&1 != 0 {
		return Open
	}
	offsets := p.Neighbours()
	next, back := cell.Coord.Add(offsets[exit]), slices.Index(offsets, grid.Coord{}.Sub(offsets[exit]))
	border := p.linked(id, next)
	for _, otherID := range p.InColumn(next) {
		other := &p.Cells[otherID]
		if (cell.Exits>>exit|other.Exits>>back)&1 != 0 && cell.Meets(other) {
			move, _ := p.StepBetween(id, otherID)
			border = min(border, p.crossedBy(move.Kind))
		}
	}
	return border
}

// isNotch reports whether a hexagon's exit leads to a sliver that, like itself,
// barely pokes out of a wall, and both open on to the hexagon between them. A
// line there would look like a fence that stands out from the wall.
func (p *Plan) isNotch(id grid.CellID, exit int) bool {
	isSliver := func(c *grid.Cell) bool { return bits.OnesCount16(uint16(c.Footprint)) <= 8 }
	cell := &p.Cells[id]
	if !isSliver(cell) {
		return false
	}
	for _, otherID := range p.InColumn(cell.Coord.Add(p.Neighbours()[exit])) {
		if other := &p.Cells[otherID]; !isSliver(other) || !cell.Meets(other) {
			continue
		}
		for _, turn := range [...]int{1, 5} {
			if p.border(id, (exit+turn)%6) != Wall && p.border(otherID, (exit+2*turn)%6) != Wall {
				return true
			}
		}
	}
	return false
}
