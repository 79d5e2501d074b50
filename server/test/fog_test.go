//go:build linux

package test

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// An entity is a player, a stand-in or an event, as a phone was sent it.
type entity struct {
	number, kind, parameter, loop, source, client, weapon int
	moves                                                 bool // it has a velocity or a facing
	at                                                    v
}

// entities returns what each `snapshot N` on the console listed.
func (c console) entities() (list []entity) {
	const line = `has entity (\d+) type (\d+) parameter (\d+) loop (\d+) source (\d+) client (\d+) weapon (\d+) moves (\d) at (\S+) (\S+) (\S+)`
	for n := range slices.Chunk(c.numbers(line), 11) {
		list = append(list, entity{
			int(n[0]), int(n[1]), int(n[2]), int(n[3]), int(n[4]), int(n[5]), int(n[6]), n[7] == 1,
			v{float32(n[8]), float32(n[9]), float32(n[10])},
		})
	}
	return list
}

func (c console) has(number int) bool {
	return slices.ContainsFunc(c.entities(), func(e entity) bool { return e.number == number })
}

// hiding starts a match with fog, in which a wall hides phone 0 from phone 1.
func hiding(t *testing.T, settings string, commands ...string) console {
	return newServer(t).withPhones().hiding(settings, commands...)
}

func (s *server) hiding(settings string, commands ...string) console {
	s.addMap("hall", screened())
	return s.play(append([]string{
		settings, "devmap hall", "phone; phone", "forceteam 0 red; forceteam 1 blue",
		"wait 2", behindTheWall, "place 1 -300 -200 24.125 0", "wait 30",
	}, commands...)...)
}

// Even a client with the most lag cannot get round the wall from here.
const farFromTheCorner = "place 1 -500 -600 24.125 0; wait 1; "

const look = "wait 1; snapshot 1"

func TestFogWithholdsOnlyWhomItCanWithoutLoss(t *testing.T) {
	const teams = "set g_gametype 3"
	for name, c := range map[string]struct {
		settings, commands string
		sent               bool
	}{
		"behind a wall":             {"", "", false},
		"from a silent client":      {"", farFromTheCorner + "mute 1; wait 100", false},
		"from a client that jumps":  {"", "hold 1 0 1 0; wait 6", false},
		"from a spectator":          {"", "forceteam 1 spectator; wait 2; place 1 -300 -200 250 0; wait 2", false},
		"to one outside the map":    {"", "forceteam 1 spectator; wait 2; place 1 -3000 0 50 0; wait 2", true},
		"an opponent in a team":     {teams, "", false},
		"in sight":                  {"", "place 0 300 400 24.125 0; wait 1", true},
		"in a spectator's sight":    {"", "forceteam 1 spectator; wait 2; place 1 300 200 50 0; wait 2", true},
		"a teammate":                {teams, "forceteam 0 blue; wait 2; " + behindTheWall + "; wait 2", true},
		"with a lightning beam":     {"", "arm 0 6; hold 0 0 0 1; wait 4", true},
		"once fog is switched off":  {"", "set sightgrid_fog 0", true},
		"once the game is too fast": {"", "set g_speed 900", true},
	} {
		if out := hiding(t, c.settings, c.commands, look); out.has(0) != c.sent {
			t.Errorf("%s: sent should be %v:\n%s", name, c.sent, out)
		}
	}
}

func TestFogFollowsAChangeOfGravityInMidMatch(t *testing.T) {
	// A wall hangs from the ceiling. Phone 1 steps off a ledge behind it, and sees under it only if it falls fast.
	b := testmap.New()
	b.Room(v{-512, -512, 0}, v{512, 512, 1024}, testmap.Stone)
	b.Box(v{-16, -512, 96}, v{16, 512, 1024}, testmap.Stone)
	b.Box(v{-512, -512, 776}, v{-256, 512, 800}, testmap.Stone)
	b.Spawn(v{-400, 0, 800}, 0)
	b.Spawn(v{300, -300, 0}, 90)
	s := newServer(t).withPhones()
	s.addMap("hall", b.Bytes())
	const fall = "wait 2; place 1 -236 0 824 0; wait 1; snapshot 1; sightgrid json; echo part"
	parts := s.play("devmap hall", "phone; phone; wait 2; place 0 300 0 24.125 0; ping 1 250; wait 30", fall, "set g_gravity 12000", fall).parts()
	if parts[0].has(0) || !parts[1].has(0) || !parts[1].status(t).Fog {
		t.Errorf("%s", parts)
	}
}

func TestFogSaysWhyItIsOffAndTheGameGoesOn(t *testing.T) {
	crowd := strings.Repeat("phone; wait 2\n", 32)
	out := hiding(t, "set sv_maxclients 34", crowd, "wait 10; snapshot 33")
	out.want(t, "no fog: sv_maxclients is over 32")
	if !out.has(0) {
		t.Errorf("slot 33 is not sent slot 0:\n%s", out)
	}
	// The engine puts a new number of slots into effect at a restart.
	hiding(t, "", "set sv_maxclients 40; wait 2; map_restart 0; wait 10", crowd, "echo still playing").want(t, "still playing")
	hiding(t, "set sightgrid_fog_max_lag soon").want(t, "no fog: sightgrid_fog_max_lag must be")

	s := newServer(t)
	s.options.Sampling = compile.Centre
	s.addMap("hall", screened())
	s.play("set sightgrid_fog 1; map hall; wait 2").want(t, "the matrix is not proven")
}

// The last snapshots of bots are the engine's own word on whom it sends.
func TestARecordingSaysWhomTheEngineSendsWithAndWithoutFog(t *testing.T) {
	const bots, rows = 8, 100
	for _, fog := range []string{"0", "1"} {
		s := newServer(t).withPhones()
		s.addMatrices("oa_dm4")
		var turn strings.Builder
		for bot := range bots {
			fmt.Fprintf(&turn, "snapshot %d;", bot)
		}
		turn.WriteString("echo part; wait 1\n")
		parts := s.play("set sightgrid_fog "+fog, "map oa_dm4", addBots(bots), "wait 200; set sightgrid_record 1",
			strings.Repeat(turn.String(), 2*rows+3)).parts()
		recorded, err := trace.Load(s.path("traces/oa_dm4-0001.csv"))
		must(t, err)
		// Every second frame is recorded, from the one in which the console says so.
		parts = parts[slices.IndexFunc(parts, func(c console) bool { return strings.Contains(string(c), "recording to") }):]

		var sent, wrong, withheld int
		for i, frame := range recorded.Frames[:rows] {
			var truth [bots]uint64
			for pair := range slices.Chunk(parts[2*i].numbers(`(\d+) has entity (\d) `), 2) {
				truth[int(pair[0])] |= 1 << int(pair[1])
			}
			for _, row := range frame.Rows {
				sent += bits.OnesCount64(truth[row.Player])
				wrong += bits.OnesCount64(truth[row.Player] ^ row.InPVS&row.Sent)
				withheld += bits.OnesCount64(row.InPVS &^ row.Sent)
				if row.SeesEye&^row.Sent != 0 {
					t.Errorf("somebody in sight was withheld: %+v", row)
				}
			}
		}
		t.Logf("with fog %s, the engine sent %d players; the recording has %d wrong, and %d withheld", fog, sent, wrong, withheld)
		if wrong > sent/50 || withheld > 0 != (fog == "1") {
			t.Fail()
		}
	}
}
