package cells

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

const (
	// landingsApart is how near two landings on one floor can be and both be worth a move.
	landingsApart = 96
	// mostAimed bounds the work where gravity is so slight that every ledge is in reach.
	mostAimed = 512
	mostHops  = 4
)

// landings returns where some flights from a throw end, and then some more landings. One is on
// each ledge that a player can steer for, since a small platform can lie between the flights.
// Others are where a player comes down who hops on from a landing.
func (l *linker) landings(start throw, flights []flight) (ends []waypoint) {
	for _, flight := range flights {
		ends = append(ends, flight.end())
	}
	isNew := func(p mgl32.Vec3) bool {
		return !slices.ContainsFunc(ends, func(w waypoint) bool {
			return mgl32.Abs(w.z.inUnits()-p[2]) <= l.Grid.Player.Step && w.carries() &&
				squared(l.field.centre(w.column).Sub(p.Vec2())) < landingsApart*landingsApart
		})
	}
	for _, c := range l.courses(start) {
		if isNew(c.target) {
			ends = append(ends, l.field.fly(start, c.lean, l.Grid.Speed).end())
		}
	}
	for _, w := range ends {
		for range mostHops {
			var quick bool
			if w, quick = l.field.hop(w, l.Grid.Speed); !quick {
				break
			}
			if isNew(l.field.centre(w.column).Vec3(w.z.inUnits())) {
				ends = append(ends, w)
			}
		}
	}
	return ends
}

// A course is how to lean so as to land at a target.
type course struct {
	target mgl32.Vec3
	lean   mgl32.Vec2
}

// courses returns the courses to the ledges that a thrown player can steer for, the easiest first.
func (l *linker) courses(start throw) (courses []course) {
	if start.pad != nil && start.velocity[2] > 0 {
		start.origin[2] = start.pad.Touch.Max[2] // gravity acts only once the player has left the pad
	}
	for _, ledge := range l.ledges {
		target := l.Grid.Origin(ledge.cell)
		if lean, possible := l.field.aim(start.origin, start.velocity, target, l.Grid.Speed); possible {
			courses = append(courses, course{target, lean})
		}
	}
	slices.SortStableFunc(courses, func(a, b course) int { return cmp.Compare(squared(a.lean), squared(b.lean)) })
	return courses[:min(len(courses), mostAimed)]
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

// hop returns where a player next comes down who jumps as they land, and so keeps a flight's
// speed. It is false if that is little quicker than running.
func (f *heightfield) hop(landing waypoint, speed float32) (waypoint, bool) {
	quick := 1.25 * speed
	if !landing.carries() || length(landing.velocity) <= quick {
		return landing, false
	}
	from := f.centre(landing.column)
	next := f.fly(throw{landing.spanRef, from.Vec3(landing.z.inUnits()), landing.velocity.Vec3(f.player.JumpSpeed), nil}, mgl32.Vec2{}, speed).end()
	gained := length(f.centre(next.column).Sub(from)) > quick*next.seconds
	next.seconds += landing.seconds
	return next, gained
}
