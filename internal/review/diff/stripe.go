package diff

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/matrix"
)

// square is 64 × 64 bits, a word for each row.
type square = [matrix.TileCells]uint64

// stripe reads the rows of up to 64 cells, its members, side by side. For any other
// cell it gives a word with a bit for each member that sees that cell. The caller
// chooses the members' bits, so the words of two matrices can be compared even though
// they number their cells differently.
type stripe struct {
	m *matrix.Matrix
	layer
	members []member // by cell
	rows    []int    // the tile rows that they lie in
	states  []state  // by tile column
	words   []square // by tile column
}

type member struct {
	cell grid.CellID
	bit  int
}

type state uint8

const (
	unread state = iota
	hidden       // no member sees any cell of the tile column
	visible
)

func newStripe(m *matrix.Matrix, l layer) *stripe {
	tiles := matrix.Tiles(len(m.Grid.Cells))
	return &stripe{m: m, layer: l, states: make([]state, tiles), words: make([]square, tiles)}
}

// reset makes cells the members, each with the bit of its index. Unmatched ones
// see nothing.
func (s *stripe) reset(cells []grid.CellID) {
	s.members = s.members[:0]
	for bit, cell := range cells {
		if cell != unmatched {
			s.members = append(s.members, member{cell, bit})
		}
	}
	slices.SortFunc(s.members, func(a, b member) int { return cmp.Compare(a.cell, b.cell) })
	s.rows = tilesOf(s.rows[:0], cells)
	clear(s.states)
}

// tilesOf appends the tiles that cells lie in, in order.
func tilesOf(tiles []int, cells []grid.CellID) []int {
	for _, cell := range cells {
		if cell != unmatched {
			tiles = append(tiles, int(cell/matrix.TileCells))
		}
	}
	slices.Sort(tiles)
	return slices.Compact(tiles)
}

// sees reports whether a member may see a cell of a tile column, and makes
// ready the words of that column.
func (s *stripe) sees(col int) bool {
	if s.states[col] == unread {
		s.states[col] = s.read(col)
	}
	return s.states[col] == visible
}

// word returns the members that a cell sees, once sees has read its column.
func (s *stripe) word(cell grid.CellID) uint64 {
	if col := cell / matrix.TileCells; cell != unmatched && s.states[col] == visible {
		return s.words[col][cell%matrix.TileCells]
	}
	return 0
}

func (s *stripe) read(col int) state {
	result, words, members := hidden, &s.words[col], s.members
	for _, row := range s.rows {
		tile := s.m.Tile(row, col, s.closed)
		occupied := tile.Occupied()
		if occupied == 0 {
			continue
		}
		if result == hidden {
			result, *words = visible, square{}
		}
		for int(members[0].cell/matrix.TileCells) < row {
			members = members[1:]
		}
		for len(members) > 0 && int(members[0].cell/matrix.TileCells) == row {
			n := 1
			for n < len(members) && members[n].cell/matrix.BlockCells == members[0].cell/matrix.BlockCells {
				n++
			}
			s.gather(col, &tile, occupied, members[:n])
			members = members[n:]
		}
	}
	if result == visible {
		bitblock.TransposeSquare(words)
	}
	return result
}

// gather notes what members, which share a block row, see of a tile in a column.
func (s *stripe) gather(tileCol int, tile *matrix.TileView, occupied uint64, members []member) {
	rows, first := &s.words[tileCol], int(members[0].cell)&56
	for cols := uint8(occupied >> first); cols != 0; cols &= cols - 1 {
		var block uint64
		col := bits.TrailingZeros8(cols)
		if s.eyes {
			block = s.m.EyeBlock(int(members[0].cell/matrix.BlockCells), tileCol*8+col)
		} else {
			block = tile.Block(first | col)
		}
		for _, m := range members {
			rows[m.bit&63] |= block >> (m.cell & 7 * 8) & 0xFF << (col * 8)
		}
	}
}
