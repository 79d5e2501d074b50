package cells

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Reach returns a function that visits, within a box, the upright lines that players' eyes
// reach: one through the middle of each column's free space. It is safe to use during
// [Space.Connect].
func (s *Space) Reach() func(geom.Box) iter.Seq2[mgl32.Vec3, mgl32.Vec3] {
	field := *s.field
	field.tiles = slices.Clone(field.tiles) // Connect may add more
	return func(within geom.Box) iter.Seq2[mgl32.Vec3, mgl32.Vec3] {
		return func(yield func(low, high mgl32.Vec3) bool) {
			for c := range (area{field.columnAt(within.Min), field.columnAt(within.Max)}).within(field.bounds).all {
				spans := field.known(c)
				for n := range spans {
					low, high := (min(spans[n].lo, spans[n].surface) + s.crouchedEye).inUnits(), (spans[n].hi + s.crouchedEye).inUnits()
					if spans[n].reached() && low <= within.Max[2] && high >= within.Min[2] && !yield(field.centre(c).Vec3(low), field.centre(c).Vec3(high)) {
						return
					}
				}
			}
		}
	}
}
