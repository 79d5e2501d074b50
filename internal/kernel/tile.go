package kernel

import (
	"math/bits"

	"github.com/sightgrid/sightgrid/internal/bitblock"
)

// LowerTriangle is the pairs of a block whose column is no greater than their row.
const LowerTriangle = 0xff7f3f1f0f070301

// FullTile has every pair.
var FullTile = func() (t Tile) {
	for block := range t {
		t[block] = ^uint64(0)
	}
	return t
}()

// Occupied returns a bit for each word that is not zero.
func Occupied(t *Tile) (blocks uint64) {
	for i := len(t) - 1; i >= 0; i-- {
		blocks = blocks<<1 | Bit[uint64](t[i] != 0)
	}
	return blocks
}

// AllPairs returns a tile with its first rows and columns set.
func AllPairs(rows, cols int) (pairs Tile) {
	for block := range pairs {
		pairs[block] = bitblock.Corner(rows-block/Lanes*Lanes, cols-block%Lanes*Lanes)
	}
	return pairs
}

// Mirror makes a tile symmetric, from the pairs on and below its diagonal.
func Mirror(t *Tile) {
	for block := range EachBit(LowerTriangle) {
		across := block%Lanes*Lanes + block/Lanes
		if across == block {
			t[block] &= LowerTriangle
			t[block] |= bitblock.Transpose(t[block])
		} else {
			t[across] = bitblock.Transpose(t[block])
		}
	}
}

// WholeRows fills each row of a block that has any bit set.
func WholeRows(block uint64) uint64 {
	const low = 0x7f * bitblock.FirstColumn
	return (block&low + low | block) >> 7 & bitblock.FirstColumn * 0xff
}

// EachBit visits the numbers of the bits that are set, from the lowest.
func EachBit(mask uint64) func(func(int) bool) {
	return func(yield func(int) bool) {
		for rest := mask; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros64(rest) & 63) {
				return
			}
		}
	}
}

// AllBits is a block with every pair.
const AllBits = ^uint64(0)

const (
	// TileSize is the number of cells along each side of a Tile.
	TileSize = Lanes * Lanes

	// BandSize is the number of rows of tiles in a band.
	BandSize = Lanes
)

// Tile has a bit for each of 64 × 64 pairs of cells, in blocks of 8 × 8. The
// pair of its a-th row and b-th column is bit a%8*8 + b%8 of word a/8*8 + b/8.
type Tile = [TileSize]uint64
