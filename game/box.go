package game

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// BoundsOf returns the box round one of the brushes of [Occluders]. Like every brush
// of a map, it begins with the six sides of that box.
func BoundsOf(brush raycast.Brush) (b grid.Box) {
	for axis := range b.Min {
		b.Min[axis], b.Max[axis] = -brush.Planes[2*axis].Dist, brush.Planes[2*axis+1].Dist
	}
	return b
}

func centreOf(b geom.Box) mgl32.Vec3 { return vec.Lerp(b.Min, b.Max, 0.5) }

func cornersOf(b geom.Box) iter.Seq[mgl32.Vec3] {
	return func(yield func(mgl32.Vec3) bool) {
		ends := [...]mgl32.Vec3{b.Min, b.Max}
		for n := range 8 {
			if !yield(mgl32.Vec3{ends[n&1][0], ends[n>>1&1][1], ends[n>>2][2]}) {
				return
			}
		}
	}
}

func volumeOf(b geom.Box) float32 {
	size := b.Size()
	return float32(size[0] * size[1] * size[2])
}

// topOf returns the upper side of b, as a box with no height.
func topOf(b geom.Box) geom.Box {
	b.Min[2] = b.Max[2]
	return b
}

// swept returns the box round b's path from one offset to another.
func swept(b geom.Box, from, to mgl32.Vec3) geom.Box {
	path := geom.BoxAround(from, to)
	return b.Plus(&path)
}
