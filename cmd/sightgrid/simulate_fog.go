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
	fog      bool
	pings    []time.Duration
	movement []float32
}

var fogFlagNames = []string{"fog", "ping", "movement"}

func (f *fogFlags) registerFog(flags *pflag.FlagSet) {
	f.pings = []time.Duration{50 * time.Millisecond, 100 * time.Millisecond, 200 * time.Millisecond}
	flags.BoolVar(&f.fog, "fog", false, "report what fog of war would withhold, in place of sleep")
	flags.Var(durationsFlag(&f.pings), "ping", "the clients' pings to try; implies --fog")
	flags.Float32SliceVar(&f.movement, "movement", nil, "a mod's `FRICTION,ACCELERATION,AIR`, such as CPMA's 8,15,1; implies --fog")
	flags.Lookup("movement").DefValue = ""
}

// wantsFog reports whether the flags ask about fog.
func (f *fogFlags) wantsFog(flags *pflag.FlagSet) bool {
	return f.fog || flags.Changed("ping") || flags.Changed("movement")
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
	var movement grid.Movement
	if len(f.movement) == 3 {
		movement = grid.Movement{Friction: f.movement[0], Acceleration: f.movement[1], AirAcceleration: f.movement[2]}
		err = movement.Validate()
	} else if f.movement != nil {
		err = errors.New("--movement takes three numbers, such as 8,15,1")
	}
	for _, ping := range f.pings {
		config := simulate.FogConfig{Ping: ping, Movement: movement}
		if configs = append(configs, config); err == nil {
			err = config.Validate()
		}
	}
	return configs, err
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
