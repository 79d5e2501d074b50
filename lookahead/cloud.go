package lookahead

import (
	"math/bits"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// A cloud is where a player may be at one time: cells, with weights.
type cloud struct {
	patches []patch
	total   float64
}

// A patch is the part of a cloud in one of the matrix's blocks of cells. Cells
// with neighbouring numbers lie close together, so a cloud has few.
type patch struct {
	block int32
	// The bits of a word that are in a weighted cell's row, and column.
	rows, columns uint64
	total         float64
	weights       [matrix.BlockCells]float64
}

// A cloudMaker builds clouds in memory that it reuses from decision to decision.
type cloudMaker struct {
	patches []patch
	first   int     // of the cloud being built
	patchOf []int32 // for each block: its index in patches plus one, or 0
}

func newCloudMaker(g *grid.Grid) cloudMaker {
	return cloudMaker{patchOf: make([]int32, (len(g.Cells)+matrix.BlockCells-1)/matrix.BlockCells)}
}

// reset ends the life of all clouds, and makes room for so many patches.
func (m *cloudMaker) reset(patches int) {
	m.patches, m.first = resized(m.patches[:0], patches)[:0], 0
}

// add gives a cell more weight in the cloud being built.
func (m *cloudMaker) add(cell grid.CellID, weight float64) {
	block, i := uint32(cell)/matrix.BlockCells, uint32(cell)%matrix.BlockCells
	if m.patchOf[block] == 0 {
		m.patches = append(m.patches, patch{block: int32(block)})
		m.patchOf[block] = int32(len(m.patches))
	}
	p := &m.patches[m.patchOf[block]-1]
	p.rows |= 0xff << (8 * i)
	p.columns |= 0x0101010101010101 << i
	p.weights[i] += weight
	p.total += weight
}

// finish returns the cloud, and begins another.
func (m *cloudMaker) finish() cloud {
	c := cloud{patches: m.patches[m.first:]}
	for i := range c.patches {
		m.patchOf[c.patches[i].block] = 0
		c.total += c.patches[i].total
	}
	m.first = len(m.patches)
	return c
}

// overlap is the paper's Eq. 1: the weighted share of pairs of cells, one from
// each cloud, that see each other. It may stop at any result above limit.
func (s *sight) overlap(a, b *cloud, limit float64) float64 {
	var sum float64
	total := a.total * b.total
	for i := range a.patches {
		from := &a.patches[i]
		for j := range b.patches {
			to := &b.patches[j]
			if word := s.matrix.Block(int(from.block), int(to.block), s.closed) & from.rows & to.columns; word != 0 {
				sum += weigh(word, from, to)
			}
		}
		if sum > limit*total && sum/total > limit {
			break
		}
	}
	return min(sum/total, 1)
}

// weigh sums the weights of the pairs that are set in word.
func weigh(word uint64, from, to *patch) (sum float64) {
	all := from.rows & to.columns
	if word == all {
		return from.total * to.total
	}
	for ; word != 0; word &= word - 1 {
		bit := uint(bits.TrailingZeros64(word))
		sum += from.weights[bit/8%8] * to.weights[bit%8]
	}
	return sum
}
