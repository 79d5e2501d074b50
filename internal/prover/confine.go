package prover

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Confine cuts back a box of places for a body that starts in from, and cannot leave the
// box or pass through a wall. Each side moves in to a solid that closes the box right across.
// It takes the work that it does out of allowed. If that runs out, it makes no more cuts.
func (p *BoxProver) Confine(allowed *Work, within geom.Box, from, body *geom.Box) geom.Box {
	if *allowed <= 0 || !isSane(&within) {
		return within
	}
	work := newMeter(*allowed)
	// A cut makes the box narrower, so a wall that fell short may now close it.
	for before := geom.EmptyBox(); within != before; {
		before = within
		swept := within.Plus(body)
		centre, half := swept.Centre(), swept.Half()
		still := kernel.NewSweep(&centre, &centre, &half)
		work.anyTouched(&p.index, &still, func(i int32) bool {
			if o := &p.occluders.Occluders[i]; o.ID == NoDoor && work.spend(workPerPlane*len(o.Planes)) {
				for side := range o.Planes {
					cutAt(&within, from, body, o.Planes, side)
				}
			}
			return false
		})
	}
	work.settle(allowed)
	return within
}

// cutAt cuts a box at one side of a solid, if that side faces from along an axis and
// every body that came up to it would touch it.
func cutAt(within, from, body *geom.Box, solid []geom.Plane, side int) {
	face, axis := &solid[side], 0
	for axis < 3 && geom.Abs(face.Normal[axis]) != 1 {
		axis++
	}
	if axis == 3 {
		return
	}
	at := float32(face.Dist * face.Normal[axis])
	cut := *within
	if face.Normal[axis] > 0 && at < from.Min[axis] {
		cut.Min[axis] = min(from.Min[axis], at-body.Min[axis]-geom.Skin)
	} else if face.Normal[axis] < 0 && at > from.Max[axis] {
		cut.Max[axis] = max(from.Max[axis], at-body.Max[axis]+geom.Skin)
	}
	if cut.Contains(within) {
		return
	}

	// Every body in the box overlaps this patch of the side's plane.
	var patch geom.Box
	for a := range patch.Min {
		middle := (within.Min[a] + body.Min[a] + within.Max[a] + body.Max[a]) / 2
		patch.Min[a], patch.Max[a] = min(middle, within.Min[a]+body.Max[a]-overlap), max(middle, within.Max[a]+body.Min[a]+overlap)
	}
	patch.Min[axis], patch.Max[axis] = at, at
	for other := range solid {
		if _, most := heights(&solid[other], &patch); other != side && most > 0 {
			return
		}
	}
	*within = within.Within(&cut)
}

// overlap is by how much a body must overlap a wall for the wall to be sure to stop it. A body
// that only grazes the wall's edge may slip past, since engines round positions.
const overlap = 1
