package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
)

// panel is the part of a picture that shows one storey.
type panel struct {
	plan    *plan.Plan
	storey  int
	heading string
	cells   []grid.CellID
	covers  map[grid.CellID]int // how many cells of this storey each lies over, if any

	corner, size point
	cell, scale  float32    // pixels a cell, and a map unit
	topLeft      mgl32.Vec2 // on the map
}

func newPanel(p *plan.Plan, f *frame, index int, size point, cell float32) panel {
	storey := p.Storeys[index]
	v := panel{plan: p, storey: index, cells: storey.Cells, size: size, cell: cell, scale: cell / p.Pitch}
	v.topLeft = mgl32.Vec2{floor(f.min[0]/p.Pitch) * p.Pitch, -floor(-f.max[1]/p.Pitch) * p.Pitch}
	v.heading = p.StoreyName(index)
	v.covers = map[grid.CellID]int{}
	for _, id := range storey.Cells {
		for _, other := range p.InColumn(p.Cells[id].Coord) {
			if z := p.Height(other); z >= storey.Low && z < p.Height(id) && p.Overlap(id, other) {
				v.covers[id]++
			}
		}
	}
	return v
}

// project returns where a point of the map is on the canvas.
func (v *panel) project(at mgl32.Vec2) point {
	return v.corner.Add(point{at[0] - v.topLeft[0], v.topLeft[1] - at[1]}.Mul(v.scale))
}

// drawBackground draws what every panel has behind it, and returns its bounds.
func (v *panel) drawBackground(c *canvas) image.Rectangle {
	c.box(v.corner, v.size, backdrop)
	v.drawCoordinates(c)
	c.within(rectangle(v.corner, v.size), func() { v.drawOtherStoreys(c) })
	return rectangle(v.corner.Sub(point{panelLeft, 6}), v.size.Add(point{panelLeft + margin/2, panelBottom}))
}

func (v *panel) draw(c *canvas, p *Picture) {
	c.text(v.corner.Sub(point{0, panelTop / 2}), startsAt, c.heading, ink, v.heading)
	c.within(rectangle(v.corner, v.size), func() { v.drawCells(c, p) })
	v.drawWalls(c, p.walls, p.oldWalls)
	c.within(rectangle(v.corner, v.size), func() { v.drawStrokes(c, p.strokes) })
	var shown []mark
	for _, m := range p.marks {
		if v.plan.StoreyAt(m.at[2]) == v.storey && p.frame.holds(v.plan, m.at) {
			m.draw(c, v.project(m.at.Vec2()), point{m.size[0], m.size[1]}.Mul(v.scale), v.cell)
			shown = append(shown, m)
		}
	}
	v.drawCaptions(c, shown)
}

func (v *panel) drawCells(c *canvas, p *Picture) {
	cells, open := v.cells, map[int32]sides(nil)
	if storey := v.plan.Storeys[v.storey]; v.plan.Kind == grid.Cube && storey.High > storey.Low {
		cells, open = v.mergeLayers(p.ClassOf)
	}
	var shape plan.Shape
	var corners []point
	var borders [plan.Wall + 1][][2]point
	for _, id := range cells {
		shape = v.plan.Shape(id, shape)
		corners = corners[:0]
		for _, corner := range shape {
			corners = append(corners, v.project(v.plan.Middle(id).Add(corner.At)))
		}
		colour := p.Classes[p.ClassOf[id]].Colour
		if depth := v.covers[id]; depth > 0 {
			if c.inset(corners, depth, colour); p.lava[id] {
				c.lava(corners)
			}
			continue
		}
		if c.cell(v.plan.Kind, corners, v.cell, colour); p.lava[id] {
			c.lava(corners)
		}
		for i, corner := range shape {
			if corner.Border != plan.Open && !open[v.plan.ColumnOf[id]].has(i, shape) {
				borders[corner.Border] = append(borders[corner.Border], [2]point{corners[i], corners[(i+1)%len(corners)]})
			}
		}
	}
	for border, lines := range borders {
		for _, side := range lines {
			c.border(plan.Border(border), side[0], side[1], v.cell, p.walls != nil)
		}
	}
}

// sides is a set of the four sides of a whole cube.
type sides [4]bool

func (s sides) has(side int, of plan.Shape) bool { return len(of) == len(s) && s[side] }

// mergeLayers keeps, of each stack of cubes, the layer with the last class. It
// also returns each column's sides that are open in some layer.
func (v *panel) mergeLayers(classOf []uint8) ([]grid.CellID, map[int32]sides) {
	best, open := map[int32]grid.CellID{}, map[int32]sides{}
	var shape plan.Shape
	for _, id := range v.cells {
		column := v.plan.ColumnOf[id]
		if other, found := best[column]; !found || classOf[id] >= classOf[other] {
			best[column] = id
		}
		if s := open[column]; s != (sides{true, true, true, true}) && len(v.plan.InColumn(v.plan.Cells[id].Coord)) == 1 {
			shape = v.plan.Shape(id, shape)
			for side := range s {
				s[side] = s[side] || shape[side].Border == plan.Open
			}
			open[column] = s
		}
	}
	return slices.DeleteFunc(slices.Clone(v.cells), func(id grid.CellID) bool {
		return v.plan.Cells[id].Coord != v.plan.Cells[best[v.plan.ColumnOf[id]]].Coord
	}), open
}

// drawOtherStoreys draws the whole map faintly, so that panels can be lined up.
func (v *panel) drawOtherStoreys(c *canvas) {
	if len(v.plan.Storeys) == 1 {
		return
	}
	for _, coord := range v.plan.Columns {
		corners := v.plan.Outline(coord)
		for i := range corners {
			corners[i] = v.project(corners[i])
		}
		if v.plan.Kind == grid.Hex {
			c.polygon(ghost, shrink(corners, 1+1/v.cell)...)
		} else {
			c.box(corners[1].Add(point{0.5, 0.5}), point{max(v.cell, 1), max(v.cell, 1)}, ghost)
		}
	}
}

// drawCoordinates rules the panel at round values of x and y.
func (v *panel) drawCoordinates(c *canvas) {
	const leastSpacing = 80
	step := float32(palette.RoundUp(float64(leastSpacing / v.scale)))
	end := v.corner.Add(v.size)
	for x := (floor(v.topLeft[0]/step) + 1) * step; v.project(mgl32.Vec2{x})[0] < end[0]; x += step {
		at := v.project(mgl32.Vec2{x})[0]
		c.box(point{at, v.corner[1]}, point{1, v.size[1]}, ruling)
		c.text(point{at, end[1] + 12}, centredOn, c.small, faintInk, fmt.Sprint(x))
	}
	for y := floor(v.topLeft[1]/step) * step; v.project(mgl32.Vec2{0, y})[1] < end[1]; y -= step {
		at := v.project(mgl32.Vec2{0, y})[1]
		c.box(point{v.corner[0], at}, point{v.size[0], 1}, ruling)
		c.text(point{v.corner[0] - 5, at}, endsAt, c.small, faintInk, fmt.Sprint(y))
	}
}

// cell draws a cell that is size pixels across. Its corners run anticlockwise
// from the top right.
func (c *canvas) cell(kind grid.Kind, corners []point, size float32, colour color.RGBA) {
	const leastForDetail = 5
	switch {
	case size < leastForDetail: // overlapping a little leaves no seams
		c.polygon(colour, shrink(corners, 1+0.5/size)...)
	case kind == grid.Cube && len(corners) == 4:
		// The top of a cube, seen a little from the south-east.
		depth := float32(math.Round(float64(size) / 5))
		right, down := point{depth, 0}, point{0, depth}
		c.polygon(blend(colour, ink, 0.18), corners...)
		c.polygon(blend(colour, ink, 0.36), corners[2], corners[2].Sub(down), corners[3].Sub(down).Sub(right), corners[3])
		c.polygon(colour, corners[0].Sub(right), corners[1], corners[2].Sub(down), corners[3].Sub(down).Sub(right))
	default:
		c.polygon(blend(colour, white, 0.4), corners...)
		c.polygon(colour, shrink(corners, 1-1/size)...)
	}
}

// lava covers most of a cell, and leaves a rim in the cell's own colour.
func (c *canvas) lava(corners []point) { c.polygon(lavaColour, shrink(corners, 0.7)...) }

// inset draws a cell small, so that those under it still show.
func (c *canvas) inset(corners []point, depth int, colour color.RGBA) {
	c.polygon(white, shrink(corners, 1.4/float32(depth+1))...)
	c.polygon(colour, shrink(corners, 0.75)...)
}

// border draws a cell's side. If the real walls are drawn too, the line for a wall is
// made thin, since all that it then adds is glass and the limits of where players can
// go.
func (c *canvas) border(kind plan.Border, from, to point, cell float32, realWalls bool) {
	switch width := min(max(cell/6, 1), 3); {
	case kind != plan.Wall:
		c.line(from, to, width*0.8, white)
	case realWalls:
		c.line(from, to, 1, faintInk)
	default:
		c.line(from, to, width, ink)
	}
}

// shrink scales corners about their middle, in place.
func shrink(corners []point, factor float32) []point {
	var middle point
	for _, p := range corners {
		middle = middle.Add(p.Mul(1 / float32(len(corners))))
	}
	for i, p := range corners {
		corners[i] = middle.Add(p.Sub(middle).Mul(factor))
	}
	return corners
}
