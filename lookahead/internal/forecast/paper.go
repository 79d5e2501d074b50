package forecast

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// paper is section III-D of the paper, to the letter. It knows no walls,
// teleporters or respawns, and takes every position as fresh.
type paper struct {
	*match
	stencils
	steps          []int // the paper's t for each sleep
	maker          cloudMaker
	clouds         []cloud // for each player and sleep, built when first needed
	neighbourhoods memo[neighbour]
}

func newPaper(s *match) *paper {
	beta := max(time.Duration(grid.Millis(s.grid.Pitch/s.grid.Speed)), 1) * time.Millisecond
	steps := make([]int, len(s.Sleeps))
	for i, sleep := range s.Sleeps {
		steps[i] = int((sleep + beta - 1) / beta)
	}
	return &paper{
		match: s, steps: steps, stencils: newStencils(s.grid.Lattice, steps),
		maker: newCloudMaker(s.grid), neighbourhoods: newMemo[neighbour](len(s.grid.Cells)),
	}
}

func (p *paper) begin() {
	p.clouds = resized(p.clouds, len(p.slots)*len(p.Sleeps))
	clear(p.clouds)
	p.maker.reset(len(p.clouds))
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
	return p.sight.overlap(p.cloud(a, sleep), p.cloud(b, sleep), p.sight.closed, alike, limit)
}

// cloud returns the paper's L and w for a player at the end of a sleep.
func (p *paper) cloud(player, sleep int) *cloud {
	c := &p.clouds[player*len(p.Sleeps)+sleep]
	if c.tiles == nil {
		s := &p.slots[player]
		stencil := p.stencil(s.Velocity, sleep)
		for _, n := range p.neighbourhood(s.cell) {
			if int(n.point) >= len(stencil) {
				break
			}
			if int(n.storeySteps) <= p.steps[sleep] {
				p.maker.add(n.cell, stencil[n.point].weight)
			}
		}
		*c = p.maker.finish()
	}
	return c
}

// A neighbour is a cell that the widest stencil covers.
type neighbour struct {
	cell  grid.CellID
	point int32 // of the stencil
	// A flat lattice has no steps between storeys, so a pitch of height counts as one.
	storeySteps int32
}

// neighbourhood returns the neighbours of a cell, in the stencils' order.
func (p *paper) neighbourhood(cell grid.CellID) []neighbour {
	if list, known := p.neighbourhoods.get(cell, 1); known {
		return list
	}
	return p.neighbourhoods.put(cell, 1, func(list []neighbour) []neighbour {
		from := &p.grid.Cells[cell]
		for i, point := range p.stencil(mgl32.Vec3{}, len(p.steps)-1) {
			for _, other := range p.grid.InColumn(from.Coord.Add(point.offset)) {
				n := neighbour{cell: other, point: int32(i)}
				if p.grid.Kind != grid.Cube {
					n.storeySteps = int32(math.Ceil(math.Abs(float64((p.grid.Cells[other].Eye[2] - from.Eye[2]) / p.grid.Pitch))))
				}
				list = append(list, n)
			}
		}
		return list
	})
}
