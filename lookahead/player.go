package lookahead

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/lookahead/internal/forecast"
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

// boost returns how many times the usual speed the player may run at.
func (p *Player) boost(usual float32) float32 {
	if p.MaxSpeed > usual {
		return min(p.MaxSpeed/usual, forecast.Fastest)
	}
	return 1
}

// A Pose is what fog of war needs to know of a player besides: what they hold, and what
// moves them other than their legs. The zero Pose is on foot, with the longest gun
// pointing any way.
type Pose struct {
	// Gun is how far their weapon reaches from their origin. 0 stands for the longest in
	// OpenArena, which is 63 units. A Gun no longer than the body is wide is none.
	Gun float32
	// Yaw is the way that they face, in degrees from the x axis towards y. Pitch is how many
	// degrees they look down. Each counts only if HasYaw or HasPitch is set.
	Yaw, Pitch       float32
	HasYaw, HasPitch bool
	// TeleportBit flips whenever the player teleports or respawns, if clients then do not
	// draw them across the gap. It matters only for a [Client] with Hindsight.
	TeleportBit bool
	// Grappling says that their hook is out, so that it pulls them or may start to.
	Grappling bool
	Flying    bool
	// Carried is the velocity of the lift or platform that they stand on, which the
	// engine leaves out of their own.
	Carried mgl32.Vec3
	// Layer is for a game in which some players pass through each other. Only those in the
	// same Layer collide.
	Layer int
}
