//go:build linux

package test

import (
	"flag"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var hearingTime = flag.Duration("hear", 10*time.Second, "for the test of sounds with a real client: the length of each match")

// A played event is one that a client's own game code acted on. For a player's event, or a stand-in in their voice, the entity is the player.
type played struct {
	entity, event int
	name          string // as that code has it
}

// replay has a client play its demo through the mod's own code, and returns the events of each 50 ms.
func (m *match) replay(tb testing.TB) (frames [][]played) {
	var cvars []string
	if m.home.game != "baseoa" {
		cvars = append(cvars, "fs_game", m.home.game)
	}
	p := start(tb, client(tb, m.clientHome, cvars...))
	out := p.until(1, " frames ", `set timedemo 1; set activeAction "set r_norefresh 1; set cg_stats 1; set cg_debugEvents 1"`, "demo match")
	p.quit()
	line := regexp.MustCompile(`ent: *(\d+) +event: *(\d+) (\w*)`)
	for frame := range strings.SplitSeq(string(out), "cg.clientFrame:") {
		var events []played
		for _, found := range line.FindAllStringSubmatch(frame, -1) {
			entity, _ := strconv.Atoi(found[1])
			event, _ := strconv.Atoi(found[2])
			events = append(events, played{entity, event, found[3]})
		}
		frames = append(frames, events)
	}
	return frames
}

// A sound is an event that the server's recording has for a player.
type sound struct {
	time, player, event int
	withheld, inPVS     bool
	due                 bool // a stock server's client would have heard it in that frame
}

// A hearing compares what a client played with what the players did.
type hearing struct {
	arrival int // the mod's event
	waiting []sound

	due, stoodIn int
	outsidePVS   int // sounds that a stand-in played, and a stock server would have left out
	reentries    int // of a player whose last event a stand-in had played in the 300 ms before
	faults       []string
}

const (
	jumpPad     = 13
	eventLifeMS = 300
	anyFile     = -1 // stands for the event that plays a sound file
)

// A stand-in can have these events. Nothing else on the maps that are played has them but players.
var standInsEvents = regexp.MustCompile(`^EV_(FOOT|SWIM|FALL|WATER|ITEM_PICKUP|CHANGE_WEAPON|FIRE_WEAPON|USE_ITEM|POWERUP|PLAYER_TELEPORT_IN|$)`)

var silentEvents = regexp.MustCompile(`^EV_(STEP|NOAMMO)`)

// expect notes the sounds of one frame. The client's snapshot of it is nil if it has none, or lacks the one before.
func (h *hearing) expect(t *truth, now, client int, s *snapshot) {
	const earshot, firstStair, lastStair, noAmmo = 1330, 6, 9, 21
	frame := t.frames[now]
	viewer := frame.Row(client)
	for _, row := range frame.Rows {
		events := t.events[[2]int{now, row.Player}]
		if row.Teleported && !slices.Contains(events, h.arrival) { // a server that does not know the mod cannot record its flashes
			h.waiting = append(h.waiting, sound{time: now, player: row.Player, event: h.arrival})
		}
		for i, event := range events {
			if event == 0 || event >= firstStair && event <= lastStair || event == noAmmo {
				continue
			}
			next := sound{time: now, player: row.Player, event: event}
			if viewer != nil && row.Player != client {
				next.withheld, next.inPVS = viewer.Sent>>row.Player&1 == 0, viewer.InPVS>>row.Player&1 != 0
			}
			if s != nil && next.inPVS && row.Origin.Sub(s.eye).Len() < earshot {
				// Any event but the first has an entity of its own, with no size, which a stock server can find to be outside the PVS.
				own, _ := s.player(row.Player)
				next.due = next.withheld || i == 0 && own.event == event
			}
			if next.withheld && event == jumpPad {
				next.event = jump
				h.waiting = append(h.waiting, next)
			}
			if next.withheld && (event == jumpPad || event == h.arrival) {
				next.event = anyFile
			}
			h.waiting = append(h.waiting, next)
		}
	}
}

// take removes a waiting sound that a played event can be, and prefers one that is due.
func (h *hearing) take(p played, now int) (sound, bool) {
	fits := func(s sound) bool {
		if p.entity < 64 {
			return s.player == p.entity && s.event == p.event
		}
		if s.event == h.arrival {
			return p.event == h.arrival
		}
		return s.withheld && now-s.time < eventLifeMS && (s.event == p.event || s.event == anyFile && p.name == "EV_GENERAL_SOUND")
	}
	for _, prefer := range []func(sound) bool{
		func(s sound) bool { return s.due }, func(s sound) bool { return s.inPVS && s.time == now }, func(sound) bool { return true },
	} {
		if i := slices.IndexFunc(h.waiting, func(s sound) bool { return fits(s) && prefer(s) }); i >= 0 {
			s := h.waiting[i]
			h.waiting = slices.Delete(h.waiting, i, i+1)
			return s, true
		}
	}
	return sound{}, false
}

// hear goes through a demo, whose first frame was played at a time.
func (t *truth) hear(demo []snapshot, frames [][]played, start, arrival int) hearing {
	h, client := hearing{arrival: arrival}, demo[0].client
	snapshots := map[int]*snapshot{}
	for i := 1; i < len(demo); i++ {
		if demo[i].time == demo[i-1].time+frameMS && demo[i].client == client {
			snapshots[demo[i].time] = &demo[i]
		}
	}
	withheld := func(time, player int) bool {
		viewer := t.frames[time].Row(client)
		return viewer != nil && viewer.Sent>>player&1 == 0
	}
	stoodInAt := map[int]int{}
	for i, events := range frames[:len(frames)-1] { // the last is cut short
		now := start + i*frameMS
		if t.frames[now] == nil {
			continue
		}
		h.expect(t, now, client, snapshots[now])
		// Events from before the recording began may still be about. The recording does not say whom a spectator is sent.
		judged := t.frames[now-2*eventLifeMS] != nil && t.frames[now-frameMS] != nil && t.frames[now].Row(client) != nil
		for player, at := range stoodInAt {
			if !withheld(now, player) && now-at < eventLifeMS {
				h.reentries++
				delete(stoodInAt, player)
			}
		}
		for _, p := range events {
			s, found := h.take(p, now)
			if s.due {
				h.due++
			}
			stoodIn := s.withheld && (p.entity >= 64 || withheld(now, p.entity))
			if stoodIn {
				h.stoodIn++
				stoodInAt[s.player] = now
			}
			if stoodIn && !s.inPVS {
				h.outsidePVS++
			}
			// A stock server too can have a player repeat an event, as they come back into the PVS.
			if !found && judged && p.entity != client && (p.entity >= 64 && standInsEvents.MatchString(p.name) ||
				p.entity < 64 && (withheld(now, p.entity) || withheld(now-frameMS, p.entity) && !silentEvents.MatchString(p.name))) {
				h.faults = append(h.faults, fmt.Sprintf("at %d ms, %+v is wrong or was played twice", now, p))
			}
		}
		h.waiting = slices.DeleteFunc(h.waiting, func(s sound) bool {
			if s.due {
				h.due++
				h.faults = append(h.faults, fmt.Sprintf("%+v was not played", s))
			}
			return s.due || now-s.time > 2*eventLifeMS
		})
	}
	return h
}

// addArt stands in for those of the mods' files without which their clients will not start.
func (s *server) addArt() {
	const oneSample = "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x22\x56\x00\x00\x44\xac\x00\x00\x02\x00\x10\x00data\x02\x00\x00\x00\x00\x00"
	for name, text := range map[string]string{
		"hud/default.cfg":                        "\n",
		"sound/testoggvorbis.wav":                oneSample,
		"models/players/sarge/lower_bright.skin": "any,white",
		"models/players/sarge/upper_bright.skin": "any,white",
		"models/players/sarge/head_bright.skin":  "any,white",
	} {
		s.write(path.Base(name)+".pk3", archive(s, name, []byte(text)))
	}
}

// hearMatch plays a match with bots and one real client, and judges the sounds in its demo.
func hearMatch(s *server, arrival int) hearing {
	s.addArt()
	r := startRealMatch(s, "oa_dm4", 16, 7, 0, "set g_doWarmup 0")
	r.console.do("map_restart 0", "wait 20") // Quake3e loads the map afresh the first time, which would end the demo
	r.join(connection{link: usualLink, cvars: []string{"s_initsound", "1"}}).client.do("team free")
	demo := r.record(*hearingTime)[0]
	t, frames := loadTruth(s, r.name), r.clients[0].replay(s)

	// The client does not print its clock. It starts within a few frames of the demo, and any wrong guess makes most sounds a fault.
	var best hearing
	for shift := -8; shift <= 8; shift++ {
		if h := t.hear(demo, frames, demo[0].time+shift*frameMS, arrival); shift == -8 || len(h.faults) < len(best.faults) {
			best = h
		}
	}
	return best
}

// OSP's client does not start without its own art.
func TestARealClientPlaysEachSoundOnce(t *testing.T) {
	needsRealClient(t)
	const afterShocksArrival = 44
	for _, c := range []struct {
		name    string
		server  func(*testing.T) *server
		arrival int
	}{
		{"module", func(t *testing.T) *server { return newServer(t) }, arrival},
		{"hook in Quake3e", func(t *testing.T) *server { return hookedOpenArena(t, "quake3e") }, arrival},
		{"mod RatMod", func(t *testing.T) *server { return modServer(t, "ratmod") }, arrival},
		{"mod AfterShock", func(t *testing.T) *server { return modServer(t, "aftershock") }, afterShocksArrival},
		{"mod in no table", func(t *testing.T) *server { return unlistedMod(t) }, afterShocksArrival},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := c.server(t)
			s.addMatrices("oa_dm4")
			h := hearMatch(s, c.arrival)
			t.Logf("%d sounds were due; stand-ins played %d, of which %d were outside the PVS; %d players were sent again just after one",
				h.due, h.stoodIn, h.outsidePVS, h.reentries)
			if limited := c.name == "mod in no table"; h.due == 0 || h.stoodIn == 0 != limited || len(h.faults) > 0 {
				t.Errorf("%d faults:\n%s", len(h.faults), strings.Join(h.faults, "\n"))
			}
		})
	}
}
