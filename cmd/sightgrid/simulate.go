package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/draw/chart"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/simulate"
)

type simulateFlags struct {
	replayFlags
	fogFlags
	sweep, json              bool
	accuracy, strictAccuracy float64
	decisions, score, plot   string
}

func newSimulateCommand() *cobra.Command {
	var f simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate FILE.sgm TRACE... [FILE.sgm TRACE...]...",
		Short: "Replay matches, and report what sleep would save or fog of war withhold",
		Long: `Replay recorded matches, and choose when each player's phone may switch its radio off,
or sleep, as a server would. Then report how much of the time they slept, and how much
of that sleep missed no sight of an opponent (strict accuracy).

Give a matrix, and then the traces that were recorded on its map. For more maps, repeat
that. The report adds them all together.

With --fog or --ping, report instead how many of the enemies out of sight fog of war
would withhold from a client, and whether anybody in sight would be withheld (late).

A trace is CSV, plain or gzip, with the columns time_ms, player, x, y and z.
It may add vx, vy, vz, alive, teleported, firing, team, closed_doors, sees_eye and
sees_body, and for fog yaw, gun and in_pvs.`,
		Example: `  sightgrid simulate arena.sgm testdata/arena-synthetic.csv.gz
  sightgrid simulate arena.sgm match.csv --fog --ping 50,100
  sightgrid simulate arena.sgm match.csv --policy paper --link omniscient --sweep
  sightgrid simulate dm1.sgm dm1.csv dm3.sgm dm3.csv --target-accuracy 99.9%
  sightgrid simulate arena.sgm monday.csv tuesday.csv --strict-accuracy 99%`,
		Args:              wantArgs("FILE.sgm", "TRACE..."),
		ValidArgsFunction: completeFiles("sgm", "csv", "gz"),
		RunE:              f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	f.registerFog(flags)
	flags.BoolVar(&f.sweep, "sweep", false, "also report the results for a range of values of --alpha")
	flags.Var(shareFlag(&f.accuracy), "accuracy", "find the --alpha that saves most while keeping at least this accuracy")
	flags.Var(shareFlag(&f.strictAccuracy), "strict-accuracy", "find the --alpha that saves most while keeping at least this strict accuracy")
	flags.Var(durationFlag(&f.options.Radio.WakeCost), "wake-cost", "waking the radio takes as much energy as keeping it on for this long")
	flags.Var(shareFlag(&f.options.Radio.SleepPower), "sleep-power", "the power that the radio uses asleep, as a share of what it uses awake")
	flags.StringVar(&f.decisions, "decisions", "", "write each sleep to `OUT.csv`")
	flags.StringVar(&f.score, "score", "", "judge the sleeps that a server recorded in `DECISIONS.csv`, and choose none")
	flags.StringVar(&f.plot, "plot", "", "chart every policy's saving against accuracy and density in `OUT.png`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("alpha", "accuracy")
	cmd.MarkFlagsMutuallyExclusive("alpha", "strict-accuracy")
	for _, other := range []string{"fog", "ping", "json", "policy", "link", "sweep", "plot", "decisions"} {
		cmd.MarkFlagsMutuallyExclusive("score", other)
	}
	return cmd
}

func (f *simulateFlags) run(cmd *cobra.Command, args []string) error {
	if f.score != "" {
		return f.runScore(cmd, args)
	}
	if f.wantsFog(cmd.Flags()) {
		return f.runFog(cmd, args, f.json)
	}
	config, err := f.config()
	if err != nil {
		return err
	}
	recommend := f.set.Changed("accuracy") || f.set.Changed("strict-accuracy")
	if (recommend || f.sweep) && !config.UsesAlpha() {
		return usageErrorf("the %s policy has no alpha to vary", config.PolicyName())
	}
	if f.decisions != "" && len(args) > 2 {
		return usageErrorf("--decisions takes one trace")
	}
	if err := checkOutputs(cmd, args, output.Decisions.At(f.decisions), output.PNG.At(f.plot)); err != nil {
		return err
	}
	matches, err := simulate.Load(args...)
	if err != nil {
		return err
	}
	// If no alpha can be recommended, the report is of the planner holding that accuracy itself.
	if recommend && !f.set.Changed("target-accuracy") {
		config.TargetAccuracy = max(f.accuracy, f.strictAccuracy)
	}
	configs := []simulate.Config{config}
	if recommend || f.sweep {
		configs = append(configs, config.Alphas()...)
	}
	outcomes, err := simulate.Sweep(cmd.Context(), matches, configs...)
	if err != nil {
		return err
	}
	chosen, sweep := outcomes[0], outcomes[1:]
	var unproven error
	if recommend {
		var best simulate.Outcome
		if best, unproven = simulate.Recommend(sweep, f.accuracy, f.strictAccuracy); unproven == nil {
			chosen = best
		}
	}
	if err := cmp.Or(f.print(cmd, simulate.NewReport(matches, chosen, sweep, recommend && unproven == nil)), unproven); err != nil {
		return err
	}
	if f.plot != "" {
		comparison, err := chart.Compare(cmd.Context(), matches, chosen.Config)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(f.plot, comparison.WritePNG); err != nil {
			return err
		}
	}
	if f.decisions == "" {
		return nil
	}
	return atomicfile.Write(f.decisions, func(w io.Writer) error { return chosen.Results[0].WriteDecisions(w) })
}
