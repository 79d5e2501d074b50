package screen

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// The gun is a stick that points the way the torso does. The client works out the torso's
// angles for itself: they swing after the player's own (CG_PlayerAngles, CG_SwingAngles).
const (
	// longestGun is how far from the origin OpenArena's Sarge holds the tip of his shotgun.
	longestGun = 63
	// The stick starts between these heights over the origin, as a player crouches or stands.
	lowestHand, highestHand = -12, 24
	// The torso takes this share of the player's pitch.
	pitchShare = 0.75
)

// A joint is how one of the torso's angles follows the player's, in degrees. The torso may
// rest up to slack away. From further off it closes in at speed, in degrees a second, and it
// is dragged along rather than be left more than most behind.
type joint struct{ slack, most, speed float32 }

var (
	// The engine's numbers are 25 and 90, and a player who strafes twists a further 11¼.
	waist = joint{slack: 40, most: 102, speed: 600}
	spine = joint{slack: 15, most: 30, speed: 200}
)

// An arc is the angles from low up to high, in degrees.
type arc struct{ low, high float32 }

var anyAngle = arc{-180, 180}

// nearest returns the cosine between an angle and the nearest one in the arc, or 0 if that is more.
func (a arc) nearest(angle float32) float32 {
	short := geom.Abs(turn((a.low+a.high)/2, angle)) - (a.high-a.low)/2
	return float32(math.Cos(float64(mgl32.DegToRad(mgl32.Clamp(short, 0, 90)))))
}

// turn returns the shorter way round from one angle to another, which is the way that a client draws.
func turn(from, to float32) float32 {
	return to - from - 360*float32(math.Floor(float64(to-from)/360+0.5))
}

// A swing is what is known of one of the torso's angles, on one client's screen.
type swing struct {
	known bool
	goal  float32 // the player's own angle in the latest update
	lag   float32 // how far from that the torso can be
	since arc     // where the torso can have been since the update before
}

// follow takes the player's angle in an update that comes some seconds after the last.
func (s *swing) follow(j *joint, goal float32, known bool, seconds float32) {
	if !known || !(geom.Abs(goal) <= 1e6) {
		*s = swing{}
		return
	}
	goal = turn(0, goal)
	if !s.known {
		*s = swing{true, goal, j.most, anyAngle}
		return
	}
	// The torso never passes its goal, so it stays between where it was and where that went.
	turned := turn(s.goal, goal)
	s.since = arc{goal + min(-turned-s.lag, -j.slack), goal + max(-turned+s.lag, j.slack)}
	s.goal, s.lag = goal, mgl32.Clamp(s.lag+geom.Abs(turned)-j.speed*seconds, j.slack, j.most)
}

// A Torso is which way a player's gun can point, on one client's screen. In the zero Torso
// it can point any way.
type Torso struct{ yaw, pitch swing }

// Angles are the way that a player faces, as far as the server says.
type Angles struct {
	Yaw, Pitch       float32 // in degrees; a positive pitch is down
	HasYaw, HasPitch bool
}

// Follow takes a player's angles in an update that comes some seconds after the client's
// last. Too few seconds only widen the bound.
func (t *Torso) Follow(a Angles, seconds float32) {
	t.yaw.follow(&waist, a.Yaw, a.HasYaw, seconds)
	t.pitch.follow(&spine, pitchShare*turn(0, a.Pitch), a.HasPitch, seconds)
}

// GunSince returns the offsets from the origin at which a gun of some length was drawn
// between the last two updates.
func (t *Torso) GunSince(length float32) geom.Box {
	yaw, pitch := anyAngle, anyAngle
	if t.yaw.known {
		yaw = t.yaw.since
	}
	if t.pitch.known {
		pitch = t.pitch.since
	}
	return gunBox(length, yaw, pitch)
}

// GunAhead returns the offsets at which the gun can be drawn for some seconds after the
// last update, however fast the player spins. The next update may turn them half way round,
// but the torso then follows no faster than it swings, or than it is dragged.
func (t *Torso) GunAhead(length, seconds float32) geom.Box {
	yaw := anyAngle
	if half := max(t.yaw.lag+waist.speed*seconds, waist.most); t.yaw.known {
		yaw = arc{t.yaw.goal - half, t.yaw.goal + half}
	}
	return gunBox(length, yaw, anyAngle)
}

func gunBox(length float32, yaw, pitch arc) geom.Box {
	if !(length > 0) {
		length = longestGun
	}
	length = min(length, furthest)
	return geom.Box{
		Min: mgl32.Vec3{-length * yaw.nearest(180), -length * yaw.nearest(270), max(lowestHand-length*pitch.nearest(90), -length)},
		Max: mgl32.Vec3{length * yaw.nearest(0), length * yaw.nearest(90), min(highestHand+length*pitch.nearest(-90), length)},
	}
}
