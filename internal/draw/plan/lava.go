package plan

import (
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// CellsIn returns the cells in which a standing player has their feet in a pool.
func (p *Plan) CellsIn(pools []entity.Pool) map[grid.CellID]bool {
	// A floor is often level with the lava beside it, or lies on top of it.
	const wading = 2
	cells := map[grid.CellID]bool{}
	for id := range grid.CellID(len(p.Cells)) {
		feet := p.Cells[id].Eye.Vec2().Vec3(p.Cells[id].Low + p.Player.Bottom + wading)
		if slices.ContainsFunc(pools, func(pool entity.Pool) bool { return geom.Box(pool).Holds(feet) }) {
			cells[id] = true
		}
	}
	return cells
}
