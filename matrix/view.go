package matrix

import (
	"math/bits"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
)

// TileView reads one tile of a matrix in place.
type TileView struct {
	m          *Matrix
	closed     *DoorSet
	record     record
	doors      uint32 // the tile's first doorTile; 0 if none can matter
	transposed bool
}

// Tile returns the pairs of cells 64×row to 64×row+63 with cells 64×col to
// 64×col+63, on either side of the diagonal. Pairs beyond the last cell are
// hidden.
func (m *Matrix) Tile(row, col int, closed *DoorSet) TileView {
	tile := tileNumber(descending(row, col))
	view := TileView{m: m, closed: closed, record: m.records[m.tiles[tile]:], transposed: col > row}
	if closed != nil {
		view.doors = m.doorsOf(tile)
	}
	return view
}

// Occupied is [TileView.Occupied] without the cost of making the view, for a
// caller that passes over most tiles. col must not exceed row.
func (m *Matrix) Occupied(row, col int) uint64 {
	return record(m.records[m.tiles[tileNumber(uint(row), uint(col))]:]).occupied()
}

// Occupied has bit i set if block i has a visible pair when the doors are open. The
// other blocks are wholly hidden, so a caller can skip them.
func (t *TileView) Occupied() uint64 {
	occupied := t.record.occupied()
	if t.transposed {
		return bitblock.Transpose(occupied)
	}
	return occupied
}

// Block returns word i of the tile: its block row i/8 and block column i%8.
func (t *TileView) Block(i int) uint64 {
	if t.transposed {
		return bitblock.Transpose(t.storedBlock(mirrored(i)))
	}
	return t.storedBlock(i)
}

func (t *TileView) storedBlock(i int) uint64 {
	block := t.record.block(i)
	if t.doors != 0 {
		block &^= t.m.hiddenByDoors(t.doors, i, t.closed)
	}
	return block
}

// Row returns row r of the tile, with column c in bit c.
func (t *TileView) Row(r int) (row uint64) {
	for occupied := uint8(t.Occupied() >> (r & 56)); occupied != 0; occupied &= occupied - 1 {
		col := bits.TrailingZeros8(occupied)
		row |= t.Block(r&56|col) >> (r & 7 * 8) & 0xFF << (col * 8)
	}
	return row
}

// CopyTo writes the whole tile to dst.
func (t *TileView) CopyTo(dst *Tile) {
	*dst = Tile{}
	for occupied := t.Occupied(); occupied != 0; occupied &= occupied - 1 {
		i := bits.TrailingZeros64(occupied)
		dst[i] = t.Block(i)
	}
}

// Block returns the pairs of cells 8×row to 8×row+7 with cells 8×col to
// 8×col+7. Bit 8×r + c is the pair of the r-th and the c-th.
func (m *Matrix) Block(row, col int, closed *DoorSet) uint64 {
	tile, i := blockAddress(row, col)
	block := record(m.records[m.tiles[tile]:]).block(i)
	if closed != nil && block != 0 {
		block &^= m.hiddenByDoors(m.doorsOf(tile), i, closed)
	}
	return facing(row, col, block)
}

// EyesSee reports whether the line between two cells' eyes is clear, with every door
// open. [Matrix.Visible] says only that players in the cells may see each other. The
// lines are recorded between the cells of [grid.Grid.Floor] alone.
func (m *Matrix) EyesSee(a, b grid.CellID) bool {
	return m.EyeBlock(int(a>>3), int(b>>3))>>(a&7<<3|b&7)&1 != 0
}

// EyeBlock is Block, with the doors open, for the pairs whose eye points see
// each other. Players in those almost surely do, and players in the other
// visible pairs only may. Under centre sampling it is the same as Block.
func (m *Matrix) EyeBlock(row, col int) uint64 {
	tile, i := blockAddress(row, col)
	return facing(row, col, record(m.records[m.eyeTiles[tile]:]).block(i))
}

// blockAddress returns where the lower triangle has a block, or its mirror image.
func blockAddress(row, col int) (tile uint, block int) {
	high, low := descending(row, col)
	return tileNumber(high>>3, low>>3), int(high&7<<3 | low&7)
}

// facing returns a stored block as the caller asked for it. Only the lower triangle is
// stored, so a block above the diagonal is the transpose of its mirror image.
func facing(row, col int, block uint64) uint64 {
	if col > row && block+1 > 1 {
		return bitblock.Transpose(block)
	}
	return block
}

// AppendRow appends the cells that a cell may see to dst: one word for each 64 cells, with
// cell c in bit c%64 of word c/64.
func (m *Matrix) AppendRow(dst []uint64, cell grid.CellID, closed *DoorSet) []uint64 {
	for col := range Tiles(len(m.Grid.Cells)) {
		tile := m.Tile(int(cell/TileCells), col, closed)
		dst = append(dst, tile.Row(int(cell%TileCells)))
	}
	return dst
}

// DoorTile writes to dst the pairs of a tile that a door hides when it is
// closed, and reports whether there are any. col must not exceed row.
func (m *Matrix) DoorTile(door, row, col int, dst *Tile) bool {
	for i := m.doorsOf(tileNumber(uint(row), uint(col))); i != 0; i = m.doorTiles[i].next {
		if d := m.doorTiles[i]; int(d.door) == door {
			record(m.records[d.record:]).expand(dst)
			return true
		}
	}
	return false
}
