package solid

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// fuser chooses the proof's occluders. A map's own brushes make poor ones, because the
// lines between two cells straddle the seams between them. So the fuser grows large
// convex solids, through the seams and out into the void.
//
// A solid could be grown round any point, but most would never hide anything. So the
// fuser tries pairs of cells at random, grows solids only between those that are not
// hidden yet, and in the end keeps the ones that helped. Its choices decide how many
// pairs are hidden, but can never hide a pair that is visible.
type fuser struct {
	shell  *Shell
	grower grower
	seeder seeder
	prover prover.Prover

	occluders kernel.OccluderSet
	set       prover.Set
	doubts    []kernel.Doubt
}

// How hard the fuser looks. Twice the effort hides about 1 more pair in 200.
const (
	trialTiles = 24 // tiles of random pairs
	servings   = 6  // in each block of a trial, the number of pairs for which an occluder is grown

	// leastCredit is how many trial pairs an occluder must help to hide in order to be
	// kept. Each one that is kept slows down every tile whose lines come near it.
	leastCredit = 2
)

// Fuse returns occluders that hide some regions from each other, and those of each closed
// door. The shell's faces must have been found. If ctx ends it returns early, with too few.
func (s *Shell) Fuse(ctx context.Context, regions []prover.Region, doors []*kernel.Scene, slack float32, threads int) *Occluders {
	f := &fuser{shell: s, grower: grower{shell: s}, seeder: seeder{shell: s, grown: map[seedCube][][]geom.Plane{}}}
	f.prover.Set = &f.set
	o := &Occluders{World: f.fuseWorld(ctx, regions, slack, threads)}
	for _, door := range doors {
		o.Doors = append(o.Doors, f.fuseDoor(door))
	}
	o.Set, o.list = f.set, f.occluders.Occluders
	return o
}

// trial is a tile of random pairs.
type trial struct {
	regions [2][kernel.TileSize]prover.Region // of its rows, and of its columns
	strips  [2]prover.OwnStrip
	hidden  kernel.Tile // the pairs that were hidden by the end of serve
}

// draw chooses the trial's cells. It picks a random focus, and then takes for each eight rows
// or columns the nearest to it of nearestOf random cells. Players seek each other out, so pairs
// that are close together matter more than their number suggests. The eight are drawn from that
// cell's neighbourhood, because a block whose cells lie together is much quicker to prove.
func (t *trial) draw(regions []prover.Region, nearestOf int, slack float32, random *rand.Rand) {
	// The lesser of two random numbers favours the floor's cells, which come first and
	// are where players mostly are.
	pick := func() int { return min(random.IntN(len(regions)), random.IntN(len(regions))) }
	focus := &regions[pick()].Eyes
	for side := range t.regions {
		for group := range slices.Chunk(t.regions[side][:], kernel.Lanes) {
			cell := pick()
			for range nearestOf - 1 {
				if other := pick(); geom.Separation(focus, &regions[other].Eyes) < geom.Separation(focus, &regions[cell].Eyes) {
					cell = other
				}
			}
			first := cell / kernel.TileSize * kernel.TileSize
			for i := range group {
				group[i] = regions[first+random.IntN(min(kernel.TileSize, len(regions)-first))]
			}
		}
		t.strips[side].Load(t.regions[side][:], slack)
	}
}

// fuseWorld returns the doubts of the occluders that hide some regions from each
// other, the most useful first.
func (f *fuser) fuseWorld(ctx context.Context, regions []prover.Region, slack float32, threads int) []kernel.Doubt {
	random, trials := rand.New(rand.NewPCG(1, 1)), make([]trial, trialTiles)
	for n := 0; n < len(trials) && len(regions) > 0 && ctx.Err() == nil; n++ {
		trials[n].draw(regions, 1<<(n%4), slack, random)
		f.serve(&trials[n], random)
		f.rank(func(i int) float32 { return f.occluders.Occluders[i].Area })
	}
	credits := make([][]prover.Credit, len(trials))
	parallel.Do(threads, len(trials), func() func(int) {
		p := prover.Prover{Set: &f.set}
		return func(n int) {
			if p.Credits = make([]prover.Credit, len(f.occluders.Occluders)); ctx.Err() == nil {
				p.MaySee(f.doubts, &trials[n].strips[0], &trials[n].strips[1], trials[n].hidden)
			}
			credits[n] = p.Credits
		}
	})
	f.rank(func(i int) float32 {
		var pairs int32
		for n := range credits {
			pairs += credits[n][i].Pairs
		}
		return float32(pairs / leastCredit)
	})
	return f.doubts
}

// serve grows occluders for some of a trial's pairs that are not hidden yet.
func (f *fuser) serve(t *trial, random *rand.Rand) {
	open := f.prover.MaySee(f.doubts, &t.strips[0], &t.strips[1], kernel.FullTile)
	var served kernel.Tile
	for range servings {
		before := len(f.doubts)
		for block := range kernel.EachBit(kernel.Occupied(&open)) {
			turn, fresh := random.IntN(kernel.TileSize), open[block]&^served[block]
			if fresh == 0 {
				continue
			}
			pair := (bits.TrailingZeros64(bits.RotateLeft64(fresh, -turn)) + turn) % kernel.TileSize
			served[block] |= 1 << pair
			for _, s := range f.seeder.between(&t.regions[0][block/kernel.Lanes*kernel.Lanes+pair/kernel.Lanes], &t.regions[1][block%kernel.Lanes*kernel.Lanes+pair%kernel.Lanes]) {
				f.seeder.note(s, f.addGrown(s))
			}
		}
		open = f.prover.MaySee(f.doubts[before:], &t.strips[0], &t.strips[1], open)
	}
	for block := range open {
		t.hidden[block] = ^open[block]
	}
}

// rank sorts f.doubts by the falling worth of their occluders, and leaves out the
// occluders that are worth nothing.
func (f *fuser) rank(worth func(occluder int) float32) {
	f.doubts = f.doubts[:0]
	for _, i := range kernel.LargestFirst(len(f.occluders.Occluders), worth) {
		if worth(int(i)) > 0 {
			f.doubts = f.occluders.Occluders[i].AppendDoubts(f.doubts, i)
		}
	}
}

// fuseDoor returns the doubts of a closed door. A door is seldom much wider than a
// cell, so it hides little until it has grown into the wall round it.
func (f *fuser) fuseDoor(door *kernel.Scene) []kernel.Doubt {
	const seeds = 4
	f.grower.door, f.doubts = newSolidSet(door), nil
	solids := f.grower.door.solids
	f.grower.covered, f.grower.extra = f.shell.withDoor(solids)
	for _, i := range kernel.LargestFirst(len(solids), func(i int) float32 { return solids[i].bounds.Broadside() })[:min(seeds, len(solids))] {
		f.addGrown(solids[i].inner)
	}
	for i := range door.Occluders {
		if o := &door.Occluders[i]; o.Planes != nil && o.Area >= leastArea {
			f.addCopy(&door.OccluderSet, o)
		}
	}
	return f.doubts
}

// addGrown grows a solid round a seed and returns its planes. The solid becomes an
// occluder, unless an identical one is listed already.
func (f *fuser) addGrown(seed geom.XYZ) []geom.Plane {
	planes := f.grower.grow(seed)
	listed := func(d kernel.Doubt) bool {
		o := &f.occluders.Occluders[d.Occluder]
		return d.Wedge == o.First && slices.Equal(o.Planes, planes)
	}
	if len(planes) == 0 || slices.ContainsFunc(f.doubts, listed) {
		return planes
	}
	h := &f.grower.hull
	h.Build(planes)
	f.occluders.AddBrush(0, planes, h)
	f.listLast()
	// The end of a wall has two edges. Lines that meet the wall square on may escape
	// past either, so neither counts as a post. A flat slice through the middle of the
	// wall has only one edge there, so it is added as an occluder too.
	if slice := f.grower.middleSlice(); len(slice) == 4 && f.occluders.AddFacet(0, slice...) {
		f.listLast()
	}
	return planes
}

// addCopy takes one of a scene's own occluders into the proof as it is.
func (f *fuser) addCopy(from *kernel.OccluderSet, o *kernel.Occluder) {
	copied := *o
	copied.First = int32(len(f.occluders.Wedges))
	f.occluders.Wedges = append(f.occluders.Wedges, from.Wedges[o.First:o.End]...)
	f.occluders.Add(&copied)
	f.listLast()
}

// listLast appends the newest occluder to f.doubts and its wedges to f.set. It does
// nothing if that is done already, as when a solid had no volume and was left out.
func (f *fuser) listLast() {
	if all := f.occluders.Wedges; len(all) > len(f.set.Wedges) {
		last := len(f.occluders.Occluders) - 1
		f.doubts = f.occluders.Occluders[last].AppendDoubts(f.doubts, int32(last))
		for f.set.Wedges, f.set.Occluders = all, last+1; len(f.set.Posts) < len(all); {
			f.set.Posts = append(f.set.Posts, prover.PostOf(&all[len(f.set.Posts)]))
		}
	}
}
