package grid

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxScale is the greatest [Cell.Scale].
const MaxScale = 9

// Floor returns the cells that have moves between them, which come first in
// Cells: the pieces of floor, or on a 3D grid the cubes. Pictures and policies
// that think in floor plans use these, and leave out the air cells after them.
func (g *Grid) Floor() []Cell { return g.Cells[:len(g.Cells)-g.AirCells] }

// Coarse returns the lattice of the cells that have a scale.
func (l Lattice) Coarse(scale uint8) Lattice {
	if scale == 0 {
		return l
	}
	return Lattice{Cube, l.Pitch * float32(int(1)<<scale)}
}

// Above returns the cell of a player who jumps in a floor cell. It is false if
// the floor cell holds such a player itself, as in water or on a grid with no air cells.
func (g *Grid) Above(floor CellID) (CellID, bool) {
	under := &g.Cells[floor]
	for _, id := range g.airAt(under.Coord, 0) {
		if c := &g.Cells[id]; c.Scale == 0 && c.Low == under.High && c.Footprint == under.Footprint && id != floor {
			return id, true
		}
	}
	return 0, false
}

// jumpTop returns the highest origin of a player who jumps in a floor cell.
func (g *Grid) jumpTop(c *Cell) float32 {
	if !g.Covering || g.Kind == Cube || c.Medium != Ground {
		return c.High
	}
	return min(c.High+g.Player.Headroom(), c.Top)
}

// underfoot is how far under its lowest floor a covering cell reaches. The cell
// finder rounds heights, and samples a slope at the middle of each column.
const underfoot = 2

// Bounds returns the box round the origins that a covering cell holds in some of
// its parts, of which it must have at least one.
func (g *Grid) Bounds(cell CellID, parts Footprint) (low, high mgl32.Vec3) {
	c := &g.Cells[cell]
	low, high = g.Coarse(c.Scale).around(c.Coord, c.Footprint&parts)
	low[2], high[2] = c.Low-underfoot, c.High
	return low, high
}

// holds reports whether a cell at p's coordinate holds it.
func (c *Cell) holds(l Lattice, p *mgl32.Vec3) bool {
	return p[2] >= c.Low-underfoot && p[2] <= c.High && (c.Footprint == Whole || c.Footprint&l.Part(c.Coord, *p) != 0)
}

// holder returns the finest cell of a covering grid that holds p, and the nearest of
// those if there are several. Any would be safe, because the proof covers every origin
// that a cell holds, but a finer cell hides more.
func (g *Grid) holder(p mgl32.Vec3) (best CellID, found bool) {
	consider := func(cells []CellID, l Lattice, coord Coord, scale uint8) {
		for _, id := range cells {
			c := &g.Cells[id]
			if c.Scale == scale && c.Coord == coord && c.holds(l, &p) && (!found || g.distance(id, p) < g.distance(best, p)) {
				best, found = id, true
			}
		}
	}
	coord := g.At(p)
	consider(g.InColumn(coord), g.Lattice, coord, 0)
	for scale := uint8(0); scale <= g.topScale && !found; scale++ {
		l := g.Coarse(scale)
		coord = l.At(p)
		consider(g.airAt(coord, scale), l, coord, scale)
	}
	if !found {
		coord = g.At(g.withSunkCubes(p))
		consider(g.InColumn(coord), g.Lattice, coord, 0)
	}
	return best, found
}

// withSunkCubes raises the top of a search. A cell reaches a little under its floor,
// so where the floor is at the bottom of a cube, it holds origins in the cube below.
func (g *Grid) withSunkCubes(top mgl32.Vec3) mgl32.Vec3 {
	if g.Kind == Cube {
		top[2] += g.Pitch
	}
	return top
}

// AppendWithin appends every cell that may hold an origin from low to high,
// whatever walls stand between them. Its time grows with the size of the box.
func (g *Grid) AppendWithin(cells []CellID, low, high mgl32.Vec3) []CellID {
	if !inRange(low) || !inRange(high) {
		return cells
	}
	cells = g.AppendFloorWithin(cells, low, high)
	for scale := uint8(0); scale <= g.topScale; scale++ {
		top := high
		if scale == 0 {
			top = g.withSunkCubes(high)
		}
		for coord := range g.Coarse(scale).coordsWithin(low, top) {
			cells = g.appendMeeting(cells, g.airAt(coord, scale), coord, scale, &low, &high)
		}
	}
	return cells
}

// AppendFloorWithin is AppendWithin among the cells of the [Grid.Floor].
func (g *Grid) AppendFloorWithin(cells []CellID, low, high mgl32.Vec3) []CellID {
	if !inRange(low) || !inRange(high) {
		return cells
	}
	for coord := range g.coordsWithin(low, g.withSunkCubes(high)) {
		cells = g.appendMeeting(cells, g.InColumn(coord), coord, 0, &low, &high)
	}
	return cells
}

// appendMeeting appends those of some cells that lie at a coordinate and meet a box.
func (g *Grid) appendMeeting(cells, some []CellID, coord Coord, scale uint8, low, high *mgl32.Vec3) []CellID {
	for _, id := range some {
		c := &g.Cells[id]
		if c.Scale != scale || c.Coord != coord || c.Low-underfoot > high[2] || c.High < low[2] {
			continue
		}
		if from, to := g.Bounds(id, Whole); from[0] <= high[0] && to[0] >= low[0] && from[1] <= high[1] && to[1] >= low[1] {
			cells = append(cells, id)
		}
	}
	return cells
}

// coordsWithin visits the coordinates whose cells may reach into a box.
func (l Lattice) coordsWithin(low, high mgl32.Vec3) iter.Seq[Coord] {
	return func(yield func(Coord) bool) {
		from, to := l.At(low), l.At(high)
		if l.Kind == Hex {
			from.Y, to.Y = from.Y-1, to.Y+1
		}
		for c := from; c.Z <= to.Z; c.Z++ {
			for c.Y = from.Y; c.Y <= to.Y; c.Y++ {
				if l.Kind == Hex {
					lean := float64(float64(c.Y) / 2)
					from.X, to.X = int32(math.Floor(float64(low[0]/l.Pitch)-lean)), int32(math.Floor(float64(high[0]/l.Pitch)-lean))
				}
				for c.X = from.X; c.X <= to.X; c.X++ {
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}
