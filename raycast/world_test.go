package raycast

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

type v3 = mgl32.Vec3

func wide(v v3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// block returns a box brush, cut by any further planes.
func block(lo, hi v3, cuts ...Plane) Brush {
	var planes []Plane
	for axis := range 3 {
		var n v3
		n[axis] = 1
		planes = append(planes, Plane{n.Mul(-1), -lo[axis]}, Plane{n, hi[axis]})
	}
	return Brush{Planes: append(planes, cuts...)}
}

func planeAt(normal, point v3) Plane {
	normal = normal.Normalize()
	return Plane{normal, normal.Dot(point)}
}

// world generates geometry and points on one coarse lattice, so that brushes
// abut and lines run along their faces and edges.
type world struct {
	*rand.Rand
	origin v3
}

func newWorld(seed uint64) world {
	w := world{Rand: rand.New(rand.NewPCG(seed, 7))}
	if seed%3 == 0 {
		w.origin = w.step(500)
	}
	return w
}

func (w world) step(most int) (v v3) {
	for axis := range v {
		v[axis] = 16 * float32(w.IntN(2*most+1)-most)
	}
	return v
}

func (w world) point() v3 {
	p := w.step(16)
	p[2] = float32(16 * w.IntN(5))
	switch w.IntN(8) {
	case 0:
		p = p.Add(v3{w.Float32(), w.Float32(), w.Float32()}.Mul(16))
	case 1:
		p[w.IntN(3)] += Skin
	}
	return p.Add(w.origin)
}

func (w world) geometry(brushes, meshes int) (g Geometry) {
	for range brushes {
		lo := w.point()
		size := v3{float32(1 + w.IntN(8)), float32(1 + w.IntN(8)), float32(1 + w.IntN(4))}.Mul(16)
		size[w.IntN(2)] = []float32{1, 8, 16}[w.IntN(3)]
		var cuts []Plane
		for range w.IntN(2) * w.IntN(5) {
			if normal := w.step(2); normal.Len() > 0 {
				cuts = append(cuts, planeAt(normal, lo.Add(size.Mul(float32(1+w.IntN(2))/2))))
			}
		}
		g.Brushes = append(g.Brushes, block(lo, lo.Add(size), cuts...))
		// A wall often goes on in a further piece, which may overlap or leave a slit.
		for w.IntN(3) == 0 {
			axis := w.IntN(3)
			lo[axis] += size[axis] + []float32{0, 0, 0, -4, Skin, 3 * Skin}[w.IntN(6)]
			g.Brushes = append(g.Brushes, block(lo, lo.Add(size)))
		}
	}
	for range meshes {
		m := Mesh{Width: 2 + w.IntN(3)}
		corner, across, up, bumpy := w.point(), w.step(2), w.step(2), w.IntN(2)
		for i := range m.Width * (2 + w.IntN(3)) {
			p := corner.Add(across.Mul(float32(i % m.Width))).Add(up.Mul(float32(i / m.Width)))
			m.Points = append(m.Points, p.Add(w.step(bumpy)))
		}
		g.Meshes = append(g.Meshes, m)
	}
	return g
}

// entersBrush clips a line in float64 against a brush whose planes are moved out by margin.
func entersBrush(b Brush, from, to v3, margin float64) bool {
	enter, leave := 0.0, 1.0
	for _, p := range b.Planes {
		start := wide(p.Normal).Dot(wide(from)) - float64(p.Dist) - margin
		end := wide(p.Normal).Dot(wide(to)) - float64(p.Dist) - margin
		switch {
		case start > 0 && end > 0:
			return false
		case start > 0:
			enter = max(enter, start/(start-end))
		case end > 0:
			leave = min(leave, start/(start-end))
		}
	}
	return enter <= leave
}

// crossesTriangle is the Möller-Trumbore test. margin widens the triangle, as a
// share of its size; grazing lines and ends near its plane count as margin > 0.
func crossesTriangle(corners [3]mgl64.Vec3, from, to v3, margin float64) bool {
	e1, e2, dir := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), wide(to.Sub(from))
	normal := e1.Cross(e2)
	if normal.Len() == 0 {
		return false
	}
	height := func(p v3) float64 { return math.Abs(normal.Normalize().Dot(wide(p).Sub(corners[0]))) }
	if min(height(from), height(to)) < 0.1 {
		return margin > 0
	}
	h, s := dir.Cross(e2), wide(from).Sub(corners[0])
	det, q := e1.Dot(h), s.Cross(e1)
	u, v, t := s.Dot(h)/det, dir.Dot(q)/det, e2.Dot(q)/det
	return u >= -margin && v >= -margin && u+v <= 1+margin && t >= 0 && t <= 1
}

// blockedWithin is the independent truth, with everything grown or shrunk a little.
func blockedWithin(g Geometry, from, to v3, grow bool) bool {
	brushMargin, meshMargin := -0.02, -0.01
	if grow {
		brushMargin, meshMargin = 4*Skin, 0.1
	}
	for _, b := range g.Brushes {
		if entersBrush(b, from, to, brushMargin) {
			return true
		}
	}
	for _, m := range g.Meshes {
		for i := range len(m.Points) - m.Width {
			if (i+1)%m.Width == 0 {
				continue
			}
			a, b, c, d := wide(m.Points[i]), wide(m.Points[i+1]), wide(m.Points[i+m.Width+1]), wide(m.Points[i+m.Width])
			if crossesTriangle([3]mgl64.Vec3{a, b, d}, from, to, meshMargin) || crossesTriangle([3]mgl64.Vec3{b, c, d}, from, to, meshMargin) {
				return true
			}
		}
	}
	return false
}
