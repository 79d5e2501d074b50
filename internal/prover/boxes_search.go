package prover

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// search looks for occluders that stop every line between two boxes.
//
// The kernel tests eight boxes against eight for the price of one pair. So each box is
// cut into its octants, and each of the 64 pairs of pieces may be hidden by a different
// occluder, or by a different gate. The search takes a pair that is still live, follows
// one line between its pieces, and tries the occluders that the line meets. It gives up if
// those leave the pair live. If the line meets none, no proof can exist, and the next
// search about the same players usually ends with that line alone.
//
// A search lives on its caller's stack. When one of its lists is full it goes on
// without the rest, which can only leave the boxes visible.
type search struct {
	scene
	likely, useful shortList // for leaks and portals: the last call's occluders, and this one's

	eyes, target geom.Box
	padding      float32
	rows, cols   kernel.RegionGroup // the pieces of the eyes, and of the target
	live         uint64             // the pairs of pieces that are not hidden yet
	touched      uint64             // the pairs with a line that may hit an occluder that has been tried

	tried      [mostTries]uint16
	triedCount int
	helpers    uint64 // a bit for each of tried that has hidden a pair
	helperList [mostTries]uint16

	escapes            [mostEscapes]escape
	escapeCount, gated int // those from gated on have not been tried in gates
	boxDoubts          [geom.BoxEdges]kernel.Doubt
	verdicts           [mostWedges]kernel.Verdict
}

const mostTries, mostEscapes = 32, 24

// begin starts a search between two boxes.
func (s *search) begin(eyes, target *geom.Box) {
	s.eyes, s.target, s.padding = *eyes, *target, max(s.BoxProver.padding, Padding(eyes), Padding(target))
	s.spend(workPerSearch)
	s.rows.Eyes.SetOctants(eyes, s.padding)
	s.cols.Bodies.SetOctants(target, s.padding)
	s.live, s.touched = ^uint64(0), 0
	s.triedCount, s.helpers, s.escapeCount, s.gated = 0, 0, 0, 0
}

// finish goes on until every pair is hidden, and then returns noProbe. If it cannot hide
// a pair, it returns the probe at which it gave up. It starts with the pair of an earlier
// such probe, which is the likeliest to fail again. Then it prefers a pair that no
// occluder has touched, and then the highest, since low pieces often lie in the floor.
func (s *search) finish(earlier probe) probe {
	if s.closeGates(); s.live == ^uint64(0) && !s.follow(centres, s.live) {
		return centres
	}
	for s.live != 0 {
		pair := earlier.pair()
		if earlier < corners || s.live>>pair&1 == 0 {
			pair = bits.Len64(cmp.Or(s.live&^s.touched, s.live)) - 1
		}
		if s.follow(corners+probe(pair), 1<<pair); s.live>>pair&1 != 0 {
			return corners + probe(pair)
		}
	}
	return noProbe
}

// isUntried reports whether a number, which may come from a hint, is that of an occluder
// that can still be tried.
func (s *search) isUntried(occluder uint16) bool {
	return int(occluder) < len(s.occluders.Occluders) && s.isThere(&s.occluders.Occluders[occluder]) &&
		s.triedCount < len(s.tried) && !slices.Contains(s.tried[:s.triedCount], occluder)
}

// try takes out of s.live the pairs that an occluder hides alone, and notes its posts
// for closeGates.
func (s *search) try(occluder uint16) {
	if s.live == 0 || s.ranOut() || !s.isUntried(occluder) {
		return
	}
	o, try := &s.occluders.Occluders[occluder], s.triedCount
	s.tried[try], s.triedCount = occluder, try+1
	doubts := s.doubtsOf(o)
	verdicts := s.verdicts[:len(doubts)]
	s.spend(workPerWedge * len(doubts))
	kernel.ClassifyWedges(s.occluders.Wedges, doubts, &s.rows.Eyes, &s.cols.Bodies, s.live, verdicts)

	// Of the pairs whose lines may hit the occluder: those with a line that may miss one
	// of its wedges, and those for which two or more wedges may be missed.
	touched, one, several := s.live, uint64(0), uint64(0)
	for _, v := range verdicts {
		touched, one, several = touched&v.MayHit, one|v.MayMiss, several|one&v.MayMiss
	}
	s.touched |= touched
	s.hide(touched&^one, try)
	for i := 0; i < len(verdicts) && touched&one&^several != 0 && s.escapeCount < len(s.escapes); i++ {
		if pairs, wedge := verdicts[i].MayMiss&touched&^several, doubts[i].Wedge; pairs != 0 && s.posts[wedge].axis >= 0 {
			s.escapes[s.escapeCount] = escape{wedge: wedge, try: int32(try), pairs: pairs}
			s.escapeCount++
		}
	}
}

// doubtsOf returns the wedges of an occluder that some lines may miss. Most occluders are
// boxes, and most of a box's wedges hold all the eyes or all the target, which a few
// comparisons show.
func (s *search) doubtsOf(o *kernel.Occluder) []kernel.Doubt {
	all := s.doubts[o.First:o.End]
	if !o.IsBox {
		return all
	}
	doubts := s.boxDoubts[:0]
	for edge := range kernel.EachBit(uint64(edgesOf[s.sidesPassed(o, &s.eyes)] & edgesOf[s.sidesPassed(o, &s.target)])) {
		doubts = append(doubts, all[edge])
	}
	return doubts
}

// sidesPassed returns a bit for each side of a box occluder that b may reach in front of.
func (s *search) sidesPassed(o *kernel.Occluder, b *geom.Box) (sides uint8) {
	margin := 2*geom.Skin + s.padding // the bounds lie two skins out
	for axis := range b.Min {
		sides |= (kernel.Bit[uint8](b.Min[axis] < o.Bounds.Min[axis]+margin) | kernel.Bit[uint8](b.Max[axis] > o.Bounds.Max[axis]-margin)<<1) << (2 * axis)
	}
	return sides
}

// edgesOf gives, for a set of a box's sides, a bit for each edge that lies on any of them.
var edgesOf = func() (edges [1 << geom.BoxSides]uint16) {
	for sides := range edges {
		for edge, pair := range geom.SidesOfEdge {
			edges[sides] |= uint16(sides>>pair[0]|sides>>pair[1]) & 1 << edge
		}
	}
	return edges
}()

// hide takes some pairs out of s.live, and gives the credit to an occluder in s.tried.
func (s *search) hide(pairs uint64, try int) {
	s.live &^= pairs
	s.helpers |= kernel.Bit[uint64](pairs != 0) << try
}

// helped returns the occluders that have hidden some pairs.
func (s *search) helped() []uint16 {
	list := s.helperList[:0]
	for try := range kernel.EachBit(s.helpers) {
		list = append(list, s.tried[try])
	}
	return list
}
