package lookahead

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/matrix"
)

// The matrix answers for whole cells, so two players on either side of a corner often
// "may see" each other when neither does. A file that keeps its occluders can prove such
// a pair hidden from their exact positions.

// looksCloser reports whether anything can clear a pair that the matrix says may see.
func (m *match) looksCloser() bool { return m.sight.matrix.ProvesSight() }

// hiddenUntil reports whether two players are proven hidden from each other, wherever
// they are likely to get to by some time from now.
func (m *match) hiddenUntil(a, b *slot, at time.Duration) bool {
	here, there := m.likelyOrigins(a, at), m.likelyOrigins(b, at)
	return m.hides(here, there, &a.hint) && m.hides(there, here, &a.hint)
}

// likelyOrigins returns a box round the straight line that a player's velocity gives, from
// when they were last heard. It is wider by as much as this match's players stray from one.
func (m *match) likelyOrigins(s *slot, at time.Duration) matrix.Box {
	t := seconds(s.Age + at)
	box, end := matrix.Box{Min: s.Origin, Max: s.Origin}, s.Origin.Add(s.Velocity.Mul(t))
	box.AddPoint(&end)
	stray := m.habits.stray.Value * s.boost(m.grid.Speed) * t
	return box.Padded(mgl32.Vec3{stray, stray, 0})
}

// hides takes the origins of a viewer and of a target. Either may stand or crouch.
func (m *match) hides(viewer, target matrix.Box, hint *matrix.Hint) bool {
	p := &m.grid.Player
	viewer.Min[2] += p.CrouchedEye
	viewer.Max[2] += p.Eye
	body := p.Standing()
	return m.sight.matrix.Hides(viewer.Grown(m.sight.matrix.Camera), target.Plus(&body), m.sight.closed, hint)
}
