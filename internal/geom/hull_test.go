package geom_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
)

type v3 = mgl32.Vec3

func TestBevelsAreNotRealSides(t *testing.T) {
	ramp := testworld.Block(v3{0, 0, 0}, v3{64, 64, 64}, testworld.PlaneAt(v3{1, 0, 1}, v3{64, 0, 0}), testworld.PlaneAt(v3{-1, -1, 0}, v3{}))
	want := []bool{true, false, true, true, true, false, true, false}
	if got := geom.RealSides(ramp.Planes); !slices.Equal(got, want) {
		t.Errorf("RealSides = %v, want %v", got, want)
	}
}
