package cells

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// The moves between neighbours take a player down any drop, and up whatever a jump climbs. So
// a jump over a gap adds something only if it ends on a ledge that is higher than that over
// the ground before it. This file finds such jumps backwards. From each ledge it looks out
// along straight lines, for the nearest floor from which a player gets there.

// A ledge is the spans of one cell that are at the edge of its floor.
type ledge struct {
	cell  grid.CellID
	spans []spanRef
}

// findLedges groups the edges that the flood found, in the order of their cells.
func (l *linker) findLedges() (ledges []ledge) {
	spans := make([][]spanRef, len(l.Grid.Floor()))
	for _, edge := range l.edges {
		if cell, found := l.floorOf(edge); found {
			spans[cell] = append(spans[cell], edge)
		}
	}
	for cell := range spans {
		if spans[cell] != nil {
			ledges = append(ledges, ledge{grid.CellID(cell), spans[cell]})
		}
	}
	return ledges
}

// floorOf returns the cell of a player whom a span carries.
func (s *Space) floorOf(at spanRef) (grid.CellID, bool) {
	if !at.carries() || !s.hasCells(at.span) {
		return 0, false
	}
	return s.cellIn(at.column, at.span, s.layerAt(at.surface)), true
}

// A ray is the columns that a straight line passes, each beside the one before.
type ray struct {
	way   mgl32.Vec2
	steps []rayStep
}

type rayStep struct {
	offset, along column // from the ray's start, and from the step before
	distance      float32
}

// longestRay bounds the work where gravity is slight, or players have a grapple.
const longestRay = 4096

// mostSwerves is by how many columns a ray may turn aside from walls.
const mostSwerves = 3

// rays returns 32 rays, about evenly round the compass.
func (r *columnGrid) rays(reach float32) (rays []ray) {
	for _, way := range [...]mgl32.Vec2{{1, 0}, {5, 1}, {5, 2}, {3, 2}, {1, 1}, {2, 3}, {2, 5}, {1, 5}} {
		way = mgl32.Vec2{way[0] / length(way), way[1] / length(way)}
		for range 4 {
			rays, way = append(rays, r.ray(way, reach)), mgl32.Vec2{-way[1], way[0]}
		}
	}
	return rays
}

func (r *columnGrid) ray(way mgl32.Vec2, reach float32) ray {
	line := ray{way: way}
	place := func(c column) mgl32.Vec2 {
		return mgl32.Vec2{float32(float32(c.i) * r.size[0]), float32(float32(c.j) * r.size[1])}
	}
	aside := func(c column) float32 { return mgl32.Abs(dot(place(c), mgl32.Vec2{-way[1], way[0]})) }
	for at := (column{}); length(place(at)) < reach; {
		before := at
		alongX, alongY := at.plus(column{i: int32(cmp.Compare(way[0], 0))}), at.plus(column{j: int32(cmp.Compare(way[1], 0))})
		if at = alongX; way[0] == 0 || way[1] != 0 && aside(alongY) < aside(alongX) {
			at = alongY
		}
		line.steps = append(line.steps, rayStep{at, at.minus(before), dot(place(at), way)})
	}
	return line
}

// A spring is a way to leave the ground.
type spring struct {
	kind        grid.MoveKind
	forward, up float32 // speeds
	reach       float32 // the widest gap to try it on
}

// runUp is the speed of one jump from a run, in running speeds. The engine limits only the speed
// along the way that a player pushes, so one who turns into the jump goes a third faster.
const runUp = 4.0 / 3

// gapFinder finds the jumps onto ledges. Each thread has its own.
type gapFinder struct {
	*Space
	jump, leap spring
	path       []*span // from the ledge outwards
	links      []grid.Link
}

// jumpGaps returns the moves over the gaps before some ledges.
func (s *Space) jumpGaps(ledges []ledge) []grid.Link {
	p, lightest := s.Grid.Player, float32(1)
	for n := range s.field.shapes {
		if zone := &s.field.shapes[n]; zone.Role == game.Light {
			lightest = min(lightest, zone.Weight)
		}
	}
	// A flight is followed for two seconds, in which a jumper falls a thousand units. Where
	// gravity is less than Quake's, it is followed for longer.
	seconds := 2 * max(grid.QuakePlayer().Gravity/(p.Gravity*lightest), 1)
	start := gapFinder{Space: s}
	start.jump = spring{grid.Jump, runUp * s.Grid.Speed, p.JumpSpeed, min(runUp*s.Grid.Speed*seconds, longestRay)}
	start.leap = spring{grid.Leap, flightSpeed * s.Grid.Speed, sqrt(2 * p.Gravity * leapHeight(p)), min(flightSpeed*s.Grid.Speed*seconds, longestRay)}
	if s.grapple {
		start.leap.reach = longestRay
	}
	rays, links := s.field.rays(start.leap.reach), make([][]grid.Link, len(ledges))
	parallel.Do(s.threads, len(ledges), func() func(int) {
		g := start
		return func(n int) {
			g.links = nil
			for k := range rays {
				g.lookOut(&ledges[n], &rays[k])
			}
			links[n] = g.links
		}
	})
	return slices.Concat(links...)
}

// lookOut follows one ray from the part of a ledge that lies furthest along it.
//
// It links the nearest floor from which a plain jump gets to the ledge, and stops there: a
// player who is further off gets to that floor first. It links a leap only from the nearest
// floor, since one is enough to show that the ledge can be reached.
func (g *gapFinder) lookOut(l *ledge, r *ray) {
	landing, furthest := l.spans[0], float32(-math.MaxFloat32)
	for _, s := range l.spans {
		if along := dot(g.field.centre(s.column), r.way); along > furthest {
			landing, furthest = s, along
		}
	}
	g.path = append(g.path[:0], landing.span)
	leapt, jumpedDown, weight := false, false, landing.weight()
	origin, swerves := landing.column, 0
	for _, step := range r.steps {
		if step.distance > g.jump.reach && leapt {
			return
		}
		c, last := origin.plus(step.offset), g.path[len(g.path)-1]
		spans := g.field.known(c)
		if swerves < mostSwerves && !last.meetsAny(spans) {
			side := g.swerve(last, c, step.along)
			c, origin, swerves = c.plus(side), origin.plus(side), swerves+1
			spans = g.field.known(c)
		}
		// Of the spans that the last one meets, the ray goes on through that at the ledge's
		// height. Any over it are balconies, from which a player may jump down.
		var through *span
		for n := range spans {
			s := spanRef{c, &spans[n]}
			if !s.reached() || s.lo > last.hi || s.hi < last.lo {
				continue
			}
			balcony := through != nil && through.hi >= landing.lo
			if !balcony {
				through = s.span
			}
			if weight = min(weight, s.weight()); !s.carries() || balcony && jumpedDown {
				continue
			}
			switch {
			case g.clears(s.span, s.surface, r, &g.jump, weight):
				if g.link(s, l.cell, grid.Jump); !balcony {
					return
				}
				leapt, jumpedDown = true, true
			case !leapt && g.clears(s.span, s.highestFloor(), r, &g.leap, weight):
				g.link(s, l.cell, grid.Leap)
				leapt = true
			}
		}
		if through == nil {
			return
		}
		g.path = append(g.path, through)
	}
}

// swerve returns the step aside that takes a ray from a span past a wall in column c, or no step.
// A player can steer a little in the air, or brush along a wall.
func (g *gapFinder) swerve(from *span, c, along column) column {
	for _, side := range [...]column{{along.j, along.i}, {-along.j, -along.i}} {
		if beside := c.plus(side); from.meetsAny(g.field.known(beside)) && from.meetsAny(g.field.known(beside.minus(along))) {
			return side
		}
	}
	return column{}
}

// clears reports whether a player gets along the path to the ledge, from a height in the span
// beyond the path's end. No span on the way has less than a weight.
func (g *gapFinder) clears(from *span, floor height, r *ray, with *spring, weight float32) bool {
	p := &g.Grid.Player
	if g.grapple && with.kind == grid.Leap {
		return true
	}
	// A real box is wider than a column's, and need only touch each floor.
	left := r.steps[len(g.path)-1].distance - float32(2*p.HalfWidth) - g.field.size[0]
	z, rising, gravity := floor.inUnits()+p.Step, with.up, float32(p.Gravity*weight) // z is of the highest floor to step onto
	// Most floors are too low or too far even with nothing in the way.
	seconds := max(left/with.forward, rising/gravity)
	if z+float32(seconds*(rising-float32(gravity*seconds/2))) < g.path[0].lo.inUnits() {
		return false
	}
	for n, s := range slices.Backward(g.path) {
		gravity = float32(p.Gravity * from.weight())
		var distance float32
		if n > 0 {
			distance = r.steps[n-1].distance
		}
		if distance < left {
			seconds, left = (left-distance)/with.forward, distance
			z, rising = z+float32(seconds*(rising-float32(gravity*seconds/2))), rising-float32(gravity*seconds)
		}
		// A player who meets a wall on the way up goes on rising beside it.
		if short := s.lo.inUnits() - z; short > 0 {
			spare := float32(rising*rising) - float32(2*gravity*short)
			if rising <= 0 || spare < 0 {
				return false
			}
			z, rising = s.lo.inUnits(), sqrt(spare)
		}
		if ceiling := min(from.hi, s.hi).inUnits() + p.Step; z > ceiling {
			z, rising = ceiling, min(rising, 0)
		}
		from = s
	}
	return true
}

// link adds a move from the cell of a span, unless it has as good a one already.
func (g *gapFinder) link(takeOff spanRef, to grid.CellID, kind grid.MoveKind) {
	from, found := g.floorOf(takeOff)
	if !found || from == to {
		return
	}
	if g.touch(from, to) {
		if step, possible := g.Grid.StepBetween(from, to); possible && (step.Kind != grid.Leap || kind == grid.Leap) {
			return
		}
	}
	if link := g.run(from, to, kind); !slices.Contains(g.links, link) {
		g.links = append(g.links, link)
	}
}

// touch reports whether one of a cell's exits leads to another cell.
func (s *Space) touch(from, to grid.CellID) bool {
	g := s.Grid
	a, b := &g.Cells[from], &g.Cells[to]
	exit := slices.Index(g.Neighbours(), b.Coord.Sub(a.Coord))
	if a.Coord == b.Coord {
		exit = len(g.Neighbours())
	}
	return exit >= 0 && a.Exits>>exit&1 != 0 && a.Meets(b)
}

// run returns a link that takes as long as running straight between two cells.
func (s *Space) run(from, to grid.CellID, kind grid.MoveKind) grid.Link {
	across := length(s.Grid.Cells[to].Eye.Sub(s.Grid.Cells[from].Eye).Vec2())
	return grid.Link{From: from, Move: grid.Move{To: to, Millis: grid.Millis(across / s.Grid.Speed), Kind: kind}}
}
