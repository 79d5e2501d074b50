package cells

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// linker finds the moves between cells that are far apart.
type linker struct {
	*Space
	overPits []pitSpan
	ledges   []ledge
	links    []grid.Link
	scratch  []spanRef
}

// pitSpan is a span over a pit or a steep slope. It is part of no cell, so the
// nearest cell stands for a player who is in it.
type pitSpan struct {
	spanRef
	cell    grid.CellID
	columns int32 // how far away it is
}

func (s *Space) farLinks() []grid.Link {
	l := linker{Space: s}
	l.ledges = l.findLedges()
	l.links = s.jumpGaps(l.ledges)
	if s.Grid.Kind != grid.Cube {
		l.claimPits()
	}
	for _, p := range s.passages {
		l.linkPassage(p)
	}
	for _, origin := range s.spawns {
		if cell, found := l.restingCell(origin); found {
			s.Grid.Spawns = append(s.Grid.Spawns, grid.Spawn{Origin: origin, Cell: cell})
		}
	}
	for _, t := range s.teleporters {
		l.linkTeleporter(t)
	}
	for n := range s.launches {
		l.linkLaunch(&s.launches[n])
	}
	return l.links
}

// cellAt returns the cell of a player at height z in a span.
func (l *linker) cellAt(s spanRef, z height) (grid.CellID, bool) {
	switch {
	case l.hasCells(s.span):
		return l.cellIn(s.column, s.span, l.layerAt(min(max(z, s.lo), s.top))), true
	case s.overPit > 0:
		return l.overPits[s.overPit-1].cell, true
	default:
		return 0, false
	}
}

// restingCell returns the cell in which a player who appears at an origin comes to rest.
// At the edge of a ledge several columns are as near, and the box rests on the highest floor.
func (l *linker) restingCell(origin mgl32.Vec3) (grid.CellID, bool) {
	s, found := l.field.near(origin)
	if !found {
		return 0, false
	}
	z := toHeight(origin[2])
	for c := range l.field.under(geom.BoxAround(origin).Grown(2 * overlap)).all {
		spans := l.field.known(c)
		for n := range spans {
			if other := &spans[n]; other.lo <= z && z <= other.hi && other.carries() && l.hasCells(other) && (!s.carries() || other.surface > s.surface+l.stair) {
				s = spanRef{c, other}
			}
		}
	}
	if s.carries() {
		return l.cellAt(s, min(z, s.surface))
	}
	return l.cellAt(s, z)
}

// linkPassage adds the move through the back of a patch.
func (l *linker) linkPassage(p passage) {
	from, leaves := l.cellAt(p.from, max(p.from.lo, p.to.lo))
	to, arrives := l.cellAt(p.to, p.from.lo)
	if !leaves || !arrives || from == to {
		return
	}
	if step, possible := l.Grid.StepBetween(from, to); possible {
		l.links = append(l.links, l.run(from, to, step.Kind))
	}
}

// farthestClaim is how far out over a pit a cell stands for a player.
const farthestClaim = 320

// claimPits gives the spans over pits their cells. The cell at each edge of a floor
// claims the spans beyond it, nearest first.
func (l *linker) claimPits() {
	claim := func(s spanRef, cell grid.CellID, columns int32) {
		l.overPits = append(l.overPits, pitSpan{s, cell, columns})
		s.overPit = int32(len(l.overPits))
	}
	for _, edge := range l.edges {
		cell, found := l.cellAt(edge, edge.lo)
		for _, next := range l.beside(edge) {
			if found && !next.carries() && next.overPit == 0 && next.lo <= edge.top {
				claim(next, cell, 1)
			}
		}
	}
	for n := 0; n < len(l.overPits); n++ {
		from := l.overPits[n]
		for _, next := range l.beside(from.spanRef) {
			if next.overPit == 0 && !l.hasCells(next.span) && float32(from.columns)*l.field.size[0] < farthestClaim {
				claim(next, from.cell, from.columns+1)
			}
		}
	}
}

// beside returns the reached spans that touch s, which last until the next call.
func (l *linker) beside(s spanRef) []spanRef {
	l.scratch = l.scratch[:0]
	for _, side := range &sides {
		c := s.plus(side)
		spans := l.field.known(c)
		for n := range spans {
			if next := &spans[n]; next.reached() && next.lo <= s.hi && next.hi >= s.lo {
				l.scratch = append(l.scratch, spanRef{c, next})
			}
		}
	}
	return l.scratch
}
