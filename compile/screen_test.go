package compile

import (
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestASolidHidesOnlyWhereSomethingIsDrawn(t *testing.T) {
	square := func(x float32) []v3 { return []v3{{x, -80, 0}, {x, 80, 0}, {x, 80, 144}, {x, -80, 144}} }
	bark := testmap.Material{Name: "models/test/bark", Contents: 1}
	// The sheet's front faces east.
	sheet := func(b *testmap.Builder, _, _ v3) { b.CurvedWall([]v3{{0, -200}, {0, 0}, {0, 200}}, 256, testmap.Stone) }
	for name, c := range map[string]struct {
		fill   func(b *testmap.Builder, low, high v3)
		script bsp.Script // of stone
		want   bool
	}{
		"stone":                  {fill: filledWith(testmap.Stone)},
		"sky":                    {fill: filledWith(testmap.Sky), want: true},
		"caulk":                  {fill: filledWith(testmap.Caulk), want: true},
		"a script with no stage": {filledWith(testmap.Stone), bsp.Undrawn, true},
		"caulk with stone on both sides": {fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk).Paint(testmap.Stone, testmap.West, testmap.East)
		}},
		"caulk with stone on one side": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk).Paint(testmap.Stone, testmap.West)
		}},
		"caulk inside a model, which is open at the sides": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk)
			b.DrawSurface(v3{-1, 0, 0}, square(-9), bark)
			b.DrawSurface(v3{1, 0, 0}, square(9), bark)
		}},
		"caulk inside a model that faces inwards": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk)
			b.DrawSurface(v3{1, 0, 0}, square(-9), bark)
		}},
		"a side whose face the compiler left out": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.DrawSurface(v3{1, 0, 0}, square(8), bark)
		}},
		"a side that is drawn all over": {fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.DrawSurface(v3{-1, 0, 0}, square(-8), bark)
			b.DrawSurface(v3{1, 0, 0}, square(8), bark)
		}},
		"a side that is drawn only round its middle": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.DrawSurface(v3{-1, 0, 0}, []v3{{-8, -80, 50}, {-8, 80, 50}, {-8, 80, 144}, {-8, -80, 144}}, bark)
			b.DrawSurface(v3{1, 0, 0}, square(8), bark)
		}},
		"the back of a sheet": {fill: sheet, want: true},
	} {
		m := parse(t, twoRooms(c.fill))
		m.Materials[1].Script = c.script
		if file := compileMatrix(t, m, options(grid.Square, Cover)); file.Sees(west, east, nil) != c.want {
			t.Errorf("seeing through %s should be %t", name, c.want)
		} else if c.script != bsp.Undrawn && file.Sees(west, farEast, nil) {
			t.Errorf("%s opens the wall round it too", name)
		}
	}
}

func TestADoorThatIsNotDrawnHidesNothing(t *testing.T) {
	m := parse(t, twoRooms(func(b *testmap.Builder, low, high v3) { b.BrushEntity("func_door").Box(low, high, testmap.Caulk) }))
	var closed matrix.DoorSet
	if closed.Add(matrix.DoorAt(0)); !compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, &closed) {
		t.Error("a door of caulk parts the rooms")
	}
}

func TestAWallBehindAnAntiportalMayNotBeDrawn(t *testing.T) {
	for name, want := range map[string]bool{"textures/common/hint": false, "textures/common/antiportal": true} {
		m := parse(t, twoRooms(func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Stone)
			b.Box(v3{-400, -128, 0}, v3{-128, 128, 200}, testmap.Material{Name: name, Contents: 0x20000000, Surface: 0x80})
		}))
		if got := compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, nil); got != want {
			t.Errorf("from inside %s, seeing is %t", name, got)
		}
	}
}

func TestAWallBehindAGrateThatCutsThePVSMayNotBeDrawn(t *testing.T) {
	m := parse(t, twoRooms(func(b *testmap.Builder, low, high v3) {
		b.Box(low, high, testmap.Stone)
		b.Box(v3{-144, -128, 0}, v3{-128, 128, 200}, testmap.Material{Name: "textures/test/grate", Contents: 1})
	}))
	if compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, nil) {
		t.Error("a grate that is detail opens the wall")
	}
	grate := m.Models[0].Brushes[slices.IndexFunc(m.Models[0].Brushes, func(b bsp.Brush) bool { return b.Min[0] == -144 })]
	m.Tree = nil // the new one has the grate for its only opaque leaf
	for i, side := range grate.Sides {
		m.Tree = append(m.Tree, bsp.Node{Plane: side.Plane, Children: [2]int32{bsp.OpenLeaf, int32(i + 1)}})
	}
	m.Tree[len(m.Tree)-1].Children[1] = bsp.OpaqueLeaf
	if !compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, nil) {
		t.Error("a grate in an opaque leaf does not open the wall")
	}
}

func TestSkyShowsOnlyThoseWhomTheServerSends(t *testing.T) {
	f := twoRooms(filledWith(testmap.Sky)).File()
	for _, sees := range [][2]bool{{false, false}, {true, false}, {false, true}} {
		f.SetPVS(sees[0], sees[1])
		m, err := bsp.Parse("test", f.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if got := compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, nil); got != (sees[0] || sees[1]) {
			t.Errorf("with a PVS of %v, seeing is %t", sees, got)
		}
	}
}

func TestPlayersOnRealMapsSeeThroughSkyAndCaulk(t *testing.T) {
	if testing.Short() {
		t.Skip("real maps take long")
	}
	for name, pair := range map[string][2]v3{
		"oa_rpg3dm2": {{1289.748, 1215.057, 248.125}, {1082.463, 148.878, 216.125}},
		"mlctf1beta": {{744, 3864, 664}, {-856, 3480, 664}},
		"slimefac":   {{-792, 200, -40}, {-776, -616, 424}},
	} {
		m, err := bsp.Load(realmaps.Map(t, name), "")
		if err != nil {
			t.Fatal(err)
		}
		if !compileMatrix(t, m, DefaultOptions()).Sees(pair[0], pair[1], nil) {
			t.Errorf("%s: %v are hidden", name, pair)
		}
	}
}

func TestADoorHidesOnlyIfItIsDrawnOnBothSides(t *testing.T) {
	var closed matrix.DoorSet
	closed.Add(matrix.DoorAt(0))
	for _, drawn := range [][]testmap.Side{{testmap.West}, {testmap.East}, {testmap.West, testmap.East}} {
		m := parse(t, twoRooms(func(b *testmap.Builder, low, high v3) {
			b.BrushEntity("func_door").Box(low, high, testmap.Caulk).Paint(testmap.Stone, drawn...)
		}))
		if got := compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, &closed); got != (len(drawn) == 1) {
			t.Errorf("seeing through a door that is drawn on the sides %v is %t", drawn, got)
		}
	}
}

func TestCaulkInAClosedHollowShowsNothing(t *testing.T) {
	// A panel stands 2 units before the caulk, on each side of the wall.
	panels := func(top float32) func(b *testmap.Builder) {
		return func(b *testmap.Builder) {
			b.Box(v3{-14, -512, 0}, v3{-10, 512, top}, testmap.Stone)
			b.Box(v3{10, -512, 0}, v3{14, 512, top}, testmap.Stone)
		}
	}
	// A curve bulges out before the caulk, on each side of the wall.
	curves := func(bulge, top float32) func(b *testmap.Builder) {
		return func(b *testmap.Builder) {
			b.CurvedWall([]v3{{-8, 100}, {-8 - 2*bulge, 0}, {-8, -100}}, top, testmap.Stone)
			b.CurvedWall([]v3{{8, -100}, {8 + 2*bulge, 0}, {8, 100}}, top, testmap.Stone)
		}
	}
	for name, c := range map[string]struct {
		cover   func(b *testmap.Builder)
		reach   float32 // of the caulk, from the middle of the wall
		isLeaky bool
	}{
		"panels":                    {panels(256), 8, false},
		"panels open at the top":    {panels(200), 8, true},
		"curves":                    {curves(60, 256), 20, false},
		"curves open at the top":    {curves(60, 200), 20, true},
		"curves that are cut short": {curves(19, 256), 12, true}, // at low detail each is one chord, behind the caulk
	} {
		b := twoRooms(func(b *testmap.Builder, low, high v3) {
			b.Box(v3{-c.reach, low[1], low[2]}, v3{c.reach, high[1], high[2]}, testmap.Caulk)
		})
		c.cover(b)
		l, err := loadLevel(t.Context(), parse(t, b), DefaultOptions().For(parse(t, b)))
		if err != nil {
			t.Fatal(err)
		}
		p, err := l.solids.Prove(t.Context(), l.space.Grid, l.reach, 0, 1)
		if err != nil {
			t.Fatal(err)
		}
		if leaks := p.Scenery().Leaks; len(leaks) > 0 != c.isLeaky {
			t.Errorf("behind %s, the leaks are %v", name, leaks)
		}
	}
}

func TestSkyShowsThoseWhomTheServerSendsForACamera(t *testing.T) {
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Box(v3{-128, -512, 0}, v3{128, 512, 256}, testmap.Sky)
	b.Spawn(v3{-256, 0, 0}, 0)
	b.Spawn(v3{256, 0, 0}, 0)
	b.Entity("misc_portal_camera", "origin", "256 0 64", "targetname", "east")
	for _, want := range []bool{false, true} {
		f := b.File()
		f.SetPVS(false, false)
		m, err := bsp.Parse("test", f.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		if got := compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, nil); got != want {
			t.Errorf("with a marker: %t, seeing is %t", want, got)
		}
		b.Entity("misc_portal_surface", "origin", "-256 0 64", "target", "east")
	}
}

func TestSightGoesThroughAnUndrawnFaceAndThenAPortal(t *testing.T) {
	// The viewer in the east looks through the gap at a screen on the west wall. Its camera
	// is in a third room.
	for material, want := range map[testmap.Material]bool{testmap.Stone: false, testmap.Caulk: true} {
		b := twoRooms(filledWith(material))
		b.DrawSurface(v3{1, 0, 0}, []v3{{-512, -32, 32}, {-512, 32, 32}, {-512, 32, 96}, {-512, -32, 96}}, testmap.Mirror)
		b.Entity("misc_portal_surface", "origin", "-496 0 64", "target", "camera")
		b.Room(v3{-512, 1024, 0}, v3{512, 1536, 256}, testmap.Stone)
		b.Spawn(v3{256, 1280, 0}, 0)
		b.Entity("misc_portal_camera", "origin", "0 1280 64", "targetname", "camera")
		if got := compileMatrix(t, parse(t, b), options(grid.Square, Cover)).Sees(east, v3{256, 1280, 24}, nil); got != want {
			t.Errorf("seeing through %s and then the screen is %t", material.Name, got)
		}
	}
}

func TestAShaftLeaksOnlyAtItsMouth(t *testing.T) {
	// The wall is caulk behind a panel. A narrow shaft lies between them, and the panel has a
	// small hole into it.
	b := twoRooms(filledWith(testmap.Caulk))
	b.Wall(v3{-16, -512, 0}, v3{-12, 512, 256}, testmap.Stone, testmap.Gap{From: -4, To: 4, Bottom: 46, Top: 54})
	file := compileMatrix(t, parse(t, b), options(grid.Square, Cover))
	hides := func(eye, target v3) bool {
		return file.Hides(matrix.Box{Min: eye, Max: eye}, matrix.Box{Min: target, Max: target}, nil, nil)
	}
	if !file.Sees(west, east, nil) || hides(v3{-256, 0, 50}, v3{256, 0, 50}) {
		t.Error("the hole shows nobody")
	}
	if !hides(v3{-256, 40, 50}, v3{256, 40, 50}) {
		t.Error("the caulk leaks through the panel beside the hole")
	}
}
