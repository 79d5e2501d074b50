package prover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Region is all the space that the players of one cell take up.
type Region struct{ Eyes, Bodies geom.Box }

// Bounds returns the box round the eyes and the bodies.
func (r *Region) Bounds() geom.Box {
	b := r.Bodies
	b.Add(&r.Eyes)
	return b
}

// Core returns a short upright line through the middle of the bodies. It stands for
// the region in the cheap tests that decide which occluders are worth trying.
func (r *Region) Core() geom.Box {
	middle, up := r.Bodies.Centre(), mgl32.Vec3{0, 0, r.Bodies.Half()[2] / 2}
	return geom.Box{Min: middle.Sub(up), Max: middle.Add(up)}
}
