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
	// KeepsHeading says that the game has no air control, which turns a player's speed to where
	// they look. Fog withholds more in such a game.
	KeepsHeading bool `json:"keeps_heading,omitempty"`
}

// QuakeMovement returns the movement of Quake III and OpenArena.
func QuakeMovement() Movement {
	return Movement{Friction: 6, Acceleration: 10, AirAcceleration: 1, KeepsHeading: true}
}

// Validate reports the first number that no game can have.
func (m Movement) Validate() error {
	return checkRanges("movement", []measure{
		{"friction", m.Friction, 0, 1000},
		{"acceleration", m.Acceleration, 1, 1000},
		{"air acceleration", m.AirAcceleration, 0, 1000},
		{"burst", m.Burst, 0, 10_000},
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
