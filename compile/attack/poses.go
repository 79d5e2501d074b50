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
	eye    mgl32.Vec3 // from which the server judges what to send; only poseAt sets it
}

// sightline is a viewer, and a player who is seen.
type sightline [2]pose

// placer draws the poses for an attack, favouring extremes. It asks only that a
// player is inside the map and clear of its solid brushes, so it allows all
// that the engine does.
type placer struct {
	*rand.Rand
	*target
	tree   bsp.Tree
	bounds []geom.Box // of each of the solids
	near   [][]int32  // by cell: the brushes that its players may touch, once asked for

	closed    []int // doors
	closedSet matrix.DoorSet
}

func newPlacer(t *target) placer {
	p := placer{target: t, tree: t.occluders.Map.Tree, near: make([][]int32, len(t.file.Grid.Cells))}
	for _, b := range p.solids {
		p.bounds = append(p.bounds, game.BoundsOf(b))
	}
	return p
}

// closeDoors closes none of the doors, one, or one and about half of the rest.
// It returns the geometry to aim at.
func (p *placer) closeDoors() *raycast.Geometry {
	p.closed, p.closedSet = p.closed[:0], matrix.DoorSet{}
	if len(p.doors) == 0 || p.IntN(2) == 0 {
		return &p.occluders.World
	}
	chosen, others := p.IntN(len(p.doors)), p.IntN(3) == 0
	for door := range p.doors {
		if door == chosen || others && p.IntN(2) == 0 {
			p.closed = append(p.closed, door)
			p.closedSet.Add(matrix.DoorAt(door))
		}
	}
	if p.IntN(4) == 0 {
		return &p.occluders.World
	}
	return &p.occluders.Doors[chosen].Closed
}

// clear reports whether a line misses the solids of the world and of the closed doors.
func (p *placer) clear(from, to mgl32.Vec3) bool {
	for _, door := range p.closed {
		if !p.doors[door].Clear(from, to) {
			return false
		}
	}
	return p.world.Clear(from, to)
}

func (p *placer) sighting(line sightline) *Sighting {
	return &Sighting{
		Viewer: line[0].origin, Seen: line[1].origin, From: line[0].end, To: line[1].end, Closed: append([]int(nil), p.closed...),
		OfBoxes: p.file.Sees(line[0].origin, line[1].origin, &p.closedSet),
	}
}

// stance returns a player's box, and the places in it where a line can end.
func (p *placer) stance(r role, crouches bool) (body, ends geom.Box) {
	player := &p.file.Grid.Player
	body, eye := player.Standing(), player.Eye
	if crouches {
		body, eye = player.Crouching(), player.CrouchedEye
	}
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
	return pose{origin, cell, end, eye}, found && p.fits(cell, origin, &body) && (eye == end || p.cameraGets(eye, end))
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
	if camera != (mgl32.Vec3{}) && p.cameraGets(eye, eye.Add(camera)) {
		eye = eye.Add(camera)
	}
	return pose{origin: origin, cell: old.cell, end: eye}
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
		return p.bounds[i].Touches(&placed) && !slices.ContainsFunc(p.solids[i].Planes, func(side geom.Plane) bool {
			var nearest float32
			for axis, n := range side.Normal {
				nearest += min(n*placed.Min[axis], n*placed.Max[axis])
			}
			return nearest >= side.Dist
		})
	})
}

// isInPlay reports whether it finds a way from a pose to some cell's eye, with at most one
// bend. A cell's bounds also take in closed hollows, such as the inside of a curved pillar
// or a nook behind clip, where a player would fit but never gets.
func (p *placer) isInPlay(at pose) bool {
	const bends, reach = 32, 128
	near := geom.BoxAround(at.origin).Grown(reach)
	cells := p.file.Grid.AppendWithin([]grid.CellID{at.cell}, near.Min, near.Max)
	for n, bend := 0, at.origin; n <= bends; n, bend = n+1, at.origin.Add(p.step(2*reach)) {
		if p.isPassable(at.origin, bend) && slices.ContainsFunc(cells, func(c grid.CellID) bool { return p.isPassable(bend, p.file.Grid.Cells[c].Eye) }) {
			return true
		}
	}
	return false
}

// isPassable reports whether a line crosses no player clip, and whether it and others a few units
// beside and below it are clear. One line alone may slip through a crack between two curves.
func (p *placer) isPassable(from, to mgl32.Vec3) bool {
	return p.fences().Clear(from, to) && !slices.ContainsFunc([]mgl32.Vec3{{}, {4, 4, -4}, {-4, 4, -8}, {0, -4, -4}}, func(by mgl32.Vec3) bool { return !p.world.Clear(from.Add(by), to.Add(by)) })
}

// cameraGets reports whether a camera can move out from an eye to a point. A wall stops it
// even where that is see-through.
func (p *placer) cameraGets(eye, to mgl32.Vec3) bool {
	return !p.tree.IsOpaque(to) && p.world.Clear(eye, to)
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

// evenlyIn returns a point in a box, each as likely as any other.
func (p *placer) evenlyIn(b geom.Box) (point mgl32.Vec3) {
	for axis := range point {
		point[axis] = b.Min[axis] + (b.Max[axis]-b.Min[axis])*p.Float32()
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
