package prover

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// search looks for occluders that stop every line between two boxes.
//
// The kernel tests eight boxes against eight for the price of one pair. So each box is
// cut into its octants, and each of the 64 pairs of pieces may be hidden by a different
// occluder, or by a different gate. The search takes a pair that is still live, follows
// one line between its pieces, and tries the occluders that the line meets. If it meets
// none, no proof can exist, and most searches that fail end that way at once.
//
// A search lives on its caller's stack. When one of its lists is full it goes on
// without the rest, which can only leave the boxes visible.
type search struct {
	*BoxProver
	closed         []uint64
	likely, useful shortList // for leaks and portals: the last call's occluders, and this one's

	eyes, target *geom.Box
	slack        float32
	rows, cols   kernel.RegionGroup // the pieces of the eyes, and of the target
	live         uint64             // the pairs of pieces that are not hidden yet

	tried      [mostTries]uint16
	triedCount int
	helpers    uint64 // a bit for each of tried that has hidden a pair
	helperList [mostTries]uint16

	escapes               [mostTries]escape
	escapeCount, measured int // those from measured on have not been tried in gates
	verdicts              [mostWedges]kernel.Verdict
}

const mostTries = 64

// escape is a post, with the pairs of pieces whose lines can get round its occluder
// only by missing the post's wedge.
type escape struct {
	wedge int32
	try   int32 // the occluder's place in tried
	pairs uint64
	left  uint64 // once measured: those that pass it with the post on their left
}

func (s *search) begin(eyes, target *geom.Box) {
	s.eyes, s.target, s.slack = eyes, target, max(s.BoxProver.slack, eyes.Slack(), target.Slack())
	s.rows.Eyes.SetOctants(eyes, s.slack)
	s.cols.Bodies.SetOctants(target, s.slack)
	s.live, s.triedCount, s.helpers, s.escapeCount, s.measured = ^uint64(0), 0, 0, 0, 0
}

// finish goes on until every pair is hidden, and then returns noProbe. If it cannot hide
// a pair, it returns the probe at which it gave up. It starts with the pair of an earlier
// such probe, which is the likeliest to fail again.
func (s *search) finish(earlier probe) probe {
	if s.closeGates(); s.live == ^uint64(0) && !s.follow(centres, s.live) {
		return centres
	}
	for s.live != 0 {
		pair := earlier.pair()
		if s.live>>pair&1 == 0 {
			pair = bits.TrailingZeros64(s.live)
		}
		wanted := uint64(1) << pair
		for _, line := range [...]probe{corners + probe(pair), middles + probe(pair)} {
			if s.live&wanted != 0 && !s.follow(line, wanted) {
				return line
			}
		}
		// The other post of a gate may stop neither line.
		if s.live&wanted != 0 {
			s.tryAllBetween(pair)
		}
		if s.live&wanted != 0 {
			return corners + probe(pair)
		}
	}
	return noProbe
}

// probe names one line between two boxes, in a way that still holds when they move.
type probe uint16

const (
	noProbe probe = 0
	centres probe = 1   // from the centre of one box to that of the other
	corners probe = 64  // plus a pair: between the outer corners of its pieces
	middles probe = 128 // plus a pair: between the middles of its pieces
)

func (p probe) pair() int { return int(p % 64) }

func (p probe) ends(eyes, target *geom.Box) (from, to mgl32.Vec3) {
	inset := float32(0.5)
	if p >= middles {
		inset = 0.25
	} else if p >= corners {
		inset = 0
	}
	shares := [2]float32{inset, 1 - inset}
	row, col := p.pair()/kernel.Lanes, p.pair()%kernel.Lanes
	for axis := range from {
		from[axis] = eyes.Min[axis] + float32((eyes.Max[axis]-eyes.Min[axis])*shares[row>>axis&1])
		to[axis] = target.Min[axis] + float32((target.Max[axis]-target.Min[axis])*shares[col>>axis&1])
	}
	return from, to
}

// isOpen reports whether a line meets no occluder.
func (s *search) isOpen(eyes, target *geom.Box, line probe) bool {
	from, to := line.ends(eyes, target)
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	return !s.index.AnyTouched(&path, func(o int32) bool { return s.blocks(o, &from, &to) })
}

func (s *search) blocks(occluder int32, from, to *mgl32.Vec3) bool {
	o := &s.occluders.Occluders[occluder]
	return s.isThere(o) && s.occluders.Blocks(o, from, to)
}

// isThere is false for an occluder whose door is open.
func (s *search) isThere(o *kernel.Occluder) bool {
	return o.ID == NoDoor || int(o.ID/64) < len(s.closed) && s.closed[o.ID/64]>>(o.ID%64)&1 != 0
}

// follow tries the occluders that a line meets, until the wanted pairs are hidden. It
// reports whether the line meets any.
func (s *search) follow(line probe, wanted uint64) (met bool) {
	from, to := line.ends(s.eyes, s.target)
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	s.index.AnyTouched(&path, func(o int32) bool {
		if (!met || s.isUntried(uint16(o))) && s.blocks(o, &from, &to) {
			met = true
			s.try(uint16(o))
		}
		return s.live&wanted == 0
	})
	s.closeGates()
	return met
}

// tryAllBetween tries every occluder that may lie between a pair of pieces.
func (s *search) tryAllBetween(pair int) {
	from, to := (middles + probe(pair)).ends(s.eyes, s.target)
	half := widest(s.eyes, s.target).Mul(0.5)
	path := kernel.NewSweep(&from, &to, &half)
	s.index.AnyTouched(&path, func(o int32) bool {
		s.try(uint16(o))
		return s.live>>pair&1 == 0
	})
	s.closeGates()
}

// widest returns the larger of two boxes' half sizes along each axis.
func widest(a, b *geom.Box) mgl32.Vec3 {
	one, other := a.Half(), b.Half()
	return mgl32.Vec3{max(one[0], other[0]), max(one[1], other[1]), max(one[2], other[2])}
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
	if s.live == 0 || !s.isUntried(occluder) {
		return
	}
	o, try := &s.occluders.Occluders[occluder], s.triedCount
	s.tried[try], s.triedCount = occluder, try+1
	verdicts := s.verdicts[:o.End-o.First]
	kernel.ClassifyWedges(s.occluders.Wedges, s.doubts[o.First:o.End], &s.rows.Eyes, &s.cols.Bodies, s.live, verdicts)

	// Of the pairs whose lines may hit the occluder: those with a line that may miss one
	// of its wedges, and those for which two or more wedges may be missed.
	touched, one, several := s.live, uint64(0), uint64(0)
	for _, v := range verdicts {
		touched, one, several = touched&v.MayHit, one|v.MayMiss, several|one&v.MayMiss
	}
	s.hide(touched&^one, try)
	for i := 0; i < len(verdicts) && touched&one&^several != 0 && s.escapeCount < len(s.escapes); i++ {
		if pairs, wedge := verdicts[i].MayMiss&touched&^several, o.First+int32(i); pairs != 0 && s.posts[wedge].axis >= 0 {
			s.escapes[s.escapeCount] = escape{wedge: wedge, try: int32(try), pairs: pairs}
			s.escapeCount++
		}
	}
}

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

// closeGates tries the gates between each new post and those before it.
func (s *search) closeGates() {
	if s.live == 0 || s.measured == s.escapeCount {
		return
	}
	// The kernel looks both ways between two cells. Here both ways are the same lines.
	s.rows.Bodies, s.cols.Eyes = s.rows.Eyes, s.cols.Bodies
	for ; s.measured < s.escapeCount && s.live != 0; s.measured++ {
		e := &s.escapes[s.measured]
		if e.pairs &= s.live; e.pairs == 0 {
			continue
		}
		at := &s.posts[e.wedge]
		across, rowAbove := kernel.PastEdge(&s.occluders.Wedges[e.wedge], &s.rows.Eyes, &s.cols.Bodies)
		e.pairs, e.left = e.pairs&across, at.leftOf(rowAbove)
		for i := range s.measured {
			if other := &s.escapes[i]; s.posts[other.wedge].axis == at.axis {
				s.closeGate(e, other)
				s.closeGate(other, e)
			}
		}
	}
}

func (s *search) closeGate(left, right *escape) {
	if pairs := left.pairs & left.left & right.pairs &^ right.left & s.live; pairs != 0 {
		var between kernel.Gate
		setGate(&between, &s.posts[left.wedge], &s.posts[right.wedge])
		hidden := kernel.HeadsBack(&between, &s.rows, &s.cols, pairs)
		s.hide(hidden, int(left.try))
		s.hide(hidden, int(right.try))
	}
}
