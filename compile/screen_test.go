package compile

import (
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
			b.Face(v3{-1, 0, 0}, square(-9), bark)
			b.Face(v3{1, 0, 0}, square(9), bark)
		}},
		"caulk inside a model that faces inwards": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk)
			b.Face(v3{1, 0, 0}, square(-9), bark)
		}},
		"a side whose face the compiler left out": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.Face(v3{1, 0, 0}, square(8), bark)
		}},
		"a side that is drawn all over": {fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.Face(v3{-1, 0, 0}, square(-8), bark)
			b.Face(v3{1, 0, 0}, square(8), bark)
		}},
		"a side that is drawn only round its middle": {want: true, fill: func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, bark)
			b.Face(v3{-1, 0, 0}, []v3{{-8, -80, 50}, {-8, 80, 50}, {-8, 80, 144}, {-8, -80, 144}}, bark)
			b.Face(v3{1, 0, 0}, square(8), bark)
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
	if closed.Add(0); !compileMatrix(t, m, options(grid.Square, Cover)).Sees(west, east, &closed) {
		t.Error("a door of caulk parts the rooms")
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
