package travel

import (
	"math"

	"github.com/sightgrid/sightgrid/grid"
)

// longestMove is the most seconds that the engine moves a player in one go (Pmove).
const longestMove = 0.066

// keys is what a player's own controls can do to their speed.
type keys struct {
	grid.Movement
	running float32 // the speed that the keys ask for
}

// distance bounds the length of the path that a player covers in a time by their keys
// alone, from a speed.
//
// The bound on speed is concave in time, so its mean over each half of the time is at
// most its value in the middle of that half. The engine makes a whole move at the speed
// that the move ends with, which adds at most half a move's worth of the speed gained.
func (k *keys) distance(speed, time float32) float32 {
	mean := (k.speedAfter(speed, time/4) + k.speedAfter(speed, time*3/4)) / 2
	return mean*time + (k.speedAfter(speed, time)-speed)*min(time, longestMove)/2
}

// speedAfter bounds a player's speed after a time, in two ways. Say that the running speed
// is S, the acceleration a and the friction f.
//
//  1. The speed grows by at most aS a second.
//  2. A push adds speed only along a direction in which the player is slower than S
//     (PM_Accelerate). So the square of the speed grows by at most 2aS² a second, however
//     the player strafes.
//
// The ground's strong acceleration always comes with its friction, which takes away f times
// the speed, or 2f times its square. Ice, a blow and deep water allow no more than the air.
func (k *keys) speedAfter(speed, time float32) float32 {
	// The engine takes friction from the speed that a move starts with, so long moves gain
	// speed as if time ran faster.
	hurry := float32(1)
	if loss := float64(k.Friction * longestMove); loss > 0 {
		hurry = float32(-math.Log(max(1-loss, 1e-3)) / loss)
	}
	push, squarePush := k.running, 2*k.running*k.running
	return min(
		grown(speed, k.Acceleration*push, k.Friction, k.AirAcceleration*push, time*hurry),
		sqrt(grown(speed*speed, k.Acceleration*squarePush, 2*k.Friction, k.AirAcceleration*squarePush, time)),
	)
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
