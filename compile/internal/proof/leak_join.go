package proof

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// leaksOf returns leaks that cover some faces. It joins those of one plane into fewer.
func leaksOf(faces []solid.Face) (joined []prover.Leak) {
	var planes []geom.Plane
	inPlane := map[geom.Plane][]geom.Box{}
	for _, f := range faces {
		plane := f.Plane.Narrow()
		if inPlane[plane] == nil {
			planes = append(planes, plane)
		}
		inPlane[plane] = append(inPlane[plane], f.Bounds)
	}
	for _, plane := range planes {
		for _, bounds := range joinBoxes(inPlane[plane]) {
			joined = append(joined, prover.Leak{Plane: plane, Bounds: bounds})
		}
	}
	return joined
}

// joinBoxes returns fewer boxes that hold the given ones. A crack or a sky comes
// in many pieces, and each box costs as much as a row of the matrix.
func joinBoxes(boxes []geom.Box) []geom.Box {
	// The shaft between two players is at least this wide, so it meets even a tiny box as
	// often as one of this size. target is how likely a shaft is to meet a box, and two
	// boxes are joined if that makes no larger a target than they did apart.
	const shaft = 32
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
