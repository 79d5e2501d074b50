package solid

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// clipper takes brushes out of polygons. Each thread has its own.
type clipper struct {
	*solidSet
	geom.Remains
	near  []int32
	grown []geom.HalfSpace
}

// covered reports whether brushes cover all of a polygon.
func (c *clipper) covered(p geom.Polygon) bool {
	c.Reset()
	c.Start(p)
	bounds := c.Pieces[0].Bounds.Grown(geom.Skin)
	c.near = c.index.AppendNear(c.near[:0], &bounds)
	c.eachOf(c.near, c.boundsOf, func(i int32) { c.subtract(&c.solids[i], geom.Skin/2) })
	return len(c.Pieces) == 0
}

// eachOf calls subtract on each of some shapes, until no piece is left. Every shape cuts the pieces
// into more, and each later one would have to look at them all. So where there are many, as on a floor
// with thousands of crates, the pieces are first halved, and each half meets only the shapes near it.
func (c *clipper) eachOf(shapes []int32, boundsOf func(int32) *geom.Box, subtract func(int32)) {
	const few = 48
	if len(shapes) > few && len(c.Pieces) > 0 {
		extent := geom.EmptyBox()
		for i := range c.Pieces {
			extent.Add(&c.Pieces[i].Bounds)
		}
		size := extent.Size()
		axis := slices.Index(size[:], slices.Max(size[:]))
		middle := extent.Centre()[axis]
		before := slices.DeleteFunc(slices.Clone(shapes), func(i int32) bool { return boundsOf(i).Max[axis] < middle-2*geom.Snap })
		behind := slices.DeleteFunc(slices.Clone(shapes), func(i int32) bool { return boundsOf(i).Min[axis] > middle+2*geom.Snap })
		if len(before)+len(behind) < len(shapes)*3/2 && size[axis] > 1 {
			plane := geom.HalfSpace{Normal: geom.BoxNormals[2*axis+1], Dist: float64(middle)}
			var halves [2][]geom.Piece
			for _, piece := range c.Pieces {
				front, back := c.Split(piece.Corners, &plane, geom.Snap)
				for side, part := range [...]geom.Polygon{front, back} {
					if part != nil {
						halves[side] = append(halves[side], geom.Piece{Corners: part, Bounds: geom.BoundsOf(part)})
					}
				}
			}
			for side, near := range [...][]int32{before, behind} {
				c.Pieces = halves[side]
				c.eachOf(near, boundsOf, subtract)
				halves[side] = c.Pieces
			}
			c.Pieces = slices.Concat(halves[:]...)
			return
		}
	}
	for i := 0; i < len(shapes) && len(c.Pieces) > 0; i++ {
		subtract(shapes[i])
	}
}

// subtractGrown takes out of c.Pieces a solid whose sides are each moved out by a Snap. That
// would move a sharp edge much further, so the sides of its box are used too.
func (c *clipper) subtractGrown(s *solid) {
	c.grown = c.grown[:0]
	for _, side := range s.sides {
		c.grown = append(c.grown, geom.HalfSpace{Normal: side.Normal, Dist: side.Dist + geom.Snap})
	}
	for axis := range s.bounds.Min {
		c.grown = append(c.grown,
			geom.HalfSpace{Normal: geom.BoxNormals[2*axis], Dist: geom.Snap - float64(s.bounds.Min[axis])},
			geom.HalfSpace{Normal: geom.BoxNormals[2*axis+1], Dist: geom.Snap + float64(s.bounds.Max[axis])})
	}
	c.Subtract(c.grown, new(s.bounds.Grown(geom.Snap)), geom.Seam)
}

// subtract takes out of c.Pieces what lies in a solid, or within tolerance of it.
func (c *clipper) subtract(s *solid, tolerance float64) {
	c.Subtract(s.sides, new(s.bounds.Grown(geom.Skin)), tolerance)
}
