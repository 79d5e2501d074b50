package raycast

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// CellSet has cell c in bit c%64 of word c/64.
type CellSet []uint64

// Viewers returns, for each place, the cells that have a clear line from any of
// their samples to any of the place's points. The job must have samples; its
// doors are open. Viewers fails only when ctx ends.
func Viewers(ctx context.Context, job Job, places [][]mgl32.Vec3) ([]CellSet, error) {
	cells := len(job.Samples)
	v := viewerSink{cells: cells, sets: make([]CellSet, len(places))}
	if cells == 0 || len(places) == 0 {
		return v.sets, nil
	}
	// The places become further cells in bands of their own, and only the sheets
	// between those bands and the real cells are traced.
	const bandCells = BandSize * TileSize
	bands := (cells + bandCells - 1) / bandCells
	samples := slices.Concat(job.Samples, slices.Repeat(job.Samples[cells-1:], bands*bandCells-cells))
	v.firstPlace = len(samples)
	for place, points := range places {
		v.sets[place] = make(CellSet, groupsOf(groupsOf(cells)))
		for some := range slices.Chunk(points, lanes) {
			samples, v.placeOf = append(samples, Samples(slices.Repeat(some, lanes))), append(v.placeOf, place)
		}
	}
	eyes := make([]mgl32.Vec3, len(samples))
	for i := range eyes {
		eyes[i] = samples[i][0]
	}
	w := newWalker(newPlan(Job{World: job.World, Eyes: eyes, Samples: samples}, &v, 1))
	for row := bands; row*bandCells < len(samples); row++ {
		for col := 0; col < bands && ctx.Err() == nil; col++ {
			w.visitSheet(node{sheetLevel, row, col}, w.world, ^uint64(0))
		}
	}
	return v.sets, ctx.Err()
}

type viewerSink struct {
	cells      int
	firstPlace int   // the first cell that stands for points of a place
	placeOf    []int // for each of those
	sets       []CellSet
}

func (v *viewerSink) Tile(row, col int, found Found) {
	for block, pairs := range found.Visible {
		for pair := range eachBit(pairs) {
			points := row*TileSize + block/lanes*lanes + pair/lanes
			if cell := col*TileSize + block%lanes*lanes + pair%lanes; cell < v.cells {
				v.sets[v.placeOf[points-v.firstPlace]][col] |= 1 << (cell % TileSize)
			}
		}
	}
}

func (*viewerSink) Band(int)    {}
func (*viewerSink) Settled(int) {}
