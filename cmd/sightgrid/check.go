package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/gate"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/draw/picture"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/raycast"
)

// checker is the check command's flags.
type checker struct {
	*project
	baselines []string
	picture   string
	reportFormat
}

func newCheckCommand() *cobra.Command {
	var c checker
	cmd := &cobra.Command{
		Use:   "check INPUT...",
		Short: "Check maps against design rules",
		Long: `check reads design rules from sightgrid.toml, and prints each breach. For example:

  [[rule]]
  name = "no spawn sees an enemy spawn"
  from = "spawn"
  to = "spawn"
  between = "teams"

  [[rule]]
  name = "no sight line is over 2,500 units"
  measure = "sight-line"
  max = 2500

The other measures are exposure, travel-time, team-gap, count, unreachable and broken.
It looks for sightgrid.toml in the current folder, and then in those above it. If there
are no rules, it checks that every spawn point, flag, objective and item can be reached,
and that every entity works.

It reads the maps themselves, from inputs such as compile takes, and needs no matrix.
With --baseline, a breach that the earlier maps have too does not fail, unless it has
got worse. The exit status is 0 for a pass, 1 for a breach, and 2 on trouble.`,
		Example: `  sightgrid check game
  sightgrid check game --baseline ../main/game --markdown
  sightgrid check "maps/*ctf*.bsp" --config rules.toml --json`,
		Args:              wantArgs("INPUT..."),
		Annotations:       map[string]string{compares: ""},
		ValidArgsFunction: completeFiles("bsp", "pk3", "dpk", "zip"),
		RunE:              c.run,
	}
	cmd.Flags().StringArrayVar(&c.baselines, "baseline", nil, "accept the breaches of the earlier maps in this `INPUT`; may be repeated")
	cmd.Flags().StringVar(&c.picture, "picture", "", "draw the breaches in this `FOLDER`, as a NAME.png for each map that has any")
	c.addFormatFlags(cmd)
	c.project = newProject(cmd, append([]string{"map", "threads"}, matrixFlags...)...)
	return cmd
}

func (c *checker) run(cmd *cobra.Command, paths []string) error {
	if err := c.open(cmd); err != nil {
		return err
	}
	baseline, warnings, err := c.Baseline(c.baselines)
	if err != nil {
		return fmt.Errorf("--baseline: %w", err)
	}
	g := gate.Gate{
		Rules: c.file.Rules, Maps: c.findAll(paths), Baseline: baseline, Words: &c.words,
		Project:   func() []*bsp.Source { return c.mapsBeside(paths) },
		OptionsOf: func(mapName string) compile.Options { return c.optionsOf(mapName).Compile },
	}
	pictures, err := picturesIn(cmd, c.picture, namesOf(g.Maps.Picked))
	if err != nil {
		return err
	} else if c.picture != "" {
		g.Draw = func(i int, s *survey.Survey, walls raycast.Geometry, breaches []rules.Breach) (string, error) {
			p := picture.Breaches(s, breaches)
			p.AddWalls(walls)
			return pictures[i], writePicture(p, pictures[i], true)
		}
	}
	v, err := g.Run(cmd.Context())
	if err != nil {
		return err
	}
	if v.Warnings = append(warnings, v.Warnings...); len(c.file.Rules) > 0 {
		v.Config = c.file.Path
	}
	for _, m := range v.Maps {
		for _, warning := range m.Warnings {
			warn(cmd, m.Source+": "+warning)
		}
		if m.Error != "" {
			fail(cmd, errors.New(m.Error))
		}
	}
	warn(cmd, v.Warnings...)
	printer := checkPrinter{v, len(c.baselines) > 0}
	switch err := c.print(cmd, v, printer.text, printer.markdown); {
	case err != nil:
		return err
	case v.Failed > 0:
		return fmt.Errorf("%s could not be checked", say.Count(v.Failed, "input"))
	case len(v.Errors) > 0:
		return fmt.Errorf("%s: %s", c.file.Path, strings.Join(v.Errors, "\n"))
	case v.Broken > 0:
		return errCheckFailed
	}
	return nil
}

// mapsBeside returns the maps in the folder of the rules' file, if any of the paths is in that
// folder. They are the project that the rules were written for.
func (c *checker) mapsBeside(paths []string) []*bsp.Source {
	folder, _ := filepath.Abs(filepath.Dir(c.file.Path))
	isInside := func(path string) bool {
		path, _ = filepath.Abs(path)
		way, err := filepath.Rel(folder, path)
		return err == nil && filepath.IsLocal(way)
	}
	if !slices.ContainsFunc(paths, isInside) {
		return nil
	}
	return c.Maps([]string{folder}, nil).All
}
