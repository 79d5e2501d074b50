//go:build linux

package test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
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
	// The planner remembers through a restart what it has learnt of a match, and starts afresh on a new map.
	s.checkSleeps("kaos2", 2)
	s.checkSleeps("oa_dm3", 1)
}

// checkSleeps holds the live sleeps of a map's recordings to the rules, to the
// engine's sight lines, and to what the simulator makes of the same match.
func (s *server) checkSleeps(mapName string, recordings int) {
	config := simulate.DefaultConfig(lookahead.Predict)
	config.Link = simulate.Omniscient()
	var whole *simulate.Match // the recordings so far, end to end on the server's clock
	for number := 1; number <= recordings; number++ {
		name := fmt.Sprintf("%s-%04d.csv", mapName, number)
		matches, err := simulate.Load(s.path("maps/"+mapName+".sgm"), s.path("traces/"+name))
		must(s, err)
		match := matches[0]
		live, err := match.Score(name, bytes.NewReader(s.read("decisions/"+name)), config)
		must(s, err)
		freeAt := map[int]time.Duration{}
		for _, sleep := range live.Sleeps {
			row := match.At(sleep.Player, sleep.Decided)
			if sleep.Decided < freeAt[sleep.Player] || !slices.Contains(config.Sleeps, sleep.Length) || !row.Alive || row.SeesBody != 0 {
				s.Fatalf("%s: the sleep %+v breaks the rules, or begins in sight of an opponent", name, sleep)
			}
			freeAt[sleep.Player] = sleep.Decided + sleep.Length + config.MinAwake
		}

		start := s.serverTime("traces/" + name)
		whole = s.extend(whole, match, start)
		replayed, err := whole.Run(s.Context(), config)
		must(s, err)
		var slept time.Duration
		for _, sleep := range replayed.Sleeps {
			if sleep.Decided >= start {
				slept += sleep.End - sleep.Start
			}
		}
		simulated := slept.Seconds() / live.Played.Seconds()
		report := s.Logf
		if live.Saved() < 0.05 || live.StrictAccuracy() < 0.9 || math.Abs(live.Saved()-simulated) > 0.01 {
			report = s.Errorf
		}
		report("%s: saved %.4f with a strict accuracy of %.4f; simulated, %.4f", name, live.Saved(), live.StrictAccuracy(), simulated)
	}
}

// serverTime returns when a recording began.
func (s *server) serverTime(name string) time.Duration {
	rows, err := csv.NewReader(bytes.NewReader(s.read(name))).ReadAll()
	must(s, err)
	start, err := time.ParseDuration(rows[1][slices.Index(rows[0], "server_time_ms")] + "ms")
	must(s, err)
	return start
}

// extend returns one match, which may be nil, with another after it from a time. Nobody in it fires,
// because a simulated phone wakes to do that, and a bot is never really asleep.
func (s *server) extend(first, next *simulate.Match, start time.Duration) *simulate.Match {
	joined := *next.Trace
	joined.Frames = nil
	if first != nil {
		joined.Frames = slices.Clone(first.Trace.Frames)
	}
	for _, frame := range next.Trace.Frames {
		frame.Time, frame.Rows = start+frame.Time, slices.Clone(frame.Rows)
		for i := range frame.Rows {
			frame.Rows[i].Firing = false
		}
		joined.Frames = append(joined.Frames, frame)
	}
	match, err := simulate.NewMatch(next.Matrix, &joined)
	must(s, err)
	return match
}

func TestBotsStayAwakeByDefault(t *testing.T) {
	s := newServer(t)
	s.addMatrices("oa_dm3")
	s.play("set sightgrid_record 1; map oa_dm3", addBots(2), "wait 200")
	if got := string(s.read("decisions/oa_dm3-0001.csv")); got != "time_ms,player,sleep_ms\n" {
		t.Errorf("decisions:\n%s", got)
	}
}

// BenchmarkFrameCostWith32Bots gives the processor time on the server's thread, for each 50 ms of the game. Bots have
// no lag, so a horizon of 100 ms gives fog the work that people's would. It decides for a bot 20 times a second.
func BenchmarkFrameCostWith32Bots(b *testing.B) {
	for name := range strings.SplitSeq(*benchMaps, ",") {
		for _, c := range []struct {
			hook    bool
			frameMS int
		}{{false, 50}, {true, 50}, {true, 8}} {
			b.Run(fmt.Sprintf("%s/hook=%v/sv_fps=%d", name, c.hook, 1000/c.frameMS), func(b *testing.B) {
				s := newServer(b)
				if c.hook {
					s = hookedOpenArena(b, "ioq3")
				}
				s.addMatrices(name)
				for b.Loop() {
					out := s.play(`set sightgrid_password ""; set sightgrid_measure 1; set sightgrid_fog_horizon 100`, "devmap "+name, addBots(32),
						fmt.Sprintf("wait 20; set sv_fps %d; set fixedtime %d; map_restart 0; wait %d", 1000/c.frameMS, c.frameMS, 60_000/c.frameMS),
						"sightgrid; sightgrid json")
					if got := out.status(b); !got.Fog || got.Players != 32 {
						b.Fatalf("%+v", got)
					}
					cost, frames := out.numbers(`([\d.]+) us of`), 50/float64(c.frameMS)
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(frames*cost[0], "server-µs")
					b.ReportMetric(frames*cost[1], "fog-µs")
					b.ReportMetric(100*cost[1]/cost[0], "%added")
				}
			})
		}
	}
}
