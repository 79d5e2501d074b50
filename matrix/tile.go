package matrix

import "math/bits"

const (
	// BlockCells is the side of a block: a uint64 in which bit 8×r + c is the
	// pair of its r-th row and c-th column.
	BlockCells = 8
	// TileCells is the side of a tile.
	TileCells = 64
	// BandTiles is the number of tile rows that are compressed together.
	BandTiles = 8
)

// Tile is 64 × 64 pairs as 8 × 8 blocks. The pair of row a and column b is bit
// a%8×8 + b%8 of word a/8×8 + b/8.
type Tile = [64]uint64

const (
	allBits       = ^uint64(0)
	firstColumn   = 0x0101010101010101
	blockDiagonal = 0x8040201008040201
)

// Tiles returns the number of tile rows, or columns, of a matrix of so many cells.
func Tiles(cells int) int { return (cells + TileCells - 1) / TileCells }

func bands(cells int) int { return (Tiles(cells) + BandTiles - 1) / BandTiles }

// tileNumber counts the tiles of the lower triangle, row after row.
func tileNumber(row, col uint) uint { return row*(row+1)/2 + col }

// transpose swaps a block's rows and columns (Warren, Hacker's Delight, 7-3).
func transpose(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00AA00AA00AA00AA
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000CCCC0000CCCC
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000F0F0F0F0
	return x ^ t ^ t<<28
}

// firstRows returns a block whose first n rows are set.
func firstRows(n int) uint64 { return 1<<(8*min(max(n, 0), BlockCells)) - 1 }

// mirrored returns the place in a tile of the block across the diagonal.
func mirrored(block int) int { return block&7<<3 | block>>3 }

// A record is a tile without its uniform blocks: a mask of the mixed blocks, a
// mask of the full ones, then the mixed blocks in order. The slice may run on
// past the record's end.
type record []uint64

const recordMasks = 2

func (r record) mixed() uint64 { return r[0] }
func (r record) full() uint64  { return r[1] }

func (r record) blocks() []uint64 {
	return r[recordMasks : recordMasks+bits.OnesCount64(r.mixed())]
}

func (r record) block(i int) uint64 {
	if bit := uint64(1) << (i & 63); r.mixed()&bit != 0 {
		return r[recordMasks+bits.OnesCount64(r.mixed()&(bit-1))]
	}
	return -(r.full() >> (i & 63) & 1)
}

func (r record) expand(tile *Tile) {
	full := r.full()
	for i := range tile {
		tile[i] = -(full >> i & 1)
	}
	mixed := r.mixed()
	for _, block := range r.blocks() {
		tile[bits.TrailingZeros64(mixed)&63] = block
		mixed &= mixed - 1
	}
}

// recordSpace has room for any record.
type recordSpace [recordMasks + 64]uint64

// pack returns tile as a record, stored in space.
func pack(space *recordSpace, tile *Tile) record {
	var mixed, full uint64
	n := recordMasks
	for i, block := range tile {
		// Without branches, which the processor could not predict.
		var isMixed uint64
		if block+1 > 1 {
			isMixed = 1
		}
		space[n] = block
		n += int(isMixed)
		mixed |= isMixed << i
		full |= block & 1 << i
	}
	space[0], space[1] = mixed, full&^mixed
	return space[:n]
}

// Every list of records starts with the two uniform tiles, which are shared.
const (
	hiddenRecord   = 0
	fullRecord     = recordMasks
	uniformRecords = 2 * recordMasks
)

func appendUniformRecords(records []uint64) []uint64 {
	return append(records, 0, 0, 0, allBits)
}

// swapBlocksAndRows turns a tile's blocks into its rows, or back. It transposes
// the bytes of each eight words.
func swapBlocksAndRows(tile *Tile) {
	swap := func(a, b, mask uint64, by uint) (uint64, uint64) {
		t := (a>>by ^ b) & mask
		return a ^ t<<by, b ^ t
	}
	for i := 0; i < len(tile); i += 8 {
		const halves, quarters, eighths = 0x00000000FFFFFFFF, 0x0000FFFF0000FFFF, 0x00FF00FF00FF00FF
		w := (*[8]uint64)(tile[i:])
		w0, w4 := swap(w[0], w[4], halves, 32)
		w1, w5 := swap(w[1], w[5], halves, 32)
		w2, w6 := swap(w[2], w[6], halves, 32)
		w3, w7 := swap(w[3], w[7], halves, 32)
		w0, w2 = swap(w0, w2, quarters, 16)
		w1, w3 = swap(w1, w3, quarters, 16)
		w4, w6 = swap(w4, w6, quarters, 16)
		w5, w7 = swap(w5, w7, quarters, 16)
		w[0], w[1] = swap(w0, w1, eighths, 8)
		w[2], w[3] = swap(w2, w3, eighths, 8)
		w[4], w[5] = swap(w4, w5, eighths, 8)
		w[6], w[7] = swap(w6, w7, eighths, 8)
	}
}
