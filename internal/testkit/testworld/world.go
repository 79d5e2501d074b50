// Package testworld makes random geometry for tests of lines and proofs, and records
// their results.
package testworld

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/raycast"
)

// Block returns a box brush, cut by any further planes.
func Block(lo, hi mgl32.Vec3, cuts ...raycast.Plane) raycast.Brush {
	var planes []raycast.Plane
	for axis := range 3 {
		var n mgl32.Vec3
		n[axis] = 1
		planes = append(planes, raycast.Plane{Normal: n.Mul(-1), Dist: -lo[axis]}, raycast.Plane{Normal: n, Dist: hi[axis]})
	}
	return raycast.Brush{Planes: append(planes, cuts...)}
}

// PlaneAt returns the plane through a point.
func PlaneAt(normal, point mgl32.Vec3) raycast.Plane {
	normal = normal.Normalize()
	return raycast.Plane{Normal: normal, Dist: normal.Dot(point)}
}

// World generates geometry and points on one coarse lattice, so that brushes
// abut and lines run along their faces and edges.
type World struct {
	*rand.Rand
	origin mgl32.Vec3
}

// New returns the world of a seed. Every third lies far from the origin.
func New(seed uint64) World {
	w := World{Rand: rand.New(rand.NewPCG(seed, 7))}
	if seed%3 == 0 {
		w.origin = w.Step(500)
	}
	return w
}

// Step returns an offset of up to so many steps of the lattice along each axis.
func (w World) Step(most int) (v mgl32.Vec3) {
	for axis := range v {
		v[axis] = 16 * float32(w.IntN(2*most+1)-most)
	}
	return v
}

// Point returns a point that is mostly on the lattice.
func (w World) Point() mgl32.Vec3 {
	p := w.Step(16)
	p[2] = float32(16 * w.IntN(5))
	switch w.IntN(8) {
	case 0:
		p = p.Add(mgl32.Vec3{w.Float32(), w.Float32(), w.Float32()}.Mul(16))
	case 1:
		p[w.IntN(3)] += raycast.Skin
	}
	return p.Add(w.origin)
}

// Geometry returns at least so many brushes and meshes.
func (w World) Geometry(brushes, meshes int) (g raycast.Geometry) {
	for range brushes {
		lo := w.Point()
		size := mgl32.Vec3{float32(1 + w.IntN(8)), float32(1 + w.IntN(8)), float32(1 + w.IntN(4))}.Mul(16)
		size[w.IntN(2)] = []float32{1, 8, 16}[w.IntN(3)]
		var cuts []raycast.Plane
		for range w.IntN(2) * w.IntN(5) {
			if normal := w.Step(2); normal.Len() > 0 {
				cuts = append(cuts, PlaneAt(normal, lo.Add(size.Mul(float32(1+w.IntN(2))/2))))
			}
		}
		g.Brushes = append(g.Brushes, Block(lo, lo.Add(size), cuts...))
		// A wall often goes on in a further piece, which may overlap or leave a slit.
		for w.IntN(3) == 0 {
			axis := w.IntN(3)
			lo[axis] += size[axis] + []float32{0, 0, 0, -4, raycast.Skin, 3 * raycast.Skin}[w.IntN(6)]
			g.Brushes = append(g.Brushes, Block(lo, lo.Add(size)))
		}
	}
	for range meshes {
		m := raycast.Mesh{Width: 2 + w.IntN(3)}
		corner, across, up, bumpy := w.Point(), w.Step(2), w.Step(2), w.IntN(2)
		for i := range m.Width * (2 + w.IntN(3)) {
			p := corner.Add(across.Mul(float32(i % m.Width))).Add(up.Mul(float32(i / m.Width)))
			m.Points = append(m.Points, p.Add(w.Step(bumpy)))
		}
		g.Meshes = append(g.Meshes, m)
	}
	return g
}

// Cells returns points in [raycast.Order].
func (w World) Cells(n int) []mgl32.Vec3 {
	points := make([]mgl32.Vec3, n)
	for i := range points {
		points[i] = w.Point()
	}
	ordered := make([]mgl32.Vec3, n)
	for i, from := range raycast.Order(points) {
		ordered[i] = points[from]
	}
	return ordered
}

// Count returns how many worlds a test tries: n, or a tenth of that with -short.
func Count(n uint64) uint64 {
	if testing.Short() {
		return n / 10
	}
	return n
}
