package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

const crowdSize = 64

// printLateness plays crowds until enough players have come into sight, without hindsight and
// then with it. It adds a map of its own, of steep stairs.
func (b bench) printLateness(levels []level) error {
	path := b.File("steep_stairs.bsp")
	if err := os.WriteFile(path, steepStairs(), 0o644); err != nil {
		return err
	}
	stairs, err := b.load("steep_stairs", path)
	if err != nil {
		return err
	}
	defer func() { _ = stairs.engine.Close() }()
	levels = append(slices.Clip(levels), stairs)

	fmt.Println("| map | hindsight | entries into sight | withheld pairs checked | late | moves over 800 units/s | by pad or teleporter | up stairs | up steep stairs |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|--:|")
	var verdict error
	for _, l := range levels {
		for _, hindsight := range []bool{false, true} {
			w := watch{crowd: newCrowd(l, crowdSize), server: newServer(l, crowdSize, hindsight), hindsight: hindsight, inSight: make([]bool, crowdSize*crowdSize)}
			for w.entries*len(levels) < *entries {
				if err := w.step(); err != nil {
					return err
				}
			}
			fmt.Printf("| %s | %v | %d | %d | %d | %d | %d | %d | %d |\n", l.name, hindsight, w.entries, w.checked, w.late, w.fast, w.flung, w.steps, w.steep)
			if w.late > 0 {
				verdict = errLate
			}
		}
	}
	return verdict
}

// steepStairs returns a map with a plateau, which hides those on it from those below. Its
// sides are flights that rise by 2, 4, 8 and 16 units for each one along.
func steepStairs() []byte {
	type v = testmap.V
	const half, height = 256, 256
	b := testmap.New()
	b.Room(v{-640, -640, 0}, v{640, 640, 512}, testmap.Stone)
	b.Box(v{-half, -half, 0}, v{half, half, height}, testmap.Stone)
	b.Stairs(v{-half - height/2, -half, 0}, v{-half, half, height}, testmap.East, testmap.Stone)
	b.Stairs(v{half, -half, 0}, v{half + height/4, half, height}, testmap.West, testmap.Stone)
	b.Stairs(v{-half, -half - height/8, 0}, v{half, -half, height}, testmap.North, testmap.Stone)
	b.Stairs(v{-half, half, 0}, v{half, half + height/16, height}, testmap.South, testmap.Stone)
	b.Spawn(v{-500, -500, 0}, 0)
	return b.Bytes()
}

// A watch compares what is on each client's screen with what the client was sent.
//
// At a ping of 50 ms, a client's own player is two frames ahead of the others on its screen.
// The moment when it shows the others as they were in one frame ends the life of the snapshot
// before, and begins that frame's own. Both must have whoever is in sight. With hindsight, who
// is in each is decided a frame later.
type watch struct {
	*crowd
	server
	hindsight bool
	history   []moment // the last four frames, the oldest first
	inSight   []bool   // by viewer and other

	entries, checked, late int
}

type moment struct {
	players []engine.Player
	runners []runner
	sent    []bool
}

func (w *watch) step() error {
	if err := w.advance(); err != nil {
		return err
	}
	now := moment{slices.Clone(w.players), slices.Clone(w.runners), make([]bool, len(w.inSight))}
	w.decide(now.players, now.runners, now.sent)
	if w.history = append(w.history, now); len(w.history) < 4 {
		return nil
	}
	shown, ending, beginning := w.history[1], w.history[0], w.history[1]
	if w.hindsight {
		ending, beginning = w.history[1], w.history[2]
	}
	w.history = w.history[1:]

	var looks [2][]look // of the pairs that were sent, and of the others
	var pairs [2][]int
	for pair := range w.inSight {
		viewer, other := pair/crowdSize, pair%crowdSize
		// A client does not predict its own teleport or respawn, so it is not yet where the viewer is.
		if viewer == other || w.runners[viewer].moved > w.frame-3 {
			w.inSight[pair] = true
			continue
		}
		// Nor does it draw another across one, so the snapshot that is ending has them elsewhere.
		arrives := shown.runners[other].moved == w.frame-2
		list := 1
		if (ending.sent[pair] || arrives) && beginning.sent[pair] {
			list = 0
		}
		looks[list], pairs[list] = append(looks[list], w.look(&now.players[viewer], &shown.players[other])), append(pairs[list], pair)
	}
	if err := w.countEntries(looks[0], pairs[0]); err != nil {
		return err
	}
	return w.checkWithheld(looks[1], pairs[1], &ending)
}

// countEntries goes by one line, to the middle of the body.
func (w *watch) countEntries(looks []look, pairs []int) error {
	open, err := anyOpen(w.engine, looks, middle, middle)
	for i := range open {
		if open[i] && !w.inSight[pairs[i]] {
			w.entries++
		}
		w.inSight[pairs[i]] = open[i]
	}
	return err
}

// checkWithheld goes by all nine lines, for the pairs that the PVS would let through.
func (w *watch) checkWithheld(looks []look, pairs []int, ending *moment) error {
	offered, err := inPVS(w.engine, looks)
	if err != nil {
		return err
	}
	count := 0
	for i, pair := range pairs {
		if w.inSight[pair] = false; offered[i] {
			looks[count], pairs[count] = looks[i], pair
			count++
		}
	}
	open, err := anyOpen(w.engine, looks[:count], 0, middle)
	w.checked += count
	for i := range open {
		if open[i] {
			if w.late++; w.late <= 5 {
				viewer, other := &ending.players[pairs[i]/crowdSize], &ending.players[pairs[i]%crowdSize]
				log.Printf("late on %s: %+v, from %v at %v and %v at %v", w.name, looks[i], viewer.Origin, viewer.Velocity, other.Origin, other.Velocity)
			}
		}
	}
	return err
}
