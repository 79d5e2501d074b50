//go:build linux

package test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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

// BenchmarkFrameCostWith32Bots gives the processor time on the server's thread. Bots have no
// latency, so a horizon of 100 ms gives fog the work that people's would.
func BenchmarkFrameCostWith32Bots(b *testing.B) {
	for _, name := range strings.Split(*benchMaps, ",") {
		b.Run(name, func(b *testing.B) {
			s := newServer(b)
			s.addMatrices(name)
			for b.Loop() {
				out := s.play(`set sightgrid_password ""; set sightgrid_measure 1; set sightgrid_fog_horizon 100`,
					"devmap "+name, addBots(32), "wait 20; map_restart 0; wait 1200; sightgrid; sightgrid json")
				if got := out.status(b); !got.Fog || got.Players != 32 {
					b.Fatalf("%+v", got)
				}
				cost := out.numbers(`([\d.]+) us of`)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(cost[0], "server-µs")
				b.ReportMetric(cost[1], "fog-µs")
				b.ReportMetric(100*cost[1]/cost[0], "%added")
			}
		})
	}
}
