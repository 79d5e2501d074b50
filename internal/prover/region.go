package prover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Region is all the space that the players of one cell take up.
type Region struct{ Eyes, Bodies geom.Box }

// Padding returns how far both provers grow the boxes of eyes and bodies, where those and the
// occluders lie within some extent. It allows for rounding, and for a drawn face that falls a
// snap short of its solid's edge: if the grown boxes are hidden, so is every line that passes
// within a snap of one between the true boxes.
func Padding(extent *geom.Box) float32 { return geom.Snap + extent.Slack() }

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
