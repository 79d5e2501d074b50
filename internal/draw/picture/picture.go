// Package picture draws a matrix from above as a PNG, with a panel for each
// storey, a legend and a scale.
package picture

import (
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/matrix"
)

// Picture is a map whose cells are sorted into coloured classes.
type Picture struct {
	plan            *plan.Plan
	title           string
	subtitle        string
	marks           []mark
	strokes         []stroke
	lava            map[grid.CellID]bool
	frame           frame
	walls, oldWalls walls
	palette.Colours
}

// frame is the part of the map that a picture shows.
type frame struct {
	min, max mgl32.Vec2
	storeys  []int
}

// holds reports whether a point is in the frame.
func (f *frame) holds(p *plan.Plan, at mgl32.Vec3) bool {
	return f.min[0] <= at[0] && at[0] <= f.max[0] && f.min[1] <= at[1] && at[1] <= f.max[1] && slices.Contains(f.storeys, p.StoreyAt(at[2]))
}

// maxName keeps a long map name from stretching the picture.
const maxName = 48

// newPicture returns a picture of m with its doors and landmarks, and no colours yet.
func newPicture(m *matrix.Matrix, subject string) *Picture {
	p := &Picture{
		plan:  plan.New(m.Grid),
		title: fmt.Sprintf("%.*s: %s", maxName, m.MapName, subject),
	}
	p.frame = frame{min: p.plan.Min, max: p.plan.Max}
	for i := range p.plan.Storeys {
		p.frame.storeys = append(p.frame.storeys, i)
	}
	p.subtitle = "Seen from above. " + p.plan.Caption()
	if len(m.Doors) > 0 {
		p.subtitle += " Doors count as open."
	}
	if p.plan.Kind == grid.Cube && slices.ContainsFunc(p.plan.Storeys, func(s plan.Storey) bool { return s.High > s.Low }) {
		p.subtitle += " Of a stack of cubes, a panel shows the one that comes first in the legend."
	}
	p.lava = p.plan.CellsIn(m.Lava)
	p.addLandmarks(&m.Header)
	return p
}

// WritePNG draws the picture.
func (p *Picture) WritePNG(w io.Writer) error {
	f, err := loadFonts()
	if err != nil {
		return err
	}
	return output.WritePNG(w, p.draw(f, p.arrange(f)))
}

// Measures of the sheet, in pixels.
const (
	margin       = 28
	headerHeight = 96
	panelTop     = 34 // room for a panel's heading
	panelLeft    = 54 // and for its coordinates
	panelBottom  = 34
	minWidth     = 1100

	usualWidth, usualHeight = 1600, 1100 // of all panels together
	legibleCell             = 11         // the picture grows to give cells this size,
	maxGrowth               = 2          // but by no more than this factor
	maxCell                 = 40
)

// sheet is the layout of a picture.
type sheet struct {
	panels []panel
	legend legend
	size   point
}

// arrange lays the panels out in the number of columns that makes them largest
// and leaves fewest gaps.
func (p *Picture) arrange(f fonts) sheet {
	storeys := p.frame.storeys
	extent := p.frame.max.Sub(p.frame.min).Mul(1 / p.plan.Pitch).Add(point{2, 2}) // in cells, with a border
	columns, cell, best := 1, float32(0), float32(0)
	for n := 1; n <= len(storeys); n++ {
		rows := (len(storeys) + n - 1) / n
		fit := min((usualWidth/float32(n)-panelLeft)/extent[0], (usualHeight/float32(rows)-panelTop-panelBottom)/extent[1])
		if used := fit * float32(len(storeys)) / float32(n*rows); used >= best {
			columns, cell, best = n, fit, used
		}
	}
	if cell = min(max(cell, legibleCell), cell*maxGrowth, maxCell); cell > 1 {
		cell = floor(cell) // whole pixels keep squares crisp
	}

	size := point{floor(extent[0] * cell), floor(extent[1] * cell)}
	var s sheet
	for _, storey := range storeys {
		s.panels = append(s.panels, newPanel(p.plan, &p.frame, storey, size, cell))
	}
	step := size.Add(point{panelLeft + margin/2, panelTop + panelBottom})
	for _, panel := range s.panels {
		step[0] = max(step[0], panelLeft+textWidth(f.heading, panel.heading))
	}
	width := max(minWidth, textWidth(f.title, p.title), textWidth(f.body, p.subtitle), float32(columns)*step[0])
	left := margin + floor((width-float32(columns)*step[0])/2)
	bottom := float32(headerHeight)
	for i := range s.panels {
		s.panels[i].corner = point{left + panelLeft + float32(i%columns)*step[0], headerHeight + panelTop + float32(i/columns)*step[1]}
		bottom = s.panels[i].corner[1] + size[1] + panelBottom
	}
	s.legend = p.newLegend(f, s.panels, width)
	s.legend.corner = point{margin, bottom + margin/2}
	s.size = point{width + 2*margin, s.legend.corner[1] + s.legend.height + margin/2}
	return s
}

func (p *Picture) draw(f fonts, s sheet) *image.RGBA {
	c := newCanvas(s.size, f)
	c.text(point{margin, 40}, startsAt, c.title, ink, p.title)
	c.text(point{margin, 76}, startsAt, c.body, faintInk, p.subtitle)
	if len(s.panels) > 0 {
		background := s.panels[0].drawBackground(c)
		for _, panel := range s.panels[1:] {
			c.repeat(background, panel.corner.Sub(s.panels[0].corner))
		}
	}
	for _, panel := range s.panels {
		panel.draw(c, p)
	}
	s.legend.draw(c)
	return c.image
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
