package forecast

import (
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/matrix"
)

// A Cloud is a probability distribution over cells: where a player may be at one
// time. It is laid out in the matrix's tiles and blocks, so that 64 pairs are
// tested at once. Nearby cells have nearby numbers, so it needs few of either.
type Cloud struct {
	tiles []cloudTile
	total float64
}

// Built reports whether the cloud is one that was made, and not the zero value.
func (c *Cloud) Built() bool { return c.tiles != nil }

// Clone returns a copy that outlasts its maker's next Reset.
func (c Cloud) Clone() Cloud { return Cloud{slices.Clone(c.tiles), c.total} }

type cloudTile struct {
	tile int
	masks
	blocks [matrix.TileCells / matrix.BlockCells]cloudBlock
}

type cloudBlock struct {
	masks
	total   float64
	weights [matrix.BlockCells]float64
}

// masks masks an 8 × 8 block of the matrix down to the cells that a cloud holds.
// The cloud may be on either side of the pair, so there is a mask for each.
type masks struct{ rows, columns uint64 }

func (l *masks) add(i uint32) {
	l.rows |= 0xff << (8 * i)
	l.columns |= bitblock.FirstColumn << i
}

// A cloudMaker builds clouds in memory that it reuses from decision to decision.
type cloudMaker struct {
	tiles  []cloudTile
	first  int     // of the cloud being built
	total  float64 // likewise
	tileAt []int32 // for each of the matrix's tiles: its index in tiles plus one, or 0
}

func newCloudMaker(g *grid.Grid) cloudMaker {
	return cloudMaker{tileAt: make([]int32, matrix.Tiles(len(g.Cells)))}
}

// Reset frees all clouds, and makes room for the given number.
func (m *cloudMaker) Reset(clouds int) {
	// Clouds are built only on demand, and one of 600 ms has about four tiles.
	const tilesPerCloud, mostTiles = 16, 1 << 14
	m.tiles, m.first = slices.Grow(m.tiles[:0], min(clouds*min(tilesPerCloud, len(m.tileAt)), mostTiles)), 0
}

// add gives a cell more weight in the cloud being built.
func (m *cloudMaker) add(cell grid.CellID, weight float64) {
	m.total += weight
	m.addAlso(cell, weight)
}

// addAlso gives a cell weight without adding to the cloud's total. It is for a cell in
// the air, whose weight has been counted already for the floor under it.
func (m *cloudMaker) addAlso(cell grid.CellID, weight float64) {
	tile, block, i := uint32(cell)/64, uint32(cell)/8%8, uint32(cell)%8
	if m.tileAt[tile] == 0 {
		m.tiles = append(m.tiles, cloudTile{})
		m.tileAt[tile] = int32(len(m.tiles))
		m.tiles[len(m.tiles)-1].tile = int(tile)
	}
	t := &m.tiles[m.tileAt[tile]-1]
	b := &t.blocks[block]
	t.add(block)
	b.add(i)
	b.weights[i] += weight
	b.total += weight
}

// Finish returns the cloud, and begins another.
func (m *cloudMaker) Finish() Cloud {
	c := Cloud{m.tiles[m.first:], m.total}
	for i := range c.tiles {
		m.tileAt[c.tiles[i].tile] = 0
	}
	m.first, m.total = len(m.tiles), 0
	return c
}

// PairRisks are the weights of the three kinds of visible pair: floor cells whose eyes
// see each other, other floor cells, and pairs with a cell in the air, for which the
// matrix records no line between eyes.
type PairRisks struct{ Eye, MaySee, Air float64 }

// Alike counts every visible pair in full, as the paper does.
var Alike = PairRisks{1, 1, 1}

// Overlap is the paper's Eq. 1: the weighted share of pairs of cells, one from each
// cloud, that may see each other. It may stop at any result above limit.
func Overlap(m *matrix.Matrix, a, b *Cloud, closed *matrix.DoorSet, risks PairRisks, limit float64) float64 {
	var sum float64
	total := a.total * b.total
	firstAirBlock := (len(m.Grid.Floor()) + matrix.BlockCells - 1) / matrix.BlockCells
	for i := range a.tiles {
		for j := range b.tiles {
			// The matrix stores its lower triangle, and the other half costs a transpose.
			rows, columns := &a.tiles[i], &b.tiles[j]
			if rows.tile < columns.tile {
				rows, columns = columns, rows
			}
			if columns.tile*8 >= firstAirBlock {
				continue // both in the air: the floor under each has their weight too
			}
			blocks := m.Occupied(rows.tile, columns.tile) & rows.rows & columns.columns
			if blocks == 0 {
				continue
			}
			tile := m.Tile(rows.tile, columns.tile, closed)
			for ; blocks != 0; blocks &= blocks - 1 {
				block := bits.TrailingZeros64(blocks)
				from, to := &rows.blocks[block>>3&7], &columns.blocks[block&7]
				pairs := tile.Block(block) & from.rows & to.columns
				if pairs == 0 {
					continue
				}
				// Pairs that only may see count for so little that their mean weight will do.
				mean := from.total * to.total / float64(bits.OnesCount64(from.rows&to.columns))
				switch row := rows.tile*8 + block>>3; {
				case risks == Alike:
					sum += weigh(from, to, pairs)
				case max(row, columns.tile*8+block&7) >= firstAirBlock:
					sum += risks.Air * mean * float64(bits.OnesCount64(pairs))
				default:
					eyes := pairs & m.EyeBlock(row, columns.tile*8+block&7)
					sum += risks.Eye*weigh(from, to, eyes) + risks.MaySee*mean*float64(bits.OnesCount64(pairs&^eyes))
				}
				if sum > limit*total && sum/total > limit {
					return min(sum/total, 1)
				}
			}
		}
	}
	if sum <= 0 {
		return 0 // also for the empty cloud of a map with no spawn points
	}
	return min(sum/total, 1)
}

// weigh sums the weights of some pairs of cells of two blocks.
func weigh(from, to *cloudBlock, pairs uint64) (sum float64) {
	all := from.rows & to.columns
	// Most words are nearly full or nearly empty: visit the fewer bits.
	mostly := 2*bits.OnesCount64(pairs) > bits.OnesCount64(all)
	if mostly {
		pairs ^= all
	}
	for ; pairs != 0; pairs &= pairs - 1 {
		bit := bits.TrailingZeros64(pairs)
		sum += from.weights[bit>>3&7] * to.weights[bit&7]
	}
	if mostly {
		return from.total*to.total - sum
	}
	return sum
}
