package prover

import (
	"math/bits"

	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Set is the wedges of the proof's occluders, and the post of each.
type Set struct {
	Wedges    []kernel.Wedge
	Posts     []Post
	Occluders int
}

// Prover is the last step of the proof. It tests the single pairs of one tile against
// the occluders that were still in doubt for the tile as a whole. A pair is hidden if
// every line from either cell's eyes to the other's bodies hits all the wedges of one
// occluder, or if no such line can pass the gate between two. Each thread has its own.
type Prover struct {
	Set          *Set
	frame, alone kernel.Frame
	stops        kernel.Stops
	escapes      []kernel.Escapes // for each doubt of the occluder in hand
	posts        passedPosts
	Credits      []Credit // by occluder, or nil if they are not wanted
	verdicts     []kernel.Verdict
}

// Credit is what an occluder has helped to hide.
type Credit struct {
	Pairs  int32
	Blocks uint64
}

// ProveTile removes from some blocks of a tile the pairs that the doubts hide.
func (p *Prover) ProveTile(doubts []kernel.Doubt, rows, cols Strip, blocks uint64, pairs *kernel.Tile) {
	p.posts.counts = Mark{}
	p.ProveMore(doubts, rows, cols, blocks, pairs)
}

// ProveMore goes on with the tile of the last ProveTile, and with some of the pairs that it left.
// The further doubts may hide a pair together with an occluder that has been tried already.
// Doubts are taken in growing batches, since the first few hide most blocks whole.
func (p *Prover) ProveMore(doubts []kernel.Doubt, rows, cols Strip, blocks uint64, pairs *kernel.Tile) {
	live := blocks
	for size := kernel.TileBatch; len(doubts) > 0 && live != 0; size *= 2 {
		batch := kernel.TakeBatch(&doubts, size)
		p.frame.Classify(p.Set.Wedges, batch, rows.Blocks, cols.Blocks, live)
		if p.Credits != nil {
			p.creditWhole(batch, rows, cols, live&^p.frame.Live, pairs)
		}
		live = p.frame.Live
		// An occluder that no line between the cells' cores can hit meets only the block's
		// outermost lines. It hides no pair alone, and seldom one with another.
		kept := p.frame.Doubts
		p.verdicts = kernel.WithRoom(p.verdicts, len(kept))[:len(kept)]
		kernel.ClassifyWedges(p.Set.Wedges, kept, rows.Cores, cols.Cores, live, p.verdicts)
		for first, end := 0, 0; first < len(kept) && live != 0; first = end {
			hopeful := live
			for ; end < len(kept) && kept[end].Occluder == kept[first].Occluder; end++ {
				hopeful &= p.verdicts[end].MayHit
			}
			if hopeful != 0 {
				live &^= p.tryOccluder(kept[first:end], p.frame.Pairs[first:end], &rows, &cols, hopeful, pairs)
			}
		}
	}
	for block := range kernel.EachBit(blocks &^ live) {
		pairs[block] = 0
	}
}

// tryOccluder tests one occluder on the hopeful blocks. It removes the pairs that the
// occluder hides alone or with an earlier one. blocksOf gives, for each of its doubts, the
// blocks that have that doubt. It returns the blocks that are left empty.
func (p *Prover) tryOccluder(doubts []kernel.Doubt, blocksOf []uint64, rows, cols *Strip, hopeful uint64, pairs *kernel.Tile) (emptied uint64) {
	if len(doubts) > len(p.escapes) {
		p.escapes = make([]kernel.Escapes, 2*len(doubts))
	}
	var begun uint64
	for i, d := range doubts {
		if blocks := blocksOf[i] & hopeful; blocks != 0 {
			isPost := -kernel.Bit[uint64](p.Set.Posts[d.Wedge].axis >= 0)
			hopeful &^= kernel.KeepStops(&p.Set.Wedges[d.Wedge], rows.Cells, cols.Cells, blocks, begun, isPost, pairs, &p.stops, &p.escapes[i])
			begun |= blocks
		}
	}
	if hopeful &= begun; hopeful == 0 {
		return 0
	}
	for block := range kernel.EachBit(hopeful) {
		p.credit(doubts[0].Occluder, block, p.stops.All[block])
		pairs[block] &^= p.stops.All[block]
		emptied |= kernel.Bit[uint64](pairs[block] == 0) << block
	}
	for i, d := range doubts {
		at, e := &p.Set.Posts[d.Wedge], &p.escapes[i]
		var escaping uint64
		for block := range kernel.EachBit(blocksOf[i] & hopeful &^ emptied & -kernel.Bit[uint64](at.axis >= 0)) {
			escaping |= kernel.Bit[uint64](e.Pairs[block]&p.stops.Nearly[block]&pairs[block] != 0) << block
		}
		for block := range kernel.EachBit(escaping) {
			past, onLeft := e.Pairs[block]&p.stops.Nearly[block]&pairs[block], at.leftOf(e.RowAbove[block/kernel.Lanes])
			for past != 0 {
				side := kernel.Bit[int](past&onLeft == 0)
				these := past & (onLeft ^ -uint64(side))
				pairs[block], past = pairs[block]&^p.pass(at, d.Occluder, these, side, block, rows, cols), past&^these
			}
			emptied |= kernel.Bit[uint64](pairs[block] == 0) << block
		}
	}
	return emptied
}

// creditWhole credits, for each of some blocks, the first occluder of a batch that hides all of it.
func (p *Prover) creditWhole(batch []kernel.Doubt, rows, cols Strip, blocks uint64, pairs *kernel.Tile) {
	for blocks != 0 && len(batch) > 0 {
		one := kernel.TakeBatch(&batch, 1)
		p.alone.Classify(p.Set.Wedges, one, rows.Blocks, cols.Blocks, blocks)
		for block := range kernel.EachBit(blocks &^ p.alone.Live) {
			p.credit(one[0].Occluder, block, pairs[block])
		}
		blocks = p.alone.Live
	}
}

// credit records that an occluder has helped to hide some pairs of a block.
func (p *Prover) credit(occluder int32, block int, hidden uint64) {
	if p.Credits != nil && hidden != 0 {
		p.Credits[occluder].Pairs += int32(bits.OnesCount64(hidden))
		p.Credits[occluder].Blocks |= 1 << block
	}
}
