package travel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// A Space is a box whose upright edges are rounded. What a player can reach from one
// point is a cylinder, and the box round a cylinder reaches 41% too far at its corners.
type Space struct {
	geom.Box
	Rounding float32 // the radius of the edges
}

// Plus returns the space that a box fills as its origin moves through s.
func (s Space) Plus(b *geom.Box) Space { return Space{s.Box.Plus(b), s.Rounding} }

// Widened returns s with everything that lies level with it, within a distance.
func (s Space) Widened(by float32) Space {
	return Space{s.Padded(mgl32.Vec3{by, by, 0}), s.Rounding + by}
}

// Meets reports whether s shares a point with a box.
func (s *Space) Meets(b geom.Box) bool {
	// How far b lies beyond the point where the rounding begins.
	beyond := func(axis int) float32 {
		return max(0, b.Min[axis]-s.Max[axis]+s.Rounding, s.Min[axis]+s.Rounding-b.Max[axis])
	}
	if !s.Touches(&b) {
		return false
	}
	x, y := beyond(0), beyond(1)
	return x*x+y*y <= s.Rounding*s.Rounding
}
