package solid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// solid is a brush, as the half-spaces of its faces.
type solid struct {
	sides  []geom.HalfSpace
	inner  geom.XYZ // a point inside
	bounds geom.Box
	id     int32 // of its brush
}

// solidSet is the brushes of a scene, for cutting polygons with.
type solidSet struct {
	solids []solid
	index  kernel.Index
}

func newSolidSet(s *kernel.Scene) *solidSet {
	var h geom.Hull
	set, sides := &solidSet{solids: make([]solid, 0, len(s.Occluders))}, make([]geom.HalfSpace, 0, 8*len(s.Occluders))
	for i := range s.Occluders {
		if planes := s.Occluders[i].Planes; planes != nil {
			h.Build(planes)
			first := len(sides)
			for side := range h.Faces {
				sides = append(sides, side.HalfSpace)
			}
			set.solids = append(set.solids, solid{slices.Clip(sides[first:]), h.Inner(), h.Bounds(), s.Occluders[i].ID})
		}
	}
	set.index = kernel.NewIndex(len(set.solids), func(i int) *geom.Box { return &set.solids[i].bounds })
	return set
}

// hold reports whether a point is in any of the solids.
func (s *solidSet) hold(at geom.XYZ) bool {
	point := at.Narrow()
	still := kernel.NewSweep(&point, &point, &mgl32.Vec3{})
	return s.index.AnyTouched(&still, func(i int32) bool {
		return !slices.ContainsFunc(s.solids[i].sides, func(h geom.HalfSpace) bool { return h.Distance(at) > 0 })
	})
}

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
	for i := 0; i < len(c.near) && len(c.pieces) > 0; i++ {
		c.subtract(&c.solids[c.near[i]], geom.Skin/2)
	}
	return len(c.pieces) == 0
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
		if least, most := s.sides[i].Span(p); least >= -tolerance && most > tolerance {
			return true
		}
	}
	return false
}
