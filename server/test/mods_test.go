//go:build linux

package test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

const table = "sightgrid-mods.txt"

func TestAModWithNoEntryThatFitsIsLimitedAndSaysWhy(t *testing.T) {
	s := newServer(t).withPhones()
	game := bytes.ReplaceAll(s.read("qagame-real.so"), []byte("baseoa\x00"), []byte("newmod\x00"))
	must(t, os.Remove(s.path("qagame-real.so")))
	s.write("qagame-real.so", game)
	s.addMap("hall", longHall())
	const entry = "[newmod]\nlike baseq3\n"
	for text, why := range map[string]string{
		"":                                   `the mod "newmod" is not known`,
		entry + "cvar g_nonesuch":            `the mod "newmod" is not known`,
		entry + "beams 99":                   table + `, line 3: "beams"`,
		entry + "when g_speed=1 noise 80":    table + `, line 3: "noise"`,
		entry + "when g_speed noises 80":     table + `, line 3: "when"`,
		entry + "[other]\ngamenmae newmod":   table + `, line 4: "gamenmae"`,
		"[newmod]\nlike newmod":              table + `, line 2: "like"`,
		"[newmod\nlike baseq3":               table + ", line 1: expected a mod's name",
		"\xff\xfe[\x00n\x00":                 table + ", line 1: expected a mod's name",
		strings.Repeat(entry, 10_000):        table + " is too long",
		entry + "event-type 14":              "the flash of a spawn is an entity of type 55",
		entry + "unknown 42\narrival 44 wav": "the flash of a spawn is an entity of type 55",
		entry:                                "",
	} {
		s.write(table, []byte(text))
		out := s.play("devmap hall", "phone; phone", "place 0 100 900 24.125 0; place 1 -100 0 24.125 0", "hold 0 0 0 1", listen(30), "echo part",
			"place 0 100 1900 24.125 0; wait 10", look, "sightgrid json")
		near, far, got := out.parts()[0], out.parts()[1], out.status(t)
		limited := got.State == "limited" && got.Mod == "" && strings.Contains(got.Why, why) &&
			!slices.ContainsFunc(near.entities(), func(e entity) bool { return e.kind > eventEntity && e.client == 63 })
		if limited != (why != "") || near.has(0) != limited || far.has(0) {
			t.Errorf("with %.80q: %+v", text, got)
		}
	}
}

func TestNumbersThatASpawnDoesNotShowAreCheckedLater(t *testing.T) {
	for text, c := range map[string]struct{ commands, why string }{
		"unknown 42\nevent-type 14": {"hold 0 0 1 1; wait 2", "its event-type is 13"},
		"unknown 56\npains 58":      {"phone; wait 30; place 2 300 -500 24.125 90; hold 2 0 0 1; wait 20", "a cry of pain is event 56"},
	} {
		s := newServer(t).withPhones()
		s.write(table, []byte("[baseoa]\n"+text))
		parts := s.hiding("", "sightgrid json; echo part", c.commands, "sightgrid json").parts()
		if before, after := parts[0].status(t), parts[1].status(t); before.State != "fog" || after.State != "limited" || !strings.Contains(after.Why, c.why) {
			t.Errorf("with %q: %+v, and then %+v", text, before, after)
		}
	}
}

func TestAnEntryIsChosenByTheCvarsThatTheGameItselfRegisters(t *testing.T) {
	s := newServer(t).withPhones()
	const fork = "[fork]\ngamename baseoa\nlike baseoa\ncvar g_instantgib\n"
	for text, want := range map[string]string{
		"":                       "baseoa",
		fork:                     "fork",
		fork + "cvar g_ratFlags": "baseoa",
	} {
		s.write(table, []byte(text))
		// A configuration that is shared with another mod sets that mod's cvars too.
		if got := s.hiding("seta g_ratFlags 1", "map_restart 0; wait 20; sightgrid json").status(t); got.State != "fog" || got.Mod != want {
			t.Errorf("with %q: %+v", text, got)
		}
	}
}

func TestAnEntryFollowsACvarThatChangesInMidMatch(t *testing.T) {
	s := newServer(t).withPhones()
	s.write(table, []byte("[baseoa]\nwhen g_style=fast when g_gametype=0 movement 0 999 999\n"))
	parts := s.hiding("", look, "echo part; set g_style FAST; wait 1", look, "echo part; set g_style slow; wait 1", look).parts()
	if parts[0].has(0) || !parts[1].has(0) || parts[2].has(0) {
		t.Error(parts)
	}
}

func TestADamagedTableNeverStopsTheServer(t *testing.T) {
	builtIn, err := os.ReadFile("../core/mods.txt")
	must(t, err)
	words := strings.SplitAfter(string(builtIn), " ")
	odd := []string{"-1 ", "255 ", "256 ", "1e99 ", "nan ", "[", "]", "=", "\n", "\x00", "\nlike baseoa\n", "when a=b ", strings.Repeat("9 ", 300), strings.Repeat("x", 300)}
	s := newServer(t)
	s.addMap("hall", longHall())
	p := s.start(fast, "map hall")
	random, limited := rand.New(rand.NewPCG(1, 1)), 0
	const tables = 100
	for range tables {
		damaged := slices.Clone(words)
		for range 1 + random.IntN(2) {
			damaged[random.IntN(len(words))] = odd[random.IntN(len(odd))]
		}
		s.write(table, []byte(strings.Join(damaged, "")))
		p.do("map_restart 0")
		got := p.settled()
		if got.State == "limited" && strings.Contains(got.Why, table) {
			limited++
		} else if got.State != "fog" {
			t.Fatalf("%+v, with:\n%s", got, strings.Join(damaged, ""))
		}
	}
	if limited == 0 || limited == tables {
		t.Errorf("%d of %d tables were refused", limited, tables)
	}
}

// modServer has an engine with the hook, and a real mod's bytecode.
func modServer(tb testing.TB, name string) *server {
	archives, _ := filepath.Glob(filepath.Join(realmaps.Reference(tb, "mods", name), "*.pk3"))
	s := bytecodeServer(tb, "ioq3", true)
	must(tb, os.Remove(s.path("game.pk3")))
	for _, archive := range archives {
		must(tb, os.Symlink(archive, s.path(filepath.Base(archive))))
	}
	return s
}

// unlistedMod is AfterShock, with its entry put out of reach. It then passes for OpenArena, whose numbers it lacks.
func unlistedMod(tb testing.TB) *server {
	s := modServer(tb, "aftershock")
	s.write(table, []byte("[aftershock]\ncvar g_nonesuch"))
	return s
}

// playBots returns the status after a minute in which eight bots fight.
func (s *server) playBots() status {
	s.addMatrices("oa_dm4")
	p := s.start("devmap oa_dm4")
	p.wantFog()
	s.script(p, fast, addBots(8), "wait 1200")
	defer p.quit()
	return p.do("sightgrid json").status(s)
}

func TestRealModsRunUnderTheirOwnEntries(t *testing.T) {
	for _, name := range []string{"osp", "aftershock", "ratmod"} {
		if got := modServer(t, name).playBots(); got.State != "fog" || got.Mod != name || got.Players != 8 {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := unlistedMod(t).playBots(); got.State != "limited" || !strings.Contains(got.Why, "does not have the numbers of [baseoa]") {
		t.Errorf("a mod in no table: %+v", got)
	}
}
