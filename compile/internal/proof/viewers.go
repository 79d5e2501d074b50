package proof

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// target is a box, and some cells that may see into it.
type target struct {
	box     geom.Box
	viewers cellSet
}

// keepViewers takes out of each target's viewers the cells that the occluders hide it from, with
// every door open. from says which of a cell's boxes the lines start in.
func (p *Proof) keepViewers(ctx context.Context, targets []target, from part) {
	// Targets that lie close together go in one block, where they share most occluders.
	centres := make([]mgl32.Vec3, len(targets))
	for i := range targets {
		centres[i] = targets[i].box.Centre()
	}
	chunks := slices.Collect(slices.Chunk(kernel.Order(centres), kernel.TileSize))
	strips := make([]prover.OwnStrip, len(chunks))
	for n, chunk := range chunks {
		var regions []prover.Region
		slack := p.cells.slack
		for _, i := range chunk {
			box := targets[i].box
			regions, slack = append(regions, prover.Region{Eyes: box, Bodies: box}), max(slack, box.Slack())
		}
		strips[n].Load(regions, slack)
	}
	parallel.Do(p.threads, len(chunks)*p.cells.tiles(), func() func(int) {
		tiles := prover.Prover{Set: &p.occluders.Set}
		var groups [kernel.Lanes]kernel.RegionGroup
		return func(job int) {
			n, tile := job/p.cells.tiles(), job%p.cells.tiles()
			var viewers [kernel.TileSize]uint64
			for row, i := range chunks[n] {
				viewers[row] = targets[i].viewers[tile]
			}
			pairs := tileOf(&viewers)
			blocks := kernel.Occupied(&pairs)
			if blocks == 0 || ctx.Err() != nil {
				return
			}
			cols := p.cells.strip(tile)
			cols.Cells = &groups
			for lane := range min(kernel.Lanes, kernel.GroupsOf(len(p.cells.regions))-tile*kernel.Lanes) {
				boxes := from(tile*kernel.Lanes + lane)
				groups[lane] = kernel.RegionGroup{Eyes: *boxes, Bodies: *boxes}
			}
			tiles.ProveTile(p.occluders.World, strips[n].Strip(), cols, blocks, &pairs)
			viewers = tileOf(&pairs) // which turns a tile back into rows too
			for row, i := range chunks[n] {
				targets[i].viewers[tile] = viewers[row]
			}
		}
	})
}
