package proof

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// walls is some of a scene's brushes, which no player overlaps.
type walls []*kernel.Occluder

// appendWalls appends the brushes that may reach into a box.
func appendWalls(among walls, s *kernel.Scene, b *geom.Box) walls {
	centre, half := b.Centre(), b.Half()
	s.AnyNear(kernel.NewSweep(&centre, &centre, &half), func(o *kernel.Occluder) bool {
		if o.Planes != nil {
			among = append(among, o)
		}
		return false
	})
	return among
}

// fitter finds where a body fits among walls. Each thread has its own.
type fitter struct {
	body geom.Box
	near walls
	free geom.Box
}

const (
	// overlap is how far a body may reach into a wall without being moved out. Every
	// body touches its floor, and moving it by so little would gain nothing.
	overlap = 2.25

	// These bound the work on a box among many small brushes.
	mostSplits, mostWalls = 4, 16
)

// fitAll returns a box round those origins at which the engine lets a body stand
// among the walls. It is empty if there are none.
func (f *fitter) fitAll(among walls, origins, body geom.Box) geom.Box {
	f.body, f.free, f.near = body.Grown(-geom.Skin), geom.EmptyBox(), f.near[:0]
	f.fit(among, origins, mostSplits)
	return f.free
}

// fit adds to f.free the origins at which the body is clear of the walls.
//
// A wall made of several brushes may shut off a side of the box although no one brush
// does. So where several brushes are near, the box is halved and each half is tried
// alone. Each brush keeps out the origins within a body's size of it, so halves
// smaller than the body would gain nothing.
func (f *fitter) fit(among walls, origins geom.Box, splits int) {
	start := len(f.near)
	for _, o := range among {
		if f.reaches(o, &origins) {
			if origins = f.outside(o, origins); origins.Empty() {
				f.near = f.near[:start]
				return
			}
			if f.reaches(o, &origins) {
				f.near = append(f.near, o)
			}
		}
	}
	axis, most := 0, float32(0)
	for a := range 3 {
		if ratio := (origins.Max[a] - origins.Min[a]) / (f.body.Max[a] - f.body.Min[a] + 2*overlap); ratio > most {
			axis, most = a, ratio
		}
	}
	if near := f.near[start:]; len(near) < 2 || len(near) > mostWalls || splits == 0 || most <= 1 {
		f.free.Add(&origins)
	} else {
		halves := [2]geom.Box{origins, origins}
		middle := (origins.Min[axis] + origins.Max[axis]) / 2
		halves[0].Max[axis], halves[1].Min[axis] = middle, middle
		for _, half := range halves {
			if !f.free.Contains(&half) {
				f.fit(near, half, splits-1)
			}
		}
	}
	f.near = f.near[:start]
}

// reaches reports whether a body may overlap a brush by more than overlap.
func (f *fitter) reaches(o *kernel.Occluder, origins *geom.Box) bool {
	for axis := range origins.Min {
		if origins.Min[axis]+f.body.Min[axis]+overlap > o.Bounds.Max[axis] || origins.Max[axis]+f.body.Max[axis]-overlap < o.Bounds.Min[axis] {
			return false
		}
	}
	if o.IsBox {
		return true
	}
	for i := range o.Planes {
		if p := &o.Planes[i]; p.Least(origins)+p.Least(&f.body)+overlap > p.Dist {
			return false
		}
	}
	return true
}

// outside returns the box round the origins at which the body is wholly in front
// of one of a brush's planes. That is the engine's own test.
func (f *fitter) outside(o *kernel.Occluder, origins geom.Box) geom.Box {
	free := geom.EmptyBox()
	for i := range o.Planes {
		p := &o.Planes[i]
		spare := p.Least(&f.body) + p.Least(&geom.Box{Min: origins.Max, Max: origins.Min}) - p.Dist
		if spare < 0 {
			continue
		}
		part := origins
		for axis, n := range p.Normal {
			if n > 0 {
				part.Min[axis] = max(part.Min[axis], part.Max[axis]-spare/n)
			} else if n < 0 {
				part.Max[axis] = min(part.Max[axis], part.Min[axis]-spare/n)
			}
		}
		free.Add(&part)
	}
	return free
}

// widen returns a box round all that lies within some distance of the points in
// b, by a straight line that passes through no wall.
func (w walls) widen(b geom.Box, distance float32) geom.Box {
	wide := b.Grown(distance)
	for _, o := range w {
		// Only a box that spans the whole of a side is sure to stop every line to it.
		for axis := 0; axis < 3 && o.IsBox; axis++ {
			wall, across := o.Bounds.Grown(-2*geom.Skin), wide
			across.Min[axis], across.Max[axis] = wall.Min[axis], wall.Max[axis]
			switch {
			case !wall.Contains(&across):
			case wall.Min[axis] >= b.Max[axis]:
				wide.Max[axis] = min(wide.Max[axis], wall.Min[axis])
			case wall.Max[axis] <= b.Min[axis]:
				wide.Min[axis] = max(wide.Min[axis], wall.Max[axis])
			}
		}
	}
	return wide
}
