//go:build linux

package test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

var (
	benchMaps    = flag.String("maps", "kaos2,am_thornish", "for the benchmarks: the maps, with commas between them")
	benchSeconds = flag.Int("seconds", 40, "for the benchmarks with real clients: the length of each match")
	benchClients = flag.Int("clients", len(connections), "for BenchmarkLate: how many of the connections play")
)

func share(part, whole int) float64 { return 100 * float64(part) / float64(whole) }

// The two players stand so far from the end of the wall that no lag brings them into sight. So the machine's load changes nothing.
func TestARealClientInAHighSlotIsDeniedEnemiesAndLosesNothing(t *testing.T) {
	needsRealClient(t)
	s := bytecodeServer(t, "ioq3", true)
	s.addSharedMap("hall", screened())
	r := startRealMatch(s, "hall", 64, 0, 2, "set sv_privateClients 40; set sv_privatePassword none")
	viewer, enemy := r.clients[0].client, r.clients[1].client
	put := func(p *program, x, y, yaw int) {
		done := fmt.Sprint("at ", x, y)
		p.do(fmt.Sprint("setviewpos ", x, y, 25, yaw), "say "+done)
		viewer.until(1, done)
		r.console.do("wait 20")
	}
	put(viewer, -500, -700, 180)
	put(enemy, 300, -700, 0)

	demo := r.film(func() {
		r.console.do("set sightgrid_record 2")
		enemy.do("+attack")
		r.console.do("wait 40")
		enemy.do("-attack")
		r.console.do("wait 20")
		put(enemy, -500, -300, 180)
	})[0]
	var got verdict
	loadTruth(s, r.name).judge(demo, &got)
	t.Logf("in slot %d: %+v", demo[0].client, got)
	if demo[0].client != 40 || got.denied == 0 || got.denied < got.unseen-1 || got.inSight == 0 || got.missing > 0 ||
		got.sounds == 0 || got.stoodIn != got.sounds {
		t.Fail()
	}
}

// BenchmarkDenied prints a table of what two stock clients' demos show, among six bots. The last
// row is for one client among 40 bots.
func BenchmarkDenied(b *testing.B) {
	needsRealClient(b)
	rows := "| map | server | fog starts after, s | ping, ms | lag allowed for, ms | unseen enemies | withheld | denied | in sight | of those, missing | steps and shots in earshot | played | by a stand-in | its mean error |\n" +
		"|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n"
	play := func(r *realMatch, label string) {
		demos := r.record(time.Duration(*benchSeconds) * time.Second)
		truth := loadTruth(r.server, r.name)
		var t verdict
		for _, demo := range demos {
			truth.judge(demo, &t)
		}
		for _, fault := range t.faults {
			fmt.Fprintln(os.Stderr, r.name, label, fault)
		}
		ping, allowed := r.lag(0)
		rows += fmt.Sprintf("| %s | %s | %.1f | %.0f | %.0f | %d | %.1f%% | %.1f%% | %d | %d | %d | %d | %d | %.0f° |\n",
			r.name, label, r.fogAfter.Seconds(), ping, allowed, t.unseen, share(t.withheld, t.unseen), share(t.denied, t.unseen),
			t.inSight, t.missing, t.sounds, t.played, t.stoodIn, t.degrees/float64(t.stoodIn))
	}
	maps := strings.Split(*benchMaps, ",")
	for _, name := range maps {
		b.Run("module/"+name, func(b *testing.B) { play(startRealMatch(newServer(b), name, 16, 6, 2), "module") })
		b.Run("hook/"+name, func(b *testing.B) { play(startRealMatch(hookedOpenArena(b, "ioq3"), name, 16, 6, 2), "hook") })
	}
	b.Run("crowd", func(b *testing.B) {
		play(startRealMatch(bytecodeServer(b, "ioq3", true), maps[0], 64, 40, 1), "hook, bytecode, 40 bots")
	})
	fmt.Print("\n", rows)
}
