package solid

import (
	"context"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// A map's own brushes make poor occluders, because the lines between two cells straddle the seams
// between them. So large convex solids are grown instead, through the seams and out into the void.
//
// A solid could be grown round any point, but most would never hide anything. So pairs of cells are
// tried at random, solids are grown only between those that are not hidden yet, and those that
// help are kept. These choices decide how many pairs are hidden, but can never hide a pair that is visible.

// A larger map has more walls to find. Half as many trials would hide about 1 pair in 200 fewer.
const cellsPerTrial, leastTrials, mostTrials = 400, 16, 48

// Trials run side by side in waves, each with the occluders that the waves before it found. The
// waves double up to this size. The first are small, since their trials would all grow the same few solids.
const widestWave = 8

// leastCredit is how many trial pairs an occluder must help to hide in order to be tried on all
// pairs of cells. Each one slows down every tile whose lines come near it.
const leastCredit = 2

// Fuse returns occluders that hide some regions from each other, and those of each closed
// door. The shell's faces must have been found. If ctx ends it returns early, with too few.
func (s *Shell) Fuse(ctx context.Context, regions []prover.Region, doors []*kernel.Scene, slack float32, threads int) *Occluders {
	var all stock
	helpful, others := s.fuseWorld(ctx, regions, slack, threads)
	o := &Occluders{World: all.addAll(helpful), spare: all.addAll(others)}
	closed := make([]*stock, len(doors))
	parallel.Do(threads, len(doors), func() func(int) { return func(i int) { closed[i] = s.fuseDoor(doors[i]) } })
	for _, door := range closed {
		o.Doors = append(o.Doors, all.addAll(door))
	}
	o.Set, o.list = all.set, all.Occluders
	return o
}

// fuseWorld returns the occluders that hide some regions from each other, the most useful first, and
// the others that were of any use.
func (s *Shell) fuseWorld(ctx context.Context, regions []prover.Region, slack float32, threads int) (helpful, others *stock) {
	var trials []*trial
	found, sown := new(stock), sowing{}
	for len(trials) < min(max(len(regions)/cellsPerTrial, leastTrials), mostTrials) && len(regions) > 0 && ctx.Err() == nil {
		first, count := len(trials), min(max(1, len(trials)), widestWave)
		trials = append(trials, make([]*trial, count)...)
		parallel.Do(threads, count, func() func(int) {
			p := new(prover.Prover)
			return func(n int) {
				trials[first+n] = newTrial(first+n, regions, slack)
				trials[first+n].serve(s, p, found, sown)
			}
		})
		for _, t := range trials[first:] {
			found.addNew(t.grown)
			sown.add(t.sown)
		}
		found = found.ranked(func(i int) (float32, bool) { return found.Occluders[i].Area, true })
	}

	credits := make([][]prover.Credit, len(trials))
	parallel.Do(threads, len(trials), func() func(int) {
		p := prover.Prover{Set: &found.set}
		return func(n int) {
			if p.Credits = make([]prover.Credit, len(found.Occluders)); ctx.Err() == nil {
				trials[n].prove(&p, found.doubts)
			}
			credits[n] = p.Credits
		}
	})
	pairs := make([]float32, len(found.Occluders))
	for n := range credits {
		for i := range pairs {
			pairs[i] += float32(credits[n][i].Pairs)
		}
	}
	return found.ranked(func(i int) (float32, bool) { return pairs[i], pairs[i] >= leastCredit }),
		found.ranked(func(i int) (float32, bool) { return pairs[i], pairs[i] < leastCredit })
}

// fuseDoor returns the occluders of a closed door. A door is seldom much wider than a
// cell, so it hides little until it has grown into the wall round it.
func (s *Shell) fuseDoor(door *kernel.Scene) *stock {
	const seeds = 4
	g, found := &grower{shell: s, door: newSolidSet(door)}, new(stock)
	solids := g.door.solids
	g.covered, g.extra = s.withDoor(solids)
	for _, i := range kernel.LargestFirst(len(solids), func(i int) float32 { return solids[i].bounds.Broadside() })[:min(seeds, len(solids))] {
		found.addGrown(g, g.grow(solids[i].inner), nil)
	}
	for i := range door.Occluders {
		if o := &door.Occluders[i]; o.Planes != nil && o.Area >= leastArea {
			found.addCopy(&door.OccluderSet, o)
		}
	}
	return found
}
