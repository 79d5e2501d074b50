package travel

import (
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// steepestStairs is how far a flight may rise for each unit along.
const steepestStairs = 2

// furthest is the reach beyond which a player counts as anywhere. It caps the work.
const furthest = 2048

// floorRounding is how far a cell's Low may be above a player who stands in it.
const floorRounding = 2

// overFloors returns the leg within a reach of some origins, which are those of its start
// and any that a platform carries the player to. The floors that the player
// can climb raise its top, and those that they can land on limit its bottom. It also
// reports whether there is water or a ladder in it.
func (b *Bound) overFloors(start, from geom.Box, r reach) (leg Leg, swims bool) {
	g := b.Grid
	if !(r.across <= furthest) {
		return Leg{Space: Space{Box: geom.Box{}.Grown(grid.MaxCoordinate)}, From: start, Anywhere: true}, false
	}
	leg.From, leg.Space = start, Space{Box: from}.Widened(r.across)
	if sides := from.Plus(&r.sides); r.sides.Size()[0] < 2*r.across || r.sides.Size()[1] < 2*r.across {
		leg.Space = Space{Box: sides}
	}
	// The first step may be onto something that is no floor: a steep slope, or a player.
	leg.Min[2], leg.Max[2] = from.Min[2]-r.dive, from.Max[2]+g.Player.Step+r.up
	floors := b.floorsAround(&leg.Space)

	lowest := float32(grid.MaxCoordinate)
	for top := leg.Min[2]; top < leg.Max[2]; {
		top = leg.Max[2]
		for _, id := range floors {
			floor := &g.Cells[id]
			if floor.Low-floorRounding > leg.Max[2]+g.Player.Step {
				continue
			}
			lowest = min(lowest, floor.Low)
			switch {
			case floor.High < leg.Min[2]:
			case floor.Medium == grid.Ground || floor.Medium == grid.Mover:
				leg.Max[2] = max(leg.Max[2], floor.High+r.up)
			case floor.Medium == grid.Water || floor.Medium == grid.Ladder:
				swims = true
			}
		}
	}
	// The cubes of a 3D grid do not say what lies under them.
	if leg.Floor = lowest; lowest-floorRounding > from.Min[2] || g.Kind == grid.Cube {
		leg.Floor = -grid.MaxCoordinate
	}
	// A dive ends on the floor. A fall may go on, into a pit that has no cells.
	leg.Min[2] = max(leg.Min[2], min(leg.Floor, from.Min[2]-r.fall))
	return leg, swims
}

// floorsAround returns the floor cells that are in a space, above it or under it. It leaves
// out those on a lower storey, where the air does not reach up to the space.
func (b *Bound) floorsAround(s *Space) []grid.CellID {
	// The grid samples the floor about once in half a player's width, so a stair can begin
	// that far short of its cell.
	g, shaft := b.Grid, s.Widened(b.Grid.Player.HalfWidth)
	shaft.Min[2], shaft.Max[2] = -grid.MaxCoordinate, grid.MaxCoordinate
	if g.Kind == grid.Cube {
		shaft.Min[2], shaft.Max[2] = s.Min[2], s.Max[2]+steepestStairs*max(s.Size()[0], s.Size()[1])+g.Pitch
	}
	b.cells = g.AppendFloorWithin(b.cells[:0], shaft.Min, shaft.Max)
	floors := b.cells[:0]
	for _, id := range b.cells {
		if c := &g.Cells[id]; max(c.Top, c.High) >= s.Min[2] {
			if low, high := g.Bounds(id, grid.Whole); shaft.Meets(geom.Box{Min: low, Max: high}) {
				floors = append(floors, id)
			}
		}
	}
	return floors
}
