package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

func newInfoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "info FILE.sgm|MAP",
		Short: "Describe a matrix, a map or an archive",
		Long: `For a .sgm file, info gives an overview of one screen: the most exposed entities, the
longest sight line, the spawn points that see each other, travel times, and how the
teams compare. --all adds every entity, door and see-through material. Each line of
sight that it prints can be given to los, or to render --line.

For a map, an archive or a folder, it describes each map, and says how many cells a
compile with these options would give it. It also describes any matrices that are there.`,
		Example: `  sightgrid info arena.sgm
  sightgrid info testdata/arena.bsp --grid 3d --beta 100ms
  sightgrid info arena.sgm --json | jq .entities`,
		Args:              wantArgs("FILE"),
		ValidArgsFunction: completeFiles("sgm", "bsp", "pk3"),
	}
	asJSON := cmd.Flags().Bool("json", false, "print JSON, with every list in full")
	all := cmd.Flags().Bool("all", false, "print all that is known of a matrix, and not just an overview")
	p := newProject(cmd, matrixFlags...)
	p.addMapFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := p.open(cmd); err != nil {
			return err
		}
		if bsp.IsCollection(args[0]) && !inputs.IsMatrixName(args[0]) {
			return describeMaps(cmd, p, args[0], *asJSON, *all)
		}
		m, err := matrix.Open(args[0])
		if errors.Is(err, matrix.ErrNotMatrix) && !inputs.IsMatrixName(args[0]) {
			return describeMaps(cmd, p, args[0], *asJSON, *all)
		} else if err != nil {
			return err
		}
		s := survey.New(m).Report()
		return printReport(cmd, *asJSON, s, func(w io.Writer) { printMatrix(w, s, *all) })
	}
	return cmd
}
