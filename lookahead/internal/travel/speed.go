package travel

import (
	"math"

	"github.com/sightgrid/sightgrid/grid"
)

// These are Quake III's.
const (
	// longestMove is the most seconds that the engine moves a player in one go (Pmove).
	longestMove = 0.066
	// A key can be pressed to -128, where 127 asks for the running speed.
	hardestPress = 128.0 / 127
	// Friction acts on a slower player as if they had this speed.
	stopSpeed = 100
)

// A Movement's Friction is the least that a player meets on a floor, and braking needs the
// most. hardestBraking is CPMA's, with that of wading added.
const hardestBraking = 9

// flight is how the flight powerup moves a player. A spectator has more friction.
var flight = grid.Movement{Friction: 3, Acceleration: 8}

// keys is what a player's own controls can do to their speed. Each of its methods returns the
// most that they can add in a second.
type keys struct {
	grid.Movement
	running float32 // the speed that the keys ask for
	// The engine takes friction from the speed that a move starts with. So moves that are
	// longer than a tick gain speed as if time ran this many times faster.
	hurry float32
}

func newKeys(m grid.Movement, running, move, tick float32) keys {
	k := keys{m, running * hardestPress, 1}
	if move > tick && m.Friction > 0 {
		kept := math.Pow(float64(max(1-m.Friction*move, 1e-3)), float64(tick/move))
		k.hurry = max(1, float32(1-kept)/(m.Friction*tick))
	}
	return k
}

// pushInAir is the gain along any one direction in the air. Ice, a blow and deep water allow no more.
//
// With running speed S and acceleration a, the keys add at most aS a second (PM_Accelerate).
func (k *keys) pushInAir() float32 { return rounded(k.AirAcceleration*k.running + k.AirControl) }

// pushOnFloor is the gain along a direction in which a player has some speed, on a floor.
//
// The floor's strong acceleration always comes with its friction f, which takes away f times
// the speed. That helps a player who is going the other way.
func (k *keys) pushOnFloor(speed float32) float32 {
	friction := k.Friction * speed
	if speed < 0 {
		friction = max(k.Friction, hardestBraking) * min(speed, -stopSpeed)
	}
	return rounded((k.Acceleration*k.running - friction) * k.hurry)
}

// hasten is the gain in a player's whole speed. It is the tighter bound at a walk.
func (k *keys) hasten(speed float32, onFloor bool) float32 {
	push := k.AirAcceleration*k.running + k.AirControl
	if onFloor {
		push = max(push, (k.Acceleration*k.running-k.Friction*speed)*k.hurry)
	}
	return push + levelRounding
}

// strafe is the gain in the square of a player's whole speed. It is the tighter bound at a run.
//
// A push works only along a direction in which the player is slower than S. So the square of
// the speed grows by at most 2aS² a second, however the player strafes, and a floor's
// friction takes away 2f times the square. In the air, rounding at most doubles a push.
func (k *keys) strafe(speed float32, onFloor bool) float32 {
	push := k.AirAcceleration * k.running
	gain := push*k.running + min(push+k.AirControl, levelRounding)*speed
	if onFloor {
		gain = max(gain, k.Acceleration*k.running*k.running-k.Friction*speed*speed+levelRounding*speed)
	}
	return 2 * gain
}

// The engine rounds each part of the velocity to a whole number after each move. In moves
// of 1 ms, that can add this much a second along one axis, and along the two level ones together.
const (
	mostRounding  = 500
	levelRounding = mostRounding * math.Sqrt2
)

// rounded returns the most that rounding can make of an acceleration along an axis. For
// example, a gravity of 800 acts as 1,000 in moves of 1 ms.
func rounded(acceleration float32) float32 {
	in := func(millis float32) float32 {
		return float32(math.Floor(float64(acceleration*millis/1000)+0.5)) * 1000 / millis
	}
	return max(in(1), in(2), in(3), acceleration+mostRounding/4)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func hypot(x, y float32) float32 { return sqrt(x*x + y*y) }
