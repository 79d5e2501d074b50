package rules

import (
	"context"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// Map is a map to check.
type Map struct {
	Map     *bsp.Map
	Options compile.Options
	// Matrix is the map's, under those options. If it is nil, and a rule needs one, the
	// map is compiled in memory.
	Matrix *matrix.Matrix
}

// level is all that the measures ask about one map. What is slow to make is made only
// when a rule needs it.
type level struct {
	source Map
	player grid.Player
	roster
	warnings []string

	walls    raycast.Geometry
	world    *raycast.Scene
	solids   func() *raycast.Scene // has the glass and grates too, which items rest on
	survey   func() (*survey.Survey, error)
	surveyAt func(pitch float32) (*survey.Survey, error)
	area     func() survey.PlayArea     // may be called once survey has succeeded
	air      func() (*grid.Grid, error) // has a cell for every origin that a player can get to

	placement func() (*game.Placement, error)
}

func newLevel(ctx context.Context, m Map) (*level, error) {
	occluders, err := game.FindOccluders(m.Map, m.Options.Rules())
	if err != nil {
		return nil, err
	}
	l := &level{source: m, walls: occluders.World, player: m.Options.For(m.Map).Player, warnings: occluders.Warnings, world: raycast.NewScene(occluders.World)}
	l.roster = rosterOf(occluders.Map)
	l.solids = sync.OnceValue(func() *raycast.Scene {
		solids, err := game.FindOccluders(m.Map, game.Options{Rule: game.Solid, Profile: m.Options.Profile})
		if err != nil { // with its glass the map is over a limit
			return l.world
		}
		return raycast.NewScene(solids.World)
	})
	m.Options.MaxCells = 0 // budgets are for compile to enforce
	own := m.Options.For(m.Map).Lattice().Pitch
	l.survey = sync.OnceValues(func() (*survey.Survey, error) { return surveyOf(ctx, m, own) })
	l.surveyAt = func(pitch float32) (*survey.Survey, error) {
		if pitch == own {
			return l.survey()
		}
		return surveyOf(ctx, m, pitch)
	}
	l.area = sync.OnceValue(func() survey.PlayArea { s, _ := l.survey(); return s.PlayArea() })
	l.placement = sync.OnceValues(func() (*game.Placement, error) { return game.NewPlacement(m.Map, m.Options.Profile, l.player) })
	l.air = sync.OnceValues(func() (*grid.Grid, error) {
		o := m.Options
		o.Sampling = compile.Cover
		return compile.Cells(ctx, m.Map, o)
	})
	return l, nil
}

// surveyOf skips the proof, which is most of a compile. The measures read only the floor
// and the lines between its eyes, and those are the same without it.
func surveyOf(ctx context.Context, m Map, pitch float32) (_ *survey.Survey, err error) {
	if m.Matrix == nil || m.Matrix.Grid.Pitch != pitch {
		m.Options.Sampling, m.Options.Pitch = compile.Centre, pitch
		if m.Matrix, err = survey.Compile(ctx, m.Map, m.Options); err != nil {
			return nil, err
		}
	}
	return survey.New(m.Matrix), nil
}
