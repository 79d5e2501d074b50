package raycast

import "github.com/sightgrid/sightgrid/internal/geom"

// Look is how a renderer draws a scene.
type Look struct {
	// Side says what is drawn on a side of the Brush with this ID. The sides are
	// numbered as its planes are.
	Side func(id int32, side int) Paint
	// Bare is the sides of the scene's meshes that are not drawn.
	Bare []geom.Triangle
	// Triangles is all that is drawn opaque, whether it is solid or not.
	Triangles []geom.Triangle
}

// Paint is what a side of a brush has on it.
type Paint uint8

// The paints, from the least cover to the most.
const (
	Unpainted Paint = iota
	// Painted is opaque where it has triangles. Map compilers leave out those of
	// faces that they think nobody sees.
	Painted
	// Vouched is taken to be opaque without a look at any triangles.
	Vouched
)
