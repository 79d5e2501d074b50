package proof

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/matrix"
)

// sender says whether a server may tell the players in one cell about those in
// another, going by the map's PVS. A player who is never sent cannot be seen, whatever
// leaks. It is safe for concurrent use.
type sender struct {
	pvs    *bsp.PVS // nil if the map has none, and all are sent
	proof  *Proof
	cells  int
	strips []func() *sentStrip // for each row of tiles
}

// sentStrip is what the PVS says of the 64 cells in one row of tiles. A set of those
// cells is a word with a bit for each.
type sentStrip struct {
	touching []touched // each cluster that a player's box may touch
	told     []uint64  // by cluster: the cells whose players may be told of those who touch it
}

type touched struct {
	cluster int32
	cells   uint64
}

func newSender(pvs *bsp.PVS, proof *Proof, cells int) *sender {
	s := &sender{pvs: pvs, proof: proof, cells: cells}
	for tile := range matrix.Tiles(cells) {
		s.strips = append(s.strips, sync.OnceValue(func() *sentStrip { return s.strip(tile) }))
	}
	return s
}

func (s *sender) strip(tile int) *sentStrip {
	strip := &sentStrip{told: make([]uint64, s.pvs.Clusters+7)}
	// The engine links a player with a unit to spare.
	strip.touching = s.clustersOf(tile, func(r prover.Region) geom.Box { return r.Bodies.Grown(1) })
	for _, eyes := range s.clustersOf(tile, func(r prover.Region) geom.Box { return r.Eyes }) {
		for i, seen := range s.pvs.Row(eyes.cluster) {
			for ; seen != 0; seen &= seen - 1 {
				strip.told[8*i+bits.TrailingZeros8(seen)] |= eyes.cells
			}
		}
	}
	return strip
}

// clustersOf lists the clusters that a box of each cell in a strip touches.
func (s *sender) clustersOf(tile int, boxOf func(prover.Region) geom.Box) (list []touched) {
	var clusters []int32
	indices := make([]int32, s.pvs.Clusters) // of each cluster in the list, from 1
	for cell := tile * matrix.TileCells; cell < min((tile+1)*matrix.TileCells, s.cells); cell++ {
		box := boxOf(s.proof.Region(cell))
		clusters = s.pvs.AppendClusters(clusters[:0], box.Min, box.Max)
		for _, c := range clusters {
			if indices[c] == 0 {
				list = append(list, touched{cluster: c})
				indices[c] = int32(len(list))
			}
			list[indices[c]-1].cells |= 1 << (cell % matrix.TileCells)
		}
	}
	return list
}

// sends reports whether the players in one cell may be told of those in another.
func (s *sender) sends(to, of int) bool {
	if s.pvs == nil {
		return true
	}
	told := s.strips[to/matrix.TileCells]().told
	return slices.ContainsFunc(s.strips[of/matrix.TileCells]().touching, func(t touched) bool {
		return t.cells>>(of%matrix.TileCells)&(told[t.cluster]>>(to%matrix.TileCells))&1 != 0
	})
}

// sent returns the pairs of a tile in which the row's players may be told of the
// column's, and those the other way round.
func (s *sender) sent(at TileAt) (toRow, toCol matrix.Tile) {
	if s.pvs == nil {
		addPairs(&toRow, math.MaxUint64, math.MaxUint64)
		return toRow, toRow
	}
	rows, cols := s.strips[at.Row](), s.strips[at.Col]()
	for _, t := range cols.touching {
		addPairs(&toRow, rows.told[t.cluster], t.cells)
	}
	for _, t := range rows.touching {
		addPairs(&toCol, t.cells, cols.told[t.cluster])
	}
	return toRow, toCol
}
