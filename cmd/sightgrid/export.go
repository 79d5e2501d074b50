package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/internal/review/export"
	"github.com/sightgrid/sightgrid/matrix"
)

// exportFlags is the paths to write, each "" if it was not asked for.
type exportFlags struct {
	cells, moves, bits, eyeBits string
	doors                       []string
}

func newExportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export FILE.sgm [--cells OUT.csv] [--moves OUT.csv] [--bits OUT.npy] [--eye-bits OUT.npy]",
		Short: "Write the cells and moves as CSV, and the matrix as a NumPy array",
		Long: `export writes a matrix for other tools. In Python:

  cells = numpy.genfromtxt("cells.csv", delimiter=",", names=True)
  packed = numpy.load("bits.npy")
  visible = numpy.unpackbits(packed, axis=1, count=len(packed))`,
		Example:           `  sightgrid export arena.sgm --cells cells.csv --moves moves.csv --bits bits.npy`,
		Args:              wantArgs("FILE.sgm"),
		ValidArgsFunction: completeFiles("sgm"),
		RunE:              f.run,
	}
	cmd.Flags().StringVar(&f.cells, "cells", "", "write cell,x,y,z,floor to `OUT.csv`: each cell's eye point, in matrix order; floor is 0 in the air")
	cmd.Flags().StringVar(&f.moves, "moves", "", "write from,to,ms,kind to `OUT.csv`: each move between cells")
	cmd.Flags().StringVar(&f.bits, "bits", "", "write which cells may see which to `OUT.npy`: uint8, one packed row for each cell")
	cmd.Flags().StringVar(&f.eyeBits, "eye-bits", "", "write which floor cells see which, eye to eye with the doors open, to `OUT.npy`")
	addClosedFlag(cmd, &f.doors)
	return cmd
}

func (f *exportFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.cells+f.moves+f.bits+f.eyeBits == "":
		return usageErrorf("missing --cells OUT.csv, --moves OUT.csv, --bits OUT.npy or --eye-bits OUT.npy")
	case len(f.doors) > 0 && f.eyeBits != "" && f.bits == "":
		return usageErrorf("--closed applies to --bits: a file has its eye-to-eye bits only with the doors open")
	}
	err := checkOutputs(cmd, args, output.Cells.At(f.cells), output.Moves.At(f.moves), output.Bits.At(f.bits), output.Bits.At(f.eyeBits))
	if err != nil {
		return err
	}
	m, err := matrix.Open(args[0])
	if err != nil {
		return err
	}
	closed, err := closedDoors(m.Doors, f.doors)
	if err != nil {
		return err
	}
	return atomicfile.WriteTogether(
		atomicfile.File{Path: f.cells, Fill: func(w io.Writer) error { return export.Cells(w, m.Grid) }},
		atomicfile.File{Path: f.moves, Fill: func(w io.Writer) error { return export.Moves(w, m.Grid) }},
		atomicfile.File{Path: f.bits, Fill: func(w io.Writer) error { return export.Bits(cmd.Context(), w, m, closed) }},
		atomicfile.File{Path: f.eyeBits, Fill: func(w io.Writer) error { return export.EyeBits(cmd.Context(), w, m) }},
	)
}
