package game_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// withScreen has a square at x = 0 that faces east, and a marker some way in front of its middle.
func withScreen(half, markerAt float32, keys ...string) *testmap.Builder {
	b := testmap.New()
	b.DrawSurface(V{1, 0, 0}, []V{{0, -half, -half}, {0, half, -half}, {0, half, half}, {0, -half, half}}, testmap.Mirror)
	b.Entity("misc_portal_surface", append(keys, "origin", testmap.Text(V{markerAt, 0, 0}))...)
	return b
}

func portalsOf(t *testing.T, b *testmap.Builder) []game.Portal {
	return must(find(t, b, game.Options{}).Portals())(t)
}

// The renderer takes a marker that is at most 64 units from the face's plane.
func TestAMarkerCountsFromAsFarAsTheRendererLooks(t *testing.T) {
	for markerAt, want := range map[float32]int{64: 1, -64: 1, 65: 0} {
		if got := portalsOf(t, withScreen(32, markerAt)); len(got) != want {
			t.Errorf("a marker at %g makes the portals %v", markerAt, got)
		}
	}
}

func TestAMirrorThatIsSunkInItsWallStillHasAWindowInTheAir(t *testing.T) {
	b := withScreen(32, 16)
	b.Box(V{-16, -64, -64}, V{1, 64, 64}, testmap.Caulk)
	if window := portalsOf(t, b)[0].Surface; window.Max[0] <= 1 {
		t.Errorf("the window %v lies in the wall", window)
	}
}

// The server sends the nearest of 162 directions, which is up to 11 degrees from the camera's own.
func TestACamerasWindowAllowsForTheDirectionThatTheServerSends(t *testing.T) {
	const yaw, off = 30, 11
	camera := V{500, 0, 0}
	windowOf := func(half float32) game.Window {
		b := withScreen(half, 16, "target", "camera")
		b.Entity("misc_portal_camera", "origin", testmap.Text(camera), "targetname", "camera", "angles", testmap.Text(V{0, yaw, 0}))
		return portalsOf(t, b)[0].Shows
	}
	for _, sent := range []float32{yaw - off, yaw + off} {
		turn := mgl32.Rotate3DZ(mgl32.DegToRad(sent))
		ahead := geom.BoxAround(camera.Add(turn.Mul3x1(V{2000, 0, 0})))
		if rings := prover.NewRings(prover.Window(windowOf(1))); rings.Of(&ahead)&1 == 0 {
			t.Errorf("at a yaw of %g, a point straight ahead is not in the first ring", sent)
		}
		// The camera may roll until a corner of the screen is level with its middle.
		if corner := camera.Add(turn.Mul3x1(V{0, 282, 0})); !windowOf(200).Holds(corner) {
			t.Errorf("at a yaw of %g, the window lacks the screen's corner at %v", sent, corner)
		}
	}
}
