package game_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestEveryProfileHasAPossiblePlayerAndIsFoundByName(t *testing.T) {
	for _, p := range game.Profiles() {
		named, err := game.ProfileNamed(strings.ToUpper(p.Name))
		if err != nil || named.Player != p.Player || p.Player.Validate() != nil || p.Speed <= 0 {
			t.Errorf("%s: %v, %v", p.Name, err, p.Player.Validate())
		}
	}
	if _, err := game.ProfileNamed("doom"); err == nil || !strings.Contains(err.Error(), "openarena") {
		t.Errorf("the error is %v", err)
	}
}

func TestAGameIsDetectedByFormatThenByEntities(t *testing.T) {
	for _, c := range []struct{ format, classes, want, why string }{
		{"RBSP 1", "trigger_warpzone", "jedi-academy", "RBSP 1"},
		{"FBSP 1", "", "warsow", "FBSP 1"},
		{"IBSP 46", "weapon_railgun", "generic", "neither"},
		{"IBSP 46", "domination_point", "openarena", "domination_point"},
		{"IBSP 46", "domination_point info_player_team1", "nexuiz", "info_player_team1"},
		{"IBSP 46", "info_player_team1 weapon_vortex", "xonotic", "weapon_vortex"},
		{"IBSP 46", "team_human_spawn", "tremulous", "team_human_spawn"},
		{"IBSP 46", "team_human_spawn team_human_drill", "unvanquished", "team_human_drill"},
		{"IBSP 46", "info_ut_spawn", "urban-terror", "info_ut_spawn"},
		{"IBSP 47", "weapon_railgun", "quake-live", "weapon_railgun"},
		{"IBSP 47", "script_multiplayer func_constructible", "enemy-territory", "func_constructible"},
		{"IBSP 47", "script_multiplayer", "enemy-territory", "largest player"},
		{"IBSP 47", "ai_soldier", "rtcw", "ai_soldier"},
	} {
		m := &bsp.Map{Format: c.format}
		for class := range strings.FieldsSeq(c.classes) {
			m.Entities = append(m.Entities, bsp.Entity{Class: class})
		}
		if p, why := game.Detect(m); p.Name != c.want || !strings.Contains(why, c.why) {
			t.Errorf("%+v: %s, as %s", c, p.Name, why)
		}
	}
}

func TestAProfileThatIsDetectedForTwoGamesIsSafeForBoth(t *testing.T) {
	for name, other := range map[string]string{"nexuiz": "xonotic", "tremulous": "unvanquished", "enemy-territory": "rtcw"} {
		// Each of these lets a player see, show or reach more as it grows.
		reaches := func(name string) []float32 {
			p := must(game.ProfileNamed(name))(t)
			b, m := p.Player, p.Movement
			return []float32{
				p.Speed, p.Camera, b.HalfWidth, -b.HalfWidth, -b.Bottom, b.Top, -b.CrouchedTop, b.Eye, -b.CrouchedEye, b.Step, b.JumpSpeed, b.RocketSpeed,
				m.Acceleration, m.AirAcceleration, m.Burst,
			}
		}
		for i, reach := range reaches(name) {
			if reach < reaches(other)[i] {
				t.Errorf("measure %d of %s falls short of %s's", i, name, other)
			}
		}
	}
}

func TestLandmarksHaveTheirKindAndTeam(t *testing.T) {
	b := testmap.New()
	want := []entity.Entity{
		{Class: "team_CTF_redspawn", Kind: entity.Spawn, Team: "red"}, {Class: "info_player_team2", Kind: entity.Spawn, Team: "blue"},
		{Class: "team_CTF_neutralflag", Kind: entity.Flag}, {Class: "team_alien_overmind", Kind: entity.Objective, Team: "alien"},
		{Class: "item_armor_red", Kind: entity.Item},
	}
	for i := range want {
		want[i].Origin = V{float32(i), 2, 3}
		b.Entity(want[i].Class, "origin", testmap.Text(want[i].Origin))
		b.Entity("item_botroam")
	}
	if got := game.Landmarks(parse(t, b)); !slices.Equal(got, want) {
		t.Errorf("the landmarks are %+v", got)
	}
}

func TestARotatingDoorIsADoorInTheGamesThatHaveOne(t *testing.T) {
	b := testmap.New()
	b.BrushEntity("func_door_rotating", "speed", "500").Box(low, high, testmap.Stone)
	for profile, seconds := range map[string]float32{"generic": 0.18, "tremulous": 0.18, "enemy-territory": 0.5} {
		o := find(t, b, game.Options{Profile: profile})
		if len(o.Doors) != 1 || !blocks(o.Doors[0].Closed) || blocks(o.World) || o.Doors[0].Seconds != seconds || len(o.Warnings) > 0 {
			t.Errorf("%s: %+v, %q", profile, o.Doors, o.Warnings)
		}
	}
	if o := find(t, b, game.Options{Profile: "quake3"}); len(o.Doors) > 0 || len(o.Warnings) != 1 || !strings.Contains(o.Warnings[0], "func_door_rotating") {
		t.Errorf("in Quake III: %+v, %q", o.Doors, o.Warnings)
	}
}

func TestANamedFuncStaticIsAWallOnlyWhereNothingCanHideIt(t *testing.T) {
	b := testmap.New()
	b.BrushEntity("func_static", "targetname", "wall").Box(low, high, testmap.Stone)
	for profile, want := range map[string]bool{"quake3": true, "enemy-territory": false, "generic": false} {
		stops := must(game.FindTerrain(parse(t, b), profile, game.Profiles()[0].Player))(t).Volumes[0].Role == game.Wall
		if blocks(find(t, b, game.Options{Profile: profile}).World) != want || stops != want {
			t.Errorf("%s: want %v", profile, want)
		}
	}
}

func TestEachSeeThroughMaterialHasItsReason(t *testing.T) {
	for _, c := range []struct {
		material testmap.Material
		options  game.Options
		entity   []string
		want     game.Reason
	}{
		{testmap.Glass, game.Options{}, nil, game.Translucent},
		{testmap.Trigger, game.Options{}, nil, game.Invisible},
		{solid("textures/a/gridbase"), game.Options{}, nil, game.Guessed},
		{solid("textures/a/gridbase"), game.Options{Opaque: []string{"GridBase"}}, nil, ""},
		{testmap.Stone, game.Options{SeeThrough: []string{"stone"}, Opaque: []string{"stone"}}, nil, game.Asked},
		{testmap.Stone, game.Options{Opaque: []string{"stone"}}, []string{"targetShaderName", `Textures\test\stone.tga`}, game.Swapped},
		{testmap.Stone, game.Options{}, []string{"shader", "textures/test/stone", "replacement", "other"}, game.Swapped},
		{testmap.Stone, game.Options{}, []string{"shader", "textures/test/stone"}, ""},
	} {
		b := testmap.New()
		b.Box(low, high, c.material)
		b.Entity("target_relay", c.entity...)
		o := find(t, b, c.options)
		if o.Why[c.material.Name] != c.want || blocks(o.World) != (c.want == "") || (len(o.Warnings) > 0) != (c.want == game.Guessed) {
			t.Errorf("%+v: %q, %q", c, o.Why, o.Warnings)
		}
	}
}

func TestAnEntFileReplacesTheEntitiesInGamesThatReadOne(t *testing.T) {
	b, folder := testmap.New(), t.TempDir()
	b.BrushEntity("func_static").Box(low, high, testmap.Stone)
	err := os.CopyFS(folder, fstest.MapFS{
		"maps/m.bsp": {Data: b.Bytes()},
		"maps/m.ent": {Data: []byte(`{ classname worldspawn } { classname func_door model *1 }`)},
	})
	m := must(bsp.Load(must(folder, err)(t), ""))(t)
	for profile, doors := range map[string]int{"xonotic": 1, "quake3": 0} {
		if o := must(game.FindOccluders(m, game.Options{Profile: profile}))(t); len(o.Doors) != doors || blocks(o.World) != (doors == 0) {
			t.Errorf("%s: the doors are %+v", profile, o.Doors)
		}
	}
}

func TestEachGameAimsAPushInItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		profile string
		pairs   []string
		want    V
	}{
		{"quake3", []string{"target", "apex", "spawnflags", "4"}, V{300, 0, 800}},
		{"jedi-academy", []string{"target", "apex", "spawnflags", "4"}, V{600, 0, 800}},
		{"enemy-territory", []string{"angle", "90", "speed", "70"}, V{0, 70, 0}},
		{"xonotic", []string{"angle", "90", "speed", "70"}, V{0, 700, 0}},
	} {
		b := testmap.New()
		b.BrushEntity("trigger_push", c.pairs...).Box(low, high, testmap.Trigger)
		b.Entity("target_position", "targetname", "apex", "origin", "300 0 400")
		if got := must(game.FindTerrain(parse(t, b), c.profile, grid.QuakePlayer()))(t).Triggers; len(got) != 1 || got[0].Velocity != c.want {
			t.Errorf("%s: %+v, want a velocity of %v", c.profile, got, c.want)
		}
	}
}

func TestWarpzonesAndScreensArePortals(t *testing.T) {
	b := testmap.Warpzones()
	b.BrushEntity("func_camera", "target", "eye").Box(low, high, testmap.Stone)
	b.Entity("target_position", "targetname", "eye", "origin", "900 0 0")
	portals := must(find(t, b, game.Options{}).Portals())(t)
	if len(portals) != 3 || portals[0].Surface.Max[0] != -64 || portals[0].Shows.Min[0] != 1088 || portals[1].Shows != portals[0].Surface ||
		portals[2].Surface.Box != (geom.Box{Min: low, Max: high}) || !portals[2].Shows.Holds(V{900, 0, 0}) {
		t.Errorf("the portals are %v", portals)
	}
}

func TestEveryProfileHasAMovement(t *testing.T) {
	for _, p := range game.Profiles() {
		if err := p.Movement.Validate(); err != nil {
			t.Errorf("%s: %v", p.Name, err)
		}
	}
}
