package lookahead

// Under Predict, nobody is put to sleep whom an opponent may see, whatever the risk and α.
// The matrix has the first word on that, and only a closer look overrules it (exact.go).

// inSight reports whether the matrix alone keeps a player awake. If a closer look is to be
// had that takes a pair that is eye to eye, and otherwise any pair that may see each other.
func (m *match) inSight(player int) bool {
	me := &m.slots[player]
	if m.looksCloser() {
		return m.blame(player, func(other int) bool { return m.eyeToEye(me, &m.slots[other]) })
	}
	return m.blame(player, func(other int) bool { return m.maySee(me, &m.slots[other]) })
}

// foundInSight reports whether a closer look leaves an opponent who may see the player.
func (m *match) foundInSight(player int) bool {
	if !m.looksCloser() {
		return false
	}
	me := &m.slots[player]
	me.cleared = !m.blame(player, func(other int) bool {
		them := &m.slots[other]
		if them.cleared || !m.maySee(me, them) {
			return false
		}
		// An earlier player who stays awake for this one has looked at the pair already.
		return other < player && them.verdict == InSight && them.lastThreat == player || !m.hiddenUntil(me, them, 0)
	})
	return !me.cleared
}

// blame looks for a living opponent who passes a test, and notes them as the threat.
func (m *match) blame(player int, test func(other int) bool) bool {
	for turn := range m.slots {
		if other := m.inTurn(player, turn); m.threatens(other, player) && test(other) {
			m.slots[player].lastThreat = other
			return true
		}
	}
	return false
}

func (m *match) maySee(a, b *slot) bool {
	if a.only != noCell && b.only != noCell {
		return m.sight.visible(a.only, b.only)
	}
	return m.sight.matrix.PlacesSee(a.place, b.place, m.sight.closed)
}

// eyeToEye reports whether the floor cells under two players see each other eye to
// eye. The matrix has no such lines for the air.
func (m *match) eyeToEye(a, b *slot) bool {
	return m.sight.visible(a.cell, b.cell) && m.sight.matrix.EyesSee(a.cell, b.cell)
}
