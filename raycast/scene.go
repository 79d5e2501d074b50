package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Skin is how far, in map units, every occluder reaches past its true surface.
const Skin = geom.Skin

// Scene is geometry made ready for tracing. It is safe for concurrent use.
type Scene kernel.Scene

// NewScene prepares g, and keeps its brushes' planes. Brushes with no volume
// are left out.
func NewScene(g Geometry) *Scene {
	occluders, wedges := len(g.Brushes), geom.BoxEdges*len(g.Brushes)
	for _, m := range g.Meshes {
		occluders, wedges = occluders+2*len(m.Points), wedges+8*len(m.Points)
	}
	set := kernel.NewOccluderSet(occluders, wedges+wedges/8)
	var h geom.Hull
	for _, b := range g.Brushes {
		h.Build(b.Planes)
		set.AddBrush(b.ID, b.Planes, &h)
	}
	for _, m := range g.Meshes {
		set.AddMesh(m.ID, m.Width, m.Points)
	}
	return (*Scene)(kernel.SceneOf(set))
}

// Clear reports whether nothing blocks the line between a and b. Their order
// does not matter.
func (s *Scene) Clear(a, b mgl32.Vec3) bool { return (*kernel.Scene)(s).Clear(a, b) }
