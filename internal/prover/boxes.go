package prover

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Hint is what the last proof about two boxes found. Players move little between frames,
// so trying that first nearly always settles the next one. Any value is safe, since a
// hint only says what to try.
type Hint struct {
	walls, others shortList // the occluders that stopped the lines, and those that hid leaks and portals
	open          probe     // if the proof failed: the line that showed it
}

// shortList holds a few occluders' numbers.
type shortList struct {
	count   uint16
	numbers [6]uint16
}

func (l *shortList) all() []uint16 { return l.numbers[:min(int(l.count), len(l.numbers))] }

// add notes an occluder, if there is room.
func (l *shortList) add(occluder uint16) {
	if n := len(l.all()); n < len(l.numbers) && !slices.Contains(l.all(), occluder) {
		l.numbers[n], l.count = occluder, l.count+1
	}
}

// furthest bounds the coordinates of the boxes, so that no product overflows.
const furthest = 1 << 20

// Hides reports whether it can prove that no eye in one box sees any point of another.
// Bit d of closed is set if door d is closed. It does not allocate.
//
// Three things must hold:
//
//  1. The occluders stop every line from the eyes to the target (boxes_search.go).
//  2. No such line enters the solids through a leak (boxes_leaks.go).
//  3. No portal that the eyes may see may show the target (portal.go).
//
// It takes the work that it does out of allowed. If that runs out, the answer is false.
func (p *BoxProver) Hides(allowed *Work, eyes, target *geom.Box, closed []uint64, hint *Hint) bool {
	if *allowed <= 0 || !isSane(eyes) || !isSane(target) {
		return false
	}
	now := scene{p, closed, newMeter(*allowed)}
	if hint.open != noProbe && now.isOpen(eyes, target, hint.open) {
		now.settle(allowed)
		return false
	}
	var s search
	s.scene, s.likely = now, hint.others
	// A search that has run out may have passed over anything, so nothing that it found counts.
	hidden := s.hides(eyes, target, hint) && !s.ranOut()
	s.settle(allowed)
	return hidden
}

func (s *search) hides(eyes, target *geom.Box, hint *Hint) bool {
	s.begin(eyes, target)
	for _, o := range hint.walls.all() {
		s.try(o)
	}
	hint.open, hint.walls = s.finish(hint.open), shortList{}
	for _, o := range s.helped() {
		hint.walls.add(o)
	}
	if hint.open != noProbe {
		return false
	}
	hidden := !s.leaksBetween(eyes, target) && !s.portalsJoin(eyes, target)
	hint.others = s.useful
	return hidden
}

// isSane is false for a box that is empty, too far out, or not made of numbers.
func isSane(b *geom.Box) bool {
	for axis := range b.Min {
		if !(-furthest <= b.Min[axis] && b.Min[axis] <= b.Max[axis] && b.Max[axis] <= furthest) {
			return false
		}
	}
	return true
}

// blocked reports whether the occluders stop every line between two boxes. It is for the
// lesser proofs about leaks and portals, which share one list of likely occluders.
func (s *search) blocked(eyes, target *geom.Box) bool {
	if s.ranOut() {
		return false
	}
	s.begin(eyes, target)
	from, to := eyes.Centre(), target.Centre()
	for _, list := range [...]*shortList{&s.useful, &s.likely} {
		for _, o := range list.all() {
			if s.live != 0 && s.isUntried(o) && s.meets(&s.occluders.Occluders[o], &from, &to) {
				s.try(o)
			}
		}
	}
	if s.finish(noProbe) != noProbe {
		return false
	}
	for _, o := range s.helped() {
		s.useful.add(o)
	}
	return true
}
