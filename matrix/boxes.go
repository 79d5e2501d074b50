package matrix

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Box is the points from its Min to its Max along each axis. Both are an mgl32.Vec3.
type Box = geom.Box

// Hint remembers what [Matrix.Hides] found the last time, which makes the next call about
// the same two players quicker. Keep one for each viewer and target. It is
// 30 bytes of plain data, and starts as the zero value. A stale hint, or one from another
// pair, never makes an answer wrong, though now and then a hint leads to a proof that
// would not be found without it.
type Hint = prover.Hint

// HasOccluders reports whether the file keeps the occluders that [Matrix.Hides] needs.
// Files of versions 1 and 2 do not, nor does one compiled with centre sampling.
func (m *Matrix) HasOccluders() bool { return m.boxes != nil }

// Hides reports whether it can prove that no eye in one box sees any point of another,
// directly or in a mirror. False means only that they may see. Since it takes exact
// positions, it hides much that the cells cannot, but it costs more than [Matrix.Sees],
// so ask that first.
//
// The boxes may reach into walls, but the proof is only about the eyes that players can have
// in the grid's cells. It says nothing of a camera inside a wall, outside the map, or where
// no player can get. So first check that the viewer's [grid.Place] is Covered.
//
// closed and hint may be nil. Hides does not allocate. After [MaxWork] it gives up, with false.
func (m *Matrix) Hides(eyes, target Box, closed *DoorSet, hint *Hint) bool {
	return m.HidesWithin(new(MaxWork), eyes, target, closed, hint)
}

// Work is a count of the steps that proofs about boxes take. A step takes about 10 ns, and the
// same calls take the same steps on any machine. To bound a frame, start it with a Work of
// your choice, and pass that to every [Matrix.HidesWithin] and [Matrix.ConfineWithin].
type Work int

// MaxWork is the most that one call spends, whatever the file holds.
const MaxWork = Work(prover.MaxWork)

// HidesWithin is Hides that takes the work that it does out of left. If that runs out, it
// is left at 0, and the answer is false.
func (m *Matrix) HidesWithin(left *Work, eyes, target Box, closed *DoorSet, hint *Hint) bool {
	if m.boxes == nil {
		return false
	}
	var doors []uint64
	if closed != nil {
		doors = closed.words[:]
	}
	if hint == nil {
		hint = new(Hint)
	}
	return m.boxes.Hides((*prover.Work)(left), &eyes, &target, doors, hint)
}

// Confine cuts back a box that pokes through a wall, which lets [Matrix.Hides] prove more.
// within holds all the origins that a body can have on its way from somewhere in from. Each
// of its sides moves in to the first solid occluder that closes it right across.
func (m *Matrix) Confine(within, from, body Box) Box {
	return m.ConfineWithin(new(MaxWork), within, from, body)
}

// ConfineWithin is Confine that takes the work that it does out of left. If that runs out,
// it is left at 0, and the box is cut back no further.
func (m *Matrix) ConfineWithin(left *Work, within, from, body Box) Box {
	if m.boxes == nil {
		return within
	}
	return m.boxes.Confine((*prover.Work)(left), within, &from, &body)
}
