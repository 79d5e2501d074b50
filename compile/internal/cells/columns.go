package cells

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// column numbers a column along x and y.
type column struct{ i, j int32 }

func (c column) plus(d column) column  { return column{c.i + d.i, c.j + d.j} }
func (c column) minus(d column) column { return column{c.i - d.i, c.j - d.j} }

var sides = [...]column{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// columnGrid is a rectangular array of columns that divides a lattice evenly.
//
// A column is free where a box of size half fits round its centre. That box is
// no smaller than the column, so no wall lies between two free neighbours. It is
// slimmer than the player by half a column, so the column under any real player
// is free, and no corridor is missed.
type columnGrid struct {
	grid.Lattice
	perCell    column
	size, half mgl32.Vec2
	shift      float32 // along x; keeps hexagons' centres off the columns' edges
	patterns   [2]pattern
	homes      []grid.Coord // of the columns of cells (0, 0) and (0, 1), row after row
}

// pattern lists the columns of one square or hexagon. It is the same all over the
// lattice, except that hexagons in even and odd rows differ.
type pattern struct {
	members   []member // nearest to the centre first
	central   int      // how many of them touch the centre
	crossings []crossing
	rim       []column // the offsets of the columns that the crossings use
}

// member is a column of a pattern.
type member struct {
	offset    column // from the cell's base
	at        mgl32.Vec2
	footprint grid.Footprint
	central   bool  // it touches the centre
	joins     []int // the earlier members beside it
}

// crossing is a step from a column of the pattern to one in a neighbouring cell.
type crossing struct {
	from, to int   // in pattern.rim
	corner   []int // for a diagonal, the two columns that it passes between
	exit     int   // in Lattice.Neighbours
}

// widestColumn is in map units. Mappers mostly build on a grid of 16, so at this width
// the columns line up with the walls.
const widestColumn = 16

// newColumnGrid divides a lattice into columns of up to a width.
func newColumnGrid(lattice grid.Lattice, player grid.Player, width float32) *columnGrid {
	r := &columnGrid{Lattice: lattice}
	widest := min(width, player.HalfWidth+1)
	r.perCell = column{ceil(lattice.Pitch / widest), ceil(lattice.RowPitch() / widest)}
	r.size = mgl32.Vec2{lattice.Pitch / float32(r.perCell.i), lattice.RowPitch() / float32(r.perCell.j)}
	for axis, size := range r.size {
		r.half[axis] = max(float32(size/2), player.HalfWidth-float32(size/2))
	}
	if lattice.Kind == grid.Hex {
		r.shift = float32(r.size[0] / 4)
	}
	for j := range 2 * r.perCell.j {
		for i := range r.perCell.i {
			r.addMember(column{i, j})
		}
	}
	for parity := range r.patterns {
		r.finishPattern(&r.patterns[parity], grid.Coord{Y: int32(parity)})
	}
	return r
}

func (r *columnGrid) addMember(c column) {
	at := r.centre(c)
	home := r.At(at.Vec3(0))
	r.homes = append(r.homes, home)
	base := r.base(home)
	m := member{offset: column{c.i - base.i, c.j - base.j}, at: at.Sub(r.Centre(home).Vec2())}
	// Sample the column at 4 × 4 points to find which parts of the cell's footprint it
	// meets. A part is at least as wide as a column, except in a very small cell, so
	// none falls between the points.
	const points = 4
	for n := range points * points {
		along := func(n, axis int) float32 { return float32((float32(n) - 1.5) / 3.1 * r.size[axis]) }
		m.footprint |= r.Part(home, mgl32.Vec3{at[0] + along(n%points, 0), at[1] + along(n/points, 1)})
	}
	if r.perCell == (column{1, 1}) {
		m.footprint = grid.Whole
	}
	p := &r.patterns[home.Y&1]
	p.members = append(p.members, m)
}

func (r *columnGrid) finishPattern(p *pattern, coord grid.Coord) {
	slices.SortStableFunc(p.members, func(a, b member) int { return int(16*squared(a.at)) - int(16*squared(b.at)) })
	index := make(map[column]int, len(p.members))
	for n := range p.members {
		m := &p.members[n]
		index[m.offset] = n
		if m.central = mgl32.Abs(m.at[0]) < 0.51*r.size[0] && mgl32.Abs(m.at[1]) < 0.51*r.size[1]; m.central {
			p.central++
		}
		for _, side := range sides {
			if other, found := index[m.offset.plus(side)]; found {
				m.joins = append(m.joins, other)
			}
		}
	}
	// A neighbour is entered through the sides of columns if it can be. Only one that
	// touches at a corner alone, as a square's diagonal neighbours do, gets a diagonal step.
	var served uint32
	for _, steps := range [][4]column{sides, {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}} {
		before := served
		for _, m := range p.members {
			for _, step := range steps {
				exit := slices.Index(r.Neighbours(), r.home(r.base(coord).plus(m.offset).plus(step)).Sub(coord))
				if exit >= 0 && before&(1<<exit) == 0 {
					p.addCrossing(m.offset, step, exit)
					served |= 1 << exit
				}
			}
		}
	}
}

func (p *pattern) addCrossing(from, step column, exit int) {
	onRim := func(c column) int {
		if !slices.Contains(p.rim, c) {
			p.rim = append(p.rim, c)
		}
		return slices.Index(p.rim, c)
	}
	c := crossing{from: onRim(from), to: onRim(from.plus(step)), exit: exit}
	if step.i != 0 && step.j != 0 {
		c.corner = []int{onRim(from.plus(column{step.i, 0})), onRim(from.plus(column{0, step.j}))}
	}
	p.crossings = append(p.crossings, c)
}

// base returns the column from which a cell's pattern is laid out.
func (r *columnGrid) base(c grid.Coord) column {
	return column{(c.X + r.lean(c.Y)) * r.perCell.i, c.Y * r.perCell.j}
}

// lean returns how many whole cells along x a row of the lattice starts.
func (r *columnGrid) lean(row int32) int32 {
	if r.Kind == grid.Hex {
		return row >> 1
	}
	return 0
}

// home returns the lattice coordinate, seen from above, to which c belongs.
func (r *columnGrid) home(c column) grid.Coord {
	x, y := floorDiv(c.i, r.perCell.i), 2*floorDiv(c.j, 2*r.perCell.j)
	home := r.homes[(c.j-y*r.perCell.j)*r.perCell.i+c.i-x*r.perCell.i]
	return home.Add(grid.Coord{X: x - r.lean(y), Y: y})
}

func (r *columnGrid) x(i int32) float32 { return float32((float32(i)+0.5)*r.size[0]) + r.shift }
func (r *columnGrid) y(j int32) float32 { return float32((float32(j) + 0.5) * r.size[1]) }

func (r *columnGrid) centre(c column) mgl32.Vec2 { return mgl32.Vec2{r.x(c.i), r.y(c.j)} }

func (r *columnGrid) columnAt(p mgl32.Vec3) column {
	return column{floor((p[0] - r.shift) / r.size[0]), floor(p[1] / r.size[1])}
}

// area is a rectangle of columns, both ends included.
type area struct{ min, max column }

func (a area) empty() bool { return a.min.i > a.max.i || a.min.j > a.max.j }

func (a area) within(b area) area {
	return area{column{max(a.min.i, b.min.i), max(a.min.j, b.min.j)}, column{min(a.max.i, b.max.i), min(a.max.j, b.max.j)}}
}

// all visits the columns row after row.
func (a area) all(yield func(column) bool) {
	for j := a.min.j; j <= a.max.j; j++ {
		for i := a.min.i; i <= a.max.i; i++ {
			if !yield(column{i, j}) {
				return
			}
		}
	}
}

// overlap is how far a column's box may overlap a solid's bounds and stay free,
// so that a wall along a column's edge does not block it.
const overlap = 1.0 / 16

// under returns the columns whose boxes overlap b, seen from above.
func (r *columnGrid) under(b geom.Box) area {
	reach := mgl32.Vec3{r.half[0] - overlap - float32(r.size[0]/2), r.half[1] - overlap - float32(r.size[1]/2)}
	return area{r.columnAt(b.Min.Sub(reach)), r.columnAt(b.Max.Add(reach))}
}

// floor is several times as fast as math.Floor is on processors that may lack SSE4.
func floor(x float32) int32 {
	whole := int32(x)
	if float32(whole) > x {
		whole--
	}
	return whole
}

func ceil(x float32) int32 { return int32(math.Ceil(float64(x))) }

func floorDiv(a, b int32) int32 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

func dot(a, b mgl32.Vec2) float32  { return float32(a[0]*b[0]) + float32(a[1]*b[1]) }
func squared(v mgl32.Vec2) float32 { return dot(v, v) }
func length(v mgl32.Vec2) float32  { return sqrt(squared(v)) }
func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }
