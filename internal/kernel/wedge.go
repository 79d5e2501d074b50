package kernel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

const (
	// maxMitre bounds, in skins, how far the skin pushes out a sharp edge.
	maxMitre = 8

	// minHeight stands in for a height of zero, to keep slopes finite.
	minHeight = 1e-20
)

// Wedge is the space behind both faces that meet at an edge, endless along it.
// At a facet's edge it narrows to a half-plane.
//
// Seen along the edge, a point has a height above the first face and an
// overhang past the edge. Their ratio, overhang ÷ |height|, is its slope. A
// line between opposite sides of that face crosses it short of the edge exactly
// when the slopes of its ends sum to less than zero.
//
// The assembly relies on the order of the fields.
type Wedge struct {
	Face, Rim geom.Plane // give height and overhang
	opening   float32    // the slope of the second face; up to it, a point behind the first is inside

	// A wedge is axial if both planes face along axes, at the square edge of a solid or at a
	// facet's edge. axes then has those two, counted from 1, and the assembly takes short
	// cuts that change no result. Zeroes here are right for any wedge.
	axes [2]uint8
}

// noteAxes sets w.axes, once the rest of w is final.
func (w *Wedge) noteAxes() {
	face, rim := axisOf(&w.Face), axisOf(&w.Rim)
	if face != 0 && rim != 0 && (w.opening == 0 || math.IsInf(float64(w.opening), 0)) {
		w.axes = [2]uint8{face, rim}
	}
}

// axisOf returns the axis, counted from 1, along which a plane's normal is a unit long. It
// returns 0 for a slanted plane.
func axisOf(p *geom.Plane) uint8 {
	for axis, n := range p.Normal {
		if geom.Abs(n) == 1 && p.Normal[(axis+1)%3] == 0 && p.Normal[(axis+2)%3] == 0 {
			return uint8(axis + 1)
		}
	}
	return 0
}

// bearing is where a point lies as seen from a wedge's edge. A point that is
// neither above nor beside the wedge is inside it.
type bearing struct {
	slope  float32
	above  bool // in front of the first face
	beside bool // behind the first face, and in front of the second
}

// bearing is the definition that every kernel reproduces, rounding included.
func (w *Wedge) bearing(x, y, z float32) bearing {
	height := w.Face.Distance(x, y, z)
	slope := w.Rim.Distance(x, y, z) / (geom.Abs(height) + minHeight)
	return bearing{slope, height > 0, height <= 0 && slope > w.opening}
}

// misses reports whether the line from a to b stays out of the wedge.
func (w *Wedge) misses(a, b *mgl32.Vec3) bool {
	p, q := w.bearing(a[0], a[1], a[2]), w.bearing(b[0], b[1], b[2])
	bothOutside := (p.above || p.beside) && (q.above || q.beside)
	return bothOutside && (p.above == q.above || belowZero(p.slope+q.slope) == 0)
}

// setSolid makes w the wedge between two faces with the given unit normals,
// whose edge passes through at. It fails for faces too nearly parallel to have one.
func (w *Wedge) setSolid(first, second, at geom.XYZ) bool {
	// Bounds over a box are tightest against an axial face.
	if second.LongestSide() > first.LongestSide() {
		first, second = second, first
	}
	if first.Dot(second) == 0 {
		w.Face.Set(first, at, geom.Skin)
		w.Rim.Set(second, at, geom.Skin)
		w.opening = 0
		w.noteAxes()
		return true
	}
	cos := first.Dot(second) / first.Dot(first)
	rim := second.Minus(first.Times(cos))
	sin := rim.Length()
	// Moving both faces out by Skin moves the edge by Skin ÷ cos(half the turn).
	halfCos, halfSin := math.Sqrt(max(0, 1+cos)/2), math.Sqrt(max(0, 1-cos)/2)
	mitre := geom.Skin * min(1/halfCos, maxMitre)
	w.Face.Set(first, at, float64(mitre*halfCos))
	w.Rim.Set(rim.Times(1/sin), at, float64(mitre*halfSin))
	w.opening = float32(cos / sin)
	return sin > 1e-9
}
