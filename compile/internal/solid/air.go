package solid

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// air is the chambers of air, and the ways from each to the next. It runs against the lines of
// sight, from what may be seen towards the eyes. A chamber's ways are found when they are first
// asked for.
type air struct {
	shell      *Shell
	reach      Reach
	root       *node
	facets     []Face // of the curves, which close the air as brushes do
	facetIndex kernel.Index

	scouts   []*scout // one for each thread
	explored int      // chambers
}

// chamber is what the floods know of a leaf of the partition.
type chamber struct {
	*node
	ways       []way
	isExplored bool // its ways have been looked for
	isUnknown  bool // they were not found, so sight may come into it from anywhere
	hollowMarks
	flowMarks
}

// way is the open part of a polygon that lies in one chamber.
type way struct {
	to     *node
	area   float32
	bounds geom.Box
	plane  geom.HalfSpace // it faces into the chamber
}

// chamber returns the chamber that a way leads to. It is not safe for concurrent use.
func (w *way) chamber() *chamber {
	if w.to.chamber == nil {
		w.to.chamber = &chamber{node: w.to}
	}
	return w.to.chamber
}

// mostChambers bounds the work on one map, for each face of its shell. Released maps need under one.
const mostChambers = 4

func (s *Shell) newAir(curves []geom.Triangle, players *Players, threads int) *air {
	a := &air{shell: s, reach: players.Reach}
	corners := make(geom.Polygon, 0, 3*len(curves))
	for i := range curves {
		corners = append(corners, geom.Widen(&curves[i][0]), geom.Widen(&curves[i][1]), geom.Widen(&curves[i][2]))
		t := corners[3*i:]
		if normal := t[1].Minus(t[0]).Cross(t[2].Minus(t[0])); normal.Length() > leastDoubleArea {
			normal = normal.Times(1 / normal.Length())
			a.facets = append(a.facets, Face{geom.HalfSpace{Normal: normal, Dist: normal.Dot(t[0])}, t, geom.BoundsOf(t), NoBrush})
		}
	}
	a.facetIndex = kernel.NewIndex(len(a.facets), func(i int) *geom.Box { return &a.facets[i].Bounds })
	a.root = newPartition(players.Eyes, s.faces, a.facets)
	for range parallel.Threads(threads) {
		a.scouts = append(a.scouts, &scout{air: a, clipper: clipper{solidSet: s.solids}, strips: clipper{solidSet: s.solids}})
	}
	return a
}

// scout finds ways. Each thread has its own.
type scout struct {
	*air
	divider
	clipper
	strips clipper // for isAir, while the other is in use
	hull   geom.Hull
	sides  []geom.HalfSpace
	beyond []*node // for each side, the node that lies beyond it
	nodes  []*node
	found  []way
	planes []geom.Plane
}

// each shares jobs 0 to count-1 among the scouts. A job takes microseconds, so a few are not worth a thread.
func (a *air) each(ctx context.Context, count int, do func(s *scout, job int)) {
	const batch = 8
	var started atomic.Int32
	parallel.Do(len(a.scouts), (count+batch-1)/batch, func() func(int) {
		s := a.scouts[started.Add(1)-1]
		return func(n int) {
			for job := n * batch; job < min((n+1)*batch, count) && ctx.Err() == nil; job++ {
				do(s, job)
			}
		}
	})
}

// explore finds the ways out of some chambers, each of which is listed once. If stopAtPlayers is set, those
// that players reach are marked instead.
func (a *air) explore(ctx context.Context, chambers []*chamber, stopAtPlayers bool) {
	a.explored += len(chambers)
	isTooMany := a.explored > mostChambers*(len(a.shell.faces)+len(a.facets))
	a.each(ctx, len(chambers), func(s *scout, i int) {
		switch c := chambers[i]; {
		case isTooMany || !s.loadSides(c.node):
			c.isExplored, c.isUnknown = true, true
		case stopAtPlayers && s.isReached():
			c.isReached = true
		case !c.isExplored:
			c.isExplored, c.ways = true, s.waysOut()
		}
	})
}

// waysFrom returns the ways from a face into the air in front of it.
func (s *scout) waysFrom(f *Face) []way {
	// These start a little way out, so that a face in a slit has none.
	s.Reset()
	s.near = s.facetIndex.AppendNear(s.near[:0], new(f.Bounds.Grown(4*geom.Snap)))
	s.found = s.appendWays(s.found[:0], s.root, s.Moved(f.Corners, f.Plane.Normal.Times(geom.Snap+geom.Margin)), f.Corners[0], f.Plane)
	return slices.Clone(s.found)
}

// loadSides makes a chamber the one in hand. It fails for one that reaches the space round the map.
func (s *scout) loadSides(leaf *node) bool {
	s.nodes, s.sides, s.beyond = leaf.buildHull(&s.hull, &s.shell.Space, s.nodes[:0]), s.sides[:0], s.beyond[:0]
	for side := range s.hull.Faces {
		if side.Plane < 0 {
			return false
		}
		s.sides, s.beyond = append(s.sides, side.HalfSpace), append(s.beyond, s.nodes[side.Plane])
	}
	return len(s.sides) > 0
}

// isReached reports whether players' eyes come into the chamber in hand.
func (s *scout) isReached() bool {
	s.planes = s.planes[:0]
	for i := range s.sides {
		s.planes = append(s.planes, s.sides[i].Narrow())
	}
	for low, high := range s.reach(s.hull.Bounds()) {
		if enter, leave := partWithin(s.planes, geom.Widen(&low), geom.Widen(&high)); enter < leave {
			return true
		}
	}
	return false
}

// waysOut returns the ways out of the chamber in hand.
func (s *scout) waysOut() []way {
	bounds, inner := s.hull.Bounds(), s.hull.Inner()
	s.found, s.near = s.found[:0], s.facetIndex.AppendNear(s.near[:0], new(bounds.Grown(2*geom.Snap)))
	s.near = slices.DeleteFunc(s.near, func(i int32) bool {
		return slices.ContainsFunc(s.sides, func(side geom.HalfSpace) bool {
			least, _ := side.Span(s.facets[i].Corners)
			return least > facetReach
		})
	})
	for i := range s.sides {
		s.Reset()
		if side := s.Within(s.Across(&s.sides[i], &bounds), s.sides, geom.OnPlane/8); side != nil {
			s.found = s.appendWays(s.found, s.beyond[i], side, inner, s.sides[i])
		}
	}
	return slices.Clone(s.found)
}

// facetReach is how far from a facet a way may be for the facet to close it.
const facetReach = 4 * geom.Snap

// appendWays appends the ways through a polygon in a plane, for someone who comes from a point
// behind it. It looks for chambers under one node, and for facets in s.near.
func (s *scout) appendWays(ways []way, under *node, polygon geom.Polygon, from geom.XYZ, plane geom.HalfSpace) []way {
	s.Start(polygon)
	bounds := s.Pieces[0].Bounds.Grown(2 * geom.Snap)
	for i := 0; i < len(s.near) && len(s.Pieces) > 0; i++ {
		f := &s.facets[s.near[i]]
		if !f.Bounds.Touches(&bounds) || !s.Touch(new(f.Bounds.Grown(2*geom.Snap))) {
			continue
		}
		least, most := plane.Span(f.Corners)
		// A facet stops the sight that comes to its front, so it closes the ways from behind it.
		if least < facetReach && most > -facetReach && (f.Plane.Normal.Dot(plane.Normal) > -0.5 || f.Plane.Distance(from) < 0) {
			rims := rimsOf((*[3]geom.XYZ)(f.Corners), f.Plane.Normal)
			front := geom.HalfSpace{Normal: f.Plane.Normal, Dist: f.Plane.Dist + geom.Snap}
			slab := [...]geom.HalfSpace{front, f.Plane.Turned(), rims[0], rims[1], rims[2]}
			s.subtractGrown(&solid{sides: slab[:], bounds: f.Bounds.Grown(geom.Snap)})
		}
	}
	s.scratch.Reset()
	first := len(ways)
	for _, piece := range s.Pieces {
		s.visit(under, piece.Corners, func(leaf *node, part geom.Polygon) {
			if !s.isAir(part, plane.Normal) {
				return
			}
			i := slices.IndexFunc(ways[first:], func(w way) bool { return w.to == leaf })
			if i < 0 {
				i, ways = len(ways)-first, append(ways, way{to: leaf, bounds: geom.EmptyBox(), plane: plane})
			}
			ways[first+i].area += float32(part.Area())
			ways[first+i].bounds.Add(new(geom.BoundsOf(part)))
		})
	}
	return ways
}

// isAir reports whether part of a polygon, which lies in one chamber, is in the air and wide
// enough to count.
func (s *scout) isAir(part geom.Polygon, normal geom.XYZ) bool {
	var sum geom.XYZ
	for _, corner := range part {
		sum = sum.Plus(corner)
	}
	middle := sum.Times(1 / float64(len(part)))
	width := part.Width(normal)
	if width < 2*geom.Snap-geom.Seam || s.hold(middle) || s.shell.outside.seals(middle) {
		return false
	}
	// Where a curve runs into a wall at a slight angle, a chamber's side overhangs it by a strip that
	// lies along the wall. Only narrow parts are worth that check.
	const narrow = 8
	if width > narrow {
		return true
	}
	c := &s.strips
	c.Reset()
	c.Start(part)
	c.near = c.index.AppendNear(c.near[:0], new(c.Pieces[0].Bounds.Grown(geom.Snap)))
	c.eachOf(c.near, c.boundsOf, func(i int32) { c.subtractGrown(&c.solids[i]) })
	return len(c.Pieces) > 0
}
