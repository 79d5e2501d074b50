package walk

import (
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// work is a [Job] made ready, and all that its walkers share.
type work struct {
	sink   Sink
	wedges []kernel.Wedge // the proof's, the world's, then the doors'
	world  []kernel.Doubt // the proof's, then the scene's
	Doors  [][]kernel.Doubt

	EyeTree kernel.Tree
	eyes    []kernel.PointGroup // eight cells to a group, filled up to whole tiles

	proof      Cover
	RegionTree kernel.Tree // without a proof, the same as EyeTree

	queue     queue
	unsettled []atomic.Int64 // tiles left in each band
}

func newWork(job Job, sink Sink, threads int) *work {
	w := &work{sink: sink, wedges: slices.Clip(job.World.Wedges), world: job.World.Doubts, proof: job.Proof}
	if w.proof != nil {
		wedges, doubts, regions := w.proof.Fused()
		w.wedges, w.RegionTree = slices.Concat(wedges, w.wedges), *regions
		w.world = slices.Concat(doubts, renumbered(w.world, int32(len(wedges))))
	}
	extent := job.World.Bounds
	for _, d := range job.Doors {
		w.Doors = append(w.Doors, renumbered(d.Doubts, int32(len(w.wedges))))
		w.wedges = append(w.wedges, d.Wedges...)
		extent.Add(&d.Bounds)
	}
	w.loadEyes(job.Eyes, extent)
	if w.proof == nil {
		w.RegionTree = w.EyeTree
	}

	w.unsettled = make([]atomic.Int64, len(w.RegionTree.Levels[kernel.SheetLevel]))
	for row := range w.tileRows() {
		w.unsettled[row/kernel.BandSize].Add(int64(row + 1))
	}
	// A sheet can be shared among several tasks, but each of them classifies it anew.
	// So that is done only when there are too few sheets to keep the threads busy.
	sheets, taskRows := len(w.unsettled)*(len(w.unsettled)+1)/2, kernel.Lanes
	for threads > 1 && taskRows > 1 && sheets*kernel.Lanes/taskRows < 2*threads {
		taskRows /= 2
	}
	w.queue.start(kernel.Node{Level: len(w.RegionTree.Levels) - 1}, taskRows)
	return w
}

// renumbered returns the doubts of a scene whose wedges follow so many others.
func renumbered(doubts []kernel.Doubt, base int32) []kernel.Doubt {
	moved := make([]kernel.Doubt, len(doubts))
	for i, d := range doubts {
		moved[i] = kernel.Doubt{Wedge: base + d.Wedge, Occluder: base + d.Occluder}
	}
	return moved
}

func (w *work) tileRows() int { return len(w.RegionTree.Levels[kernel.TileLevel]) }

// loadEyes lays the eyes out in groups and builds their tree. The occluders lie within extent.
func (w *work) loadEyes(eyes []mgl32.Vec3, extent geom.Box) {
	boxes := make([]geom.Box, len(eyes))
	w.eyes = make([]kernel.PointGroup, kernel.GroupsOf(kernel.GroupsOf(len(eyes)))*kernel.Lanes)
	for cell, eye := range eyes {
		w.eyes[cell/kernel.Lanes].Set(cell%kernel.Lanes, eye)
		boxes[cell] = geom.Box{Min: eye, Max: eye}
		extent.AddPoint(&eye)
	}
	w.EyeTree = kernel.NewTree(boxes, kernel.SheetLevel+2, extent.Slack())
}

// settle records that all the tiles under n are done.
func (w *work) settle(n kernel.Node) { w.settleRows(n, n.Row*n.Side(), (n.Row+1)*n.Side()) }

// settleRows records that the tiles under n are done in a range of rows.
func (w *work) settleRows(n kernel.Node, row, end int) {
	end = min(end, w.tileRows())
	for row < end {
		band, tiles := row/kernel.BandSize, 0
		for ; row < end && row/kernel.BandSize == band; row++ {
			tiles += min(n.Side(), row+1-n.Col*n.Side())
		}
		if w.unsettled[band].Add(int64(-tiles)) == 0 {
			w.sink.Band(band)
		}
		w.sink.Settled(tiles)
	}
}

// Classify fills f for the wanted pairs under a node of one of the two trees.
func (w *work) Classify(f *kernel.Frame, boxes *kernel.Tree, n kernel.Node, doubts []kernel.Doubt, wanted uint64) {
	groups := boxes.Levels[n.Level]
	f.Rough = w.proof == nil || boxes == &w.EyeTree
	f.Classify(w.wedges, doubts, &groups[n.Row], &groups[n.Col], wanted)
}
