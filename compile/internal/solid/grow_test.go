package solid

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func shellOf(g raycast.Geometry) *Shell {
	s := NewShell((*kernel.Scene)(raycast.NewScene(g)), nil)
	s.FindFaces(nil, 1)
	return s
}

func TestNothingGrowsFromASeedInTheAir(t *testing.T) {
	g := grower{shell: shellOf(raycast.Geometry{Brushes: []raycast.Brush{testworld.Block(mgl32.Vec3{}, mgl32.Vec3{64, 64, 64})}})}
	if planes := g.grow(geom.XYZ{X: 200, Y: 32, Z: 32}); planes != nil {
		t.Errorf("a seed beside the brush grows into %v", planes)
	}
	if planes := g.grow(geom.XYZ{X: 32, Y: 32, Z: 32}); len(planes) != geom.BoxSides {
		t.Errorf("a seed in the brush grows into %v", planes)
	}
}

func TestAGrownSolidWithItsSkinTakesInNoAir(t *testing.T) {
	grown := 0
	for seed := range testworld.Count(40) {
		w := testworld.New(seed)
		world := w.Geometry(60, 0)
		g := grower{shell: shellOf(world)}
		// A space of up to a skin between two brushes counts as solid.
		inBrush := func(at geom.XYZ) bool {
			return slices.ContainsFunc(world.Brushes, func(b raycast.Brush) bool {
				return !slices.ContainsFunc(b.Planes, func(p geom.Plane) bool { return geom.Widen(&p.Normal).Dot(at)-float64(p.Dist) > geom.Skin/2 })
			})
		}
		for _, brush := range g.shell.solids.solids {
			planes := g.grow(brush.inner)
			for i := range planes {
				planes[i].Dist += geom.Skin
			}
			var h geom.Hull
			h.Build(planes)
			for i := 0; i < len(h.Edges) && planes != nil; i++ {
				if e := h.Edges[i]; !inBrush(e.From) || !inBrush(e.To) {
					t.Fatalf("seed %d: the solid grown from %v has the edge %v in the air", seed, brush.inner, e)
				}
			}
			grown += min(len(planes), 1)
		}
	}
	if grown < 100 {
		t.Errorf("only %d solids grew", grown)
	}
}
