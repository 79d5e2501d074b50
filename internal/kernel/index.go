package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Index finds the items of a list whose boxes a line or a box touches.
type Index struct {
	tree  Tree
	items []int32 // at each of the tree's leaves
}

// NewIndex puts items of like size in the same subtree, so that a few large
// ones do not swell every box.
func NewIndex(count int, bounds func(item int) *geom.Box) Index {
	bySize := LargestFirst(count, func(i int) float32 { return bounds(i).Broadside() })
	x, boxes, all := Index{items: make([]int32, 0, count)}, make([]geom.Box, 0, count), geom.EmptyBox()
	for first, end := 0, Lanes*Lanes; first < count; first, end = end, end*Lanes {
		class := bySize[first:min(end, count)]
		centres := make([]mgl32.Vec3, len(class))
		for i, item := range class {
			centres[i] = bounds(int(item)).Centre()
		}
		for _, i := range Order(centres) {
			x.items, boxes = append(x.items, class[i]), append(boxes, *bounds(int(class[i])))
			all.Add(&boxes[len(boxes)-1])
		}
	}
	x.tree = NewTree(boxes, 1, all.Slack())
	return x
}

// AnyTouched calls found on the items that the sweep may touch, until it returns true.
func (x *Index) AnyTouched(path *Sweep, found func(item int32) bool) bool {
	return x.tree.AnyTouched(path, func(leaf int) bool { return found(x.items[leaf]) })
}

// AnyTouchedWithin is AnyTouched for a limited number of steps, of which each group of boxes
// takes one. If they run out, it returns true.
func (x *Index) AnyTouchedWithin(steps *int, path *Sweep, found func(item int32) bool) bool {
	return x.tree.anyTouchedWithin(steps, path, func(leaf int) bool { return found(x.items[leaf]) })
}

// AppendNear appends the items that may touch a box.
func (x *Index) AppendNear(items []int32, b *geom.Box) []int32 {
	centre, half := b.Centre(), b.Half()
	still := NewSweep(&centre, &centre, &half)
	x.AnyTouched(&still, func(item int32) bool {
		items = append(items, item)
		return false
	})
	return items
}
