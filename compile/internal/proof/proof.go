package proof

import (
	"context"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/walk"
)

// Proof holds the regions of some cells and the occluders that were fused for them.
// With it, [Pairs] shows between which cells no line at all is clear. It is safe for
// concurrent use.
type Proof struct {
	cells   int
	regions []kernel.RegionGroup // filled up to whole tiles
	tree    kernel.Tree          // of the regions and the eyes
	cores   kernel.Tree
	samples []kernel.RegionGroup // one region of each block
	slack   float32

	set       prover.Set
	occluders []kernel.Occluder
	world     []kernel.Doubt   // the most useful occluder first
	doors     [][]kernel.Doubt // each door, closed and fused with the walls round it
	gaps      []Leak
	undrawn   []Leak

	job      walk.Job
	bypasses bypasses
}

// newProof completes a shell and fuses its occluders. It takes a region and an eye
// for each cell, and the scene of each door. If ctx ends it returns early, with a
// proof that hides less.
func newProof(ctx context.Context, s *solid.Shell, doors []*kernel.Scene, regions []prover.Region, eyes []mgl32.Vec3, threads int) *Proof {
	s.FindFaces(eyes, threads)
	p := &Proof{cells: len(regions), regions: make([]kernel.RegionGroup, kernel.GroupsOf(kernel.GroupsOf(len(regions)))*kernel.Lanes)}
	extent, boxes := s.Space, make([]geom.Box, len(regions))
	for cell := range regions {
		boxes[cell] = regions[cell].Bounds()
		boxes[cell].AddPoint(&eyes[cell])
		extent.Add(&boxes[cell])
	}
	p.slack = extent.Slack()
	p.tree = kernel.NewTree(boxes, kernel.SheetLevel+2, p.slack)
	p.samples = make([]kernel.RegionGroup, kernel.GroupsOf(kernel.GroupsOf(kernel.GroupsOf(len(regions))))*kernel.Lanes)
	for cell := range regions {
		block := cell / kernel.Lanes
		p.regions[block].Set(cell%kernel.Lanes, &regions[cell].Eyes, &regions[cell].Bodies, p.slack)
		if boxes[cell] = regions[cell].Core(); cell%kernel.Lanes <= block*3%kernel.Lanes {
			p.samples[block/kernel.Lanes].Set(block%kernel.Lanes, &regions[cell].Eyes, &regions[cell].Bodies, p.slack)
		}
	}
	p.cores = kernel.NewTree(boxes, kernel.SheetLevel+2, p.slack)

	f := solid.NewFuser(s)
	p.world = f.FuseWorld(ctx, regions, p.slack, threads)
	for _, door := range doors {
		p.doors = append(p.doors, f.FuseDoor(door))
	}
	p.set, p.occluders = f.Set, f.Occluders()
	for _, gap := range s.Outside.Gaps {
		p.gaps = append(p.gaps, Leak{gap.Plane.Narrow(), gap.Bounds})
	}
	p.job = walk.Job{World: s.Scene, Doors: doors, Eyes: eyes, Proof: p, Threads: threads}
	p.bypasses.leaks = p.ThroughGaps(threads)
	return p
}

// strip returns the cells along one row, or one column, of tiles.
func (p *Proof) strip(tile int) prover.Strip {
	return prover.Strip{Blocks: &p.tree.Levels[kernel.TileLevel][tile], Cores: &p.cores.Levels[kernel.TileLevel][tile], Cells: kernel.Eight(p.regions, tile)}
}

// sample returns one cell from each block of a band.
func (p *Proof) sample(band int) prover.Strip {
	return prover.Strip{Blocks: &p.tree.Levels[kernel.SheetLevel][band], Cores: &p.cores.Levels[kernel.SheetLevel][band], Cells: kernel.Eight(p.samples, band)}
}

// split parts a list of doubts into the proof's own and the scene's, which follow them.
func (p *Proof) split(doubts []kernel.Doubt) (fused, exact []kernel.Doubt) {
	at := sort.Search(len(doubts), func(i int) bool { return int(doubts[i].Wedge) >= len(p.set.Wedges) })
	return doubts[:at], doubts[at:]
}
