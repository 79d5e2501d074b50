package game_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/raycast"
)

type V = testmap.V

// The tests put things between low and high, across the line from west to east.
var low, high, west, east = V{-8, -64, -64}, V{8, 64, 64}, V{-100, 0, 0}, V{100, 0, 0}

func parse(t *testing.T, b *testmap.Builder) *bsp.Map { return must(bsp.Parse("test", b.Bytes()))(t) }

func find(t *testing.T, b *testmap.Builder, o game.Options) *game.Occluders {
	return must(game.FindOccluders(parse(t, b), o))(t)
}

func blocks(g raycast.Geometry) bool { return !raycast.NewScene(g).Clear(west, east) }

func solid(name string) testmap.Material { return testmap.Material{Name: name, Contents: 1} }

func TestMaterialsBlockByTheirFlagsAndNames(t *testing.T) {
	for material, want := range map[testmap.Material]struct{ sight, solid bool }{
		testmap.Stone: {true, true}, testmap.Caulk: {true, true}, testmap.Sky: {true, true},
		testmap.Glass: {false, true}, testmap.WeaponClip: {false, true}, testmap.Trigger: {false, true},
		testmap.PlayerClip: {false, false}, testmap.Water: {false, false},
		solid(`Textures\Base\ProtoGRATE4`): {false, true}, solid("textures/fences/wood"): {false, true},
		solid("textures/jail/iron_bars2"): {false, true}, solid("textures/jail/cabinet"): {true, true},
		solid("textures/glasshouse/brick"): {true, true}, solid("textures/space/eclipse"): {true, true},
	} {
		brush, patch := testmap.New(), testmap.New()
		brush.Box(low, high, material)
		patch.CurvedWall([]V{{0, -64, -64}, {32, 0, -64}, {0, 64, -64}}, 128, material)
		for _, b := range []*testmap.Builder{brush, patch} {
			sight := find(t, b, game.Options{})
			if blocks(sight.World) != want.sight || blocks(find(t, b, game.Options{Rule: game.Solid}).World) != want.solid {
				t.Errorf("%s: want %+v", material.Name, want)
			}
			if slices.Contains(sight.SeeThrough, material.Name) != (want.solid && !want.sight) {
				t.Errorf("%s: the see-through materials are %q", material.Name, sight.SeeThrough)
			}
		}
	}
}

func TestAScriptOverrulesANameAndTheUserOverrulesBoth(t *testing.T) {
	for _, c := range []struct {
		name   string
		script bsp.Script
		extra  []string
		want   bool
	}{
		{"textures/a/glass", bsp.Scripted, nil, true},
		{"textures/a/glass", bsp.NoAlpha, nil, true},
		{"textures/a/glass", bsp.NoAlpha | bsp.Scripted | bsp.SeeThrough, nil, false},
		{"textures/a/plain", bsp.Scripted | bsp.SeeThrough, nil, false},
		{"textures/a/plain", bsp.Scripted, []string{"A/PLAIN"}, false},
		{"textures/a/plain", 0, []string{"other", "textures/*/pl*"}, false},
		{"textures/a/plain", 0, []string{"", "plain*a"}, true},
	} {
		b := testmap.New()
		b.Box(low, high, solid(c.name))
		m := parse(t, b)
		m.Materials[1].Script = c.script
		if blocks(must(game.FindOccluders(m, game.Options{SeeThrough: c.extra}))(t).World) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestAGlassFaceOpensABrushAndAGlassBevelDoesNot(t *testing.T) {
	pane, wedge := testmap.New(), testmap.New()
	pane.Box(low, high, testmap.Caulk).Paint(testmap.Glass, testmap.West)
	wedge.Ramp(low, high.Add(V{0, 0, 64}), testmap.North, testmap.Stone).Paint(testmap.Glass, testmap.Top, testmap.South)
	if blocks(find(t, pane, game.Options{}).World) || !blocks(find(t, wedge, game.Options{}).World) {
		t.Error("want the pane open and the wedge opaque")
	}
}

func TestOnlyAFuncStaticThatIsAlwaysThereBlocks(t *testing.T) {
	for _, c := range []struct {
		class string
		pairs []string
		want  bool
	}{
		{"func_static", nil, true},
		{"func_static", []string{"notfree", "1"}, false},
		{"func_static", []string{"gametype", "ctf"}, false},
		{"func_static", []string{"targetname", "toggled"}, false},
		{"func_plat", nil, false}, {"func_door", nil, false}, {"func_breakable", nil, false}, {"trigger_hurt", nil, false},
	} {
		b, origin := testmap.New(), V{0, 512, 0}
		b.BrushEntity(c.class, append(c.pairs, "origin", testmap.Text(origin))...).Box(low.Sub(origin), high.Sub(origin), testmap.Stone)
		if blocks(find(t, b, game.Options{}).World) != c.want || blocks(find(t, b, game.Options{Rule: game.Solid}).World) {
			t.Errorf("%+v", c)
		}
	}
}

func TestDoorsOfOneTeamAreOneDoor(t *testing.T) {
	b := testmap.New()
	b.BrushEntity("func_door", "team", "pair", "angle", "270", "speed", "100").Box(low, V{8, 0, 64}, testmap.Stone)
	b.BrushEntity("func_door", "targetname", "vault", "spawnflags", "1").Box(low, high, testmap.Glass)
	b.BrushEntity("func_door", "team", "pair", "angle", "90").Box(V{-8, 0, -64}, high, testmap.Stone)
	doors := find(t, b, game.Options{}).Doors
	if len(doors) != 2 {
		t.Fatalf("the doors are %+v", doors)
	}
	if d := doors[0]; !slices.Equal(d.Models, []int{1, 3}) || d.Min != low || d.Max != high || !d.OpensOnApproach || d.Seconds != 0.56 || !blocks(d.Closed) {
		t.Errorf("the pair is %+v", d)
	}
	if d := doors[1]; d.Name != "vault" || d.OpensOnApproach || !d.StartsOpen || blocks(d.Closed) {
		t.Errorf("the glass door is %+v", d)
	}
}

func TestATeamMemberThatMayBeOpenOrAbsentDoesNotBlock(t *testing.T) {
	for _, key := range []string{"spawnflags", "notteam"} {
		b := testmap.New()
		b.BrushEntity("func_door", "team", "pair").Box(V{0, 100, 0}, V{8, 200, 64}, testmap.Stone)
		b.BrushEntity("func_door", "team", "pair", key, "1").Box(low, high, testmap.Stone)
		if blocks(find(t, b, game.Options{}).Doors[0].Closed) {
			t.Errorf("it blocks with %s 1", key)
		}
	}
}

func TestAPortalIsTheFaceBesideItsMarker(t *testing.T) {
	square := func(y float32) []V { return []V{{0, y, 0}, {0, y + 64, 0}, {0, y + 64, 64}, {0, y, 64}} }
	for _, material := range []testmap.Material{testmap.Mirror, solid("textures/a/shiny")} {
		b := testmap.New()
		b.DrawSurface(V{1, 0, 0}, square(-500), testmap.Stone)
		b.DrawSurface(V{1, 0, 0}, square(0), material)
		b.DrawSurface(V{1, 0, 0}, square(1000), material)
		b.Entity("misc_portal_surface", "origin", "16 32 32")
		b.Entity("misc_portal_surface", "origin", "16 1032 32", "target", "eye")
		b.Entity("misc_portal_camera", "origin", "900 0 0", "targetname", "eye")
		portals := must(find(t, b, game.Options{}).Portals())(t)
		if len(portals) != 2 {
			t.Fatalf("%s: the portals are %v", material.Name, portals)
		}
		mirror, screen := portals[0], portals[1]
		glass := game.Window{Box: geom.Box{Max: V{2, 64, 64}}, Normal: V{1, 0, 0}}
		if mirror.Surface != glass || mirror.Shows != glass {
			t.Errorf("%s: the mirror is %v", material.Name, mirror)
		}
		// The screen's corners are 45 units from its marker.
		if screen.Surface.Box != glass.Moved(V{0, 1000, 0}) || !screen.Shows.Holds(V{900, 45, -45}) || screen.Shows.Holds(V{890, 0, 0}) {
			t.Errorf("%s: the screen is %v", material.Name, screen)
		}
	}
}

func TestNoCameraIsDroppedInSilence(t *testing.T) {
	for cameras, want := range map[int]error{100: nil, game.MaxViews + 1: bsp.ErrLimit} {
		b := testmap.New()
		b.DrawSurface(V{1, 0, 0}, []V{{0, 0, 0}, {0, 64, 0}, {0, 0, 64}}, testmap.Mirror)
		b.Entity("misc_portal_surface", "origin", "16 16 16", "target", "eye")
		for i := range cameras {
			b.Entity("misc_portal_camera", "origin", testmap.Text(V{100, float32(i), 0}), "targetname", "eye")
		}
		if portals, err := find(t, b, game.Options{}).Portals(); !errors.Is(err, want) || err == nil && len(portals) != cameras {
			t.Errorf("%d cameras give %d portals and %v", cameras, len(portals), err)
		}
	}
}

func TestAHitIsDescribedByItsPart(t *testing.T) {
	s := find(t, testmap.Arena(), game.Options{})
	for want, g := range map[string]raycast.Geometry{
		"patch 0 (textures/test/stone)":              s.World,
		"brush 58 of model *1 (textures/test/stone)": s.Doors[0].Closed,
	} {
		hit, _ := raycast.NewScene(g).Trace(V{300, 5, 50}, V{-600, 5, 50})
		if got := s.Describe(hit.ID).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEntitiesCannotMultiplyAModelPastTheLimits(t *testing.T) {
	b := testmap.New()
	b.BrushEntity("func_static").Patch(33, make([]V, 33*33), testmap.Stone)
	for range 1000 {
		b.Entity("func_static", "model", "*1")
	}
	if _, err := game.FindOccluders(parse(t, b), game.Options{}); !errors.Is(err, bsp.ErrLimit) {
		t.Errorf("the error is %v", err)
	}
}
