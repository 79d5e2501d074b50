package compile

import (
	"context"
	"fmt"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile/internal/cells"
	"github.com/sightgrid/sightgrid/compile/internal/proof"
	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// level is a map's two halves: where players can be, and what stands between them.
type level struct {
	space     *cells.Space
	reach     solid.Reach
	occluders *game.Occluders
	world     *raycast.Scene
	doors     []*raycast.Scene
	solids    *proof.Level // nil without a proof
}

// Cells returns the cells that a compile would have, without their moves.
func Cells(ctx context.Context, m *bsp.Map, o Options) (*grid.Grid, error) {
	o = o.For(m)
	if err := o.Validate(); err != nil {
		return nil, err
	}
	space, err := explore(ctx, m, o)
	if err != nil {
		return nil, err
	}
	return space.Grid, nil
}

func explore(ctx context.Context, m *bsp.Map, o Options) (*cells.Space, error) {
	return cells.Explore(ctx, m, cells.Options{Profile: o.Profile, Lattice: o.Lattice(), Player: o.Player, MaxSpeed: o.MaxSpeed, Air: o.Sampling == Cover, Threads: o.Threads, MaxCells: o.maxCells()})
}

func loadLevel(ctx context.Context, m *bsp.Map, o Options) (*level, error) {
	l := new(level)
	return l, parallel.All(o.Threads, func() (err error) {
		if l.space, err = explore(ctx, m, o); err != nil {
			return fmt.Errorf("finding cells: %w", err)
		}
		l.reach = l.space.Reach()
		return nil
	}, func() error { return l.loadOccluders(m, o) })
}

// findSurfaces returns what fog of war needs to know of where players can move. Fog needs a proof too.
func findSurfaces(m *bsp.Map, o Options) (matrix.Surfaces, error) {
	if o.Sampling != Cover {
		return nil, nil
	}
	surfaces, err := game.FindSurfaces(m, o.Profile, o.Player, o.Threads)
	return matrix.NewSurfaces(surfaces), err
}

func (l *level) loadOccluders(m *bsp.Map, o Options) (err error) {
	if l.occluders, err = game.FindOccluders(m, o.Rules()); err != nil {
		return err
	}
	l.world = raycast.NewScene(l.occluders.World)
	for _, door := range l.occluders.Doors {
		l.doors = append(l.doors, raycast.NewScene(door.Closed))
	}
	if o.Sampling == Cover {
		l.solids, err = proof.NewLevel(l.occluders, l.world, l.doors)
	}
	return err
}

// preparePairs returns the function that works out all pairs of cells. If there is a
// proof, it gives the file its scenery.
func (l *level) preparePairs(ctx context.Context, o Options, file *matrix.Writer) (func(context.Context, raycast.Sink) error, error) {
	if o.Sampling == Cover {
		p, err := l.solids.Prove(ctx, l.space.Grid, l.reach, o.Camera, o.Threads)
		if err != nil {
			return nil, err
		}
		file.PutScenery(p.Scenery())
		return p.Pairs, nil
	}
	job := raycast.Job{World: l.world, Doors: l.doors, Eyes: l.space.Grid.Eyes(), Threads: o.Threads}
	return func(ctx context.Context, sink raycast.Sink) error { return raycast.Pairs(ctx, job, sink) }, nil
}
