package raycast

import (
	"math/bits"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxPoints is the most points that Order takes.
const MaxPoints = 1 << indexBits

const (
	indexBits = 22
	axisBits  = 14
	axisMask  = 1<<axisBits - 1

	// forkSize is the smallest run worth a goroutine of its own.
	forkSize = 8192
)

// spot packs a point's rounded x, y and z, and then its index, so that one
// integer comparison orders two points and never ties.
type spot uint64

// Order returns the points' indices in an order in which every aligned run of
// 8, 16, 32, ... of them fills a compact box. Pairs is fastest on cells in this order.
func Order(points []mgl32.Vec3) []int32 {
	if len(points) == 0 {
		return nil
	}
	bounds := boxAt(points[0])
	for _, p := range points {
		bounds.add(boxAt(p))
	}
	size := bounds.hi.Sub(bounds.lo)
	scale := axisMask / max(size[0], size[1], size[2], 1)
	spots := make([]spot, len(points))
	for i, p := range points {
		for axis := range p {
			spots[i] = spots[i]<<axisBits | spot(int32((p[axis]-bounds.lo[axis])*scale))&axisMask
		}
		spots[i] = spots[i]<<indexBits | spot(i)
	}
	split(spots, 0)
	order := make([]int32, len(points))
	for i, s := range spots {
		order[i] = int32(s % MaxPoints)
	}
	return order
}

// split halves spots across their widest axis, and then each half. Their
// leading field holds the axis called lead.
func split(spots []spot, lead int) {
	if len(spots) <= lanes {
		return
	}
	if field := widestField(spots); field != 0 {
		for i, s := range spots {
			spots[i] = s.rotated(field)
		}
		lead = (lead + field) % 3
	}
	half := 1 << (bits.Len(uint(len(spots)-1)) - 1)
	selectSmallest(spots, half)
	if len(spots) < forkSize {
		split(spots[:half], lead)
		split(spots[half:], lead)
		return
	}
	var other sync.WaitGroup
	other.Go(func() { split(spots[:half], lead) })
	split(spots[half:], lead)
	other.Wait()
}

func (s spot) field(i int) int { return int(s>>(indexBits+(2-i)*axisBits)) & axisMask }

// rotated moves the given field to the front.
func (s spot) rotated(field int) spot {
	axes, by := s>>indexBits, uint(field*axisBits)&63
	return (axes<<by|axes>>((3*axisBits-by)&63))<<indexBits | s%MaxPoints
}

func widestField(spots []spot) int {
	lo0, lo1, lo2, hi0, hi1, hi2 := axisMask, axisMask, axisMask, 0, 0, 0
	for _, s := range spots {
		a, b, c := s.field(0), s.field(1), s.field(2)
		lo0, lo1, lo2 = min(lo0, a), min(lo1, b), min(lo2, c)
		hi0, hi1, hi2 = max(hi0, a), max(hi1, b), max(hi2, c)
	}
	sizes, widest := [3]int{hi0 - lo0, hi1 - lo1, hi2 - lo2}, 0
	for field, size := range sizes {
		if size > sizes[widest] {
			widest = field
		}
	}
	return widest
}

// selectSmallest moves the k smallest spots to the front, by quickselect with a
// partition that does not branch.
func selectSmallest(spots []spot, k int) {
	for k > 0 && k < len(spots) {
		a, b, c := spots[len(spots)/4], spots[len(spots)/2], spots[len(spots)*3/4]
		pivot := max(min(a, b), min(max(a, b), c))
		if len(spots) == 2 {
			pivot = max(spots[0], spots[1])
		}
		smaller := 0
		for i, s := range spots {
			spots[i], spots[smaller] = spots[smaller], s
			smaller += bit[int](s < pivot)
		}
		if smaller >= k {
			spots = spots[:smaller]
		} else {
			spots, k = spots[smaller:], k-smaller
		}
	}
}

// bit compiles to a flag read, not a branch.
func bit[T int | uint8 | uint64](b bool) T {
	if b {
		return 1
	}
	return 0
}
