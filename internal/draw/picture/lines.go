package picture

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// stroke is a line across the map. Its ends are at the height of players' origins, which
// is what decides their storeys.
type stroke struct {
	from, to mgl32.Vec3
	colour   color.RGBA
	label    string // in the legend
}

// More lines than these would hide the map.
const (
	mostSpawnLines = 5
	mostBreaches   = 10 // of each rule
)

func (p *Picture) addLine(l survey.Line, colour color.RGBA, label string) {
	eye := mgl32.Vec3{0, 0, p.plan.Player.Eye}
	p.strokes = append(p.strokes, stroke{l.From.Sub(eye), l.To.Sub(eye), colour, label})
}

// AddLine draws a line that the user gave, such as one that a report printed.
func (p *Picture) AddLine(l survey.Line) { p.addLine(l, addedWallColour, "the given line") }

// AddReport draws the lines that info speaks of first: the longest, and those between the
// nearest spawn points that see each other.
func (p *Picture) AddReport(s *survey.Survey) {
	if longest := s.Longest(); len(longest) > 0 {
		p.addLine(longest[0].Line, palette.Vermilion, "longest sight line, "+say.Units(longest[0].Units))
	}
	pairs, count := s.Spawns.Pairs(s.Spawns.See)
	for _, pair := range pairs[:min(len(pairs), mostSpawnLines)] {
		p.addLine(pair.Line, palette.Plum, fmt.Sprintf("spawn points in sight (%d of %s)", min(len(pairs), mostSpawnLines), say.Count(count, "pair")))
	}
}

// Breaches returns a picture of a map's exposure, with the breaches that its baseline lacks.
func Breaches(s *survey.Survey, breaches []rules.Breach) *Picture {
	p := newPicture(s.Matrix, "where it breaks the rules")
	p.Colours, _ = palette.Exposure(s.Seen)
	colours := [...]color.RGBA{palette.Vermilion, addedWallColour, ink, palette.Blue, palette.Plum}
	var broken []string
	drawn := map[string]int{}
	for _, b := range breaches {
		if b.Status == rules.Known || drawn[b.Rule] == mostBreaches {
			continue
		}
		if drawn[b.Rule]++; drawn[b.Rule] == 1 {
			broken = append(broken, b.Rule)
		}
		at := footOf(s.Matrix.Grid, entity.Entity{Origin: b.At})
		colour, label := colours[(len(broken)-1)%len(colours)], fmt.Sprintf("%.*s", maxName, say.Printable(b.Rule))
		p.marks = append(p.marks, mark{kind: breachMark, at: at, name: label, colour: colour})
		for axis, coordinate := range at.Vec2() { // it may be out in the void
			p.frame.min[axis], p.frame.max[axis] = min(p.frame.min[axis], coordinate-p.plan.Pitch), max(p.frame.max[axis], coordinate+p.plan.Pitch)
		}
		if b.Line != nil {
			p.addLine(*b.Line, colour, label)
		}
	}
	return p
}

// footOf moves an entity to the height of its cell, so that both are in one storey.
func footOf(g *grid.Grid, e entity.Entity) mgl32.Vec3 {
	if cell := survey.CellsOf(g, []entity.Entity{e})[0]; cell != survey.NoCell {
		e.Origin[2] = g.Origin(cell)[2]
	}
	return e.Origin
}

// drawStrokes draws a line on the storeys of both its ends, with a dot at an end that is here.
func (v *panel) drawStrokes(c *canvas, strokes []stroke) {
	for _, s := range strokes {
		if v.plan.StoreyAt(s.from[2]) != v.storey && v.plan.StoreyAt(s.to[2]) != v.storey {
			continue
		}
		s.draw(c, v.project(s.from.Vec2()), v.project(s.to.Vec2()))
		for _, end := range [...]mgl32.Vec3{s.from, s.to} {
			if v.plan.StoreyAt(end[2]) == v.storey {
				c.star(v.project(end.Vec2()), 16, white, 6)
				c.star(v.project(end.Vec2()), 16, s.colour, 4.5)
			}
		}
	}
}

func (s stroke) draw(c *canvas, from, to point) {
	c.line(from, to, 5, white)
	c.line(from, to, 2.5, s.colour)
}
