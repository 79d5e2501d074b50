package lookahead

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// airyCorridor has an air cell over each of the corridor's cells, for a jump, and
// one high over cells 50 and 51. Cell 5 sees nothing but the air over cell 30, and
// cell 7 nothing but that high cell.
func airyCorridor(t *testing.T, pads ...grid.Pad) *matrix.Matrix {
	spec := corridor()
	g := spec.Grid
	g.Covering, g.AirCells, g.Pads = true, 101, pads
	for i := range 100 {
		jump := g.Cells[i]
		jump.Low, jump.Top, jump.Exits, jump.Medium = 25, jump.High, 0, grid.Air
		g.Cells[i].High, g.Cells = 25, append(g.Cells, jump)
	}
	g.Cells = append(g.Cells, grid.Cell{
		Coord: grid.Coord{X: 25, Z: 1}, Scale: 1, Medium: grid.Air, Footprint: grid.Whole,
		Low: 128, High: 256, Top: 256, Eye: mgl32.Vec3{3264, 32, 200},
	})
	spec.Visible = func(a, b grid.CellID) bool { return a == 130 && b == 5 || a == 200 && b == 7 }
	spec.Eyes = func(_, _ grid.CellID) bool { return false }
	return spec.Build(t)
}

func TestPredictAllowsForAJumpThatShowsAPlayer(t *testing.T) {
	m := airyCorridor(t)
	players := standing(m, 5, 30)
	if risk := riskOf(t, m, 600*ms, players...); risk == 0 {
		t.Error("there is no risk")
	}
	players[1].Origin[2] += 30
	p := newPlanner(t, m, Predict, alpha(1))
	wantSleeps(t, p.Decide(0, players), 0, 0)
	wantRefusal(t, p, 0, InSight, 1)
	wantSleeps(t, newPlanner(t, m, Paper).Decide(0, players), 600, 600) // it knows only the floor
}

func TestPredictLearnsWherePlayersFlyAndKnowsOfPads(t *testing.T) {
	m := airyCorridor(t)
	players, p := standing(m, 7, 50), newPlanner(t, m, Predict)
	unused := riskOf(t, m, 600*ms, players...)
	now := teach(p, func(now time.Duration) Player {
		flier := running(m, 50+grid.CellID(now/time.Second%2), 0, 0)
		flier.Origin[2] = 200
		return flier
	})
	pad := grid.Pad{Min: mgl32.Vec3{3200, 0, 0}, Max: mgl32.Vec3{3264, 64, 8}, Velocity: mgl32.Vec3{0, 0, 600}, To: 50, Millis: 1500}
	if used, thrown := riskAt(p, now, players), riskOf(t, airyCorridor(t, pad), 600*ms, players...); unused > 0 || used == 0 || thrown == 0 {
		t.Errorf("the risk is %g where nobody has flown, %g where they have, and %g by a pad", unused, used, thrown)
	}
}
