//go:build linux

package test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

func TestBotsSleepSafelyThroughARestartAndAMapChange(t *testing.T) {
	s := newServer(t)
	s.addMatrices("kaos2", "oa_dm3")
	s.play("set sightgrid_bots 1; set sightgrid_record 1; map kaos2", addBots(6), "wait 1200",
		"map_restart 0; wait 1200", "map oa_dm3; wait 600; kick bot1; wait 600")
	for _, recording := range []struct {
		name   string
		number int
	}{{"kaos2", 1}, {"kaos2", 2}, {"oa_dm3", 1}} {
		file := fmt.Sprintf("%s-%04d.csv", recording.name, recording.number)
		matches, err := simulate.Load(s.path("maps/"+recording.name+".sgm"), s.path("traces/"+file))
		must(s, err)
		checkDecisions(t, file, matches[0], s.read("decisions/"+file))
	}
}

// checkDecisions holds the live sleeps to the rules, to the engine's sight
// lines, and to what the simulator makes of the same match.
func checkDecisions(t *testing.T, name string, match *simulate.Match, decisions []byte) {
	rows, err := csv.NewReader(bytes.NewReader(decisions)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	config := simulate.DefaultConfig(lookahead.Predict)
	const period = 100 * time.Millisecond
	frames := match.Trace.Frames
	var slept, seen time.Duration
	freeAt := map[int]time.Duration{}
	for _, row := range rows[1:] {
		start, _ := time.ParseDuration(row[0] + "ms")
		player, _ := strconv.Atoi(row[1])
		sleep, _ := time.ParseDuration(row[2] + "ms")
		if start < freeAt[player] || !slices.Contains(config.Sleeps, sleep) || !frames[start/period].Row(player).Alive {
			t.Fatalf("%s: the sleep %v breaks the rules", name, row)
		}
		if frames[start/period].Row(player).SeesBody != 0 {
			t.Errorf("%s: the sleep %v begins in sight of an opponent", name, row)
		}
		freeAt[player] = start + sleep + config.MinAwake
		sleep = min(sleep, match.Trace.End()-start)
		slept += sleep
		for _, frame := range frames[start/period+1 : min(int((start+sleep)/period)+1, len(frames))] {
			if r := frame.Row(player); r != nil && r.SeesBody != 0 {
				seen += sleep
				break
			}
		}
	}

	config.Link = simulate.Omniscient()
	replayed, err := match.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	saved, accuracy := slept.Seconds()/replayed.Played.Seconds(), 1-seen.Seconds()/slept.Seconds()
	report := t.Logf
	if saved < 0.05 || accuracy < 0.9 || math.Abs(saved-replayed.Saved()) > 0.1 { // a minute is short, and the live planner has learnt from earlier ones
		report = t.Errorf
	}
	report("%s: saved %.4f with a strict accuracy of %.4f; simulated, %.4f and %.4f",
		name, saved, accuracy, replayed.Saved(), replayed.StrictAccuracy())
}

func TestBotsStayAwakeByDefault(t *testing.T) {
	s := newServer(t)
	s.addMatrices("oa_dm3")
	s.play("set sightgrid_record 1; map oa_dm3", addBots(2), "wait 200")
	if got := string(s.read("decisions/oa_dm3-0001.csv")); got != "time_ms,player,sleep_ms\n" {
		t.Errorf("decisions:\n%s", got)
	}
}

// rotate plays three maps in turn, with 21 map changes and 8 bots. It returns
// the resident kilobytes at the end of the first map, in each of its 8 turns.
func rotate(s *server, frames int) []float64 {
	maps := []string{"oa_dm3", "kaos2", "ctf_compromise"}
	s.addMatrices(maps...)
	commands := []string{"set sightgrid_bots 1; set sightgrid_record 1"}
	for i := range 22 {
		commands = append(commands, "map "+maps[i%3])
		if i == 0 {
			commands = append(commands, addBots(8))
		}
		commands = append(commands, fmt.Sprint("wait ", frames))
		if i%3 == 0 {
			commands = append(commands, "memory")
		}
	}
	return s.play(commands...).numbers(`resident (\d+)`)
}

func TestMapChangesLeaveNoMemoryBehind(t *testing.T) {
	// The first turn is before the largest map has raised the engine's own high-water marks.
	resident := rotate(newServer(t).withPhones(), 20)
	if early, late := slices.Max(resident[1:4]), slices.Min(resident[5:]); late > early+1024 {
		t.Errorf("resident kilobytes grow: %v", resident)
	}
}

func BenchmarkAnHourWithMapChanges(b *testing.B) {
	const frames = 20*3600/22 + 1
	for b.Loop() {
		b.Log("resident kilobytes:", rotate(newServer(b).withPhones(), frames))
	}
}

func BenchmarkFrameCostWith32Bots(b *testing.B) {
	// The engine spins between frames, which would count as its work. It does not
	// if it is more than 1000/sv_fps behind, so this leaves it 2 ms behind for good.
	// Frames are still 50 ms of the game.
	const noWaiting = "set timedemo 0; set sv_fps 1000; set timescale 50; set fixedtime 52; wait 1; set fixedtime 50"
	for _, name := range []string{"oa_dm3", "kaos2", "ctf_compromise", "am_thornish"} {
		for _, horizon := range []string{"0", "100"} { // bots have no latency, and people have
			b.Run(name+"/horizon="+horizon, func(b *testing.B) {
				s := newServer(b)
				s.addMatrices(name)
				b.Setenv("LD_PRELOAD", filepath.Join(built, "heap.so"))
				for b.Loop() {
					out := s.play("set sightgrid_bots 1; set sightgrid_fog 1; set sightgrid_measure 1; set sightgrid_fog_horizon "+horizon,
						"devmap "+name, addBots(32), noWaiting, "wait 20; map_restart 0; wait 6000; sightgrid; status")
					if bots := len(out.numbers(`(?m)^ *(\d+) +-?\d+ +\d+ bot\d+`)); bots != 32 {
						b.Fatalf("%d bots are left", bots)
					}
					out.want(b, "fog is on")
					cost := out.numbers(`([\d.]+) us of`)
					engine, game, module := cost[0], cost[1], cost[2]
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(engine, "engine-µs")
					b.ReportMetric(game, "game-µs")
					b.ReportMetric(module, "module-µs")
					b.ReportMetric(100*module/(engine+game), "%added")
				}
			})
		}
	}
}
