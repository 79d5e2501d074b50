package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/internal/units"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/link"
)

// replayFlags are the flags of every command that replays a trace.
type replayFlags struct {
	set     *pflag.FlagSet
	options simulate.Config
}

func (f *replayFlags) register(cmd *cobra.Command) {
	f.set, f.options = cmd.Flags(), simulate.DefaultConfig(lookahead.Predict)
	o := &f.options
	addChoiceFlag(cmd, &policyText{o}, "policy", "how sleeps are chosen", "predict", "paper", "static", simulate.ClairvoyantName)
	addPlannerFlags(cmd, &o.Options)
	f.set.Var(durationFlag(&o.DecideEvery), "decide-every", "time between decisions")
	f.set.Var(durationFlag(&o.MinAwake), "min-awake", "least time awake after a sleep")
	f.set.Var(durationFlag(&o.RespawnDelay), "respawn-delay", "least time that the game keeps a player dead; predict learns this by itself")
	f.set.Var(&o.Link, "link", "the network between server and phones: omniscient, "+link.Usage())
	f.set.Uint64Var(&o.Seed, "seed", o.Seed, "seed of the link's delays and losses")
}

// addPlannerFlags adds the flags that the testbed shares with the replays.
func addPlannerFlags(cmd *cobra.Command, o *lookahead.Options) {
	flags := cmd.Flags()
	flags.Var(shareFlag(&o.TargetAccuracy), "target-accuracy", "the share of sleep time that must miss no sighting, under the predict policy")
	flags.Var(shareFlag(&o.Alpha), "alpha", "a fixed risk for each sleep, from 0 to 1, in place of --target-accuracy; 0 by default under the paper policy")
	flags.Lookup("alpha").DefValue = ""
	flags.Var(durationsFlag(&o.Sleeps), "sleep", "the lengths of sleep to choose from, up to 2s each")
	flags.BoolVar(&o.IgnoreTeammates, "ignore-teammates", false, "let players sleep in sight of their own team")
	cmd.MarkFlagsMutuallyExclusive("alpha", "target-accuracy")
}

// config returns the run that the flags ask for.
func (f *replayFlags) config() (simulate.Config, error) {
	config := f.options
	if f.set.Changed("target-accuracy") && config.PolicyName() != lookahead.Predict.String() {
		return config, usageErrorf("only the predict policy holds a target accuracy")
	}
	if err := config.Validate(); err != nil {
		return config, usageError{err}
	}
	return config, nil
}

// policyText is a config's policy, clairvoyant included, as text.
type policyText struct{ config *simulate.Config }

func (p policyText) MarshalText() ([]byte, error) { return []byte(p.config.PolicyName()), nil }

func (p policyText) UnmarshalText(text []byte) error {
	p.config.Clairvoyant = strings.EqualFold(strings.TrimSpace(string(text)), simulate.ClairvoyantName)
	if !p.config.Clairvoyant && p.config.Policy.UnmarshalText(text) != nil {
		return errors.New("use predict, paper, static or clairvoyant")
	}
	return nil
}

// shareFlag takes a fraction, or a percentage with its sign.
func shareFlag(target *float64) pflag.Value {
	return parsedFlag[float64]{target, "share", units.ParseShare, func(share float64) string { return fmt.Sprint(share) }}
}
