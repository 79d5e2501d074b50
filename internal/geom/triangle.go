package geom

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Triangle hides what is behind it from those who see its corners run anticlockwise.
type Triangle [3]mgl32.Vec3

// Back returns the triangle that faces the other way.
func (t Triangle) Back() Triangle { return Triangle{t[0], t[2], t[1]} }

// Meets returns how far along a way from an eye it meets t's front, and whether it does.
func (t *Triangle) Meets(eye, way XYZ) (fraction float64, found bool) {
	a, b, c := Widen(&t[0]).Minus(eye), Widen(&t[1]).Minus(eye), Widen(&t[2]).Minus(eye)
	normal := b.Minus(a).Cross(c.Minus(a))
	depth, approach := normal.Dot(a), normal.Dot(way)
	if approach >= 0 || depth > 0 || depth < approach {
		return 0, false
	}
	// Neighbours overlap a little, so that rounding opens no crack between them.
	overlap := -approach / (1 << 10)
	return depth / approach, way.Dot(a.Cross(b)) <= overlap && way.Dot(b.Cross(c)) <= overlap && way.Dot(c.Cross(a)) <= overlap
}
