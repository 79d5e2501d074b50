package travel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// ways is how many level ways there are: -x, +x, -y and +y.
const ways = 4

// along returns the part of a vector that points one of the level ways.
func along(v mgl32.Vec3, way int) float32 { return v[way/2] * float32(way%2*2-1) }

func furthestAlong(b *geom.Box, way int) float32 { return max(along(b.Min, way), along(b.Max, way)) }

// These are Quake III's.
const (
	grappleSpeed   = 800 // PM_GrappleMove
	waterJumpSpeed = 404 // 200 forward and 350 up, from PM_CheckWaterJump
	// A player who is leaving a floor faster than this is not on it (PM_GroundTrace).
	kickOffSpeed = 10
	// A player who is turned more than once in a move is never turned back against the way that
	// they began it (PM_SlideMove). That can twist a slight rise or fall into one of this share
	// of their speed, even between upright walls.
	twist = 0.52
)

const (
	// Shorter ticks make the bound a little tighter, and cost more.
	shortestTick = 0.016
	mostTicks    = 12
	// furthest is the level reach beyond which a player counts as anywhere.
	furthest = 2048
)

// limits hold a player at one moment. Each is the most that they can have, by any course.
type limits struct {
	// These are along each level way. A speed is negative if they must be going the other way.
	place, speed [ways]float32
	bounced      [ways]bool // the way's speed includes that of the fall

	top, rising     float32
	bottom, sinking float32
	floor           float32 // the highest level one that they may have got onto

	// Their speed in any direction is in two parts, since only a slope or a roof can turn the second.
	whole  float32 // from running and falling
	thrown float32 // upwards, from the start or from a pad

	can  effect  // what the things that they may have touched allow
	tilt float32 // the most of those things' tilts
}

// A journey is the working for one leg.
type journey struct {
	*Bound
	*Traveller
	limits // at the start of the tick
	keys   keys

	time, tick, left   float32 // left includes this tick
	move               float32 // the longest
	jump               float32 // the upward speed of the best jump from a level floor
	lightest, heaviest float32 // gravity

	searched geom.Box // near has the things in it
	all      geom.Box // round the ticks so far
}

func (b *Bound) newJourney(t *Traveller, from, velocities geom.Box, time float32) journey {
	j := journey{Bound: b, Traveller: t, time: time, left: time, move: min(time, longestMove), searched: geom.EmptyBox(), all: from}
	j.tick = time / min(float32(math.Ceil(float64(time/shortestTick))), mostTicks)
	if t.LongestMove > 0 {
		j.move = min(j.move, t.LongestMove)
	}
	m := b.Movement
	if t.Flying {
		m = flight
	} else if !m.KeepsHeading {
		m.RampJump, m.DoubleJump = true, max(m.DoubleJump, grid.ProMovement().DoubleJump)
	}
	j.keys = newKeys(m, t.Running, j.move, j.tick)
	j.lightest, j.heaviest = -rounded(-b.Gravity), rounded(b.Gravity)
	if j.jump = b.grid.Player.JumpSpeed + m.DoubleJump; m.RampJump {
		j.jump += kickOffSpeed
	}

	for way := range ways {
		j.place[way], j.speed[way] = furthestAlong(&from, way), furthestAlong(&velocities, way)
	}
	j.top, j.rising, j.thrown = from.Max[2], max(0, velocities.Max[2]), max(0, velocities.Max[2])
	j.bottom, j.sinking, j.floor = from.Min[2], max(0, -velocities.Min[2]), -grid.MaxCoordinate
	j.whole = max(hypot(hypot(max(j.speed[0], j.speed[1]), max(j.speed[2], j.speed[3])), j.sinking), m.Burst)
	if t.Grappling {
		j.whole = max(j.whole, grappleSpeed)
	}
	if t.Flying || t.Grappling || m.Burst > 0 {
		j.can, j.tilt = grips|turns|buoys, 1
	}
	// A corpse is lower than a crouching player, so it fits where the file has no faces.
	if !b.Movement.KeepsHeading || t.Dead {
		j.can |= grips | turns
	}
	return j
}

// run takes the journey through its ticks. It reports false if the player may be anywhere.
func (j *journey) run() bool {
	for ; j.left > j.tick/2; j.left -= j.tick {
		// What the player can touch in a tick is allowed from the start of that tick. That may
		// let them touch more, as on stairs.
		var next limits
		var box geom.Box
		for changed := true; changed; {
			next, box = j.advance()
			reach := j.withinTouch(&box)
			if !(max(box.Size()[0], box.Size()[1]) <= 2*furthest) || !j.search(&reach, &next) {
				return false
			}
			changed = j.touchAll(&reach)
		}
		j.limits = next
		j.all.Add(&box)
	}
	return true
}

// advance returns the limits at the end of the tick, and a box round the player during it.
func (j *journey) advance() (next limits, box geom.Box) {
	next = j.limits
	// A slope or a roof can turn some of any speed downwards.
	sinking := max(j.sinking, j.tilt*j.fastest(j.whole))
	next.sinking = sinking + j.heaviest*j.tick
	// Gravity adds to the square of the speed in step with the height lost.
	onFloor := j.can&grips != 0
	next.whole = sqrt(j.whole*j.whole + (j.keys.strafe(j.whole, onFloor)+j.heaviest*(sinking+next.sinking))*j.tick)
	next.whole = min(next.whole, j.whole+(j.keys.hasten(j.whole, onFloor)+j.heaviest)*j.tick)
	anyWay, anyLevelWay := j.covered(j.fastest(j.whole), j.fastest(next.whole)), j.covered(j.level(j.whole), j.level(next.whole))

	for way := range ways {
		far := anyLevelWay
		if j.can&turns == 0 {
			far = min(far, j.push(way, &next))
		}
		next.place[way] += far + max(0, along(j.Carried, way))*j.tick
	}

	next.rising = max(0, j.rising-j.lightest*j.tick)
	up := (j.rising + next.rising) / 2 * j.tick
	if j.can&buoys != 0 {
		up = anyWay
	}
	down := (sinking + next.sinking) / 2 * j.tick
	if j.can&turns != 0 {
		down = max(down+max(0, twist-j.tilt)*j.covered(j.whole, next.whole), j.tilt*anyWay)
	}
	next.top += up + max(0, j.Carried[2])*j.tick
	next.bottom -= down + max(0, -j.Carried[2])*j.tick

	reach := func(way int) float32 { return max(j.place[way], next.place[way]) }
	box = geom.Box{Min: mgl32.Vec3{-reach(0), -reach(2), next.bottom}, Max: mgl32.Vec3{reach(1), reach(3), next.top}}
	if j.can&jostles != 0 {
		box.Max[2] += j.grid.Player.Step // onto the other player's head
	}
	return next, box
}

// push sets the speed along one way at the end of the tick, and returns how far that takes a
// player whom nothing has turned.
//
// A face that is level or along an axis only takes away the speed that points into it. So
// speed along a way comes from what the player has along it already, from their keys, and from
// an overbounce. That adds the speed of a fall to their run as they land, and keeps their heading.
func (j *journey) push(way int, next *limits) float32 {
	speed, push := j.speed[way], j.keys.pushInAir()
	if j.can&(1<<way) != 0 {
		speed = max(speed, 0)
	}
	if j.can&grips != 0 {
		if !j.bounced[way] && speed+max(push, j.keys.pushOnFloor(speed))*j.tick > 0 {
			speed, next.bounced[way] = hypot(max(speed, 0), j.sinking), true
		}
		if next.bounced[way] {
			push += j.heaviest
		}
		push = max(push, j.keys.pushOnFloor(speed))
	}
	next.speed[way] = speed + push*j.tick
	return j.covered(speed, next.speed[way])
}

// covered returns how far a player goes in a tick, from their speeds at its two ends. The
// engine makes a whole move at the speed that the move ends with, which adds at most half a
// move's worth of the speed gained.
func (j *journey) covered(before, after float32) float32 {
	return (before+after)/2*j.tick + (after-before)*j.move/2
}

// upward returns the speed that is left out of whole. It counts one jump, since a player
// must come down to a floor before the next.
func (j *journey) upward() float32 {
	if j.can&grips == 0 {
		return j.thrown
	}
	return hypot(j.thrown, j.jump)
}

// fastest returns the limit on a player's speed in any direction.
func (j *journey) fastest(whole float32) float32 { return hypot(whole, j.upward()) }

// level returns the limit on a player's level speed. A slope or a roof can turn upward speed
// into level speed, in the ratio of its gradient.
func (j *journey) level(whole float32) float32 {
	if j.tilt == 0 {
		return whole
	}
	return min(j.fastest(whole), whole+j.upward()*j.tilt/sqrt(max(1e-6, 1-j.tilt*j.tilt)))
}
