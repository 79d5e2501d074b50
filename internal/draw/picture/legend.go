package picture

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
)

// Measures of the legend, in pixels.
const (
	rowHeight = 34
	swatch    = 22
	itemGap   = 26
)

// legend is rows of symbols and their meanings.
type legend struct {
	corner point
	height float32
	items  []item
}

// item is a symbol and its label.
type item struct {
	label  string
	width  float32                       // of the symbol
	symbol func(c *canvas, centre point) // nil for a heading
	at     point                         // of the symbol's left, from the legend's corner
}

func (p *Picture) newLegend(f fonts, panels []panel, width float32) legend {
	var l legend
	for _, row := range [][]item{{{label: p.Meaning}}, p.classItems(), p.symbolItems(panels)} {
		x := float32(0)
		for _, it := range row {
			length := it.width + 8 + textWidth(f.body, it.label)
			if x > 0 && x+length > width {
				x, l.height = 0, l.height+rowHeight
			}
			it.at = point{x, l.height + rowHeight/2}
			l.items = append(l.items, it)
			x += length + itemGap
		}
		l.height += rowHeight
	}
	return l
}

func (l legend) draw(c *canvas) {
	for _, it := range l.items {
		at := l.corner.Add(it.at)
		if it.symbol == nil {
			c.text(at, startsAt, c.heading, ink, it.label)
			continue
		}
		it.symbol(c, at.Add(point{it.width / 2, 0}))
		c.text(at.Add(point{it.width + 8, 0}), startsAt, c.body, ink, it.label)
	}
}

// swatchCorners returns the outline of a cell for the legend.
func (p *Picture) swatchCorners(centre point) []point {
	lattice := grid.Lattice{Kind: p.plan.Kind, Pitch: swatch}
	corners := lattice.Outline(grid.Coord{})
	for i, corner := range corners {
		corner = corner.Sub(lattice.Centre(grid.Coord{}).Vec2())
		corners[i] = centre.Add(point{corner[0], -corner[1]})
	}
	return corners
}

// classItems lists the classes, most notable first.
func (p *Picture) classItems() []item {
	var items []item
	for _, class := range slices.Backward(p.Classes) {
		if class.Label != "" {
			items = append(items, item{label: class.Label, width: swatch, symbol: func(c *canvas, at point) {
				c.cell(p.plan.Kind, p.swatchCorners(at), swatch, class.Colour)
			}})
		}
	}
	return items
}

// symbolItems lists the other symbols that the picture uses, and the scale.
func (p *Picture) symbolItems(panels []panel) []item {
	var items []item
	add := func(label string, symbol func(*canvas, point)) {
		items = append(items, item{label: label, width: swatch, symbol: symbol})
	}
	half := point{swatch / 2, 0}
	bar := func(colour color.RGBA) func(*canvas, point) {
		return func(c *canvas, at point) { c.box(at.Sub(point{swatch / 2, 4}), point{swatch, 8}, colour) }
	}
	border := "wall, glass or limit of reach"
	if p.walls != nil {
		border = "glass or limit of reach"
		add("wall at eye height", bar(wallColour))
	}
	if p.walls != nil && p.oldWalls != nil {
		add("wall added", bar(addedWallColour))
		add("wall removed", bar(removedWallColour))
	}
	add(border, func(c *canvas, at point) { c.border(plan.Wall, at.Sub(half), at.Add(half), swatch, p.walls != nil) })
	if p.plan.Kind != grid.Cube {
		add("ledge", func(c *canvas, at point) {
			c.polygon(neutral, p.swatchCorners(at)...)
			c.border(plan.Ledge, at.Sub(half), at.Add(half), swatch, false)
		})
	}
	if slices.ContainsFunc(panels, func(v panel) bool { return len(v.covers) > 0 }) {
		add("one floor over another", func(c *canvas, at point) {
			c.polygon(neutral, p.swatchCorners(at)...)
			c.inset(p.swatchCorners(at), 1, faintInk)
		})
	}
	if len(p.lava) > 0 {
		add("lava or slime", func(c *canvas, at point) {
			c.polygon(neutral, p.swatchCorners(at)...)
			c.lava(p.swatchCorners(at))
		})
	}
	if len(p.plan.Storeys) > 1 {
		add("at another height", func(c *canvas, at point) { c.polygon(ghost, p.swatchCorners(at)...) })
	}
	for _, m := range p.marks {
		if p.frame.holds(p.plan, m.at) && !slices.ContainsFunc(items, func(it item) bool { return it.label == m.label() }) {
			add(m.label(), func(c *canvas, at point) { m.draw(c, at, mgl32.Vec2{swatch, 6}, swatch) })
		}
	}
	for _, s := range p.strokes {
		if !slices.ContainsFunc(items, func(it item) bool { return it.label == s.label }) {
			add(s.label, func(c *canvas, at point) { s.draw(c, at.Sub(half), at.Add(half)) })
		}
	}
	if len(panels) > 0 {
		items = append(items, scaleItem(panels[0].scale))
	}
	return items
}

// scaleItem is a bar of a round length, for a picture with scale pixels a unit.
func scaleItem(scale float32) item {
	const leastPixels = 70
	units := float32(palette.RoundUp(float64(leastPixels / scale)))
	half := point{units * scale / 2, 0}
	return item{label: fmt.Sprint(units, " units"), width: 2 * half[0], symbol: func(c *canvas, at point) {
		c.line(at.Sub(half), at.Add(half), 2, ink)
		for _, end := range [...]point{at.Sub(half), at.Add(half)} {
			c.line(end.Sub(point{0, 6}), end.Add(point{0, 6}), 2, ink)
		}
	}}
}
