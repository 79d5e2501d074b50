package cells

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/vec"
)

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

// linkTeleporter links a teleporter to its destination, to where the player is soon
// afterwards, having left faster than they can run, and to where they land.
func (l *linker) linkTeleporter(t *game.Trigger) {
	const soon = 0.1 // seconds
	record := grid.Teleporter{Min: t.Bounds.Min, Max: t.Bounds.Max, Destination: t.Destination, Velocity: t.Velocity}
	// An exit often lies on the edge between two cells, where a player is in the later one.
	at, found := l.field.near(t.Destination.Add(mgl32.Vec3{overlap, overlap}))
	if !found {
		return
	}
	sources := l.sources(t, l.field.under(t.Touch))
	exit := waypoint{spanRef: at, z: toHeight(t.Destination[2])}
	record.To = l.nearestCell(exit)
	l.Grid.Teleporters = append(l.Grid.Teleporters, record)
	if _, found := l.cellAt(at, exit.z); found {
		l.linkAll(sources, record.To, 0, grid.Teleport)
	}
	position, later := t.Destination, at
	for range 4 {
		for axis := range 2 {
			later = l.field.slide(later, &position, axis, float32(t.Velocity[axis]*(soon/4)))
		}
	}
	if to, found := l.cellAt(later, toHeight(position[2])); found && to != record.To {
		l.linkAll(sources, to, grid.Millis(soon), grid.Teleport)
	}
	if at.carries() && exit.z <= at.surface+l.headroom {
		return // the moves from the floor do the rest
	}
	start := throw{at, t.Destination, t.Velocity, nil}
	for _, w := range l.landings(start, l.field.steeredFlights(start, l.Grid.Speed)) {
		if to, found := l.cellOfWaypoint(w); found {
			l.linkAll(sources, to, grid.Millis(w.seconds), grid.Teleport)
		}
	}
}

// linkLaunch adds the moves of a jump pad. Linking each of its cells to each place
// that a flight passes would take very many links. So every cell links only to
// the plain landing and, in no time, to the pad's middle cell. That one links to
// points along the plain flight, and to where the steered flights land.
func (l *linker) linkLaunch(launch *launch) {
	const between = 0.2 // seconds
	plain := launch.flights[0]
	end := plain.end()
	l.addPad(launch.pad, l.nearestCell(end), end.seconds)
	middle, found := l.cellAt(launch.start, toHeight(launch.pad.Touch.Min[2]))
	if !found {
		return // only another flight gets there, and goes on through it
	}
	sources := l.sources(launch.pad, launch.part)
	l.linkAll(sources, middle, 0, grid.Launch)
	// Real flights start elsewhere on the pad or are steered a little otherwise, and
	// may land sooner. A move gives the soonest time, so this errs on the early side.
	pad := length(l.field.centre(launch.part.max).Sub(l.field.centre(launch.part.min)))
	arrival := func(w waypoint) float32 {
		aside := length(l.field.centre(w.column).Sub(l.field.centre(end.column)))
		return max(float32(w.seconds*0.9)-float32((pad+aside)/l.Grid.Speed/2), float32(w.seconds/2))
	}
	if to, found := l.cellOfWaypoint(end); found {
		l.linkAll(sources, to, grid.Millis(arrival(end)), grid.Launch)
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
	for _, w := range l.landings(l.field.throwFrom(launch.pad, launch.start), launch.flights)[1:] {
		link(w, arrival(w))
	}
}

// nearestCell is cellOfWaypoint for a moment that must have a cell, however far off. Fog of
// war needs the record of every pad and teleporter, even of one that leads into a pit.
func (l *linker) nearestCell(w waypoint) grid.CellID {
	nearest, found := l.cellAt(w.spanRef, w.z)
	if found {
		return nearest
	}
	origin, least := l.field.centre(w.column).Vec3(w.z.inUnits()), float32(math.MaxFloat32)
	for cell := range grid.CellID(len(l.Grid.Floor())) {
		if distance := vec.Length(l.Grid.Origin(cell).Sub(origin)); distance < least {
			nearest, least = cell, distance
		}
	}
	return nearest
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
