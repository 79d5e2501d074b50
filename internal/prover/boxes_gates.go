package prover

import "github.com/sightgrid/sightgrid/internal/kernel"

// escape is a post, with the pairs of pieces whose lines can get round its occluder
// only by missing the post's wedge.
type escape struct {
	wedge int32
	try   int32 // the occluder's place in tried
	pairs uint64

	measured bool   // pairs holds only those whose lines can miss it just by passing the edge
	left     uint64 // once measured: those that pass it with the post on their left
}

// closeGates tries the gates between each new post and those before it.
func (s *search) closeGates() {
	for ; s.gated < s.escapeCount && s.live != 0; s.gated++ {
		e := &s.escapes[s.gated]
		for i := range s.gated {
			other := &s.escapes[i]
			if s.posts[other.wedge].axis == s.posts[e.wedge].axis && e.pairs&other.pairs&s.live != 0 && s.measure(e)&other.pairs&s.live != 0 {
				s.measure(other)
				s.closeGate(e, other)
				s.closeGate(other, e)
			}
		}
	}
}

// measure finds on which side the lines pass a post, and returns the pairs for which that
// is certain. It is dear, so it waits until the post has a partner.
func (s *search) measure(e *escape) uint64 {
	if !e.measured {
		across, rowAbove := kernel.PastEdge(&s.occluders.Wedges[e.wedge], &s.rows.Eyes, &s.cols.Bodies)
		e.pairs, e.left, e.measured = e.pairs&across, s.posts[e.wedge].leftOf(rowAbove), true
	}
	return e.pairs
}

func (s *search) closeGate(left, right *escape) {
	if pairs := left.pairs & left.left & right.pairs &^ right.left & s.live; pairs != 0 {
		// The kernel looks both ways between two cells. Here both ways are the same lines.
		s.rows.Bodies, s.cols.Eyes = s.rows.Eyes, s.cols.Bodies
		s.spend(workPerWedge)
		var between kernel.Gate
		setGate(&between, &s.posts[left.wedge], &s.posts[right.wedge])
		hidden := kernel.HeadsBack(&between, &s.rows, &s.cols, pairs)
		s.hide(hidden, int(left.try))
		s.hide(hidden, int(right.try))
	}
}
