package lookahead

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/lookahead/internal/forecast"
)

// stepLength is the longest time between two looks at a sleep.
const stepLength = 200 * time.Millisecond

// predict is the policy that estimates the risk of a sleep: the chance that any
// opponent is in sight at any time in it.
type predict struct {
	*match
	budget     budget
	forecaster forecast.Forecaster
	steps      []time.Duration  // the times looked at, which include every sleep
	spawns     []forecast.Cloud // for each step: where a player is who has come back by then
	clouds     []forecast.Cloud // for each player and step, built when first needed
	threats    []threat         // from each opponent of the player in hand
}

// A threat is the risk from one opponent, summed over the steps looked at so far.
type threat struct {
	peak, sum float64
	at        time.Duration // of the peak
	walled    bool          // the two were proven hidden from each other up to the last step
}

func (t *threat) add(risk float64, at time.Duration) {
	if t.sum += risk; risk > t.peak {
		t.peak, t.at = risk, at
	}
}

func (t *threat) risk() float64 { return min(t.sum, 1) }

func newPredict(s *match) *predict {
	shape := forecast.Shape{Blur: s.Model.Blur, Turn: s.Model.Turn, Jump: s.Model.Jump, Leap: s.Model.Leap, Teleport: s.Model.Teleport}
	p := &predict{match: s, budget: newBudget(s.TargetAccuracy), forecaster: forecast.NewForecaster(s.grid, shape)}
	var last time.Duration
	for _, sleep := range s.Sleeps {
		parts := (sleep - last + stepLength - 1) / stepLength
		for i := range parts {
			p.steps = append(p.steps, last+(sleep-last)*(i+1)/parts)
		}
		last = sleep
	}
	for _, at := range p.steps {
		for _, spawn := range s.grid.Spawns {
			p.forecaster.Spread(spawn.Cell, new(p.motion(&Player{Origin: spawn.Origin})), at/2)
		}
		p.spawns = append(p.spawns, p.forecaster.Finish().Clone())
	}
	return p
}

func (p *predict) alpha() float64 {
	if p.Alpha == AutoAlpha {
		return p.budget.alpha
	}
	return p.Alpha
}

func (p *predict) begin() {
	p.clouds = resized(p.clouds, len(p.slots)*len(p.steps))
	clear(p.clouds)
	p.forecaster.Reset(len(p.clouds))
	// Unlikely cells make a forecast costly, and matter only when little risk is taken.
	p.forecaster.Faint = mgl32.Clamp(float32(p.alpha()), 0.003, 0.04)
	p.threats = resized(p.threats, len(p.slots))
	for i := range p.slots {
		s := &p.slots[i]
		if s.entered {
			cell, _ := s.place.Best()
			p.forecaster.Enter(s.cell, cell)
		}
		if s.unaudited && s.heardAt >= s.wakes {
			s.unaudited = false
			p.audit(i)
		}
	}
}

// audit tells the budget whether a player, just heard from after a sleep, woke in sight.
func (p *predict) audit(player int) {
	me := &p.slots[player]
	p.budget.audit(me.risk*p.Model.Noticed, p.blame(player, func(other int) bool { return p.eyeToEye(me, &p.slots[other]) }))
}

// choose returns the sleep that is worth most, of those with a risk up to α.
//
// Going from 200 to 600 ms saves little more, since either is followed by the
// same short time awake, and it is not worth the same risk. So a sleep's worth is
// the share of time that it saves, less a price on its risk. The price is
// endless at α = 0 and nothing at α = 1.
func (p *predict) choose(player int) (best time.Duration) {
	clear(p.threats)
	saving := func(sleep time.Duration) float64 {
		return float64(sleep) / float64(sleep+max(p.MinAwake, stepLength/2))
	}
	alpha := p.alpha()
	bestWorth, bestRisk, limit := 0.0, 0.0, alpha
	for step, sleep := range p.steps {
		if !p.endsInTime(sleep) {
			break
		}
		risk := p.advance(player, step, limit)
		if risk > limit {
			break
		}
		worth := saving(sleep)
		if risk > 0 {
			worth *= 1 - risk*(1-alpha)/alpha
		}
		if worth > bestWorth && slices.Contains(p.Sleeps, sleep) {
			best, bestWorth, bestRisk = sleep, worth, risk
			// Risk only grows, and past this much not even the longest sleep is worth more.
			if spare := 1 - worth/saving(p.longestSleep()); spare < 1-alpha {
				limit = alpha * spare / (1 - alpha)
			}
		}
	}
	if best > 0 && p.foundInSight(player) {
		p.slots[player].verdict = InSight
		return 0
	}
	if best > 0 && p.Alpha == AutoAlpha {
		p.budget.charge(best, bestRisk)
		p.slots[player].risk, p.slots[player].unaudited = bestRisk, true
	}
	return best
}

// advance looks at one more step, and returns the risk of a sleep that ends
// there. It may stop at any result above limit.
func (p *predict) advance(player, step int, limit float64) float64 {
	mine, spawns, at := p.cloud(player, step), &p.spawns[step], p.steps[step]
	safe, spawnRisk, span := 1.0, -1.0, at
	if step > 0 {
		span -= p.steps[step-1]
	}
	// The model was fitted to sleeps of up to fittedAhead. Further ahead, players meet
	// in more ways than it knows of, so the risk is scaled up.
	beyond := max(1, float64(p.slots[player].Age+at)/float64(fittedAhead))
	weight := float64(span) / float64(stepLength) * beyond * beyond
	iTeleport := p.habits.spawnChance(&p.slots[player], p.now+at)
	for turn := range p.slots {
		other := p.inTurn(player, turn)
		if !p.opposed(player, other) {
			continue
		}
		var risk float64
		them := &p.slots[other]
		if them.Status == Alive {
			risk = p.meeting(player, other, step, limit/weight)
			if iTeleport > 0 {
				risk += iTeleport * p.sighting(spawns, p.cloud(other, step), p.pairRisks(), at, 1)
			}
		}
		if chance := p.habits.spawnChance(them, p.now+at); chance > 0 {
			if spawnRisk < 0 {
				spawnRisk = p.sighting(mine, spawns, p.pairRisks(), at, 1)
			}
			risk += chance * spawnRisk
		}
		p.threats[other].add(risk*weight, at)
		if safe *= 1 - p.threats[other].risk(); 1-safe > limit {
			p.slots[player].lastThreat = other
			break
		}
	}
	return 1 - safe
}

// meeting returns the risk that two living players see each other at a step. It may stop
// at any result above limit.
//
// If their cells may see each other now, the forecasts are too coarse to tell whether a
// corner or a whole wall parts them, so it asks the proof. While that hides the places
// where they are likely to be, cells that only may see each other add no risk. If it cannot
// do so even for the first step, they are near to meeting.
func (p *predict) meeting(player, other, step int, limit float64) float64 {
	me, them, at, t := &p.slots[player], &p.slots[other], p.steps[step], &p.threats[other]
	risks, near := p.pairRisks(), 0.0
	if (step == 0 || t.walled) && p.looksCloser() && p.maySee(me, them) {
		if t.walled = p.hiddenUntil(me, them, at); t.walled {
			risks = forecast.PairRisks{Eye: risks.Eye}
		} else if step == 0 {
			near = p.Model.Near
		}
	}
	return near + p.sighting(p.cloud(player, step), p.cloud(other, step), risks, at, limit)
}

func (p *predict) pairRisks() forecast.PairRisks {
	return forecast.PairRisks{Eye: p.Model.Eye, MaySee: p.Model.MaySee, Air: p.Model.Air}
}

// sighting returns the risk that players in two clouds see each other at a time
// from now. It may stop at any result above limit.
func (p *predict) sighting(a, b *forecast.Cloud, risks forecast.PairRisks, at time.Duration, limit float64) float64 {
	risk := forecast.Overlap(p.sight.matrix, a, b, p.sight.closed, risks, limit)
	if p.sight.closed != nil && risk <= limit {
		risk += min(p.sight.shots.within(at), 1) * (forecast.Overlap(p.sight.matrix, a, b, nil, risks, 1) - risk)
	}
	return risk
}

func (p *predict) explain(player int, sleep time.Duration, limit float64) Refusal {
	r := Refusal{Reason: Risk, Sleep: sleep}
	clear(p.threats)
	// advance notes the opponent at whom it stops, which changes the order of the next
	// search. Asking for an explanation must change no decision, so that is undone.
	defer func(before int) { p.slots[player].lastThreat = before }(p.slots[player].lastThreat)
	for step := 0; step <= slices.Index(p.steps, sleep) && r.Score <= limit; step++ {
		r.Score = p.advance(player, step, limit)
	}
	for other := range p.threats {
		if p.threats[other].risk() > p.threats[r.Opponent].risk() {
			r.Opponent = other
		}
	}
	r.Step = p.threats[r.Opponent].at
	return r
}

func (p *predict) cloud(player, step int) *forecast.Cloud {
	c := &p.clouds[player*len(p.steps)+step]
	if s := &p.slots[player]; !c.Built() {
		motion, later := p.motion(&s.Player), s.Age+p.steps[step]
		p.forecaster.Spread(s.cell, &motion, later)
		for _, cell := range s.floors.Cells()[min(1, len(s.floors.Cells())):] {
			p.forecaster.Spread(cell, &motion, later)
		}
		*c = p.forecaster.Finish()
	}
	return c
}

// motion adds to a player's own state what the match has shown of everybody's habits.
func (p *predict) motion(player *Player) forecast.Motion {
	boost := player.boost(p.grid.Speed)
	return forecast.Motion{
		Origin: player.Origin, Velocity: player.Velocity,
		Drift: float32(p.Model.Drift) * p.habits.stray.Value * boost, Fast: boost * max(p.grid.Speed, p.habits.fast()),
	}
}
