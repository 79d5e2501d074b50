package lookahead

import (
	"time"

	"github.com/sightgrid/sightgrid/lookahead/internal/forecast"
	"github.com/sightgrid/sightgrid/matrix"
)

// A Planner decides who sleeps in one match. It is not safe for concurrent use,
// but any number of planners can share a matrix.
type Planner struct{ planner *forecast.Planner }

// New returns a planner for a match on the matrix's map.
func New(m *matrix.Matrix, o Options) (*Planner, error) {
	planner, err := forecast.New(m, o)
	if err != nil {
		return nil, err
	}
	return &Planner{planner}, nil
}

// Prepare does now the work that would otherwise be spread over a match's first
// minutes. It changes no decision. A server calls it while the map loads.
func (p *Planner) Prepare() { p.planner.Prepare() }

// Decide returns, for each player, the sleep that they are to begin now, or 0.
// The planner takes it that they do. The result is valid until the next call.
//
// A player's index must stay the same from call to call. To leave, a player is
// Absent, or past the end of the slice, in at least one call. Now is the match's
// clock: if it runs backwards, as on a restart, everyone counts as awake.
//
// Decide takes its memory at the first call, and again only if more players come
// or a crowd's forecasts outgrow the room set aside.
func (p *Planner) Decide(now time.Duration, players []Player) []time.Duration {
	return p.planner.Decide(now, players)
}

// Remaining returns how much longer a player sleeps, as of the last decision.
func (p *Planner) Remaining(player int) time.Duration { return p.planner.Remaining(player) }

// RemainingAt returns how much longer a player sleeps, as of any time since the
// last decision. A server that sends more often than it decides puts this in its
// packets.
func (p *Planner) RemainingAt(player int, now time.Duration) time.Duration {
	return p.planner.RemainingAt(player, now)
}

// Wake ends a player's sleep, because their phone woke early, as it does to fire.
// They catch up as after any sleep. It does nothing to a player who is awake.
func (p *Planner) Wake(player int, now time.Duration) { p.planner.Wake(player, now) }

// ExpectReset announces that the game will move the living at a time on the match's
// clock, as when a round begins. No new sleep runs past it, and afterwards a player
// could be anywhere until heard from. A later call replaces it.
func (p *Planner) ExpectReset(at time.Duration) { p.planner.ExpectReset(at) }

// Leave forgets a player at once, for a slot that is reused between decisions.
func (p *Planner) Leave(player int) { p.planner.Leave(player) }

// SetClosedDoors says which doors are fully shut, until the next call. At first
// none is. A door that a player could open during a sleep still counts as open,
// and [Predict] allows for a shot from afar opening any other.
func (p *Planner) SetClosedDoors(closed matrix.DoorSet) { p.planner.SetClosedDoors(closed) }

// Explain says why the last decision gave a player no sleep, or only a short one.
func (p *Planner) Explain(player int) Refusal {
	return p.planner.Explain(player)
}

// Risk returns the score of one of Options.Sleeps at the last decision, whether or
// not it was given. It is false if the policy was not asked about the player.
func (p *Planner) Risk(player int, sleep time.Duration) (score float64, asked bool) {
	return p.planner.Risk(player, sleep)
}

// CurrentAlpha returns the α in force: Options.Alpha, or the planner's own choice.
func (p *Planner) CurrentAlpha() float64 {
	return p.planner.CurrentAlpha()
}

// A Refusal says why a player got no sleep, or only a short one: a Reason, the Opponent
// who is the cause, and for [Risk] the Sleep that was refused and its Score.
type Refusal = forecast.Refusal

// NoOpponent stands in Refusal.Opponent where nobody else is the cause.
const NoOpponent = forecast.NoOpponent

// A Reason is why a player was not given a sleep.
type Reason = forecast.Reason

// The reasons, in the order in which they are checked.
const (
	NotRefused = forecast.NotRefused // the player was given the longest sleep
	Asleep     = forecast.Asleep     // already
	NotAlive   = forecast.NotAlive
	KeptAwake  = forecast.KeptAwake  // by Player.KeepAwake
	CatchingUp = forecast.CatchingUp // awake for less than Options.MinAwake, or not heard from since waking
	Unplaced   = forecast.Unplaced   // the player or an opponent could be anywhere
	ResetDue   = forecast.ResetDue   // before the sleep would end
	InSight    = forecast.InSight    // under Predict: an opponent may see the player now
	Risk       = forecast.Risk       // the policy expects a meeting
)
