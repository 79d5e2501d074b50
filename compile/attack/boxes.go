package attack

import "github.com/sightgrid/sightgrid/internal/geom"

// hidesEnds reports whether the file proves the two ends of a line hidden from each other,
// each in a box of its own. The boxes are of any size up to a running player's, and the
// ends lie at their corners, where a faulty proof would show first.
func (p *placer) hidesEnds(line sightline) bool {
	// A pose may stand behind a curve, where no player can get, and the proof leaves that out.
	if from := line[viewer]; !p.world.Clear(from.end, p.file.Grid.Cells[from.cell].Eye) {
		return false
	}
	var boxes [2]geom.Box
	for i, at := range line {
		if !p.clear(at.end, at.end) {
			return false // a pose may stand in a closed door, where no player can
		}
		boxes[i] = geom.BoxAround(at.end, at.end.Add(p.step(128)))
	}
	return p.file.Hides(boxes[viewer], boxes[seen], &p.closedSet, nil)
}
