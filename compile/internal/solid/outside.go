package solid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// opening is a piece of the border between two leaves.
type opening struct {
	corners geom.Polygon
	node    int32    // in whose plane it lies
	leaves  [2]leaf  // in front of that, and behind it
	next    [2]int32 // the next opening of each of those, or 0
}

// outside tells which leaves of a map's tree no line of sight can enter: the void
// round the map, and hollows that brushes close in. Those block as well as a brush.
//
// The map compiler has marked them, but by rules of its own: it overlooks fine
// cracks, and takes for solid the glass that only a script makes see-through. So we
// flood the open leaves again, and list the gaps where no brush covers their border.
type outside struct {
	tree       mapTree
	solids     *solidSet
	openings   []opening // from 1
	first      []int32   // by leaf
	open, void []bool    // by leaf
	gaps       []Face
	geom.Cutter
}

// mostOpenings bounds the work on a damaged tree. Released maps have under a
// twentieth as many.
const mostOpenings = 1 << 21

// newOutside finds where the leaves border on each other, within some space.
func newOutside(tree mapTree, solids *solidSet, space *geom.Box) *outside {
	o := &outside{tree: tree, solids: solids, openings: make([]opening, 1, 1+4*len(tree)), first: make([]int32, 2*len(tree)), open: make([]bool, 2*len(tree))}
	if len(tree) > 0 {
		f := openingFinder{outside: o, space: space}
		f.visit(0)
	}
	if len(o.openings) > mostOpenings {
		o.tree = nil
	}
	if len(o.tree) > 0 {
		o.void = make([]bool, len(o.open))
		o.spread(&clipper{solidSet: solids}, o.void, []leaf{tree.leafAt(&space.Min)}, func(l leaf, _ *opening) bool { return tree.isOpaque(l) })
	}
	return o
}

// openingFinder walks down the tree and lists the openings in each node's plane.
type openingFinder struct {
	*outside
	scratch geom.Cutter
	space   *geom.Box
	node    int32
	above   []geom.HalfSpace // the space of the node in hand lies behind all these
}

func (f *openingFinder) visit(node int32) {
	plane := f.tree.plane(node)
	f.scratch.Reset()
	border := f.scratch.Across(&plane, f.space)
	for i := len(f.above) - 1; i >= 0 && border != nil; i-- {
		_, border = f.scratch.Split(border, &f.above[i], geom.Seam)
	}
	if border != nil {
		f.node = node
		f.sift(border, [2]leaf{2 * node, 2*node + 1}, 0)
	}
	for side, child := range f.tree[node].Children {
		if child >= 0 && len(f.openings) <= mostOpenings {
			f.above = append(f.above, f.tree.around(node, side))
			f.visit(child)
			f.above = f.above[:len(f.above)-1]
		}
	}
}

// sift takes part of a node's plane down the subtree on one side of it, and then
// down the other, until it has a single leaf on each side.
func (f *openingFinder) sift(p geom.Polygon, at [2]leaf, side int) {
	for ; side < 2; side++ {
		for node := f.tree[at[side]/2].Children[at[side]%2]; node >= 0; node = f.tree[node].Children[at[side]%2] {
			plane := f.tree.plane(node)
			front, back := f.scratch.Split(p, &plane, geom.Seam)
			if front == nil {
				if least, _ := plane.Span(p); least >= -geom.Seam {
					front = p // it lies in this plane too, so in doubt it borders on both sides
				}
			}
			if at[side] = 2 * node; back != nil {
				if front != nil && len(f.openings) <= mostOpenings {
					f.sift(front, at, side)
				}
				p, at[side] = back, 2*node+1
			}
		}
	}
	f.openings = append(f.openings, opening{f.Moved(p, geom.XYZ{}), f.node, at, [2]int32{f.first[at[0]], f.first[at[1]]}})
	f.first[at[0]], f.first[at[1]] = int32(len(f.openings)-1), int32(len(f.openings)-1)
}

// isVoid reports whether a leaf is part of the void round the map.
func (o *outside) isVoid(l leaf) bool { return o.void[l] && o.tree.isOpaque(l) }

// flood opens the leaves that hold some points, and those that a line could reach
// from there. It stops at a gap that leads out into the void, and lists it.
func (o *outside) flood(from []mgl32.Vec3) {
	if len(o.tree) == 0 {
		return
	}
	c := clipper{solidSet: o.solids}
	var starts []leaf
	for i := range from {
		if l := o.tree.leafAt(&from[i]); !o.open[l] && !o.solids.hold(geom.Widen(&from[i])) {
			o.open[l], starts = true, append(starts, l)
		}
	}
	o.spread(&c, o.open, starts, func(beyond leaf, way *opening) bool {
		if !o.isVoid(beyond) {
			return true
		}
		plane := o.tree.around(way.node, kernel.Bit[int](way.leaves[1] == beyond))
		for _, piece := range c.Pieces {
			corners := o.Moved(piece.Corners, plane.Normal.Times(geom.StandOff))
			o.gaps = append(o.gaps, Face{plane, corners, geom.BoundsOf(corners), NoBrush})
		}
		return false
	})
}

// spread marks the leaves that can be reached from some others. At each opening that
// brushes do not wholly cover, it calls enters to ask whether to go through. During
// that call, c.Pieces holds the uncovered parts of the opening.
func (o *outside) spread(c *clipper, marked []bool, from []leaf, enters func(leaf, *opening) bool) {
	for n := 0; n < len(from); n++ {
		marked[from[n]] = true
		for i, side := o.first[from[n]], 0; i != 0; i = o.openings[i].next[side] {
			way := &o.openings[i]
			side = kernel.Bit[int](way.leaves[1] == from[n])
			if beyond := way.leaves[1-side]; !marked[beyond] && !c.covered(way.corners) && enters(beyond, way) {
				marked[beyond], from = true, append(from, beyond)
			}
		}
	}
}

// seals reports whether no line of sight reaches a point.
func (o *outside) seals(at geom.XYZ) bool {
	point := at.Narrow()
	return len(o.tree) > 0 && !o.open[o.tree.leafAt(&point)]
}

// keepOpen adds to c.Pieces the parts of p that lie in the open leaves under a node.
// It reports whether that is all of p, which is then kept in one piece.
func (o *outside) keepOpen(c *clipper, p geom.Polygon, node int32) (whole bool) {
	for len(o.tree) > 0 {
		plane := o.tree.plane(node)
		front, back := c.Split(p, &plane, geom.Seam)
		if front != nil && back != nil {
			before := len(c.Pieces)
			inFront, behind := o.keepSide(c, front, 2*node), o.keepSide(c, back, 2*node+1)
			if inFront && behind {
				c.Pieces = c.Pieces[:before]
				c.Add(p)
			}
			return inFront && behind
		}
		side := int32(kernel.Bit[int](front == nil))
		if o.tree[node].Children[side] < 0 {
			return o.keepSide(c, p, 2*node+side)
		}
		node = o.tree[node].Children[side]
	}
	c.Add(p)
	return true
}

// keepSide is keepOpen for one side of a node, which may be a leaf or another node.
func (o *outside) keepSide(c *clipper, p geom.Polygon, at leaf) (whole bool) {
	if child := o.tree[at/2].Children[at%2]; child >= 0 {
		return o.keepOpen(c, p, child)
	}
	if o.open[at] {
		c.Add(p)
	}
	return o.open[at]
}
