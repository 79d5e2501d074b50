package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Geometry is what blocks a line.
type Geometry struct {
	Brushes []Brush
	Meshes  []Mesh
}

// Plane bounds the half-space of points p with Normal·p ≤ Dist. Normal has length 1.
type Plane = geom.Plane

// Brush is the convex solid behind all its planes.
type Brush struct {
	Planes []Plane
	ID     int32 // the caller's name for it, reported in a Hit
}

// Mesh is a surface of quadrilaterals, such as a tessellated patch. It blocks
// from both sides.
type Mesh struct {
	Width  int          // points in a row
	Points []mgl32.Vec3 // row after row
	ID     int32        // the caller's name for it, reported in a Hit
}
