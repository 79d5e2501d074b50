package fog

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// A Client is what fog needs to know of a connection, beside its player.
type Client struct {
	// Latency is the time from the server's sending an update until the client
	// stops showing it. Everybody can move for that long, on top of their Age.
	Latency time.Duration
	// Prediction is how much further the client runs its own player ahead.
	Prediction time.Duration
	// Camera is how far the view now strays from the player, in map units, beyond
	// what the matrix was compiled for: as when the dead watch their own body.
	Camera float32
	// Spectating says that the client's Player, though Absent, has the Origin and
	// Velocity of a free camera.
	Spectating bool
}

// A Pose is what a player holds, and what moves them besides their legs.
type Pose struct {
	// Gun is how far their weapon reaches from their origin. 0 stands for the longest in
	// OpenArena, which is 63 units. A Gun no longer than the body is wide is none.
	Gun float32
	// Yaw is the way that they face, in degrees from the x axis towards y. Without HasYaw
	// the gun may point any way.
	Yaw    float32
	HasYaw bool
	// Grappling says that their hook is out, so that it pulls them or may start to.
	Grappling bool
	Flying    bool
	// Carried is the velocity of the lift or platform that they stand on, which the
	// engine leaves out of their own.
	Carried mgl32.Vec3
}

// Settings are the same for every client. Package lookahead's Interest describes them.
type Settings struct {
	Horizon, MaxLag time.Duration
	Likely          float64
	Movement        grid.Movement
}

// MaxLook caps each lag, and the Horizon and MaxLag.
const MaxLook = 2 * time.Second

func clamped(lag time.Duration) time.Duration { return min(max(lag, 0), MaxLook) }

// ahead returns how many seconds to look ahead for some lags.
func (s *Settings) ahead(lags ...time.Duration) float32 {
	var sum time.Duration
	for _, lag := range lags {
		sum += clamped(lag)
	}
	return float32((clamped(s.Horizon) + min(sum, clamped(s.MaxLag))).Seconds())
}

// MovementOf returns the movement of a matrix's game. A file of version 2 does not give
// it, and gets one that is quicker than Quake III's or CPMA's.
func MovementOf(m *matrix.Matrix) grid.Movement {
	if m.Movement == (grid.Movement{}) {
		return grid.Movement{Friction: 6, Acceleration: 15, AirAcceleration: 2}
	}
	return m.Movement
}
