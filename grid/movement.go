package grid

import "fmt"

// Movement is how quickly a game's players gain and lose speed. Fog of war works out
// from it how far they can get.
type Movement struct {
	// Friction is the share of their speed that players on the ground lose in a second.
	Friction float32 `json:"friction"`
	// Acceleration and AirAcceleration are how many times their running speed players
	// gain in a second, on the ground and off it.
	Acceleration    float32 `json:"acceleration"`
	AirAcceleration float32 `json:"air_acceleration"`
	// Burst is the speed, in units a second, that a dash or a leap gives at once. It is 0
	// in a game that has only the ordinary jump.
	Burst float32 `json:"burst,omitempty"`
	// KeepsHeading says that the game moves players as Quake III does, but for the numbers
	// here. So nothing else turns them in the air. Fog withholds more in such a game. Without
	// it, fog supposes that a player can turn right round at any moment.
	KeepsHeading bool `json:"keeps_heading,omitempty"`
	// AirControl is how hard a player can turn or brake in the air, on top of AirAcceleration,
	// in units a second squared. It adds nothing to their speed.
	AirControl float32 `json:"air_control,omitempty"`
	// RampJump says that a jump adds to the speed at which a player is running up a slope.
	RampJump bool `json:"ramp_jump,omitempty"`
	// DoubleJump is the upward speed that a jump gains when it soon follows another.
	DoubleJump float32 `json:"double_jump,omitempty"`
}

// QuakeMovement returns the movement of Quake III and OpenArena.
func QuakeMovement() Movement {
	return Movement{Friction: 6, Acceleration: 10, AirAcceleration: 1, KeepsHeading: true}
}

// ProMovement returns the movement of the mod CPMA. Its published friction is 8, but imitations
// of its later releases have 6, which lets a player go further.
//
// Its air control pulls at 4,800 cos²θ along a line at θ to the player's heading, of which at most
// 1,848 is across that heading. With AirAcceleration, that also covers the 2,100 of its strafing.
func ProMovement() Movement {
	return Movement{Friction: 6, Acceleration: 15, AirAcceleration: 1, KeepsHeading: true, AirControl: 1848, RampJump: true, DoubleJump: 100}
}

// Validate reports the first number that no game can have.
func (m Movement) Validate() error {
	return checkRanges("movement", []measure{
		{"friction", m.Friction, 0, 1000},
		{"acceleration", m.Acceleration, 1, 1000},
		{"air acceleration", m.AirAcceleration, 0, 1000},
		{"burst", m.Burst, 0, 10_000},
		{"air control", m.AirControl, 0, 1_000_000},
		{"double jump", m.DoubleJump, 0, 10_000},
	})
}

// A measure is a named number and the range that it must lie in.
type measure struct {
	name               string
	value, least, most float32
}

func checkRanges(owner string, measures []measure) error {
	for _, m := range measures {
		if !(m.value >= m.least && m.value <= m.most) {
			return fmt.Errorf("the %s's %s is %g: it must be from %g to %g", owner, m.name, m.value, m.least, m.most)
		}
	}
	return nil
}
