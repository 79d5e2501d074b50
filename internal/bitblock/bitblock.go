// Package bitblock works on blocks of 8 × 8 pairs of cells, each held in a uint64
// whose bit 8×r + c is the pair of its r-th row and c-th column.
package bitblock

// FirstColumn is a block with only its first column set. Multiplying a byte by it
// repeats that byte in every row.
const FirstColumn = 0x0101010101010101

// Diagonal is a block with only the pairs of each cell with itself set.
const Diagonal = 0x8040201008040201

// Rows returns the block in which row i is full if bit i of mask is set.
func Rows(mask uint8) uint64 {
	picked := uint64(mask) * FirstColumn & Diagonal
	return (picked + 0x7f*FirstColumn) >> 7 & FirstColumn * 0xff
}

// Columns returns the block in which column i is full if bit i of mask is set.
func Columns(mask uint8) uint64 { return uint64(mask) * FirstColumn }

// FirstRows returns the block whose first n rows are full. n may be below 0 or above 8.
func FirstRows(n int) uint64 { return 1<<(8*min(max(n, 0), 8)) - 1 }

// Corner returns the pairs that are in both the first rows and the first columns of a
// block. Either count may be below 0 or above 8.
func Corner(rows, cols int) uint64 { return FirstRows(rows) & Columns(1<<min(max(cols, 0), 8)-1) }

// Transpose swaps a block's rows and columns (Warren, Hacker's Delight, 7-3).
func Transpose(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00AA00AA00AA00AA
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000CCCC0000CCCC
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000F0F0F0F0
	return x ^ t ^ t<<28
}

// TransposeSquare is Transpose for 64 × 64 bits, with a word for each row.
func TransposeSquare(words *[64]uint64) {
	for width, mask := 32, uint64(1<<32-1); width > 0; width, mask = width/2, mask^mask<<(width/2) {
		for i := 0; i < 64; i = (i + width + 1) &^ width {
			swap := (words[i&63]>>(width&63) ^ words[(i+width)&63]) & mask
			words[i&63] ^= swap << (width & 63)
			words[(i+width)&63] ^= swap
		}
	}
}

// TransposeBytes is Transpose for 8 × 8 bytes. It turns eight rows of 64 pairs into eight blocks, and back.
func TransposeBytes(words *[8]uint64) {
	for width, mask := 4, uint64(1<<32-1); width > 0; width, mask = width/2, mask^mask<<(4*width) {
		for i := 0; i < 8; i = (i + width + 1) &^ width {
			swap := (words[i&7]>>(8*width&63) ^ words[(i+width)&7]) & mask
			words[i&7] ^= swap << (8 * width & 63)
			words[(i+width)&7] ^= swap
		}
	}
}
