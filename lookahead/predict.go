package lookahead

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// stride is the longest time between two looks at a sleep.
const stride = 200 * time.Millisecond

// predict is the policy that estimates the risk of a sleep: the chance that an
// opponent is in sight at any time in it.
type predict struct {
	*scene
	forecaster forecaster
	steps      []time.Duration // the times looked at, which include every sleep
	spawns     cloud           // where a dead player comes back
	clouds     []cloud         // for each player and step, built when first needed
	threats    []threat        // for each opponent of the player in hand
}

// A threat is the risk from one opponent, over the steps looked at so far.
type threat struct {
	peak, sum float64
	step      int // of the peak
}

func (t *threat) risk() float64 { return t.peak + Tune.Sum*(t.sum-t.peak) }

func newPredict(s *scene) *predict {
	p := &predict{scene: s, forecaster: newForecaster(s.grid)}
	var last time.Duration
	for _, sleep := range s.Sleeps {
		parts := (sleep - last + stride - 1) / stride
		for i := range parts {
			p.steps = append(p.steps, last+(sleep-last)*(i+1)/parts)
		}
		last = sleep
	}
	for _, spawn := range s.grid.Spawns {
		p.forecaster.spread(spawn.Cell, &spawn.Origin, &mgl32.Vec3{}, time.Duration(Tune.SpawnSpread*1e9))
	}
	p.spawns = p.forecaster.finish()
	p.spawns.patches = slices.Clone(p.spawns.patches)
	return p
}

func (p *predict) begin() {
	const patchesPerCloud = 64
	p.clouds = resized(p.clouds, len(p.slots)*len(p.steps))
	clear(p.clouds)
	p.forecaster.reset(len(p.clouds) * patchesPerCloud)
	p.threats = resized(p.threats, len(p.slots))
}

func (p *predict) choose(player int) (best time.Duration) {
	if p.Alpha < Tune.Present && p.watcher(player) != NoOpponent {
		return 0
	}
	var bestWorth float64
	p.start(player)
	for step, sleep := range p.steps {
		duty := float64(sleep) / float64(sleep+p.MinAwake)
		risk := p.advance(player, step, p.Alpha)
		if risk > p.Alpha {
			break
		}
		worth := duty
		if risk > 0 {
			worth *= 1 - risk*(1-p.Alpha)/p.Alpha
		}
		if worth >= bestWorth && slices.Contains(p.Sleeps, sleep) {
			best, bestWorth = sleep, worth
		}
	}
	return best
}

func (p *predict) start(player int) {
	clear(p.threats)
	me := &p.slots[player]
	cell, _ := me.place.Best()
	for other := range p.slots {
		if !p.threatens(other, player) {
			continue
		}
		them := &p.slots[other]
		var risk float64
		if theirs, _ := them.place.Best(); p.sight.visible(cell, theirs) {
			risk = Tune.Present
		} else if me.place.Aloft || them.place.Aloft {
			risk = Tune.Aloft
		}
		p.threats[other] = threat{peak: risk, sum: risk, step: -1}
	}
}

// advance looks at one more step, and returns the risk of a sleep that ends
// there. It may stop at any result above limit.
func (p *predict) advance(player, step int, limit float64) float64 {
	safe, respawnsInSight := 1.0, -1.0
	mine := p.cloud(player, step)
	for other := range p.slots {
		if !p.opposed(player, other) {
			continue
		}
		var risk float64
		if them := &p.slots[other]; them.Status == Alive {
			risk = Tune.Scale * math.Pow(p.sight.overlap(mine, p.cloud(other, step), 1), Tune.Power)
		} else if risk = p.respawnChance(them, p.steps[step]); risk > 0 && len(p.spawns.patches) > 0 {
			if respawnsInSight < 0 {
				respawnsInSight = Tune.Respawn * p.sight.overlap(mine, &p.spawns, 1)
			}
			risk *= respawnsInSight
		}
		t := &p.threats[other]
		t.sum += risk
		if risk > t.peak {
			t.peak, t.step = risk, step
		}
		if safe *= 1 - min(t.risk(), 1); 1-safe > limit {
			break
		}
	}
	return 1 - safe
}

// respawnChance returns the chance that a dead player is back by some time from now.
func (p *predict) respawnChance(dead *slot, later time.Duration) float64 {
	waited := func(at time.Duration) float64 {
		return Tune.RespawnTime + max(0, at-dead.diedAfter-p.RespawnDelay).Seconds()
	}
	stays := waited(p.now-dead.Age) / waited(p.now+later)
	return 1 - stays*stays
}

func (p *predict) explain(player int, sleep time.Duration) Refusal {
	r := Refusal{Reason: Risk, Sleep: sleep}
	p.start(player)
	for step := range slices.Index(p.steps, sleep) + 1 {
		r.Score = p.advance(player, step, 1)
	}
	for other := range p.threats {
		if p.threats[other].risk() > p.threats[r.Opponent].risk() {
			r.Opponent = other
		}
	}
	if step := p.threats[r.Opponent].step; step >= 0 {
		r.Step = p.steps[step]
	}
	return r
}

func (p *predict) cloud(player, step int) *cloud {
	c := &p.clouds[player*len(p.steps)+step]
	if c.patches == nil {
		s := &p.slots[player]
		for _, cell := range s.place.Cells() {
			p.forecaster.spread(cell, &s.Origin, &s.Velocity, s.Age+p.steps[step])
		}
		*c = p.forecaster.finish()
	}
	return c
}
