package cells

import (
	"github.com/sightgrid/sightgrid/grid"
)

// splitOffJumps cuts each cell on the ground in two, and returns the upper parts.
// Players mostly stand, and a standing player sees far less than one at the top
// of a jump, so one cell for both would hide fewer pairs. Roofs are left whole,
// since players are seldom there.
func (s *Space) splitOffJumps() []grid.Cell {
	g := s.Grid
	drafts := make([]*draft, len(g.Cells))
	s.airStarts = make([]height, len(g.Cells))
	for n := range s.rows {
		for c, id := range s.rows[n].ids {
			drafts[id] = &s.rows[n].cells[c]
		}
	}
	jumps := make([]grid.Cell, 0, len(g.Cells))
	for id := range g.Cells {
		c, r := &g.Cells[id], drafts[id]
		if toHeight(c.Top-c.High) <= s.headroom/2 {
			c.High = c.Top // so little air under the ceiling is not worth cells of its own
		}
		s.airStarts[id] = toHeight(c.High)
		// A player's box is wider than a column's, so on a slope it rests a little higher.
		rest := (r.surface + (r.surface-toHeight(c.Low))/4 + unit).inUnits()
		if c.Medium != grid.Ground || !r.usual || rest+g.Player.Step >= c.High {
			continue
		}
		jump := *c
		jump.Low, jump.Top, jump.Exits, jump.Medium = rest, c.High, 0, grid.Air
		jump.Eye[2] = s.jumpingEye(c).inUnits()
		c.High, jumps = rest, append(jumps, jump)
	}
	return jumps
}

// jumpingEye returns the height to which a jump lifts a cell's eye.
func (s *Space) jumpingEye(c *grid.Cell) height {
	eye, spans := toHeight(c.Eye[2]), s.field.known(s.field.columnAt(c.Eye))
	for n := range spans {
		if ceiling := spans[n].hi + s.crouchedEye; eye >= spans[n].lo && eye <= ceiling {
			return min(eye+s.headroom-toHeight(s.Grid.Player.Step), ceiling)
		}
	}
	return eye
}
