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
		for _, c := range join(singles(inPlane[plane]), playerShaft, 2) {
			joined = append(joined, prover.Leak{Plane: plane, Bounds: c.bounds})
		}
	}
	return joined
}

// The shaft of lines between two players is at least this wide, and so is that between two cells.
const playerShaft, cellShaft = 32, 64

// cluster is a box round some boxes of a list.
type cluster struct {
	bounds  geom.Box
	members []int32
}

func singles(boxes []geom.Box) []cluster {
	clusters := make([]cluster, len(boxes))
	for i := range boxes {
		clusters[i] = cluster{boxes[i], []int32{int32(i)}}
	}
	return clusters
}

// clustersOf joins leaks that lie together, whatever their planes, such as the sides of a lamp. Each cluster
// costs more than a row of the matrix, but one that is much larger than its leaks costs hidden pairs.
// So clusters grow only while there are very many.
func clustersOf(leaks []prover.Leak) []cluster {
	const many = 200
	boxes := make([]geom.Box, len(leaks))
	for i := range leaks {
		boxes[i] = leaks[i].Bounds
	}
	clusters := singles(boxes)
	for _, growth := range [...]float32{1.1, 1.2, 1.3, 1.5, 2} {
		if len(clusters) > many {
			clusters = join(clusters, cellShaft, growth)
		}
	}
	return clusters
}

// join returns fewer clusters that hold the given ones.
//
// A shaft of lines meets even a tiny box as often as one of its own width. A box's target is how likely a
// shaft is to meet it. Two boxes are joined if that makes no larger a target than they did apart, and
// no more than growth times that of the larger.
func join(clusters []cluster, shaft, growth float32) []cluster {
	target := func(b *geom.Box) float32 {
		size := b.Max.Sub(b.Min).Add(mgl32.Vec3{shaft, shaft, shaft})
		return float32(size[0]*size[1]) + float32(size[1]*size[2]) + float32(size[2]*size[0])
	}
	for before := 1; len(clusters) != before && len(clusters) > 1; {
		before = len(clusters)
		centres, last := make([]mgl32.Vec3, before), slices.Clone(clusters)
		for i := range last {
			centres[i] = last[i].bounds.Centre()
		}
		clusters = clusters[:0]
	next:
		for _, i := range kernel.Order(centres) {
			own := target(&last[i].bounds)
			for n := len(clusters) - 1; n >= max(0, len(clusters)-2*kernel.Lanes); n-- {
				both, other := clusters[n].bounds, target(&clusters[n].bounds)
				if both.Add(&last[i].bounds); target(&both) <= min(own+other, growth*max(own, other)) {
					clusters[n] = cluster{both, append(clusters[n].members, last[i].members...)}
					continue next
				}
			}
			clusters = append(clusters, last[i])
		}
	}
	return clusters
}
