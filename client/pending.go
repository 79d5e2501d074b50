package client

import (
	"slices"
	"time"
)

// Patience is how long an action waits for its outcome. Players find feedback
// that lasts longer irritating.
const Patience = 3 * time.Second

// Feedback is what to show on a player while actions against them are pending.
type Feedback uint8

// The kinds of feedback, weakest first.
const (
	Settled      Feedback = iota // nothing is pending
	Blinking                     // an action awaits its outcome
	ProbablyDead                 // and if it succeeds, it kills
)

// An ActionID names an action. Send it with the action, and have the outcome bring it back.
type ActionID uint32

// Pending holds the local player's actions that have no outcome yet, so that
// the screen can answer at once. The zero Pending is ready to use.
type Pending struct {
	actions []action // oldest first
	last    ActionID
}

type action struct {
	id       ActionID
	target   int
	feedback Feedback
	deadline time.Duration
}

// Begin records an action against the player target, who shows feedback until
// the outcome arrives or [Patience] runs out.
func (p *Pending) Begin(now time.Duration, target int, feedback Feedback) ActionID {
	p.expire(now)
	p.last++
	p.actions = append(p.actions, action{p.last, target, feedback, now + Patience})
	return p.last
}

// Resolve ends an action because its outcome has arrived. It reports whether
// the action was still pending.
func (p *Pending) Resolve(now time.Duration, id ActionID) bool {
	p.expire(now)
	before := len(p.actions)
	p.actions = slices.DeleteFunc(p.actions, func(a action) bool { return a.id == id })
	return len(p.actions) < before
}

// Feedback returns the strongest feedback of the actions pending against target.
func (p *Pending) Feedback(now time.Duration, target int) Feedback {
	p.expire(now)
	strongest := Settled
	for _, a := range p.actions {
		if a.target == target {
			strongest = max(strongest, a.feedback)
		}
	}
	return strongest
}

func (p *Pending) expire(now time.Duration) {
	for len(p.actions) > 0 && p.actions[0].deadline <= now {
		p.actions = p.actions[1:]
	}
}
