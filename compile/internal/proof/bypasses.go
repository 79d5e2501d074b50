package proof

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/kernel"
)

// mayBeBypassed reports whether sight may get past the occluders anywhere in a tile of the sheet.
func (s *sheetProver) mayBeBypassed(tile int) bool {
	n := s.sheet.Child(tile)
	return len(s.undrawn.near[tile])+len(s.gaps.near[tile]) > 0 ||
		s.outsiders[n.Row]|s.outsiders[n.Col]|s.inMouths[n.Row]|s.inMouths[n.Col] != 0 ||
		slices.ContainsFunc(s.views, func(v view) bool {
			return v.viewers[n.Row] != 0 && v.shown[n.Col] != 0 || v.shown[n.Row] != 0 && v.viewers[n.Col] != 0
		})
}

// addBypasses makes visible, whichever doors are closed, the pairs of a tile between which sight
// may get past the occluders. all is every pair that the tile has.
func (s *sheetProver) addBypasses(tile int, all *kernel.Tile) {
	n, f := s.sheet.Child(tile), &s.found[tile]
	var joined, hidden kernel.Tile
	addPairs(&joined, s.outsiders[n.Row], kernel.AllBits)
	addPairs(&joined, kernel.AllBits, s.outsiders[n.Col])
	for block := range hidden {
		hidden[block] = all[block] &^ f.visible[block]
		for i := range f.hides {
			hidden[block] |= f.hides[i].Hides[block]
		}
		hidden[block] &^= joined[block]
	}
	if s.sender != nil && hidden != (kernel.Tile{}) {
		s.addOnScreen(tile, &hidden, &joined)
	}
	if len(s.gaps.near[tile]) > 0 {
		s.addAcrossTheVoid(tile, &hidden, &joined)
	}
	if n.Row == n.Col {
		kernel.Mirror(&joined)
	}
	for block, pairs := range &joined {
		f.visible[block] |= pairs & all[block]
		for i := range f.hides {
			f.hides[i].Hides[block] &^= pairs
		}
	}
}

// addOnScreen adds to joined the hidden pairs of which one may see the other in a portal or
// through an undrawn face. That takes a server that sends the one to the other.
func (s *sheetProver) addOnScreen(tile int, hidden, joined *kernel.Tile) {
	n := s.sheet.Child(tile)
	var shownToRow, shownToCol kernel.Tile
	addPairs(&shownToRow, s.inMouths[n.Row], kernel.AllBits)
	addPairs(&shownToCol, kernel.AllBits, s.inMouths[n.Col])
	for _, v := range s.views {
		addPairs(&shownToRow, v.viewers[n.Row], v.shown[n.Col])
		addPairs(&shownToCol, v.shown[n.Row], v.viewers[n.Col])
	}
	toRow, toCol := s.sender.sent(n)
	var rowStopped, colStopped kernel.Tile
	for block, pairs := range hidden {
		toRow[block], toCol[block] = toRow[block]&pairs, toCol[block]&pairs
		rowStopped[block], colStopped[block] = toRow[block]&^shownToRow[block], toCol[block]&^shownToCol[block]
	}
	s.undrawn.sift(s.sheet, tile, &rowStopped, &colStopped)
	for block := range joined {
		joined[block] |= toRow[block]&^rowStopped[block] | toCol[block]&^colStopped[block]
	}
}

// addAcrossTheVoid adds to joined the hidden pairs between which a line may be clear of every
// brush, by leaving the map through one gap and coming back through another. Each of the two
// cells must then see a gap on the way to the other.
func (s *sheetProver) addAcrossTheVoid(tile int, hidden, joined *kernel.Tile) {
	rowStopped, colStopped := *hidden, *hidden
	s.gaps.sift(s.sheet, tile, &rowStopped, &colStopped)
	for block, pairs := range hidden {
		joined[block] |= pairs &^ rowStopped[block] &^ colStopped[block]
	}
}
