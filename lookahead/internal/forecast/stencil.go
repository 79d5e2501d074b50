package forecast

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// The paper's weights for one step, from its Figure 2(a).
const (
	forwardWeight  = 4
	sidewaysWeight = 2 // forward and to one side
	otherWeight    = 1 // any other way, or staying
)

// A stencil is the weights of the coordinates within some steps of the origin.
// A coordinate's weight is the sum, over all walks of that many steps that end
// there, of the product of their steps' weights. All stencils of a lattice list
// their coordinates in one order, nearest first.
type stencil []stencilPoint

type stencilPoint struct {
	offset grid.Coord
	weight float64
}

// A stencilSet holds a stencil for each heading and each number of steps in use.
type stencilSet struct {
	directions []mgl32.Vec3 // of the lattice's neighbours
	byHeading  [][]stencil  // for each direction, then for standing still
}

// newStencilSet takes numbers of steps in rising order.
func newStencilSet(lattice grid.Lattice, steps []int) stencilSet {
	var s stencilSet
	for _, offset := range lattice.Neighbours() {
		s.directions = append(s.directions, lattice.Centre(offset).Sub(lattice.Centre(grid.Coord{})).Normalize())
	}
	for _, forward := range append(slices.Clone(s.directions), mgl32.Vec3{}) {
		one := stencil{{weight: otherWeight}}
		for i, offset := range lattice.Neighbours() {
			one = append(one, stencilPoint{offset, stepWeight(forward.Dot(s.directions[i]))})
		}
		var list []stencil
		many, taken := one, 1
		for _, wanted := range steps {
			for ; taken < wanted; taken++ {
				many = many.then(one)
			}
			list = append(list, many)
		}
		s.byHeading = append(s.byHeading, list)
	}
	return s
}

// stepWeight takes the cosine of a step's angle to the forward one. Up to 60°
// is sideways: the two next to it on square and hex grids.
func stepWeight(cosine float32) float64 {
	switch {
	case cosine > 0.99:
		return forwardWeight
	case cosine > 0.49:
		return sidewaysWeight
	default:
		return otherWeight
	}
}

// then returns the weights after s's steps and next's.
func (s stencil) then(next stencil) stencil {
	var sum stencil
	index := make(map[grid.Coord]int, 2*len(s))
	for _, a := range s {
		for _, b := range next {
			offset := a.offset.Add(b.offset)
			i, known := index[offset]
			if !known {
				i, index[offset] = len(sum), len(sum)
				sum = append(sum, stencilPoint{offset: offset})
			}
			sum[i].weight += a.weight * b.weight
		}
	}
	return sum
}

// stencil returns the ith stencil for the direction nearest to a velocity.
func (s *stencilSet) stencil(velocity mgl32.Vec3, i int) stencil {
	heading, best := len(s.directions), float32(0)
	for n, direction := range s.directions {
		if along := velocity.Dot(direction); along > best {
			heading, best = n, along
		}
	}
	return s.byHeading[heading][i]
}
