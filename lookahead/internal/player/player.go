// Package player holds what sleep and fog of war are both told about a player.
package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Status is a player's part in the match.
type Status uint8

// The statuses.
const (
	Absent Status = iota // an empty slot, or a spectator
	Alive
	Dead // and may respawn
)

// A Player is what the server last heard from one client. The zero Player is an
// empty slot.
type Player struct {
	Status   Status
	Origin   mgl32.Vec3
	Velocity mgl32.Vec3 // units a second
	// Age is how long ago all this was true. It grows while a player sleeps.
	Age  time.Duration
	Team int32 // 0 is none
	// KeepAwake bars a player from sleeping, as when their client cannot, or
	// the server knows that they are in a fight. They still count as an opponent.
	KeepAwake bool
	// MaxSpeed is how fast the game now lets the player run, if that is more than
	// the matrix was compiled for, as under haste.
	MaxSpeed float32
	// MayTeleport says that the player can jump to a spawn point at will, as with
	// a personal teleporter.
	MayTeleport bool
}

// Fastest is how many times the usual speed a player can keep up.
const Fastest = 3

// Boost returns how many times the usual speed the player may run at.
func (p *Player) Boost(usual float32) float32 {
	if p.MaxSpeed > usual {
		return min(p.MaxSpeed/usual, Fastest)
	}
	return 1
}
