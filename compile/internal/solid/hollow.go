package solid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Mappers leave much air that nobody can see into: behind a panel, under a stair, between
// a room's trim and its outer wall. They put caulk on the faces round such a hollow. Those
// faces are not drawn, but no line of sight comes to them either.

// state is what the flood knows of a chamber.
type state uint8

const (
	unvisited state = iota
	queued
	sealed // it is part of a hollow
	open   // air may join it to an eye
)

// mostNodes bounds the work on one map, for each face of its shell. Past that, no more
// hollows are found. Released maps need under two.
const mostNodes = 16

// hollowFinder tells which faces lie in hollows. It floods the air from a face, chamber by
// chamber, until it comes to an eye or has nowhere left to go.
type hollowFinder struct {
	partition
	clipper
	shell      *Shell
	facets     []Face
	facetIndex kernel.Index
	hull       geom.Hull
	sides      []geom.HalfSpace
	queue      []int32
	chambers   []int32
}

// newHollowFinder takes the facets of the map's curves, which close hollows as brushes do.
func (s *Shell) newHollowFinder(curves []geom.Triangle, eyes []mgl32.Vec3) *hollowFinder {
	h := &hollowFinder{clipper: clipper{solidSet: s.solids}, shell: s}
	for i := range curves {
		t := &curves[i]
		corners := geom.Polygon{geom.Widen(&t[0]), geom.Widen(&t[1]), geom.Widen(&t[2])}
		if normal := corners[1].Minus(corners[0]).Cross(corners[2].Minus(corners[0])); normal.Length() > leastDoubleArea {
			normal = normal.Times(1 / normal.Length())
			h.facets = append(h.facets, Face{geom.HalfSpace{Normal: normal, Dist: normal.Dot(corners[0])}, corners, geom.BoundsOf(corners), NoBrush})
		}
	}
	h.facetIndex = kernel.NewIndex(len(h.facets), func(i int) *geom.Box { return &h.facets[i].Bounds })
	h.partition = newPartition(eyes, s.faces, h.facets)
	return h
}

// inHollow reports whether no air joins a face to an eye.
func (h *hollowFinder) inHollow(f *Face) bool {
	// Within a Snap of a brush the flood finds no air, so it starts further out.
	h.Reset()
	h.queue = h.queue[:0]
	isSealed := h.pass(h.Moved(f.Corners, f.Plane.Normal.Times(geom.Snap+geom.Margin)), f.Corners[0], f.Plane.Normal)
	for next := 0; next < len(h.queue) && isSealed; next++ {
		isSealed = len(h.nodes) < mostNodes*(len(h.shell.faces)+len(h.facets)) && h.leave(h.queue[next])
	}
	for _, chamber := range h.queue {
		if h.nodes[chamber].state = open; isSealed {
			h.nodes[chamber].state = sealed
		}
	}
	return isSealed
}

// leave passes through every face of a chamber. It reports whether the air may still be a
// hollow.
func (h *hollowFinder) leave(chamber int32) bool {
	h.buildHull(&h.hull, chamber, &h.shell.Space)
	h.sides = h.sides[:0]
	for side := range h.hull.Faces {
		if side.Plane < 0 {
			return false // it is the space round the map
		}
		h.sides = append(h.sides, side.HalfSpace)
	}
	bounds, inner := h.hull.Bounds(), h.hull.Inner()
	for i := range h.sides {
		h.Reset()
		if way := h.Within(h.Across(&h.sides[i], &bounds), h.sides, geom.OnPlane/8); way != nil && !h.pass(way, inner, h.sides[i].Normal) {
			return false
		}
	}
	return len(h.sides) > 0
}

// pass queues the chambers that the parts of a polygon lie in which are in the air. It
// reports whether the air may still be a hollow.
func (h *hollowFinder) pass(way geom.Polygon, from, heading geom.XYZ) bool {
	h.pieces = h.pieces[:0]
	h.shell.outside.keepOpen(&h.clipper, way, 0)
	bounds := geom.BoundsOf(way).Grown(2 * geom.Snap)
	h.near = h.index.AppendNear(h.near[:0], &bounds)
	for i := 0; i < len(h.near) && len(h.pieces) > 0; i++ {
		h.subtractGrown(&h.solids[h.near[i]])
	}
	h.near = h.facetIndex.AppendNear(h.near[:0], &bounds)
	for i := 0; i < len(h.near) && len(h.pieces) > 0; i++ {
		// The flood runs against the lines of sight, so a facet stops it from behind.
		if f := &h.facets[h.near[i]]; f.Plane.Normal.Dot(heading) > -0.5 || f.Plane.Distance(from) < 0 {
			rims := rimsOf((*[3]geom.XYZ)(f.Corners), f.Plane.Normal)
			front := geom.HalfSpace{Normal: f.Plane.Normal, Dist: f.Plane.Dist + geom.Snap}
			slab := [...]geom.HalfSpace{front, f.Plane.Turned(), rims[0], rims[1], rims[2]}
			h.subtractGrown(&solid{sides: slab[:], bounds: f.Bounds.Grown(geom.Snap)})
		}
	}
	h.scratch.Reset()
	h.chambers = h.chambers[:0]
	for _, piece := range h.pieces {
		h.chambers = h.appendChambers(h.chambers, 0, piece)
	}
	for _, chamber := range h.chambers {
		switch n := &h.nodes[chamber]; {
		case n.state == open || len(n.eyes) > 0:
			return false
		case n.state == unvisited:
			n.state, h.queue = queued, append(h.queue, chamber)
		}
	}
	return true
}
