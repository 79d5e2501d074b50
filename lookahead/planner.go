package lookahead

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/matrix"
)

// A Planner decides who sleeps in one match. It is not safe for concurrent use,
// but any number of planners can share a matrix.
type Planner struct {
	match
	policy   policy
	granted  []time.Duration
	unplaced []int // living players who could be anywhere
}

// A policy chooses among the sleeps for players who are free to take one.
type policy interface {
	// begin starts a decision.
	begin()
	// choose returns the sleep to give, which must end in time for a reset, or 0.
	choose(player int) time.Duration
	// explain says what stands most in the way of one of the listed sleeps. It
	// may stop at any score above limit.
	explain(player int, sleep time.Duration, limit float64) Refusal
}

// New returns a planner for a match on the matrix's map.
func New(m *matrix.Matrix, o Options) (*Planner, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	o.Sleeps = slices.Compact(slices.Sorted(slices.Values(o.Sleeps)))
	o.Model = cmp.Or(o.Model, DefaultModel())
	if o.Alpha == AutoAlpha && (o.Policy != Predict || o.TargetAccuracy == 1) {
		o.Alpha = 0
	}
	p := &Planner{match: match{
		Options: o, grid: m.Grid, sight: newSight(m), habits: newHabits(m.Grid.Speed, o.RespawnDelay),
		now: math.MinInt64, reset: math.MinInt64,
	}}
	switch o.Policy {
	case Predict:
		p.policy = newPredict(&p.match)
	case Paper:
		p.policy = newPaper(&p.match)
	case Static:
		p.policy = static{&p.match}
	}
	return p, nil
}

// Prepare does now the work that would otherwise be spread over a match's first
// minutes. It changes no decision. A server calls it while the map loads.
func (p *Planner) Prepare() {
	if policy, ok := p.policy.(*predict); ok {
		policy.forecaster.Prepare(p.longestSleep())
	}
}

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
	elapsed := p.observe(now, players)
	p.sight.shut(&p.match, elapsed)
	p.policy.begin()
	for i := range p.slots {
		s := &p.slots[i]
		p.granted[i] = 0
		if s.verdict = p.obstacle(i); s.verdict != Risk {
			continue
		}
		if sleep := p.policy.choose(i); sleep > 0 {
			p.granted[i], s.slept, s.wakes = sleep, true, now+sleep
		}
	}
	return p.granted
}

// observe returns the time since the last decision.
func (p *Planner) observe(now time.Duration, players []Player) (elapsed time.Duration) {
	if now < p.now {
		p.slots = p.slots[:0]
	} else if len(p.slots) > 0 {
		elapsed = now - p.now
	}
	p.now = now
	p.slots = resizedAfresh(p.slots, len(players))
	p.granted = resized(p.granted, len(players))
	p.unplaced = resized(p.unplaced, len(players))[:0]
	for i := range players {
		p.slots[i].observe(&players[i], &p.match)
		if p.slots[i].unplaced {
			p.unplaced = append(p.unplaced, i)
		}
	}
	return elapsed
}

// obstacle returns what keeps a player awake under every policy. Risk means that
// nothing does, and the policy is to decide.
func (p *Planner) obstacle(player int) Reason {
	switch s := &p.slots[player]; {
	case s.slept && p.now < s.wakes:
		return Asleep
	case s.Status != Alive:
		return NotAlive
	case s.KeepAwake:
		return KeptAwake
	case s.slept && (p.now < s.wakes+p.MinAwake || s.heardAt < s.wakes):
		return CatchingUp
	case p.unplacedRival(player) != NoOpponent:
		return Unplaced
	case !p.endsInTime(p.Sleeps[0]):
		return ResetDue
	case p.Policy == Predict && p.inSight(player):
		return InSight
	}
	return Risk
}

// unplacedRival returns the player, or an opponent, if they could be anywhere.
func (p *Planner) unplacedRival(player int) int {
	for _, other := range p.unplaced {
		if other == player || p.opposed(player, other) {
			return other
		}
	}
	return NoOpponent
}

// Remaining returns how much longer a player sleeps, as of the last decision.
func (p *Planner) Remaining(player int) time.Duration { return p.RemainingAt(player, p.now) }

// RemainingAt returns how much longer a player sleeps, as of any time since the
// last decision. A server that sends more often than it decides puts this in its
// packets.
func (p *Planner) RemainingAt(player int, now time.Duration) time.Duration {
	if uint(player) >= uint(len(p.slots)) || !p.slots[player].slept {
		return 0
	}
	return max(0, p.slots[player].wakes-max(now, p.now))
}

// Wake ends a player's sleep, because their phone woke early, as it does to fire.
// They catch up as after any sleep. It does nothing to a player who is awake.
func (p *Planner) Wake(player int, now time.Duration) {
	if p.RemainingAt(player, now) > 0 {
		p.slots[player].wakes = now
	}
}

// ExpectReset announces that the game will move the living at a time on the match's
// clock, as when a round begins. No new sleep runs past it, and afterwards a player
// could be anywhere until heard from. A later call replaces it.
func (p *Planner) ExpectReset(at time.Duration) { p.reset = at }

// Leave forgets a player at once, for a slot that is reused between decisions.
func (p *Planner) Leave(player int) {
	if uint(player) < uint(len(p.slots)) {
		p.slots[player] = slot{verdict: NotAlive}
	}
}

// SetClosedDoors says which doors are fully shut, until the next call. At first
// none is. A door that a player could open during a sleep still counts as open,
// and [Predict] allows for a shot from afar opening any other.
func (p *Planner) SetClosedDoors(closed matrix.DoorSet) { p.sight.reported = closed }
