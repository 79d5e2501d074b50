package plan

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// bucketsAcross is how many parts an index divides each side of the plan into.
const bucketsAcross = 64

// index finds those of a map's solids whose bounds meet a small box.
type index[T any] struct {
	corner, bucketSize mgl32.Vec2
	buckets            [bucketsAcross * bucketsAcross][]int32
	bounds             []geom.Box
	solids             []T
}

func newIndex[T any](p *Plan) *index[T] {
	return &index[T]{corner: p.Min, bucketSize: p.Max.Sub(p.Min).Mul(1.0 / bucketsAcross)}
}

// bucket returns the column and row of a point's bucket, or of the nearest.
func (x *index[T]) bucket(at mgl32.Vec3) (b [2]int) {
	for axis := range b {
		b[axis] = int(mgl32.Clamp((at[axis]-x.corner[axis])/max(x.bucketSize[axis], 1), 0, bucketsAcross-1))
	}
	return b
}

// under yields the column and row of each bucket that a box covers.
func (x *index[T]) under(box geom.Box) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		first, last := x.bucket(box.Min), x.bucket(box.Max)
		for row := first[1]; row <= last[1]; row++ {
			for column := first[0]; column <= last[0]; column++ {
				if !yield(column, row) {
					return
				}
			}
		}
	}
}

func (x *index[T]) add(bounds geom.Box, solid T) {
	for column, row := range x.under(bounds) {
		x.buckets[row*bucketsAcross+column] = append(x.buckets[row*bucketsAcross+column], int32(len(x.solids)))
	}
	x.bounds, x.solids = append(x.bounds, bounds), append(x.solids, solid)
}

// meeting yields each solid whose bounds overlap a box, once.
func (x *index[T]) meeting(box geom.Box) iter.Seq[T] {
	return func(yield func(T) bool) {
		first := x.bucket(box.Min)
		for column, row := range x.under(box) {
			for _, n := range x.buckets[row*bucketsAcross+column] {
				if !overlap(x.bounds[n], box) {
					continue
				}
				// A solid is in many buckets. It counts in the first that it shares with the box.
				own := x.bucket(x.bounds[n].Min)
				if column == max(own[0], first[0]) && row == max(own[1], first[1]) && !yield(x.solids[n]) {
					return
				}
			}
		}
	}
}

// overlap reports whether two boxes share some volume. Boxes that only touch do not.
func overlap(a, b geom.Box) bool {
	for axis := range a.Min {
		if a.Min[axis] >= b.Max[axis] || b.Min[axis] >= a.Max[axis] {
			return false
		}
	}
	return true
}

// triangles yields the two halves of each quadrilateral in a mesh of points.
func triangles(width int, points []mgl32.Vec3) iter.Seq[[3]mgl32.Vec3] {
	return func(yield func([3]mgl32.Vec3) bool) {
		for i := range len(points) - width {
			if i%width == width-1 {
				continue
			}
			a, b, c, d := points[i], points[i+1], points[i+width], points[i+width+1]
			if !yield([3]mgl32.Vec3{a, b, c}) || !yield([3]mgl32.Vec3{b, d, c}) {
				return
			}
		}
	}
}
