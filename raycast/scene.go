package raycast

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Scene is geometry made ready for tracing. It is safe for concurrent use.
type Scene struct {
	occluderSet
	doubts []doubt // every wedge that Pairs needs

	// Single lines need an index; Pairs does not, so it is built on first use.
	indexOnce sync.Once
	tree      tree
	leaves    []int32 // the occluder at each of the tree's items
}

// NewScene prepares g, and keeps its brushes' planes. Brushes with no volume
// are left out.
func NewScene(g Geometry) *Scene {
	s := &Scene{occluderSet: newOccluderSet(g)}
	s.doubts = s.listDoubts()
	return s
}

// Clear reports whether nothing blocks the line between a and b. Their order
// does not matter.
func (s *Scene) Clear(a, b mgl32.Vec3) bool {
	return !s.anyNear(newSweep(&a, &b, &mgl32.Vec3{}), func(o *occluder) bool { return s.blocks(o, &a, &b) })
}

// buildIndex puts occluders of like size in the same subtree, so that a few
// large ones do not swell every box.
func (s *Scene) buildIndex() {
	bySize := largestFirst(len(s.occluders), func(i int) float32 { return s.occluders[i].area })
	boxes := make([]box, 0, len(s.occluders))
	for first, end := 0, lanes*lanes; first < len(s.occluders); first, end = end, end*lanes {
		class := bySize[first:min(end, len(s.occluders))]
		centres := make([]mgl32.Vec3, len(class))
		for i, o := range class {
			centres[i] = s.occluders[o].bounds.centre()
		}
		for _, i := range Order(centres) {
			s.leaves, boxes = append(s.leaves, class[i]), append(boxes, s.occluders[class[i]].bounds)
		}
	}
	s.tree = newTree(boxes, 1, s.bounds.slack())
}

// anyNear calls found on the occluders whose bounds the sweep touches, until it
// returns true.
func (s *Scene) anyNear(path sweep, found func(*occluder) bool) bool {
	s.indexOnce.Do(s.buildIndex)
	return s.tree.anyTouched(&path, func(item int) bool { return found(&s.occluders[s.leaves[item]]) })
}

// largestFirst returns the numbers below n, by falling area.
func largestFirst(n int, area func(i int) float32) []int32 {
	keys := make([]uint64, n)
	for i := range keys {
		keys[i] = uint64(^math.Float32bits(area(i)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	order := make([]int32, n)
	for i, key := range keys {
		order[i] = int32(key)
	}
	return order
}
