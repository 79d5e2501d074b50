package geom

import (
	"github.com/go-gl/mathgl/mgl32"
)

// Triangle hides what is behind it from those who see its corners run anticlockwise.
type Triangle [3]mgl32.Vec3

// Back returns the triangle that faces the other way.
func (t Triangle) Back() Triangle { return Triangle{t[0], t[2], t[1]} }
