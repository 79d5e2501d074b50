// Package gate checks many maps against design rules, each beside its earlier version.
package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/raycast"
)

// Gate checks many maps side by side.
type Gate struct {
	Rules    []rules.Rule // [rules.Defaults] if there are none
	Maps     inputs.Maps
	Baseline []*bsp.Source // earlier versions of the maps
	// Project finds all the maps that the rules were written for, of which Maps may be only some.
	Project   func() []*bsp.Source
	OptionsOf func(mapName string) compile.Options
	Words     *inputs.Words // is told of each map's materials

	// Draw, if it is not nil, is called for each map that has a breach which its baseline lacks.
	// It is given the map's index in Maps.Picked, and returns the path of its picture.
	Draw func(index int, s *survey.Survey, walls raycast.Geometry, breaches []rules.Breach) (string, error)
}

// Verdict is the outcome of a [Gate].
type Verdict struct {
	Maps   []CheckedMap `json:"maps"`
	Rules  int          `json:"rules"`
	Config string       `json:"config,omitempty"` // the file that the rules are from; "" for the default ones
	Broken int          `json:"broken"`           // maps with a breach that fails the check
	Failed int          `json:"failed"`           // maps and inputs that could not be read
	// Errors names the rules that match nothing, and so could never be broken.
	Errors   []string `json:"errors,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// CheckedMap is the outcome for one map. For an input that could not be searched, it
// has only an Error.
type CheckedMap struct {
	Map      string `json:"map,omitempty"`
	Source   string `json:"source,omitempty"`
	Baseline string `json:"baseline,omitempty"` // the source that it was compared with
	rules.Report
	Picture string `json:"picture,omitempty"`
	Error   string `json:"error,omitempty"`

	scriptFlaws []string
}

func noReport() rules.Report { return rules.Report{Breaches: []rules.Breach{}} }

// Run checks every map, whatever becomes of the others.
func (g Gate) Run(ctx context.Context) (Verdict, error) {
	picked := g.Maps.Picked
	v := Verdict{Maps: make([]CheckedMap, len(picked)), Rules: cmp.Or(len(g.Rules), len(rules.Defaults())), Warnings: g.Maps.Warnings}
	options, baselines := make([]compile.Options, len(picked)), g.findBaselines()
	for i, source := range picked {
		options[i] = g.OptionsOf(source.Name)
	}
	parallel.Do(g.OptionsOf("").Threads, len(picked), func() func(int) {
		return func(i int) {
			c := &v.Maps[i]
			*c = CheckedMap{Map: picked[i].Name, Source: picked[i].String(), Report: noReport()}
			if err := g.check(ctx, c, i, baselines[i], options[i]); err != nil {
				c.Error = err.Error()
			}
		}
	})
	for _, problem := range g.Maps.Problems {
		v.Maps = append(v.Maps, CheckedMap{Report: noReport(), Error: problem.Error()})
	}
	for _, m := range v.Maps {
		for _, flaw := range m.scriptFlaws { // the maps of a game share its scripts
			if !slices.Contains(v.Warnings, flaw) {
				v.Warnings = append(v.Warnings, flaw)
			}
		}
		if m.Error != "" {
			v.Failed++
		} else if slices.ContainsFunc(m.Breaches, rules.Breach.Fails) {
			v.Broken++
		}
	}
	if v.Failed == 0 { // otherwise what seems unmatched may be in a map that was not read
		v.Warnings = append(v.Warnings, g.Words.Warnings()...)
		g.noteUnmatched(&v)
	}
	return v, ctx.Err()
}

func (g Gate) check(ctx context.Context, c *CheckedMap, index int, earlier *bsp.Source, o compile.Options) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	source := g.Maps.Picked[index]
	m, err := source.Load()
	if err != nil {
		return err
	}
	g.Words.Note(m, o.Rules())
	warnings := slices.Clone(m.Warnings)
	var baseline *rules.Map
	if earlier != nil {
		// A map that cannot be read on the base branch must not block the change that mends it.
		if old, err := earlier.Load(); err == nil {
			c.Baseline, baseline = earlier.String(), &rules.Map{Map: old, Options: o}
		} else {
			warnings = append(warnings, fmt.Sprintf("its breaches count as new, since the baseline could not be read: %v", err))
		}
	}
	report, err := rules.Check(ctx, rules.Map{Map: m, Options: o}, g.Rules, baseline)
	if err == nil { // the rest of the report would keep every map in memory
		c.Pairs, c.Breaches, c.Warnings, c.Coverage = report.Pairs, report.Breaches, report.Warnings, report.Coverage
	}
	if err == nil && g.Draw != nil && slices.ContainsFunc(c.Breaches, func(b rules.Breach) bool { return b.Status != rules.Known }) {
		var s *survey.Survey
		if s, err = report.Survey(); err == nil {
			c.Picture, err = g.Draw(index, s, report.Walls, c.Breaches)
		}
	}
	if c.Warnings, c.scriptFlaws = append(warnings, c.Warnings...), m.ScriptFlaws; err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return nil
}

// findBaselines returns each picked map's earlier version, or nil. That is the map with its
// name. If the name does not settle it, as after a rename, their entities do.
func (g Gate) findBaselines() []*bsp.Source {
	baselines, old, current := make([]*bsp.Source, len(g.Maps.Picked)), inputs.ByName(g.Baseline), inputs.ByName(g.Maps.All)
	settled := func(s *bsp.Source) bool {
		return len(old[mapname.Key(s.Name)]) == 1 && len(current[mapname.Key(s.Name)]) == 1
	}
	var added []*bsp.Source
	for i, source := range g.Maps.Picked {
		if settled(source) {
			baselines[i] = old[mapname.Key(source.Name)][0]
		} else {
			added = append(added, source)
		}
	}
	gone := slices.DeleteFunc(slices.Clone(g.Baseline), settled)
	if len(added) == 0 || len(gone) == 0 {
		return baselines
	}
	for i, was := range versions.Renames(landmarksOf(gone), landmarksOf(added)) {
		if was != versions.None {
			baselines[slices.Index(g.Maps.Picked, added[i])] = gone[was]
		}
	}
	return baselines
}

func landmarksOf(sources []*bsp.Source) [][]entity.Entity {
	lists := make([][]entity.Entity, len(sources))
	for i, source := range sources {
		if m, err := source.Load(); err == nil {
			lists[i] = game.Landmarks(m)
		}
	}
	return lists
}
