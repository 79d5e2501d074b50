// Package export writes a matrix in formats that other tools read.
package export

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// Cells writes CSV with each cell's number and eye point, and whether it is floor (1)
// or air (0).
func Cells(w io.Writer, g *grid.Grid) error {
	text := []byte("cell,x,y,z,floor\n")
	for i := range g.Cells {
		text = strconv.AppendInt(text, int64(i), 10)
		for _, coordinate := range g.Cells[i].Eye {
			text = strconv.AppendFloat(append(text, ','), float64(coordinate), 'f', -1, 64)
		}
		if i >= len(g.Floor()) || g.Kind == grid.Cube && g.Cells[i].Medium == grid.Air {
			text = append(text, ",0\n"...)
		} else {
			text = append(text, ",1\n"...)
		}
	}
	_, err := w.Write(text)
	return err
}

// Moves writes CSV with a row for each move: its two cells, how long it takes and how it is made.
func Moves(w io.Writer, g *grid.Grid) error {
	text := []byte("from,to,ms,kind\n")
	for from := range grid.CellID(len(g.Cells)) {
		for _, move := range g.MovesFrom(from) {
			for _, number := range [...]int64{int64(from), int64(move.To), int64(move.Millis)} {
				text = append(strconv.AppendInt(text, number, 10), ',')
			}
			text = append(append(text, move.Kind.String()...), '\n')
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		text = text[:0]
	}
	return nil
}

// Bits writes the whole matrix as a NumPy array of uint8, with a row for each
// cell, packed as numpy.packbits does: the first cell in the highest bit.
func Bits(ctx context.Context, w io.Writer, m *matrix.Matrix, closed *matrix.DoorSet) error {
	return writeArray(ctx, w, len(m.Grid.Cells), func(row, col int, put func(int, uint64)) {
		tile := m.Tile(row, col, closed)
		for occupied := tile.Occupied(); occupied != 0; occupied &= occupied - 1 {
			i := bits.TrailingZeros64(occupied)
			put(i, tile.Block(i))
		}
	})
}

// EyeBits is Bits for the floor cells alone, and the pairs that see eye to eye.
func EyeBits(ctx context.Context, w io.Writer, m *matrix.Matrix) error {
	return writeArray(ctx, w, len(m.Grid.Floor()), func(row, col int, put func(int, uint64)) {
		for i, block := range survey.EyeBlocks(m, row, col) {
			put(i, block)
		}
	})
}

// writeArray asks readTile to put the blocks of each tile that have any bit set.
func writeArray(ctx context.Context, w io.Writer, cells int, readTile func(row, col int, put func(i int, block uint64))) error {
	rowBytes := (cells + 7) / 8
	if _, err := w.Write(npyHeader(cells, rowBytes)); err != nil {
		return err
	}
	rows := make([]byte, matrix.TileCells*rowBytes)
	var col int
	put := func(i int, block uint64) {
		block, at := bits.Reverse64(block), i/8*8*rowBytes+col*8+i%8
		for r := range matrix.BlockCells {
			rows[at+r*rowBytes] = byte(block >> (56 - 8*r))
		}
	}
	for row := range matrix.Tiles(cells) {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(rows)
		for col = range matrix.Tiles(cells) {
			readTile(row, col, put)
		}
		if _, err := w.Write(rows[:min(matrix.TileCells, cells-row*matrix.TileCells)*rowBytes]); err != nil {
			return err
		}
	}
	return nil
}

// npyHeader follows version 1.0 of numpy.lib.format.
func npyHeader(rows, columns int) []byte {
	const start, alignment = "\x93NUMPY\x01\x00", 64
	description := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d), }", rows, columns)
	unpadded := len(start) + 2 + len(description) + 1
	description += strings.Repeat(" ", -unpadded&(alignment-1)) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(start), uint16(len(description))), description...)
}
