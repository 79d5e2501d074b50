package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

func (f *simulateFlags) print(cmd *cobra.Command, r simulate.Report) error {
	if f.json {
		return printJSON(cmd, r)
	}
	w := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	policy := r.Policy
	if r.Alpha != nil {
		policy += fmt.Sprintf(", alpha %g", *r.Alpha)
	}
	if r.Target != nil {
		policy += fmt.Sprintf(", holding %.6g%% strict accuracy", 100**r.Target)
	}
	if r.Recommended {
		policy += " (recommended: it saves most, of those shown to have that accuracy)"
	}
	fmt.Fprintf(w, "policy\t%s\nlink\t%s\n", policy, r.Link)
	if options := f.changedOptions(); len(options) > 0 {
		fmt.Fprintf(w, "options\t%s\n", strings.Join(options, " "))
	}
	if r.Policy == lookahead.Paper.String() && *r.Alpha > 0 {
		fmt.Fprintln(w, "caution\tover alpha 0, paper lets a player sleep in sight of an opponent")
	}
	fmt.Fprintf(w, "saved\t%.1f%% of the time, in %s sleeps", 100*r.Saved, say.Thousands(r.Sleeps))
	if r.WokeToFire > 0 {
		fmt.Fprintf(w, " (%s cut short to fire)", say.Thousands(r.WokeToFire))
	}
	fmt.Fprintf(w, "\nenergy saved\t%.1f%% of the radio's (modelled)\n", 100*r.EnergySaved)
	fmt.Fprintf(w, "accuracy\t%.2f%% (%s, with 95%% confidence)\n", 100*r.Accuracy, interval(r.AccuracyInterval))
	fmt.Fprintf(w, "strict accuracy\t%.2f%% (%s)\n", 100*r.StrictAccuracy, interval(r.StrictInterval))
	fmt.Fprintf(w, "errors\t%s of the sleeps\n", say.Thousands(r.ErrorCount))
	fmt.Fprint(w, "errors by cause")
	separator := "\t"
	for cause := range simulate.Causes {
		fmt.Fprintf(w, "%s%v %.2f%%", separator, cause, 100*r.Errors[cause.String()])
		separator = ", "
	}
	fmt.Fprintf(w, "\nplayer density\t%.3g per 1,000 cells\n", 1000*r.Density)

	const headings = "\tsaved\tenergy\taccuracy\tstrict\terrors\tstrict, with 95% confidence"
	if len(r.Traces) > 1 {
		fmt.Fprintln(w, "\ntrace\tplayers"+headings)
		for _, t := range r.Traces {
			printFigures(w, fmt.Sprintf("%s\t%.3g", say.Printable(t.Name), t.Players), t.Figures)
		}
	}
	if len(r.Sweep) > 0 {
		fmt.Fprintln(w, "\nalpha"+headings)
		for _, p := range r.Sweep {
			printFigures(w, fmt.Sprint(p.Alpha), p.Figures)
		}
	}
	for _, t := range r.Traces {
		if len(t.Derived) > 0 {
			fmt.Fprintf(w, "\nNot in %s:\n", say.Printable(t.Name))
		}
		for _, d := range t.Derived {
			fmt.Fprintf(w, "  %s\t%s\n", d.Columns, d.Instead)
		}
	}
	return w.Flush()
}

func printFigures(w io.Writer, label string, f simulate.Figures) {
	fmt.Fprintf(w, "%s\t%.1f%%\t%.1f%%\t%.2f%%\t%.2f%%\t%s\t%s\n",
		label, 100*f.Saved, 100*f.EnergySaved, 100*f.Accuracy, 100*f.StrictAccuracy, say.Thousands(f.ErrorCount), interval(f.StrictInterval))
}

func interval(ends [2]float64) string { return fmt.Sprintf("%.2f to %.2f%%", 100*ends[0], 100*ends[1]) }

// changedOptions lists the flags given that change what the figures mean, and have
// no line of their own in the report.
func (f *simulateFlags) changedOptions() (options []string) {
	for _, name := range []string{
		"sleep", "decide-every", "min-awake", "respawn-delay", "ignore-teammates", "seed", "wake-cost", "sleep-power",
	} {
		if flag := f.set.Lookup(name); flag.Changed {
			options = append(options, fmt.Sprintf("--%s=%v", name, flag.Value))
		}
	}
	return options
}
