package proof

import (
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/walk"
)

// sheetProver works out the sheets of one walker.
type sheetProver struct {
	*walk.Walker
	proof              *Proof
	prover             prover.Prover
	credits            []prover.Credit
	tileList, doorList []kernel.Doubt
}

// Fused is for [walk.Cover].
func (p *Proof) Fused() ([]kernel.Wedge, []kernel.Doubt, *kernel.Tree) {
	return p.set.Wedges, p.world, &p.tree
}

// NewSheetProver is for [walk.Cover].
func (p *Proof) NewSheetProver(w *walk.Walker) walk.SheetProver {
	return &sheetProver{Walker: w, proof: p, prover: prover.Prover{Set: &p.set}}
}

// ProveSheet fills w.open and w.EyeToEye. The large occluders of the proof hide
// most tiles at once. In the others a clear line between eyes settles a pair, and
// only the pairs that have none go through the proof.
func (w *sheetProver) ProveSheet(n kernel.Node, doubts []kernel.Doubt) {
	fused, exact := w.proof.split(doubts)
	w.Classify(&w.Upper, &w.RegionTree, n, fused, w.RegionTree.PairsOf(n))
	if n.Row >= thoroughBands {
		w.keepHelpful(n)
	}
	w.Upper.Transpose()
	for tile := range w.Open.Blocks {
		w.Open.Blocks[tile] &= -(w.Upper.Live >> tile & 1)
		w.EyeToEye.Blocks[tile] = w.Open.Blocks[tile] & w.EyeTree.PairsOf(n.Child(tile))
	}
	w.TraceEyes(n, exact, &w.EyeToEye)
	for tile := range kernel.EachBit(kernel.Occupied(&w.Open.Blocks)) {
		at, eyeToEye, visible := n.Child(tile), &w.EyeToEye.Tiles[tile], &w.Open.Tiles[tile]
		if w.EyeToEye.Blocks[tile] == 0 {
			clear(eyeToEye[:])
		}
		clear(visible[:])
		for block := range kernel.EachBit(w.Open.Blocks[tile]) {
			visible[block] = w.RegionTree.PairsOf(at.Child(block)) &^ eyeToEye[block]
		}
		w.tileList = w.Upper.DoubtsOf(tile, w.tileList)
		w.proveTile(at, w.tileList, visible)
		for block := range visible {
			visible[block] |= eyeToEye[block]
		}
		w.Open.Blocks[tile] = kernel.Occupied(visible)
	}
}

// thoroughBands is how many of the first bands are proven against every occluder,
// without keepHelpful's short cut. On most maps those bands hold all the floor cells,
// which matter most, and on no map do they take long.
const thoroughBands = 8

// keepHelpful drops from w.upper the occluders that are unlikely to hide anything.
// Many occluders reach into a tile's lines, but a few do nearly all the hiding. So it
// first proves one sample block for each tile of the sheet. A tile then keeps only the
// occluders that helped somewhere in its row or its column of tiles.
func (w *sheetProver) keepHelpful(n kernel.Node) {
	if len(w.Upper.Doubts) == 0 {
		return
	}
	w.credits = append(w.credits[:0], make([]prover.Credit, w.proof.set.Occluders)...)
	var pairs kernel.Tile
	tiles := w.Upper.Live
	for tile := range kernel.EachBit(tiles) {
		pairs[tile] = w.RegionTree.PairsOf(n.Child(tile))
	}
	w.prover.Credits = w.credits
	w.prover.ProveTile(w.Upper.Doubts, w.proof.sample(n.Row), w.proof.sample(n.Col), tiles, &pairs)
	w.prover.Credits = nil
	for i, d := range w.Upper.Doubts {
		helped := w.credits[d.Occluder].Blocks
		w.Upper.Pairs[i] &= kernel.WholeRows(helped) | bitblock.Transpose(kernel.WholeRows(bitblock.Transpose(helped)))
	}
}

// ProveTile removes from a tile the pairs that the doubts are proven to hide.
func (w *sheetProver) proveTile(n kernel.Node, doubts []kernel.Doubt, pairs *kernel.Tile) {
	// On the diagonal, the blocks above it are copied from those below.
	blocks := kernel.Occupied(pairs)
	if n.Row == n.Col {
		blocks &= kernel.LowerTriangle
	}
	w.prover.ProveTile(doubts, w.proof.strip(n.Row), w.proof.strip(n.Col), blocks, pairs)
	if n.Row == n.Col {
		kernel.Mirror(pairs)
	}
}

// ProveClosed fills w.closed by the proof. A door may stop some of a pair's lines and
// the walls the rest, so the door's occluders and the world's are tried together.
// Blocks that the door cannot affect are copied from w.open.
func (w *sheetProver) ProveClosed(n kernel.Node, door int, seen uint64) {
	for tile := range kernel.EachBit(seen) {
		at, open, closed := n.Child(tile), &w.Open.Tiles[tile], &w.Closed.Tiles[tile]
		touched := w.MayTouch(at, w.Doors[door], w.Open.Blocks[tile])
		if at.Row == at.Col {
			touched |= bitblock.Transpose(touched)
		}
		for block := range closed {
			closed[block] = open[block] & -(touched >> block & 1)
		}
		if touched != 0 {
			w.tileList = w.Upper.DoubtsOf(tile, w.tileList)
			w.doorList = append(append(w.doorList[:0], w.proof.doors[door]...), w.tileList...)
			w.proveTile(at, w.doorList, closed)
		}
		for block := range kernel.EachBit(^touched) {
			closed[block] = open[block]
		}
	}
}
