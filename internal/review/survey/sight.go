package survey

import (
	"iter"
	"math"
	"math/bits"
	"sync"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
)

// EyeBlocks visits the blocks of a tile in which any two floor cells see each other
// eye to eye, by their number in the tile. A file has no such bits for air cells.
func EyeBlocks(m *matrix.Matrix, row, col int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		floor, tile := len(m.Grid.Floor()), m.Tile(row, col, nil)
		for occupied := tile.Occupied(); occupied != 0; occupied &= occupied - 1 {
			i := bits.TrailingZeros64(occupied)
			r, c := row*8+i/8, col*8+i%8
			block := m.EyeBlock(r, c)
			if max(r, c) >= floor/matrix.BlockCells {
				block &= bitblock.Corner(floor-r*matrix.BlockCells, floor-c*matrix.BlockCells)
			}
			if block != 0 && !yield(i, block) {
				return
			}
		}
	}
}

// countSeen returns, for each floor cell, how many others it sees eye to eye.
func countSeen(m *matrix.Matrix) []int32 {
	total := make([]int32, len(m.Grid.Floor()))
	var mutex sync.Mutex
	var counts [][]int32 // each thread's
	rows := matrix.Tiles(len(total))
	parallel.Do(0, rows, func() func(int) {
		seen := make([]int32, rows*matrix.TileCells)
		mutex.Lock()
		defer mutex.Unlock()
		counts = append(counts, seen)
		return func(row int) { countRow(m, row, seen) }
	})
	for _, seen := range counts {
		for cell := range total {
			total[cell] += seen[cell]
		}
	}
	return total
}

func countRow(m *matrix.Matrix, row int, seen []int32) {
	for col := range row + 1 {
		// Most blocks are wholly visible, so those are counted by the block and added at the end.
		var wholeInRow, wholeInCol [8]int32
		inRow, inCol := seen[row*matrix.TileCells:][:matrix.TileCells], seen[col*matrix.TileCells:][:matrix.TileCells]
		if col == row { // a tile on the diagonal has each pair twice
			inCol = make([]int32, matrix.TileCells)
		}
		for i, block := range EyeBlocks(m, row, col) {
			r, c := i>>3&7, i&7
			if col == row && r == c {
				block &^= bitblock.Diagonal
			}
			if block == math.MaxUint64 {
				wholeInRow[r]++
				wholeInCol[c]++
				continue
			}
			for n := range matrix.BlockCells {
				inRow[r*8+n] += int32(bits.OnesCount8(uint8(block >> (8 * n))))
				inCol[c*8+n] += int32(bits.OnesCount64(block & (bitblock.FirstColumn << n)))
			}
		}
		if wholeInRow == [8]int32{} {
			continue
		}
		for n := range matrix.TileCells {
			inRow[n] += matrix.BlockCells * wholeInRow[n/8]
			inCol[n] += matrix.BlockCells * wholeInCol[n/8]
		}
	}
}
