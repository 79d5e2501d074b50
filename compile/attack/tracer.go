package attack

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// triangle is something opaque that a renderer draws.
type triangle struct {
	corners [3]mgl32.Vec3 // anticlockwise from the front
	finish
}

// finish is how and when a triangle is drawn.
type finish struct {
	twoSided bool
	cut      cut
	door     int16 // that must be closed for it to be there, or noDoor
	mirror   bool
	bounds   *geom.Box // of the surface that it is part of, which is drawn whole or not at all
}

const noDoor = -1

// meets returns how far along a way it meets the triangle, by Möller and Trumbore's
// test. It closes the cracks that rounding leaves between neighbours.
func (t *triangle) meets(from, way geom.XYZ) (fraction float64, found bool) {
	const crack = 1e-4
	corner, edgeU, edgeV := t.edges()
	p := way.Cross(edgeV)
	facing := edgeU.Dot(p)
	if facing == 0 || facing < 0 && !t.twoSided {
		return 0, false
	}
	offset := from.Minus(corner)
	q := offset.Cross(edgeU)
	u, v, fraction := offset.Dot(p)/facing, way.Dot(q)/facing, edgeV.Dot(q)/facing
	return fraction, u >= -crack && v >= -crack && u+v <= 1+crack && fraction >= 0
}

func (t *triangle) edges() (corner, u, v geom.XYZ) {
	corner = geom.Widen(&t.corners[0])
	return corner, geom.Widen(&t.corners[1]).Minus(corner), geom.Widen(&t.corners[2]).Minus(corner)
}

// normal returns the direction of length 1 in which the front faces.
func (t *triangle) normal() mgl32.Vec3 {
	_, u, v := t.edges()
	normal := u.Cross(v)
	return normal.Times(1 / normal.Length()).Narrow()
}

// branch is a plain tree of boxes round triangles. It shares no code with the compiler's.
type branch struct {
	bounds    geom.Box
	triangles []triangle // of a leaf
	axis      int
	halves    []branch // the lower along axis, then the upper
}

// newBranch reorders the triangles.
func newBranch(triangles []triangle) branch {
	const leafSize = 4
	b, middles := branch{bounds: geom.EmptyBox(), triangles: triangles}, geom.EmptyBox()
	thriceMiddle := func(t *triangle) mgl32.Vec3 { return t.corners[0].Add(t.corners[1]).Add(t.corners[2]) }
	for i := range triangles {
		middles.AddPoint(new(thriceMiddle(&triangles[i])))
		b.bounds.Add(new(geom.BoxAround(triangles[i].corners[:]...)))
	}
	b.bounds = b.bounds.Grown(1)
	if len(triangles) <= leafSize {
		return b
	}
	size, lower := middles.Size(), 0
	b.axis = slices.Index(size[:], slices.Max(size[:]))
	for i, split := 0, middles.Centre()[b.axis]; i < len(triangles); i++ {
		if thriceMiddle(&triangles[i])[b.axis] < split {
			triangles[lower], triangles[i] = triangles[i], triangles[lower]
			lower++
		}
	}
	if lower == 0 { // they all have one middle
		lower = len(triangles) / 2
	}
	b.triangles, b.halves = nil, []branch{newBranch(triangles[:lower]), newBranch(triangles[lower:])}
	return b
}

// ray is a line of sight that is being traced.
type ray struct {
	from, way mgl32.Vec3 // way has length 1
	length    float32    // to the nearest triangle so far
	hit       *triangle
	counts    func(*finish) bool
}

// shorten ends a ray at the nearest of b's triangles that covers what is behind it.
func (b *branch) shorten(r *ray) {
	enter, leave := float32(0), r.length
	for axis := range r.from {
		near, far := (b.bounds.Min[axis]-r.from[axis])/r.way[axis], (b.bounds.Max[axis]-r.from[axis])/r.way[axis]
		if near > far {
			near, far = far, near
		}
		if near > enter {
			enter = near
		}
		if far < leave {
			leave = far
		}
	}
	if enter > leave {
		return
	}
	for i := range b.triangles {
		t := &b.triangles[i]
		if length, found := t.meets(geom.Widen(&r.from), geom.Widen(&r.way)); found && float32(length) < r.length && r.counts(&t.finish) {
			r.length, r.hit = float32(length), t
		}
	}
	if first := 0; b.halves != nil {
		if r.way[b.axis] < 0 {
			first = 1
		}
		b.halves[first].shorten(r)
		b.halves[1-first].shorten(r)
	}
}
