package proof

import "github.com/sightgrid/sightgrid/internal/prover"

// Scenery returns what the file keeps of the proof, so that a server can prove pairs of
// boxes hidden.
func (p *Proof) Scenery() *prover.Scenery {
	s := &prover.Scenery{Shapes: p.occluders.Shapes(), Leaks: p.leaks}
	for _, portal := range p.portals {
		s.Portals = append(s.Portals, prover.Portal{Surface: prover.Window(portal.Surface), Shows: prover.Window(portal.Shows), Nests: portal.Nests})
	}
	return s
}
