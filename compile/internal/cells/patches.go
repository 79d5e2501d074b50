package cells

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// The engine stops a player only at the front of a patch, but the heightfield has patches
// as solid from both sides. A passage makes up for that: it is a way through from behind.
type passage struct{ from, to spanRef }

// patchBack is a place where a passage may be.
type patchBack struct {
	behind, ahead mgl32.Vec3 // two origins that are clear of a facet, one on each side
	axis          int        // along which they lie
}

// backsOfPatches returns places all over the map's patches.
func (f *heightfield) backsOfPatches() (backs []patchBack) {
	for n := range f.shapes {
		if f.shapes[n].facets == nil {
			continue
		}
		facets := f.shapes[n].facets()
		for k := range facets {
			backs = f.appendBacks(backs, &facets[k])
		}
	}
	return backs
}

// appendBacks adds places about a player's height apart on one facet.
func (f *heightfield) appendBacks(backs []patchBack, facet *shape) []patchBack {
	const apart, mostAcross = 48, 16
	facing := vec.Abs(facet.front)
	axis := slices.Index(facing[:], max(facing[0], facing[1], facing[2]))
	if axis < 0 || facing[axis] == 0 {
		return backs
	}
	half, middle := f.columnBox()
	var aside mgl32.Vec3
	aside[axis] = (vec.Dot(facing, half) + float32(facing[axis]*f.size[0])) / facet.front[axis]
	u, v, size, centre := (axis+1)%3, (axis+2)%3, facet.Bounds.Size(), facet.Bounds.Centre()
	count := column{min(1+floor(size[u]/apart), mostAcross), min(1+floor(size[v]/apart), mostAcross)}
	for n := range (area{column{1, 1}, count}).all {
		var p mgl32.Vec3
		p[u] = float32(size[u] * ((float32(n.i)-0.5)/float32(count.i) - 0.5))
		p[v] = float32(size[v] * ((float32(n.j)-0.5)/float32(count.j) - 0.5))
		p[axis] = -vec.Dot(facet.front, p) / facet.front[axis]
		p = p.Add(centre).Sub(mgl32.Vec3{2: middle})
		backs = append(backs, patchBack{p.Sub(aside), p.Add(aside), axis})
	}
	return backs
}

// passPatches takes the flood through patches at the places that it has got behind. It
// reports whether it has passed any.
func (f *flood) passPatches() bool {
	before := len(f.passages)
	f.backs = slices.DeleteFunc(f.backs, func(b patchBack) bool {
		tile, _ := f.locate(f.columnAt(b.behind))
		if tile < 0 || f.tiles[tile] == nil {
			return tile < 0
		}
		from, found := f.holding(b.behind)
		if found && from.reached() {
			f.pass(from, b)
		}
		return !found || from.reached()
	})
	return len(f.passages) > before
}

// holding returns the span that holds an origin, or misses it by less than a step.
func (f *heightfield) holding(p mgl32.Vec3) (spanRef, bool) {
	c, z, step := f.columnAt(p), toHeight(p[2]), toHeight(f.player.Step)
	spans := f.spans(c)
	for n := range spans {
		if s := &spans[n]; s.lo-step <= z && z <= s.hi+step && s.lo < s.hi {
			return spanRef{c, s}, true
		}
	}
	return spanRef{}, false
}

// pass adds a passage, if a player behind a facet gets high enough and meets nothing else.
func (f *flood) pass(from spanRef, b patchBack) {
	to, found := f.holding(b.ahead)
	if !found || to.span == from.span {
		return
	}
	// A player passes an upright facet as low as they can, and a level one at the end of each span.
	const inside = unit / 2
	leaves, arrives := max(from.lo, to.lo)+inside, max(from.lo, to.lo)+inside
	if b.axis == 2 && to.lo > from.lo {
		leaves = from.hi - inside
	} else if b.axis == 2 {
		arrives = to.hi - inside
	}
	// Under a patch, the span's own top is cut short.
	highest := max(from.top, from.surface+toHeight(f.rise+f.player.Step))
	start, end := f.centre(from.column).Vec3(leaves.inUnits()), f.centre(to.column).Vec3(arrives.inUnits())
	if leaves > from.top || arrives > min(highest, to.hi) || !f.slides(start, end, b.axis) {
		return
	}
	f.passages = append(f.passages, passage{from, to})
	f.arrive(to, max(arrives, from.top), from.flown+1)
}

// slides reports whether a column's box gets between two origins that lie along an axis.
func (f *heightfield) slides(start, end mgl32.Vec3, axis int) bool {
	half, middle := f.columnBox()
	way := end[axis] - start[axis]
	reach := geom.Abs(way) / 2
	g := clearance{axis: axis, half: half, before: reach, after: reach, way: way}
	g.centre = vec.Lerp(start, end, 0.5).Add(mgl32.Vec3{2: middle})
	ends := geom.BoxAround(start, end)
	for c := range (area{f.columnAt(ends.Min), f.columnAt(ends.Max)}).all {
		f.narrow(&g, c)
	}
	return g.before == reach && g.after == reach
}
