package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/simulate"
)

// fogFlags are the flags that make simulate answer for fog of war, in place of sleep.
type fogFlags struct {
	fog       bool
	pings     []time.Duration
	snapshots int
	hindsight bool
	movement  string
}

var fogFlagNames = []string{"fog", "ping", "snapshots", "hindsight", "movement"}

func (f *fogFlags) registerFog(flags *pflag.FlagSet) {
	f.pings = []time.Duration{50 * time.Millisecond, 100 * time.Millisecond, 200 * time.Millisecond}
	flags.BoolVar(&f.fog, "fog", false, "report what fog of war would withhold, in place of sleep")
	flags.Var(durationsFlag(&f.pings), "ping", "the clients' pings to try; implies --fog")
	flags.IntVar(&f.snapshots, "snapshots", simulate.DefaultSnapshots, "how many snapshots the server sends a second; implies --fog")
	flags.BoolVar(&f.hindsight, "hindsight", false, "decide as an engine with the hook does; implies --fog")
	flags.StringVar(&f.movement, "movement", "", "a mod's `PHYSICS`: cpma, or its friction, acceleration and air acceleration, such as 8,15,1; implies --fog")
}

// wantsFog reports whether the flags ask about fog.
func (f *fogFlags) wantsFog(flags *pflag.FlagSet) bool {
	return f.fog || slices.ContainsFunc(fogFlagNames[1:], flags.Changed)
}

func (f *fogFlags) fogConfigs(cmd *cobra.Command) (configs []simulate.FogConfig, err error) {
	cmd.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && flag.Name != "json" && !slices.Contains(fogFlagNames, flag.Name) {
			err = fmt.Errorf("--%s is about sleep, so it does not go with --fog", flag.Name)
		}
	})
	if err != nil {
		return nil, err
	}
	return f.configForEachPing()
}

func (f *fogFlags) configForEachPing() (configs []simulate.FogConfig, err error) {
	movement, err := parseMovement(f.movement)
	if f.snapshots < 1 {
		err = errors.New("--snapshots must be at least 1")
	}
	for _, ping := range f.pings {
		config := simulate.FogConfig{Ping: ping, Snapshots: f.snapshots, Hindsight: f.hindsight, Movement: movement}
		if configs = append(configs, config); err == nil {
			err = config.Validate()
		}
	}
	return configs, err
}

// parseMovement reads --movement. Three numbers say nothing of a mod's other ways to move,
// so fog then allows for any air control.
func parseMovement(text string) (m grid.Movement, err error) {
	switch text = strings.ToLower(strings.ReplaceAll(text, " ", "")); text {
	case "":
		return m, nil
	case "cpma":
		return grid.ProMovement(), nil
	}
	if _, err := fmt.Sscanf(text+"\n", "%g,%g,%g\n", &m.Friction, &m.Acceleration, &m.AirAcceleration); err != nil {
		return m, errors.New("--movement takes cpma, or three numbers such as 8,15,1")
	}
	return m, m.Validate()
}

func (f *fogFlags) runFog(cmd *cobra.Command, args []string, asJSON bool) error {
	configs, err := f.fogConfigs(cmd)
	if err != nil {
		return usageError{err}
	}
	matches, err := simulate.Load(args...)
	if err != nil {
		return err
	}
	report, err := simulate.NewFogReport(cmd.Context(), matches, configs...)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(cmd, report)
	}

	w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "ping\twithheld\tof unseen enemies\tlate\tof enemies in sight")
	for _, p := range report.Pings {
		fmt.Fprintf(w, "%g ms\t%s\t%s\t%s\t%s\n", p.Ping, say.Percent(p.Share), say.Thousands(p.Unseen), say.Thousands(p.Late), say.Thousands(p.InSight))
	}
	for _, p := range report.Pings {
		for _, late := range p.FirstLate {
			fmt.Fprintf(w, "\nLate at a ping of %g ms: in %s at %d ms, player %d at %s was not sent player %d at %s.",
				p.Ping, say.Printable(late.Trace), late.Time, late.Viewer, say.Position(late.From), late.Other, say.Position(late.To))
		}
	}
	if len(report.Notes) > 0 || slices.ContainsFunc(report.Pings, func(p simulate.FogFigures) bool { return p.Late > 0 }) {
		fmt.Fprintln(w, say.PrintableLines("\n"+strings.Join(report.Notes, "\n")))
	}
	return w.Flush()
}
