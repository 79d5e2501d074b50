package grid

import (
	"math"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// A Surface is something that changes how a player moves when they touch it. It is described
// by the origins at which they do so. Its box is therefore larger than the thing itself.
type Surface struct {
	Kind SurfaceKind
	Box
	// Normal is the way that a Face faces, scaled so that its largest part is ±[NormalScale],
	// and rounded. Only a part that is 0 is rounded to 0.
	Normal [3]int32
	// Dist cuts a corner off a Face's box: each of its origins o has Normal·o ≤ Dist.
	Dist int32
}

// SurfaceKind says what is in a Surface's box.
type SurfaceKind uint8

// The kinds of surface.
const (
	Face    SurfaceKind = iota // a flat face of a solid
	Slab                       // a level Face that fills its box, to within [SlabError]
	Rough                      // faces that may face any way
	Buoyant                    // a liquid or a ladder, in which a player can rise as fast as they run
)

// NormalScale is the largest part of a Face's Normal.
const NormalScale = 32

// SlabError is how far along x and y a point of a Slab's box may be from the solid.
const SlabError = 4

// NewFace returns the Face that has a normal, and holds some origins.
func NewFace(normal XYZ, origins []XYZ) Surface {
	// Less than this is only the rounding of the map's compiler.
	const nothing = 1e-5
	s := Surface{Box: geom.BoundsOf(origins)}
	for axis, part := range [3]float64{normal.X, normal.Y, normal.Z} {
		if math.Abs(part) > nothing {
			s.Normal[axis] = int32(math.Copysign(max(1, math.Round(math.Abs(part)/normal.LongestSide()*NormalScale)), part))
		}
	}
	plane := geom.HalfSpace{Normal: geom.XYZ{X: float64(s.Normal[0]), Y: float64(s.Normal[1]), Z: float64(s.Normal[2])}}
	_, most := plane.Span(origins)
	s.Dist = int32(math.Ceil(min(max(most, -math.MaxInt32/2), math.MaxInt32/2)))
	return s
}

// Span returns the least and the greatest value of Normal·o over a box, in whole numbers.
func (s *Surface) Span(b *Box) (least, most int32) {
	for axis, n := range s.Normal {
		low, high := n*int32(math.Floor(float64(b.Min[axis]))), n*int32(math.Ceil(float64(b.Max[axis])))
		least, most = least+min(low, high), most+max(low, high)
	}
	return least, most
}

// Swept returns the surface of something that may be moved by any of the offsets in a box.
func (s Surface) Swept(offsets Box) Surface {
	_, most := s.Span(&offsets)
	s.Box, s.Dist = s.Plus(&offsets), s.Dist+most
	if s.Kind == Slab {
		s.Kind = Face
	}
	return s
}

// Touching returns the origins at which a standing player touches a box.
func (p Player) Touching(b Box) Box {
	body := p.Standing()
	return geom.Box{Min: b.Min.Sub(body.Max), Max: b.Max.Sub(body.Min)}
}

// XYZ is a point or a direction in double precision.
type XYZ = geom.XYZ
