package diff

import (
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// unmatched stands for a cell that the other grid does not have.
const unmatched grid.CellID = -1

// matching pairs the cells of two grids one to one.
type matching struct {
	oldOf []grid.CellID // by new cell
	newOf []grid.CellID // by old cell
}

// matchCells pairs cells that have the same lattice coordinate and stand for
// the same piece of floor, or of air.
func matchCells(before, after *grid.Grid) matching {
	m := matching{
		oldOf: slices.Repeat([]grid.CellID{unmatched}, len(after.Cells)),
		newOf: slices.Repeat([]grid.CellID{unmatched}, len(before.Cells)),
	}
	type address struct {
		grid.Coord
		scale uint8
	}
	air := map[address][]grid.CellID{}
	for id := len(before.Floor()); id < len(before.Cells); id++ {
		at := address{before.Cells[id].Coord, before.Cells[id].Scale}
		air[at] = append(air[at], grid.CellID(id))
	}
	pair := func(same func(a, b *grid.Cell) bool) {
		for id := range after.Cells {
			cell := &after.Cells[id]
			candidates := air[address{cell.Coord, cell.Scale}]
			if id < len(after.Floor()) {
				candidates = before.InColumn(cell.Coord)
			}
			for _, old := range candidates {
				if m.oldOf[id] == unmatched && m.newOf[old] == unmatched && same(&before.Cells[old], cell) {
					m.oldOf[id], m.newOf[old] = old, grid.CellID(id)
				}
			}
		}
	}
	// Cells that have not moved go first, so that none is taken by a neighbour.
	pair(func(a, b *grid.Cell) bool { return a.Eye == b.Eye })
	pair(func(a, b *grid.Cell) bool { return a.Footprint&b.Footprint != 0 && a.Low <= b.High && b.Low <= a.High })
	return m
}

// steadyEyes parts the floor cells that both grids have. It returns oldOf for those whose eye is
// where it was, and lists the others. An eye moves when the wall beside it does, and what it then
// sees past some far corner says nothing of the edit: removing a wall would seem to close lines.
func steadyEyes(before, after *grid.Grid, oldOf []grid.CellID) (steady, reshaped []grid.CellID) {
	steady = slices.Clone(oldOf)
	for cell, old := range oldOf {
		if old != unmatched && before.Cells[old].Eye != after.Cells[cell].Eye {
			steady[cell], reshaped = unmatched, append(reshaped, grid.CellID(cell))
		}
	}
	return steady, reshaped
}

func unmatchedCells(counterparts []grid.CellID) (cells []grid.CellID) {
	for cell, other := range counterparts {
		if other == unmatched {
			cells = append(cells, grid.CellID(cell))
		}
	}
	return cells
}

// movesOnlyIn returns the moves of g that other lacks, between floor
// cells that both have. counterpart maps g's cells to other's.
func movesOnlyIn(g, other *grid.Grid, counterpart []grid.CellID) (moves []grid.Link) {
	reachedFrom := slices.Repeat([]grid.CellID{unmatched}, len(other.Cells))
	for cell, twin := range counterpart {
		if twin == unmatched {
			continue
		}
		for _, move := range other.MovesFrom(twin) {
			reachedFrom[move.To] = twin
		}
		for _, move := range g.MovesFrom(grid.CellID(cell)) {
			if int(move.To) < len(counterpart) && counterpart[move.To] != unmatched && reachedFrom[counterpart[move.To]] != twin {
				moves = append(moves, grid.Link{From: grid.CellID(cell), Move: move})
			}
		}
	}
	return moves
}
