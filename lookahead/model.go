package lookahead

import (
	"fmt"
	"time"
)

// fittedAhead is the longest sleep that a Model is fitted to.
const fittedAhead = 600 * time.Millisecond

// A Model holds every number in [Predict] that was fitted to recorded matches.
// They say how forecasts turn into sightings, which differs little from game to
// game. What does differ, such as speeds and respawn times, the planner learns
// from the match that it runs. bench/refit fits a Model to other matches.
type Model struct {
	// Blur is the doubt about a position even now, in pitches.
	Blur float64
	// Drift is how fast that doubt grows, as a share of how fast this match's
	// players stray from a straight line.
	Drift float64
	// Turn is how unlikely it is to end up to one side of a straight line,
	// compared with ending up as far ahead or behind.
	Turn float64
	// Jump weighs a route that takes a jump or a drop, against a walk. Leap weighs
	// one that takes more than a plain jump, and Teleport one through a teleporter.
	Jump, Leap, Teleport float64
	// Eye is the risk from a pair of cells whose eyes see each other, for each
	// unit of their weight. MaySee is the risk from any other visible pair of floor
	// cells, and Air from one with a cell in the air.
	Eye, MaySee, Air float64
	// Near is the further risk from an opponent who does not see the player now, but
	// whose cell may, and who is not proven hidden for the next step.
	Near float64
	// Noticed is the share of its errors that the planner can see for itself:
	// those where the matrix has the two eye to eye on waking.
	Noticed float64
}

// DefaultModel returns the model that docs/simulation.md describes.
func DefaultModel() Model {
	return Model{
		Blur: 0.48, Drift: 1.2, Turn: 0.88, Jump: 0.068, Leap: 0.05, Teleport: 0.36,
		Eye: 1, MaySee: 0.009, Air: 0.042, Near: 0.017, Noticed: 0.5,
	}
}

func (m Model) validate() error {
	const least, most = 1e-4, 100
	for _, number := range [...]float64{m.Blur, m.Drift, m.Turn, m.Jump, m.Leap, m.Teleport, m.Eye, m.MaySee, m.Air, m.Near, m.Noticed} {
		if !(number >= least && number <= most) {
			return fmt.Errorf("the model is %+v: each number must be from %g to %d", m, least, most)
		}
	}
	return nil
}
