package travel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// ShadowReach is how far under a player's origin their shadow can fall (CG_PlayerShadow).
const ShadowReach = 128

// overFloors returns the leg of a player who starts among some origins, and stays within a box.
// It cuts off the part of the box that is under the floor.
func (b *Bound) overFloors(from, box geom.Box) Leg {
	shaft := box.Grown(contactMargin)
	shaft.Min[2] -= ShadowReach + b.grid.Player.Bottom
	around := shaft.Padded(mgl32.Vec3{grid.SlabError, grid.SlabError, 0})
	leg := Leg{Box: box, From: from, Floor: shaft.Min[2]}
	if !b.findNear(&around) {
		return leg
	}

	// Just under a slab, an origin would be in a solid. If no face crosses that level anywhere
	// in the shaft, the solid fills it. Then nobody gets down to it, and nor does a shadow.
	lowest, sealed := float32(grid.MaxCoordinate), float32(-grid.MaxCoordinate)
	for _, t := range b.near {
		if t.does&bears == 0 || !t.touches(&shaft) {
			continue
		}
		lowest = min(lowest, t.Min[2])
		if level := t.Min[2] - 1; t.does&fills != 0 && level > max(sealed, shaft.Min[2]) && level < from.Min[2] && !b.isCrossed(around, level) {
			sealed = level
		}
	}
	if lowest <= box.Max[2] {
		leg.Floor = max(leg.Floor, lowest, sealed)
	}
	leg.Min[2] = max(leg.Min[2], sealed)
	return leg
}

// isCrossed reports whether any face that is near passes through a level of a shaft.
func (b *Bound) isCrossed(shaft geom.Box, level float32) bool {
	shaft.Min[2], shaft.Max[2] = level, level
	return !b.spend(len(b.near)) || slices.ContainsFunc(b.near, func(t *thing) bool { return t.does&(stops|turns) != 0 && t.touches(&shaft) })
}
