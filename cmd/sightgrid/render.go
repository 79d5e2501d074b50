package main

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/picture"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
	"github.com/sightgrid/sightgrid/matrix"
)

func newRenderCommand() *cobra.Command {
	var (
		path  string
		from  viewpoint.Viewpoint
		walls wallSource
		lines []float32
	)
	cmd := &cobra.Command{
		Use:   "render FILE.sgm -o OUT.png",
		Short: "Draw a matrix from above",
		Long: `Draw the map from above as a PNG, with storeys side by side where they overlap.

The colours show each cell's exposure: how much of the floor sees it. The lines are the
longest sight line, and those between the nearest spawn points that see each other.

With --from, yellow cells see that place and orange cells may see it. The other colours
show how soon a player could get to such a cell, in time steps (200 ms by default).`,
		Example: `  sightgrid render arena.sgm --against testdata/arena.bsp -o arena.png
  sightgrid render arena.sgm --from 128,-64,24 -o from-here.png
  sightgrid render ctf.sgm --from team_CTF_redflag -o red-flag.png`,
		Args:              wantArgs("FILE.sgm"),
		ValidArgsFunction: completeFiles("sgm"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if path == "" {
				return usageErrorf("missing -o OUT.png")
			}
			if len(lines)%6 != 0 || slices.ContainsFunc(lines, func(x float32) bool { return !(max(x, -x) <= grid.MaxCoordinate) }) {
				return usageErrorf("--line needs six numbers, as the reports print them: X1,Y1,Z1,X2,Y2,Z2")
			}
			if err := checkOutputs(cmd, append(walls.inputs(), args...), output.PNG.At(path)); err != nil {
				return err
			}
			m, err := matrix.Open(args[0])
			if err != nil {
				return err
			}
			p, err := pictureOf(m, &from)
			if err == nil {
				err = walls.addTo(p, m, nil)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			for ends := range slices.Chunk(lines, 6) {
				p.AddLine(survey.Line{From: mgl32.Vec3(ends[:3]), To: mgl32.Vec3(ends[3:])})
			}
			return writePicture(p, path, false)
		},
	}
	cmd.Flags().StringVarP(&path, "output", "o", "", "the `OUT.png` to write")
	cmd.Flags().Var(&from, "from", viewpoint.Usage)
	cmd.Flags().Float32SliceVar(&lines, "line", nil, "also draw the line `X1,Y1,Z1,X2,Y2,Z2`, such as one from a report; may be repeated")
	cmd.Flags().Lookup("line").DefValue = ""
	walls.addFlags(cmd)
	return cmd
}

func pictureOf(m *matrix.Matrix, from *viewpoint.Viewpoint) (*picture.Picture, error) {
	if !from.IsSet() {
		s := survey.New(m)
		p := picture.Exposure(s)
		p.AddReport(s)
		return p, nil
	}
	places, err := from.Places(m)
	if err != nil {
		return nil, err
	}
	return picture.From(m, places...)
}
