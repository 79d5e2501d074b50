package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/doors"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/explain"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/lines"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/raycast"
)

func newLosCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "los MAP [SEGMENTS.csv]",
		Short: "Trace lines of sight exactly, through a map's geometry",
		Long:  "los traces straight lines through a map, with every door open unless --closed\nnames it.\n\n" + linesHelp,
		Example: `  echo 0,0,50,900,0,50 | sightgrid los testdata/arena.bsp --explain
  sightgrid los pak1-maps.pk3 --map oa_dm3 --occluders solid < segments.csv`,
		Args:              wantArgs("MAP", "[SEGMENTS.csv]"),
		ValidArgsFunction: completeFiles("bsp", "pk3", "csv", "gz"),
	}
	p := newProject(cmd, append([]string{"threads"}, sightFlags...)...)
	p.addMapFlag(cmd)
	var closed []string
	addClosedFlag(cmd, &closed)
	explains := cmd.Flags().Bool("explain", false, "after each 0, name the first brush or patch in the way, its material and the point")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := p.open(cmd); err != nil {
			return err
		}
		m, err := p.load(args[0])
		if err != nil {
			return err
		}
		o := p.optionsOf(m.Name).Compile
		occluders, err := game.FindOccluders(m, o.Rules())
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		p.words.Note(m, o.Rules())
		warnOfMap(cmd, args[0], m, append(occluders.Warnings, p.words.Warnings()...))
		geometry, err := doors.Geometry(occluders, closed)
		if err != nil {
			return usageError{err}
		}
		scene, namer := raycast.NewScene(geometry), explain.New(occluders)
		return answerLines(cmd, args[1:], parallel.Threads(o.Threads), func() lines.Answerer {
			if *explains {
				return explainer(scene, namer)
			}
			return func(dst []byte, from, to mgl32.Vec3) []byte { return appendAnswer(dst, scene.Clear(from, to)) }
		})
	}
	return cmd
}

// explainer returns an answerer that also names the first thing in a blocked line's
// way.
func explainer(scene *raycast.Scene, namer *explain.Namer) lines.Answerer {
	return func(dst []byte, from, to mgl32.Vec3) []byte {
		hit, hidden := scene.Trace(from, to)
		if dst = appendAnswer(dst, !hidden); !hidden {
			return dst
		}
		dst = append(append(append(dst, ' '), namer.Name(hit)...), " at "...)
		return say.AppendPosition(dst, hit.Point)
	}
}
