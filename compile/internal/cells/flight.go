package cells

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// waypoint is a moment of a flight.
type waypoint struct {
	spanRef
	z        height
	seconds  float32
	velocity mgl32.Vec2
}

// launch is the flights from one part of a pad. The first leaves from its middle
// and is not steered.
type launch struct {
	pad     *game.Trigger
	part    area
	start   spanRef
	flights [][]waypoint
}

// steering is the ways in which a player can lean: not at all, hard or gently.
var steering = [...]mgl32.Vec2{
	{}, {1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7},
	{0.25, 0.25}, {-0.25, 0.25}, {-0.25, -0.25}, {0.25, -0.25},
}

// launchesOf follows the flights from a pad. A player leaves from wherever they
// touch it, so a large one is taken in parts.
func (f *heightfield) launchesOf(pad *game.Trigger, speed float32) []launch {
	const widestPart, mostParts = 192, 8
	whole, size := f.under(pad.Touch), pad.Touch.Size()
	parts := column{min(ceil(size[0]/widestPart), mostParts), min(ceil(size[1]/widestPart), mostParts)}
	edge := func(n column) column {
		return column{whole.min.i + (whole.max.i+1-whole.min.i)*n.i/parts.i, whole.min.j + (whole.max.j+1-whole.min.j)*n.j/parts.j}
	}
	var launches []launch
	for n := range (area{max: parts.plus(column{-1, -1})}).all {
		l := launch{pad: pad, part: area{edge(n), edge(n.plus(column{1, 1})).plus(column{-1, -1})}}
		var found bool
		if l.start, found = f.takeOff(pad, l.part, l.part); !found {
			continue
		}
		l.flights = f.steeredFlights(pad, l.start, speed)
		// From a corner, a flight may clear what one from the middle runs into.
		for _, c := range [...]column{l.part.min, l.part.max, {l.part.min.i, l.part.max.j}, {l.part.max.i, l.part.min.j}} {
			corner, _ := f.takeOff(pad, l.part, area{c, c})
			l.flights = append(l.flights, f.fly(pad, corner, mgl32.Vec2{}, speed))
		}
		launches = append(launches, l)
	}
	return launches
}

// steeredFlights returns a flight for each way to lean.
func (f *heightfield) steeredFlights(t *game.Trigger, start spanRef, speed float32) (flights [][]waypoint) {
	for _, lean := range steering {
		flights = append(flights, f.fly(t, start, lean, speed))
	}
	return flights
}

// takeOff returns the span of a part of a pad that is nearest to the middle of
// aim, if possible one where a standing player touches the pad.
func (f *heightfield) takeOff(pad *game.Trigger, part, aim area) (start spanRef, found bool) {
	var least int64
	for s := range f.touching(pad, part) {
		di, dj := int64(2*s.i-aim.min.i-aim.max.i), int64(2*s.j-aim.min.j-aim.max.j)
		distance := di*di + dj*dj
		if s.surface < toHeight(pad.Touch.Min[2]) {
			distance += 1 << 48
		}
		if !found || distance < least {
			start, least, found = s, distance, true
		}
	}
	return start, found
}

// friction is how many times its speed a player loses each second on the ground.
const friction = 6

// takeOffPoint returns the origin at which a trigger's flight starts in a span.
func (f *heightfield) takeOffPoint(t *game.Trigger, at spanRef) mgl32.Vec3 {
	if t.Teleports {
		return t.Destination
	}
	return f.centre(at.column).Vec3(max(at.lo.inUnits(), t.Touch.Min[2]))
}

// fly follows a player who is thrown by a pad or a teleporter to the ground. In the air a
// player gains their running speed in a second, towards where they lean, or less if they
// lean gently.
//
// The flight goes on through any teleporter, and from any other pad that hangs over a pit.
// It ends at another pad that is over a floor, since that floor's cell has the pad's moves.
func (f *heightfield) fly(by *game.Trigger, at spanRef, lean mgl32.Vec2, speed float32) []waypoint {
	const longestFlight, longestTick, mostTicks, between = 15, 0.04, 4096, 0.05
	position, velocity := f.takeOffPoint(by, at), by.Velocity
	var path []waypoint
	var seconds, noted float32
	for range mostTicks {
		if !by.Teleports && by.Touch.Holds(position) {
			velocity = by.Velocity
		} else if t := f.touchedAt(at.column, position); t != nil && t.Teleports {
			if exit, found := f.near(t.Destination); found {
				by, at, position, velocity = t, exit, t.Destination, t.Velocity
			}
		} else if t != nil && t != by {
			if at.carries() {
				break
			}
			by, velocity = t, t.Velocity
		}
		// No tick may skip a column.
		fastest := max(mgl32.Abs(velocity[0]), mgl32.Abs(velocity[1])) + float32(speed*longestTick)
		tick := min(longestTick, min(f.size[0], f.size[1])/fastest)
		if vec.Dot(velocity, lean.Vec3(0)) < speed*length(lean) {
			velocity = velocity.Add(vec.Scale(lean.Vec3(0), float32(speed*tick)))
		}
		fall := float32(f.player.Gravity * at.weight() * tick)
		position[2] += float32((velocity[2] - float32(fall/2)) * tick)
		velocity[2] -= fall
		if ceiling := at.hi.inUnits(); position[2] > ceiling {
			position[2], velocity[2] = ceiling, min(velocity[2], 0)
		}
		seconds += tick
		grounded := velocity[2] <= 0 && position[2] <= at.lo.inUnits()
		position[2] = max(position[2], at.lo.inUnits())
		// A pad that pushes along the floor keeps a player sliding until friction wins.
		if grounded && by.Velocity[2] < f.player.JumpSpeed && fastest > 2*speed {
			velocity, grounded = vec.Scale(mgl32.Vec3{velocity[0], velocity[1]}, 1-float32(friction*tick)), false
		}
		if grounded || seconds > longestFlight {
			break
		}
		for axis := range 2 {
			at = f.slide(at, &position, axis, float32(velocity[axis]*tick))
		}
		if seconds >= noted+between {
			path, noted = append(path, waypoint{at, toHeight(position[2]), seconds, velocity.Vec2()}), seconds
		}
	}
	return append(path, waypoint{at, min(toHeight(position[2]), at.hi), seconds, velocity.Vec2()})
}

// hop returns where a player next comes down who jumps as they land, and so keeps a flight's
// speed. It is false if that is little quicker than running.
func (f *heightfield) hop(landing waypoint, speed float32) (waypoint, bool) {
	quick := 1.25 * speed
	if !landing.carries() || length(landing.velocity) <= quick {
		return landing, false
	}
	from := f.centre(landing.column)
	jump := game.Trigger{Teleports: true, Destination: from.Vec3(landing.z.inUnits()), Velocity: landing.velocity.Vec3(f.player.JumpSpeed)}
	flight := f.fly(&jump, landing.spanRef, mgl32.Vec2{}, speed)
	next := flight[len(flight)-1]
	gained := length(f.centre(next.column).Sub(from)) > quick*next.seconds
	next.seconds += landing.seconds
	return next, gained
}

// touchedAt returns the first trigger that a player touches at an origin in a column, or nil.
// A teleporter is cut out of the columns, so one that is beside the player counts.
func (f *heightfield) touchedAt(c column, origin mgl32.Vec3) *game.Trigger {
	n, _ := f.locate(c)
	for _, t := range f.tiles[n].triggers {
		if t.Touch.Holds(origin) || t.Teleports && t.Touch.Grown(2).Holds(origin) {
			return t
		}
	}
	return nil
}

// aim returns how a thrown player must lean, all through a flight that nothing hinders, to
// come down at a target. It is false if they cannot.
func (f *heightfield) aim(from, velocity, target mgl32.Vec3, speed float32) (mgl32.Vec2, bool) {
	// The last of the way can be made up by leaving from another part of the pad.
	const hardest = 1.25
	gravity := f.player.Gravity
	falling := float32(velocity[2]*velocity[2]) - float32(2*gravity*(target[2]-from[2]))
	if falling < 0 {
		return mgl32.Vec2{}, false
	}
	seconds := (velocity[2] + sqrt(falling)) / gravity
	aside := target.Sub(from).Sub(vec.Scale(velocity, seconds)).Vec2()
	distance := length(aside)
	if seconds <= 0 || distance == 0 {
		return mgl32.Vec2{}, false
	}
	way := vec.Scale(aside.Vec3(0), 1/distance)
	// Leaning stops adding speed when the player has their running speed that way.
	room, acceleration := speed-vec.Dot(velocity, way), 2*distance/(seconds*seconds)
	if spare := float32(room*seconds) - distance; spare < distance {
		acceleration = room * room / (2 * spare)
	}
	return vec.Scale(way, min(acceleration/speed, 1)).Vec2(), acceleration > 0 && acceleration <= hardest*speed
}

// slide moves a player along one axis, unless a wall is in the way. They keep
// their speed, as one who leans into the wall soon regains it.
func (f *heightfield) slide(at spanRef, position *mgl32.Vec3, axis int, by float32) spanRef {
	next := *position
	next[axis] += by
	c, z, step := f.columnAt(next), toHeight(next[2]), toHeight(f.player.Step)
	spans := f.spans(c)
	for n := range spans {
		if s := &spans[n]; s.lo <= min(z+step, at.hi) && s.hi >= max(z-step, at.lo) {
			next[2] = mgl32.Clamp(next[2], s.lo.inUnits(), s.hi.inUnits())
			*position = next
			return spanRef{c, s}
		}
	}
	return at
}

// touching visits the spans in a in which players reach t.
func (f *heightfield) touching(t *game.Trigger, a area) func(yield func(spanRef) bool) {
	return func(yield func(spanRef) bool) {
		lo, hi := toHeight(t.Touch.Min[2])-unit, toHeight(t.Touch.Max[2])+unit
		for c := range a.within(f.bounds).all {
			spans := f.known(c)
			for n := range spans {
				if s := &spans[n]; s.lo <= hi && s.top >= lo && !yield(spanRef{c, s}) {
					return
				}
			}
		}
	}
}
