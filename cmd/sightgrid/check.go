package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/config"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/rules"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check INPUT...",
		Short: "Check maps against design rules",
		Long: `check reads rules such as this from sightgrid.toml, and prints each line of sight
that breaks one:

  [[rule]]
  name = "no spawn sees an enemy spawn"
  from = "team_CTF_red*"
  to = "team_CTF_blue*"

It traces from eye to eye through the geometry, with every door open, and needs no
matrix. Inputs are as for compile. The exit status is 0 if every rule holds, 1 if
one is broken, and 2 on trouble.`,
		Example: `  sightgrid check game
  sightgrid check "maps/ctf_*.bsp" --config rules.toml --json`,
		Args:              wantArgs("INPUT..."),
		Annotations:       map[string]string{compares: ""},
		ValidArgsFunction: completeFiles("bsp", "pk3", "dpk", "zip"),
	}
	p := newProject(cmd, append([]string{"map", "player-eye", "threads"}, sightFlags...)...)
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with every line that breaks a rule")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runCheck(cmd, p, args, *asJSON) }
	return cmd
}

// checkReport is what --json prints.
type checkReport struct {
	Maps     []checkedMap `json:"maps"`
	Broken   int          `json:"broken"` // maps that break a rule
	Failed   int          `json:"failed"` // maps and inputs that could not be read
	Warnings []string     `json:"warnings,omitempty"`
}

// checkedMap is the outcome for one map. For an input that could not be searched, it
// has only an Error.
type checkedMap struct {
	Map      string         `json:"map,omitempty"`
	Source   string         `json:"source,omitempty"`
	Pairs    int            `json:"pairs"`
	Breaches []rules.Breach `json:"breaches"`
	Warnings []string       `json:"warnings,omitempty"`
	Error    string         `json:"error,omitempty"`

	matched     []rules.Pattern
	scriptFlaws []string
}

func runCheck(cmd *cobra.Command, p *project, paths []string, asJSON bool) error {
	if err := p.open(cmd); err != nil {
		return err
	}
	if len(p.file.Rules) == 0 {
		return usageErrorf("there are no rules to check: add a [[rule]] to %s", cmp.Or(p.file.Path, config.Name))
	}
	report := checkMaps(cmd.Context(), p, paths)
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	for _, m := range report.Maps {
		for _, warning := range m.Warnings {
			warn(cmd, m.Source+": "+warning)
		}
		if m.Error != "" {
			fail(cmd, errors.New(m.Error))
		}
	}
	warn(cmd, report.Warnings...)
	err := printReport(cmd, asJSON, report, func(w io.Writer) { printCheck(w, report, len(p.file.Rules)) })
	switch {
	case err == nil && report.Failed > 0:
		return fmt.Errorf("%s could not be checked", say.Count(report.Failed, "input"))
	case err == nil && report.Broken > 0:
		return errCheckFailed
	}
	return err
}

func checkMaps(ctx context.Context, p *project, paths []string) checkReport {
	found := p.findAll(paths)
	report := checkReport{Maps: make([]checkedMap, len(found.Picked)), Warnings: found.Warnings}
	options := make([]compile.Options, len(found.Picked))
	for i, source := range found.Picked {
		options[i] = p.optionsOf(source.Name).Compile
	}
	parallel.Do(p.optionsOf("").Compile.Threads, len(found.Picked), func() func(int) {
		return func(i int) {
			source := found.Picked[i]
			report.Maps[i] = checkedMap{Map: source.Name, Source: source.String(), Breaches: []rules.Breach{}}
			if err := report.Maps[i].check(ctx, p, source, options[i]); err != nil {
				report.Maps[i].Error = err.Error()
			}
		}
	})
	for _, problem := range found.Problems {
		report.Maps = append(report.Maps, checkedMap{Breaches: []rules.Breach{}, Error: problem.Error()})
	}

	var matched []rules.Pattern
	for _, m := range report.Maps {
		matched = append(matched, m.matched...)
		for _, flaw := range m.scriptFlaws { // the maps of a game share its scripts
			if !slices.Contains(report.Warnings, flaw) {
				report.Warnings = append(report.Warnings, flaw)
			}
		}
		if m.Error != "" {
			report.Failed++
		} else if len(m.Breaches) > 0 {
			report.Broken++
		}
	}
	if report.Failed == 0 {
		report.Warnings = slices.Concat(report.Warnings, p.words.Warnings(), rules.Unmatched(p.file.Rules, namesOf(found.Picked), matched))
	}
	return report
}

func (c *checkedMap) check(ctx context.Context, p *project, source *bsp.Source, o compile.Options) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	m, err := source.Load()
	if err != nil {
		return err
	}
	p.words.Note(m, o.Rules())
	r, err := rules.Check(ctx, m, o, p.file.Rules)
	if err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	c.Pairs, c.Breaches, c.matched = r.Pairs, r.Breaches, r.Matched
	c.Warnings, c.scriptFlaws = slices.Concat(m.Warnings, r.Warnings), m.ScriptFlaws
	return nil
}

func printCheck(w io.Writer, r checkReport, ruleCount int) {
	pairs := 0
	for _, m := range r.Maps {
		pairs += m.Pairs
		for rest := m.Breaches; len(rest) > 0; {
			rule := rest[0].Rule
			n := slices.IndexFunc(rest, func(b rules.Breach) bool { return b.Rule != rule })
			if n < 0 {
				n = len(rest)
			}
			printList(w, say.Printable(fmt.Sprintf("%s breaks the rule %q", m.Source, rule)), rest[:n], listLength, func(b rules.Breach) string {
				return fmt.Sprintf("%s at %s\tsees %s at %s\t%s\tline %s", say.Printable(b.From.Class), say.Position(b.From.Origin),
					say.Printable(b.To.Class), say.Position(b.To.Origin), say.Units(b.Distance), say.CommaList(b.Line[:]))
			})
			rest = rest[n:]
		}
	}
	if r.Broken > 0 {
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%s, %s, %s traced: %s with a broken rule\n",
		say.Count(len(r.Maps)-r.Failed, "map"), say.Count(ruleCount, "rule"), say.Count(pairs, "pair"), say.Count(r.Broken, "map"))
}
