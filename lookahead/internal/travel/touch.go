package travel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// contactMargin covers the 1/4 unit within which a floor carries a player.
const contactMargin = 0.5

// withinTouch returns the origins from which a player in a box can touch something.
func (j *journey) withinTouch(box *geom.Box) geom.Box {
	// In the middle of a long move, a player is a little ahead of their place.
	reach := box.Grown(contactMargin + j.keys.Acceleration*j.keys.running*j.move*j.move/8)
	// To take a step, the engine lifts them by its height, moves them, and lets them down again.
	reach.Max[2] += j.grid.Player.Step
	return reach
}

// search makes sure that near has all that can be touched from some origins. It reports false
// if there has been too much work.
func (j *journey) search(reach *geom.Box, next *limits) bool {
	if j.searched.Contains(reach) {
		return j.spend(len(j.near) + 1)
	}
	// This guess at the rest of the journey only saves searches.
	after := j.left - j.tick
	further := func(way int) float32 { return (max(next.place[way]-j.place[way], 0)/j.tick + j.Running) * after }
	j.searched = reach.Plus(&geom.Box{
		Min: mgl32.Vec3{-further(0), -further(2), -(next.sinking + j.heaviest*after) * after},
		Max: mgl32.Vec3{further(1), further(3), max(next.rising, j.jump)*j.left + 2*j.grid.Player.Step},
	})
	enough := j.findNear(&j.searched)
	j.findBodies()
	return enough
}

// findBodies adds to near the other players who can come into the box that was searched.
func (j *journey) findBodies() {
	j.bodies = j.bodies[:0]
	if !j.Movement.KeepsHeading {
		// Such a game may have solid things that are not in the map, such as buildings.
		j.bodies = append(j.bodies, thing{Box: j.searched, does: jostles})
	}
	size := j.grid.Player.Standing().Size()
	centre, half := j.searched.Centre(), j.searched.Half().Add(size)
	for i := range j.Others {
		other := &j.Others[i]
		stride := (other.Speed + j.Running) * (other.Age + j.OthersTime)
		apart := func(axis int) float32 { return geom.Abs(other.Origin[axis]-centre[axis]) - half[axis] }
		if apart(0) <= stride && apart(1) <= stride && apart(2) <= stride && other.Origin != j.Origin {
			j.bodies = append(j.bodies, thing{Box: geom.BoxAround(other.Origin).Padded(size).Grown(stride), does: jostles})
		}
	}
	for i := range j.bodies {
		j.near = append(j.near, &j.bodies[i])
	}
}

// touchAll allows whatever the things at some origins make possible, and reports whether that
// is anything new.
func (j *journey) touchAll(reach *geom.Box) bool {
	before := j.limits
	for i := len(j.near) - 1; i >= 0; i-- {
		if t := j.near[i]; t.touches(reach) && j.touch(t, reach) {
			j.near[i] = j.near[len(j.near)-1]
			j.near = j.near[:len(j.near)-1]
		}
	}
	if j.can&grips != 0 {
		j.launch(j.floor, j.offFloor())
	}
	if j.can&turns != 0 && j.rising > 0 {
		j.launch(j.top, twist*j.fastest(j.whole))
	}
	return j.limits != before
}

// touch allows what one thing makes possible, and reports whether it has now done all that it can.
func (j *journey) touch(t *thing, reach *geom.Box) (spent bool) {
	j.can |= t.does & (stops | grips | turns)
	j.tilt = max(j.tilt, t.tilt)
	// Liquids and triggers act only where a move ends, and not while a player is lifted for a step.
	enters := t.Min[2] <= reach.Max[2]-j.grid.Player.Step
	if t.does&buoys != 0 && enters {
		j.can, j.tilt, j.whole = j.can|grips|turns|buoys, 1, max(j.whole, waterJumpSpeed)
	}
	switch {
	case t.does&bears != 0 && t.tilt == 0:
		// A step takes no time, so a player can climb a flight of stairs as fast as they can cross it.
		j.floor = max(j.floor, t.Max[2]+contactMargin)
		return true
	case t.does&bears != 0:
		j.leaveSlope(t, reach)
	case t.does == jostles:
		// Their body may be anywhere in its box. It can stop a player, or be a floor at any height.
		j.can |= jostles | stops | grips
		j.launch(j.top, j.offFloor())
	case t.does == throws && enters && !j.Dead:
		j.throw(j.grid.Pads[t.number].Velocity, t.Max[2])
	case t.does == teleports && enters && !j.Dead:
		j.teleport(t.number)
	}
	return t.does&^(stops|turns) == 0
}

// leaveSlope allows for a player's stepping onto a slope, and leaving it upwards.
func (j *journey) leaveSlope(t *thing, reach *geom.Box) {
	speed := t.tilt * j.fastest(j.whole)
	if t.does&grips != 0 {
		if j.keys.RampJump {
			speed += j.jump
		}
		speed = max(speed, j.offFloor())
	}
	j.launch(t.heightWithin(reach)+contactMargin, speed)
}

// offFloor returns the speed at which a player can leave a level floor. An overbounce can send
// them straight back up from a fall.
func (j *journey) offFloor() float32 { return max(j.jump, j.sinking+j.heaviest*j.tick) }

// launch allows for a player's rising from a height at a speed, from the start of this tick.
// Gravity slows every rise alike. So one that is the higher both now and at the end of the
// time is the higher throughout.
func (j *journey) launch(height, speed float32) {
	if height > j.top {
		j.top, j.rising, height, speed = height, speed, j.top, j.rising
	}
	j.rising = max(j.rising, speed-(j.top-height)/j.left)
}

// throw allows for a pad, which sets a player's velocity for as long as they are in it.
func (j *journey) throw(velocity mgl32.Vec3, top float32) {
	down := max(0, -velocity[2])
	for way := range ways {
		speed := along(velocity, way)
		if down > 0 {
			speed = hypot(max(0, speed), down)
		}
		j.speed[way] = max(j.speed[way], speed)
	}
	j.whole, j.sinking, j.thrown = max(j.whole, hypot(velocity.Vec2().Len(), down)), max(j.sinking, down), max(j.thrown, velocity[2])
	// So gravity may not slow them in this tick.
	j.launch(min(j.top, top), velocity[2]+j.heaviest*j.tick)
}

// teleport notes a teleporter that the player can reach, if it still counts.
func (j *journey) teleport(number int32) {
	if j.time-j.left < j.teleportTime(j.Traveller, j.time) && len(j.exits) <= mostArrivals && !slices.Contains(j.exits, number) {
		j.exits = append(j.exits, number)
	}
}
