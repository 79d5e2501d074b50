package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/matrix"
)

// verifier is the verify command's flags.
type verifier struct {
	against string
	source  mapSource
	pairs   uint32
}

func newVerifyCommand() *cobra.Command {
	var v verifier
	cmd := &cobra.Command{
		Use:   "verify FILE.sgm... [--against MAP]",
		Short: "Check that matrices are whole, and true to their maps",
		Long: `verify checks each file's checksum and unpacks all of it. With --against it also
checks that the file was compiled from that map, finds the cells again, and
traces a sample of pairs one line at a time, under the file's own options.

If --against is an archive or a folder, each file's map is picked by its name.
The exit status is 1 if any file fails.`,
		Example: `  sightgrid verify arena.sgm --against testdata/arena.bsp
  sightgrid verify matrices/*.sgm --against baseoa`,
		Args:              wantArgs("FILE.sgm..."),
		ValidArgsFunction: completeFiles("sgm"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			// An empty value, as from an unset variable, must not pass for a check.
			for _, flag := range []string{"against", "map", "game", "pairs"} {
				if v.against == "" && cmd.Flags().Changed(flag) {
					return usageErrorf("--%s needs a map: give --against MAP", flag)
				}
			}
			var failed error
			for _, path := range paths {
				findings, err := v.verify(cmd.Context(), path)
				switch {
				case cmd.Context().Err() != nil:
					return cmd.Context().Err()
				case err != nil:
					cmd.PrintErrln("sightgrid:", printableLines(err.Error()))
					failed = errCheckFailed
				default:
					fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", printable(path), printable(findings))
				}
			}
			return failed
		},
	}
	cmd.Flags().StringVar(&v.against, "against", "", "the `MAP`, archive or folder that the files must come from")
	cmd.Flags().Uint32Var(&v.pairs, "pairs", 20_000, "trace `N` pairs of cells again")
	v.source.addFlags(cmd)
	return cmd
}

func (v verifier) verify(ctx context.Context, path string) (findings string, err error) {
	file, err := matrix.Open(path)
	if err != nil {
		return "", err
	}
	findings = "whole, " + count(len(file.Grid.Cells), "cell")
	if v.against == "" {
		return findings, nil
	}
	if err := v.checkAgainstMap(ctx, file); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return fmt.Sprintf("%s, compiled from this map, %s traced again and the same", findings, count(int64(v.pairs), "pair")), nil
}

func (v verifier) checkAgainstMap(ctx context.Context, file *matrix.Matrix) error {
	m, err := v.source.load(v.against)
	if err != nil && v.source.name == "" {
		v.source.name = file.MapName
		m, err = v.source.load(v.against)
	}
	if err != nil {
		return err
	}
	if sum := matrix.Digest(m.SHA256()); sum != file.MapSHA256 {
		return fmt.Errorf("compiled from another map or version: %s with SHA-256 %.12s, but %s has %s with %.12s",
			file.MapName, file.MapSHA256, v.against, m.Name, sum)
	}
	wrong, err := compile.Check(ctx, m, file, int(v.pairs))
	if err != nil || len(wrong) == 0 {
		return err
	}
	first := wrong[0]
	return fmt.Errorf("%s of %s differ from the plain tracer, such as the cells with eyes at %s and %s (visible in the file: %t); "+
		"if the compile had shader scripts, give the same --game",
		thousands(len(wrong)), count(int64(v.pairs), "pair"), position(file.Grid.Cells[first.A].Eye), position(file.Grid.Cells[first.B].Eye), first.Visible)
}
