// Package forecast decides who sleeps. Package lookahead is its public face, and
// docs/simulation.md describes the policies.
//
//   - planner.go, slot.go and rule.go keep track of the players, and rule out those who
//     cannot sleep under any policy. exact.go looks closer than the cells can.
//   - predict.go, paper.go and static.go are the policies.
//   - routes.go, motion.go and traffic.go say where a player may be later, as a cloud of
//     weighted cells. cloud.go says how likely two clouds are to see each other.
//   - habits.go and budget.go learn from the match.
package forecast

import "github.com/sightgrid/sightgrid/lookahead/internal/player"

// Player is what the server last heard from one client.
type Player = player.Player

// A player's statuses.
const (
	Absent = player.Absent
	Alive  = player.Alive
	Dead   = player.Dead
)
