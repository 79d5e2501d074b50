package lookahead

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// teach shows a planner two minutes of one player, and returns the time.
func teach(p *Planner, at func(now time.Duration) Player) (now time.Duration) {
	for ; now < 2*time.Minute; now += 100 * ms {
		p.Decide(now, []Player{{}, at(now)})
	}
	return now
}

func riskAt(p *Planner, now time.Duration, players []Player) float64 {
	p.Decide(now, players)
	risk, _ := p.Risk(0, 600*ms)
	return risk
}

func TestPredictLearnsHowFastAndUnevenlyPlayersMove(t *testing.T) {
	m := rooms().Build(t)
	risk := func(speed float64, turnEvery time.Duration) float64 {
		p := newPlanner(t, m, Predict)
		now := teach(p, func(now time.Duration) Player {
			leg, velocity := now%(2*turnEvery), speed
			if leg >= turnEvery {
				leg, velocity = 2*turnEvery-leg, -speed
			}
			return Player{Status: Alive, Origin: mgl32.Vec3{float32(100 + speed*leg.Seconds()), 32, 24}, Velocity: mgl32.Vec3{float32(velocity)}}
		})
		p.Leave(1)
		return riskAt(p, now, standing(m, 47, 53))
	}
	steady, uneven, fast := risk(300, 15*time.Second), risk(300, 700*ms), risk(700, 700*ms)
	if !(2*steady < uneven && 2*uneven < fast) {
		t.Errorf("the risk is %.4f among steady runners, %.4f among uneven ones and %.4f among fast ones", steady, uneven, fast)
	}
}

func TestPredictLearnsHowSoonTheDeadReturn(t *testing.T) {
	m := roomsWithSpawns(t)
	risk := func(deadFor time.Duration) float64 {
		p := newPlanner(t, m, Predict)
		now := teach(p, func(now time.Duration) Player {
			player := running(m, 95, 0, 0)
			if phase := now % (3 * time.Second); phase > 0 && phase <= deadFor {
				player.Status = Dead
			}
			return player
		})
		return riskAt(p, now, []Player{running(m, 14, 0, 0), {Status: Dead}})
	}
	if quick, slow := risk(300*ms), risk(2*time.Second); quick < 0.4 || slow > 0.03 {
		t.Errorf("just after a death the risk is %.3f where the dead return at once, and %.3f where they wait", quick, slow)
	}
}

func TestPredictLearnsHowOftenDoorsAreShot(t *testing.T) {
	spec := corridor()
	spec.Visible = func(_, _ grid.CellID) bool { return true }
	spec.Hides = func(_ int, a, b grid.CellID) bool { return a >= 50 && b < 50 }
	spec.Header.Doors = []matrix.Door{{Min: mgl32.Vec3{3196, 0, 0}, Max: mgl32.Vec3{3204, 64, 128}, OpensOnApproach: true}}
	m := spec.Build(t)
	var shut matrix.DoorSet
	shut.Add(matrix.DoorAt(0))
	risk := func(shotEvery time.Duration) float64 {
		p := newPlanner(t, m, Predict)
		now := teach(p, func(now time.Duration) Player {
			if p.SetClosedDoors(shut); now%shotEvery == time.Second {
				p.SetClosedDoors(matrix.DoorSet{})
			}
			return running(m, 80, 0, 0)
		})
		return riskAt(p, now, standing(m, 20, 80))
	}
	if often, once := risk(3*time.Second), risk(time.Hour); often < 0.15 || once == 0 || once > 0.02 {
		t.Errorf("the risk is %.3f through a door that is shot every 3 s, and %.3f if it was shot once", often, once)
	}
}

// The sleeps on offer have random risks, which the budget is told wrongly.
func TestABudgetHoldsItsTargetWhenTheForecastsAreBiased(t *testing.T) {
	for _, target := range []float64{0.99, 0.999} {
		for _, bias := range []float64{0.5, 1, 3} {
			b, random := newBudget(target), rand.New(rand.NewPCG(1, 1))
			var sleeps, errors float64
			for range 300_000 {
				if risk := math.Pow(random.Float64(), 6); risk <= b.alpha {
					seen := random.Float64() < risk*bias
					b.charge(600*ms, risk)
					b.audit(risk, seen)
					if sleeps++; seen {
						errors++
					}
				}
			}
			if used := errors / sleeps / (1 - target); used < 0.5 || used > 1.1 {
				t.Errorf("holding %g with a bias of %g, it made %.2f of the errors allowed", target, bias, used)
			}
		}
	}
}
