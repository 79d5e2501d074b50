package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/link"
	"github.com/sightgrid/sightgrid/simulate/testbed"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

func newTestbedCommand() *cobra.Command {
	options := testbed.DefaultOptions()
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "testbed FILE.sgm TRACE [FILE.sgm TRACE]...",
		Short: "Measure response times between phones on a bad link",
		Long: `testbed replays a trace between a server and one phone for each player: with no
technique of the client library, with each alone, and with all together. It
reports response times, bytes, position error and sleep. To add several matches
together, give each as the matrix of its map and then its trace.`,
		Example: `  sightgrid testbed arena.sgm match.csv --link lossy-90
  sightgrid testbed arena.sgm match.csv --link 3g-2 --udp --duration 20s`,
		Args: func(cmd *cobra.Command, args []string) error {
			// The last pair is the only one that can be incomplete.
			return wantArgs("FILE.sgm", "TRACE")(cmd, args[max(0, len(args)-1)/2*2:])
		},
		ValidArgsFunction: completeFiles("sgm", "csv", "gz"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := options.Validate(); err != nil {
				return usageError{err}
			}
			var matches []*simulate.Match
			for ; len(args) > 0; args = args[2:] {
				loaded, err := simulate.Load(args[0], args[1])
				if err != nil {
					return err
				}
				warnOfMissingColumns(cmd.ErrOrStderr(), loaded[0].Trace)
				matches = append(matches, loaded...)
			}
			report, err := testbed.Run(cmd.Context(), options, matches...)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd, report)
			}
			return printTestbed(cmd.OutOrStdout(), report)
		},
	}
	flags := cmd.Flags()
	flags.Var(&options.Link, "link", "the network between server and phones: "+link.Usage())
	flags.Uint64Var(&options.Seed, "seed", options.Seed, "seed of the link's delays and losses")
	flags.StringSliceVar(&options.Techniques, "techniques", options.Techniques, "the techniques to replay, besides none and all; write reckoning+grouping to use two together")
	flags.Var(durationFlag(&options.PacketCost), "packet-cost", "a phone's time to send or receive a datagram")
	addPlannerFlags(cmd, &options.Lookahead)
	flags.Var(durationFlag(&options.Duration), "duration", "replay only this much of each trace; 0 is all")
	flags.BoolVar(&options.UDP, "udp", false, "run in real time, over UDP sockets on 127.0.0.1")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func warnOfMissingColumns(warnings io.Writer, t *trace.Trace) {
	if !t.Has.Firing {
		fmt.Fprintf(warnings, "%s has no firing column, so there are no shots to time\n", say.Printable(t.Name))
	}
	if !t.Has.Sight() {
		fmt.Fprintf(warnings, "%s has no sees_body column, so the matrix says who is in view\n", say.Printable(t.Name))
	}
}

func printTestbed(out io.Writer, r *testbed.Report) error {
	medium := "virtual time"
	if r.UDP {
		medium = "UDP on loopback"
	}
	fmt.Fprintf(out, "Link %s, seed %d, %s.\n", r.Link, r.Seed, medium)
	fmt.Fprintf(out, "A datagram costs a phone %g ms, the server %g ms, and the link %d bytes of headers.\n",
		r.Costs.PhoneMillis, r.Costs.ServerMillis, r.Costs.HeaderBytes)

	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	printMeans(w, "first feedback", r.Arms, func(arm testbed.Result) [3]*testbed.Mean { return arm.Feedback.All() })
	printMeans(w, "confirmed result", r.Arms, func(arm testbed.Result) [3]*testbed.Mean { return arm.Confirmed.All() })
	fmt.Fprintln(w, "\nother figures\tserver sent\tphones sent\tposition error\twithheld\tsleep saved")
	for _, arm := range r.Arms {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%.1f%%\n", arm.Name, say.Bytes(arm.Server.Bytes), say.Bytes(arm.Phones.Bytes),
			optionalFigure("%.1f units", arm.PositionError, 1), optionalFigure("%.2f%%", arm.Withheld, 100), 100*arm.Saved)
	}
	fmt.Fprintln(w, "\nMeans count an action that takes over 3 s, or never arrives, as 3 s.")
	fmt.Fprintln(w, "* marks a significant cut from none (one-tailed z-test, 95%).")
	return w.Flush()
}

func printMeans(w io.Writer, title string, arms []testbed.Result, of func(testbed.Result) [3]*testbed.Mean) {
	fmt.Fprintf(w, "\n%s\tone-way, multi-packet\tone-way, single-packet\ttwo-way\n", title)
	for i, arm := range arms {
		cells := []string{arm.Name}
		for _, m := range of(arm) {
			cells = append(cells, meanCell(m, i == 0))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
}

func meanCell(m *testbed.Mean, isBaseline bool) string {
	switch {
	case m == nil:
		return "too few actions"
	case isBaseline:
		return fmt.Sprintf("%4.0f ms, %s actions", m.Millis, say.Thousands(m.Actions))
	}
	cell := fmt.Sprintf("%4.0f ms %3.0f%%  z %6s", m.Millis, 100*m.Ratio, optionalFigure("%.1f", m.Z, 1))
	if m.Significant {
		cell += " *"
	}
	return cell
}

func optionalFigure(format string, value *float64, scale float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value*scale)
}
