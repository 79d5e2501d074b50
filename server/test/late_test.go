//go:build linux

package test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// ends has a server of OpenArena for each way of running fog.
var ends = []struct {
	name      string
	hindsight bool
	server    func(testing.TB) *server
}{
	{"module", false, newServer},
	{"hook in ioq3", true, func(tb testing.TB) *server { return hookedOpenArena(tb, "ioq3") }},
	{"hook in Quake3e", true, func(tb testing.TB) *server { return hookedOpenArena(tb, "quake3e") }},
}

// A player jumps behind a wall, and is in plain sight one frame later. No bound on travel foresees that,
// so a client draws them on their way only if it is sent the earlier snapshot again.
func TestARealClientDrawsAPlayerFromASnapshotThatIsSentAgain(t *testing.T) {
	needsRealClient(t)
	for _, end := range ends {
		t.Run(end.name, func(t *testing.T) {
			s := end.server(t).withPhones()
			s.addSharedMap("hall", screened())
			r := startRealMatch(s, "hall", 8, 0, 0, "set fixedtime 50")
			r.console.do("phone")
			c := connection{link: usualLink, watched: true, cvars: []string{"s_initsound", "1"}}
			m := r.join(c)
			const hidden, inSight = "place 0 300 -700 24.125 90", "place 0 -700 -300 24.125 90"
			r.console.do(hidden, "place 1 -500 -700 24.125 0", "wait 20", "set sightgrid_record 2", "wait 2")

			// On a busy machine the client may draw no frame of a player's way, so this goes on until it has.
			var leaps int
			var got showing
			var drawn screen
			if !eventually(func() bool {
				r.console.do("event 0 14 0", "wait 1", inSight, "wait 8", hidden, "wait 16")
				leaps++
				drawn, got = m.screen(t), showing{}
				drawn.pictures = slices.DeleteFunc(drawn.pictures, func(p picture) bool { return p.next.time == p.current.time })
				loadTruth(s, r.name).judgeScreen(drawn, c, &got)
				return leaps >= 4 && (got.late > 0 || slices.ContainsFunc(drawn.pictures, func(p picture) bool { return p.current.second && p.players == 1 }))
			}) {
				t.Fatalf("the player's way was never on the screen: %+v", got)
			}
			if (got.late == 0) != end.hindsight || got.repeated > 0 {
				t.Errorf("%+v", got)
			}
			r.console.do("say that is all")
			m.client.until(1, "that is all")
			if jumps := strings.Count(strings.Join(m.screen(t).sounds, " "), "/jump1."); jumps != leaps {
				t.Errorf("the client played %d of %d jumps", jumps, leaps)
			}
		})
	}
}

var connections = []connection{
	{name: "ping 50", link: usualLink, cvars: []string{"cl_maxpackets", "125"}},
	{name: "cl_maxpackets 30", link: usualLink},
	{name: "ping 200", link: link{latency: 190 * time.Millisecond}},
	{name: "ping 250", link: link{latency: 240 * time.Millisecond}},
	{name: "20 ms of jitter", link: link{latency: usualLink.latency, jitter: 20 * time.Millisecond}},
	{name: "cl_timeNudge -30", link: usualLink, nudge: 30},
	{name: "rate 5000", link: usualLink, cvars: []string{"rate", "5000"}},
	{name: "following a bot", link: usualLink, follows: true},
	{name: "2% loss", link: link{latency: usualLink.latency, loss: 0.02}},
}

// playOn has a client on each connection play among bots, and returns their screens.
func playOn(r *realMatch, connections []connection, length time.Duration) (screens []screen) {
	for _, c := range connections {
		c.watched = true
		r.join(c)
	}
	r.wander(length)
	r.end()
	for _, m := range r.clients {
		s := m.screen(r)
		if viewer := s.sendings[len(s.sendings)-1].viewer; m.follows != (viewer == 0) {
			r.Fatalf("a client ends with the view from slot %d", viewer)
		}
		screens = append(screens, s)
	}
	return screens
}

func TestNobodyIsLateOnARealClientsScreen(t *testing.T) {
	needsRealClient(t)
	// These have most of the faults of the benchmark's connections, on few clients.
	few := []connection{
		{name: "far", link: link{latency: 190 * time.Millisecond}, nudge: 30},
		{name: "follower", link: link{latency: usualLink.latency, jitter: 20 * time.Millisecond}, follows: true},
	}
	for _, end := range ends {
		t.Run(end.name, func(t *testing.T) {
			// The clients ask for 20 snapshots a second, so in half of the frames fog has nothing to decide for them.
			settings := []string{"set sv_fps 40"}
			if !end.hindsight {
				settings = append(settings, "set g_knockback 0") // no snapshot can foresee a blow
			}
			r := startRealMatch(end.server(t), "oa_dm4", 16, 10, 0, settings...)
			screens := playOn(r, few, 8*time.Second)
			truth := loadTruth(r.server, r.name)
			for i, c := range few {
				var got showing
				truth.judgeScreen(screens[i], c, &got)
				t.Logf("%s: %+v", c.name, got)
				if got.frames == 0 || got.lateInTime > 0 || got.repeated > 0 {
					t.Fail()
				}
			}
		})
	}
}

// BenchmarkLate prints a table of what real clients draw, on each connection, while they play six bots.
func BenchmarkLate(b *testing.B) {
	needsRealClient(b)
	connections := connections[:*benchClients]
	rows := "| server | connection | ping, ms | lag allowed for, ms | frames | in time | entries into sight | enemies in sight, by frame | late | late in a frame that was in time | missing on a stock server too | bytes added by second sendings | sounds that those started |\n" +
		"|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	for _, end := range ends {
		b.Run(end.name, func(b *testing.B) {
			type total struct {
				showing
				ping, allowed           float64
				firstBytes, secondBytes int
			}
			totals := make([]total, len(connections))
			maps := strings.Split(*benchMaps, ",")
			for _, name := range maps {
				r := startRealMatch(end.server(b), name, 16, 6, 0)
				screens := playOn(r, connections, time.Duration(*benchSeconds)*time.Second)
				truth := loadTruth(r.server, name)
				for i, c := range connections {
					t, sizes := &totals[i], r.clients[i].relay.bytes()
					truth.judgeScreen(screens[i], c, &t.showing)
					ping, allowed := r.lag(i)
					t.ping, t.allowed = t.ping+ping/float64(len(maps)), t.allowed+allowed/float64(len(maps))
					for _, n := range screens[i].sendings {
						switch {
						case truth.frames[n.time] == nil:
						case n.second:
							t.secondBytes += sizes[n.number]
						default:
							t.firstBytes += sizes[n.number]
						}
					}
				}
			}
			for i, t := range totals {
				for _, fault := range t.faults {
					fmt.Fprintln(os.Stderr, end.name, connections[i].name, fault)
				}
				rows += fmt.Sprintf("| %s | %s | %.0f | %.0f | %d | %.0f%% | %d | %d | %d | %d | %d | %.1f%% | %d |\n", end.name, connections[i].name, t.ping, t.allowed,
					t.frames, share(t.inTime, t.frames), t.entries, t.inSight, t.late, t.lateInTime, t.outsidePVS, share(t.secondBytes, t.firstBytes), t.repeated)
			}
		})
	}
	fmt.Print("\n", rows)
}
