package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/compare"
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
		Long: `diff compares two matrices, two maps, or two folders or archives of either. Maps are
compiled in memory. It starts with what an edit means for players: how exposed each
entity now is, which spawn points now see each other, the longest line that opened or
closed, travel times, and the balance between teams. Then it says where each edit is,
and counts what changed there.

The exit status is 0 if nothing differs, 1 if anything does, and 2 on trouble.`,
		Example: `  sightgrid diff main/arena.sgm arena.sgm --picture changes.png
  sightgrid diff main/arena.sgm arena.sgm --json | jq .spawns_now_in_sight
  sightgrid diff main/arena.bsp arena.bsp
  sightgrid diff before after --markdown --picture pictures --against game`,
		Args:              wantArgs("OLD", "NEW"),
		Annotations:       map[string]string{compares: ""},
		ValidArgsFunction: completeFiles("sgm", "bsp", "pk3"),
		RunE:              d.run,
	}
	d.addFormatFlags(cmd)
	cmd.Flags().StringVar(&d.picture, "picture", "", "draw the changes in `OUT`, a .png file; when comparing folders, OUT is a folder of pictures")
	d.walls.addFlags(cmd, matrixFlags...)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return d.walls.open(cmd) } // --game may be for OLD and NEW
	return cmd
}

func (d *differ) run(cmd *cobra.Command, args []string) error {
	paths := [2]string(args)
	sides, areMaps, err := d.versionsAt(paths)
	switch {
	case err != nil:
		return err
	case areMaps:
		d.walls.against = append(d.walls.against, args...)
	case d.walls.hasCompileFlags() || len(d.walls.against) == 0 && cmd.Flags().Changed("game"):
		return usageErrorf("matrices keep the options that they were compiled with: give two maps, or leave the options out")
	}
	if bsp.IsCollection(paths[0]) {
		return d.compareCollections(cmd, compare.Pairs(cmd.Context(), paths, sides))
	}
	if err := checkOutputs(cmd, append(d.walls.inputs(), args...), output.PNG.At(d.picture)); err != nil {
		return err
	}
	m, err := compare.Two(cmd.Context(), sides[0][0], sides[1][0], d.drawer(d.picture, false))
	if err != nil {
		return err
	}
	return d.report(cmd, compare.Report{Different: m.Different, Maps: []compare.MapDiff{m}}, m.Result, func(w io.Writer) { printDiff(w, m.Result) })
}

// versionsAt returns the matrices at two paths or the maps if a path has only those.
func (d *differ) versionsAt(paths [2]string) (sides [2][]compare.Version, areMaps bool, err error) {
	for side, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return sides, false, err
		}
		files := []bsp.MatrixFile{{Path: path}}
		if bsp.IsCollection(path) {
			if files, err = d.walls.Matrices(path, d.walls.mapName); err != nil {
				return sides, false, err
			}
		} else if strings.EqualFold(filepath.Ext(path), ".bsp") {
			files = nil
		}
		for _, file := range files {
			sides[side] = append(sides[side], compare.OfMatrix(file))
		}
	}
	if inBulk := bsp.IsCollection(paths[0]); inBulk != bsp.IsCollection(paths[1]) || !inBulk && len(sides[0]) != len(sides[1]) {
		return sides, false, usageErrorf("give two matrices, two maps, or two folders or archives, not one of each")
	}
	if len(sides[0]) > 0 && len(sides[1]) > 0 {
		return sides, false, nil
	}
	var maps [2][]compare.Version
	for side, path := range paths {
		sources, err := d.walls.findAt(path)
		if err != nil && (!bsp.IsCollection(path) || !errors.Is(err, bsp.ErrNoMap)) {
			return sides, true, err
		}
		for _, source := range sources {
			maps[side] = append(maps[side], compare.OfMap(source, d.walls.optionsOf(source.Name).Compile))
		}
		areMaps = areMaps || len(sides[side]) == 0 && len(sources) > 0
	}
	for side := range paths {
		if areMaps && len(sides[side]) > 0 && len(maps[side]) == 0 {
			return sides, true, usageErrorf("%s has only matrices, and %s only maps: give two of one kind", paths[side], paths[1-side])
		}
	}
	if areMaps {
		return maps, true, nil
	}
	if len(sides[0])+len(sides[1]) == 0 {
		err = fmt.Errorf("neither %s nor %s holds a matrix or a map to compare", paths[0], paths[1])
	}
	return sides, false, err
}

func (d *differ) compareCollections(cmd *cobra.Command, pairs []compare.Pair) error {
	names := make([]string, len(pairs))
	for i, pair := range pairs {
		names[i] = pair.Name
	}
	pictures, err := picturesIn(cmd, d.picture, names)
	if err != nil {
		return err
	}
	var r compare.Report
	for i, pair := range pairs {
		m, err := compare.InCollections(cmd.Context(), pair, d.drawer(pictures[i], true))
		if err != nil {
			return err
		}
		r.Maps, r.Different = append(r.Maps, m), r.Different || m.Status != compare.MapUnchanged
	}
	return d.report(cmd, r, r, func(w io.Writer) { printDiffs(w, r) })
}

func (d *differ) report(cmd *cobra.Command, r compare.Report, asJSON any, text func(io.Writer)) error {
	err := d.print(cmd, asJSON, text, func(w io.Writer) { printDiffMarkdown(w, r) })
	if err == nil && r.Different {
		return errCheckFailed
	}
	return err
}

// drawer draws at path, unless that is "". A folder gets pictures only of the maps in which
// there is something to see.
func (d *differ) drawer(path string, inFolder bool) compare.Drawer {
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
