package grid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Player is the size and agility of a game's players, in map units and seconds.
// Heights are measured from the player's origin, the position that a server
// reports.
type Player struct {
	HalfWidth   float32 `json:"half_width"`   // of the box, along x and y
	Bottom      float32 `json:"bottom"`       // of the box; 0 or less
	Top         float32 `json:"top"`          // of the box, standing
	CrouchedTop float32 `json:"crouched_top"` // of the box, crouching
	Eye         float32 `json:"eye"`          // standing
	CrouchedEye float32 `json:"crouched_eye"` // crouching
	Step        float32 `json:"step"`         // the highest stair that needs no jump
	JumpSpeed   float32 `json:"jump_speed"`   // upward, at take-off
	RocketSpeed float32 `json:"rocket_speed"` // what a blast at the feet adds to it; 0 if the game has none
	Gravity     float32 `json:"gravity"`      // unless the map sets its own
}

// QuakePlayer returns the player of Quake III and OpenArena.
func QuakePlayer() Player {
	return Player{
		HalfWidth: 15, Bottom: -24, Top: 32, CrouchedTop: 16, Eye: 26, CrouchedEye: 12,
		Step: 18, JumpSpeed: 270, RocketSpeed: 400, Gravity: 800,
	}
}

// Standing returns the box of a player who stands with their origin at zero.
func (p Player) Standing() Box {
	return geom.Box{Min: mgl32.Vec3{-p.HalfWidth, -p.HalfWidth, p.Bottom}, Max: mgl32.Vec3{p.HalfWidth, p.HalfWidth, p.Top}}
}

// Crouching is Standing for a player who crouches.
func (p Player) Crouching() Box {
	p.Top = p.CrouchedTop
	return p.Standing()
}

// JumpHeight returns how far a jump lifts the player.
func (p Player) JumpHeight() float32 { return p.rise(p.JumpSpeed) }

// Headroom returns how far over a floor a player gets without a blast or a pad:
// a jump, and a step onto a ledge at the top of it.
func (p Player) Headroom() float32 { return min(p.JumpHeight(), MaxPitch) + p.Step }

// RocketJumpHeight returns how far a jump helped by a blast lifts the player.
func (p Player) RocketJumpHeight() float32 { return p.rise(p.JumpSpeed + p.RocketSpeed) }

func (p Player) rise(speed float32) float32 { return speed * speed / (2 * p.Gravity) }

// FastestJump is the most that a player's jump speed or rocket speed can be.
const FastestJump = 10_000

// Validate reports the first measure that no player can have.
func (p Player) Validate() error {
	const largest = 512
	return checkRanges("player", []measure{
		{"half width", p.HalfWidth, 4, largest},
		{"bottom", p.Bottom, -largest, 0},
		{"top", p.Top, p.Bottom + 8, largest},
		{"crouched top", p.CrouchedTop, p.Bottom + 8, p.Top},
		{"eye", p.Eye, p.Bottom + 1, p.Top},
		{"crouched eye", p.CrouchedEye, p.Bottom + 1, min(p.Eye, p.CrouchedTop)},
		{"step", p.Step, 0, largest},
		{"jump speed", p.JumpSpeed, 0, FastestJump},
		{"rocket speed", p.RocketSpeed, 0, FastestJump},
		{"gravity", p.Gravity, 1, 100_000},
	})
}

// A Box is the points from its Min to its Max along each axis. Both are an mgl32.Vec3.
type Box = geom.Box
