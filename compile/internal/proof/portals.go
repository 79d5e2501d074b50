package proof

import (
	"context"
	"slices"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// view is the cells that may look into a mirror, a screen or a warpzone, and the
// cells that it may show them. Each viewer is taken to see each shown cell, whichever
// doors are closed.
type view struct{ viewers, shown cellSet }

// findViews returns a view for each ring of each portal. Sight may come to a portal through a
// leak, and go on through another, so each half of the way is proven as a server proves two boxes.
func (p *Proof) findViews(ctx context.Context) []view {
	if len(p.portals) == 0 {
		return nil
	}
	scenery := p.Scenery()
	portals := scenery.Portals
	scenery.Portals = nil
	direct := prover.NewBoxProver(scenery)

	rings := make([][prover.RingCount]view, len(portals))
	parallel.Do(p.threads, 2*len(portals), func() func(int) {
		return func(job int) {
			portal, views, isShown := &portals[job/2], &rings[job/2], job%2 == 1
			window := [...]prover.Window{portal.Surface, portal.Shows}[job%2]
			var sets [prover.RingCount]cellSet
			for ring := range sets {
				if sets[ring] = p.cells.newSet(); isShown {
					views[ring].shown = sets[ring]
				} else {
					views[ring].viewers = sets[ring]
				}
			}
			angles, hint := prover.NewRings(window), new(prover.Hint)
			for cell := 0; cell < len(p.cells.regions) && ctx.Err() == nil; cell++ {
				eyes, target, own := &p.cells.regions[cell].Eyes, &window.Box, &p.cells.regions[cell].Eyes
				if isShown {
					eyes, target, own = &window.Box, &p.cells.regions[cell].Bodies, &p.cells.regions[cell].Bodies
				}
				in := uint64(1) // a line may go on through any other portal, so its angle tells nothing
				if !portal.Nests || len(portals) == 1 {
					in = angles.Of(own)
				}
				if in != 0 && !direct.Hides(new(prover.MaxWork), eyes, target, nil, hint) {
					for ring := range kernel.EachBit(in) {
						sets[ring].add(cell)
					}
				}
			}
		}
	})

	views := []view{{p.cells.newSet(), p.cells.newSet()}} // the first joins all the portals that nest
	for i := range portals {
		if !portals[i].Nests || len(portals) == 1 {
			views = append(views, rings[i][:]...)
			continue
		}
		for tile := range p.cells.tiles() {
			views[0].viewers[tile] |= rings[i][0].viewers[tile]
			views[0].shown[tile] |= rings[i][0].shown[tile]
		}
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.viewers.isEmpty() || v.shown.isEmpty() })
}
