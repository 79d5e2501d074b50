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
	deniedSeconds = flag.Int("seconds", 50, "for BenchmarkDenied: the length of each match")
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

// A busy machine adds lag, which rightly weakens fog. So only the snapshots without it count,
// and a match that denies too few is played again. A player or sound that is lost always fails.
func TestARealClientInAHighSlotIsDeniedMostUnseenEnemiesAndLosesNothing(t *testing.T) {
	needsRealClient(t)
	const usualLagMS, enough, attempts = 150, 500, 8
	for range attempts {
		s := bytecodeServer(t, "ioq3", true)
		r := startRealMatch(s, "ctf_inyard", 64, 40, 1)
		demo := r.record(10 * time.Second)[0]
		var got verdict
		loadTruth(s, r.name).judge(demo, usualLagMS, &got)
		t.Logf("in slot %d, %.1f%% denied: %+v", demo[0].client, share(got.denied, got.unseen), got)
		if demo[0].client < 40 || got.missing > 0 || got.played != got.sounds {
			t.FailNow()
		}
		if got.unseen >= enough && got.denied >= got.unseen/2 && got.stoodIn > 0 {
			return
		}
	}
	t.Fail()
}

// BenchmarkDenied prints a table of what two stock clients' demos show, among six bots on the stock engine.
func BenchmarkDenied(b *testing.B) {
	needsRealClient(b)
	const fogsLimitMS = 350
	rows := "| map | fog starts after, s | ping, ms | age of moves, ms | unseen enemies | withheld | denied | in sight | of those, missing | steps and shots in earshot | played | by a stand-in | its mean error |\n" +
		"|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	row := func(name string, t verdict) {
		rows += fmt.Sprintf("| %s | %d | %d | %.1f%% | %.1f%% | %d | %d | %d | %d | %d | %.0f° |\n", name, t.lag/max(t.snapshots, 1), t.unseen,
			share(t.withheld, t.unseen), share(t.denied, t.unseen), t.inSight, t.missing, t.sounds, t.played, t.stoodIn, t.degrees/float64(t.stoodIn))
	}
	var all verdict
	for name := range strings.SplitSeq(*benchMaps, ",") {
		r := startRealMatch(newServer(b), name, 16, 6, 2)
		demos := r.record(time.Duration(*deniedSeconds) * time.Second)
		truth := loadTruth(r.server, name)
		var one verdict
		for _, demo := range demos {
			truth.judge(demo, fogsLimitMS, &one)
			truth.judge(demo, fogsLimitMS, &all)
		}
		row(fmt.Sprintf("%s | %.1f | %.0f", name, r.fogAfter.Seconds(), r.ping), one)
	}
	row("**all** | |", all)
	fmt.Print("\n", rows)
}
