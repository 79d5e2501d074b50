package proof

import (
	"context"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/walk"
	"github.com/sightgrid/sightgrid/raycast"
)

// Level is what stands between a map's players.
type Level struct {
	world *kernel.Scene
	doors []*kernel.Scene
	shell *solid.Shell

	// These are nil if only solids count, and not what is drawn on them.
	look    *game.Look
	pvs     *bsp.PVS
	portals []game.Portal
	relays  []game.Relay
}

// NewLevel does the part of the proof that needs no cells. The scenes are those of
// the occluders' world and doors.
func NewLevel(occluders *game.Occluders, world *raycast.Scene, doors []*raycast.Scene) (*Level, error) {
	l := newLevel(occluders.Map.Tree, world, doors...)
	if occluders.Rule != game.Sight {
		return l, nil
	}
	var err error
	if l.portals, err = occluders.Portals(); err != nil {
		return nil, err
	}
	if l.look, err = occluders.Look(); err != nil {
		return nil, err
	}
	// A server looks through a warpzone from a place that depends on the player, so the
	// PVS then says nothing of whom it sends.
	l.relays = occluders.Relays()
	if len(l.relays) <= game.MaxViews && !slices.ContainsFunc(l.portals, func(p game.Portal) bool { return !p.Marked }) {
		l.pvs, err = occluders.Map.PVS()
	}
	return l, err
}

func newLevel(tree bsp.Tree, world *raycast.Scene, doors ...*raycast.Scene) *Level {
	l := &Level{world: (*kernel.Scene)(world), shell: solid.NewShell((*kernel.Scene)(world), tree)}
	for _, door := range doors {
		l.doors = append(l.doors, (*kernel.Scene)(door))
	}
	return l
}

// Proof is all that [Proof.Pairs] needs to tell which of some cells are hidden from each other.
type Proof struct {
	*Level
	cells      *cells
	eyes       *walk.Eyes // of the floor cells
	floorBands int
	threads    int

	occluders *solid.Occluders

	// The ways in which sight gets past the occluders.
	leaks         []prover.Leak
	undrawn, gaps *leakSet
	sender        *sender
	views         []view
	outsiders     cellSet // the cells out in the void, from where no solid is proven to hide
	inMouths      cellSet // the cells whose eyes may be past a mouth, among faces that are not drawn
}

// Prove prepares the proof for a grid's cells. camera is how far a view may leave the
// eye. It fails only when ctx ends.
func (l *Level) Prove(ctx context.Context, g *grid.Grid, reach solid.Reach, camera float32, threads int) (*Proof, error) {
	return l.prove(ctx, solid.Players{Regions: regionsOf(g, l.world, camera, threads), Eyes: g.Eyes(), Reach: reach}, len(g.Floor()), threads)
}

// prove takes an eye for each cell. The first so many get lines of their own.
func (l *Level) prove(ctx context.Context, players solid.Players, floor, threads int) (*Proof, error) {
	regions, eyes := players.Regions, players.Eyes
	p := &Proof{Level: l, cells: newCells(regions, l.shell.Space), eyes: walk.NewEyes(eyes[:floor], l.world), threads: parallel.Threads(threads)}
	p.floorBands = kernel.GroupsOf(kernel.GroupsOf(kernel.GroupsOf(floor)))
	p.outsiders = p.cells.newSet()
	players.Eyes = nil
	for cell, eye := range eyes {
		if l.shell.InVoid(eye) {
			p.outsiders.add(cell)
		} else {
			players.Eyes = append(players.Eyes, eye)
		}
	}
	l.shell.FindFaces(players.Eyes, threads)

	// Each of these has steps that keep few threads busy.
	open := l.shell.Gaps()
	halves := [...]func(){
		func() { p.occluders = l.shell.Fuse(ctx, regions, l.doors, p.cells.slack, threads) },
		func() {
			if l.look != nil {
				open = l.shell.Undrawn(ctx, l.look, l.doors, players, threads)
			}
			p.leaks = leaksOf(open)
		},
	}
	parallel.Do(threads, len(halves), func() func(int) { return func(i int) { halves[i]() } })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	p.inMouths = p.cells.newSet()
	var gaps []solid.Face
	for _, f := range open {
		switch f.Brush {
		case solid.NoBrush:
			gaps = append(gaps, f)
		case solid.Mouth:
			p.cells.addLookingFrom(p.inMouths, &f.Bounds)
		}
	}
	p.gaps = p.newLeakSet(ctx, leaksOf(gaps), p.cells.whole, p.cells.whole)
	if l.look != nil {
		p.undrawn, p.sender = p.newLeakSet(ctx, p.leaks, p.cells.eyes, p.cells.bodies), newSender(l.pvs, l.relays, p.cells)
		p.views = p.findViews(ctx)
	}
	return p, ctx.Err()
}
