package proof

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// joinLeaks returns fewer leaks that cover the given ones. It joins only those of
// one plane, so no line passes through two parts of one leak.
func joinLeaks(leaks []Leak) (joined []Leak) {
	var planes []geom.Plane
	inPlane := map[geom.Plane][]geom.Box{}
	for _, l := range leaks {
		if inPlane[l.Plane] == nil {
			planes = append(planes, l.Plane)
		}
		inPlane[l.Plane] = append(inPlane[l.Plane], l.Bounds)
	}
	for _, plane := range planes {
		for _, bounds := range joinBoxes(inPlane[plane]) {
			joined = append(joined, Leak{plane, bounds})
		}
	}
	return joined
}

// joinBoxes returns fewer boxes that hold the given ones. A crack or a sky comes
// in many pieces, and each box costs as much as a row of the matrix.
func joinBoxes(boxes []geom.Box) []geom.Box {
	// The shaft between two cells is at least this wide, so it meets even a tiny box as
	// often as one of this size. target is how likely a shaft is to meet a box, and two
	// boxes are joined if that makes no larger a target than they did apart.
	const shaft = 64
	target := func(b *geom.Box) float32 {
		size := b.Max.Sub(b.Min).Add(mgl32.Vec3{shaft, shaft, shaft})
		return float32(size[0]*size[1]) + float32(size[1]*size[2]) + float32(size[2]*size[0])
	}
	joined := slices.Clone(boxes)
	for before := 1; len(joined) != before && len(joined) > 1; {
		before = len(joined)
		centres, last := make([]mgl32.Vec3, before), slices.Clone(joined)
		for i := range last {
			centres[i] = last[i].Centre()
		}
		joined = joined[:0]
	next:
		for _, i := range kernel.Order(centres) {
			for k := len(joined) - 1; k >= max(0, len(joined)-2*kernel.Lanes); k-- {
				both := joined[k]
				if both.Add(&last[i]); target(&both) <= target(&joined[k])+target(&last[i]) {
					joined[k] = both
					continue next
				}
			}
			joined = append(joined, last[i])
		}
	}
	return joined
}
