package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/simulate"
)

// printCosts times every frame's decisions, for every pair, among many players.
// Beside that it times 16 of the engine's traces for each pair that was withheld.
func printCosts(levels []level) error {
	fmt.Println("| players | pairs withheld | a frame's decisions: mean | 99th percentile | 16 traces for each withheld pair | ratio | worst map |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|--:|")
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, players := range []int{32, 64} {
		var all cost
		var worst float64
		for _, l := range levels {
			c, err := measure(l, players)
			if err != nil {
				return err
			}
			all = cost{append(all.frames, c.frames...), all.ours + c.ours, all.traces + c.traces, all.withheld + c.withheld}
			worst = max(worst, c.ratio())
		}
		slices.Sort(all.frames)
		frames := len(all.frames)
		millis := func(total time.Duration, frames int) float64 { return total.Seconds() * 1000 / float64(frames) }
		fmt.Printf("| %d | %d | %.2f ms | %.2f ms | %.2f ms | %.3f | %.3f |\n", players, all.withheld/frames,
			millis(all.ours, frames), millis(all.frames[frames*99/100], 1), millis(all.traces, frames), all.ratio(), worst)
	}
	return nil
}

type cost struct {
	frames       []time.Duration
	ours, traces time.Duration
	withheld     int
}

func (c *cost) ratio() float64 { return float64(c.ours) / float64(c.traces) }

// measure times the traces in one frame out of so many, and takes that for the rest.
func measure(l level, count int) (total cost, err error) {
	const frames, tracedEvery = 300, 30
	s, players, sent := newServer(l, count, false), make([]engine.Player, count), make([]bool, count*count)
	for frame := range frames {
		overlay(l.bots, time.Duration(frame)*time.Second/simulate.DefaultSnapshots, players)
		start := threadTime()
		s.decide(players, nil, sent)
		spent := threadTime() - start
		total.frames, total.ours = append(total.frames, spent), total.ours+spent

		var lines []engine.Line
		for pair := range sent {
			if sent[pair] {
				continue
			}
			total.withheld++
			at := l.look(&players[pair/count], &players[pair%count])
			for n := 0; n < 2*corners && frame%tracedEvery == tracedEvery/2; n++ {
				lines = append(lines, at.line(n%corners))
			}
		}
		_, spent, err := l.engine.Trace(lines)
		if err != nil {
			return total, err
		}
		if len(lines) > 0 {
			total.traces += spent * tracedEvery
		}
	}
	return total, nil
}

// overlay fills players by laying stretches of a match over each other, since the game has no
// room for so many bots. Between two rows, a player is put on the line that joins them.
func overlay(m *simulate.Match, elapsed time.Duration, players []engine.Player) {
	t := m.Trace
	stretch := (t.End() - t.Start()) / time.Duration(len(players)/t.Players+1)
	for i := range players {
		now := t.Start() + time.Duration(i/t.Players)*stretch + elapsed
		row := m.At(i%t.Players, now)
		if row == nil {
			continue
		}
		players[i] = engine.Player{Origin: row.Origin, Velocity: row.Velocity, Command: engine.Command{Yaw: row.Yaw}}
		if next := m.At(row.Player, row.Until); next != nil && !next.Teleported {
			players[i].Origin = row.Origin.Add(next.Origin.Sub(row.Origin).Mul(float32(now-row.Time) / float32(row.Until-row.Time)))
		}
	}
}

// threadTime returns the processor time that this thread has had.
func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}
