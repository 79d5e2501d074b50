package lookahead

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// riskOf returns the risk to player 0 of one sleep.
func riskOf(t *testing.T, m *matrix.Matrix, sleep time.Duration, players ...Player) float64 {
	t.Helper()
	p := newPlanner(t, m, Predict, func(o *Options) { o.Alpha, o.Sleeps = 0, []time.Duration{sleep} })
	p.Decide(0, players)
	risk, _ := p.Risk(0, sleep)
	return risk
}

// rooms is a line of 100 cells in which each ten see only each other.
func rooms() testmatrix.Spec {
	spec := corridor()
	spec.Visible = func(a, b grid.CellID) bool { return a/10 == b/10 }
	return spec
}

func TestPredictDoesNotGoThroughWalls(t *testing.T) {
	spec := rooms()
	const east, west = 1 << 0, 1 << 4
	spec.Grid.Cells[49].Exits, spec.Grid.Cells[50].Exits = west, east
	m := spec.Build(t)
	players := standing(m, 49, 50, 79, 80)
	wantSleeps(t, newPlanner(t, m, Predict).Decide(0, players), 600, 600, 0, 0)
	wantSleeps(t, newPlanner(t, m, Paper).Decide(0, players), 0, 0, 0, 0)
}

func TestPredictFollowsMomentumAndRealSpeed(t *testing.T) {
	m := rooms().Build(t)
	var risks []float64
	for _, speed := range []float32{-320, 0, 320, 640} {
		risks = append(risks, riskOf(t, m, 600*ms, running(m, 42, 0, 0), running(m, 52, -speed, 0)))
	}
	if !slices.IsSorted(risks) || risks[2] < 5*risks[0] || risks[2] < 0.3 {
		t.Errorf("the risks from fleeing, standing, running and sprinting are %.3f", risks)
	}
}

func TestPredictKnowsTeleportersAndPads(t *testing.T) {
	for _, move := range []grid.Move{{To: 15, Kind: grid.Teleport}, {To: 15, Millis: 300, Kind: grid.Launch}} {
		spec := rooms()
		spec.Grid.Links = []grid.Link{{From: 80, Move: move}}
		m := spec.Build(t)
		towards := riskOf(t, m, 600*ms, running(m, 15, 0, 0), running(m, 79, 320, 0))
		away := riskOf(t, m, 600*ms, running(m, 15, 0, 0), running(m, 77, -320, 0))
		if towards < 0.3 || away > towards/5 {
			t.Errorf("%v: the risk is %.3f running towards it and %.3f away", move.Kind, towards, away)
		}
	}
}

func roomsWithSpawns(t *testing.T) *matrix.Matrix {
	spec := rooms()
	spec.Grid.Spawns = []grid.Spawn{{Origin: spec.Grid.Origin(15), Cell: 15}, {Origin: spec.Grid.Origin(95), Cell: 95}}
	return spec.Build(t)
}

func TestPredictFearsARespawnInViewOnceItMayBeDue(t *testing.T) {
	m := roomsWithSpawns(t)
	for _, c := range []struct{ delay, deadFor, want time.Duration }{{0, 100, 0}, {1600, 100, 600}, {1600, 1200, 400}, {1600, 1600, 0}} {
		p, players := newPlanner(t, m, Predict, func(o *Options) { o.RespawnDelay = c.delay * ms }), standing(m, 14, 45, 75)
		players[0].KeepAwake, players[1].KeepAwake = true, true
		p.Decide(0, players)
		players[0].KeepAwake, players[1].KeepAwake, players[2].Status = false, false, Dead
		wantSleeps(t, p.Decide(c.deadFor*ms, players), c.want, 600, 0)
		if c.want < 600 {
			wantRefusal(t, p, 0, Risk, 2)
		}
	}
}

func TestPredictWidensAnOpponentsReachByTheirSilence(t *testing.T) {
	m := rooms().Build(t)
	me, them := running(m, 42, 0, 0), running(m, 56, -320, 0)
	fresh := riskOf(t, m, 200*ms, me, them)
	them.Age = 1200 * ms
	if stale := riskOf(t, m, 200*ms, me, them); fresh > 0 || stale < 0.3 {
		t.Errorf("the risk is %.3f when fresh and %.3f when stale", fresh, stale)
	}
}

func TestPredictAddsUpOpponents(t *testing.T) {
	m := rooms().Build(t)
	one, two := riskOf(t, m, 600*ms, standing(m, 45, 52)...), riskOf(t, m, 600*ms, standing(m, 45, 52, 37)...)
	if one == 0 || two < 1.5*one {
		t.Errorf("the risk is %.3f from one and %.3f from two", one, two)
	}
}

func TestPredictCountsAGlimpseInTheMiddleOfASleep(t *testing.T) {
	// A runner passes a slit that only cell 5 looks through.
	spec := corridor()
	spec.Visible = func(a, b grid.CellID) bool { return b == 5 && (a == 52 || a == 53) }
	spec.Grid.Cells[5].Exits = 0
	m := spec.Build(t)
	p := newPlanner(t, m, Predict, func(o *Options) { o.Sleeps = []time.Duration{MaxSleep} })
	wantSleeps(t, p.Decide(0, []Player{running(m, 5, 0, 0), running(m, 50, 320, 0)}), 0, 0)
	if why := p.Explain(0); why.Reason != Risk || why.Step > 600*ms || why.Step == 0 {
		t.Errorf("refused because %v", why)
	}
	wantSleeps(t, p.Decide(0, []Player{running(m, 5, 0, 0), running(m, 70, 320, 0)}), 2000, 2000)
}

func TestPredictTrustsEyeLinesMoreThanMaySee(t *testing.T) {
	spec := rooms()
	spec.Eyes = func(_, _ grid.CellID) bool { return false }
	byEye, byCover := rooms().Build(t), spec.Build(t)
	if eye, cover := riskOf(t, byEye, 600*ms, standing(byEye, 45, 51)...), riskOf(t, byCover, 600*ms, standing(byCover, 45, 51)...); cover == 0 || eye < 5*cover {
		t.Errorf("the risk is %.3f by eye and %.3f by cover", eye, cover)
	}
}

func TestNobodySleepsWhileAnOpponentIsOverEveryCell(t *testing.T) {
	m := corridor().Build(t)
	p, players := newPlanner(t, m, Predict), standing(m, 10, 90)
	players[1].Origin[2] += 150
	wantSleeps(t, p.Decide(0, players), 0, 0)
	wantRefusal(t, p, 0, InSight, 1)
}

func TestWithoutOccludersNobodySleepsInTheMatrixsSight(t *testing.T) {
	spec := rooms()
	spec.Eyes = func(a, _ grid.CellID) bool { return a >= 90 }
	m := spec.Build(t)
	p, players := newPlanner(t, m, Predict, alpha(1)), standing(m, 45, 46, 72, 78, 50, 92, 98)
	wantSleeps(t, p.Decide(0, players), 0, 0, 0, 0, 600, 0, 0)
	wantRefusal(t, p, 0, InSight, 1)
	wantSleeps(t, newPlanner(t, m, Paper, alpha(1)).Decide(0, players[:2]), 600, 600)
}

func TestPredictFearsHasteBeforeItIsUsed(t *testing.T) {
	m := rooms().Build(t)
	players := standing(m, 45, 56)
	usual := riskOf(t, m, 600*ms, players...)
	players[1].MaxSpeed = 640
	if hasted := riskOf(t, m, 600*ms, players...); hasted <= 1.5*usual {
		t.Errorf("the risk is %g, and %g under haste", usual, hasted)
	}
}

func TestPredictFearsAPersonalTeleporterAtEitherEnd(t *testing.T) {
	m := roomsWithSpawns(t)
	for _, c := range []struct {
		me, them grid.CellID
		holder   int
		want     bool
	}{{14, 65, 1, true}, {65, 14, 0, true}, {35, 65, 1, false}, {14, 65, 0, false}} {
		players := standing(m, c.me, c.them)
		players[c.holder].MayTeleport = true
		if risk := riskOf(t, m, 600*ms, players...); risk > 0 != c.want {
			t.Errorf("%+v: the risk is %g", c, risk)
		}
	}
}

func TestPreparingRoutesChangesNoDecision(t *testing.T) {
	m := randomMatrix(t, rand.New(rand.NewPCG(3, 3)), grid.Hex)
	prepared, fresh := newPlanner(t, m, Predict), newPlanner(t, m, Predict)
	prepared.Prepare()
	random := rand.New(rand.NewPCG(4, 4))
	for i := range time.Duration(100) {
		players := standing(m, grid.CellID(random.IntN(len(m.Grid.Cells))), grid.CellID(random.IntN(len(m.Grid.Cells))))
		players[1].Age = time.Duration(random.IntN(600)) * ms
		if !slices.Equal(prepared.Decide(i*time.Second, players), fresh.Decide(i*time.Second, players)) || prepared.Explain(0) != fresh.Explain(0) {
			t.Fatalf("decision %d: %v, but %v", i, prepared.Explain(0), fresh.Explain(0))
		}
	}
}

func TestGivenTimePlayersTakeAwkwardMoves(t *testing.T) {
	// The only way from cell 60 into the room of cell 15 is two drops in a row.
	spec := rooms()
	spec.Grid.Cells[80].Exits = 0
	spec.Grid.Links = []grid.Link{{From: 60, Move: grid.Move{To: 80, Millis: 200, Kind: grid.Drop}}, {From: 80, Move: grid.Move{To: 15, Millis: 200, Kind: grid.Drop}}}
	m := spec.Build(t)
	if risk := riskOf(t, m, MaxSleep, standing(m, 15, 60)...); risk < 0.2 {
		t.Errorf("the risk is %.3f", risk)
	}
}
