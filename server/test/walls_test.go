//go:build linux

package test

import (
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/raycast"
)

// walls returns a test of whether a line enters the first solid brush on its way by a side that is
// drawn opaque. The occluders of sight leave out a whole brush if any of its sides is see-through,
// but nobody sees through its other sides.
func walls(tb testing.TB, sight *game.Occluders) func(eye, point v) bool {
	solid, err := game.FindOccluders(sight.Map, game.Options{Rule: game.Solid})
	must(tb, err)
	scene := raycast.NewScene(raycast.Geometry{Brushes: slices.DeleteFunc(solid.World.Brushes, func(b raycast.Brush) bool {
		return sight.Why[solid.Describe(b.ID).Material] != ""
	})})
	return func(eye, point v) bool {
		hit, ok := scene.Trace(eye, point)
		if !ok || hit.Normal == (v{}) {
			return false
		}
		_, side := solid.SideOf(solid.Describe(hit.ID), hit.Normal)
		material := solid.Map.Materials[side.Material]
		return material.HasSurfaces && sight.Why[material.Name] == ""
	}
}

// The floor round am_galmevish's pit is one brush. The pit's wall is brick, and two sides that are out of sight have a trigger's material.
func TestTheJudgeSeesNobodyThroughADrawnWall(t *testing.T) {
	m, err := bsp.Load(realmaps.GameFolder(t), "am_galmevish")
	must(t, err)
	sight, err := game.FindOccluders(m, game.Options{})
	must(t, err)
	walled := walls(t, sight)
	inPit, acrossPit, onFloor := v{-196, 99, -56}, v{100, -100, -56}, v{-228, 1328, 3}
	if !raycast.NewScene(sight.World).Clear(inPit, onFloor) {
		t.Fatal("the occluders of sight keep the floor, so this tests nothing")
	}
	if !walled(inPit, onFloor) || walled(inPit, acrossPit) {
		t.Error("the pit's wall should stop the line to the floor, and nothing the line across the pit")
	}
}
