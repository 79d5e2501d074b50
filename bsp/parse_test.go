package bsp_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestAMapGivesBackWhatItWasBuiltFrom(t *testing.T) {
	b := testmap.New()
	b.Box(V{-1, -2, -3}, V{4, 5, 6}, testmap.Caulk).Paint(testmap.Glass, testmap.Top)
	b.CurvedWall([]V{{0, 0}, {64, 0}, {64, 64}}, 128, testmap.Stone)
	b.BrushEntity("func_door").Box(V{8, 8, 8}, V{9, 9, 9}, testmap.Stone)
	data := b.Bytes()
	m := parse(t, data)

	if len(m.Models) != 2 || len(m.Models[0].Brushes) != 1 || len(m.Models[0].Patches) != 1 || len(m.Models[1].Brushes) != 1 {
		t.Fatalf("models are %+v", m.Models)
	}
	brush, patch := m.Models[0].Brushes[0], m.Models[0].Patches[0]
	if brush.Min != (V{-1, -2, -3}) || brush.Max != (V{4, 5, 6}) || brush.Sides[0].Plane != (bsp.Plane{Normal: V{-1, 0, 0}, Dist: 1}) {
		t.Errorf("the brush is %+v", brush)
	}
	if got := m.Materials[brush.Sides[5].Material]; got != (bsp.Material{Name: testmap.Glass.Name, Contents: bsp.Solid | bsp.Translucent}) {
		t.Errorf("its top is %+v", got)
	}
	if patch.Width != 3 || patch.Height != 3 || patch.Points[8] != (V{64, 64, 128}) {
		t.Errorf("the patch is %+v", patch)
	}
	if m.SHA256() != sha256.Sum256(data) {
		t.Error("the hash is not the file's")
	}
}

func TestEveryFormatGivesTheSameGeometry(t *testing.T) {
	want := parse(t, testmap.Arena().Bytes())
	eighteen := testmap.Quake3
	eighteen.Lumps = 18
	for name, format := range map[string]testmap.Format{"IBSP 46": eighteen, "IBSP 47": testmap.QuakeLive, "RBSP 1": testmap.Raven, "FBSP 1": testmap.Qfusion} {
		b := testmap.Arena()
		b.Format = format
		if got := parse(t, b.Bytes()); got.Format != name || !reflect.DeepEqual(got.Models, want.Models) {
			t.Errorf("%s is read as %s, or with other geometry", name, got.Format)
		}
	}
}

func TestRavenFlagsBecomeQuakeFlags(t *testing.T) {
	for raven, want := range map[testmap.Material]bsp.Material{
		{Contents: 0x80008001}:             {Contents: bsp.Solid | bsp.Translucent},
		{Contents: 0x2}:                    {Contents: bsp.Lava},
		{Contents: 0x4}:                    {Contents: bsp.Water},
		{Contents: 0x8}:                    {Contents: bsp.Fog},
		{Contents: 0x10}:                   {Contents: bsp.PlayerClip},
		{Contents: 0x1000}:                 {Contents: bsp.PlayerClip},
		{Contents: 0x20000}:                {Contents: bsp.Slime},
		{Contents: 0x2000}:                 {Surface: bsp.Ladder},
		{Contents: 0x1, Surface: 0x202000}: {Contents: bsp.Solid, Surface: bsp.Sky | bsp.NoDraw},
	} {
		b := testmap.New()
		b.Format = testmap.Raven
		b.Box(V{}, V{1, 1, 1}, raven)
		if m := parse(t, b.Bytes()); m.Materials[m.Models[0].Brushes[0].Material] != want {
			t.Errorf("%#v gives %#v", raven, m.Materials)
		}
	}
}

func TestWhatTheEngineDoesNotReadCannotSpoilAMap(t *testing.T) {
	want := parse(t, testmap.Arena().Bytes())
	f := testmap.Arena().File()
	for at := 0; at < len(f.Lumps[testmap.Vertices]); at += 44 {
		setInt(f.Lumps[testmap.Vertices], at+20, int(math.Float32bits(float32(math.NaN())))) // a lightmap coordinate
	}
	f.Format.Lumps = 18
	data := f.Bytes()
	copy(data[8+17*8:], "I LOVE MY Q3MAP2"[:8]) // text in place of the 18th entry
	setInt(data, 8+16*8, -1)                    // an empty PVS, at no place in particular
	if !reflect.DeepEqual(parse(t, data).Models, want.Models) {
		t.Error("the geometry changed")
	}
}

func TestALumpThatIsNotNeededMayLieOutsideTheFile(t *testing.T) {
	want := parse(t, testmap.Arena().Bytes())
	for _, lump := range []int{3, 4, 5, 6, 11, 12, 14, 15, 16} {
		for _, length := range []int{-7, 1 << 30} {
			data := testmap.Arena().Bytes()
			setInt(data, 8+8*lump+4, length)
			if !reflect.DeepEqual(parse(t, data).Models, want.Models) {
				t.Errorf("lump %d of length %d changed the geometry", lump, length)
			}
		}
	}
}

func TestOnlyAMapWithAPVSIsKnownToBeSealed(t *testing.T) {
	for pvs, want := range map[string]bool{"": false, "\x00\x00\x00\x00\x00\x00\x00\x00": false, "\x01\x00\x00\x00\x01\x00\x00\x00\x01": true} {
		f := room("").File()
		f.Lumps[testmap.PVS] = []byte(pvs)
		if parse(t, f.Bytes()).Sealed != want {
			t.Errorf("with the PVS %q, want %v", pvs, want)
		}
	}
}

func TestATriggerMayHaveSeveralBrushes(t *testing.T) {
	b := room("")
	trigger := b.BrushEntity("trigger_hurt")
	trigger.Box(V{0, 0, 0}, V{8, 64, 8}, testmap.Trigger)
	trigger.Box(V{0, 0, 0}, V{64, 8, 8}, testmap.Trigger)
	m := parse(t, b.Bytes())
	if i, ok := m.ModelOf(m.Entities[2]); !ok || len(m.Models[i].Brushes) != 2 || m.Models[i].Max != (V{64, 64, 8}) {
		t.Errorf("its model is %d of %+v", i, m.Models)
	}
}

func TestLookAlikesAreRefusedByName(t *testing.T) {
	padding := string(make([]byte, 200))
	for start, want := range map[string]string{
		"\x1d\x00\x00\x00": "a Quake map", "\x1e\x00\x00\x00": "Half-Life", "BSP2": "extended Quake",
		"IBSP\x26": "Quake II", "IBSP\x3b": "Call of Duty", "IBSP\x16": "Call of Duty 4", "VBSP": "Source",
		"version https://git-lfs.github.com/spec/v1": "git lfs pull", "\x28\xb5\x2f\xfd": "zstd", "\x1f\x8b": "gzip",
		"// entity 0": "q3map2", "IBSP\x63": "version 99", "\x1b[2J": `"\x1b[2J`,
	} {
		_, err := bsp.Parse("thing", []byte(start+padding))
		wantError(t, err, "thing: ", want)
		if !errors.Is(err, bsp.ErrFormat) {
			t.Errorf("%v is not ErrFormat", err)
		}
	}
}

func TestTheSameHeaderOverOtherRecordsNamesTheOtherGame(t *testing.T) {
	for want, format := range map[string]testmap.Format{"Soldier of Fortune": testmap.Quake3, "SiN": testmap.Raven} {
		f := testmap.File{Format: format}
		f.Lumps[1] = make([]byte, 5*20) // Quake II's planes
		_, err := bsp.Parse("thing", f.Bytes())
		wantError(t, err, want)
	}
}

func TestDamageIsRefusedWithItsCause(t *testing.T) {
	nan := int(math.Float32bits(float32(math.NaN())))
	for want, damage := range map[string]struct {
		lump          testmap.Lump
		offset, value int
	}{
		"has plane 9999":      {testmap.BrushSides, 0, 9999},
		"has material -1":     {testmap.BrushSides, 4, -1},
		"from side -6":        {testmap.Brushes, 0, -6},
		"has 5 sides":         {testmap.Brushes, 4, 5},
		"has material 99":     {testmap.Brushes, 8, 99},
		"sides that bound it": {testmap.BrushSides, 0, 0},
		"distance NaN":        {testmap.Planes, 28, nan},
		"model 0 has":         {testmap.Models, 36, math.MaxInt32},
		"model 0 reaches":     {testmap.Models, 0, nan},
		"vertex 0 is at":      {testmap.Vertices, 0, nan},
		"from vertex 9999":    {testmap.Surfaces, 12, 9999},
		"a patch of 4 by 3":   {testmap.Surfaces, 96, 4},
		"a patch of 9 by 5":   {testmap.Surfaces, 100, 5},
		"the limit is 1025":   {testmap.Surfaces, 100, math.MaxInt32},
	} {
		f := testmap.Arena().File()
		setInt(f.Lumps[damage.lump], damage.offset, damage.value)
		_, err := bsp.Parse("arena", f.Bytes())
		wantError(t, err, "arena: ", want)
	}
}

func TestAMapCutShortAnywhereIsRefused(t *testing.T) {
	data := testmap.LongRoom().Bytes()
	for length := range data {
		if _, err := bsp.Parse("short", data[:length]); err == nil {
			t.Fatalf("%d of %d bytes were accepted", length, len(data))
		}
	}
}

func TestSharingCannotMultiplyAMapPastItsLimits(t *testing.T) {
	b := testmap.New()
	b.Patch(101, make([]V, 101*101), testmap.Stone)
	f := b.File()
	f.Lumps[testmap.Surfaces] = bytes.Repeat(f.Lumps[testmap.Surfaces], 1000)
	if _, err := bsp.Parse("shared", f.Bytes()); !errors.Is(err, bsp.ErrLimit) {
		t.Errorf("the error is %v", err)
	}
}

func TestOtherGamesMapsAreReadOrRefusedByName(t *testing.T) {
	for name, want := range map[string]string{
		"q3_mp_lobby.bsp": "IBSP 46", "unv_plat23.bsp": "IBSP 46", "urt_ut4_yacht.bsp": "IBSP 46", "turtle_subway.bsp": "IBSP 46",
		"rtcw_TESTROOM.bsp": "IBSP 47", "jka_cmp_ctf_kothis_v1.pk3": "RBSP 1", "qfusion_kukumene.bsp": "FBSP 1",
	} {
		if m := load(t, realmaps.Reference(t, "formats", name), ""); m.Format != want || len(m.Entities) == 0 {
			t.Errorf("%s is %s with %d entities", name, m.Format, len(m.Entities))
		}
	}
	for name, want := range map[string]string{
		"bsp2": "BSP2", "lfs_pointer": "Git LFS", "quake1": "a Quake map", "quake2": "Quake II", "source": "Source", "zstd_background": "zstd",
	} {
		path := realmaps.Reference(t, "formats", "other_"+name+".bsp")
		_, err := bsp.Load(path, "")
		wantError(t, err, filepath.Base(path), want)
	}
}

func FuzzParse(f *testing.F) {
	for _, format := range []testmap.Format{testmap.Quake3, testmap.Raven} {
		b := room("")
		b.Format = format
		b.CurvedWall([]V{{0, 0}, {64, 0}, {64, 64}}, 128, testmap.Stone)
		b.DrawSurface(V{1, 0, 0}, []V{{0, 0, 0}, {0, 64, 0}, {0, 0, 64}}, testmap.Mirror)
		b.Entity("misc_portal_surface", "origin", "8 8 8")
		b.BrushEntity("func_door").Ramp(V{}, V{8, 8, 8}, testmap.East, testmap.Glass)
		file := b.File()
		file.SetPVS(true, false)
		f.Add(file.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := bsp.Parse("fuzz", data)
		if err != nil {
			return
		}
		if m.SHA256() != sha256.Sum256(data) {
			t.Error("the hash is not the file's")
		}
		faces, _ := m.DrawSurfaces()
		for _, face := range slices.Concat(faces...) {
			for _, corner := range face.Triangles {
				_, _ = face.Points[corner], m.Materials[face.Material]
			}
		}
		if pvs, _ := m.PVS(); pvs != nil {
			for _, cluster := range pvs.AppendClusters(nil, V{-99, -99, -99}, V{99, 99, 99}) {
				_ = pvs.Row(cluster)[cluster/8]
			}
		}
		for _, model := range m.Models {
			for _, b := range model.Brushes {
				for _, side := range append(b.Sides, bsp.Side{Material: b.Material}) {
					_ = m.Materials[side.Material]
				}
			}
			for _, p := range model.Patches {
				if width, points := p.Tessellate(4); width < 2 || len(points) < 2*width || len(points)%width != 0 {
					t.Errorf("a patch gave %d points in rows of %d", len(points), width)
				}
			}
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	path := realmaps.Map(b, "oa_shouse")
	b.ReportAllocs()
	for b.Loop() {
		load(b, path, "").SHA256()
	}
}
