package prover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// A line that hits an occluder has entered the solids by then. If the first face that it
// came to is drawn, sight ends there. So sight gets through only if that first face is a
// leak, and a leak is harmless for any of three reasons, from the cheapest to the dearest:
//
//   - No line from the eyes to the target passes through it from the front.
//   - Each such line has hit the occluder that stops it before it comes to the leak.
//   - Other occluders hide from the eyes the part of the leak that such lines pass through.

// leaksBetween reports whether sight may get from the eyes to the target through a leak.
// The search must just have stopped every line between them.
func (s *search) leaksBetween(eyes, target *geom.Box) bool {
	if len(s.leaks) == 0 {
		return false
	}
	lines := shaft{eyes: eyes, target: target, padding: s.padding}
	for _, o := range s.helped() {
		lines.stopAt(&s.occluders, &s.occluders.Occluders[o])
		s.spend(workPerPlane * len(s.occluders.Occluders[o].Planes))
	}
	last := lines.slice(lines.end)
	from, to, half := eyes.Centre(), last.Centre(), widest(eyes, &last)
	path := kernel.NewSweep(&from, &to, &half)
	return s.anyTouched(&s.leakIndex, &path, func(i int32) bool {
		part, crossed := lines.through(&s.leaks[i])
		s.spend(workPerLeak)
		return crossed && !lines.stopsBefore(&part) && !s.blocked(eyes, &part)
	})
}

// shaft is all the lines from the eyes to the target. A fraction says how far along a
// line a point is, from 0 at the eye to 1 at the target.
type shaft struct {
	eyes, target *geom.Box

	// padding is also how far from its plane a leak is taken to reach. That keeps the undrawn
	// back of a facet from counting as behind that facet.
	padding float32

	// fronts is the faces by which lines can enter the occluders that stop them, each
	// moved back by the padding. A point that is behind them all is in its line's
	// occluder, or past it. So is every point beyond the fraction end.
	fronts     [16]geom.Plane
	frontCount int // more than len(fronts) if they did not fit
	end        float32
}

// stopAt notes that an occluder stops some of the lines.
func (s *shaft) stopAt(set *kernel.OccluderSet, o *kernel.Occluder) {
	for _, plane := range o.Planes {
		s.addFront(plane)
	}
	if o.Planes == nil {
		facet := set.Wedges[o.First].Face
		s.addFront(facet)
		s.addFront(geom.Plane{Normal: facet.Normal.Mul(-1), Dist: -facet.Dist})
	}
}

func (s *shaft) addFront(face geom.Plane) {
	face.Dist -= s.padding
	_, start := heights(&face, s.eyes)
	if start < 0 {
		return // every eye is behind it already
	}
	if s.frontCount < len(s.fronts) {
		s.fronts[s.frontCount] = face
	}
	s.frontCount++
	// The last line to cross it runs between the two corners that are furthest in front.
	_, finish := heights(&face, s.target)
	if finish < 0 {
		s.end = max(s.end, start/(start-finish))
	} else {
		s.end = 1
	}
}

// stopsBefore reports whether every line has come to its occluder before it meets a box.
func (s *shaft) stopsBefore(b *geom.Box) bool {
	if s.frontCount > len(s.fronts) {
		return false
	}
	for i := range s.frontCount {
		if _, most := heights(&s.fronts[i], b); most >= 0 {
			return false
		}
	}
	return true
}

// heights returns the least and the greatest distance of a box's points in front of a plane.
func heights(p *geom.Plane, b *geom.Box) (least, most float32) {
	for axis, n := range p.Normal {
		low, high := float32(n*b.Min[axis]), float32(n*b.Max[axis])
		if n < 0 {
			low, high = high, low
		}
		least, most = least+low, most+high
	}
	return least - p.Dist, most - p.Dist
}

// slice returns a box round the points that are some fraction along the lines.
func (s *shaft) slice(fraction float32) geom.Box {
	return geom.Box{Min: vec.Lerp(s.eyes.Min, s.target.Min, fraction), Max: vec.Lerp(s.eyes.Max, s.target.Max, fraction)}.Grown(s.padding)
}

// through returns a box round the part of a leak that lines may pass through from the
// front, up to s.end, and whether there is any such part.
func (s *shaft) through(l *Leak) (part geom.Box, crossed bool) {
	eyesLow, eyesHigh := heights(&l.Plane, s.eyes)
	targetLow, targetHigh := heights(&l.Plane, s.target)
	depth := s.padding
	if eyesHigh < -depth || targetLow > depth {
		return part, false
	}
	// Each side of a slice moves steadily with the fraction. So does its least and its
	// greatest height over the leak.
	along := fractions{0, s.end}
	along.keepBelowZero(eyesLow-depth, targetLow-depth)
	along.keepBelowZero(-eyesHigh-depth, -targetHigh-depth)
	for axis := range 3 {
		low, high := l.Bounds.Min[axis]-s.padding, l.Bounds.Max[axis]+s.padding
		along.keepBelowZero(s.eyes.Min[axis]-high, s.target.Min[axis]-high)
		along.keepBelowZero(low-s.eyes.Max[axis], low-s.target.Max[axis])
	}
	if along.first > along.last {
		return part, false
	}
	part = s.slice(along.first)
	last := s.slice(along.last)
	part.Add(&last)
	part = part.Within(&l.Bounds)
	return part, !part.Empty()
}

// fractions is a stretch of a line, or of the shaft. It is empty if first is past last.
type fractions struct{ first, last float32 }

// keepBelowZero keeps the part where a quantity is not above 0. The quantity changes
// steadily from start, at the eyes, to finish, at the target.
func (f *fractions) keepBelowZero(start, finish float32) {
	switch {
	case start > 0 && finish > 0:
		f.last = -1
	case start > 0:
		f.first = max(f.first, start/(start-finish))
	case finish > 0:
		f.last = min(f.last, start/(start-finish))
	}
}

// widest returns the larger of two boxes' half sizes along each axis.
func widest(a, b *geom.Box) mgl32.Vec3 {
	one, other := a.Half(), b.Half()
	return mgl32.Vec3{max(one[0], other[0]), max(one[1], other[1]), max(one[2], other[2])}
}
