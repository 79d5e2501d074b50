// Package testbed replays a recorded match between a server and one phone for
// each player, over a modelled link, to measure what the client package's
// techniques are worth. It repeats the experiment of Lonapalawong and Davison,
// "Improving response time in a client/server 3D mobile game" (2007), with the
// phones' radios sleeping as the lookahead package commands.
//
// docs/simulation.md describes the game, the costs and the measures.
package testbed

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/link"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// Limits on what is replayed.
const (
	MaxPlayers = trace.MaskBits
	MaxLength  = 6 * time.Hour
)

// Options are an experiment's settings. Start from DefaultOptions.
type Options struct {
	Link       link.Link
	Seed       uint64
	PacketCost time.Duration // a phone's time to send or receive a datagram
	Lookahead  lookahead.Options
	// Techniques are the arms to replay between "none" and "all", as ParseArm reads them.
	Techniques []string
	Duration   time.Duration // of the trace's start to replay; 0 is all of it
	UDP        bool          // run in real time, over sockets on loopback
}

// DefaultOptions returns the paper's experiment: its worst link, and each technique alone.
func DefaultOptions() Options {
	links := link.Named()
	return Options{
		Link:       links[len(links)-1],
		Seed:       1,
		PacketCost: 200 * time.Microsecond,
		Lookahead:  lookahead.DefaultOptions(lookahead.Predict),
		Techniques: Techniques(),
	}
}

// Validate returns what is wrong with o.
func (o Options) Validate() error {
	if o.PacketCost > maxBacklog {
		return fmt.Errorf("the packet cost is %v: it must be at most %v", o.PacketCost, maxBacklog)
	}
	if _, err := o.arms(); err != nil {
		return err
	}
	return o.Lookahead.Validate()
}

func (o Options) arms() ([]Arm, error) {
	var arms []Arm
	for _, text := range slices.Concat([]string{baseline}, o.Techniques) {
		arm, err := ParseArm(text)
		if err != nil {
			return nil, err
		}
		if arm.Name != combined && !slices.Contains(arms, arm) {
			arms = append(arms, arm)
		}
	}
	all, err := ParseArm(combined)
	return append(arms, all), err
}

// Run replays each match once for each arm, and pools the results.
func Run(ctx context.Context, o Options, matches ...*simulate.Match) (*Report, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	arms, _ := o.arms()
	pooled := make([]score, len(arms))
	for n, m := range matches {
		o := o
		o.Seed ^= uint64(n) << 32 // the z-test needs each match to have luck of its own
		r, err := newRecording(m, o.Duration)
		if err != nil {
			return nil, err
		}
		group, ctx := errgroup.WithContext(ctx)
		if !o.UDP { // in real time the arms mostly wait, so they all run at once
			group.SetLimit(parallel.Threads(0))
		}
		for i, arm := range arms {
			group.Go(func() error {
				g, err := newSession(r, arm, o)
				if err != nil {
					return err
				}
				result, err := g.play(ctx)
				if err == nil {
					pooled[i].add(result)
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
	}
	return newReport(o, arms, pooled), nil
}
