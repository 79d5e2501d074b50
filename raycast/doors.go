package raycast

// closeDoor adds to w.doorTiles what one door hides of w.open, the sheet at n,
// whose visible pairs lie in the tiles seen.
func (w *walker) closeDoor(n node, door int, world []doubt, seen uint64) {
	blockers := w.doors[door]
	if seen = w.mayTouch(n, blockers, seen); seen == 0 {
		return
	}
	var wanted Tile
	for tile := range eachBit(seen) {
		wanted[tile] = w.open.blocks[tile]
	}
	if w.samples != nil {
		// The door may block some of a pair's lines and the world the rest, so
		// both are traced again wherever the door may be in the way.
		for tile := range eachBit(seen) {
			wanted[tile] = w.mayTouch(n.child(tile), blockers, wanted[tile])
		}
		w.doorList = append(append(w.doorList[:0], blockers...), world...)
		blockers = w.doorList
	}
	w.closed.blocks = wanted
	w.solve(n, blockers, &w.open, &w.closed)

	for tile := range eachBit(seen) {
		hidden := DoorTile{Door: door}
		for block := range eachBit(wanted[tile]) {
			stillVisible := w.closed.tiles[tile][block] & -(w.closed.blocks[tile] >> block & 1)
			hidden.Hides[block] = w.open.tiles[tile][block] &^ stillVisible
		}
		if hidden.Hides != (Tile{}) {
			w.doorTiles[tile] = append(w.doorTiles[tile], hidden)
		}
	}
}

// mayTouch returns those of n's wanted pairs of boxes in which the blockers may stop a line.
func (w *walker) mayTouch(n node, blockers []doubt, wanted uint64) uint64 {
	w.classify(&w.inner, n, blockers, wanted)
	return wanted&^w.inner.live | w.inner.inDoubt()
}
