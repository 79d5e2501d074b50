package testmatrix

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Wall returns an occluder across a [Floor], from one x to another. door is the door that
// must be closed for it to stand, or prover.NoDoor.
func Wall(fromX, toX float32, door int) prover.Shape {
	const far = 4096
	shape := prover.Shape{Door: door}
	for side, dist := range [...]float32{-fromX, toX, far, far, far, far} {
		shape.Planes = append(shape.Planes, geom.Plane{Normal: geom.BoxNormals[side].Narrow(), Dist: dist})
	}
	return shape
}
