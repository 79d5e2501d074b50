package proof

import (
	"math/bits"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// sender says whether a server may tell the players in one cell about those in
// another, going by the map's PVS. A player who is never sent cannot be seen, whatever
// leaks. It is safe for concurrent use.
type sender struct {
	pvs    *bsp.PVS // nil if the map has none, and all are sent
	cells  *cells
	relays []relay
	strips []func() *sentStrip // for each row of tiles
}

// linkMargin is how far round an entity the server looks for the clusters that it is in.
const linkMargin = 1

// relay is the clusters that the two points of a [game.Relay] may lie in.
type relay struct{ marker, camera []int32 }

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

func newSender(pvs *bsp.PVS, relays []game.Relay, c *cells) *sender {
	s := &sender{pvs: pvs, cells: c}
	clustersAt := func(point mgl32.Vec3) []int32 {
		around := geom.BoxAround(point).Grown(linkMargin)
		return pvs.AppendClusters(nil, around.Min, around.Max)
	}
	for i := 0; i < len(relays) && pvs != nil; i++ {
		s.relays = append(s.relays, relay{clustersAt(relays[i].Marker), clustersAt(relays[i].Camera)})
	}
	for tile := range c.tiles() {
		s.strips = append(s.strips, sync.OnceValue(func() *sentStrip { return s.strip(tile) }))
	}
	return s
}

func (s *sender) strip(tile int) *sentStrip {
	strip := &sentStrip{told: make([]uint64, s.pvs.Clusters+7)}
	strip.touching = s.clustersOf(tile, func(r prover.Region) geom.Box { return r.Bodies.Grown(linkMargin) })
	tell := func(from int32, cells uint64) {
		for i, seen := range s.pvs.Row(from) {
			for ; seen != 0; seen &= seen - 1 {
				strip.told[8*i+bits.TrailingZeros8(seen)] |= cells
			}
		}
	}
	for _, eyes := range s.clustersOf(tile, func(r prover.Region) geom.Box { return r.Eyes.Grown(geom.Skin) }) {
		tell(eyes.cluster, eyes.cells)
	}
	// One camera may see another portal's marker, so this goes on until nobody is added.
	for relayed, again := make([]uint64, len(s.relays)), true; again; {
		again = false
		for i, r := range s.relays {
			before := relayed[i]
			for _, cluster := range r.marker {
				relayed[i] |= strip.told[cluster]
			}
			for n := 0; n < len(r.camera) && relayed[i] != before; n++ {
				tell(r.camera[n], relayed[i])
				again = true
			}
		}
	}
	return strip
}

// clustersOf lists the clusters that a box of each cell in a strip touches.
func (s *sender) clustersOf(tile int, boxOf func(prover.Region) geom.Box) (list []touched) {
	var clusters []int32
	indices := make([]int32, s.pvs.Clusters) // of each cluster in the list, from 1
	for cell := tile * kernel.TileSize; cell < min((tile+1)*kernel.TileSize, len(s.cells.regions)); cell++ {
		box := boxOf(s.cells.regions[cell])
		clusters = s.pvs.AppendClusters(clusters[:0], box.Min, box.Max)
		for _, c := range clusters {
			if indices[c] == 0 {
				list = append(list, touched{cluster: c})
				indices[c] = int32(len(list))
			}
			list[indices[c]-1].cells |= 1 << (cell % kernel.TileSize)
		}
	}
	return list
}

// sent returns the pairs of a tile in which the row's players may be told of the
// column's, and those the other way round.
func (s *sender) sent(at kernel.Node) (toRow, toCol kernel.Tile) {
	if s.pvs == nil {
		return kernel.FullTile, kernel.FullTile
	}
	rows, cols := s.strips[at.Row](), s.strips[at.Col]()
	byCol, byRow := cols.toldTo(rows), rows.toldTo(cols)
	bitblock.TransposeSquare(&byCol)
	return tileOf(&byCol), tileOf(&byRow)
}

// toldTo returns, for each of s's cells, those of another strip that may be told of it.
func (s *sentStrip) toldTo(other *sentStrip) (viewers [kernel.TileSize]uint64) {
	// Most clusters are seen by all of a strip or by none of it.
	var byAll uint64
	for _, t := range s.touching {
		byAll |= t.cells & -kernel.Bit[uint64](other.told[t.cluster] == kernel.AllBits)
	}
	for cell := range viewers {
		viewers[cell] = -(byAll >> cell & 1)
	}
	for _, t := range s.touching {
		if told := other.told[t.cluster]; told != 0 {
			for cell := range kernel.EachBit(t.cells &^ byAll) {
				viewers[cell] |= told
			}
		}
	}
	return viewers
}
