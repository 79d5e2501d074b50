package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/draw/picture"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/matrix"
)

// differ is the diff command's flags.
type differ struct {
	reportFormat
	picture string
	walls   wallSource
}

func newDiffCommand() *cobra.Command {
	var d differ
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what an edit to a map changed",
		Long: `diff compares two matrices, or two folders or archives of them. It starts with what
an edit means for players: how exposed each entity now is, which spawn points now see
each other, the longest line that opened or closed, travel times, and the balance
between teams. Then it says where each edit is, and counts what changed there.

The exit status is 0 if nothing differs, 1 if anything does, and 2 on trouble.`,
		Example: `  sightgrid diff main/arena.sgm arena.sgm --picture changes.png
  sightgrid diff main/arena.sgm arena.sgm --json | jq .spawns_now_in_sight
  sightgrid diff before after --markdown --picture pictures --against game`,
		Args:              wantArgs("OLD", "NEW"),
		Annotations:       map[string]string{compares: ""},
		ValidArgsFunction: completeFiles("sgm", "pk3"),
		RunE:              d.run,
	}
	d.addFormatFlags(cmd)
	cmd.Flags().StringVar(&d.picture, "picture", "", "draw the changes in `OUT`, a .png file; when comparing folders, OUT is a folder of pictures")
	d.walls.addFlags(cmd)
	return cmd
}

func (d *differ) run(cmd *cobra.Command, args []string) error {
	was, is := bsp.IsCollection(args[0]), bsp.IsCollection(args[1])
	switch {
	case was && is:
		return d.compareCollections(cmd, args[0], args[1])
	case !was && !is:
		return d.compareFiles(cmd, args[0], args[1])
	}
	for _, path := range args {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return usageErrorf("give two matrices, or two folders or archives, not one of each")
}

func (d *differ) compareFiles(cmd *cobra.Command, oldPath, newPath string) error {
	if err := checkOutputs(cmd, append(d.walls.inputs(), oldPath, newPath), output.PNG.At(d.picture)); err != nil {
		return err
	}
	m, err := diff.CompareFiles(cmd.Context(), oldPath, newPath, d.drawer(d.picture, false))
	if err != nil {
		return err
	}
	return d.report(cmd, diff.Report{Different: m.Different, Maps: []diff.MapDiff{m}}, m.Result, func(w io.Writer) { printDiff(w, m.Result) })
}

func (d *differ) compareCollections(cmd *cobra.Command, oldPath, newPath string) error {
	pairs, err := d.walls.PairMatrices(oldPath, newPath, d.walls.mapName)
	if err != nil {
		return err
	}
	pairs = diff.JoinRenamed(pairs)
	names := make([]string, len(pairs))
	for i, pair := range pairs {
		names[i] = pair.Name
	}
	pictures, err := picturesIn(cmd, d.picture, names)
	if err != nil {
		return err
	}
	var r diff.Report
	for i, pair := range pairs {
		m, err := diff.ComparePair(cmd.Context(), pair, d.drawer(pictures[i], true))
		if err != nil {
			return err
		}
		r.Maps, r.Different = append(r.Maps, m), r.Different || m.Status != diff.MapUnchanged
	}
	return d.report(cmd, r, r, func(w io.Writer) { printDiffs(w, r) })
}

func (d *differ) report(cmd *cobra.Command, r diff.Report, asJSON any, text func(io.Writer)) error {
	err := d.print(cmd, asJSON, text, func(w io.Writer) { printDiffMarkdown(w, r) })
	if err == nil && r.Different {
		return errCheckFailed
	}
	return err
}

// drawer draws at path, unless that is "". A folder gets pictures only of the maps in which
// there is something to see.
func (d *differ) drawer(path string, inFolder bool) diff.Drawer {
	return func(before, after *matrix.Matrix, r *diff.Result) (string, error) {
		if path == "" || inFolder && len(r.Places)+len(r.Entities)+len(r.Triggers) == 0 {
			return "", nil
		}
		p := picture.Changes(before, after, r)
		if before.MapSHA256 == after.MapSHA256 {
			before = nil // no wall has moved
		}
		if err := d.walls.addTo(p, after, before); err != nil {
			return "", err
		}
		return path, writePicture(p, path, inFolder)
	}
}
