package solid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// air is the chambers of air, and the ways from each to the next. It runs against the lines of
// sight, from what may be seen towards the eyes. A chamber's ways are found when they are first
// asked for.
type air struct {
	partition
	clipper
	strips     clipper // for isAir, while the other is in use
	shell      *Shell
	facets     []Face // of the curves, which close the air as brushes do
	facetIndex kernel.Index
	hull       geom.Hull
	sides      []geom.HalfSpace
	beyond     []int32 // for each side, the node that lies beyond it
}

// way is the open part of a polygon that lies in one chamber.
type way struct {
	to     int32
	area   float32
	bounds geom.Box
	plane  geom.HalfSpace // it faces into the chamber
}

// mostNodes bounds the work on one map, for each face of its shell. Released maps need under four.
const mostNodes = 16

func (s *Shell) newAir(curves []geom.Triangle, eyes []mgl32.Vec3) *air {
	a := &air{clipper: clipper{solidSet: s.solids}, strips: clipper{solidSet: s.solids}, shell: s}
	for i := range curves {
		t := &curves[i]
		corners := geom.Polygon{geom.Widen(&t[0]), geom.Widen(&t[1]), geom.Widen(&t[2])}
		if normal := corners[1].Minus(corners[0]).Cross(corners[2].Minus(corners[0])); normal.Length() > leastDoubleArea {
			normal = normal.Times(1 / normal.Length())
			a.facets = append(a.facets, Face{geom.HalfSpace{Normal: normal, Dist: normal.Dot(corners[0])}, corners, geom.BoundsOf(corners), NoBrush})
		}
	}
	a.facetIndex = kernel.NewIndex(len(a.facets), func(i int) *geom.Box { return &a.facets[i].Bounds })
	a.partition = newPartition(eyes, s.faces, a.facets)
	return a
}

// waysFrom returns the ways from a face into the air in front of it.
func (a *air) waysFrom(f *Face) []way {
	// These start a little way out, so that a face in a slit has none.
	a.Reset()
	return a.appendWays(nil, 0, a.Moved(f.Corners, f.Plane.Normal.Times(geom.Snap+geom.Margin)), f.Corners[0], f.Plane)
}

// waysOut returns the ways out of a chamber. It fails if they are not known, and sight may
// then come into the chamber from anywhere.
func (a *air) waysOut(chamber int32) (ways []way, known bool) {
	if n := &a.nodes[chamber]; n.isLeft {
		return n.ways, true
	}
	if len(a.nodes) > mostNodes*(len(a.shell.faces)+len(a.facets)) || !a.loadSides(chamber) {
		return nil, false
	}
	bounds, inner := a.hull.Bounds(), a.hull.Inner()
	for i := range a.sides {
		a.Reset()
		if side := a.Within(a.Across(&a.sides[i], &bounds), a.sides, geom.OnPlane/8); side != nil {
			ways = a.appendWays(ways, a.beyond[i], side, inner, a.sides[i])
		}
	}
	a.nodes[chamber].ways, a.nodes[chamber].isLeft = ways, true
	return ways, true
}

// loadSides fills a.hull and a.sides. It fails for a chamber that reaches the space round the map.
func (a *air) loadSides(chamber int32) bool {
	a.buildHull(&a.hull, chamber, &a.shell.Space)
	a.sides, a.beyond = a.sides[:0], a.beyond[:0]
	for side := range a.hull.Faces {
		if side.Plane < 0 {
			return false
		}
		a.sides, a.beyond = append(a.sides, side.HalfSpace), append(a.beyond, int32(side.Plane))
	}
	return len(a.sides) > 0
}

// appendWays appends the ways through a polygon in a plane, for someone who comes from a point
// behind it. It looks for chambers under one node.
func (a *air) appendWays(ways []way, under int32, polygon geom.Polygon, from geom.XYZ, plane geom.HalfSpace) []way {
	a.pieces = append(a.pieces[:0], polygon)
	bounds := geom.BoundsOf(polygon).Grown(2 * geom.Snap)
	a.near = a.facetIndex.AppendNear(a.near[:0], &bounds)
	for i := 0; i < len(a.near) && len(a.pieces) > 0; i++ {
		// A facet stops the sight that comes to its front, so it closes the ways from behind it.
		if f := &a.facets[a.near[i]]; f.Plane.Normal.Dot(plane.Normal) > -0.5 || f.Plane.Distance(from) < 0 {
			rims := rimsOf((*[3]geom.XYZ)(f.Corners), f.Plane.Normal)
			front := geom.HalfSpace{Normal: f.Plane.Normal, Dist: f.Plane.Dist + geom.Snap}
			slab := [...]geom.HalfSpace{front, f.Plane.Turned(), rims[0], rims[1], rims[2]}
			a.subtractGrown(&solid{sides: slab[:], bounds: f.Bounds.Grown(geom.Snap)})
		}
	}
	a.scratch.Reset()
	first := len(ways)
	for _, piece := range a.pieces {
		a.visit(under, piece, func(chamber int32, part geom.Polygon) {
			if !a.isAir(part, plane.Normal) {
				return
			}
			i := slices.IndexFunc(ways[first:], func(w way) bool { return w.to == chamber })
			if i < 0 {
				i, ways = len(ways)-first, append(ways, way{to: chamber, bounds: geom.EmptyBox(), plane: plane})
			}
			ways[first+i].area += float32(part.Area())
			ways[first+i].bounds.Add(new(geom.BoundsOf(part)))
		})
	}
	return ways
}

// isAir reports whether part of a polygon, which lies in one chamber, is in the air and wide
// enough to count.
func (a *air) isAir(part geom.Polygon, normal geom.XYZ) bool {
	var sum geom.XYZ
	for _, corner := range part {
		sum = sum.Plus(corner)
	}
	middle := sum.Times(1 / float64(len(part)))
	width := part.Width(normal)
	if width < 2*geom.Snap || a.hold(middle) || a.shell.outside.seals(middle) {
		return false
	}
	// Where a curve runs into a wall at a slight angle, a chamber's side overhangs it by a strip that
	// lies along the wall. Only narrow parts are worth that check.
	const narrow = 8
	if width > narrow {
		return true
	}
	c := &a.strips
	c.Reset()
	c.near, c.pieces = c.index.AppendNear(c.near[:0], new(geom.BoundsOf(part).Grown(geom.Snap))), append(c.pieces[:0], part)
	c.eachOf(c.near, c.boundsOf, func(i int32) { c.subtractGrown(&c.solids[i]) })
	return len(c.pieces) > 0
}
