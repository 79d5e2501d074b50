package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/draw/picture"
	"github.com/sightgrid/sightgrid/matrix"
)

// wallSource is the flags of a command that can draw a map's real walls.
type wallSource struct {
	*project
	against []string
}

// addFlags also takes the names of more flags, as [newProject] does.
func (s *wallSource) addFlags(cmd *cobra.Command, more ...string) {
	cmd.Flags().StringArrayVar(&s.against, "against", nil, "draw the real walls from this `MAP`, archive or folder; may be repeated")
	s.project = newProject(cmd, append(more, "game")...)
	s.addMapFlag(cmd)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if len(s.against) == 0 && cmd.Flags().Changed("game") {
			return usageErrorf("--game needs a map: give --against MAP")
		}
		return s.open(cmd)
	}
}

// inputs returns the paths that no output may overwrite.
func (s *wallSource) inputs() []string { return slices.Clone(s.against) }

// occludersOf reads the map that a matrix was compiled from, and returns the --against that has it.
func (s *wallSource) occludersOf(file *matrix.Matrix) (path string, o *game.Occluders, err error) {
	for _, path := range s.against {
		var sources []*bsp.Source
		if sources, err = s.findAt(path); err != nil {
			return "", nil, err
		}
		if o, err = inputs.OccludersOf(file, sources); !errors.Is(err, inputs.ErrOtherMap) {
			return path, o, err
		}
	}
	return "", nil, err
}

// addTo draws the walls of a matrix's map in its picture, if --against is given.
// A picture of an edit also has the matrix from before, whose map need not be given.
func (s *wallSource) addTo(p *picture.Picture, file, before *matrix.Matrix) error {
	if len(s.against) == 0 {
		return nil
	}
	_, occluders, err := s.occludersOf(file)
	if err != nil {
		return err
	}
	p.AddWalls(occluders.World)
	if before == nil {
		return nil
	}
	if _, occluders, err = s.occludersOf(before); err == nil {
		p.AddOldWalls(occluders.World)
	} else if !errors.Is(err, inputs.ErrOtherMap) {
		return err
	}
	return nil
}
