package compile

import (
	"slices"

	"github.com/sightgrid/sightgrid/compile/internal/proof"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// sceneryOf returns what the file keeps of a proof, so that a server can prove pairs of
// boxes hidden.
func sceneryOf(p *proof.Proof, occluders *game.Occluders) (*prover.Scenery, error) {
	s := new(prover.Scenery)
	add := func(door int, shapes []proof.Shape) {
		for _, shape := range shapes {
			kept := prover.Shape{Door: door, Planes: slices.Clone(shape.Planes)}
			// A door's own brushes are among its occluders. They are drawn back as grown solids
			// are, or their skins would hide the side of a box that touches the door.
			for i := 0; i < len(kept.Planes) && door != prover.NoDoor; i++ {
				kept.Planes[i].Dist -= geom.Margin
			}
			for _, corner := range shape.Corners {
				kept.Corners = append(kept.Corners, corner.Narrow())
			}
			s.Shapes = append(s.Shapes, kept)
		}
	}
	world, doors := p.Occluders()
	add(prover.NoDoor, world)
	for door, shapes := range doors {
		add(door, shapes)
	}
	for _, leak := range p.Leaks() {
		s.Leaks = append(s.Leaks, prover.Leak(leak))
	}
	portals, err := occluders.Portals()
	for _, portal := range portals {
		s.Portals = append(s.Portals, prover.Portal{Surface: prover.Window(portal.Surface), Shows: prover.Window(portal.Shows), Nests: portal.Nests})
	}
	return s, err
}
