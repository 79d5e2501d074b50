package client

import (
	"math"
	"time"
)

const (
	// remembered is how many datagrams, and how many important messages, a
	// receiver can tell from their copies. Older ones may be dropped.
	remembered = 1024

	// grace is the least time that an overtaken datagram has to turn up. Later
	// than that it is about as useless as a lost one, and counts as lost.
	grace = 100 * time.Millisecond

	// lossMemory is roughly how many datagrams the measured loss averages over.
	lossMemory = 128

	// worstLoss caps the loss that is believed, so that an outage does not read
	// as a link on which copies are pointless.
	worstLoss = 0.5
)

// A history remembers which of the latest numbers, counted from 1, have arrived.
type history [remembered]uint64

// add records number and reports whether it is certainly new.
func (h *history) add(number uint64) bool {
	slot := &h[number%remembered]
	if number <= *slot {
		return false
	}
	*slot = number
	return true
}

func (h *history) has(number uint64) bool { return h[number%remembered] == number }

// A lossMeter measures the share of the peer's datagrams that are lost or late,
// from the gaps in their sequence numbers.
type lossMeter struct {
	arrived history
	highest uint64

	judged   uint64 // datagrams up to this one are in the average
	mark     uint64 // highest, as it was at markedAt
	markedAt time.Duration
	excused  bool // the next gap is a sleep, not a loss

	// The average starts from one imagined loss, so that a few lucky datagrams
	// do not pass for a perfect link.
	delivered float64
	weight    int
}

// add records a datagram and reports whether it is new.
func (m *lossMeter) add(now time.Duration, sequence uint64) bool {
	if m.judged == m.mark || now-m.markedAt >= grace {
		m.judge()
		m.mark, m.markedAt = m.highest, now
	}
	if m.excused && sequence > m.highest {
		m.judged, m.mark, m.excused = sequence, sequence, false
	}
	m.highest = max(m.highest, sequence)
	return m.arrived.add(sequence)
}

func (m *lossMeter) judge() {
	for back := min(m.mark-m.judged, lossMemory); back > 0; back-- {
		var outcome float64
		if m.arrived.has(m.mark - back + 1) {
			outcome = 1
		}
		m.weight = min(m.weight+1, lossMemory)
		m.delivered += (outcome - m.delivered) / float64(m.weight+1)
	}
	m.judged = m.mark
}

// report returns the loss in the form that a datagram's header carries.
func (m *lossMeter) report() uint8 {
	return uint8(math.Round((1 - m.delivered) * lossScale))
}
