package lookahead

import (
	"time"

	"github.com/sightgrid/sightgrid/grid"
)

// A match is what policies know at one decision.
type match struct {
	Options // with Sleeps in rising order
	grid    *grid.Grid
	sight   sight
	habits  habits
	now     time.Duration
	reset   time.Duration // the latest that the server has announced
	slots   []slot
}

func (m *match) longestSleep() time.Duration { return m.Sleeps[len(m.Sleeps)-1] }

// endsInTime reports whether a sleep would end by the next reset.
func (m *match) endsInTime(sleep time.Duration) bool {
	return m.reset <= m.now || m.now+sleep <= m.reset
}

// opposed reports whether b is someone whom a must not meet while asleep.
func (m *match) opposed(a, b int) bool {
	other := &m.slots[b]
	ignored := m.IgnoreTeammates && other.Team != 0 && other.Team == m.slots[a].Team
	return a != b && other.Status != Absent && !ignored
}

// threatens reports whether b is a living opponent of a.
func (m *match) threatens(b, a int) bool { return m.slots[b].Status == Alive && m.opposed(a, b) }

// inTurn orders the opponents that a policy checks. Whoever last kept the player
// awake usually still does, so starting with them saves forecasting the others.
func (m *match) inTurn(player, turn int) int {
	return (m.slots[player].lastThreat + turn) % len(m.slots)
}

// watcher returns a living opponent whose cell may see the player's, or NoOpponent.
func (m *match) watcher(player int) int {
	cell := m.slots[player].cell
	for other := range m.slots {
		if m.threatens(other, player) && m.sight.visible(cell, m.slots[other].cell) {
			return other
		}
	}
	return NoOpponent
}
