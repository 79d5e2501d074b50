package main

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

var pings = [...]time.Duration{50 * time.Millisecond, 100 * time.Millisecond, 200 * time.Millisecond}

var cpma = grid.ProMovement()

// A tally is how one method did at one ping.
type tally struct {
	simulate.FogTotals
	entries, lateEntries int // enemies who were not in sight in the frame before
}

// shares has, for each ping, a tally for fog and one for the corner-line method.
type shares [len(pings)][2]tally

func (s *shares) add(other *shares) {
	for p := range s {
		for method := range s[p] {
			t, o := &s[p][method], &other[p][method]
			t.Add(o.FogTotals)
			t.entries, t.lateEntries = t.entries+o.entries, t.lateEntries+o.lateEntries
		}
	}
}

func (s *shares) late() (pairs int) {
	for p := range s {
		pairs += s[p][0].Late
	}
	return pairs
}

func (s *shares) print(name string) {
	fmt.Printf("| %s | %d | %d |", name, s[0][0].Unseen, s[0][0].entries)
	for p := range s {
		fmt.Printf(" %.1f%% |", 100*s[p][0].WithheldShare())
	}
	fmt.Printf(" %d |", s.late())
	for _, p := range [...]int{0, len(s) - 1} {
		t := &s[p][1]
		fmt.Printf(" %.1f%% | %.1f%% |", 100*t.WithheldShare(), 100*float64(t.lateEntries)/float64(max(t.entries, 1)))
	}
	fmt.Println()
}

func (b bench) printShares(levels []level) error {
	fmt.Println("| map | unseen | entries into sight | withheld: 50 ms | 100 ms | 200 ms | late | corner lines, 50 ms: withheld | entries late | 200 ms: withheld | entries late |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	var byBots, byPeople shares
	for _, l := range levels {
		if err := replayAll(l, []*simulate.Match{l.bots}, grid.Movement{}, &byBots); err != nil {
			return err
		}
	}
	byBots.print("**bots**")
	if *people != "" {
		archives, _ := filepath.Glob(filepath.Join(*people, "*.pk3"))
		for _, path := range archives {
			if err := b.replayPeople(path, &byPeople); err != nil {
				return err
			}
		}
		byPeople.print("**people**")
	}
	if byBots.late()+byPeople.late() > 0 {
		return errLate
	}
	return nil
}

// replayPeople replays the matches that lie beside a map's archive.
func (b bench) replayPeople(archive string, pool *shares) error {
	stem := strings.TrimSuffix(archive, ".pk3")
	l, err := b.load(filepath.Base(stem), archive)
	if err != nil {
		return err
	}
	defer func() { _ = l.engine.Close() }()
	traces, _ := filepath.Glob(stem + "-*.csv.gz")
	matches := make([]*simulate.Match, len(traces))
	for i, path := range traces {
		if matches[i], err = l.match(path); err != nil {
			return err
		}
	}
	return replayAll(l, matches, cpma, pool)
}

// replayAll prints the row of one map, and adds it to the pool.
func replayAll(l level, matches []*simulate.Match, movement grid.Movement, pool *shares) error {
	var row shares
	for _, match := range matches {
		r := replay{level: l, Match: match}
		for p, ping := range pings {
			if err := r.run(simulate.FogConfig{Ping: ping, Movement: movement}, &row[p], p != 1); err != nil {
				return err
			}
		}
	}
	row.print(l.name)
	pool.add(&row)
	return nil
}

// A replay judges one match by the engine's lines. Its lists have an item for each of pairs.
type replay struct {
	level
	*simulate.Match
	pairs         []simulate.FogPair
	seen, offered []bool // by the viewer; by the PVS
}

func (r *replay) run(config simulate.FogConfig, tallies *[2]tally, withCorners bool) error {
	r.pairs = r.pairs[:0]
	config.OnPair = func(p simulate.FogPair) { r.pairs = append(r.pairs, p) }
	if _, err := r.Fog(context.Background(), config); err != nil {
		return err
	}
	if r.seen == nil {
		if err := r.findTruth(); err != nil {
			return err
		}
	}
	r.count(&tallies[0], func(i int) bool {
		p := r.pairs[i]
		if !p.Reason.Sent() && r.seen[i] {
			viewer, other := r.rows(p)
			log.Printf("late in %s at %v, ping %v: %+v was not sent %+v", r.Trace.Name, r.Trace.Frames[p.Frame].Time, config.Ping, *viewer, *other)
		}
		return p.Reason.Sent()
	})
	if !withCorners {
		return nil
	}
	sent, err := r.cornerLines(config)
	if err == nil {
		r.count(&tallies[1], func(i int) bool { return sent[i] })
	}
	return err
}

func (r *replay) rows(p simulate.FogPair) (viewer, other *trace.Row) {
	frame := &r.Trace.Frames[p.Frame]
	return frame.Row(p.Viewer), frame.Row(p.Other)
}

func (r *replay) look(viewer, other mgl32.Vec3) look {
	return r.level.look(&engine.Player{Origin: viewer}, &engine.Player{Origin: other})
}

// findTruth fills in seen and offered. A trace knows of doors, but says only that one of two
// players sees the other. The engine's lines say which.
func (r *replay) findTruth() error {
	var all, glimpsed []look
	var asked []int
	r.seen = make([]bool, len(r.pairs))
	for i, p := range r.pairs {
		viewer, other := r.rows(p)
		all = append(all, r.look(viewer.Origin, other.Origin))
		if r.seen[i] = viewer.SeesEye>>p.Other&1 != 0; !r.seen[i] && viewer.SeesBody>>p.Other&1 != 0 {
			glimpsed, asked = append(glimpsed, all[i]), append(asked, i)
		}
	}
	open, err := anyOpen(r.engine, glimpsed, 0, middle)
	if err != nil {
		return err
	}
	for j, i := range asked {
		r.seen[i] = open[j]
	}
	if r.offered, err = inPVS(r.engine, all); err == nil && r.Trace.Has.InPVS {
		for i, p := range r.pairs {
			viewer, _ := r.rows(p)
			r.offered[i] = viewer.InPVS>>p.Other&1 != 0
		}
	}
	return err
}

// cornerLines says whom ET: Legacy's method sends, with the player's own box. It traces
// lines to the box's corners now, and again as both players will be in 0.1 s.
func (r *replay) cornerLines(config simulate.FogConfig) ([]bool, error) {
	var looks []look
	var asked []int
	for i, p := range r.pairs {
		if r.offered[i] || r.seen[i] {
			viewer, other := r.rows(p)
			viewer = r.Heard(viewer.Player, p.Frame, config.Client()).Row
			ahead := func(row *trace.Row) mgl32.Vec3 { return row.Origin.Add(row.Velocity.Mul(0.1)) }
			looks, asked = append(looks, r.look(viewer.Origin, other.Origin), r.look(ahead(viewer), ahead(other))), append(asked, i)
		}
	}
	open, err := anyOpen(r.engine, looks, 0, corners-1)
	sent := make([]bool, len(r.pairs))
	for j := 0; j < len(asked) && err == nil; j++ {
		sent[asked[j]] = open[2*j] || open[2*j+1]
	}
	return sent, err
}

func (r *replay) count(t *tally, sent func(pair int) bool) {
	lastSeen := map[[2]int]int{} // the frame after that in which a viewer last saw another
	for i, p := range r.pairs {
		states := [2]simulate.FogState{simulate.Withheld, simulate.SentUnseen}
		if r.seen[i] {
			states = [2]simulate.FogState{simulate.Late, simulate.InSight}
		}
		state := states[0]
		if sent(i) {
			state = states[1]
		}
		t.Count(state, r.offered[i])
		if key := [2]int{p.Viewer, p.Other}; r.seen[i] {
			if lastSeen[key] != p.Frame {
				t.entries++
				if state == simulate.Late {
					t.lateEntries++
				}
			}
			lastSeen[key] = p.Frame + 1
		}
	}
}
