package lookahead

import "github.com/sightgrid/sightgrid/lookahead/internal/player"

// A Player is what the server last heard from one client: a Status, an Origin, a
// Velocity and their Age. The zero Player is an empty slot. All the fields are described
// at [player.Player].
type Player = player.Player

// Status is a player's part in the match.
type Status = player.Status

// The statuses.
const (
	Absent = player.Absent // an empty slot, or a spectator
	Alive  = player.Alive
	Dead   = player.Dead // and may respawn
)
