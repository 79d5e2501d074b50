package game_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// findWith returns the occluders of a map that lies in a game folder with other files,
// given as names and contents in turn.
func findWith(t *testing.T, b *testmap.Builder, files ...string) *game.Occluders {
	t.Helper()
	dir, all := t.TempDir(), fstest.MapFS{"maps/m.bsp": {Data: b.Bytes()}}
	for i := 0; i < len(files); i += 2 {
		all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	if err := os.CopyFS(dir, all); err != nil {
		t.Fatal(err)
	}
	return must(game.FindOccluders(must(bsp.Load(filepath.Join(dir, "maps"), ""))(t), game.Options{}))(t)
}

func TestTheReasonNamesTheWordOfTheScript(t *testing.T) {
	b := testmap.New()
	b.Box(low, high, testmap.Stone)
	for _, file := range []string{"scripts/a.shader", "scripts/a.shaderx", "scripts/a.mtr"} {
		o := findWith(t, b, file, testmap.Stone.Name+" { cull back { map a } }")
		if why := o.Why[testmap.Stone.Name]; blocks(o.World) || !why.IsScripted() || !strings.Contains(string(why), `"cull back"`) {
			t.Errorf("%s gives the reason %q", file, why)
		}
	}
}

func TestAMapScriptUnsettlesWhatItNames(t *testing.T) {
	wall, door := testmap.New(), testmap.New()
	wall.BrushEntity("func_static", "origin", "0 0 1").Box(low, high, testmap.Stone)
	door.BrushEntity("func_door", "targetname", "Gate").Box(low, high, testmap.Stone)
	for _, c := range []struct {
		file, actions string
		wall, door    bool // still block
	}{
		{"maps/m.script", "wait 50", true, true},
		{"maps/other.script", "setstate gate invisible", true, true},
		{"maps/m.script", "setstate GATE invisible", true, false},
		{"maps/m_lms.script", `delete { classname "func_static" }`, false, true},
		{"mapscripts/m.script", `delete { origin "0.0 0 1" }`, false, true},
		{"maps/m.script", `delete { classname func_static origin "5 5 5" }`, true, true},
		{"maps/m.script", `delete { spawnflags 0 }`, false, false},
		{"maps/m.script", `remapshader "textures/test/stone" textures/test/glass`, false, false},
	} {
		script := "game_manager { spawn {\n" + c.actions + "\n} }"
		if blocks(findWith(t, wall, c.file, script).World) != c.wall || blocks(findWith(t, door, c.file, script).Doors[0].Closed) != c.door {
			t.Errorf("%+v", c)
		}
	}
}

func TestAShaderThatReflectsIsAMirrorWithoutAMarker(t *testing.T) {
	b := testmap.New()
	b.DrawSurface(V{1, 0, 0}, []V{{8, 0, 0}, {8, 64, 0}, {8, 64, 64}}, testmap.Stone)
	b.BrushEntity("func_static", "origin", "100 0 0").CurvedWall([]V{{0, 0, 0}, {32, 32, 0}, {0, 64, 0}}, 64, testmap.Stone)
	portals := must(findWith(t, b, "scripts/a.shader", testmap.Stone.Name+" { dp_reflect 0 1 1 1 1 { map a } }").Portals())(t)
	if len(portals) != 2 || portals[0].Surface.Normal != (V{1, 0, 0}) || !portals[1].Shows.Holds(V{116, 32, 32}) {
		t.Errorf("the portals are %+v", portals)
	}
}

func TestMissingScriptsGetAWarning(t *testing.T) {
	b := testmap.New()
	b.Box(low, high, testmap.Caulk).Paint(testmap.Stone, testmap.East)
	b.DrawSurface(V{1, 0, 0}, []V{{8, 0, 0}, {8, 64, 0}, {8, 64, 64}}, testmap.Stone)
	for script, warns := range map[string]bool{
		"": true, "textures/other { { map a } }": true,
		testmap.Caulk.Name + " { surfaceparm nodraw }": false, testmap.Stone.Name + " { { map a } }": false,
	} {
		if warnings := findWith(t, b, "scripts/a.shader", script).Warnings; (len(warnings) > 0) != warns {
			t.Errorf("%q gives the warnings %q", script, warnings)
		}
	}
}

func TestDarkPlacesBlendsAnImageWithAlphaAndNoScript(t *testing.T) {
	for _, c := range []struct {
		class string
		alpha byte
		want  game.Reason
	}{{"weapon_nex", 128, game.Blended}, {"weapon_nex", 255, ""}, {"weapon_railgun", 128, ""}} {
		var packed bytes.Buffer
		archive, onePixel := zip.NewWriter(&packed), []byte{2: 2, 12: 1, 14: 1, 16: 32, 17: 8, 21: c.alpha}
		if err := errors.Join(archive.AddFS(fstest.MapFS{"Textures/test/stone.tga": {Data: onePixel}}), archive.Close()); err != nil {
			t.Fatal(err)
		}
		b := testmap.New()
		b.Box(low, high, testmap.Stone)
		b.Entity(c.class)
		if why := findWith(t, b, "textures.pk3", packed.String()).Why[testmap.Stone.Name]; why != c.want {
			t.Errorf("%+v: the reason is %q", c, why)
		}
	}
}
