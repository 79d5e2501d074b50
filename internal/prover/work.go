package prover

import "github.com/sightgrid/sightgrid/internal/kernel"

// Work counts the steps that proofs about boxes take. A count, unlike a clock, gives the
// same answers on every machine. A step is one test of eight boxes in an index, and the
// other tests cost as many steps as take about as long.
type Work int

// MaxWork is the most that one call spends.
const MaxWork Work = 1 << 14

const (
	workPerItem   = 2  // of an index that a line or a box touches
	workPerPlane  = 1  // of a solid
	workPerWedge  = 4  // tested on 64 pairs of pieces; likewise a gate
	workPerLeak   = 8  // to find the part of it that lines pass through
	workPerSearch = 8  // to cut two boxes into pieces
	workPerPortal = 16 // to find the rings of two boxes
)

// meter is the work that one call has left. It goes below zero when that has run out.
type meter struct{ left int }

func newMeter(allowed Work) meter { return meter{int(min(allowed, MaxWork))} }

// settle takes what the call has spent out of the allowance that the meter was made from.
func (m *meter) settle(allowed *Work) { *allowed -= min(*allowed, MaxWork) - Work(max(m.left, 0)) }

// spend reports whether there was enough left.
func (m *meter) spend(steps int) bool {
	m.left -= steps
	return !m.ranOut()
}

func (m *meter) ranOut() bool { return m.left < 0 }

// anyTouched is [kernel.Index.AnyTouched], but it also stops, with true, when the work runs out.
func (m *meter) anyTouched(index *kernel.Index, path *kernel.Sweep, found func(item int32) bool) bool {
	return index.AnyTouchedWithin(&m.left, path, func(item int32) bool { return !m.spend(workPerItem) || found(item) })
}
