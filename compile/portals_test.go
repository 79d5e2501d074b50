package compile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// withPortal has two rooms with no way between them, and a portal in the middle of
// the west room's west wall.
func withPortal(keys ...string) *testmap.Builder {
	b := twoRooms(filledWith(testmap.Stone))
	b.DrawSurface(v3{1, 0, 0}, []v3{{-512, -32, 32}, {-512, 32, 32}, {-512, 32, 96}, {-512, -32, 96}}, testmap.Mirror)
	b.Entity("misc_portal_surface", append(keys, "origin", "-496 0 64")...)
	return b
}

// followLines sends lines from players into the portal, and on from wherever leave
// puts them. The file must call visible every player whom they reach.
func followLines(t *testing.T, b *testmap.Builder, leave func(random *rand.Rand, at, way v3) (v3, v3)) (hidden func(a, b v3) bool) {
	t.Helper()
	m, o, random := parse(t, b), options(grid.Square, Cover), rand.New(rand.NewPCG(1, 1))
	l, err := loadLevel(t.Context(), m, o.For(m))
	if err != nil {
		t.Fatal(err)
	}
	file, p, reached := compileMatrix(t, m, o), o.For(m).Player, 0
	between := func(low, high float32) float32 { return low + random.Float32()*(high-low) }
	for range 50_000 {
		origin, at := v3{between(-496, -24), between(-496, 496), between(24, 200)}, v3{-511.5, between(-32, 32), between(32, 96)}
		eye := origin.Add(v3{0, 0, p.Eye})
		from, way := leave(random, at, at.Sub(eye).Normalize())
		to := from.Add(way.Mul(between(0, 600)))
		other := to.Sub(v3{between(-15, 15), between(-15, 15), between(p.Bottom, p.Top)})
		if fits(m, p, origin, p.Top) && fits(m, p, other, p.Top) && l.world.Clear(eye, at) && l.world.Clear(from, to) {
			if file.Grid.Locate(origin).Covered() && file.Grid.Locate(other).Covered() {
				reached++
			}
			if !file.Sees(origin, other, nil) {
				t.Fatalf("%v is hidden from %v, who sees them at %v", other, origin, at)
			}
		}
	}
	if reached < 1000 {
		t.Errorf("only %d lines reach a player", reached)
	}
	return func(a, b v3) bool { return !file.Sees(a, b, nil) }
}

func TestAMirrorShowsWhatItReflects(t *testing.T) {
	b := withPortal()
	b.Box(v3{-440, -8, 0}, v3{-8, 8, 256}, testmap.Stone)
	b.Spawn(v3{-256, 256, 0}, 0)
	hidden := followLines(t, b, func(_ *rand.Rand, at, way v3) (v3, v3) { return at, v3{-way[0], way[1], way[2]} })
	if !hidden(v3{-60, 100, 24}, v3{-400, -480, 24}) {
		t.Error("a player who faces the mirror sees one who stands beside it")
	}
}

func TestACameraShowsWhatIsInFrontOfItHoweverItRolls(t *testing.T) {
	for _, yaw := range []float32{0, 30} {
		b := withPortal("target", "camera")
		b.Entity("misc_portal_camera", "origin", "256 0 128", "targetname", "camera", "angles", testmap.Text(v3{0, yaw, 0}))
		hidden := followLines(t, b, func(random *rand.Rand, at, way v3) (v3, v3) {
			// The server rounds a direction that is off the axes.
			turn := mgl32.Rotate3DZ(mgl32.DegToRad(180 + yaw + min(yaw, 11)*(2*random.Float32()-1))).Mul3(mgl32.Rotate3DX(7 * random.Float32()))
			return turn.Mul3x1(at.Sub(v3{-511.5, 0, 64})).Add(v3{256, 0, 128}), turn.Mul3x1(way)
		})
		if !hidden(west, v3{40, 0, 24}) || !hidden(v3{-60, 0, 24}, v3{330, -470, 24}) {
			t.Errorf("at a yaw of %g, the screen shows a player behind the camera or beside it", yaw)
		}
	}
}

func TestAScreenShowsNothingPastItsScriptsRange(t *testing.T) {
	b := withPortal("target", "camera")
	b.Entity("misc_portal_camera", "origin", "100 0 64", "targetname", "camera")
	m := parse(t, b)
	for script, want := range map[bsp.Script]bool{bsp.Portal: false, bsp.Portal | bsp.FarPortal: true} {
		m.Materials[slices.IndexFunc(m.Materials, func(m bsp.Material) bool { return m.Name == testmap.Mirror.Name })].Script = bsp.Scripted | script
		file := compileMatrix(t, m, options(grid.Square, Cover))
		if !file.Sees(v3{-260, 0, 24}, east, nil) || file.Sees(v3{-100, 0, 24}, east, nil) != want {
			t.Errorf("the script %b should show the camera's view from near, and from afar: %t", script, want)
		}
	}
}

func TestAMirrorOnAScreenIsFollowedWhereTheGameDrawsIt(t *testing.T) {
	b := withPortal("target", "camera")
	b.Entity("misc_portal_camera", "origin", "256 0 64", "targetname", "camera")
	b.DrawSurface(v3{-1, 0, 0}, []v3{{512, -32, 32}, {512, 32, 32}, {512, 32, 96}, {512, -32, 96}}, testmap.Mirror)
	b.Entity("misc_portal_surface", "origin", "500 0 64")
	for profile, want := range map[string]bool{"quake3": false, "unvanquished": true} {
		o := options(grid.Square, Cover)
		if o.Profile = profile; compileMatrix(t, parse(t, b), o).Sees(west, v3{40, 0, 24}, nil) != want {
			t.Errorf("%s: seeing behind the camera should be %t", profile, want)
		}
	}
}
