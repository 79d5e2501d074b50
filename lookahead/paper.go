package lookahead

import (
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/grid"
)

// paper is section III-D of the paper, to the letter. It knows no walls,
// teleporters or respawns, and takes every position as fresh.
type paper struct {
	*scene
	stencils
	maker  cloudMaker
	clouds []cloud // for each player and sleep, built when first needed
	// For each player, the opponent who last refused them. They usually do so
	// again, which saves scoring the others.
	suspects []int
}

func newPaper(s *scene) *paper {
	beta := max(time.Duration(grid.Millis(s.grid.Pitch/s.grid.Speed)), 1) * time.Millisecond
	steps := make([]int, len(s.Sleeps))
	for i, sleep := range s.Sleeps {
		steps[i] = int((sleep + beta - 1) / beta)
	}
	return &paper{scene: s, stencils: newStencils(s.grid.Lattice, steps), maker: newCloudMaker(s.grid)}
}

func (p *paper) begin() {
	p.clouds = resized(p.clouds, len(p.slots)*len(p.Sleeps))
	clear(p.clouds)
	p.maker.reset(len(p.slots) * p.size / 2)
	p.suspects = resized(p.suspects, len(p.slots))
}

// choose returns the largest feasible sleep.
func (p *paper) choose(player int) time.Duration {
	// A player may stand still, so a present sighting adds to every score.
	if p.Alpha == 0 && p.watcher(player) != NoOpponent {
		return 0
	}
	for i, sleep := range slices.Backward(p.Sleeps) {
		if p.feasible(player, i) {
			return sleep
		}
	}
	return 0
}

func (p *paper) feasible(player, sleep int) bool {
	for n := range p.slots {
		other := (p.suspects[player] + n) % len(p.slots)
		if p.threatens(other, player) && p.sight.overlap(p.cloud(player, sleep), p.cloud(other, sleep), p.Alpha) > p.Alpha {
			p.suspects[player] = other
			return false
		}
	}
	return true
}

func (p *paper) explain(player int, sleep time.Duration) Refusal {
	worst := Refusal{Reason: Risk, Opponent: NoOpponent, Sleep: sleep, Step: sleep}
	i := slices.Index(p.Sleeps, sleep)
	for other := range p.slots {
		if !p.threatens(other, player) {
			continue
		}
		if score := p.sight.overlap(p.cloud(player, i), p.cloud(other, i), 1); score > worst.Score {
			worst.Opponent, worst.Score = other, score
		}
	}
	return worst
}

// cloud returns the paper's L and w for a player at the end of a sleep.
func (p *paper) cloud(player, sleep int) *cloud {
	c := &p.clouds[player*len(p.Sleeps)+sleep]
	if c.patches == nil {
		s := &p.slots[player]
		start, _ := s.place.Best()
		centre := p.grid.Cells[start].Coord
		for _, point := range p.stencil(s.Velocity, sleep) {
			for _, cell := range p.grid.InColumn(centre.Add(point.offset)) {
				p.maker.add(cell, point.weight)
			}
		}
		*c = p.maker.finish()
	}
	return c
}
