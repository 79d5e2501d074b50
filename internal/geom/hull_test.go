package geom_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
)

type v3 = mgl32.Vec3

func TestBevelsAreNotFaces(t *testing.T) {
	ramp := testworld.Block(v3{0, 0, 0}, v3{64, 64, 64}, testworld.PlaneAt(v3{1, 0, 1}, v3{64, 0, 0}), testworld.PlaneAt(v3{-1, -1, 0}, v3{}))
	var h geom.Hull
	h.Build(ramp.Planes)
	var faces []int
	for side := range h.Faces {
		faces = append(faces, side.Plane)
	}
	if want := []int{0, 2, 3, 4, 6}; !slices.Equal(faces, want) {
		t.Errorf("the planes with a face are %v, want %v", faces, want)
	}
}
