package matrix

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Matrix is an opened .sgm file. Treat its fields as read-only.
type Matrix struct {
	Header
	Version int // of the file's format
	Grid    *grid.Grid
	Sizes   Sizes

	records       []byte
	tiles         []uint32 // by tile number: where its record starts
	eyeTiles      []uint32 // likewise; the same slice if the file has no eye layer
	doorTiles     []doorTile
	firstDoorTile []uint32 // by tile number; nil if no door hides anything

	boxes *prover.BoxProver // nil if the file has no scenery
}

// Sizes is what the parts of a file take, in bytes.
type Sizes struct {
	File       int
	Grid       int // cells and moves
	Visibility int // the matrix with every door open
	Eyes       int // which of its pairs see eye to eye; 0 if all do
	Doors      int // what the doors hide
	Scenery    int // the occluders, leaks and portals that Hides needs
}

// Sees reports whether players at two origins may see each other. It says yes
// for a position that no cell answers for. If [Matrix.ProvesSight], "no" is a proof.
func (m *Matrix) Sees(a, b mgl32.Vec3, closed *DoorSet) bool {
	return m.PlacesSee(m.Grid.Locate(a), m.Grid.Locate(b), closed)
}

// PlacesSee is Sees for players who have been located already.
func (m *Matrix) PlacesSee(a, b grid.Place, closed *DoorSet) bool {
	rows, cols := a.Cells(), b.Cells()
	if !a.Covered() || !b.Covered() {
		return true
	}
	if len(rows) == 1 && len(cols) == 1 && closed == nil {
		return m.Visible(rows[0], cols[0]) // the usual case, with no branch on the answer
	}
	for _, from := range rows {
		for _, to := range cols {
			if m.VisibleWith(from, to, closed) {
				return true
			}
		}
	}
	return false
}

// Visible reports whether two of the grid's cells may see each other, with every door
// open.
func (m *Matrix) Visible(a, b grid.CellID) bool {
	// This is Block, spelt out for one bit so that the compiler can inline it.
	swap := (a - b) >> 31 & (a ^ b)
	a ^= swap
	b ^= swap
	at := m.tiles[a>>6*(a>>6+1)>>1+b>>6]
	return m.records[at+uint32(m.records[at+uint32(a&56|b>>3&7)])*wordBytes+uint32(a&7)]>>(b&7)&1 != 0
}

// VisibleWith is Visible with some doors closed.
func (m *Matrix) VisibleWith(a, b grid.CellID, closed *DoorSet) bool {
	if visible := m.Visible(a, b); !visible || closed == nil {
		return visible
	}
	return m.Block(int(a>>3), int(b>>3), closed)>>(a&7<<3|b&7)&1 != 0
}

// descending returns two numbers, the larger first. It avoids min and max because the
// compiler turns those into a branch when the result is used in an address, and
// lookups of scattered pairs would mispredict that branch.
func descending(a, b int) (high, low uint) {
	swap := (a - b) >> (bits.UintSize - 1) & (a ^ b)
	return uint(a ^ swap), uint(b ^ swap)
}

// doorsOf returns the start of a tile's list in m.doorTiles, or 0 if it has none.
func (m *Matrix) doorsOf(tile uint) (first uint32) {
	if m.firstDoorTile == nil {
		return 0
	}
	return m.firstDoorTile[tile]
}

// hiddenByDoors returns the pairs of a block that closed doors hide.
func (m *Matrix) hiddenByDoors(first uint32, block int, closed *DoorSet) (hidden uint64) {
	for i := first; i != 0; i = m.doorTiles[i].next {
		if d := m.doorTiles[i]; closed.Has(DoorAt(int(d.door))) {
			hidden |= record(m.records[d.record:]).block(block)
		}
	}
	return hidden
}

// doorTile is the pairs of one tile that one door hides. The doorTiles of each tile
// form a linked list.
type doorTile struct {
	door   int32
	record uint32
	next   uint32 // 0 ends the list
}
