package matrix

import (
	"maps"
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
)

// A Slant is a box round surfaces that stop players and do not face along an axis. It is the
// lowest corner and then the size, in steps of 8 units along x and y, and of 1 along z.
type Slant [6]int32

// slantSteps is finest in height, so that the side of a floor does not reach a player's feet.
var slantSteps = [3]float32{8, 8, 1}

// Box returns the slant in map units.
func (s Slant) Box() (b Box) {
	for axis, step := range slantSteps {
		b.Min[axis] = float32(s[axis]) * step
		b.Max[axis] = b.Min[axis] + float32(float32(s[3+axis])*step)
	}
	return b
}

// maxSlants keeps the header small on a map that is all terrain.
const maxSlants = 20_000

// NewSlants returns slants that hold some boxes, and never nil. Boxes with nearly the same
// corners become one slant.
func NewSlants(boxes []Box) []Slant {
	var merged map[Slant]Box
	for near := float32(64); merged == nil || len(merged) > maxSlants; near *= 2 {
		merged = map[Slant]Box{}
		for _, box := range boxes {
			key := roundOut(box, [3]float32{near, near, near})
			if other, found := merged[key]; found {
				box.Add(&other)
			}
			merged[key] = box
		}
	}
	slants := make([]Slant, 0, len(merged))
	for box := range maps.Values(merged) {
		slants = append(slants, roundOut(box, slantSteps))
	}
	slices.SortFunc(slants, func(a, b Slant) int { return slices.Compare(a[:], b[:]) })
	return slants
}

func roundOut(b Box, steps [3]float32) (s Slant) {
	for axis, step := range steps {
		s[axis] = int32(math.Floor(float64(max(b.Min[axis], -grid.MaxCoordinate) / step)))
		s[3+axis] = int32(math.Ceil(float64(min(b.Max[axis], grid.MaxCoordinate)/step))) - s[axis]
	}
	return s
}
