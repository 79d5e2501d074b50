package prover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// probe names one line between two boxes, in a way that still holds when they move.
type probe uint16

const (
	noProbe probe = 0
	centres probe = 1  // from the centre of one box to that of the other
	corners probe = 64 // plus a pair: between the outer corners of its pieces
)

func (p probe) pair() int { return int(p % 64) }

func (p probe) ends(eyes, target *geom.Box) (from, to mgl32.Vec3) {
	if p < corners {
		return eyes.Centre(), target.Centre()
	}
	from, to = eyes.Min, target.Min
	row, col := p.pair()/kernel.Lanes, p.pair()%kernel.Lanes
	for axis := range from {
		if row>>axis&1 != 0 {
			from[axis] = eyes.Max[axis]
		}
		if col>>axis&1 != 0 {
			to[axis] = target.Max[axis]
		}
	}
	return from, to
}

// scene is a prover's occluders, with some doors closed, for the length of one call.
type scene struct {
	*BoxProver
	closed []uint64
	meter
}

// isThere is false for an occluder whose door is open.
func (s *scene) isThere(o *kernel.Occluder) bool {
	return o.ID == NoDoor || int(o.ID/64) < len(s.closed) && s.closed[o.ID/64]>>(o.ID%64)&1 != 0
}

// isOpen reports whether a line meets no occluder.
func (s *scene) isOpen(eyes, target *geom.Box, line probe) bool {
	from, to := line.ends(eyes, target)
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	return !s.anyTouched(&s.index, &path, func(o int32) bool { return s.blocks(o, &from, &to) })
}

// blocks takes an occluder whose bounds a line touches, and reports whether the line meets
// it. The answer only steers the search, so for a box the bounds will do.
func (s *scene) blocks(occluder int32, from, to *mgl32.Vec3) bool {
	o := &s.occluders.Occluders[occluder]
	return s.isThere(o) && (o.IsBox || s.meets(o, from, to))
}

// meets reports whether a line meets an occluder. A solid has fewer planes than wedges.
func (s *scene) meets(o *kernel.Occluder, from, to *mgl32.Vec3) bool {
	if o.Planes == nil {
		s.spend(workPerPlane * int(o.End-o.First))
		return s.occluders.Blocks(o, from, to)
	}
	s.spend(workPerPlane * len(o.Planes))
	inside := fractions{0, 1}
	for i := 0; i < len(o.Planes) && inside.first <= inside.last; i++ {
		p := &o.Planes[i]
		inside.keepBelowZero(p.Distance(from[0], from[1], from[2])-geom.Skin, p.Distance(to[0], to[1], to[2])-geom.Skin)
	}
	return inside.first <= inside.last
}

// follow tries the occluders that a line meets, until the wanted pairs are hidden. It
// reports whether the line meets any.
func (s *search) follow(line probe, wanted uint64) (met bool) {
	from, to := line.ends(&s.eyes, &s.target)
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	s.anyTouched(&s.index, &path, func(o int32) bool {
		if (!met || s.isUntried(uint16(o))) && s.blocks(o, &from, &to) {
			met = true
			s.try(uint16(o))
		}
		return s.live&wanted == 0
	})
	s.closeGates()
	return met
}
