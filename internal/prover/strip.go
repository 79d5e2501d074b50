package prover

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Strip is the cells along one side of a tile.
type Strip struct {
	Blocks, Cores *kernel.BoxGroup // round each eight of their regions, and of those regions' cores
	Cells         *[kernel.Lanes]kernel.RegionGroup
}

// OwnStrip is a strip that holds its own boxes. It is for regions that are not
// consecutive cells, and so have no strip in the proof's tree.
type OwnStrip struct {
	Count         int
	blocks, cores kernel.BoxGroup
	cells         [kernel.Lanes]kernel.RegionGroup
}

// Load takes the first regions, up to a tile's worth.
func (s *OwnStrip) Load(regions []Region, slack float32) {
	s.Count = min(len(regions), kernel.TileSize)
	for block := range kernel.GroupsOf(s.Count) {
		all, cores := geom.EmptyBox(), geom.EmptyBox()
		for lane, r := range regions[block*kernel.Lanes : min((block+1)*kernel.Lanes, s.Count)] {
			bounds, core := r.Bounds(), r.Core()
			cores.Add(&core)
			all.Add(&bounds)
			s.cells[block].Set(lane, &r.Eyes, &r.Bodies, slack)
		}
		s.blocks.Set(block, &all, slack)
		s.cores.Set(block, &cores, slack)
	}
}

// Strip returns the boxes that were loaded.
func (s *OwnStrip) Strip() Strip { return Strip{&s.blocks, &s.cores, &s.cells} }
