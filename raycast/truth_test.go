package raycast_test

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sightgrid/sightgrid/raycast"
)

type v3 = mgl32.Vec3

func wide(v v3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// entersBrush clips a line in float64 against a brush whose planes are moved out by margin.
func entersBrush(b raycast.Brush, from, to v3, margin float64) bool {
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
func blockedWithin(g raycast.Geometry, from, to v3, grow bool) bool {
	brushMargin, meshMargin := -0.02, -0.01
	if grow {
		brushMargin, meshMargin = 4*raycast.Skin, 0.1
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
