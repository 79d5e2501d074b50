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

// A flight has a waypoint every 50 ms or so, and one at its end.
type flight []waypoint

func (f flight) end() waypoint { return f[len(f)-1] }

// A throw is the start of a flight.
type throw struct {
	spanRef
	origin, velocity mgl32.Vec3
	pad              *game.Trigger // if not nil, it keeps up the velocity for as long as it is touched
}

// steering is the ways in which a player can lean: not at all, hard or gently.
var steering = [...]mgl32.Vec2{
	{}, {1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7},
	{0.25, 0.25}, {-0.25, 0.25}, {-0.25, -0.25}, {0.25, -0.25},
}

// steeredFlights returns a flight for each way to lean.
func (f *heightfield) steeredFlights(start throw, speed float32) (flights []flight) {
	for _, lean := range steering {
		flights = append(flights, f.fly(start, lean, speed))
	}
	return flights
}

// friction is how many times its speed a player loses each second on the ground.
const friction = 6

// fly follows a player who is thrown to the ground. In the air a
// player gains their running speed in a second, towards where they lean, or less if they
// lean gently.
//
// The flight goes on through any teleporter, and from any other pad that hangs over a pit.
// It ends at another pad that is over a floor, since that floor's cell has the pad's moves.
func (f *heightfield) fly(start throw, lean mgl32.Vec2, speed float32) flight {
	const longestFlight, longestTick, mostTicks, between = 15, 0.04, 4096, 0.05
	at, position, velocity, pad := start.spanRef, start.origin, start.velocity, start.pad
	var path flight
	var seconds, noted float32
	for range mostTicks {
		if pad != nil && pad.Touch.Holds(position) {
			velocity = pad.Velocity
		} else if t := f.touchedAt(at.column, position); t != nil && t.Teleports {
			if exit, found := f.near(t.Destination); found {
				at, position, velocity, pad = exit, t.Destination, t.Velocity, nil
			}
		} else if t != nil {
			if samePad := pad != nil && t.Velocity == pad.Velocity; !samePad && at.carries() {
				break
			}
			velocity, pad = t.Velocity, t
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
		if grounded && pad != nil && pad.Velocity[2] < f.player.JumpSpeed && fastest > 2*speed {
			velocity, grounded = vec.Scale(mgl32.Vec3{velocity[0], velocity[1]}, 1-float32(friction*tick)), false
		}
		if grounded || seconds > longestFlight {
			break
		}
		for axis := range 2 {
			before := position[axis]
			at = f.slide(at, &position, axis, float32(velocity[axis]*tick))
			// A player who leans into a wall soon regains their speed. One who leans away is stopped by it.
			if position[axis] == before && lean[axis]*velocity[axis] < 0 {
				velocity[axis] = 0
			}
		}
		if seconds >= noted+between {
			path, noted = append(path, waypoint{at, toHeight(position[2]), seconds, velocity.Vec2()}), seconds
		}
	}
	return append(path, waypoint{at, min(toHeight(position[2]), at.hi), seconds, velocity.Vec2()})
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

// slide moves a player along one axis, unless a wall is in the way.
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
