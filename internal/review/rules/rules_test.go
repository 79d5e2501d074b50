package rules_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/config"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

type V = testmap.V

func load(t *testing.T, b *testmap.Builder) rules.Map {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.bsp")
	if err := os.WriteFile(path, b.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	m, err := bsp.Load(path, "")
	if err != nil {
		t.Fatal(err)
	}
	return rules.Map{Map: m, Options: compile.DefaultOptions()}
}

func readRules(t *testing.T, text string) []rules.Rule {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := config.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return file.Rules
}

// check applies the rule that has these keys, or the defaults if there are none. before may be nil.
func check(t *testing.T, b, before *testmap.Builder, keys string) rules.Report {
	t.Helper()
	var list []rules.Rule
	if keys != "" {
		list = readRules(t, "[[rule]]\n"+keys)
	}
	var baseline *rules.Map
	if before != nil {
		baseline = new(load(t, before))
	}
	r, err := rules.Check(t.Context(), load(t, b), list, baseline)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func texts(r rules.Report) (list []string) {
	for _, b := range r.Breaches {
		list = append(list, string(b.Status)+": "+b.Text)
	}
	return list
}

func TestEachEntityLooksFromWhereAPlayerThereWould(t *testing.T) {
	b := testmap.New()
	b.Room(V{0, 0, 0}, V{1024, 1024, 256}, testmap.Stone)
	b.Entity("info_player_deathmatch", "origin", "64 512 24")
	b.Box(V{900, 200, 32}, V{1000, 300, 40}, testmap.Glass)
	b.Box(V{900, 400, 0}, V{1000, 500, 20}, testmap.Stone)
	b.Box(V{900, 600, 40}, V{1000, 700, 48}, testmap.Stone)
	b.Box(V{900, 800, 0}, V{1000, 900, 256}, testmap.Stone)
	b.Entity("item_dropped", "origin", "950 50 150")
	b.Entity("item_suspended", "origin", "950 100 150", "spawnflags", "1")
	b.Entity("item_on_glass", "origin", "950 250 150")
	b.Entity("item_on_an_edge", "origin", "890 450 150")
	b.Entity("item_in_a_niche", "origin", "905 650 0")
	b.Entity("item_buried", "origin", "950 850 100")
	b.BrushEntity("trigger_multiple").Box(V{500, 0, 0}, V{600, 100, 60}, testmap.Trigger)
	r := check(t, b, nil, `from = "info_*"
to = ["item_*", "trigger_*"]
line = "eye"`)

	// A standing player's eye is 50 over the floor, and a spawn point lifts it by 9.
	want := map[string]float32{"item_dropped": 50, "item_suspended": 176, "item_on_glass": 90, "item_on_an_edge": 70, "item_in_a_niche": 39, "trigger_multiple": 30}
	for _, breach := range r.Breaches {
		if breach.Line.From[2] != 59 || breach.Line.To[2] != want[breach.To.Class] {
			t.Errorf("%s: the line is %v, want it to end at a height of %g", breach.To.Class, breach.Line, want[breach.To.Class])
		}
	}
	if r.Pairs != 7 || len(r.Breaches) != len(want) || len(r.Warnings) != 1 || !strings.Contains(r.Warnings[0], "item_buried") {
		t.Errorf("got %+v", r)
	}
}

// hall is 2,048 by 512 units, with a spawn point in its west end and the entities that
// classAndOrigin lists.
func hall(classAndOrigin ...string) *testmap.Builder {
	b := testmap.New()
	b.Room(V{}, V{2048, 512, 256}, testmap.Stone)
	b.Entity("info_player_start", "origin", "64 256 24")
	for pair := range slices.Chunk(classAndOrigin, 2) {
		b.Entity(pair[0], "origin", pair[1])
	}
	return b
}

func TestFeetUnderAWallAreSeenUnlessOnlyEyesCount(t *testing.T) {
	b := hall("info_player_deathmatch", "1100 256 24")
	b.Box(V{1000, 0, 24}, V{1016, 512, 256}, testmap.Stone)
	for keys, want := range map[string]int{
		`from = "*start"` + "\n" + `to = "*match"`:                            1,
		`from = "*start"` + "\n" + `to = "*match"` + "\n" + `line = "eye"`:    0,
		`from = "*start"` + "\n" + `to = "*match"` + "\n" + `within = 1000`:   0,
		`from = "*match"` + "\n" + `to = "*start"`:                            0, // the wall is too near their eyes
		`from = "spawn#2"` + "\n" + `to = [[1500, 256, 24], "(900 256 150)"]`: 1,
		`from = "spawn"` + "\n" + `to = "spawn"`:                              1,
	} {
		if got := texts(check(t, b, nil, keys)); len(got) != want {
			t.Errorf("%s: got %q, want %d", keys, got, want)
		}
	}
}

func TestTheDefaultRulesSayWhyAnEntityCannotBeReached(t *testing.T) {
	b := hall("info_player_deathmatch", "300 256 24", "info_player_deathmatch", "9000 0 24", "info_player_deathmatch", "500 256 400",
		"item_roofed", "600 256 400", "item_buried", "1000 64 50", "team_CTF_redflag", "1900 256 24")
	b.Box(V{960, 0, 0}, V{1040, 128, 256}, testmap.Stone)
	b.Box(V{1700, 0, 0}, V{1764, 512, 256}, testmap.Stone)
	b.Entity("item_hanging", "origin", "700 256 200", "spawnflags", "1")
	b.Entity("item_outside", "origin", "700 900 100", "spawnflags", "1")
	b.Entity("weapon_given", "origin", "1900 100 24", "targetname", "Kit")
	b.Entity("target_give", "target", "kit")
	want := []string{
		"new: info_player_deathmatch at 9000,0,24 has no floor under it that a player can stand on",
		"new: info_player_deathmatch at 500,256,400 has no way out to the rest of the map",
		"new: team_CTF_redflag at 1900,256,24 is cut off from the rest of the map",
		"new: item_roofed at 600,256,400 is cut off from the rest of the map",
		"new: item_buried at 1000,64,50 is in solid, so the game deletes it",
		"new: item_outside at 700,900,100 is where no player can get to",
		"new: team_CTF_redflag at 1900,256,24 is the only team's flag: no other team has one",
	}
	if got := texts(check(t, b, nil, "")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyNewAndWorseBreachesFailAgainstABaseline(t *testing.T) {
	const sight, travel = "from = 'spawn'\nto = 'item'", "measure = 'travel-time'\nfrom = 'spawn'\nto = 'item'\nmax = 1"
	before := hall("item_quad", "1000 256 24")
	for _, c := range []struct {
		keys  string
		after *testmap.Builder
		want  []rules.Status
	}{
		{sight, before, []rules.Status{rules.Known}},
		{sight, hall("light", "0 0 0", "item_quad", "990 256 24"), []rules.Status{rules.Known}},
		{sight, hall("item_quad", "1500 256 24"), []rules.Status{rules.Known}},
		{sight, hall("item_quad", "500 256 24"), []rules.Status{rules.Worse}},
		{sight, hall("item_quad", "1500 256 24", "item_quad", "1000 256 24"), []rules.Status{rules.New, rules.Known}},
		{travel, hall("item_quad", "500 256 24"), []rules.Status{rules.Known}},
		{travel, hall("item_quad", "1500 256 24"), []rules.Status{rules.Worse}},
		{"measure = 'sight-line'\nmax = 2050", hall("item_quad", "500 256 24"), nil},
	} {
		r := check(t, c.after, before, c.keys)
		if !slices.EqualFunc(r.Breaches, c.want, func(b rules.Breach, s rules.Status) bool { return b.Status == s && b.Fails() == (s != rules.Known) }) {
			t.Errorf("%s: got %q, want %v", c.keys, texts(r), c.want)
		}
	}
}

func TestANewLongLineIsNotExcusedByALongerOneElsewhere(t *testing.T) {
	corridors := func(blocked bool) *testmap.Builder {
		b := testmap.New()
		b.Room(V{}, V{3072, 1024, 128}, testmap.Stone)
		b.Spawn(V{64, 64, 0}, 0)
		b.Box(V{128, 128, 0}, V{2944, 896, 128}, testmap.Stone)
		b.Box(V{2500, 896, 0}, V{2516, 1024, 128}, testmap.Stone)
		if blocked {
			b.Box(V{1200, 896, 0}, V{1216, 1024, 128}, testmap.Stone)
		}
		return b
	}
	want := []string{"new: a sight line runs for 2,433 units, over the limit of 2,000 units", "known: a sight line runs for 3,009 units, over the limit of 2,000 units"}
	if got := texts(check(t, corridors(false), corridors(true), "measure = 'sight-line'\nmax = 2000")); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
