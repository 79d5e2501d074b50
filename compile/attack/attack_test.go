package attack_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/compile/attack"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

type v3 = testmap.V

// rooms has a gap of some width in the wall between two rooms, and another at the
// edge of the door beside it.
func rooms(t *testing.T, slit, ajar float32) *bsp.Map {
	t.Helper()
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Wall(v3{-8, -512, 0}, v3{8, 512, 256}, testmap.Stone, testmap.Gap{From: -64, To: 16, Top: 128}, testmap.Gap{From: 32, To: 32 + slit, Top: 128})
	b.BrushEntity("func_door", "angle", "-1").Box(v3{-8, ajar - 64, 0}, v3{8, 16, 128}, testmap.Stone)
	b.Spawn(v3{-256, 0, 0}, 0)
	m, err := bsp.Parse("rooms", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func compiled(t *testing.T, m *bsp.Map, o compile.Options) *matrix.Matrix {
	t.Helper()
	var out bytes.Buffer
	if _, err := compile.Compile(t.Context(), m, o, &out); err != nil {
		t.Fatal(err)
	}
	file, err := matrix.Parse(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAnAttackFindsWhatAFileOverlooks(t *testing.T) {
	const few, many = 10_000, 400_000
	m, o := rooms(t, 0, 0), compile.DefaultOptions()
	for _, o.Grid = range []grid.Kind{grid.Square, grid.Hex, grid.Cube} {
		file := compiled(t, m, o)
		if traced, err := attack.Run(t.Context(), m, file, few); traced != few || err != nil {
			t.Errorf("%v: a true file gives %d lines and %v", o.Grid, traced, err)
		}
		for _, cracked := range []*bsp.Map{rooms(t, 0.5, 0), rooms(t, 0, 2)} {
			_, err := attack.Run(t.Context(), cracked, file, many)
			if s, ok := errors.AsType[*attack.Sighting](err); !ok || s.From[0]*s.To[0] > 0 {
				t.Errorf("%v: a crack between the rooms gives %v", o.Grid, err)
			}
		}
		file.Camera = 80
		if _, err := attack.Run(t.Context(), m, file, many); err == nil {
			t.Errorf("%v: a camera that the proof did not allow for sees nothing", o.Grid)
		}
	}
}

func TestASampledFileHasNoGuaranteeToAttack(t *testing.T) {
	m, o := rooms(t, 0, 0), compile.DefaultOptions()
	o.Sampling = compile.Centre
	if _, err := attack.Run(t.Context(), m, compiled(t, m, o), 1); !errors.Is(err, matrix.ErrUnproven) {
		t.Errorf("the error is %v", err)
	}
}

// withPane has two rooms, and a wall between them whose middle is made by fill.
func withPane(t *testing.T, fill func(b *testmap.Builder, low, high v3)) *bsp.Map {
	t.Helper()
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Wall(v3{-8, -512, 0}, v3{8, 512, 256}, testmap.Stone, testmap.Gap{From: -128, To: 128, Top: 192})
	fill(b, v3{-8, -128, 0}, v3{8, 128, 192})
	b.Spawn(v3{-256, 0, 0}, 0)
	b.Spawn(v3{256, 0, 0}, 0)
	m, err := bsp.Parse("pane", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestASearchOfTheScreenSeesThroughWhatIsNotDrawn(t *testing.T) {
	const pairs = 20_000
	type fill = func(b *testmap.Builder, low, high v3)
	wall := func(west testmap.Material) fill {
		return func(b *testmap.Builder, low, high v3) { b.Box(low, high, testmap.Stone).Paint(west, testmap.West) }
	}
	door := func(west testmap.Material) fill {
		return func(b *testmap.Builder, low, high v3) {
			b.BrushEntity("func_door").Box(low, high, testmap.Stone).Paint(west, testmap.West)
		}
	}
	halfDrawn := func(b *testmap.Builder, low, high v3) {
		bark := testmap.Material{Name: "textures/test/bark", Contents: 1}
		wall(bark)(b, low, high)
		b.DrawSurface(v3{-1, 0, 0}, []v3{low, {-8, 128, 0}, {-8, 128, 192}}, bark)
	}
	for name, c := range map[string]struct{ compiled, shown fill }{
		"caulk": {wall(testmap.Stone), wall(testmap.Caulk)}, "sky": {wall(testmap.Stone), wall(testmap.Sky)},
		"half a face": {wall(testmap.Stone), halfDrawn}, "a door": {door(testmap.Stone), door(testmap.Caulk)},
	} {
		m := withPane(t, c.compiled)
		file := compiled(t, m, compile.DefaultOptions())
		if onScreen, hidden, err := attack.Screen(t.Context(), m, file, pairs); onScreen != pairs || len(hidden) > 0 || err != nil {
			t.Errorf("%s: a true file gives %d pairs, %v and %v", name, onScreen, hidden, err)
		}
		_, hidden, err := attack.Screen(t.Context(), withPane(t, c.shown), file, pairs)
		if len(hidden) == 0 || err != nil || slices.ContainsFunc(hidden, func(s *attack.Sighting) bool { return s.From[0] > 0 || s.To[0] < 0 }) {
			t.Errorf("%s on the west side gives %d sightings and %v", name, len(hidden), err)
		}
	}
}

func TestASearchOfTheScreenLooksInMirrors(t *testing.T) {
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Box(v3{-8, -512, 0}, v3{8, 256, 256}, testmap.Stone)
	b.DrawSurface(v3{0, -1, 0}, []v3{{-256, 511, 0}, {256, 511, 0}, {256, 511, 256}, {-256, 511, 256}}, testmap.Mirror)
	b.Spawn(v3{-256, 0, 0}, 0)
	m, err := bsp.Parse("mirror", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	plain := compiled(t, m, compile.DefaultOptions())
	m.Materials[len(m.Materials)-1].Script = bsp.Scripted | bsp.Mirror
	if _, hidden, _ := attack.Screen(t.Context(), m, plain, 20_000); len(hidden) == 0 || hidden[0].Mirror == nil {
		t.Errorf("a file without the mirror gives %v", hidden)
	}
	if _, hidden, _ := attack.Screen(t.Context(), m, compiled(t, m, compile.DefaultOptions()), 20_000); len(hidden) > 0 {
		t.Errorf("a file with the mirror gives %v", hidden[0])
	}
}

func TestACameraMakesTheServerSendThoseWhomSkyThenShows(t *testing.T) {
	withSky := func(markers ...string) *bsp.Map {
		b := testmap.New()
		b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
		b.Box(v3{-64, -512, 0}, v3{64, 512, 256}, testmap.Sky)
		b.Spawn(v3{-256, 0, 0}, 0)
		b.Spawn(v3{256, 0, 0}, 0)
		b.Entity("misc_portal_camera", "origin", "256 0 64", "targetname", "east")
		for _, origin := range markers {
			b.Entity("misc_portal_surface", "origin", origin, "target", "east")
		}
		f := b.File()
		f.SetPVS(false, false)
		m, err := bsp.Parse("sky", f.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	file := compiled(t, withSky(), compile.DefaultOptions())
	if _, hidden, _ := attack.Screen(t.Context(), withSky(), file, 5000); len(hidden) > 0 {
		t.Errorf("without a marker, %v", hidden[0])
	}
	if _, hidden, _ := attack.Screen(t.Context(), withSky("-256 0 64"), file, 5000); len(hidden) == 0 || hidden[0].Viewer[0] > 0 {
		t.Errorf("a marker in the west gives %d sightings", len(hidden))
	}
}
