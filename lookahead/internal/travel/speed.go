package travel

import (
	"math"

	"github.com/sightgrid/sightgrid/grid"
)

const (
	// longestMove is the most seconds that the engine moves a player in one go (Pmove).
	longestMove = 0.066
	// A key can be pressed to -128, where 127 asks for the running speed.
	hardestPress = 128.0 / 127
)

// keys is what a player's own controls can do to their speed.
type keys struct {
	grid.Movement
	running float32 // the speed that the keys ask for
	// The engine takes friction from the speed that a move starts with. So long moves gain
	// speed as if time ran this many times faster.
	hurry float32
}

func newKeys(m grid.Movement, running float32) keys {
	k := keys{m, running * hardestPress, 1}
	if loss := float64(m.Friction * longestMove); loss > 0 {
		k.hurry = float32(-math.Log(max(1-loss, 1e-3)) / loss)
	}
	return k
}

// distance bounds the length of the path that a player covers in a time by their keys
// alone, from a speed.
func (k *keys) distance(speed, time float32) float32 {
	return covered(speed, time, func(t float32) float32 { return min(k.pushed(speed, t), k.strafed(speed, t)) })
}

// distanceAlong bounds how far a player gets along one direction by their keys alone, from
// their speed along it.
func (k *keys) distanceAlong(speed, time float32) float32 {
	return covered(speed, time, func(t float32) float32 { return k.pushed(speed, t) })
}

// covered returns the distance that is covered in a time, given a bound on speed.
//
// The bound is concave in time, so its mean over each half of the time is at most its
// value in the middle of that half. The engine makes a whole move at the speed that the move
// ends with, which adds at most half a move's worth of the speed gained. Short moves add none
// of that, and the room that this leaves covers their rounding of the velocity.
func covered(speed, time float32, after func(time float32) float32) float32 {
	return (after(time/4)+after(time*3/4))/2*time + (after(time)-speed)*min(time, longestMove)/2
}

// pushed bounds a player's speed after a time, along any one direction or in all.
//
// With running speed S and acceleration a, the keys add at most aS a second (PM_Accelerate).
// The ground's strong acceleration always comes with its friction f, which takes away f
// times the speed. Ice, a blow and deep water allow no more than the air does.
func (k *keys) pushed(speed, time float32) float32 {
	return grown(speed, k.Acceleration*k.running, k.Friction, k.AirAcceleration*k.running, time*k.hurry)
}

// strafed bounds a player's whole speed after a time. It is the tighter bound at a run.
//
// A push works only along a direction in which the player is slower than S. So the square of
// the speed grows by at most 2aS² a second, however the player strafes, and friction takes
// away 2f times the square.
func (k *keys) strafed(speed, time float32) float32 {
	push := 2 * k.running * k.running
	return sqrt(grown(speed*speed, k.Acceleration*push, 2*k.Friction, k.AirAcceleration*push, time))
}

// grown returns what a quantity x comes to in a time, if at each moment it grows at the
// better of two rates: ground - decay×x, or air.
func grown(x, ground, decay, air, time float32) float32 {
	ground -= decay * x
	if ground <= air || decay == 0 {
		return x + max(ground, air)*time
	}
	// The rate on the ground dies away, until the player does better in the air.
	grounded := min(time, float32(math.Log(float64(ground/air)))/decay)
	return x + ground/decay*(1-float32(math.Exp(float64(-decay*grounded)))) + air*(time-grounded)
}

// deflected returns the most speed along one direction that a surface can leave a
// player who has so much along it, and so much across it. The engine takes away the part
// of a velocity that points into the surface (PM_ClipVelocity), and what is left lies on
// the sphere that has the velocity as a diameter.
func deflected(along, across float32) float32 { return (along + sqrt(along*along+across*across)) / 2 }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
