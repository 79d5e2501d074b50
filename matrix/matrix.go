package matrix

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// Matrix is an opened .sgm file. Treat its fields as read-only.
type Matrix struct {
	Header
	Grid  *grid.Grid
	Sizes Sizes

	records       []uint64
	tiles         []uint32 // by tile number: where its record starts
	eyeTiles      []uint32 // likewise; the same slice if the file has no eye layer
	doorTiles     []doorTile
	firstDoorTile []uint32 // by tile number; nil if no door hides anything
}

// Sizes is what the parts of a file take, in bytes.
type Sizes struct {
	File       int
	Grid       int // cells and moves
	Visibility int // the matrix with every door open
	Eyes       int // which of its pairs see eye to eye; 0 if all do
	Doors      int // what the doors hide
}

// Sees reports whether players at two origins may see each other. It says yes
// for a position that has no cell, or is high in the air over one.
func (m *Matrix) Sees(a, b mgl32.Vec3, closed *DoorSet) bool {
	return m.PlacesSee(m.Grid.Locate(a), m.Grid.Locate(b), closed)
}

// PlacesSee is Sees for players who have been located already.
func (m *Matrix) PlacesSee(a, b grid.Place, closed *DoorSet) bool {
	if !a.Covered() || !b.Covered() {
		return true
	}
	for _, from := range a.Cells() {
		for _, to := range b.Cells() {
			if m.VisibleWith(from, to, closed) {
				return true
			}
		}
	}
	return false
}

// Visible reports whether two of the grid's cells see each other, with every
// door open.
func (m *Matrix) Visible(a, b grid.CellID) bool {
	tile, block, bit := address(a, b)
	// Unlike record.block this has no branch to mispredict on scattered pairs.
	// For a uniform block it reads a word that it then ignores.
	at := int(m.tiles[tile])
	mixed, full := m.records[at], m.records[at+1]
	word := m.records[at+recordMasks+bits.OnesCount64(mixed&(1<<block-1))]
	return (word>>bit&(mixed>>block)|full>>block)&1 != 0
}

// VisibleWith is Visible with some doors closed.
func (m *Matrix) VisibleWith(a, b grid.CellID, closed *DoorSet) bool {
	if visible := m.Visible(a, b); !visible || closed == nil {
		return visible
	}
	tile, block, bit := address(a, b)
	return m.hiddenByDoors(m.doorsOf(tile), int(block), closed)>>bit&1 == 0
}

// address returns where the lower triangle has a pair.
func address(a, b grid.CellID) (tile, block, bit uint) {
	row, col := descending(int(a), int(b))
	return tileNumber(row/TileCells, col/TileCells), (row&56 | col>>3&7) & 63, (row<<3 | col&7) & 63
}

// descending returns the larger number first. For min and max that lead to an
// address, the compiler would use a branch, which scattered pairs mispredict.
func descending(a, b int) (high, low uint) {
	swap := (a - b) >> (bits.UintSize - 1) & (a ^ b)
	return uint(a ^ swap), uint(b ^ swap)
}

func (m *Matrix) doorsOf(tile uint) (first uint32) {
	if m.firstDoorTile == nil {
		return 0
	}
	return m.firstDoorTile[tile]
}

// hiddenByDoors returns the pairs of a block that closed doors hide.
func (m *Matrix) hiddenByDoors(first uint32, block int, closed *DoorSet) (hidden uint64) {
	for i := first; i != 0; i = m.doorTiles[i].next {
		if d := m.doorTiles[i]; closed.Has(int(d.door)) {
			hidden |= record(m.records[d.record:]).block(block)
		}
	}
	return hidden
}
