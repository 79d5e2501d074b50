package attack

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// role is the end of a line at which a player stands.
type role int

const (
	viewer role = iota
	seen
)

// pose is a player who fits among the walls and has a cell.
type pose struct {
	origin mgl32.Vec3
	cell   grid.CellID
	end    mgl32.Vec3 // of a line: the viewer's eye or camera, or a point in the other's box
}

// placer draws the poses for an attack, favouring extremes. It asks only that a
// player is inside the map and clear of the brushes that block sight, so it allows all
// that the engine does.
type placer struct {
	*rand.Rand
	file    *matrix.Matrix
	world   *raycast.Scene
	tree    bsp.Tree
	brushes []raycast.Brush
	bounds  []geom.Box // of each brush
	near    [][]int32  // by cell: the brushes that its players may touch, once asked for
}

func newPlacer(file *matrix.Matrix, tree bsp.Tree, brushes []raycast.Brush, world *raycast.Scene) placer {
	p := placer{file: file, world: world, tree: tree, brushes: brushes, near: make([][]int32, len(file.Grid.Cells))}
	for _, b := range brushes {
		p.bounds = append(p.bounds, game.BoundsOf(b))
	}
	return p
}

// stance returns a player's box, and the places in it where a line can end.
func (p *placer) stance(r role, crouches bool) (body, ends geom.Box) {
	player := &p.file.Grid.Player
	top, eye := player.Top, player.Eye
	if crouches {
		top, eye = player.CrouchedTop, player.CrouchedEye
	}
	body = geom.Box{Min: mgl32.Vec3{-player.HalfWidth, -player.HalfWidth, player.Bottom}, Max: mgl32.Vec3{player.HalfWidth, player.HalfWidth, top}}
	if r == seen {
		return body, body
	}
	return body, geom.Box{Min: mgl32.Vec3{0, 0, player.CrouchedEye}, Max: mgl32.Vec3{0, 0, eye}}
}

// poseAt returns a pose with its end at a point, and whether that is possible.
func (p *placer) poseAt(end mgl32.Vec3, r role) (pose, bool) {
	body, ends := p.stance(r, p.IntN(3) == 0)
	eye := end.Sub(p.cameraOffset(r))
	origin := eye.Sub(p.within(ends))
	if p.tree.IsOpaque(origin) { // as most points are, and Locate takes longer to say
		return pose{}, false
	}
	cell, found := p.file.Grid.Locate(origin).Best()
	return pose{origin, cell, end}, found && p.fits(cell, origin, &body) && (eye == end || p.world.Clear(eye, end))
}

// reposed moves a player towards some other place in the same cell, as far as walls
// allow. Half of the time, it brings the end of the line as near to a goal as it can.
func (p *placer) reposed(old pose, r role, goal mgl32.Vec3) pose {
	var origins geom.Box
	origins.Min, origins.Max = p.file.Grid.Bounds(old.cell, grid.Whole)
	body, ends := p.stance(r, p.IntN(3) == 0)
	if !p.fits(old.cell, old.origin, &body) {
		body, ends = p.stance(r, true)
	}
	origins, eager := origins.Grown(-1.0/64), p.IntN(2) == 0
	target, offset, camera := p.within(origins), p.within(ends), p.cameraOffset(r)
	if eager {
		goal = goal.Add(p.step(16))
		target = nearestIn(&origins, goal.Sub(offset))
	}
	origin, way := old.origin, target.Sub(old.origin)
	for tries := 0; tries < 8 && origin != target; tries, way = tries+1, way.Mul(0.5) {
		next := origin.Add(way)
		if cell, found := p.file.Grid.Locate(next).Best(); found && cell == old.cell && p.fits(cell, next, &body) {
			if origin = next; tries == 0 {
				break
			}
		}
	}
	if eager {
		offset = nearestIn(&ends, goal.Sub(origin))
		rest := goal.Sub(origin.Add(offset))
		camera = rest.Mul(min(1, camera.Len()/max(rest.Len(), 1)))
	}
	eye := origin.Add(offset)
	if camera != (mgl32.Vec3{}) && p.world.Clear(eye, eye.Add(camera)) {
		eye = eye.Add(camera)
	}
	return pose{origin, old.cell, eye}
}

// fits is the engine's test of a player's box against each brush. A coarse cell
// also reaches through walls into the void, where a player would fit but never gets.
func (p *placer) fits(cell grid.CellID, origin mgl32.Vec3, body *geom.Box) bool {
	if p.near[cell] == nil {
		var origins geom.Box
		origins.Min, origins.Max = p.file.Grid.Bounds(cell, grid.Whole)
		standing, _ := p.stance(seen, false)
		reach := origins.Plus(&standing)
		reach, p.near[cell] = reach.Grown(1), []int32{}
		for i := range p.bounds {
			if p.bounds[i].Touches(&reach) {
				p.near[cell] = append(p.near[cell], int32(i))
			}
		}
	}
	placed := body.Moved(origin)
	return !p.tree.IsOpaque(origin) && !slices.ContainsFunc(p.near[cell], func(i int32) bool {
		return p.bounds[i].Touches(&placed) && !slices.ContainsFunc(p.brushes[i].Planes, func(side geom.Plane) bool {
			var nearest float32
			for axis, n := range side.Normal {
				nearest += min(n*placed.Min[axis], n*placed.Max[axis])
			}
			return nearest >= side.Dist
		})
	})
}

// cameraOffset returns the way from an eye to its camera.
func (p *placer) cameraOffset(r role) mgl32.Vec3 {
	if r == seen || p.file.Camera == 0 {
		return mgl32.Vec3{}
	}
	return p.heading().Mul(p.file.Camera * min(1, 2*p.Float32()))
}

// heading returns a direction of length 1.
func (p *placer) heading() mgl32.Vec3 {
	way := p.step(1)
	return way.Mul(1 / max(way.Len(), 1e-9))
}

// within returns a point in a box. Most lie on its edges and corners.
func (p *placer) within(b geom.Box) (point mgl32.Vec3) {
	for axis := range point {
		point[axis] = b.Min[axis] + (b.Max[axis]-b.Min[axis])*min(max(4*p.Float32()-1.5, 0), 1)
	}
	return point
}

// step returns an offset of up to a size along each axis. Small ones are as likely
// as large, and most are nearly level, as maps are.
func (p *placer) step(size float32) mgl32.Vec3 {
	size /= float32(int(1) << p.IntN(6))
	signed := func() float32 { return size * (2*p.Float32() - 1) }
	return mgl32.Vec3{signed(), signed(), signed() * p.Float32() * p.Float32()}
}

func nearestIn(b *geom.Box, point mgl32.Vec3) mgl32.Vec3 {
	for axis := range point {
		point[axis] = min(max(point[axis], b.Min[axis]), b.Max[axis])
	}
	return point
}
