package kernel

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Scene is a set of occluders made ready for tracing. It is safe for concurrent use.
type Scene struct {
	OccluderSet
	Doubts []Doubt // every wedge that Pairs needs

	// Single lines need an index; Pairs does not, so it is built on first use.
	indexOnce sync.Once
	index     Index
}

// SceneOf makes a set of occluders ready for tracing.
func SceneOf(set OccluderSet) *Scene { return &Scene{OccluderSet: set, Doubts: set.listDoubts()} }

// Clear reports whether nothing blocks the line between a and b. Their order
// does not matter.
func (s *Scene) Clear(a, b mgl32.Vec3) bool {
	return !s.AnyNear(NewSweep(&a, &b, &mgl32.Vec3{}), func(o *Occluder) bool { return s.Blocks(o, &a, &b) })
}

// AnyNear calls found on the occluders whose bounds the sweep touches, until it
// returns true.
func (s *Scene) AnyNear(path Sweep, found func(*Occluder) bool) bool {
	return s.Indexed().AnyTouched(&path, func(i int32) bool { return found(&s.Occluders[i]) })
}

// Indexed returns the index of the occluders' bounds.
func (s *Scene) Indexed() *Index {
	s.indexOnce.Do(func() { s.index = NewIndex(len(s.Occluders), func(i int) *geom.Box { return &s.Occluders[i].Bounds }) })
	return &s.index
}

// LargestFirst returns the numbers below n, by falling area.
func LargestFirst(n int, area func(i int) float32) []int32 {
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
