package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/say"
)

// verifier is the verify command's flags.
type verifier struct {
	*project
	against      string
	pairs, lines uint32

	cmd    *cobra.Command
	failed bool
}

func newVerifyCommand() *cobra.Command {
	var v verifier
	cmd := &cobra.Command{
		Use:   "verify FILE.sgm|ARCHIVE|FOLDER... [--against MAP]",
		Short: "Check that matrices are whole, and true to their maps",
		Long: `verify checks that each matrix is undamaged. With --against, it also checks that the
matrix was compiled from that map, with the same entities and shader scripts. It finds
the cells again, and traces a sample of pairs one line at a time.

It then tries to break the proof, in two ways:
  - It aims lines past the edges of walls and doors, between players whom the matrix
    calls hidden, and names any line that is clear.
  - It finds players who are on each other's screens, even through sky, caulk or a
    mirror, and names any pair that the matrix calls hidden.

If --against is an archive or a folder, each matrix's map is picked by its name.
The matrices in an archive or a folder are checked against the maps that it holds.
If sightgrid.toml or the flags give options, each matrix must have been compiled with
those options and no others.
The exit status is 1 if any matrix fails.`,
		Example: `  sightgrid verify arena.sgm --against testdata/arena.bsp
  sightgrid verify matrices --against baseoa
  sightgrid verify release.pk3 --game baseoa`,
		Args:              wantArgs("FILE.sgm..."),
		ValidArgsFunction: completeFiles("sgm", "pk3"),
		RunE:              v.run,
	}
	cmd.Flags().StringVar(&v.against, "against", "", "the `MAP`, archive or folder that the matrices must come from")
	cmd.Flags().Uint32Var(&v.pairs, "pairs", 20_000, "trace `N` pairs of cells again")
	cmd.Flags().Uint32Var(&v.lines, "lines", 200_000, "try to break the proof with `N` lines between hidden players, and N pairs on screen; 0 skips both")
	v.project = newProject(cmd, matrixFlags...)
	v.addMapFlag(cmd)
	return cmd
}

func (v *verifier) run(cmd *cobra.Command, paths []string) error {
	// An empty value, as from an unset variable, must not pass for a check.
	for _, flag := range []string{"against", "map", "game", "pairs", "lines"} {
		if v.against == "" && cmd.Flags().Changed(flag) && (flag == "against" || !slices.ContainsFunc(paths, bsp.IsCollection)) {
			return usageErrorf("--%s needs a map: give --against MAP", flag)
		}
	}
	if err := v.open(cmd); err != nil {
		return err
	}
	v.cmd = cmd
	var against *mapShelf
	if v.against != "" {
		sources, err := v.findAt(v.against)
		if err != nil {
			return err
		}
		against = newMapShelf(v.against, sources)
	}
	for _, path := range paths {
		if bsp.IsCollection(path) && !inputs.IsMatrixName(path) {
			v.report(v.verifyCollection(path, against))
		} else {
			v.report(v.verify(bsp.MatrixFile{Path: path}, against))
		}
	}
	if v.failed {
		return cmp.Or(cmd.Context().Err(), errCheckFailed)
	}
	return nil
}

func (v *verifier) report(err error) {
	if v.failed = v.failed || err != nil; err != nil && v.cmd.Context().Err() == nil {
		v.cmd.PrintErrln("sightgrid:", say.PrintableLines(err.Error()))
	}
}

// mapShelf is the maps at a path.
type mapShelf struct {
	path   string
	byName map[string][]*bsp.Source
	only   *bsp.Source // if there is just one, which then needs no name
}

func newMapShelf(path string, sources []*bsp.Source) *mapShelf {
	shelf := &mapShelf{path: path, byName: inputs.ByName(sources)}
	if len(sources) == 1 {
		shelf.only = sources[0]
	}
	return shelf
}

func (v *verifier) verifyCollection(path string, against *mapShelf) error {
	files, err := v.Matrices(path, v.mapName)
	if err != nil {
		return err
	} else if len(files) == 0 {
		return fmt.Errorf("%s holds no matrix", path)
	}
	if against == nil {
		switch sources, err := v.findAt(path); {
		case errors.Is(err, bsp.ErrNoMap):
			warn(v.cmd, path+" holds no map, so its matrices are not checked against any: give --against MAP")
		case err != nil:
			return err
		default:
			against = newMapShelf(path, sources)
		}
	}
	if against != nil {
		against = &mapShelf{path: against.path, byName: against.byName} // here a matrix must have its map's name
	}
	for _, file := range files {
		v.report(v.verify(file, against))
	}
	return nil
}

// verify prints what it finds of a matrix that passes.
func (v *verifier) verify(stored bsp.MatrixFile, against *mapShelf) error {
	ctx := v.cmd.Context()
	if err := ctx.Err(); err != nil {
		return err
	}
	file, err := inputs.Open(stored)
	if err != nil {
		return err
	}
	findings := "whole, " + say.Count(len(file.Grid.Cells), "cell")
	if against == nil {
		err = v.checkOptions(nil, file)
	} else {
		var more string
		more, err = v.checkAgainstShelf(ctx, against, file)
		findings += ", compiled from this map, " + more
	}
	if err != nil {
		return fmt.Errorf("%s: %w", stored, err)
	}
	if err := file.CheckProof(); against != nil && err != nil && file.Sampling == compile.Cover.String() {
		warn(v.cmd, fmt.Sprintf(`%s: its "hidden" is %v`, stored, err))
	}
	fmt.Fprintf(v.cmd.OutOrStdout(), "%s: %s\n", say.Printable(stored.String()), findings)
	return nil
}
