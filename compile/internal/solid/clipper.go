package solid

import (
	"slices"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// clipper takes brushes out of polygons. Each thread has its own.
type clipper struct {
	*solidSet
	geom.Cutter
	near   []int32
	grown  []geom.HalfSpace
	pieces []geom.Polygon // what is left
}

// covered reports whether brushes cover all of a polygon.
func (c *clipper) covered(p geom.Polygon) bool {
	c.Reset()
	c.pieces = append(c.pieces[:0], p)
	bounds := geom.BoundsOf(p).Grown(geom.Skin)
	c.near = c.index.AppendNear(c.near[:0], &bounds)
	c.eachOf(c.near, c.boundsOf, func(i int32) { c.subtract(&c.solids[i], geom.Skin/2) })
	return len(c.pieces) == 0
}

// eachOf calls subtract on each of some shapes, until no piece is left. Every shape cuts the pieces
// into more, and each later one would have to look at them all. So where there are many, as on a floor
// with thousands of crates, the pieces are first halved, and each half meets only the shapes near it.
func (c *clipper) eachOf(shapes []int32, boundsOf func(int32) *geom.Box, subtract func(int32)) {
	const few = 48
	if len(shapes) > few && len(c.pieces) > 0 {
		extent := geom.EmptyBox()
		for _, piece := range c.pieces {
			extent.Add(new(geom.BoundsOf(piece)))
		}
		size := extent.Size()
		axis := slices.Index(size[:], slices.Max(size[:]))
		middle := extent.Centre()[axis]
		before := slices.DeleteFunc(slices.Clone(shapes), func(i int32) bool { return boundsOf(i).Max[axis] < middle-2*geom.Snap })
		behind := slices.DeleteFunc(slices.Clone(shapes), func(i int32) bool { return boundsOf(i).Min[axis] > middle+2*geom.Snap })
		if len(before)+len(behind) < len(shapes)*3/2 && size[axis] > 1 {
			plane := geom.HalfSpace{Normal: geom.BoxNormals[2*axis+1], Dist: float64(middle)}
			var halves [2][]geom.Polygon
			for _, piece := range c.pieces {
				front, back := c.Split(piece, &plane, geom.Snap)
				for side, part := range [...]geom.Polygon{front, back} {
					if part != nil {
						halves[side] = append(halves[side], part)
					}
				}
			}
			for side, near := range [...][]int32{before, behind} {
				c.pieces = halves[side]
				c.eachOf(near, boundsOf, subtract)
				halves[side] = c.pieces
			}
			c.pieces = slices.Concat(halves[:]...)
			return
		}
	}
	for i := 0; i < len(shapes) && len(c.pieces) > 0; i++ {
		subtract(shapes[i])
	}
}

// subtractGrown takes out of c.pieces a solid whose sides are each moved out by a Snap. That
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
	c.subtract(&solid{sides: c.grown}, geom.Seam)
}

// subtract takes out of c.pieces what lies in a solid, or within tolerance of it.
func (c *clipper) subtract(s *solid, tolerance float64) {
	count := len(c.pieces)
	for i := 0; i < count; i++ {
		piece, before := c.pieces[i], len(c.pieces)
		if s.apartFrom(piece, tolerance) {
			continue
		}
		for side := 0; side < len(s.sides) && piece != nil; side++ {
			var outer geom.Polygon
			if outer, piece = c.Split(piece, &s.sides[side], tolerance); outer != nil {
				c.pieces = append(c.pieces, outer)
			}
		}
		if piece == nil {
			c.pieces = c.pieces[:before] // none of it was in the solid, so it stays whole
			continue
		}
		count--
		c.pieces[i], c.pieces[count] = c.pieces[count], c.pieces[len(c.pieces)-1]
		c.pieces, i = c.pieces[:len(c.pieces)-1], i-1
	}
}

// apartFrom reports whether one of s's faces has all of a polygon in front of it.
func (s *solid) apartFrom(p geom.Polygon, tolerance float64) bool {
	for i := range s.sides {
		if inFront, behind := s.sides[i].Sides(p, tolerance); inFront && !behind {
			return true
		}
	}
	return false
}
