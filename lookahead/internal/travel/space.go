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

// Trim returns the smallest box round the part of b that is in s. It may be empty.
func (s *Space) Trim(b geom.Box) geom.Box {
	if b = b.Within(&s.Box); b.Empty() {
		return b
	}
	for axis, other := range [...]int{1, 0} {
		// Where b lies wholly alongside a rounded edge, s is narrower than its box.
		into := max(b.Min[other]-(s.Max[other]-s.Rounding), s.Min[other]+s.Rounding-b.Max[other])
		if into > 0 {
			narrower := s.Rounding - sqrt(max(0, s.Rounding*s.Rounding-into*into))
			b.Min[axis], b.Max[axis] = max(b.Min[axis], s.Min[axis]+narrower), min(b.Max[axis], s.Max[axis]-narrower)
		}
	}
	return b
}

// Meets reports whether s shares a point with a box.
func (s *Space) Meets(b geom.Box) bool {
	b = s.Trim(b)
	return !b.Empty()
}
