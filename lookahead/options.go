package lookahead

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A Policy is a way to choose sleeps.
type Policy uint8

const (
	// Predict forecasts every player along the map's moves, and weighs each
	// sleep against the risk of meeting anyone at any time in it.
	Predict Policy = iota
	// Paper is the dynamic lookahead of Thirugnanam et al., "Dynamic lookahead
	// mechanism for conserving power in multi-player mobile games" (2012).
	Paper
	// Static is that paper's baseline: the longest sleep, whenever no opponent
	// is in sight.
	Static
)

var policyNames = [...]string{"predict", "paper", "static"}

func (p Policy) String() string {
	if p > Static {
		return fmt.Sprintf("policy %d", uint8(p))
	}
	return policyNames[p]
}

// MarshalText returns "predict", "paper" or "static".
func (p Policy) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText accepts "predict", "paper" or "static" in any letter case.
func (p *Policy) UnmarshalText(text []byte) error {
	for policy, name := range policyNames {
		if strings.EqualFold(strings.TrimSpace(string(text)), name) {
			*p = Policy(policy)
			return nil
		}
	}
	return fmt.Errorf("unknown policy %q: use predict, paper or static", text)
}

// Limits on Options.Sleeps.
const (
	MaxSleep  = 2 * time.Second
	MaxSleeps = 40
)

// AutoAlpha is the Options.Alpha that has Predict choose α as the match goes on, to
// hold Options.TargetAccuracy. Paper takes it for 0.
const AutoAlpha = -1

// Options are a Planner's settings. Start from DefaultOptions.
type Options struct {
	Policy Policy
	// TargetAccuracy is the strict accuracy that Predict holds while Alpha is
	// AutoAlpha: the share of sleep in which no opponent is ever in sight.
	TargetAccuracy float64
	// Alpha fixes the risk instead, from 0 (cautious) to 1. Under Paper it is the
	// highest score that any one opponent may have. Under Predict no sleep is
	// given whose risk is higher, and long ones need well under it.
	Alpha float64
	// Sleeps are the lengths to choose from, each from 1 ms to MaxSleep.
	Sleeps []time.Duration
	// MinAwake is how long a player stays awake after a sleep, to catch up.
	MinAwake time.Duration
	// RespawnDelay is a time that the game is known to keep a player dead.
	// Predict learns it anyway, within a few deaths.
	RespawnDelay time.Duration
	// IgnoreTeammates lets a player sleep in sight of their own team.
	IgnoreTeammates bool
	// Model replaces DefaultModel, unless it is zero.
	Model Model
}

// DefaultOptions returns safe settings for a policy.
func DefaultOptions(policy Policy) Options {
	o := Options{
		Policy:         policy,
		Sleeps:         []time.Duration{200 * time.Millisecond, 400 * time.Millisecond, 600 * time.Millisecond},
		MinAwake:       100 * time.Millisecond,
		TargetAccuracy: 0.99,
	}
	if policy == Predict {
		o.Alpha = AutoAlpha
	}
	return o
}

// Validate returns what is wrong with o.
func (o Options) Validate() error {
	const longestWait = time.Hour
	switch {
	case o.Policy > Static:
		return fmt.Errorf("unknown %v", o.Policy)
	case o.Alpha == AutoAlpha && !(o.TargetAccuracy >= 0 && o.TargetAccuracy <= 1):
		return fmt.Errorf("the target accuracy is %g: it must be from 0 to 1", o.TargetAccuracy)
	case o.Alpha != AutoAlpha && !(o.Alpha >= 0 && o.Alpha <= 1):
		return fmt.Errorf("alpha is %g: it must be from 0 to 1", o.Alpha)
	case len(o.Sleeps) == 0 || len(o.Sleeps) > MaxSleeps:
		return fmt.Errorf("there are %d sleep lengths: give from 1 to %d", len(o.Sleeps), MaxSleeps)
	case min(o.MinAwake, o.RespawnDelay) < 0 || max(o.MinAwake, o.RespawnDelay) > longestWait:
		return errors.New("the least time awake and the respawn delay must be from 0 to an hour")
	}
	for _, sleep := range o.Sleeps {
		if sleep < time.Millisecond || sleep > MaxSleep {
			return fmt.Errorf("a sleep is %v: it must be from 1ms to %v", sleep, MaxSleep)
		}
	}
	return cmp.Or(o.Model, DefaultModel()).validate()
}
