package proof

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// CellSet has cell c in bit c%64 of word c/64.
type CellSet []uint64

// Add puts a cell in the set.
func (s CellSet) Add(cell int) { s[cell/kernel.TileSize] |= 1 << (cell % kernel.TileSize) }

// All visits the cells in the set.
func (s CellSet) All(yield func(cell int) bool) {
	for tile, cells := range s {
		for cell := range kernel.EachBit(cells) {
			if !yield(tile*kernel.TileSize + cell) {
				return
			}
		}
	}
}

// Region returns a cell's region, with room for rounding.
func (p *Proof) Region(cell int) prover.Region {
	box := func(g *kernel.BoxGroup) (b geom.Box) {
		for axis := range b.Min {
			centre, half := g.Centre[axis][cell%kernel.Lanes], g.Half[axis][cell%kernel.Lanes]
			b.Min[axis], b.Max[axis] = centre-half, centre+half
		}
		return b
	}
	return prover.Region{Eyes: box(&p.regions[cell/kernel.Lanes].Eyes), Bodies: box(&p.regions[cell/kernel.Lanes].Bodies)}
}

// Viewers returns, for each box, the cells whose players may see into it or be
// seen from it, with every door open.
func (p *Proof) Viewers(boxes []geom.Box, threads int) []CellSet {
	sets := make([]CellSet, len(boxes))
	tiles, chunks := kernel.GroupsOf(kernel.GroupsOf(p.cells)), make([]prover.OwnStrip, kernel.GroupsOf(kernel.GroupsOf(len(boxes))))
	for chunk := range chunks {
		var regions []prover.Region
		slack := p.slack
		for i := chunk * kernel.TileSize; i < min((chunk+1)*kernel.TileSize, len(boxes)); i++ {
			regions, slack, sets[i] = append(regions, prover.Region{Eyes: boxes[i], Bodies: boxes[i]}), max(slack, boxes[i].Slack()), make(CellSet, tiles)
		}
		chunks[chunk].Load(regions, slack)
	}
	parallel.Do(threads, tiles*len(chunks), func() func(int) {
		prover := prover.Prover{Set: &p.set}
		return func(job int) {
			chunk, tile := job/tiles, job%tiles
			visible := kernel.AllPairs(chunks[chunk].Count, p.cells-tile*kernel.TileSize)
			prover.ProveTile(p.world, chunks[chunk].Strip(), p.strip(tile), kernel.Occupied(&visible), &visible)
			for i := range chunks[chunk].Count {
				for col := range kernel.Lanes {
					sets[chunk*kernel.TileSize+i][tile] |= visible[i/kernel.Lanes*kernel.Lanes+col] >> (i % kernel.Lanes * kernel.Lanes) & 0xff << (col * kernel.Lanes)
				}
			}
		}
	})
	return sets
}
