package lookahead

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/lookahead/internal/forecast"
)

// A rate is how often something has happened for each second in which it could.
type rate struct{ events, seconds float64 }

func (r *rate) add(exposure time.Duration, happened bool) {
	if r.seconds += exposure.Seconds(); happened {
		r.events++
	}
}

// within returns the expected number of events in some time.
func (r *rate) within(d time.Duration) float64 { return r.events / r.seconds * d.Seconds() }

const (
	// A player's motion is sampled over stretches of at least this long, which is
	// about a sleep, and of at most twice that.
	stretch = 500 * time.Millisecond
	// The dead have a rate of respawning for each deathStep since they died. The
	// last goes on for ever.
	deathStep, deathSteps = 200 * time.Millisecond, 20
)

// habits are what a planner has learnt about the players of its match. Each starts
// from a guess that is worse than any game is likely to be, so that a planner
// starts cautious.
type habits struct {
	// Over a stretch, in units a second: how fast players get away from where they
	// were, the square of that, and how fast they stray from a straight line.
	speed, speedSquared, stray forecast.Mean
	respawns                   [deathSteps]rate
	teleports                  rate // by players with Player.MayTeleport
}

func newHabits(speed float32, respawnDelay time.Duration) habits {
	h := habits{
		speed: forecast.Guess(speed), speedSquared: forecast.Guess(1.25 * speed * speed), stray: forecast.Guess(speed),
		teleports: rate{1, 10},
	}
	for step := range h.respawns {
		if h.respawns[step].seconds = deathStep.Seconds(); time.Duration(step+1)*deathStep > respawnDelay {
			h.respawns[step].events = 0.25
		}
	}
	return h
}

// A fix is a living player's motion at one time.
type fix struct {
	time             time.Duration
	origin, velocity mgl32.Vec3
}

// learn takes a player's new update, which was true at a time. The slot still
// holds their previous one.
func (h *habits) learn(s *slot, p *Player, at time.Duration, speed float32) {
	elapsed := min(at-s.heardAt, longestSilence)
	switch {
	case s.Status == Dead:
		h.respawns[deathStepAt(s.heardAt+elapsed/2-s.diedAfter)].add(elapsed, p.Status == Alive)
	case s.MayTeleport:
		h.teleports.add(elapsed, p.Status == Alive && !p.MayTeleport)
	}
	elapsed = at - s.stretchStart.time
	moving := s.Status == Alive && p.Status == Alive && !s.unplaced
	if moving && elapsed < stretch {
		return
	}
	if moving && elapsed <= 2*stretch {
		h.learnMotion(p.Origin.Sub(s.stretchStart.origin).Mul(1/seconds(elapsed)), s.stretchStart.velocity, p.boost(speed))
	}
	s.stretchStart = fix{at, p.Origin, p.Velocity}
}

// learnMotion takes a player's mean velocity over a stretch, and their velocity at its
// start.
func (h *habits) learnMotion(mean, first mgl32.Vec3, boost float32) {
	speed, stray := mean.Vec2().Len()/boost, mean.Sub(first).Vec2().Len()/boost
	// Anything much faster took a teleporter, and routes account for those.
	if limit := 2 * h.fast(); speed < limit && stray < 2*limit {
		h.speed.Add(speed)
		h.speedSquared.Add(speed * speed)
		h.stray.Add(stray)
	}
}

// fast returns a speed that few players keep up over a stretch: two standard
// deviations over the mean.
func (h *habits) fast() float32 {
	return h.speed.Value + 2*float32(math.Sqrt(float64(max(0, h.speedSquared.Value-h.speed.Value*h.speed.Value))))
}

func deathStepAt(deadFor time.Duration) int { return int(min(max(deadFor, 0)/deathStep, deathSteps-1)) }

// spawnChance returns the chance that a player has appeared at a spawn point by
// some time, from the dead or by personal teleporter.
func (h *habits) spawnChance(s *slot, by time.Duration) float64 {
	var expected float64
	switch {
	case s.Status == Dead:
		for from, to := s.heardAt-s.diedAfter, by-s.diedAfter; from < to; {
			next := min(from.Truncate(deathStep)+deathStep, to)
			expected += h.respawns[deathStepAt(from)].within(next - from)
			from = next
		}
	case s.MayTeleport:
		expected = h.teleports.within(by - s.heardAt)
	default:
		return 0
	}
	return -math.Expm1(-expected)
}
