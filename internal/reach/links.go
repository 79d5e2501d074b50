package reach

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// linker finds the moves between cells that are far apart.
type linker struct {
	*Space
	shores []shore // per slice; only for spans with no cell
	links  []grid.Link
}

// shore is the cell nearest to a span over a pit or a steep slope.
type shore struct {
	cell    grid.CellID
	columns int32 // how far away it is; 0 if there is none
}

func (s *Space) farLinks() []grid.Link {
	l := linker{Space: s}
	if s.Grid.Kind != grid.Cube {
		l.bridgeGaps()
	}
	for _, origin := range s.spawns {
		if cell, found := l.restingCell(origin); found {
			s.Grid.Spawns = append(s.Grid.Spawns, grid.Spawn{Origin: origin, Cell: cell})
		}
	}
	for n := range s.triggers {
		if t := &s.triggers[n]; t.used && t.teleports {
			l.linkTeleporter(t)
		}
	}
	for n := range s.launches {
		l.linkLaunch(&s.launches[n])
	}
	return l.links
}

// cellAt returns the cell of a player at height z in a span.
func (l *linker) cellAt(s spot, z height) (grid.CellID, bool) {
	switch {
	case !s.reached():
		return 0, false
	case l.hasCells(s.span):
		return l.row(l.field.home(s.column).Y).ids[*l.entry(s.span, l.layerAt(min(max(z, s.lo), s.top)))], true
	default:
		return l.shores[s.slice].cell, l.shores[s.slice].columns > 0
	}
}

func (l *linker) restingCell(origin mgl32.Vec3) (grid.CellID, bool) {
	s, found := l.field.near(origin)
	if !found {
		return 0, false
	}
	if s.carries() {
		return l.cellAt(s, min(toHeight(origin[2]), s.surface))
	}
	return l.cellAt(s, toHeight(origin[2]))
}

// bridgeGaps spreads from the edges of floors over the spans that have no cells,
// and links the cells whose spreads meet.
func (l *linker) bridgeGaps() {
	const widestGap = 1024
	var queue []spot
	for _, s := range l.reached {
		if s.carries() {
			continue
		}
		if l.shores == nil {
			l.shores = make([]shore, len(l.cellOf))
		}
		for next := range l.field.beside(s) {
			if next.carries() && next.top >= s.lo && l.shores[s.slice].columns == 0 {
				cell, _ := l.cellAt(next, next.lo)
				l.shores[s.slice] = shore{cell, 1}
				queue = append(queue, s)
			}
		}
	}
	for n := 0; n < len(queue); n++ {
		s := queue[n]
		from := l.shores[s.slice]
		for next := range l.field.beside(s) {
			if to, found := l.cellAt(next, next.lo); found {
				if to != from.cell {
					l.jump(from.cell, to)
					l.jump(to, from.cell)
				}
			} else if float32(from.columns)*l.field.size[0] < widestGap/2 {
				l.shores[next.slice] = shore{from.cell, from.columns + 1}
				queue = append(queue, next)
			}
		}
	}
}

// beside visits the reached spans that touch s.
func (f *field) beside(s spot) func(yield func(spot) bool) {
	return func(yield func(spot) bool) {
		for _, side := range sides {
			c := s.plus(side)
			spans := f.known(c)
			for n := range spans {
				if next := &spans[n]; next.reached() && next.lo <= s.hi && next.hi >= s.lo && !yield(spot{c, next}) {
					return
				}
			}
		}
	}
}

// jump links two cells across a gap, if a flight can span it.
func (l *linker) jump(from, to grid.CellID) {
	g := l.Grid
	a, b := &g.Cells[from], &g.Cells[to]
	if g.Steps(a.Coord, b.Coord) <= 1 {
		return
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

// sources returns the cells from which players touch part of a trigger.
func (l *linker) sources(t *trigger, part area) map[grid.CellID]uint16 {
	sources := map[grid.CellID]uint16{}
	for s := range l.field.touching(t, part) {
		var millis uint16
		if !l.hasCells(s.span) {
			millis = grid.Millis(float32(l.shores[s.slice].columns) * l.field.size[0] / l.Grid.Speed)
		}
		pitch, hi := toHeight(l.Grid.Pitch), min(toHeight(t.touch.max[2]), s.top)
		for z := min(max(toHeight(t.touch.min[2]), s.lo), hi); z < hi+pitch; z += pitch {
			if cell, found := l.cellAt(s, min(z, hi)); found {
				if before, known := sources[cell]; !known || millis < before {
					sources[cell] = millis
				}
			}
		}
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

func (l *linker) linkTeleporter(t *trigger) {
	s, found := l.field.near(t.destination)
	if !found {
		return
	}
	if to, found := l.cellAt(s, toHeight(t.destination[2])); found {
		l.linkAll(l.sources(t, l.field.under(t.touch)), to, 0, grid.Teleport)
		l.Grid.Teleporters = append(l.Grid.Teleporters, grid.Teleporter{
			Min: t.bounds.min, Max: t.bounds.max, Destination: t.destination, Velocity: t.velocity, To: to,
		})
	}
}

// linkLaunch links a pad to where each flight ends, and to points along the
// one that is not steered.
func (l *linker) linkLaunch(launch *launch) {
	const between = 0.2 // seconds
	sources := l.sources(launch.pad, launch.part)
	for n, flight := range launch.flights {
		var linked float32
		for k, w := range flight {
			last := k == len(flight)-1
			if !last && (n > 0 || w.seconds < linked+between) {
				continue
			}
			to, found := l.cellAt(w.spot, w.z)
			if !found || !l.hasCells(w.span) && l.shores[w.slice].columns > 2 {
				continue
			}
			linked = w.seconds
			l.linkAll(sources, to, grid.Millis(w.seconds), grid.Launch)
			if last && n == 0 {
				l.addPad(launch.pad, to, w.seconds)
			}
		}
	}
}

func (l *linker) addPad(t *trigger, to grid.CellID, seconds float32) {
	pad := grid.Pad{Min: t.bounds.min, Max: t.bounds.max, Velocity: t.velocity, To: to, Millis: grid.Millis(seconds)}
	if n := len(l.Grid.Pads) - 1; n < 0 || l.Grid.Pads[n].Min != pad.Min || l.Grid.Pads[n].Velocity != pad.Velocity {
		l.Grid.Pads = append(l.Grid.Pads, pad)
	}
}
