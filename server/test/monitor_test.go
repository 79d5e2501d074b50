//go:build linux

package test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A status is what `sightgrid json` says.
type status struct {
	Fog                      bool
	Why, State, Mod          string
	Players, Asked, Withheld int
	Clients                  []struct{ Slot, Ping, Lag, Claimed, Uncovered, Asked, Withheld int }
}

// status returns the last one on the console.
func (c console) status(tb testing.TB) (s status) {
	tb.Helper()
	lines := regexp.MustCompile(`(?m)^\{"fog".*$`).FindAllString(string(c), -1)
	if lines == nil {
		tb.Fatalf("no status:\n%s", c)
	}
	must(tb, json.Unmarshal([]byte(lines[len(lines)-1]), &s))
	return s
}

// settled waits until no matrix is being opened or compiled, and returns the status then.
func (p *program) settled() (s status) {
	p.Helper()
	if !eventually(func() bool {
		s = p.do("wait 2", "sightgrid json").status(p)
		return !strings.Contains(s.Why, "being compiled") && !strings.Contains(s.Why, "just begun")
	}) {
		p.Fatalf("still %+v", s)
	}
	return s
}

// wantFog waits for fog.
func (p *program) wantFog() {
	p.Helper()
	if s := p.settled(); !s.Fog {
		p.Fatalf("no fog: %s", s.Why)
	}
}

func TestFogsStateIsInTheLogAndTheServerinfo(t *testing.T) {
	s := apart(t)
	parts := s.play("map rooms", twoPhones, "wait 40; serverinfo; echo part", "set sightgrid_fog 0; wait 2; serverinfo; sightgrid json").parts()
	for i, state := range []string{"fog", "off"} {
		if !regexp.MustCompile(`(?m)^sightgrid_state +` + state + `$`).MatchString(string(parts[i])) {
			t.Errorf("the state is not %q:\n%s", state, parts[i])
		}
	}
	got := parts[1].status(t)
	if got.Fog || got.State != "off" || got.Why != "sightgrid_fog is 0" {
		t.Errorf("%+v", got)
	}
	log := console(s.read("games.log"))
	log.want(t, "\n  0:00 sightgrid: fog is on\n")
	log.want(t, "\n  0:02 sightgrid: no fog: sightgrid_fog is 0\n")
	log.want(t, fmt.Sprintf(" sightgrid: rooms has ended: fog withheld %d of %d\n", got.Withheld, got.Asked))
}

func TestAServerWithOnlyFogReportsNoFault(t *testing.T) {
	parts := apart(t).play(`set sightgrid_password ""; map rooms`, twoPhones, "wait 40; sightgrid; echo part",
		"set sv_fps 40; wait 2; sightgrid").parts()
	parts[0].want(t, "set sv_fps 40")
	parts[1].want(t, "fog is on")
	if all := string(parts[0]); strings.Contains(all, "nobody sleeps") || strings.Contains(all, "no fog") || strings.Contains(string(parts[1]), "set sv_fps") {
		t.Error(parts)
	}
}

// Each case has a wall between two phones. The map has no PVS, so a stock server would send each the other.
func TestTheShareIsOfTheEnemiesThatAStockServerWouldSendToPeople(t *testing.T) {
	for name, c := range map[string]struct {
		settings, commands string
		asked, withheld    int // by each phone, in 40 frames
	}{
		"behind a wall": {"", "", 20, 20},
		"in sight":      {"", "place 0 300 400 24.125 0; place 1 -300 400 24.125 0", 20, 0},
		"teammates":     {"set g_gametype 3", "forceteam 0 blue; wait 2; " + behindTheWall, 0, 0},
	} {
		parts := hiding(t, c.settings, c.commands, "wait 10; sightgrid json; echo part; wait 40; sightgrid json").parts()
		before, after := parts[0].status(t), parts[1].status(t)
		if after.State != "fog" || after.Mod == "" || len(after.Clients) != 2 ||
			after.Asked-before.Asked != 2*c.asked || after.Withheld-before.Withheld != 2*c.withheld {
			t.Fatalf("%s: %+v became %+v", name, before, after)
		}
		for slot, client := range after.Clients {
			if was := before.Clients[slot]; client.Slot != slot || client.Asked-was.Asked != c.asked || client.Withheld-was.Withheld != c.withheld {
				t.Errorf("%s: %+v became %+v", name, was, client)
			}
		}
	}
}

// The recording says whom a stock server would send, and another test holds it to the engine's own snapshots.
func TestTheShareLeavesOutTheViewsOfBotsAndPlayersOutsideThePVS(t *testing.T) {
	s := newServer(t).withPhones()
	s.addMatrices("oa_dm4")
	got := s.play("set sightgrid_record 2; map oa_dm4; phone", addBots(7), "wait 600; sightgrid json").status(t)
	recorded, err := trace.Load(s.path("traces/oa_dm4-0001.csv"))
	must(t, err)
	var living, asked, withheld int
	for _, frame := range recorded.Frames {
		for _, other := range frame.Rows {
			if phone := frame.Row(0); other.Alive && other.Player != 0 {
				living++
				asked += int(phone.InPVS >> other.Player & 1)
				withheld += int(phone.InPVS &^ phone.Sent >> other.Player & 1)
			}
		}
	}
	if len(got.Clients) != 1 || got.Asked != asked || got.Withheld != withheld || withheld == 0 || asked == living {
		t.Errorf("%+v, where the recording has %d withheld of %d, and %d in all", got, withheld, asked, living)
	}
}

func TestTheStatusShowsWhoseLagIsMoreThanTheirPingExplains(t *testing.T) {
	out := hiding(t, "", "ping 0 150; stamps 1 300; wait 600; sightgrid json; echo part; kick phone0; wait 2; phone; wait 2; sightgrid json").parts()
	honest, faking := out[0].status(t).Clients[0], out[0].status(t).Clients[1]
	if honest.Ping != 150 || honest.Lag < 150 || honest.Claimed != honest.Lag || honest.Uncovered != 0 {
		t.Errorf("the honest client has %+v", honest)
	}
	if faking.Ping != 0 || faking.Claimed < 300 || faking.Lag > 250 || faking.Uncovered < 25_000 {
		t.Errorf("the client that fakes its lag has %+v", faking)
	}
	if next := out[1].status(t).Clients[0]; next.Slot != 0 || next.Asked > 2 {
		t.Errorf("the next client in a slot starts with %+v", next)
	}
}

func TestOurKeyPushesNoOtherOutOfTheServerinfo(t *testing.T) {
	s := apart(t)
	keys := func(c console) (names []string, size int) {
		_, list, _ := strings.Cut(string(c), "Server info settings:\n")
		for _, pair := range regexp.MustCompile(`(?m)^(\w+) +(.*)$`).FindAllStringSubmatch(list, -1) {
			if pair[1] != "sightgrid_state" {
				names, size = append(names, pair[1]), size+len(pair[1])+len(pair[2])+2
			}
		}
		return names, size
	}
	const look = "wait 4; serverinfo; echo part"
	usual, size := keys(s.play("map rooms", look).parts()[0])

	// These keys fill the serverinfo to the last byte.
	var fill []string
	for left := 1023 - size; left > 0; left -= 200 {
		fill = append(fill, fmt.Sprintf("sets k%d %s", len(fill), strings.Repeat("x", max(1, min(left, 200)-len(`\k0\`)))))
	}
	for when, commands := range map[string][]string{
		"before the map": slices.Concat(fill, []string{"map rooms", look}),
		"in mid-match":   slices.Concat([]string{"map rooms; wait 4"}, fill, []string{look}),
	} {
		out := s.play(commands...).parts()[0]
		out.want(t, "too full for the key sightgrid_state")
		if got, _ := keys(out); len(got) != len(usual)+len(fill) {
			t.Errorf("%s, the keys are %v, and without the %d new ones they were %v", when, got, len(fill), usual)
		}
	}
}
