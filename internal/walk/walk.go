package walk

import (
	"context"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Walker takes tasks from the queue and works them out. Each thread has its own.
type Walker struct {
	tracer
	Upper                  kernel.Frame
	doubts                 []kernel.Doubt
	lines                  sheet
	Open, EyeToEye, Closed sight
	prover                 SheetProver // nil without a proof
	doorTiles              [kernel.TileSize][]DoorTile
}

func newWalker(shared *work) *Walker {
	w := &Walker{tracer: tracer{work: shared}}
	if w.proof != nil {
		w.prover = w.proof.NewSheetProver(w)
	}
	return w
}

func (w *Walker) run(ctx context.Context) {
	for t, ok := w.queue.next(false); ok; t, ok = w.queue.next(true) {
		doubts := w.world
		if t.parent != nil {
			w.doubts = t.parent.DoubtsOf(t.pair, w.doubts)
			doubts = w.doubts
			w.queue.release(t.parent)
		}
		switch {
		case ctx.Err() != nil:
		case t.Level > kernel.SheetLevel:
			w.divide(t.Node, doubts)
		default:
			w.visitSheet(t.Node, doubts, bitblock.Rows(1<<t.endRow-1<<t.firstRow))
			w.settleRows(t.Node, t.Row*kernel.Lanes+t.firstRow, t.Row*kernel.Lanes+t.endRow)
		}
	}
}

// divide settles the children of n that one occluder hides, and queues the rest.
func (w *Walker) divide(n kernel.Node, doubts []kernel.Doubt) {
	pairs := w.RegionTree.PairsOf(n)
	w.Classify(&w.Upper, &w.RegionTree, n, doubts, pairs)
	for pair := range kernel.EachBit(pairs &^ w.Upper.Live) {
		w.settle(n.Child(pair))
	}
	if w.Upper.Live != 0 {
		w.Upper.Transpose()
		w.queue.push(n, &w.Upper)
	}
}

// visitSheet works out the given tiles of a sheet and hands them to the sink.
func (w *Walker) visitSheet(n kernel.Node, doubts []kernel.Doubt, tiles uint64) {
	clear(w.Open.Blocks[:])
	for tile := range kernel.EachBit(tiles & w.RegionTree.PairsOf(n)) {
		w.Open.Blocks[tile] = w.RegionTree.PairsOf(n.Child(tile))
	}
	if w.proof == nil {
		w.TraceEyes(n, doubts, &w.Open)
	} else {
		w.prover.ProveSheet(n, doubts)
	}
	seen := kernel.Occupied(&w.Open.Blocks)
	for door := 0; door < len(w.Doors) && seen != 0; door++ {
		w.closeDoor(n, door, seen)
	}
	for tile := range kernel.EachBit(seen) {
		at, found := n.Child(tile), Found{Visible: &w.Open.Tiles[tile], Doors: w.doorTiles[tile]}
		if w.proof != nil {
			found.EyeToEye = &w.EyeToEye.Tiles[tile]
		}
		w.sink.Tile(at.Row, at.Col, found)
		w.doorTiles[tile] = w.doorTiles[tile][:0]
	}
}

// sight is which cells see which in one sheet.
type sight struct {
	Blocks [kernel.TileSize]uint64      // for each tile, the blocks with a visible pair
	Tiles  [kernel.TileSize]kernel.Tile // meaningful for tiles that have such a block
}

// TraceEyes fills out with the clear lines between eyes. On entry, out.blocks says
// which blocks to trace.
func (w *Walker) TraceEyes(n kernel.Node, doubts []kernel.Doubt, out *sight) {
	w.lines.live = out.Blocks
	w.trace(n, doubts, &w.lines)
	out.Blocks = w.lines.live
	for tile := range kernel.EachBit(kernel.Occupied(&out.Blocks)) {
		w.lines.tile(tile, &out.Tiles[tile])
		if at := n.Child(tile); (at.Row+1)*kernel.TileSize > w.EyeTree.Counts[kernel.BlockLevel] {
			for block := range kernel.EachBit(out.Blocks[tile]) {
				out.Tiles[tile][block] &= w.EyeTree.PairsOf(at.Child(block))
			}
			out.Blocks[tile] = kernel.Occupied(&out.Tiles[tile])
		}
	}
}
