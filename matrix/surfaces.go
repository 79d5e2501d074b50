package matrix

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// Surfaces are all that a moving player can touch on a map. Fog of war works out from them how
// far a player can get.
type Surfaces []grid.Surface

// maxSurfaces keeps the header within its limit.
const maxSurfaces = 60_000

// surfaceSteps are the multiples to which a surface's box is rounded outwards. They are finest
// in height, which decides what a player can step onto.
var surfaceSteps = [3]int32{grid.SlabError, grid.SlabError, 1}

// NewSurfaces returns fewer and rounder surfaces that hold some others. It returns nil if there
// are still too many.
func NewSurfaces(exact []grid.Surface) Surfaces {
	all := make(Surfaces, len(exact))
	for i, s := range exact {
		all[i] = roundedOut(s)
	}
	for near := int64(32); near <= 1024; near *= 2 {
		// Joining two may let a third join them.
		for before := math.MaxInt; len(all) < before-before/16; {
			before = len(all)
			all.sort()
			all = all.merged(near)
		}
		if len(all) <= maxSurfaces {
			all.sort()
			return all
		}
	}
	return nil
}

func roundedOut(s grid.Surface) grid.Surface {
	// A face that lies on a multiple is not moved for an error in the last digit.
	const slack = 1.0 / 64
	for axis, step := range surfaceSteps {
		low, high := min(max(s.Min[axis], -grid.MaxCoordinate), grid.MaxCoordinate), min(max(s.Max[axis], -grid.MaxCoordinate), grid.MaxCoordinate)
		s.Min[axis] = float32(step * int32(math.Floor(float64(low+slack)/float64(step))))
		s.Max[axis] = float32(step * int32(math.Ceil(float64(high-slack)/float64(step))))
	}
	return s
}

// family returns what two surfaces must share to become one, which loses little. Walls that
// face one way are alike, and so are floors at one height, and slopes with one normal.
// Slanted walls are alike whichever way they face, and so are roofs.
func family(s *grid.Surface) int64 {
	x, y, z := s.Normal[0], s.Normal[1], s.Normal[2]
	switch {
	case z < 0:
		return packed(0, 0, -1)
	case z == 0 && x != 0 && y != 0:
		return packed(1, 1, 0)
	case x == 0 && y == 0:
		const pastNormals = grid.NormalScale + 1
		return packed(pastNormals, int32(s.Kind), z/grid.NormalScale*int32(s.Max[2]))
	}
	return packed(x, y, z)
}

// packed returns a number that sorts as three coordinates do.
func packed(x, y, z int32) int64 { return int64(x)<<42 + int64(y)<<21 + int64(z) }

func (all Surfaces) sort() {
	type key struct {
		family, corner int64
		index          int
	}
	keys := make([]key, len(all))
	for i := range all {
		s := &all[i]
		keys[i] = key{family(s), packed(int32(s.Min[0]), int32(s.Min[1]), int32(s.Min[2])), i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.family != b.family {
			return cmp.Compare(a.family, b.family)
		}
		return cmp.Or(cmp.Compare(a.corner, b.corner), a.index-b.index)
	})
	unsorted := slices.Clone(all)
	for i, k := range keys {
		all[i] = unsorted[k.index]
	}
}

// merged joins each surface to one of the last few before it, if they are alike and near.
func (all Surfaces) merged(near int64) Surfaces {
	const few = 64
	kept, first := all[:0], 0 // first is where this family begins in kept
next:
	for _, s := range all {
		if len(kept) > 0 && family(&kept[first]) != family(&s) {
			first = len(kept)
		}
		around := s.Grown(float32(near))
		for i := len(kept) - 1; i >= max(first, len(kept)-few); i-- {
			if !around.Touches(&kept[i].Box) {
				continue
			}
			if both, ok := joined(kept[i], s, near); ok {
				kept[i] = both
				continue next
			}
		}
		kept = append(kept, s)
	}
	return kept
}

// joined returns a surface that holds two of one family, and whether it is hardly easier
// to touch than they are.
func joined(a, b grid.Surface, near int64) (both grid.Surface, ok bool) {
	// A roof stands for those that are more nearly level than itself.
	if steepness(&b) > steepness(&a) {
		a, b = b, a
	}
	both = a
	both.Add(&b.Box)
	if a.Kind == grid.Slab {
		// They must fill the box between them.
		inLine := func(axis int) bool { return a.Min[axis] == b.Min[axis] && a.Max[axis] == b.Max[axis] }
		return both, a.Touches(&b.Box) && (inLine(0) || inLine(1) || both.Box == a.Box || both.Box == b.Box)
	}
	if a.Normal == b.Normal {
		both.Dist = max(a.Dist, b.Dist)
	} else {
		// Only the box is left, so it must be small.
		if _, both.Dist = both.Span(&both.Box); max(both.Size()[0], both.Size()[1]) > float32(2*near) {
			return both, false
		}
	}
	return both, catchment(&both, near) <= catchment(&a, near)+catchment(&b, near)
}

func steepness(s *grid.Surface) float64 {
	x, y, z := s.Normal[0], s.Normal[1], s.Normal[2]
	return float64(x*x+y*y) / float64(max(1, x*x+y*y+z*z))
}

// catchment returns the volume of the origins that are near a surface.
func catchment(s *grid.Surface, near int64) int64 {
	size := s.Size()
	return (int64(size[0]) + near) * (int64(size[1]) + near) * (int64(size[2]) + near)
}

// The file has a column of whole numbers for each of these. Neighbours are alike, so columns
// compress better than rows would.
const (
	kindColumn   = 0
	normalColumn = 1 // and the next two
	minColumn    = 4 // likewise; each is counted in steps from the surface before
	sizeColumn   = 7 // likewise; in steps
	cutColumn    = 10
	columnCount  = 11
)

// MarshalJSON implements [json.Marshaler].
func (all Surfaces) MarshalJSON() ([]byte, error) {
	var columns [columnCount][]int32
	for i := range columns {
		columns[i] = make([]int32, len(all))
	}
	var last [3]int32
	for i, s := range all {
		for axis, step := range surfaceSteps {
			low, high := int32(s.Min[axis])/step, int32(s.Max[axis])/step
			columns[normalColumn+axis][i], columns[minColumn+axis][i], columns[sizeColumn+axis][i] = s.Normal[axis], low-last[axis], high-low
			last[axis] = low
		}
		if _, most := s.Span(&s.Box); !isAxial(s.Normal) {
			columns[cutColumn][i] = max(0, most-s.Dist) / grid.NormalScale
		}
		columns[kindColumn][i] = int32(s.Kind)
	}
	return json.Marshal(columns)
}

func isAxial(n [3]int32) bool { return n[0]*n[1] == 0 && n[1]*n[2] == 0 && n[2]*n[0] == 0 }

var errSurfaces = errors.New("its surfaces are out of range")

// UnmarshalJSON implements [json.Unmarshaler].
func (all *Surfaces) UnmarshalJSON(text []byte) error {
	var columns [columnCount][]int32
	if err := json.Unmarshal(text, &columns); err != nil {
		return err
	}
	count := len(columns[kindColumn])
	if count > maxSurfaces || slices.ContainsFunc(columns[:], func(c []int32) bool { return len(c) != count }) {
		return errSurfaces
	}
	within := func(n, least, most int64) bool { return least <= n && n <= most }
	*all = make(Surfaces, count)
	var low [3]int64
	for i := range *all {
		s, kind, cut := &(*all)[i], columns[kindColumn][i], columns[cutColumn][i]
		ok := within(int64(kind), 0, int64(grid.Buoyant)) && within(int64(cut), 0, 6*grid.MaxCoordinate)
		for axis, step := range surfaceSteps {
			low[axis] += int64(columns[minColumn+axis][i]) * int64(step)
			high := low[axis] + int64(columns[sizeColumn+axis][i])*int64(step)
			s.Normal[axis], s.Min[axis], s.Max[axis] = columns[normalColumn+axis][i], float32(low[axis]), float32(high)
			ok = ok && within(low[axis], -grid.MaxCoordinate, high) && high <= grid.MaxCoordinate && within(int64(s.Normal[axis]), -grid.NormalScale, grid.NormalScale)
		}
		if s.Kind = grid.SurfaceKind(kind); !ok || (s.Kind < grid.Rough) == (s.Normal == [3]int32{}) {
			return errSurfaces
		}
		_, most := s.Span(&s.Box)
		s.Dist = most - cut*grid.NormalScale
	}
	return nil
}
