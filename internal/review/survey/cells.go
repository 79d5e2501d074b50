package survey

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
)

// CellsOf returns, for each entity, the floor cell of a player who stands at it. One that
// has no kind, such as a point, stands for a player's origin.
func CellsOf(g *grid.Grid, entities []entity.Entity) []grid.CellID {
	landings := map[mgl32.Vec3]grid.CellID{}
	for _, spawn := range g.Spawns {
		landings[spawn.Origin] = spawn.Cell
	}
	cells := make([]grid.CellID, len(entities))
	for i, e := range entities {
		switch origin := game.OriginAt(e); e.Kind {
		case "":
			cells[i] = floorUnder(g, origin)
		case entity.Spawn:
			// The landing is only a fallback. In files of format version 2 or older it is what
			// lies under the player's middle, which may be a pit while their box is on its edge.
			if landing, lands := landings[origin]; !lands {
				cells[i] = NoCell
			} else if cells[i] = floorUnder(g, origin); cells[i] == NoCell {
				cells[i] = landing
			}
		default:
			cells[i] = cellOfItem(g, e)
		}
	}
	return cells
}

// cellOfItem also tries higher up, since an item may lie as low as a player's feet.
func cellOfItem(g *grid.Grid, e entity.Entity) grid.CellID {
	cell := floorUnder(g, e.Origin.Add(mgl32.Vec3{0, 0, game.SpawnLift}))
	if cell == NoCell {
		cell = floorUnder(g, e.Origin.Sub(mgl32.Vec3{0, 0, g.Player.Bottom}))
	}
	if cell == NoCell {
		return cellBeside(g, e.Origin)
	}
	if e.Suspended && e.Origin[2] > highestIn(g, cell)+g.Player.Top {
		return NoCell // it hangs above a jump's reach, so that floor's view says nothing of it
	}
	return cell
}

// cellBeside returns a cell from which a player can pick up an item that they cannot stand on.
func cellBeside(g *grid.Grid, item mgl32.Vec3) grid.CellID {
	const reach = 36 // from a player's origin to an item's, along each axis
	for _, way := range compass {
		for _, height := range [...]float32{0, reach} {
			cell := cellUnder(g, item.Add(way.Mul(reach)).Add(mgl32.Vec3{0, 0, height}))
			if cell != NoCell && item[2]-reach <= highestIn(g, cell) {
				return cell
			}
		}
	}
	return NoCell
}

// highestIn returns how high a player's origin gets in a cell: by a jump, or by swimming up.
func highestIn(g *grid.Grid, cell grid.CellID) float32 {
	if g.Cells[cell].Medium == grid.Water {
		return g.Cells[cell].High
	}
	return g.Origin(cell)[2] + g.Player.Headroom()
}

var compass = [...]mgl32.Vec3{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// floorUnder returns the cell on which a player comes to rest when dropped from an origin.
// That is the one under their middle if it is near, and otherwise the highest one under any
// corner of their box.
//
// [grid.Grid.LocateFloor] would not do. It reads a cell's High, which depends on the
// sampling, and check must find the same cell without a proof as info does with one.
func floorUnder(g *grid.Grid, origin mgl32.Vec3) grid.CellID {
	best := cellUnder(g, origin)
	if best != NoCell && origin[2]-g.Origin(best)[2] <= g.Player.Headroom() {
		return best
	}
	for _, corner := range compass {
		cell := cellUnder(g, origin.Add(corner.Mul(g.Player.HalfWidth)))
		if cell != NoCell && (best == NoCell || g.Origin(cell)[2] > g.Origin(best)[2]+g.Player.Step) {
			best = cell
		}
	}
	return best
}

// cellUnder returns the nearest cell that has an origin in it or in the air over it.
func cellUnder(g *grid.Grid, origin mgl32.Vec3) grid.CellID {
	const slack = 16 // engines collide with curves up to this far off their true shape
	best, coord := NoCell, g.At(origin)
	for _, id := range g.InColumn(coord) {
		cell := &g.Cells[id]
		holds := cell.Low-slack <= origin[2] && origin[2] <= cell.Top+slack && cell.Footprint&g.Part(coord, origin) != 0
		if holds && (best == NoCell || g.Origin(id).Sub(origin).Len() < g.Origin(best).Sub(origin).Len()) {
			best = id
		}
	}
	return best
}
