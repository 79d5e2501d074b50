package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/draw/viewer"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

type viewFlags struct {
	replayFlags
	fogFlags
	output, trace string
	walls         wallSource
	sleepFlags    []string // by name
}

func newViewCommand() *cobra.Command {
	var f viewFlags
	cmd := &cobra.Command{
		Use:   "view FILE.sgm -o OUT.html",
		Short: "Write a page for exploring a matrix",
		Long: `Write one HTML file that needs no server or network. Point at a cell in it to
light what the cell sees and may see. It also lists and draws the lines of info's
report. With --against it has the map's real walls, each breach of the rules that
check would find, and a setviewpos command for each cell.

With --trace the page plays the match. Under fog of war, it shows whether each
enemy is in sight, sent though unseen, or withheld, and why. It has each ping with
and without hindsight. Under sleep, it shows who sleeps, who keeps the others awake,
and each error. The flags for sleep, such as --policy and --link, are those of
simulate. If you give one, the page has only sleep. Add --fog to get both.`,
		Example: `  sightgrid view arena.sgm --against testdata/arena.bsp -o arena.html
  sightgrid view arena.sgm --trace match.csv --ping 80ms -o match.html
  sightgrid view arena.sgm --trace match.csv --policy paper -o match.html`,
		Args:              wantArgs("FILE.sgm"),
		ValidArgsFunction: completeFiles("sgm"),
		RunE:              f.run,
	}
	f.register(cmd)
	f.set.VisitAll(func(flag *pflag.Flag) { f.sleepFlags = append(f.sleepFlags, flag.Name) })
	f.walls.addFlags(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "the `OUT.html` to write")
	cmd.Flags().StringVar(&f.trace, "trace", "", "play the match in this `TRACE`")
	f.registerFog(f.set)
	f.set.Lookup("fog").Usage = "replay fog of war, even with sleep's flags or a very long match"
	f.set.Lookup("hindsight").Usage = "open the page with hindsight, as an engine with the hook decides; implies --fog"
	return cmd
}

// fogToReplay returns a config for each ping at which the flags ask for fog.
func (f *viewFlags) fogToReplay() ([]simulate.FogConfig, error) {
	// Fog takes far longer to replay than sleep, so a user who asks only about sleep is spared it.
	if !f.wantsFog(f.set) && slices.ContainsFunc(f.sleepFlags, f.set.Changed) {
		return nil, nil
	}
	f.pings = slices.Compact(slices.Sorted(slices.Values(f.pings)))
	configs, err := f.configForEachPing()
	if err != nil {
		return nil, usageError{err}
	}
	return configs, nil
}

func (f *viewFlags) run(cmd *cobra.Command, args []string) error {
	for _, name := range slices.Concat(fogFlagNames, f.sleepFlags) {
		if f.trace == "" && f.set.Changed(name) {
			return usageErrorf("--%s needs a trace to play: give --trace TRACE", name)
		}
	}
	fog, err := f.fogToReplay()
	if err != nil {
		return err
	}
	config, err := f.config()
	if err != nil {
		return err
	}
	if f.output == "" {
		return usageErrorf("missing -o OUT.html")
	}
	if err := checkOutputs(cmd, append(f.walls.inputs(), args[0], f.trace), output.Page.At(f.output)); err != nil {
		return err
	}
	// Unpacking a matrix that is over the limit would take seconds. Under cover, the
	// summary also counts air cells, which the page leaves out.
	summary, err := matrix.ReadSummary(args[0])
	if err != nil {
		return err
	}
	if err := viewer.CheckCells(summary.Cells); err != nil && summary.Sampling == compile.Centre.String() {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	m, err := matrix.Open(args[0])
	if err != nil {
		return err
	}
	page, err := f.newPage(cmd, m)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if f.trace != "" {
		if err := f.addMatch(cmd, page, m, config, fog); err != nil {
			return err
		}
	}
	return atomicfile.Write(f.output, page.WriteHTML)
}

func (f *viewFlags) addMatch(cmd *cobra.Command, page *viewer.Page, m *matrix.Matrix, config simulate.Config, fog []simulate.FogConfig) error {
	t, err := trace.Load(f.trace)
	if err != nil {
		return err
	}
	match, err := simulate.NewMatch(m, t)
	if err != nil {
		return err
	}
	if quick := viewer.QuickPings(t); quick < len(fog) && !f.wantsFog(f.set) {
		warn(cmd, fmt.Sprintf("%s is slow to replay under fog, so the page leaves out the pings %s: give --fog if you want them",
			f.trace, say.CommaList(f.pings[quick:])))
		fog = fog[:quick]
	}
	var bothWays []simulate.FogConfig
	for _, asked := range fog {
		other := asked
		other.Hindsight = !asked.Hindsight
		bothWays = append(bothWays, asked, other)
	}
	return page.AddMatch(cmd.Context(), match, config, bothWays)
}

func (f *viewFlags) newPage(cmd *cobra.Command, m *matrix.Matrix) (*viewer.Page, error) {
	if len(f.walls.against) == 0 {
		return viewer.New(m, nil)
	}
	path, occluders, err := f.walls.occludersOf(m)
	if err != nil {
		return nil, err
	}
	given := &viewer.Map{Occluders: occluders, Path: path}
	if !strings.EqualFold(filepath.Ext(path), ".bsp") {
		given.Flags = []string{"--map", occluders.Map.Name}
	}
	for _, dir := range f.walls.optionsOf(m.MapName).games {
		given.Flags = append(given.Flags, "--game", dir)
	}
	page, err := viewer.New(m, given)
	if err != nil {
		return nil, err
	}
	warnings, err := page.AddBreaches(cmd.Context(), given, f.walls.file.Rules)
	warn(cmd, warnings...)
	return page, err
}
