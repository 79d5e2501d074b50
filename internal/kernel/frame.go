package kernel

import (
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/internal/bitblock"
)

// Doubt is a wedge that some lines between two boxes may hit and others miss.
// A list of doubts keeps each occluder's wedges together, and leaves out those
// that every line hits.
type Doubt struct{ Wedge, Occluder int32 }

// Frame holds the result of classifying a node: which of its 8 × 8 pairs of boxes are
// still live, and which wedges are in doubt for each.
type Frame struct {
	Live   uint64   // the pairs that no one occluder hides
	Doubts []Doubt  // of any live pair, and perhaps of others
	Pairs  []uint64 // for each doubt, the pairs that have it

	// Rough allows fused multiply-adds, which are faster but round differently from one
	// processor to another. The boxes' slack keeps the verdicts true either way, so the
	// lines between eyes come out the same. The proof cannot allow them, because a
	// verdict that is true but weaker changes which pairs it hides.
	Rough bool

	verdicts []Verdict // scratch
}

// classifyBatch keeps the verdicts of a long list in the first-level cache.
const classifyBatch = 256

// Classify fills f for the live pairs of two groups of boxes. doubts are those that
// the level above left for the two groups as wholes.
func (f *Frame) Classify(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, live uint64) {
	f.Live, f.Doubts, f.Pairs = live, WithRoom(f.Doubts, len(doubts)), WithRoom(f.Pairs, len(doubts)+transposeSize)
	for len(doubts) > 0 && f.Live != 0 {
		f.add(wedges, TakeBatch(&doubts, classifyBatch), rows, cols)
	}
}

// WithRoom empties a buffer, and makes sure that it can take n items.
func WithRoom[T any](buffer []T, n int) []T {
	if n > cap(buffer) {
		return make([]T, 0, 2*n)
	}
	return buffer[:0]
}

// add classifies a batch of doubts, which holds whole occluders. It takes the pairs
// that they hide out of f.Live, and keeps the doubts that remain. The loops use masks
// instead of branches, because the processor could not predict the branches.
func (f *Frame) add(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup) {
	n, before, live := len(doubts), len(f.Doubts), f.Live
	f.verdicts = WithRoom(f.verdicts, n)
	verdicts, kept, pairs := f.verdicts[:n], f.Doubts[before:before+n], f.Pairs[before:before+n]
	if f.Rough {
		classifyRoughly(wedges, doubts, rows, cols, live, verdicts)
	} else {
		ClassifyWedges(wedges, doubts, rows, cols, live, verdicts)
	}

	// An occluder touches a pair that may hit all its wedges, and hides one that can miss none.
	touch, escape, current := uint64(0), ^uint64(0), int32(-1)
	for i := n - 1; i >= 0; i-- {
		another := -Bit[uint64](doubts[i].Occluder != current)
		current = doubts[i].Occluder
		live &= escape | ^(touch & another)
		touch, escape = (touch|another)&verdicts[i].MayHit, escape&^another|verdicts[i].MayMiss
		verdicts[i].MayHit = touch
	}
	live &= escape | ^touch

	// Each occluder's first verdict now holds all that it touches.
	count, current := 0, -1
	for i, d := range doubts {
		another := -Bit[uint64](d.Occluder != current)
		current = d.Occluder
		touch = touch&^another | verdicts[i].MayHit&another
		open := verdicts[i].MayMiss & touch & live
		kept[count], pairs[count] = d, open
		count += Bit[int](open != 0)
	}
	f.Live, f.Doubts, f.Pairs = live, f.Doubts[:before+count], f.Pairs[:before+count]
}

// Clip tests single lines between two sets of 64 points, and clears the bits of those
// that are blocked. f must have been classified from the boxes round those points.
// hits is scratch space. It returns the blocks that still have a clear line.
func (f *Frame) Clip(wedges []Wedge, rows, cols *[Lanes]PointGroup, lines, hits *Tile) uint64 {
	live, doubts, pairs := f.Live, f.Doubts, f.Pairs[:len(f.Doubts)]
	for i := 0; i < len(doubts) && live != 0; {
		// In the blocks begun, hits has the lines that hit all of the occluder's wedges so far.
		occluder, mayHit, begun := doubts[i].Occluder, live, uint64(0)
		for ; i < len(doubts) && doubts[i].Occluder == occluder; i++ {
			if blocks := pairs[i] & mayHit; blocks != 0 {
				mayHit &^= keepHits(&wedges[doubts[i].Wedge], rows, cols, blocks, begun, lines, hits)
				begun |= blocks
			}
		}
		for block := range EachBit(begun & mayHit) {
			lines[block] &^= hits[block]
			live &^= Bit[uint64](lines[block] == 0) << block
		}
	}
	return live
}

// transposeSize is the side of the squares of bits that transpose turns.
const transposeSize = 64

// Transpose turns f.Pairs from a list of pairs for each doubt into a list of doubts
// for each pair, so that DoubtsOf need not search. Afterwards, bit i of word 64k+p is
// set if pair p has doubt 64k+i.
func (f *Frame) Transpose() {
	f.Pairs = f.Pairs[:(len(f.Pairs)+transposeSize-1)/transposeSize*transposeSize]
	clear(f.Pairs[len(f.Doubts):])
	for chunk := range slices.Chunk(f.Pairs, transposeSize) {
		bitblock.TransposeSquare((*[transposeSize]uint64)(chunk))
	}
}

// DoubtsOf returns the doubts of one pair, reusing list. f must have been transposed.
func (f *Frame) DoubtsOf(pair int, list []Doubt) []Doubt {
	list = WithRoom(list, len(f.Doubts))
	for first := 0; first < len(f.Pairs); first += transposeSize {
		for has := f.Pairs[first+pair]; has != 0; has &= has - 1 {
			list = append(list, f.Doubts[first+bits.TrailingZeros64(has)])
		}
	}
	return list
}

// InDoubt returns the live pairs that have a doubt. f must not have been transposed.
func (f *Frame) InDoubt() (pairs uint64) {
	for _, p := range f.Pairs {
		pairs |= p
	}
	return pairs & f.Live
}

// TakeBatch removes size doubts from the front of a list and returns them. It takes a
// few more if that is needed to keep the last occluder's wedges together.
func TakeBatch(doubts *[]Doubt, size int) []Doubt {
	all := *doubts
	end := min(size, len(all))
	for end < len(all) && all[end].Occluder == all[end-1].Occluder {
		end++
	}
	*doubts = all[end:]
	return all[:end]
}

// The first batch of doubts for a sheet and for a tile. Each later batch is twice as long.
const (
	SheetBatch = 128
	TileBatch  = 32
)

// Touched returns those of the pairs that were classified between which an occluder may
// stop a line. f must not have been transposed.
func (f *Frame) Touched(classified uint64) uint64 { return classified&^f.Live | f.InDoubt() }
