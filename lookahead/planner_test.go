package lookahead

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

const ms = time.Millisecond

func newPlanner(t *testing.T, m *matrix.Matrix, policy Policy, changes ...func(*Options)) *Planner {
	t.Helper()
	o := DefaultOptions(policy)
	for _, change := range changes {
		change(&o)
	}
	p, err := New(m, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func running(m *matrix.Matrix, cell grid.CellID, vx, vy float32) Player {
	return Player{Status: Alive, Origin: m.Grid.Origin(cell), Velocity: mgl32.Vec3{vx, vy, 0}}
}

// corridor is a line of 100 cells, in which players see three cells far.
func corridor() testmatrix.Spec {
	return testmatrix.Spec{
		Grid:    testmatrix.Floor(grid.Square, 100, 1),
		Visible: func(a, b grid.CellID) bool { return a-b <= 3 },
	}
}

func standing(m *matrix.Matrix, cells ...grid.CellID) (players []Player) {
	for _, cell := range cells {
		players = append(players, running(m, cell, 0, 0))
	}
	return players
}

func wantSleeps(t *testing.T, got []time.Duration, millis ...time.Duration) {
	t.Helper()
	if !slices.EqualFunc(got, millis, func(a, b time.Duration) bool { return a == b*ms }) {
		t.Errorf("got the sleeps %v, want %d ms", got, millis)
	}
}

func wantRefusal(t *testing.T, p *Planner, player int, reason Reason, opponent int) {
	t.Helper()
	if why := p.Explain(player); why.Reason != reason || why.Opponent != opponent {
		t.Errorf("player %d: %+v, want %v and opponent %d", player, why, reason, opponent)
	}
}

func forEachPolicy(t *testing.T, test func(*testing.T, Policy)) {
	for _, policy := range []Policy{Predict, Paper, Static} {
		t.Run(policy.String(), func(t *testing.T) { test(t, policy) })
	}
}

func TestOnlyPlayersOutOfSightSleep(t *testing.T) {
	m := corridor().Build(t)
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		p := newPlanner(t, m, policy)
		wantSleeps(t, p.Decide(0, standing(m, 10, 50, 52)), 600, 0, 0)
		wantRefusal(t, p, 0, NotRefused, NoOpponent)
		wantRefusal(t, p, 1, map[Policy]Reason{Predict: InSight, Paper: Risk, Static: Risk}[policy], 2)
	})
}

func TestASleeperWakesCatchesUpAndMustBeHeard(t *testing.T) {
	m := corridor().Build(t)
	p, players := newPlanner(t, m, Static), standing(m, 10)
	wantSleeps(t, p.Decide(-1000*ms, players), 600)
	for _, step := range []struct {
		now, age, remaining time.Duration
		reason              Reason
	}{{-500, 500, 100, Asleep}, {-400, 0, 0, CatchingUp}, {-301, 0, 0, CatchingUp}, {-300, 101, 0, CatchingUp}, {-300, 100, 600, NotRefused}} {
		players[0].Age = step.age * ms
		p.Decide(step.now*ms, players)
		if why := p.Explain(0); why.Reason != step.reason || p.Remaining(0) != step.remaining*ms {
			t.Errorf("%+v: %v, with %v left", step, why, p.Remaining(0))
		}
	}
}

func TestAPhoneThatWakesEarlyCatchesUpAndSleepsAgain(t *testing.T) {
	m := corridor().Build(t)
	p, players := newPlanner(t, m, Predict), standing(m, 10)
	wantSleeps(t, p.Decide(0, players), 600)
	if left := p.RemainingAt(0, 150*ms); left != 450*ms {
		t.Errorf("%v is left after 150ms", left)
	}
	p.Wake(0, 150*ms)
	wantSleeps(t, p.Decide(200*ms, players), 0)
	wantRefusal(t, p, 0, CatchingUp, NoOpponent)
	p.Wake(0, 240*ms) // already awake
	p.Wake(7, 240*ms) // nobody
	wantSleeps(t, p.Decide(250*ms, players), 600)
}

func TestEveryoneIsAwakeForAResetAndMustBeHeardAfterIt(t *testing.T) {
	m := corridor().Build(t)
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		p, players := newPlanner(t, m, policy), standing(m, 10, 90)
		p.ExpectReset(550 * ms)
		wantSleeps(t, p.Decide(0, players), 400, 400)
		wantRefusal(t, p, 0, ResetDue, NoOpponent)
		wantSleeps(t, p.Decide(500*ms, players), 0, 0)
		players[1].Age = 100 * ms
		wantSleeps(t, p.Decide(600*ms, players), 0, 0)
		wantRefusal(t, p, 0, Unplaced, 1)
		wantSleeps(t, p.Decide(700*ms, players), 600, 600)
	})
}

func TestANewcomerDoesNotInheritASleep(t *testing.T) {
	m := corridor().Build(t)
	for name, leave := range map[string]func(*Planner){
		"absent":      func(p *Planner) { p.Decide(100*ms, []Player{{}}) },
		"short slice": func(p *Planner) { p.Decide(100*ms, nil) },
		"Leave":       func(p *Planner) { p.Leave(0) },
		"restart":     func(p *Planner) { p.Decide(300*ms, standing(m, 10)) }, // then the clock runs back
	} {
		p := newPlanner(t, m, Predict)
		p.Decide(0, standing(m, 10))
		leave(p)
		if got := p.Decide(200*ms, standing(m, 10, 90)); got[0] != 600*ms {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTheDeadAndTheKeptAwakeDoNotSleep(t *testing.T) {
	m := corridor().Build(t)
	p, players := newPlanner(t, m, Paper), standing(m, 10, 11, 50, 51)
	players[1].Status, players[3].KeepAwake = Dead, true
	wantSleeps(t, p.Decide(0, players), 600, 0, 0, 0)
	wantRefusal(t, p, 1, NotAlive, NoOpponent)
	wantRefusal(t, p, 2, Risk, 3)
	wantRefusal(t, p, 3, KeptAwake, NoOpponent)
}

func alpha(value float64) func(*Options) { return func(o *Options) { o.Alpha = value } }

func ignoreTeammates(o *Options) { o.IgnoreTeammates = true }

func TestTeammatesAreIgnoredOnlyOnRequest(t *testing.T) {
	m := corridor().Build(t)
	players := standing(m, 10, 11, 50, 51, 90, 91)
	players[0].Team, players[1].Team, players[2].Team, players[3].Team = 1, 1, 1, 2
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		wantSleeps(t, newPlanner(t, m, policy).Decide(0, players), 0, 0, 0, 0, 0, 0)
		wantSleeps(t, newPlanner(t, m, policy, ignoreTeammates).Decide(0, players), 600, 600, 0, 0, 0, 0)
	})
}

func TestAPlayerWhoCouldBeAnywhereKeepsAllOpponentsAwake(t *testing.T) {
	m := corridor().Build(t)
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		for _, spoil := range []func(*Player){
			func(p *Player) { p.Origin[0] = nan }, func(p *Player) { p.Origin[2] = inf },
			func(p *Player) { p.Origin[1] = 5000 }, func(p *Player) { p.Velocity[2] = nan },
			func(p *Player) { p.Velocity[0] = -inf }, func(p *Player) { p.Age = 5 * time.Second },
			func(p *Player) { p.Status, p.Age = Dead, time.Hour },
		} {
			players := standing(m, 10, 50, 90)
			players[0].Team, players[1].Team = 1, 1
			spoil(&players[0])
			p := newPlanner(t, m, policy, ignoreTeammates, func(o *Options) { o.Alpha = 1 })
			wantSleeps(t, p.Decide(0, players), 0, 600, 0)
			wantRefusal(t, p, 2, Unplaced, 0)
		}
	})
}

func TestADoorHidesOnlyWhileNobodyCanOpenIt(t *testing.T) {
	build := func(onApproach bool) *matrix.Matrix {
		spec := corridor()
		spec.Visible = func(_, _ grid.CellID) bool { return true }
		spec.Hides = func(_ int, a, b grid.CellID) bool { return a >= 50 && b < 50 }
		spec.Header.Doors = []matrix.Door{{Min: mgl32.Vec3{3196, 0, 0}, Max: mgl32.Vec3{3204, 64, 128}, OpensOnApproach: onApproach}}
		spec.Grid.Spawns = []grid.Spawn{{Origin: spec.Grid.Origin(51), Cell: 51}}
		spec.Grid.Teleporters = []grid.Teleporter{{Max: mgl32.Vec3{64, 64, 128}, Destination: spec.Grid.Origin(48), To: 48}}
		return spec.Build(t)
	}
	var shut matrix.DoorSet
	shut.Add(matrix.DoorAt(0))
	m := build(true)
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		for name, c := range map[string]struct {
			m       *matrix.Matrix
			closed  matrix.DoorSet
			players []Player
			want    time.Duration
		}{
			"shut":            {m, shut, standing(m, 20, 80), 600 * ms},
			"open":            {m, matrix.DoorSet{}, standing(m, 20, 80), 0},
			"opponent near":   {m, shut, standing(m, 20, 54), 0},
			"teleporter near": {m, shut, standing(m, 2, 80), 0},
			"spawn near":      {m, shut, append(standing(m, 20, 80), Player{Status: Dead}), 0},
			"button":          {build(false), shut, standing(m, 20, 80), 0},
		} {
			p := newPlanner(t, c.m, policy, alpha(0.3))
			p.SetClosedDoors(c.closed)
			if got := p.Decide(0, c.players)[0]; got != c.want {
				t.Errorf("%s: slept %v, want %v", name, got, c.want)
			}
		}
	})
}

func TestDecideDoesNotAllocate(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 48, 40)
	m := testmatrix.Spec{Grid: g, Visible: func(a, b grid.CellID) bool { return a/4 == b/4 }}.Build(t)
	forEachPolicy(t, func(t *testing.T, policy Policy) {
		p, players := newPlanner(t, m, policy), make([]Player, 64)
		random := rand.New(rand.NewPCG(1, 2))
		var now, slept time.Duration
		decide := func() {
			now += 100 * ms
			for i := range players {
				players[i] = running(m, grid.CellID(random.IntN(len(g.Cells))), 300, -200)
				players[i].Age = 600*ms - p.Remaining(i)
			}
			slept += slices.Max(p.Decide(now, players))
		}
		// One run of many decisions, since AllocsPerRun rounds its mean down.
		// It warms up with the first, which is a single decision.
		count := 1
		allocations := testing.AllocsPerRun(1, func() {
			for range count {
				decide()
			}
			count = 50
		})
		if allocations > 0 || slept == 0 {
			t.Errorf("%g allocations, and %v of sleep", allocations, slept)
		}
	})
}

func TestBadOptionsAreRefused(t *testing.T) {
	m := corridor().Build(t)
	for name, change := range map[string]func(*Options){
		"policy":     func(o *Options) { o.Policy = 9 },
		"NaN alpha":  func(o *Options) { o.Alpha = math.NaN() },
		"high alpha": func(o *Options) { o.Alpha = 1.1 },
		"target":     func(o *Options) { o.TargetAccuracy = 99 },
		"model":      func(o *Options) { o.Model.Eye = 1 },
		"no sleeps":  func(o *Options) { o.Sleeps = nil },
		"no length":  func(o *Options) { o.Sleeps[0] = 0 },
		"too long":   func(o *Options) { o.Sleeps[0] = MaxSleep + 1 },
		"negative":   func(o *Options) { o.MinAwake = -1 },
	} {
		o := DefaultOptions(Predict)
		change(&o)
		if _, err := New(m, o); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}
