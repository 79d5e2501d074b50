package main

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const usualPing = 50 * time.Millisecond

// servers are the table's columns of shares. The corner-line method is tried as the first.
var servers = []struct {
	name string
	simulate.FogConfig
}{
	{"module", simulate.FogConfig{Ping: usualPing}},
	{"hook", simulate.FogConfig{Ping: usualPing, Hindsight: true}},
	{"hook, 40 snapshots", simulate.FogConfig{Ping: usualPing, Hindsight: true, Snapshots: 40}},
	{"hook, ping 100", simulate.FogConfig{Ping: 100 * time.Millisecond, Hindsight: true}},
	{"hook, ping 250", simulate.FogConfig{Ping: 250 * time.Millisecond, Hindsight: true}},
}

// A tally is how one method did.
type tally struct {
	simulate.FogTotals
	entries, lateEntries int // enemies who were not in sight in the frame before
}

// A shareTable has a row for each map: a percentage for each server, and two for the corner lines.
type shareTable struct {
	rows [][]float64
	late int
}

func printShareRow(name, unseen string, percentages []float64, late int) {
	fmt.Printf("| %s | %s |", name, unseen)
	for i, percent := range percentages {
		if i == len(servers) {
			fmt.Printf(" %d |", late)
		}
		fmt.Printf(" %.1f%% |", percent)
	}
	fmt.Println()
}

func (t *shareTable) printMedians(name string) {
	if len(t.rows) == 0 {
		return
	}
	medians := make([]float64, len(t.rows[0]))
	for i := range medians {
		var column []float64
		for _, row := range t.rows {
			column = append(column, row[i])
		}
		slices.Sort(column)
		medians[i] = (column[(len(column)-1)/2] + column[len(column)/2]) / 2
	}
	printShareRow("**median, "+name+"**", "", medians, t.late)
}

func (b bench) printShares(levels []level) error {
	fmt.Print("| map | unseen |")
	for _, s := range servers {
		fmt.Printf(" %s |", s.name)
	}
	fmt.Printf(" late | corner lines: withheld | entries late |\n|---|%s\n", strings.Repeat("--:|", len(servers)+4))
	var byBots, byPeople shareTable
	for _, l := range levels {
		if err := byBots.replay(l, []*simulate.Match{l.bots}, grid.Movement{}); err != nil {
			return err
		}
	}
	byBots.printMedians("bots")
	if *people != "" {
		archives, _ := filepath.Glob(filepath.Join(*people, "*.pk3"))
		for _, path := range archives {
			if err := b.replayPeople(path, &byPeople); err != nil {
				return err
			}
		}
	}
	byPeople.printMedians("people")
	if byBots.late+byPeople.late > 0 {
		return errLate
	}
	return nil
}

// replayPeople replays the matches that lie beside a map's archive.
func (b bench) replayPeople(archive string, table *shareTable) error {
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
	return table.replay(l, matches, grid.ProMovement())
}

// replay adds and prints the row of one map.
func (t *shareTable) replay(l level, matches []*simulate.Match, movement grid.Movement) error {
	tallies := make([]tally, len(servers))
	var corners tally
	for _, match := range matches {
		r := replay{level: l, Match: match}
		for i, s := range servers {
			s.Movement = movement
			if err := r.run(s.FogConfig, &tallies[i]); err != nil {
				return err
			}
		}
		sent, err := r.cornerLines(servers[0].FogConfig)
		if err != nil {
			return err
		}
		r.count(&corners, func(i int) bool { return sent[i] })
	}
	var row []float64
	late := 0
	for _, fog := range tallies {
		row, late = append(row, 100*fog.WithheldShare()), late+fog.Late
	}
	row = append(row, 100*corners.WithheldShare(), 100*float64(corners.lateEntries)/float64(max(corners.entries, 1)))
	t.rows, t.late = append(t.rows, row), t.late+late
	printShareRow(l.name, fmt.Sprint(corners.Unseen), row, late)
	return nil
}

// A replay judges one match by the engine's lines. Its lists have an item for each of pairs.
type replay struct {
	level
	*simulate.Match
	pairs         []simulate.FogPair
	seen, offered []bool // by the viewer; by the PVS
}

func (r *replay) run(config simulate.FogConfig, t *tally) error {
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
	r.count(t, func(i int) bool {
		p := r.pairs[i]
		if !p.Reason.Sent() && r.seen[i] {
			viewer, other := r.rows(p)
			log.Printf("late in %s at %v, ping %v: %+v was not sent %+v", r.Trace.Name, r.Trace.Frames[p.Frame].Time, config.Ping, *viewer, *other)
		}
		return p.Reason.Sent()
	})
	return nil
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
			for d, door := range r.doors {
				if r.Trace.Frames[p.Frame].ClosedDoors>>d&1 != 0 {
					all[i].doors = append(all[i].doors, door)
				}
			}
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
