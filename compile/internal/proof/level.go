package proof

import (
	"context"

	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/walk"
	"github.com/sightgrid/sightgrid/raycast"
)

// Level is what stands between a map's players.
type Level struct {
	occluders *game.Occluders
	world     *kernel.Scene
	doors     []*kernel.Scene
	shell     *solid.Shell
}

// NewLevel does the part of the proof that needs no cells. The scenes are those of
// the occluders' world and doors.
func NewLevel(occluders *game.Occluders, world *raycast.Scene, doors []*raycast.Scene) *Level {
	l := &Level{occluders: occluders, world: (*kernel.Scene)(world)}
	for _, door := range doors {
		l.doors = append(l.doors, (*kernel.Scene)(door))
	}
	l.shell = solid.NewShell(l.world, occluders.Map.Tree)
	return l
}

// Prove prepares the proof for a grid's cells. camera is how far a view may leave the
// eye.
func (l *Level) Prove(ctx context.Context, g *grid.Grid, camera float32, threads int) (*Proof, error) {
	eyes := g.Eyes()
	p := newProof(ctx, l.shell, l.doors, regionsOf(g, l.world, camera, threads), eyes, threads)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	p.job.Eyes = eyes[:len(g.Floor())]
	return p, p.findBypasses(ctx, l, eyes, threads)
}

// Pairs gives the sink the pairs of cells that may see each other. It fails only when
// ctx ends.
func (p *Proof) Pairs(ctx context.Context, sink walk.Sink) error {
	return walk.Pairs(ctx, p.job, p.bypasses.addTo(sink, p.cells))
}
