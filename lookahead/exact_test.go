package lookahead

import (
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// walled is a corridor whose cells all only may see each other, with a wall after cell 49.
func walled(t *testing.T) *matrix.Matrix {
	spec := corridor()
	spec.Visible = func(_, _ grid.CellID) bool { return true }
	spec.Eyes = func(_, _ grid.CellID) bool { return false }
	spec.Grid.Covering, spec.Header.Occluders = true, "sight"
	spec.Scenery = &prover.Scenery{Shapes: []prover.Shape{testmatrix.Wall(3198, 3202, prover.NoDoor)}}
	return spec.Build(t)
}

func TestAPairThatMaySeeSleepsOnlyIfProvenHidden(t *testing.T) {
	m, reckless := walled(t), func(o *Options) { o.Alpha = 1 }
	wantSleeps(t, newPlanner(t, m, Predict, reckless).Decide(0, standing(m, 49, 50)), 600, 600)

	p := newPlanner(t, m, Predict, reckless)
	wantSleeps(t, p.Decide(0, standing(m, 50, 51)), 0, 0)
	wantRefusal(t, p, 0, InSight, 1)
}

func TestAnOpponentIsARiskOnlyOnceTheProofFails(t *testing.T) {
	m := walled(t)
	for _, c := range []struct {
		cell        grid.CellID
		sleep       time.Duration
		least, most float64
	}{
		{70, 600 * ms, 0, 0},
		{52, 200 * ms, 0, 0},
		{52, 600 * ms, DefaultModel().MaySee / 2, DefaultModel().Near + DefaultModel().MaySee},
		{50, 200 * ms, DefaultModel().Near, 1},
	} {
		if risk := riskOf(t, m, c.sleep, standing(m, 30, c.cell)...); risk < c.least || risk > c.most {
			t.Errorf("an opponent in cell %d is a risk of %g for %v", c.cell, risk, c.sleep)
		}
	}
}
