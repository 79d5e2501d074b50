package compile

import (
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

func compileAndOpen(t *testing.T, m *bsp.Map, o Options) *matrix.Matrix {
	t.Helper()
	file, err := matrix.Parse(compileBytes(t, m, o))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAProfileSuppliesTheMeasuresThatTheCallerLeft(t *testing.T) {
	m, o := &bsp.Map{Format: "RBSP 1"}, DefaultOptions()
	o.Player.Eye, o.Camera = 38, 0
	got := o.For(m)
	if got.Profile != "jedi-academy" || got.MaxSpeed != 250 || got.Player.Top != 40 || got.Player.Eye != 38 || got.Camera != 0 {
		t.Errorf("the options are %+v", got)
	}
	if err := o.Validate(); err != nil || !reflect.DeepEqual(got.For(m), got) {
		t.Errorf("%v; a second time they are %+v", err, got.For(m))
	}
	if o.MaxSpeed = 320; o.For(m).MaxSpeed != 320 || o.For(m).Lattice().Pitch != 64 {
		t.Error("a speed that is also Quake III's is ignored")
	}
	if o.Profile = "quake3"; o.Validate() == nil {
		t.Error("an eye above the head is accepted")
	}
}

func TestTheDigestCoversEveryOption(t *testing.T) {
	seen := map[matrix.Digest]int{}
	for i, change := range []func(*Options){
		func(*Options) {}, func(o *Options) { o.Profile = "quake3" }, func(o *Options) { o.Pitch = 64 },
		func(o *Options) { o.Camera = 1 }, func(o *Options) { o.MaxSpeed = 320 }, func(o *Options) { o.Player.Step = 1 },
		func(o *Options) { o.Opaque = []string{"a"} }, func(o *Options) { o.SeeThrough = []string{"a"} },
	} {
		o := DefaultOptions()
		change(&o)
		digest := Digest([32]byte{}, o)
		if j, found := seen[digest]; found {
			t.Errorf("changes %d and %d have one digest", j, i)
		}
		seen[digest] = i
	}
}

func TestAFileGivesBackItsOptionsAndSeesThroughAWarpzone(t *testing.T) {
	m, o := parse(t, testmap.Warpzones()), DefaultOptions()
	o.Pitch, o.Camera, o.Opaque = 48, 8, []string{"gridbase"}
	file := compileAndOpen(t, m, o)
	if got, err := OptionsOf(file); err != nil || !reflect.DeepEqual(got, o.For(m)) || file.Grid.Pitch != 48 {
		t.Errorf("%v: the options are %+v, want %+v", err, got, o.For(m))
	}
	if file.Profile != "xonotic" || !strings.Contains(file.ProfileWhy, "trigger_warpzone") || len(file.Entities) != 1 || file.InputsDigest != Digest(m.Fingerprint(), o) {
		t.Errorf("the header is %+v", file.Header)
	}
	near, far := mgl32.Vec3{-256, 0, 24}, mgl32.Vec3{1280, 0, 24}
	if !file.Grid.Locate(far).Covered() || !file.Sees(near, far, nil) {
		t.Error("the far room has no cell, or is hidden")
	}
}

func TestASpawnPointInSolidGetsAWarning(t *testing.T) {
	b := testmap.Warpzones()
	b.Ramp(mgl32.Vec3{-512, 128, 0}, mgl32.Vec3{-256, 256, 256}, testmap.West, testmap.Stone)
	b.Spawn(mgl32.Vec3{-300, 200, 150}, 0)
	b.Spawn(mgl32.Vec3{-480, 200, 0}, 0)
	summary, err := Compile(t.Context(), parse(t, b), DefaultOptions(), io.Discard)
	if want := `the spawn point "info_player_deathmatch" at -480,200,24 is in solid`; err != nil || !slices.Equal(summary.Warnings, []string{want}) {
		t.Errorf("%v, %q", err, summary.Warnings)
	}
}

func TestOtherGamesMapsHaveCellsAtTheirItemsAndFewInDeathPits(t *testing.T) {
	if testing.Short() {
		t.Skip("real maps take long")
	}
	formats, _ := filepath.Glob(filepath.Join(realmaps.Reference(t, "formats"), "[^o]*")) // other_* are refused
	games, _ := filepath.Glob(filepath.Join(realmaps.Reference(t, "games"), "*"))
	for _, path := range append(formats, games...) {
		m, err := bsp.Load(path, "")
		if err != nil {
			t.Fatal(err)
		}
		o := DefaultOptions()
		o.Sampling = Centre
		g, err := Cells(t.Context(), m, o)
		if err != nil {
			t.Fatalf("%s: %v", m.Name, err)
		}
		// Those with no dmg kill in Xonotic's map. In Warsow's they are lava that takes two seconds to.
		var pits []geom.Box
		for _, e := range m.Entities {
			if model, ok := m.ModelOf(e); ok && e.Class == "trigger_hurt" && (e.Text("dmg") != "" || strings.HasPrefix(m.Name, "xon_")) {
				for _, b := range m.Models[model].Brushes {
					pits = append(pits, geom.Box{Min: b.Min, Max: b.Max}.Moved(e.Origin()))
				}
			}
		}
		inPits := 0
		for _, cell := range g.Cells {
			if feet := cell.Eye.Vec2().Vec3(cell.Low + g.Player.Bottom + 1); slices.ContainsFunc(pits, func(b geom.Box) bool { return b.Holds(feet) || b.Holds(cell.Eye) }) {
				inPits++
			}
		}
		t.Logf("%s, %s: %d cells, %d in a trigger_hurt", m.Name, o.For(m).Profile, len(g.Cells), inPits)
		if inPits*50 >= len(g.Cells) {
			t.Errorf("%s: want under 2%%", m.Name)
		}
		for _, e := range game.Landmarks(m) {
			if place := g.Locate(e.Origin.Add(mgl32.Vec3{0, 0, game.SpawnLift})); len(place.Cells()) == 0 {
				t.Errorf("%s: the %s at %v has no cell", m.Name, e.Class, e.Origin)
			}
		}
	}
}
