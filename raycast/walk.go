package raycast

import "context"

const lowerTriangle = 0xff7f3f1f0f070301

// walker is one worker.
type walker struct {
	tracer
	upper                      frame
	doubts, tileList, doorList []doubt
	lines                      sheet
	open, closed               sight
	doorTiles                  [TileSize][]DoorTile
}

func newWalker(p *plan) *walker { return &walker{tracer: tracer{plan: p}} }

func (w *walker) run(ctx context.Context) {
	for t, ok := w.queue.next(false); ok; t, ok = w.queue.next(true) {
		doubts := w.world
		if t.parent != nil {
			w.doubts = t.parent.doubtsOf(t.pair, w.doubts)
			doubts = w.doubts
			w.queue.release(t.parent)
		}
		switch {
		case ctx.Err() != nil:
		case t.level > sheetLevel:
			w.divide(t.node, doubts)
		default:
			w.visitSheet(t.node, doubts, laneRows(1<<t.endRow-1<<t.firstRow))
			w.settleRows(t.node, t.row*lanes+t.firstRow, t.row*lanes+t.endRow)
		}
	}
}

// pairsOf returns the pairs of boxes that n has.
func (p *plan) pairsOf(n node) uint64 {
	pairs := laneRows(p.tree.used(n.level, n.row)) & laneColumns(p.tree.used(n.level, n.col))
	if n.row == n.col && n.level > tileLevel {
		pairs &= lowerTriangle
	}
	return pairs
}

func (p *plan) classify(f *frame, n node, doubts []doubt, wanted uint64) {
	groups := p.tree.levels[n.level]
	f.classify(p.wedges, doubts, &groups[n.row], &groups[n.col], wanted)
}

// divide settles the children of n that one occluder hides, and queues the rest.
func (w *walker) divide(n node, doubts []doubt) {
	pairs := w.pairsOf(n)
	w.classify(&w.upper, n, doubts, pairs)
	for pair := range eachBit(pairs &^ w.upper.live) {
		w.settle(n.child(pair))
	}
	if w.upper.live != 0 {
		w.upper.transpose()
		w.queue.push(n, &w.upper)
	}
}

// visitSheet works out the given tiles of a sheet and hands them to the sink.
func (w *walker) visitSheet(n node, doubts []doubt, tiles uint64) {
	clear(w.open.blocks[:])
	for tile := range eachBit(tiles & w.pairsOf(n)) {
		w.open.blocks[tile] = w.pairsOf(n.child(tile))
	}
	w.solve(n, doubts, nil, &w.open)
	seen := occupied(&w.open.blocks)
	for door := 0; door < len(w.doors) && seen != 0; door++ {
		w.closeDoor(n, door, doubts, seen)
	}
	for tile := range eachBit(seen) {
		at, found := n.child(tile), Found{Visible: &w.open.tiles[tile], Doors: w.doorTiles[tile]}
		if w.samples != nil {
			found.EyeToEye = &w.open.eyeToEye[tile]
		}
		w.sink.Tile(at.row, at.col, found)
		w.doorTiles[tile] = w.doorTiles[tile][:0]
	}
}

// sight is which cells see which in one sheet.
type sight struct {
	blocks   [TileSize]uint64 // for each tile, the blocks with a visible pair
	tiles    [TileSize]Tile   // meaningful for tiles that have such a block
	eyeToEye [TileSize]Tile   // as tiles was before samples were added
}

// solve works out the blocks that out.blocks names on entry. If among is not
// nil, only the pairs that are visible there need be right.
func (w *walker) solve(n node, doubts []doubt, among, out *sight) {
	wanted := out.blocks
	w.lines.live = wanted
	w.trace(n, doubts, w.eyes, &w.lines)
	out.blocks = w.lines.live
	for tile := range eachBit(occupied(&out.blocks)) {
		w.lines.tile(tile, &out.tiles[tile])
		if at := n.child(tile); (at.row+1)*TileSize > w.cells {
			for block := range eachBit(out.blocks[tile]) {
				out.tiles[tile][block] &= w.pairsOf(at.child(block))
			}
			out.blocks[tile] = occupied(&out.tiles[tile])
		}
	}
	if w.samples != nil {
		w.addSamples(n, doubts, &wanted, among, out)
	}
}

// addSamples traces the samples of the pairs whose eyes do not see each other.
// The samples of a tile's cells make up a sheet of their own, one level down.
func (w *walker) addSamples(n node, doubts []doubt, wanted *Tile, among, out *sight) {
	w.classify(&w.upper, n, doubts, occupied(wanted))
	w.upper.transpose()
	for tile := range eachBit(w.upper.live) {
		at, visible, unseen := n.child(tile), &out.tiles[tile], &w.lines.live
		if out.blocks[tile] == 0 {
			clear(visible[:])
		}
		out.eyeToEye[tile] = *visible
		clear(unseen[:])
		for block := range eachBit(wanted[tile]) {
			unseen[block] = w.pairsOf(at.child(block)) &^ visible[block]
			if among != nil {
				unseen[block] &= among.tiles[tile][block]
			}
		}
		w.tileList = w.upper.doubtsOf(tile, w.tileList)
		w.trace(at, w.tileList, w.samples, &w.lines)
		for block, found := range unseen {
			visible[block] |= found
		}
		out.blocks[tile] = occupied(visible)
	}
}
