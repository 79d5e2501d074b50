package kernel

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// MaxPoints is the most points that Order takes.
const MaxPoints = 1 << indexBits

const (
	indexBits = 22
	axisBits  = 14
	axisMask  = 1<<axisBits - 1

	// forkSize is the smallest run worth a goroutine of its own.
	forkSize = 4096

	// countingSortSize is the fewest points that repay the counting sort's table.
	countingSortSize = 256
)

const (
	// heightWeight makes a box's height cost more than its width. Lines run mostly
	// level, so height widens the shaft between two boxes whichever way it points, and
	// flat boxes leave fewer wedges in doubt.
	heightWeight = 3

	// typicalOccluder is added to a box's sizes, since even a flat shaft meets
	// the occluders that reach into it.
	typicalOccluder = 48
)

// spot packs a point's rounded x, y and z, and then its index.
type spot uint64

func (s spot) along(axis int) int { return int(s>>(uint(indexBits+(2-axis)*axisBits)&63)) & axisMask }

// key orders spots along an axis, then along the following axes, and never ties.
func (s spot) key(axis int) spot {
	axes, by := s>>indexBits, uint(axis*axisBits)&63
	return (axes<<by|axes>>((3*axisBits-by)&63))<<indexBits | s%MaxPoints
}

// run is a set of spots, sorted by each of the three keys.
type run struct {
	sorted [3][]spot
	spare  []spot
	step   float32 // map units in one rounded unit
}

// Order returns the points' indices in an order in which every aligned run of
// 8, 64, 512, ... of them fills a compact box. Pairs is fastest on cells in
// this order.
//
// It is a k-d split that cuts only between such runs, where the surface area
// heuristic of ray tracers finds it cheapest.
func Order(points []mgl32.Vec3) []int32 {
	if len(points) == 0 {
		return nil
	}
	r := newRun(points)
	r.split()
	order := make([]int32, len(points))
	for i, s := range r.sorted[0] {
		order[i] = int32(s % MaxPoints)
	}
	return order
}

func newRun(points []mgl32.Vec3) run {
	bounds := geom.EmptyBox()
	for i := range points {
		bounds.AddPoint(&points[i])
	}
	size, n := bounds.Max.Sub(bounds.Min), len(points)
	store := make([]spot, 4*n)
	x, y, z, spare := store[:n], store[n:2*n], store[2*n:3*n], store[3*n:]
	step := max(size[0], size[1], size[2], 1) / axisMask
	for i, p := range points {
		for axis := range p {
			spare[i] = spare[i]<<axisBits | spot(int32((p[axis]-bounds.Min[axis])/step))&axisMask
		}
		spare[i] = spare[i]<<indexBits | spot(i)
	}
	if n < countingSortSize {
		for axis, spots := range [...][]spot{x, y, z} {
			copy(spots, spare)
			slices.SortFunc(spots, func(a, b spot) int { return cmp.Compare(a.key(axis), b.key(axis)) })
		}
		return run{[3][]spot{x, y, z}, spare, step}
	}
	// Each stable sort keeps the ones before it as tie-breaks.
	sortAlong(1, spare, y)
	sortAlong(0, y, x)
	sortAlong(2, x, z)
	sortAlong(1, z, y)
	sortAlong(0, y, x)
	return run{[3][]spot{x, y, z}, spare, step}
}

// sortAlong is a counting sort.
func sortAlong(axis int, from, to []spot) {
	var next [axisMask + 1]int32
	for _, s := range from {
		next[s.along(axis)]++
	}
	var total int32
	for i, count := range &next {
		next[i], total = total, total+count
	}
	for _, s := range from {
		to[next[s.along(axis)]] = s
		next[s.along(axis)]++
	}
}

// split orders a run by cutting it in two, again and again, down to groups of eight.
func (r run) split() {
	if len(r.spare) <= Lanes {
		return
	}
	axis, at := r.cheapestCut()
	first, second := r, r
	for other, spots := range r.sorted {
		if other != axis {
			partition(spots, r.spare, axis, r.sorted[axis][at].key(axis))
		}
		first.sorted[other], second.sorted[other] = spots[:at], spots[at:]
	}
	first.spare, second.spare = r.spare[:at], r.spare[at:]
	if min(len(first.spare), len(second.spare)) < forkSize {
		first.split()
		second.split()
		return
	}
	both(first, second)
}

// both splits two runs at the same time.
func both(first, second run) {
	var other sync.WaitGroup
	other.Go(first.split)
	second.split()
	other.Wait()
}

// partition moves the spots with keys below pivot to the front, keeping their order.
func partition(spots, spare []spot, axis int, pivot spot) {
	below := 0
	for i, s := range spots {
		spots[below], spare[i-below] = s, s
		below += Bit[int](s.key(axis) < pivot)
	}
	copy(spots[below:], spare)
}

func (r run) cheapestCut() (axis, at int) {
	n, unit := len(r.spare), Lanes
	for unit*Lanes < n {
		unit *= Lanes
	}
	units, least := (n+unit-1)/unit, float32(math.Inf(1))
	at = unit
	for candidate, spots := range r.sorted {
		var before, after [Lanes]extent
		for u := range units {
			before[u] = extentOf(spots[u*unit:min(n, (u+1)*unit)], candidate)
			after[u] = before[u]
		}
		for u := 1; u < units-1; u++ {
			before[u].add(&before[u-1])
			after[units-1-u].add(&after[units-u])
		}
		for u := 1; u < units; u++ {
			if cost := r.cost(&before[u-1], u*unit) + r.cost(&after[u], n-u*unit); cost < least {
				axis, at, least = candidate, u*unit, cost
			}
		}
	}
	return axis, at
}

func (r run) cost(e *extent, spots int) float32 {
	size := func(axis int, weight float32) float32 {
		return float32(float32(e.hi[axis]-e.lo[axis])*r.step*weight) + typicalOccluder
	}
	x, y, z := size(0, 1), size(1, 1), size(2, heightWeight)
	return float32((float32(x*y) + float32((x+y)*z)) * float32(spots))
}

// extent is a box in rounded units.
type extent struct{ lo, hi [3]int }

// extentOf bounds spots that are sorted along an axis.
func extentOf(spots []spot, axis int) (e extent) {
	u, v := (axis+1)%3, (axis+2)%3
	loU, loV, hiU, hiV := axisMask, axisMask, 0, 0
	for _, s := range spots {
		a, b := s.along(u), s.along(v)
		loU, hiU, loV, hiV = min(loU, a), max(hiU, a), min(loV, b), max(hiV, b)
	}
	e.lo[axis], e.lo[u], e.lo[v] = spots[0].along(axis), loU, loV
	e.hi[axis], e.hi[u], e.hi[v] = spots[len(spots)-1].along(axis), hiU, hiV
	return e
}

func (e *extent) add(o *extent) {
	for axis := range e.lo {
		e.lo[axis], e.hi[axis] = min(e.lo[axis], o.lo[axis]), max(e.hi[axis], o.hi[axis])
	}
}

// OrderAfter is [Order] for points that will be appended to a list that has before
// items already. The aligned runs are counted from the start of that list.
func OrderAfter(before int, points []mgl32.Vec3) []int32 {
	// The list's last run is unfinished, so stand-ins take the places of the items that
	// it has. They lie below all the points on every axis, so every cut leaves them in
	// front, where they are dropped.
	bounds, standIns := geom.EmptyBox(), before%(BandSize*TileSize)
	for i := range points {
		bounds.AddPoint(&points[i])
	}
	corner := bounds.Grown(1).Min
	order := Order(append(slices.Repeat([]mgl32.Vec3{corner}, standIns), points...))[standIns:]
	for i := range order {
		order[i] -= int32(standIns)
	}
	return order
}
