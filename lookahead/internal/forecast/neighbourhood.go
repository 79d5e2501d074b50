package forecast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// Stencils make the paper's clouds, by laying a stencil on the cells round a player.
type Stencils struct {
	stencilSet
	cloudMaker
	grid           *grid.Grid
	steps          []int
	neighbourhoods memo[neighbour]
}

// NewStencils takes the numbers of steps that clouds will be asked for, in rising order.
func NewStencils(g *grid.Grid, steps []int) Stencils {
	return Stencils{newStencilSet(g.Lattice, steps), newCloudMaker(g), g, steps, newMemo[neighbour](len(g.Cells))}
}

// Cloud returns the paper's L and w for a player, after the ith of those numbers of steps.
func (s *Stencils) Cloud(cell grid.CellID, velocity mgl32.Vec3, i int) Cloud {
	stencil := s.stencil(velocity, i)
	for _, n := range s.neighbourhood(cell) {
		if int(n.point) >= len(stencil) {
			break
		}
		if int(n.storeySteps) <= s.steps[i] {
			s.add(n.cell, stencil[n.point].weight)
		}
	}
	return s.Finish()
}

// A neighbour is a cell that the widest stencil covers.
type neighbour struct {
	cell  grid.CellID
	point int32 // of the stencil
	// A flat lattice has no steps between storeys, so a pitch of height counts as one.
	storeySteps int32
}

// neighbourhood returns the neighbours of a cell, in the stencils' order.
func (s *Stencils) neighbourhood(cell grid.CellID) []neighbour {
	if list, known := s.neighbourhoods.get(cell, 1); known {
		return list
	}
	return s.neighbourhoods.put(cell, 1, func(list []neighbour) []neighbour {
		from := &s.grid.Cells[cell]
		for i, point := range s.stencil(mgl32.Vec3{}, len(s.steps)-1) {
			for _, other := range s.grid.InColumn(from.Coord.Add(point.offset)) {
				n := neighbour{cell: other, point: int32(i)}
				if s.grid.Kind != grid.Cube {
					n.storeySteps = int32(math.Ceil(math.Abs(float64((s.grid.Cells[other].Eye[2] - from.Eye[2]) / s.grid.Pitch))))
				}
				list = append(list, n)
			}
		}
		return list
	})
}
