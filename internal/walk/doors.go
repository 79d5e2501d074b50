package walk

import "github.com/sightgrid/sightgrid/internal/kernel"

// closeDoor works out the sheet at n again with one door closed, and appends the pairs
// that this hides to w.doorTiles. w.open must hold the sheet with every door open, and
// seen has a bit for each of its tiles that has a visible pair.
func (w *Walker) closeDoor(n kernel.Node, door int, seen uint64) {
	if seen = w.MayTouch(n, w.Doors[door], seen); seen == 0 {
		return
	}
	clear(w.Closed.Blocks[:])
	for tile := range kernel.EachBit(seen) {
		w.Closed.Blocks[tile] = w.Open.Blocks[tile]
	}
	if w.proof == nil {
		w.TraceEyes(n, w.Doors[door], &w.Closed)
	} else {
		w.prover.ProveClosed(n, door, seen)
	}
	for tile := range kernel.EachBit(seen) {
		hidden := DoorTile{Door: door}
		for block := range kernel.EachBit(w.Open.Blocks[tile]) {
			stillVisible := w.Closed.Tiles[tile][block] & -(w.Closed.Blocks[tile] >> block & 1)
			hidden.Hides[block] = w.Open.Tiles[tile][block] &^ stillVisible
		}
		if hidden.Hides != (kernel.Tile{}) {
			w.doorTiles[tile] = append(w.doorTiles[tile], hidden)
		}
	}
}

// MayTouch returns those of the wanted pairs of boxes under n between which the
// doubts' occluders may stop a line.
func (w *Walker) MayTouch(n kernel.Node, doubts []kernel.Doubt, wanted uint64) uint64 {
	w.Classify(&w.inner, &w.RegionTree, n, doubts, wanted)
	return wanted&^w.inner.Live | w.inner.InDoubt()
}
