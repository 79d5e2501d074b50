//go:build linux

package test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	benchMaps     = flag.String("maps", "kaos2,am_thornish", "for the benchmarks: the maps, with commas between them")
	deniedSeconds = flag.Int("seconds", 40, "for BenchmarkDenied: the length of each match")
)

// The relay's delay. The client's frames and packets bring its ping to about 50 ms.
const delay = 40 * time.Millisecond

// A realMatch has bots, and stock clients that wander and shoot while they record demos.
type realMatch struct {
	*server
	name     string
	console  *program
	clients  []*match
	fogAfter time.Duration // from the map's loading
	ping     float64       // the clients' mean, as the server gives it at the end
}

func startRealMatch(s *server, name string, slots, bots, clients int) *realMatch {
	r := &realMatch{server: s, name: name, console: s.listen()}
	r.console.do(fmt.Sprint("set sv_maxclients ", slots), "set sv_pure 0; set fraglimit 0; set bot_nochat 1; set g_forcerespawn 2", "devmap "+name)
	loaded := time.Now()
	r.console.until(1, "fog is on")
	r.fogAfter = time.Since(loaded)
	s.script(r.console, strings.ReplaceAll(addBots(bots), "wait 4", "wait 3"))
	for range clients {
		m := &match{home: s, server: r.console, clientHome: s.TempDir()}
		must(s, os.MkdirAll(m.clientPath("."), 0o755))
		cvars := []string{"s_initsound", "0"}
		if slots > 32 {
			cvars = append(cvars, "rate", "90000") // a crowd's snapshots do not fit the usual rate
		}
		if s.game != "baseoa" {
			cvars = append(cvars, "fs_game", s.game)
			must(s, os.Symlink(s.path("game.pk3"), m.clientPath("game.pk3")))
		}
		m.connect(s, delay, cvars...)
		m.client.do("set r_norefresh 1") // drawing in software would take most of the machine
		r.clients = append(r.clients, m)
	}
	r.console.do("set sightgrid_record 2")
	return r
}

// record plays for a time, and returns the clients' demos.
func (r *realMatch) record(length time.Duration) (demos [][]snapshot) {
	for _, m := range r.clients {
		m.client.until(1, "recording to", "record match", "+forward")
	}
	random := rand.New(rand.NewPCG(1, 1))
	for end := time.Now().Add(length); time.Now().Before(end); time.Sleep(400 * time.Millisecond) {
		for _, m := range r.clients {
			keys := []string{"-left; -right; -moveup; -attack", "+left", "+left", "+right", "+moveup", "+attack", "", ""}
			m.client.do(keys[0], keys[random.IntN(len(keys))])
		}
	}
	for _, ping := range r.console.do("status").numbers(`(?m)^ *\d+ +-?\d+ +(\d+) .*127\.0\.0\.1`) {
		r.ping += ping / float64(len(r.clients))
	}
	var files [][]byte
	for _, m := range r.clients {
		m.client.do("stoprecord")
		demo, err := os.ReadFile(m.clientPath(filepath.Join("demos", "match.dm_71")))
		must(r, err)
		files = append(files, demo)
	}
	for _, m := range r.clients {
		m.client.quit()
	}
	r.console.quit()
	for _, file := range files {
		demos = append(demos, decode(r, file))
	}
	return demos
}

func share(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// How much is denied depends on the lag, and so on the machine's load. BenchmarkDenied measures that.
func TestARealClientInAHighSlotIsDeniedEnemiesAndLosesNothing(t *testing.T) {
	needsRealClient(t)
	var got verdict
	for attempt := 0; got.denied == 0 || got.stoodIn == 0; attempt++ {
		if attempt == 8 {
			t.Fatal("nobody was denied, or no sound had a stand-in")
		}
		r := startRealMatch(bytecodeServer(t, "ioq3", true), "ctf_inyard", 64, 40, 1)
		demo := r.record(8 * time.Second)[0]
		loadTruth(r.server, r.name).judge(demo, &got)
		t.Logf("in slot %d, %.1f%% denied: %+v", demo[0].client, share(got.denied, got.unseen), got)
		if demo[0].client < 40 || got.missing > 0 || got.played != got.sounds {
			t.FailNow()
		}
	}
}

// BenchmarkDenied prints a table of what two stock clients' demos show, among six bots on the stock
// engine. The last row is for one client on an engine with the hook.
func BenchmarkDenied(b *testing.B) {
	needsRealClient(b)
	rows := "| map | fog starts after, s | ping, ms | age of moves, ms | unseen enemies | withheld | denied | in sight | of those, missing | steps and shots in earshot | played | by a stand-in | its mean error |\n" +
		"|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	row := func(name string, t verdict) {
		rows += fmt.Sprintf("| %s | %d | %d | %.1f%% | %.1f%% | %d | %d | %d | %d | %d | %.0f° |\n", name, t.lag/max(t.snapshots, 1), t.unseen,
			share(t.withheld, t.unseen), share(t.denied, t.unseen), t.inSight, t.missing, t.sounds, t.played, t.stoodIn, t.degrees/float64(t.stoodIn))
	}
	var all verdict
	play := func(r *realMatch, label string, totals ...*verdict) {
		demos := r.record(time.Duration(*deniedSeconds) * time.Second)
		truth := loadTruth(r.server, r.name)
		var one verdict
		for _, demo := range demos {
			for _, total := range append(totals, &one) {
				truth.judge(demo, total)
			}
		}
		for _, fault := range one.faults {
			fmt.Fprintln(os.Stderr, label, fault)
		}
		row(fmt.Sprintf("%s | %.1f | %.0f", label, r.fogAfter.Seconds(), r.ping), one)
	}
	maps := strings.Split(*benchMaps, ",")
	for _, name := range maps {
		play(startRealMatch(newServer(b), name, 16, 6, 2), name, &all)
	}
	row("**all** | |", all)
	b.Run("hook", func(b *testing.B) {
		play(startRealMatch(bytecodeServer(b, "ioq3", true), maps[0], 64, 40, 1), maps[0]+", hook, bytecode, 40 bots")
	})
	fmt.Print("\n", rows)
}
