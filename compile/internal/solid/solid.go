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

func (s *solidSet) boundsOf(i int32) *geom.Box { return &s.solids[i].bounds }

// hold reports whether a point is in any of the solids.
func (s *solidSet) hold(at geom.XYZ) bool {
	point := at.Narrow()
	still := kernel.NewSweep(&point, &point, &mgl32.Vec3{})
	return s.index.AnyTouched(&still, func(i int32) bool {
		return !slices.ContainsFunc(s.solids[i].sides, func(h geom.HalfSpace) bool { return h.Distance(at) > 0 })
	})
}
