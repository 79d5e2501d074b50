package solid

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// trial is a tile of random pairs, for which occluders are grown.
type trial struct {
	random  *rand.Rand
	regions [2][kernel.TileSize]prover.Region // of its rows, and of its columns
	strips  [2]prover.OwnStrip

	// What serve has found.
	open  kernel.Tile // the pairs that are not hidden
	grown *stock      // the new occluders that helped
	sown  sowing
}

// servings is, in each block of a trial, the number of pairs for which occluders are grown.
const servings = 5

// newTrial chooses the cells of the trial that has some number. It picks a random focus, and then takes for each eight
// rows or columns the nearest to it of up to eight random cells. Players seek each other out, so pairs
// that are close together matter more than their number suggests. The eight are drawn from that
// cell's neighbourhood, because a block whose cells lie together is much quicker to prove.
func newTrial(number int, regions []prover.Region, slack float32) *trial {
	random, nearestOf := rand.New(rand.NewPCG(1, uint64(number))), 1<<(number%4)
	t := &trial{random: random, sown: sowing{}}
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
	return t
}

// serve grows occluders for some of the pairs that those found so far do not hide. It only reads found and sown.
func (t *trial) serve(shell *Shell, p *prover.Prover, found *stock, sown sowing) {
	rows, cols := t.strips[0].Strip(), t.strips[1].Strip()
	t.open, p.Set, p.Credits = kernel.FullTile, &found.set, nil
	p.ProveTile(found.doubts, rows, cols, kernel.AllBits, &t.open)

	// The new occluders are numbered after the old, whose posts the prover still has.
	grown := &stock{first: int32(len(found.Occluders))}
	g, seeder := &grower{shell: shell}, seeder{shell: shell, sown: [...]sowing{sown, t.sown}}
	seeder.has = func(like likeness) bool { return found.has[like] || grown.has[like] }
	p.Set, p.Credits = &grown.set, make([]prover.Credit, grown.first)
	var served kernel.Tile
	for range servings {
		before := len(grown.doubts)
		for block := range kernel.EachBit(kernel.Occupied(&t.open)) {
			turn, fresh := t.random.IntN(kernel.TileSize), t.open[block]&^served[block]
			if fresh == 0 {
				continue
			}
			pair := (bits.TrailingZeros64(bits.RotateLeft64(fresh, -turn)) + turn) % kernel.TileSize
			served[block] |= 1 << pair
			for _, seed := range seeder.between(&t.regions[0][block/kernel.Lanes*kernel.Lanes+pair/kernel.Lanes], &t.regions[1][block%kernel.Lanes*kernel.Lanes+pair%kernel.Lanes]) {
				if seed.isGrown {
					grown.addGrown(g, seed.planes, found)
					continue
				}
				seed.isGrown, seed.planes = true, g.grow(seed.seed)
				seed.like = grown.addGrown(g, seed.planes, found)
				t.sown[cubeOf(seed.seed)] = append(t.sown[cubeOf(seed.seed)], seed)
			}
		}
		p.Credits = append(p.Credits, make([]prover.Credit, int(grown.first)+len(grown.Occluders)-len(p.Credits))...)
		p.ProveMore(grown.doubts[before:], rows, cols, kernel.Occupied(&t.open), &t.open)
	}
	t.grown = grown.ranked(func(i int) (float32, bool) { return 0, p.Credits[int(grown.first)+i].Pairs > 0 })
}

// prove proves the pairs that serve hid again, for the credits that this gives some doubts.
func (t *trial) prove(p *prover.Prover, doubts []kernel.Doubt) {
	var pairs kernel.Tile
	for block := range pairs {
		pairs[block] = ^t.open[block]
	}
	p.ProveTile(doubts, t.strips[0].Strip(), t.strips[1].Strip(), kernel.Occupied(&pairs), &pairs)
}
