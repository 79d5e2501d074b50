package lookahead

import (
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead/internal/fog"
	"github.com/sightgrid/sightgrid/matrix"
)

// Interest is fog of war: it tells a server which players each client must be
// sent. What a client is never sent, no wall hack can show. The idea is the
// "selective visual field updating" of Lonapalawong and Davison, "Improving
// response time in a client/server 3D mobile game" (2007).
//
// A player is withheld only if it is proven that their body, gun and shadow stay off the
// client's screen until the update is replaced, whatever either of the two does. The
// matrix knows nothing of sound, so the server must still play a withheld player's. An
// Interest is not safe for concurrent use.
type Interest struct {
	// Horizon is how far ahead to look for every client, on top of its own lag.
	// NewInterest sets it to 100 ms. With each Client's Latency given, it can be 0.
	Horizon time.Duration
	// MaxLag is the most that Age, Latency and Prediction count for together, since
	// a cheater can feign them all. NewInterest sets it to [DefaultMaxLag].
	MaxLag time.Duration
	// Likely above 0 gives up safety in order to send less. Two players who are not yet
	// in sight are then sent to each other only if more than this share of the pairs of
	// cells that they can reach is visible.
	Likely float64
	// Movement is how quickly players gain speed. NewInterest takes it from the matrix,
	// and a mod with physics of its own changes it. While it is not valid, everyone is sent.
	Movement grid.Movement

	fog *fog.Fog
}

// A Client is what an Interest needs to know of a connection: its Latency, its Prediction,
// and whether it has a Camera or is Spectating. The fields are described at [fog.Client].
type Client = fog.Client

// A Pose is what a player holds and what moves them: their Gun and Yaw, and whether they
// are Grappling, Flying or Carried. The fields are described at [fog.Pose].
type Pose = fog.Pose

// FogReason is why one player is sent to another, or withheld. Its String is a sentence.
type FogReason = fog.Reason

// FogReasons is how many there are, from 0 up.
const FogReasons = fog.Reasons

// MaxLook caps an Interest's Horizon and MaxLag.
const MaxLook = fog.MaxLook

// DefaultMaxLag covers a Quake III client with a ping of 250 ms.
const DefaultMaxLag = 400 * time.Millisecond

// NewInterest returns an Interest for a match on the matrix's map. If the matrix is not
// proven, it sends everyone.
func NewInterest(m *matrix.Matrix) *Interest {
	return &Interest{Horizon: 100 * time.Millisecond, MaxLag: DefaultMaxLag, Movement: fog.MovementOf(m), fog: fog.New(m)}
}

// SetClient describes a player's connection, for the following Updates. At
// first each is the zero Client.
func (in *Interest) SetClient(player int, client Client) { in.fog.SetClient(player, client) }

// SetPose describes a player further, for the following Updates. At first each has the
// zero Pose: on foot, with the longest gun pointing any way.
func (in *Interest) SetPose(player int, pose Pose) { in.fog.SetPose(player, pose) }

// SetClosedDoors says which doors are fully shut, for the following Updates. At
// first none is. A door that a player is about to reach counts as open.
func (in *Interest) SetClosedDoors(closed matrix.DoorSet) { in.fog.SetClosedDoors(closed) }

// Update takes the players of a frame, as [Planner.Decide] does.
func (in *Interest) Update(players []Player) {
	in.fog.Update(players, fog.Settings{Horizon: in.Horizon, MaxLag: in.MaxLag, Likely: in.Likely, Movement: in.Movement})
}

// Wants reports whether viewer's client must be sent other, as of the last
// Update. Before the first, everyone must. Teammates always are, and so is a player with
// a NaN or no cell, who is also sent everyone. An Absent viewer is sent nobody, unless
// their Client is Spectating. For a spectator who follows a player, ask about that player.
//
// The work is done here and not in Update, so a server saves time by not asking about
// players whom it would leave out anyway.
func (in *Interest) Wants(viewer, other int) bool { return in.fog.Why(viewer, other).Sent() }

// Why is Wants with the reason. [fog.Reason.Sent] gives Wants' answer.
func (in *Interest) Why(viewer, other int) FogReason { return in.fog.Why(viewer, other) }
