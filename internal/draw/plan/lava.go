package plan

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// CellsIn returns the cells in which a standing player has their feet in a pool.
func (p *Plan) CellsIn(pools []entity.Pool) map[grid.CellID]bool {
	// A cell's height is a little off on a slope, and a floor is often level with the lava beside it.
	const wading = 2
	cells := map[grid.CellID]bool{}
	for id := range grid.CellID(len(p.Cells)) {
		feet := p.Origin(id).Add(mgl32.Vec3{0, 0, p.Player.Bottom + wading})
		if slices.ContainsFunc(pools, func(pool entity.Pool) bool { return geom.Box(pool).Holds(feet) }) {
			cells[id] = true
		}
	}
	return cells
}
