package cells

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// linker finds the moves between cells that are far apart.
type linker struct {
	*Space
	overPits []pitSpan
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
	if s.Grid.Kind != grid.Cube {
		l.bridgePits()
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

// widestPit is the farthest that a move leads over a pit without a pad.
const widestPit = 640

// bridgePits finds the jumps over pits. The cell at each edge of a floor claims
// the spans beyond it, nearest first. Where two cells' claims meet, those cells
// face each other across the pit.
func (l *linker) bridgePits() {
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
			if next.overPit > 0 && next.overPit <= int32(n) {
				continue // it has looked this way already
			}
			if to, found := l.cellAt(next, next.lo); found {
				if to != from.cell {
					l.jump(from.cell, to)
					l.jump(to, from.cell)
				}
			} else if float32(from.columns)*l.field.size[0] < widestPit/2 {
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

// jump links two cells across a pit, if a flight can span it.
func (l *linker) jump(from, to grid.CellID) {
	g := l.Grid
	a, b := &g.Cells[from], &g.Cells[to]
	exit := slices.Index(g.Neighbours(), b.Coord.Sub(a.Coord))
	if a.Coord == b.Coord {
		exit = len(g.Neighbours())
	}
	if exit >= 0 && a.Exits>>exit&1 != 0 && a.Meets(b) {
		return // the cells touch elsewhere
	}
	way := b.Eye.Sub(a.Eye)
	across := length(way.Vec2())
	// clears reports whether a player who leaves at these speeds gets there high enough.
	clears := func(forward, up float32) bool {
		seconds := max((across-g.Pitch-2*g.Player.HalfWidth)/forward, up/g.Player.Gravity)
		return float32(seconds*(up-float32(g.Player.Gravity*seconds/2)))+g.Player.Step >= way[2]
	}
	move := grid.Move{To: to, Millis: grid.Millis(across / g.Speed), Kind: grid.Jump}
	if !clears(g.Speed, g.Player.JumpSpeed) {
		if move.Kind = grid.Leap; !clears(flightSpeed*g.Speed, g.Player.JumpSpeed+g.Player.RocketSpeed) {
			return
		}
	}
	if link := (grid.Link{From: from, Move: move}); len(l.links) < 2 || l.links[len(l.links)-2] != link {
		l.links = append(l.links, link)
	}
}

// sources returns the cells from which a player can enter part of a trigger, and
// how many milliseconds that takes. It includes the cells up to half a pitch
// away, because a player at the edge of one of those is as good as there.
func (l *linker) sources(t *game.Trigger, part area) map[grid.CellID]uint16 {
	sources, seen := map[grid.CellID]uint16{}, map[*span]bool{}
	note := func(cell grid.CellID, columns int32) {
		millis := grid.Millis(float32(columns) * l.field.size[0] / l.Grid.Speed)
		if before, known := sources[cell]; !known || millis < before {
			sources[cell] = millis
		}
	}
	pitch, lo, hi := toHeight(l.Grid.Pitch), toHeight(t.Touch.Min[2]), toHeight(t.Touch.Max[2])
	ring := slices.Collect(l.field.touching(t, part))
	for _, s := range ring {
		seen[s.span] = true
	}
	for columns := int32(0); columns <= l.field.perCell.i/2; columns++ {
		var further []spanRef
		for _, s := range ring {
			if s.overPit > 0 {
				note(l.overPits[s.overPit-1].cell, columns+l.overPits[s.overPit-1].columns)
			}
			for z := lo; z < hi+pitch && l.hasCells(s.span); z = max(z, s.lo) + pitch {
				cell, _ := l.cellAt(s, min(z, hi))
				if note(cell, columns); l.Grid.Kind != grid.Cube || z > s.top {
					break
				}
			}
			for _, next := range l.beside(s) {
				if next.lo <= hi && next.top >= lo && columns < l.field.perCell.i/2 && !seen[next.span] {
					further, seen[next.span] = append(further, next), true
				}
			}
		}
		ring = further
	}
	return sources
}

// linkAll adds a move from each source. Connect sorts the links, so the order
// of the map does not show.
func (l *linker) linkAll(sources map[grid.CellID]uint16, to grid.CellID, millis uint16, kind grid.MoveKind) {
	for from, approach := range sources {
		if from != to {
			total := uint16(min(int(approach)+int(millis), 1<<16-1))
			l.links = append(l.links, grid.Link{From: from, Move: grid.Move{To: to, Millis: total, Kind: kind}})
		}
	}
}

// linkTeleporter links a teleporter to its destination, and to where the player
// is soon afterwards, having left faster than they can run.
func (l *linker) linkTeleporter(t *game.Trigger) {
	const strides, stride = 4, 0.025 // seconds
	at, found := l.field.near(t.Destination)
	if !found {
		return
	}
	arrival, found := l.cellAt(at, toHeight(t.Destination[2]))
	if !found {
		return
	}
	l.Grid.Teleporters = append(l.Grid.Teleporters, grid.Teleporter{
		Min: t.Bounds.Min, Max: t.Bounds.Max, Destination: t.Destination, Velocity: t.Velocity, To: arrival,
	})
	sources := l.sources(t, l.field.under(t.Touch))
	l.linkAll(sources, arrival, 0, grid.Teleport)
	position := t.Destination
	for range strides {
		for axis := range 2 {
			at = l.field.slide(at, &position, axis, float32(t.Velocity[axis]*stride))
		}
	}
	if to, found := l.cellAt(at, toHeight(position[2])); found && to != arrival {
		l.linkAll(sources, to, grid.Millis(strides*stride), grid.Teleport)
	}
}

// linkLaunch adds the moves of a jump pad. Linking each of its cells to each place
// that a flight passes would take very many links. So every cell links only to
// the plain landing and, in no time, to the pad's middle cell. That one links to
// points along the plain flight, and to where the steered flights land.
func (l *linker) linkLaunch(launch *launch) {
	const between = 0.2 // seconds
	middle, found := l.cellAt(launch.start, toHeight(launch.pad.Touch.Min[2]))
	if !found {
		return
	}
	sources := l.sources(launch.pad, launch.part)
	l.linkAll(sources, middle, 0, grid.Launch)
	plain := launch.flights[0]
	end := plain[len(plain)-1]
	// Real flights start elsewhere on the pad or are steered a little otherwise, and
	// may land sooner. A move gives the soonest time, so this errs on the early side.
	pad := length(l.field.centre(launch.part.max).Sub(l.field.centre(launch.part.min)))
	arrival := func(w waypoint) float32 {
		aside := length(l.field.centre(w.column).Sub(l.field.centre(end.column)))
		return max(float32(w.seconds*0.9)-float32((pad+aside)/l.Grid.Speed/2), float32(w.seconds/2))
	}
	if to, found := l.cellOfWaypoint(end); found {
		l.linkAll(sources, to, grid.Millis(arrival(end)), grid.Launch)
		l.addPad(launch.pad, to, end.seconds)
	}
	link := func(w waypoint, seconds float32) {
		if to, found := l.cellOfWaypoint(w); found && to != middle {
			l.links = append(l.links, grid.Link{From: middle, Move: grid.Move{To: to, Millis: grid.Millis(seconds), Kind: grid.Launch}})
		}
	}
	var linked float32
	for _, w := range plain {
		if w.seconds >= linked+between {
			linked = w.seconds
			link(w, w.seconds)
		}
	}
	for _, flight := range launch.flights[1:] {
		w := flight[len(flight)-1]
		link(w, arrival(w))
	}
}

// cellOfWaypoint returns the cell that stands for a moment of a flight. Over a pit
// that is the nearest cell, but only if it is close by and not overhead: one span
// can run from the bottom of a pit up past the roofs.
func (l *linker) cellOfWaypoint(w waypoint) (grid.CellID, bool) {
	cell, found := l.cellAt(w.spanRef, w.z)
	if found && w.overPit > 0 {
		return cell, l.overPits[w.overPit-1].columns <= 2 && toHeight(l.Grid.Cells[cell].Low) <= w.z+l.headroom
	}
	return cell, found
}

func (l *linker) addPad(t *game.Trigger, to grid.CellID, seconds float32) {
	pad := grid.Pad{Min: t.Bounds.Min, Max: t.Bounds.Max, Velocity: t.Velocity, To: to, Millis: grid.Millis(seconds)}
	if n := len(l.Grid.Pads) - 1; n < 0 || l.Grid.Pads[n].Min != pad.Min || l.Grid.Pads[n].Velocity != pad.Velocity {
		l.Grid.Pads = append(l.Grid.Pads, pad)
	}
}
