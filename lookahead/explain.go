package lookahead

import (
	"fmt"
	"slices"
	"time"
)

// A Reason is why a player was not given a sleep.
type Reason uint8

// The reasons, in the order in which they are checked.
const (
	NotRefused Reason = iota // the player was given the longest sleep
	Asleep                   // already
	NotAlive
	KeptAwake  // by Player.KeepAwake
	CatchingUp // awake for less than Options.MinAwake, or not heard from since waking
	Unplaced   // the player or an opponent could be anywhere
	ResetDue   // before the sleep would end
	InSight    // under Predict: an opponent may see the player now
	Risk       // the policy expects a meeting
)

var reasonNames = [...]string{"not refused", "asleep", "not alive", "kept awake", "catching up", "unplaced", "a reset is due", "in sight", "risk"}

func (r Reason) String() string { return reasonNames[min(r, Risk)] }

// NoOpponent stands in Refusal.Opponent where nobody else is the cause.
const NoOpponent = -1

// A Refusal says why a player got no sleep, or only a short one.
type Refusal struct {
	Reason Reason
	// Opponent is who is Unplaced (it may be the player), who is InSight, or who
	// adds most to the Risk.
	Opponent int

	// The rest are set for Risk alone.

	Sleep time.Duration // the shortest that is longer than what the player got
	Step  time.Duration // the time from now at which Opponent is the greatest threat
	// Score is from 0 to 1, and compares with [Planner.CurrentAlpha]: under Paper the
	// opponent's Eq. 1, and under Predict the whole sleep's risk from everyone.
	// The sum stops once it is past α: [Planner.Risk] finishes it.
	Score float64
}

func (r Refusal) String() string {
	switch r.Reason {
	case Unplaced:
		return fmt.Sprintf("player %d has no known place", r.Opponent)
	case InSight:
		return fmt.Sprintf("player %d may be in sight now", r.Opponent)
	case Risk:
		return fmt.Sprintf("a sleep of %v scores %.3f: player %d may be in sight after %v", r.Sleep, r.Score, r.Opponent, r.Step)
	default:
		return r.Reason.String()
	}
}

// Explain says why the last decision gave a player no sleep, or only a short one.
func (p *Planner) Explain(player int) Refusal {
	if uint(player) >= uint(len(p.slots)) {
		return Refusal{Reason: NotAlive, Opponent: NoOpponent}
	}
	switch verdict := p.slots[player].verdict; {
	case verdict == Unplaced:
		return Refusal{Reason: Unplaced, Opponent: p.unplacedRival(player)}
	case verdict == InSight:
		return Refusal{Reason: InSight, Opponent: p.slots[player].lastThreat}
	case verdict != Risk:
		return Refusal{Reason: verdict, Opponent: NoOpponent}
	case p.granted[player] == p.longestSleep():
		return Refusal{Opponent: NoOpponent}
	}
	longer := p.Sleeps[slices.Index(p.Sleeps, p.granted[player])+1]
	if !p.endsInTime(longer) {
		return Refusal{Reason: ResetDue, Opponent: NoOpponent}
	}
	return p.policy.explain(player, longer, p.CurrentAlpha())
}

// Risk returns the score of one of Options.Sleeps at the last decision, whether or
// not it was given. It is false if the policy was not asked about the player.
func (p *Planner) Risk(player int, sleep time.Duration) (score float64, asked bool) {
	if uint(player) >= uint(len(p.slots)) || p.slots[player].verdict != Risk || !slices.Contains(p.Sleeps, sleep) {
		return 0, false
	}
	return p.policy.explain(player, sleep, 1).Score, true
}

// CurrentAlpha returns the α in force: Options.Alpha, or the planner's own choice.
func (p *Planner) CurrentAlpha() float64 {
	if policy, ok := p.policy.(*predict); ok {
		return policy.alpha()
	}
	return p.Alpha
}
