package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// An edit is made to the map that [hall] returns.
type edit = func(b *testmap.Builder)

func put(class, origin string, keys ...string) edit {
	return func(b *testmap.Builder) { b.Entity(class, append(keys, "origin", origin)...) }
}

// brush adds a brush entity that stands on the floor, round 1000,256.
func brush(class string, keys ...string) edit {
	return func(b *testmap.Builder) {
		b.BrushEntity(class, keys...).Box(V{950, 200, 0}, V{1050, 312, 64}, testmap.Stone)
	}
}

func box(low, high V, material testmap.Material) edit {
	return func(b *testmap.Builder) { b.Box(low, high, material) }
}

func edited(edits ...edit) *testmap.Builder {
	b := hall()
	for _, edit := range edits {
		edit(b)
	}
	return b
}

// wantBreaches wants one breach for each text, which has that text in it.
func wantBreaches(t *testing.T, b *testmap.Builder, keys string, want ...string) {
	t.Helper()
	if got := texts(check(t, b, nil, keys)); !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const spawn = "info_player_deathmatch"

func TestTheDefaultRulesGiveTheCauseOfEachBreach(t *testing.T) {
	lava := box(V{900, 100, 0}, V{1100, 400, 16}, testmap.Lava)
	ramp := func(b *testmap.Builder) { b.Ramp(V{900, 100, 0}, V{1100, 400, 100}, testmap.East, testmap.Stone) }
	relay, button := put("target_relay", "0 0 0", "targetname", "relay", "target", "gate"), brush("func_button", "target", "relay")
	for name, c := range map[string]struct {
		edits []edit
		want  string // "" for a sound map
	}{
		"item touching a wall":     {[]edit{put("item_quad", "1000 15 24")}, "the game deletes it"},
		"item just clear of it":    {[]edit{put("item_quad", "1000 16 24")}, ""},
		"item that hangs":          {[]edit{put("item_quad", "1000 15 24", "spawnflags", "1")}, ""},
		"item's corner in a ramp":  {[]edit{ramp, put("item_quad", "1000 256 72")}, "the game deletes it"},
		"item over a ramp":         {[]edit{ramp, put("item_quad", "1000 256 73")}, ""},
		"item behind thin glass":   {[]edit{box(V{1000, 492, 0}, V{1100, 496, 256}, testmap.Glass), put("item_quad", "1050 504 24", "spawnflags", "1")}, ""},
		"item high in deep water":  {[]edit{box(V{1900, 0, 0}, V{2048, 512, 250}, testmap.Water), put("item_quad", "2000 256 200", "spawnflags", "1")}, ""},
		"item in a door":           {[]edit{brush("func_door"), put("item_quad", "1000 256 70")}, "is in a func_door"},
		"item in an open door":     {[]edit{brush("func_door", "spawnflags", "1", "angle", "-2"), put("item_quad", "1000 256 70")}, ""},
		"item in another's wall":   {[]edit{brush("func_static", "notfree", "1"), put("item_quad", "1000 256 24", "notteam", "1")}, ""},
		"spawn in a wall":          {[]edit{put(spawn, "1000 8 24")}, "cannot move"},
		"spawn against a wall":     {[]edit{put(spawn, "1000 14 24")}, ""},
		"spawn a step into floor":  {[]edit{put(spawn, "1000 256 8")}, ""},
		"spawn over lava":          {[]edit{lava, put(spawn, "1000 256 100")}, "in lava"},
		"spawn on a bridge":        {[]edit{lava, box(V{800, 200, 20}, V{1200, 300, 24}, testmap.Stone), put(spawn, "1000 256 100")}, ""},
		"spawn over a killer":      {[]edit{brush("trigger_hurt", "dmg", "1000"), put(spawn, "1000 256 150")}, "that kills"},
		"spawn in a hurt":          {[]edit{brush("trigger_hurt"), put(spawn, "1000 256 24")}, "that hurts"},
		"hurt that is off":         {[]edit{brush("trigger_hurt", "spawnflags", "1"), put(spawn, "1000 256 24")}, ""},
		"teleporter to nowhere":    {[]edit{brush("trigger_teleport", "target", "exit")}, `has the target "exit", and no entity`},
		"teleporter of a lobby":    {[]edit{brush("trigger_teleport", "arena", "2")}, ""},
		"exit in other game types": {[]edit{brush("trigger_teleport", "target", "exit", "notteam", "1"), put("misc_teleporter_dest", "500 256 24", "targetname", "exit", "notfree", "1")}, "only in other game types"},
		"teleporter never fired":   {[]edit{put("target_teleporter", "0 0 0", "targetname", "a", "target", "b"), put("target_position", "500 256 24", "targetname", "b")}, "nothing fires it"},
		"fired, with no exit":      {[]edit{brush("trigger_multiple", "target", "a"), put("target_teleporter", "0 0 0", "targetname", "a")}, "has no target"},
		"pad without a target":     {[]edit{brush("trigger_push")}, "has no target"},
		"pad aimed down":           {[]edit{brush("trigger_push", "target", "apex"), put("target_position", "500 256 8", "targetname", "apex")}, "not above"},
		"door with a dead relay":   {[]edit{brush("func_door", "targetname", "gate"), relay}, `nothing fires its name, "gate"`},
		"door with a live relay":   {[]edit{brush("func_door", "targetname", "Gate"), relay, button}, ""},
		"door to be shot":          {[]edit{brush("func_door", "targetname", "gate", "health", "1")}, ""},
		"door that fires nothing":  {[]edit{brush("func_door", "target", "bell")}, `has the target "bell"`},
		"letters swapped":          {[]edit{put("item_qaud", "1000 256 24")}, "did you mean item_quad?"},
		"letter dropped":           {[]edit{brush("func_dor")}, "did you mean func_door?"},
		"wrong case":               {[]edit{put("team_ctf_redspawn", "1000 256 24")}, "did you mean team_CTF_redspawn?"},
		"a mod's class":            {[]edit{put("item_backpack", "1000 256 24")}, ""},
		"flag missing from ctf":    {[]edit{put("team_CTF_redflag", "500 256 24"), put("team_CTF_blueflag", "1500 256 24", "gametype", "oneflag")}, "team_CTF_redflag at 500,256,24 is the only"},
		"a neutral flag":           {[]edit{put("team_CTF_neutralflag", "500 256 24")}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantBreaches(t, edited(c.edits...), "", slices.DeleteFunc([]string{c.want}, func(s string) bool { return s == "" })...)
		})
	}
}

func TestASpawnPointInAPitHasNoWayOutThoughAllTheOthersLeadThere(t *testing.T) {
	b := testmap.New()
	b.Room(V{0, 0, -1024}, V{1024, 512, 256}, testmap.Stone)
	b.Box(V{0, 0, -1024}, V{768, 512, 0}, testmap.Stone)
	b.Spawn(V{64, 64, 0}, 0)
	b.Spawn(V{900, 256, -1024}, 0)
	wantBreaches(t, b, "", "at 900,256,-1000 has no way out")
}

func TestAPitMayBeAsLargeAsTheFloorAbove(t *testing.T) {
	b := testmap.New()
	b.Room(V{-512, -256, -640}, V{512, 256, 256}, testmap.Stone)
	b.Box(V{-512, -256, -640}, V{0, 256, 0}, testmap.Stone)
	b.Spawn(V{-256, 0, 0}, 0)
	b.Spawn(V{-400, 100, 0}, 0)
	b.Spawn(V{256, 0, -640}, 0)
	wantBreaches(t, b, "", "at 256,0,-616 has no way out")
}

func TestEachArenaAndGameTypeIsJudgedAlone(t *testing.T) {
	// The hall's own spawn point is in a lobby, with a room to the east of it for each arena.
	arenas := func(more ...edit) *testmap.Builder {
		return edited(append(more, box(V{600, 0, 0}, V{700, 512, 256}, testmap.Stone), box(V{1300, 0, 0}, V{1400, 512, 256}, testmap.Stone),
			put(spawn, "800 256 24", "arena", "1"), put(spawn, "1500 256 24", "arena", "2"), put("item_quad", "900 256 24"))...)
	}
	wantBreaches(t, arenas(), "")
	wantBreaches(t, arenas(put("item_haste", "1600 256 24", "arena", "1")), "", "item_haste at 1600,256,24 is cut off")
	wantBreaches(t, arenas(), "measure = 'count'\nfrom = 'item_quad'\nmin = 1", "arena 2 has 0 of item_quad, under the limit of 1")
	wantBreaches(t, arenas(put("item_quad", "1600 256 24")), "measure = 'count'\nfrom = 'item_quad'\nmin = 1\nmax = 1")

	const sight = "from = '*deathmatch'\nto = '*deathmatch'"
	wantBreaches(t, edited(put(spawn, "500 256 24", "notteam", "1"), put(spawn, "900 256 24", "notfree", "1")), sight)
	wantBreaches(t, edited(put(spawn, "500 256 24", "gametype", "ffa ctf"), put(spawn, "900 256 24", "notfree", "1")), sight, "sees")
}

func TestACountHoldsInEachGameTypeThatHasAny(t *testing.T) {
	b := edited(put("item_quad", "500 256 24", "gametype", "ffa,ctf"), put("item_quad", "900 256 24", "gametype", "ctf", "targetname", "spare"))
	for keys, want := range map[string][]string{
		"from = 'item_quad'\nmin = 1\nmax = 2":                   nil,
		"from = 'item_quad'\nmin = 2":                            {"the map has 1 of item_quad in some game types (ffa), under the limit of 2"},
		"from = 'item_quad'\nmax = 1":                            {"the map has 2 of item_quad in some game types (ctf), over the limit of 1"},
		"from = 'item_quad'\nmin = 1\nmax = 1\nexcept = 'spare'": nil,
		"from = 'flag'\nmin = 2":                                 {"the map has 0 of flag, under the limit of 2"},
		"from = 'flag'\nmax = 0":                                 nil,
	} {
		wantBreaches(t, b, "measure = 'count'\n"+keys, want...)
	}
}

func TestExceptAllowsOnlyTheEntitiesThatItNames(t *testing.T) {
	b := edited(put("item_quad", "200 256 24"), put("item_haste", "400 256 24"), put("item_qaud", "1900 256 24"), brush("trigger_push"))
	for keys, want := range map[string][]string{
		"from = 'spawn'\nto = 'item'\nexcept = ['item_q*']":                                   {"sees item_haste"},
		"from = 'spawn'\nto = 'item'\nexcept = 'spawn'":                                       nil,
		"measure = 'broken'\nexcept = '1000,256,32'":                                          {"item_qaud"},
		"measure = 'broken'\nfrom = 'trigger_*'":                                              {"trigger_push at 1000,256,32"},
		"measure = 'travel-time'\nfrom = 'spawn'\nto = 'item'\nmin = 2\nexcept = 'item_quad'": {"from item_haste"},
		"measure = 'sight-line'\nmax = 2000\nexcept = 'spawn'":                                nil,
	} {
		wantBreaches(t, b, keys, want...)
	}
}

func TestTeamGapCountsTheWayToWeaponsWhereverTheLatticeFalls(t *testing.T) {
	const rule = "measure = 'team-gap'\nmax = 0.05\n"
	for _, shift := range []float32{0, 12, 31} {
		bases := func(railguns ...float32) *testmap.Builder {
			b, at := testmap.New(), func(x, y, z float32) V { return V{x + shift, y, z} }
			b.Room(at(-800, 0, 0), at(800, 512, 256), testmap.Stone)
			for team, side := range map[string]float32{"red": -1, "blue": 1} {
				b.Box(at(400*side-8, 0, 0), at(400*side+8, 380, 256), testmap.Stone)
				b.Entity("team_CTF_"+team+"spawn", "origin", testmap.Text(at(704*side, 64, 24)))
			}
			for _, x := range railguns {
				b.Entity("weapon_railgun", "origin", testmap.Text(at(x, 128, 24)))
			}
			return b
		}
		wantBreaches(t, bases(-320, 320), rule)
		wantBreaches(t, bases(-320, -600), rule, "the time to weapon_railgun is")
		wantBreaches(t, bases(-320, -600), rule+"except = 'weapon_railgun'")
	}
}

func TestANudgeIntoAnotherCellIsNoNewBreach(t *testing.T) {
	const rule = "measure = 'exposure'\nfrom = '*deathmatch'\nmax = 0.5"
	at := func(y string) *testmap.Builder { // a screen hides the cells south of y = 128 from most of the hall
		return edited(box(V{1900, 0, 0}, V{1916, 128, 256}, testmap.Stone), put(spawn, "1950 "+y+" 24"))
	}
	wantBreaches(t, at("124"), rule)
	for y, fails := range map[string]bool{"132": false, "160": true} {
		if r := check(t, at(y), at("124"), rule); len(r.Breaches) != 1 || r.Breaches[0].Fails() != fails {
			t.Errorf("at y = %s: got %q", y, texts(r))
		}
	}
}
