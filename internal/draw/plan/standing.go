package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
)

// Room finds where a player can be put down without getting stuck. A cell's own
// origin will not always do: cells are found with a crouching box that is slimmer
// than the player, and the eye in a cube may be just over the floor.
type Room struct {
	plan    *Plan
	doors   []matrix.Door
	solids  *index[[]geom.Plane]
	offsets []mgl32.Vec3 // to try, from the shortest
}

// NewRoom returns the Room of a plan. It needs the map's terrain, since the cells do
// not record every bump in a floor or a ceiling.
func NewRoom(p *Plan, doors []matrix.Door, terrain *game.Terrain) *Room {
	r := &Room{plan: p, doors: doors, solids: p.indexTerrain(terrain)}
	// Within this reach no wall can come between the eye and the box.
	const step, sideways, down, up = 8, 16, -24, 48
	for x := float32(-sideways); x <= sideways; x += step {
		for y := float32(-sideways); y <= sideways; y += step {
			for z := float32(down); z <= up; z += step {
				r.offsets = append(r.offsets, mgl32.Vec3{x, y, z})
			}
		}
	}
	slices.SortStableFunc(r.offsets, func(a, b mgl32.Vec3) int { return cmp.Compare(a.LenSqr(), b.LenSqr()) })
	return r
}

// Near returns an origin in whole units, close to a cell's own, at which a
// standing player fits. It is false if there is none, as in a crawlway.
func (r *Room) Near(id grid.CellID) (mgl32.Vec3, bool) {
	start := r.plan.Origin(id)
	for axis, at := range start {
		start[axis] = float32(math.Ceil(float64(at)))
	}
	for _, offset := range r.offsets {
		box := r.plan.boxAt(start.Add(offset))
		inDoor := func(d matrix.Door) bool { return overlap(geom.Box{Min: d.Min, Max: d.Max}, box) }
		if !touches(r.solids, box) && !slices.ContainsFunc(r.doors, inDoor) {
			return start.Add(offset), true
		}
	}
	return mgl32.Vec3{}, false
}

// boxAt returns the box of a standing player whom the game teleports to an origin.
// The game adds a unit of height, and keeps an eighth of a unit from every solid.
func (p *Plan) boxAt(origin mgl32.Vec3) geom.Box {
	const lift, gap = 1, 0.125
	w := p.Player.HalfWidth
	box := geom.Box{Min: mgl32.Vec3{-w, -w, p.Player.Bottom}, Max: mgl32.Vec3{w, w, p.Player.Top}}
	return box.Moved(origin.Add(mgl32.Vec3{0, 0, lift})).Grown(gap)
}

// indexTerrain holds what stops or kills a player, each solid as the planes that
// cut corners off its bounds.
func (p *Plan) indexTerrain(terrain *game.Terrain) *index[[]geom.Plane] {
	solids := newIndex[[]geom.Plane](p)
	for _, v := range terrain.Volumes {
		if v.Role != game.Wall && v.Role != game.Void {
			continue
		}
		if v.Patch == nil {
			var planes []geom.Plane
			for _, side := range v.Slants {
				planes = append(planes, geom.Plane{Normal: side.Plane.Normal, Dist: side.Plane.Dist + side.Plane.Normal.Dot(v.Offset)})
			}
			solids.add(v.Bounds, planes)
			continue
		}
		// Engines collide with a coarser form of a curve than they draw.
		const collisionTolerance = 16
		for _, tolerance := range [...]float32{bsp.DrawnTolerance, collisionTolerance} {
			for corners := range triangles(v.Patch.Tessellate(tolerance)) {
				for i := range corners {
					corners[i] = corners[i].Add(v.Offset)
				}
				if bounds, planes := slab(corners); planes != nil {
					solids.add(bounds, planes)
				}
			}
		}
	}
	return solids
}

// touches reports whether a box meets a solid, as the engine's box trace judges it:
// unless one of the solid's planes has the whole box in front.
func touches(solids *index[[]geom.Plane], box geom.Box) bool {
	parts := func(plane geom.Plane) bool {
		var nearest float32
		for axis, n := range plane.Normal {
			nearest += min(n*box.Min[axis], n*box.Max[axis])
		}
		return nearest > plane.Dist
	}
	for planes := range solids.meeting(box) {
		if !slices.ContainsFunc(planes, parts) {
			return true
		}
	}
	return false
}
