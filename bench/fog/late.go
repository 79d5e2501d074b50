package main

import (
	"fmt"
	"log"
	"slices"

	"github.com/sightgrid/sightgrid/internal/testkit/engine"
)

const crowdSize = 64

// printLateness plays crowds until enough players have come into sight.
func printLateness(levels []level) error {
	fmt.Println("| map | entries into sight | withheld pairs checked | late | moves over 800 units/s | by pad or teleporter | up stairs |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|")
	var verdict error
	for _, l := range levels {
		w := watch{crowd: newCrowd(l, crowdSize), server: newServer(l, crowdSize), inSight: make([]bool, crowdSize*crowdSize)}
		for w.entries*len(levels) < *entries {
			if err := w.step(); err != nil {
				return err
			}
		}
		fmt.Printf("| %s | %d | %d | %d | %d | %d | %d |\n", l.name, w.entries, w.checked, w.late, w.fast, w.flung, w.steps)
		if w.late > 0 {
			verdict = errLate
		}
	}
	return verdict
}

// A watch compares what is on each client's screen with what the client was sent.
//
// At a ping of 50 ms, a client's own player is two frames ahead of the others on its screen.
// So the moment when it shows the others as they were in one frame ends the life of the
// snapshot before, and begins that frame's own. Both must have whoever is in sight.
type watch struct {
	*crowd
	server
	history []moment // the last four frames, the oldest first
	inSight []bool   // by viewer and other

	entries, checked, late int
}

type moment struct {
	players []engine.Player
	sent    []bool
}

func (w *watch) step() error {
	if err := w.advance(); err != nil {
		return err
	}
	now := moment{slices.Clone(w.players), make([]bool, len(w.inSight))}
	w.decide(now.players, now.sent)
	if w.history = append(w.history, now); len(w.history) < 4 {
		return nil
	}
	ending, shown := w.history[0], w.history[1]
	w.history = w.history[1:]

	var looks [2][]look // of the pairs that were sent, and of the others
	var pairs [2][]int
	for pair := range w.inSight {
		viewer, other := pair/crowdSize, pair%crowdSize
		// A respawn is the server's doing, and is no entry either.
		if viewer == other || max(w.runners[viewer].born, w.runners[other].born) > w.frame-3 {
			w.inSight[pair] = true
			continue
		}
		list := 1
		if ending.sent[pair] && shown.sent[pair] {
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
