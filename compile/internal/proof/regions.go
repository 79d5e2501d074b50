package proof

import (
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/matrix"
)

// regionsOf returns, for each cell, boxes round the eyes and the bodies of all
// the players whose origins it holds. camera is how far a view may leave the eye.
func regionsOf(g *grid.Grid, world *kernel.Scene, camera float32, threads int) []prover.Region {
	regions := make([]prover.Region, len(g.Cells))
	parallel.Do(threads, matrix.Tiles(len(regions)), func() func(int) {
		f := regionFitter{grid: g, world: world, camera: camera, standing: g.Player.Standing(), crouching: g.Player.Crouching()}
		return func(tile int) {
			for first := tile * matrix.TileCells; first < min((tile+1)*matrix.TileCells, len(regions)); first += matrix.BlockCells {
				f.fitBlock(grid.CellID(first), regions[first:min(first+matrix.BlockCells, len(regions))])
			}
		}
	})
	return regions
}

// regionFitter keeps regions out of walls. A cell's bounds run right up to a wall,
// but no player's origin does, and a body placed there would stick out of the far
// side and be seen from the next room. Each thread has its own.
type regionFitter struct {
	grid                *grid.Grid
	world               *kernel.Scene
	camera              float32
	standing, crouching geom.Box
	fitter              fitter
	walls               walls
}

// fitBlock finds the regions of up to eight consecutive cells. Those lie close
// together, so one search for walls serves them all.
func (f *regionFitter) fitBlock(first grid.CellID, regions []prover.Region) {
	var origins [matrix.BlockCells]geom.Box
	all := geom.EmptyBox()
	for i := range regions {
		origins[i].Min, origins[i].Max = f.grid.Bounds(first+grid.CellID(i), grid.Whole)
		all.Add(&origins[i])
	}
	all = all.Plus(&f.standing)
	all = all.Grown(f.camera)
	f.walls = appendWalls(f.walls[:0], f.world, &all)
	for i := range regions {
		regions[i] = f.fit(origins[i])
	}
}

func (f *regionFitter) fit(origins geom.Box) prover.Region {
	p := &f.grid.Player
	crouched := f.fitter.fitAll(f.walls, origins, f.crouching)
	if crouched.Empty() {
		// The cell finder's player is a little slimmer, and has found a space that fits nobody.
		// The grid still gives the cell for these origins, so it answers for them all.
		crouched = origins
	}
	r := prover.Region{Eyes: crouched, Bodies: crouched.Plus(&f.crouching)}
	r.Eyes.Min[2] += p.CrouchedEye
	// After standing up or ducking, the view takes a moment to follow.
	r.Eyes.Max[2] += p.Eye
	// A body of any height is made of crouching ones, each lifted by up to the difference.
	lifted := crouched
	lifted.Max[2] += p.Top - p.CrouchedTop
	if fitted := f.fitter.fitAll(f.walls, lifted, f.crouching); !fitted.Empty() {
		lifted = fitted
	}
	r.Bodies.Max[2] = max(r.Bodies.Max[2], lifted.Max[2]+p.CrouchedTop)
	r.Eyes.Max[2] = min(r.Eyes.Max[2], r.Bodies.Max[2])
	if f.camera > 0 {
		r.Eyes = f.walls.widen(r.Eyes, f.camera)
	}
	return r
}
