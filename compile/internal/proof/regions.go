package proof

import (
	"github.com/go-gl/mathgl/mgl32"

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
		f.head = f.standing
		f.head.Min[2] = g.Player.CrouchedTop - 1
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
	head                geom.Box // what standing has more than crouching
	fitter              Fitter
	walls               Walls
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
	f.walls = AppendWalls(f.walls[:0], f.world, &all)
	for i := range regions {
		regions[i] = f.fit(origins[i], f.grid.Cells[int(first)+i].Eye)
	}
}

func (f *regionFitter) fit(origins geom.Box, eye mgl32.Vec3) prover.Region {
	p := &f.grid.Player
	crouched := f.fitter.Fit(f.walls, origins, f.crouching)
	if crouched.Empty() {
		// The cell finder's player is a little slimmer, and has found a gap that fits nobody.
		return prover.Region{Eyes: geom.Box{Min: eye, Max: eye}, Bodies: geom.Box{Min: eye, Max: eye}}
	}
	r := prover.Region{Eyes: crouched, Bodies: crouched.Plus(&f.crouching)}
	r.Eyes.Min[2] += p.CrouchedEye
	// After standing up or ducking, the view takes a moment to follow.
	r.Eyes.Max[2] += p.Eye
	if upright := f.fitter.Fit(f.walls, crouched, f.head); !upright.Empty() {
		r.Bodies.Max[2] = max(r.Bodies.Max[2], upright.Max[2]+p.Top)
	}
	r.Eyes.Max[2] = min(r.Eyes.Max[2], r.Bodies.Max[2])
	if f.camera > 0 {
		r.Eyes = f.walls.Widen(r.Eyes, f.camera)
	}
	return r
}
