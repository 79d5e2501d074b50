package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// Skin is how far, in map units, every occluder reaches past its true surface.
// It is well above float32's rounding at the coordinates that maps use, and
// below the eighth of a unit that the engine allows.
const Skin = 1.0 / 32

const (
	// maxMitre bounds, in skins, how far the skin pushes out a sharp edge.
	maxMitre = 8

	// minHeight stands in for a height of zero, to keep slopes finite.
	minHeight = 1e-20
)

// wedge is the space behind both faces that meet at an edge, endless along it.
// At a facet's edge it narrows to a half-plane.
//
// Seen along the edge, a point has a height above the first face and an
// overhang past the edge. Their ratio, overhang ÷ |height|, is its slope. A
// line between opposite sides of that face crosses it short of the edge exactly
// when the slopes of its ends sum to less than zero.
//
// The assembly relies on the order of the fields.
type wedge struct {
	face, rim Plane   // give height and overhang
	opening   float32 // the slope of the second face; up to it, a point behind the first is inside
}

// bearing is where a point lies as seen from a wedge's edge. A point that is
// neither above nor beside the wedge is inside it.
type bearing struct {
	slope  float32
	above  bool // in front of the first face
	beside bool // behind the first face, and in front of the second
}

func (p *Plane) distance(x, y, z float32) float32 {
	return float32(p.Normal[0]*x) + float32(p.Normal[1]*y) + float32(p.Normal[2]*z) - p.Dist
}

// bearing is the definition that every kernel reproduces, rounding included.
func (w *wedge) bearing(x, y, z float32) bearing {
	height := w.face.distance(x, y, z)
	slope := w.rim.distance(x, y, z) / (abs(height) + minHeight)
	return bearing{slope, height > 0, height <= 0 && slope > w.opening}
}

// misses reports whether the line from a to b stays out of the wedge.
func (w *wedge) misses(a, b mgl32.Vec3) bool {
	p, q := w.bearing(a[0], a[1], a[2]), w.bearing(b[0], b[1], b[2])
	bothOutside := (p.above || p.beside) && (q.above || q.beside)
	return bothOutside && (p.above == q.above || belowZero(p.slope+q.slope) == 0)
}

// belowZero returns the sign bit of x, which is what the assembly reads.
func belowZero(x float32) uint64 { return uint64(math.Float32bits(x) >> 31) }

// solidWedge returns the wedge between two faces with the given unit normals,
// whose edge passes through at. It fails for faces too nearly parallel to have one.
func solidWedge(first, second, at mgl64.Vec3) (w wedge, ok bool) {
	// Bounds over a box are tightest against an axial face.
	if axiality(second) > axiality(first) {
		first, second = second, first
	}
	cos := vec.Dot(first, second) / vec.Dot(first, first)
	rim := second.Sub(vec.Scale(first, cos))
	sin := length(rim)
	if !(sin > 1e-9) {
		return wedge{}, false
	}
	// Moving both faces out by Skin moves the edge by Skin ÷ cos(half the turn).
	halfCos, halfSin := math.Sqrt(max(0, 1+cos)/2), math.Sqrt(max(0, 1-cos)/2)
	mitre := Skin * min(1/halfCos, maxMitre)
	return wedge{
		face:    planeThrough(first, at, float64(mitre*halfCos)),
		rim:     planeThrough(vec.Scale(rim, 1/sin), at, float64(mitre*halfSin)),
		opening: float32(cos / sin),
	}, true
}

// flatWedge returns the half-plane of face that ends at an edge through at.
func flatWedge(face Plane, outward, at mgl64.Vec3) wedge {
	return wedge{face: face, rim: planeThrough(outward, at, Skin), opening: float32(math.Inf(-1))}
}

// planeThrough returns the plane that lies offset in front of at.
func planeThrough(normal, at mgl64.Vec3, offset float64) Plane {
	rounded := narrow(normal)
	return Plane{rounded, float32(vec.Dot(widen(rounded), at) + offset)}
}

func axiality(n mgl64.Vec3) float64 { return max(math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2])) }
