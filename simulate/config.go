package simulate

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate/link"
)

// Config describes one run.
type Config struct {
	lookahead.Options
	// Clairvoyant replaces the policy with one that reads the future. It is the
	// bound on what can be saved without error.
	Clairvoyant bool
	DecideEvery time.Duration
	Link        Link
	Seed        uint64 // of the link's delays and losses
	Radio       Radio
	// OnDecision, if set, is called after each of the planner's decisions.
	OnDecision func(Decision)
}

// A Decision is one call of [lookahead.Planner.Decide]. It is valid only during
// Config.OnDecision. [Match.At] and [Match.Sight] say what was true at the time.
type Decision struct {
	Time    time.Duration
	Known   []lookahead.Player // what the server had heard
	Sleeps  []time.Duration    // what it commanded
	Planner *lookahead.Planner // to ask why
}

// DefaultConfig runs a policy at its defaults on the perfect link.
func DefaultConfig(policy lookahead.Policy) Config {
	return Config{
		Options:     lookahead.DefaultOptions(policy),
		DecideEvery: 100 * time.Millisecond,
		Link:        Link{Link: link.Link{Name: "perfect"}},
		Seed:        1,
		Radio:       Radio{WakeCost: 100 * time.Millisecond, SleepPower: 0.05},
	}
}

// ClairvoyantName is what users call Config.Clairvoyant.
const ClairvoyantName = "clairvoyant"

// PolicyName returns the policy's name on the command line.
func (c Config) PolicyName() string {
	if c.Clairvoyant {
		return ClairvoyantName
	}
	return c.Policy.String()
}

// UsesAlpha reports whether Alpha changes the run.
func (c Config) UsesAlpha() bool { return !c.Clairvoyant && c.Policy != lookahead.Static }

// Validate returns what is wrong with c.
func (c Config) Validate() error {
	switch {
	case c.DecideEvery < time.Millisecond:
		return errors.New("the time between decisions must be at least 1ms")
	case c.Radio.WakeCost < 0 || !(c.Radio.SleepPower >= 0 && c.Radio.SleepPower <= 1):
		return errors.New("the radio's wake-up cost must not be negative, and its power asleep must be from 0 to 1")
	}
	return c.Options.Validate()
}

// A Link decides what the server knows. A *Link is a command-line flag.
type Link struct {
	link.Link
	// Omniscient gives the server every player's present row, asleep or not,
	// and keeps awake whoever sees somebody in it.
	Omniscient bool
}

// Omniscient returns the link of the paper's trace method.
func Omniscient() Link { return Link{link.Link{Name: "omniscient"}, true} }

// Set parses "omniscient" or what link.Parse accepts.
func (l *Link) Set(text string) error {
	if *l = Omniscient(); strings.EqualFold(strings.TrimSpace(text), l.Name) {
		return nil
	}
	l.Omniscient = false
	if err := l.Link.Set(text); err != nil {
		return fmt.Errorf("%w (a replay also takes omniscient)", err)
	}
	return nil
}

// Radio models a phone's network interface, in shares of its power when on.
type Radio struct {
	WakeCost   time.Duration // each sleep costs as much as this long awake, at most its own length
	SleepPower float64
}

// saving returns the time awake that would use the energy which a sleep saves.
func (r Radio) saving(sleep time.Duration) time.Duration {
	return time.Duration(float64(max(0, sleep-r.WakeCost)) * (1 - r.SleepPower))
}
