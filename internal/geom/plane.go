package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Plane bounds the half-space of points p with Normal·p ≤ Dist. Normal has
// length 1.
type Plane struct {
	Normal mgl32.Vec3
	Dist   float32
}

// Distance returns how far a point lies in front of p. It is negative behind.
func (p *Plane) Distance(x, y, z float32) float32 {
	return float32(p.Normal[0]*x) + float32(p.Normal[1]*y) + float32(p.Normal[2]*z) - p.Dist
}

// Set makes p the plane that lies offset in front of at.
func (p *Plane) Set(normal, at XYZ, offset float64) {
	p.Normal[0], p.Normal[1], p.Normal[2] = float32(normal.X), float32(normal.Y), float32(normal.Z)
	p.Dist = float32(Widen(&p.Normal).Dot(at) + offset)
}

// Reach returns how far a box with these half sizes extends along the normal.
func (p *Plane) Reach(x, y, z float32) float32 {
	return float32(Abs(p.Normal[0])*x) + float32(Abs(p.Normal[1])*y) + float32(Abs(p.Normal[2])*z)
}

// Least returns the smallest value of Normal·x over the points x of a box.
func (p *Plane) Least(b *Box) (sum float32) {
	for axis, n := range p.Normal {
		if n > 0 {
			sum += float32(n * b.Min[axis])
		} else {
			sum += float32(n * b.Max[axis])
		}
	}
	return sum
}

// HalfSpace is a [Plane] in the precision that geometry is prepared in.
type HalfSpace struct {
	Normal XYZ
	Dist   float64
}

// HalfSpaceOf returns p in double precision.
func HalfSpaceOf(p *Plane) HalfSpace { return HalfSpace{Widen(&p.Normal), float64(p.Dist)} }

// Distance returns how far p lies in front of h. It is negative behind.
func (h *HalfSpace) Distance(p XYZ) float64 { return h.Normal.Dot(p) - h.Dist }

// Turned returns the half-space on the other side of the same plane.
func (h *HalfSpace) Turned() HalfSpace { return HalfSpace{h.Normal.Times(-1), -h.Dist} }

// Span returns the least and the greatest distance of some points.
func (h *HalfSpace) Span(points []XYZ) (least, most float64) {
	least = h.Distance(points[0])
	most = least
	for _, p := range points[1:] {
		if d := h.Distance(p); d < least {
			least = d
		} else if d > most {
			most = d
		}
	}
	return least, most
}

// Sides reports whether any of some points lies over a tolerance in front of h, and whether any
// lies so far behind it. It has no branch on a point, which the processor could not predict.
func (h *HalfSpace) Sides(points []XYZ, tolerance float64) (inFront, behind bool) {
	normal, high, low := h.Normal, h.Dist+tolerance, h.Dist-tolerance
	var over, under uint64
	for i := range points {
		along := normal.Dot(points[i])
		over, under = over|math.Float64bits(high-along), under|math.Float64bits(along-low)
	}
	return over>>63 != 0, under>>63 != 0
}

// Narrow returns h in single precision.
func (h *HalfSpace) Narrow() Plane { return Plane{h.Normal.Narrow(), float32(h.Dist)} }
