package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/raycast"
)

// Gate checks many maps side by side.
type Gate struct {
	Rules     []Rule // [Defaults] if there are none
	Maps      inputs.Maps
	Baseline  []*bsp.Source // earlier versions of the maps
	OptionsOf func(mapName string) compile.Options
	Words     *inputs.Words // is told of each map's materials

	// Draw, if it is not nil, is called for each map that has a breach which its baseline lacks.
	// It is given the map's index in Maps.Picked, and returns the path of its picture.
	Draw func(index int, s *survey.Survey, walls raycast.Geometry, breaches []Breach) (string, error)
}

// Verdict is the outcome of a [Gate].
type Verdict struct {
	Maps   []CheckedMap `json:"maps"`
	Rules  int          `json:"rules"`
	Broken int          `json:"broken"` // maps with a breach that fails the check
	Failed int          `json:"failed"` // maps and inputs that could not be read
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
	Report
	Picture string `json:"picture,omitempty"`
	Error   string `json:"error,omitempty"`

	scriptFlaws []string
}

// Run checks every map, whatever becomes of the others.
func (g Gate) Run(ctx context.Context) (Verdict, error) {
	picked := g.Maps.Picked
	v := Verdict{Maps: make([]CheckedMap, len(picked)), Rules: cmp.Or(len(g.Rules), len(Defaults())), Warnings: g.Maps.Warnings}
	options, baselines := make([]compile.Options, len(picked)), g.findBaselines()
	for i, source := range picked {
		options[i] = g.OptionsOf(source.Name)
	}
	parallel.Do(g.OptionsOf("").Threads, len(picked), func() func(int) {
		return func(i int) {
			c := &v.Maps[i]
			*c = CheckedMap{Map: picked[i].Name, Source: picked[i].String(), Report: Report{Breaches: []Breach{}}}
			if err := g.check(ctx, c, i, baselines[i], options[i]); err != nil {
				c.Error = err.Error()
			}
		}
	})
	for _, problem := range g.Maps.Problems {
		v.Maps = append(v.Maps, CheckedMap{Report: Report{Breaches: []Breach{}}, Error: problem.Error()})
	}
	for _, m := range v.Maps {
		for _, flaw := range m.scriptFlaws { // the maps of a game share its scripts
			if !slices.Contains(v.Warnings, flaw) {
				v.Warnings = append(v.Warnings, flaw)
			}
		}
		if m.Error != "" {
			v.Failed++
		} else if slices.ContainsFunc(m.Breaches, Breach.Fails) {
			v.Broken++
		}
	}
	if v.Failed == 0 { // otherwise what seems unmatched may be in a map that was not read
		v.Warnings = append(v.Warnings, g.Words.Warnings()...)
		for i := range g.Rules {
			g.noteUnmatched(&v, i)
		}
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
	var baseline *Map
	if earlier != nil {
		// A map that cannot be read on the base branch must not block the change that mends it.
		if old, err := earlier.Load(); err == nil {
			c.Baseline, baseline = earlier.String(), &Map{Map: old, Options: o}
		} else {
			warnings = append(warnings, fmt.Sprintf("its breaches count as new, since the baseline could not be read: %v", err))
		}
	}
	l, err := newLevel(ctx, Map{Map: m, Options: o})
	if err == nil {
		c.Report, err = l.check(ctx, g.Rules, baseline)
	}
	if err == nil && g.Draw != nil && slices.ContainsFunc(c.Breaches, func(b Breach) bool { return b.Status != Known }) {
		var s *survey.Survey
		if s, err = l.survey(); err == nil {
			c.Picture, err = g.Draw(index, s, l.walls, c.Breaches)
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
		return len(old[inputs.NameKey(s.Name)]) == 1 && len(current[inputs.NameKey(s.Name)]) == 1
	}
	var added []*bsp.Source
	for i, source := range g.Maps.Picked {
		if settled(source) {
			baselines[i] = old[inputs.NameKey(source.Name)][0]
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

// noteUnmatched looks for the slips that would make a rule hold for ever, such as a mistyped
// class. A rule that matches nothing is an error, and one pattern that does is a warning.
func (g Gate) noteUnmatched(v *Verdict, index int) {
	rule := &g.Rules[index]
	var slips []string
	for _, pattern := range rule.Maps {
		matches := func(s *bsp.Source) bool { return inputs.NameMatches(strings.TrimPrefix(pattern, "!"), s.Name) }
		if !slices.ContainsFunc(g.Maps.All, matches) {
			slips = append(slips, fmt.Sprintf("%q matches no map", pattern))
		}
	}
	hasMaps := slices.ContainsFunc(v.Maps, func(m CheckedMap) bool { return rule.isFor(m.Map) })
	for _, place := range slices.Concat(rule.From, rule.To) {
		slip := fmt.Sprintf("%q matches no entity", place.String())
		matches := func(m CheckedMap) bool { return slices.Contains(m.matched[index], place.String()) }
		if hasMaps && !slices.ContainsFunc(v.Maps, matches) && !slices.Contains(slips, slip) {
			slips = append(slips, slip)
		}
	}
	// With --map, the rule may be for the maps that were left out.
	if len(g.Maps.Picked) < len(g.Maps.All) || slices.ContainsFunc(v.Maps, func(m CheckedMap) bool { return m.applied[index] }) {
		for _, slip := range slips {
			v.Warnings = append(v.Warnings, fmt.Sprintf("rule %q: %s", rule.Name, slip))
		}
		return
	}
	why := "no map has both its from and its to"
	switch {
	case len(slips) > 0:
		why = strings.Join(slips, ", and ")
	case !hasMaps:
		why = "it excludes every map"
	case rule.Measure == TeamGap:
		why = "no map has two teams"
	}
	v.Errors = append(v.Errors, fmt.Sprintf("rule %q matches nothing: %s", rule.Name, why))
}
