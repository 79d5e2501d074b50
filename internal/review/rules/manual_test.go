package rules_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// bases is a symmetrical map. A way winds from each team's base, round two walls, to a hall
// with the railgun and the quad.
func bases(depth float32) *testmap.Builder {
	b := testmap.New()
	b.Room(V{-1216, 0, 0}, V{1216, depth, 256}, testmap.Stone)
	for _, x := range []float32{-832, 832} {
		b.Box(V{x - 8, 0, 0}, V{x + 8, depth - 128, 256}, testmap.Stone)
		b.Box(V{x/2 - 8, 128, 0}, V{x/2 + 8, depth, 256}, testmap.Stone)
	}
	b.Entity("team_CTF_redspawn", "origin", "-1100 100 24")
	b.Entity("team_CTF_bluespawn", "origin", "1100 100 24")
	b.Entity("info_player_deathmatch", "origin", "-1100 300 24")
	b.Entity("weapon_railgun", "origin", "0 900 16")
	b.Entity("item_quad", "origin", "0 512 16")
	return b
}

func TestEachOfTheManualsRulesPassesOneMapAndFailsAnother(t *testing.T) {
	page, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "```toml\n")
	text, _, _ = strings.Cut(text, "```")

	with := func(class, origin string) *testmap.Builder {
		b := bases(1024)
		b.Entity(class, "origin", origin)
		return b
	}
	shortCut := bases(1024)
	shortCut.Teleporter(V{-1200, 900, 0}, V{-1140, 960, 96}, V{1100, 900, 0}, 0)
	faulty := map[string]*testmap.Builder{
		"no spawn sees an enemy spawn":                with("team_CTF_bluespawn", "-1100 950 24"),
		"no spawn sees another within 768 units":      with("info_player_deathmatch", "-1100 900 24"),
		"no spawn sees the railgun":                   with("weapon_railgun", "1100 900 16"),
		"no sight line is over 2,500 units":           bases(2600),
		"the quad is neither hidden nor in full view": with("item_quad", "1180 32 16"),
		"the teams are within 5%":                     with("team_CTF_redspawn", "-200 512 24"),
		"first contact takes at least 5 s":            shortCut,
		"everything can be reached":                   with("item_health", "0 2000 16"),
		"every entity works":                          with("item_qaud", "0 600 16"),
		"there is one quad":                           with("item_quad", "0 600 16"),
	}
	list := readRules(t, text)
	if len(list) != len(faulty) {
		t.Fatalf("the manual has %d rules", len(list))
	}
	run := func(b *testmap.Builder, list ...rules.Rule) rules.Report {
		m := load(t, b)
		m.Map.Name = "oa_ctf9"
		r, err := rules.Check(t.Context(), m, list, nil)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	if r := run(bases(1024), list...); len(r.Breaches) > 0 {
		t.Errorf("the sound map: %q", texts(r))
	}
	for _, rule := range list {
		if !slices.ContainsFunc(run(faulty[rule.Name], rule).Breaches, func(b rules.Breach) bool { return b.Rule == rule.Name }) {
			t.Errorf("%q passes its faulty map", rule.Name)
		}
	}
}
