package lookahead

import (
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead/internal/forecast"
)

// paper is section III-D of the paper, to the letter. It knows no walls,
// teleporters or respawns, and takes every position as fresh.
type paper struct {
	*match
	stencils forecast.Stencils
	clouds   []forecast.Cloud // for each player and sleep, built when first needed
}

func newPaper(s *match) *paper {
	beta := max(time.Duration(grid.Millis(s.grid.Pitch/s.grid.Speed)), 1) * time.Millisecond
	steps := make([]int, len(s.Sleeps)) // the paper's t for each sleep
	for i, sleep := range s.Sleeps {
		steps[i] = int((sleep + beta - 1) / beta)
	}
	return &paper{match: s, stencils: forecast.NewStencils(s.grid, steps)}
}

func (p *paper) begin() {
	p.clouds = resized(p.clouds, len(p.slots)*len(p.Sleeps))
	clear(p.clouds)
	p.stencils.Reset(len(p.clouds))
}

// choose returns the largest feasible sleep.
func (p *paper) choose(player int) time.Duration {
	// A player may stand still, so a present sighting adds to every score.
	if p.Alpha == 0 && p.watcher(player) != NoOpponent {
		return 0
	}
	for i, sleep := range slices.Backward(p.Sleeps) {
		if p.endsInTime(sleep) && p.feasible(player, i) {
			return sleep
		}
	}
	return 0
}

func (p *paper) feasible(player, sleep int) bool {
	for turn := range p.slots {
		other := p.inTurn(player, turn)
		if p.threatens(other, player) && p.score(player, other, sleep, p.Alpha) > p.Alpha {
			p.slots[player].lastThreat = other
			return false
		}
	}
	return true
}

func (p *paper) explain(player int, sleep time.Duration, limit float64) Refusal {
	worst := Refusal{Reason: Risk, Opponent: NoOpponent, Sleep: sleep, Step: sleep}
	i := slices.Index(p.Sleeps, sleep)
	for turn := 0; turn < len(p.slots) && worst.Score <= limit; turn++ {
		other := p.inTurn(player, turn)
		if !p.threatens(other, player) {
			continue
		}
		if score := p.score(player, other, i, 1); score > worst.Score {
			worst.Opponent, worst.Score = other, score
		}
	}
	return worst
}

// score returns the paper's S for two players. It may stop at any result above limit.
func (p *paper) score(a, b, sleep int, limit float64) float64 {
	return forecast.Overlap(p.sight.matrix, p.cloud(a, sleep), p.cloud(b, sleep), p.sight.closed, forecast.Alike, limit)
}

// cloud returns the paper's L and w for a player at the end of a sleep.
func (p *paper) cloud(player, sleep int) *forecast.Cloud {
	c := &p.clouds[player*len(p.Sleeps)+sleep]
	if s := &p.slots[player]; !c.Built() {
		*c = p.stencils.Cloud(s.cell, s.Velocity, sleep)
	}
	return c
}
