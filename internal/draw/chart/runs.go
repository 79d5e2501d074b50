// Package chart plots how the policies compare on a set of matches: sleep saved
// against accuracy, and against the density of players.
package chart

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// Comparison is every policy's results on the same matches and link.
type Comparison struct {
	setting  string
	policies []policyRuns
	thinned  bool // the densities come from leaving players out
}

type policyRuns struct {
	name      string
	usesAlpha bool
	sweep     []simulate.Totals // pooled, from the most careful setting
	densities []densityRun      // at one setting, from the least dense
}

type densityRun struct{ density, saved float64 }

// Compare runs each policy with the link and timings of chosen. Across densities
// the chosen policy keeps its α, and the others take their defaults.
func Compare(ctx context.Context, matches []*simulate.Match, chosen simulate.Config) (*Comparison, error) {
	c := &Comparison{setting: fmt.Sprintf("%.24s, %s link.", matches[0].Matrix.MapName, chosen.Link.Name)}
	crowds := withFewerPlayers(matches)
	c.thinned = len(crowds) > len(matches)
	for _, config := range everyPolicy(chosen) {
		sweep, err := simulate.Sweep(ctx, matches, settings(config)...)
		if err != nil {
			return nil, err
		}
		byCrowd, err := simulate.Sweep(ctx, crowds, config)
		if err != nil {
			return nil, err
		}
		runs := policyRuns{name: config.PolicyName(), usesAlpha: config.UsesAlpha()}
		for _, point := range sweep {
			runs.sweep = append(runs.sweep, point.Totals)
		}
		for i, result := range byCrowd[0].Results {
			runs.densities = append(runs.densities, densityRun{crowds[i].Density(result.Totals), result.Saved()})
		}
		slices.SortFunc(runs.densities, func(a, b densityRun) int { return cmp.Compare(a.density, b.density) })
		c.policies = append(c.policies, runs)
	}
	return c, nil
}

func everyPolicy(chosen simulate.Config) []simulate.Config {
	var configs []simulate.Config
	for _, policy := range [...]lookahead.Policy{lookahead.Predict, lookahead.Paper, lookahead.Static} {
		config := chosen
		if config.Policy != policy || config.Clairvoyant {
			config.Clairvoyant, config.Policy, config.Alpha = false, policy, lookahead.DefaultOptions(policy).Alpha
		}
		configs = append(configs, config)
	}
	chosen.Clairvoyant = true
	return append(configs, chosen)
}

// settings returns the points of a policy's curve: its alphas, or for the static
// policy each length of sleep.
func settings(config simulate.Config) []simulate.Config {
	if config.UsesAlpha() || config.Clairvoyant {
		return config.Alphas()
	}
	var configs []simulate.Config
	for _, sleep := range slices.Sorted(slices.Values(config.Sleeps)) {
		config.Sleeps = []time.Duration{sleep}
		configs = append(configs, config)
	}
	return configs
}

// withFewerPlayers adds, to a lone match, the same with only its first 2, 4, 8
// and so on players. One match has only one density.
func withFewerPlayers(matches []*simulate.Match) []*simulate.Match {
	if len(matches) > 1 {
		return matches
	}
	whole, crowds := matches[0], slices.Clone(matches)
	for players := 2; players < whole.Trace.Players; players *= 2 {
		fewer := firstPlayers(whole.Trace, players)
		if len(fewer.Frames) == 0 {
			continue
		}
		// If these few were mostly off the grid, they would tell us nothing.
		if match, err := simulate.NewMatch(whole.Matrix, fewer); err == nil {
			crowds = append(crowds, match)
		}
	}
	return crowds
}

func firstPlayers(t *trace.Trace, players int) *trace.Trace {
	fewer := &trace.Trace{Name: t.Name, Players: players, Has: t.Has}
	kept := uint64(1)<<players - 1
	for _, frame := range t.Frames {
		var rows []trace.Row
		for _, row := range frame.Rows {
			if row.Player < players {
				row.SeesEye &= kept
				row.SeesBody &= kept
				rows = append(rows, row)
			}
		}
		if frame.Rows = rows; len(rows) > 0 {
			fewer.Frames = append(fewer.Frames, frame)
		}
	}
	return fewer
}
