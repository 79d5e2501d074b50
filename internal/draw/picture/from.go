package picture

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/travel"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// From returns a picture of what players at one or more places see between them, and of
// how many steps every other cell is from sight. A place in the air stands for
// the floor below. One that has no cell is left out, unless none has.
func From(m *matrix.Matrix, places ...entity.Entity) (*Picture, error) {
	p := newPicture(m, "")
	var viewpoints []grid.CellID
	for _, cell := range survey.CellsOf(m.Grid, places) {
		if cell == plan.NoCell {
			continue
		}
		// The star is at the cell's eye, since that is where the lines start.
		viewpoints = append(viewpoints, cell)
		p.marks = append(p.marks, mark{kind: viewpointMark, at: m.Grid.Cells[cell].Eye.Vec2().Vec3(p.plan.Height(cell))})
	}
	switch len(viewpoints) {
	case 0:
		return nil, noCellAt(m.Grid, places[0].Origin)
	case 1:
		at := m.Grid.Origin(viewpoints[0])
		p.title += fmt.Sprintf("sight from the cell at %.0f, %.0f, %.0f", at[0], at[1], at[2])
	default:
		p.title += fmt.Sprintf("sight from %d places", len(viewpoints))
	}

	var seen, eyeToEye []grid.CellID
	for id := range grid.CellID(len(p.plan.Cells)) {
		if slices.ContainsFunc(viewpoints, func(from grid.CellID) bool { return m.Visible(from, id) }) {
			seen = append(seen, id)
		}
		if slices.ContainsFunc(viewpoints, func(from grid.CellID) bool { return from == id || m.EyesSee(from, id) }) {
			eyeToEye = append(eyeToEye, id)
		}
	}
	p.Colours = stepColours(m, seen)
	partSight(&p.Colours, len(seen), eyeToEye)
	return p, nil
}

// partSight divides the last class, the cells in sight, into those that may see
// and those that do.
func partSight(c *palette.Colours, seen int, eyeToEye []grid.CellID) {
	// As in an exposure, the viewpoint is no part of the floor that sees it.
	share := func(cells int) string { return say.Percent(float64(cells) / float64(max(len(c.ClassOf)-1, 1))) }
	if more := seen - len(eyeToEye); more > 0 {
		c.Classes[len(c.Classes)-1].Label = fmt.Sprintf("may see (%s more)", share(more))
	}
	for _, id := range eyeToEye {
		c.ClassOf[id] = uint8(len(c.Classes))
	}
	c.Classes = append(c.Classes, palette.Class{Colour: palette.Ramp(1), Label: fmt.Sprintf("sees, eye to eye (%s)", share(len(eyeToEye)-1))})
}

// stepColours sorts cells by how far they are from those that are seen.
func stepColours(m *matrix.Matrix, seen []grid.CellID) palette.Colours {
	c := palette.Colours{
		Meaning: fmt.Sprintf("Who sees the viewpoint, and in how many steps the others may (a step is %v of movement)", m.Beta),
		Classes: []palette.Class{{Colour: neutral, Label: "no way into sight"}},
		ClassOf: make([]uint8, len(m.Grid.Floor())),
	}
	// A fine grid has short steps, so its classes hold several.
	unit := int32(max(200*time.Millisecond/max(m.Beta, time.Millisecond), 1))
	limits := [...]int32{noWay - 1, 12 * unit, 6 * unit, 3 * unit, 2 * unit, unit, 0} // of each further class
	for i, shade := range [...]float64{0, 0.15, 0.3, 0.45, 0.58, 0.72} {
		c.Classes = append(c.Classes, palette.Class{Colour: palette.Ramp(shade), Label: stepRange(limits[i+1]+1, limits[i])})
	}
	c.Classes = append(c.Classes, palette.Class{Colour: palette.Orange})
	for id, steps := range stepsTo(m.Grid, seen, m.Beta) {
		for _, limit := range limits {
			if steps <= limit {
				c.ClassOf[id]++
			}
		}
	}
	return c
}

func stepRange(least, most int32) string {
	switch most {
	case 1:
		return "1 step"
	case least:
		return fmt.Sprint(most, " steps")
	case noWay - 1:
		return fmt.Sprint(least, " or more")
	default:
		return fmt.Sprintf("%d–%d steps", least, most)
	}
}

func noCellAt(g *grid.Grid, origin mgl32.Vec3) error {
	if len(g.Floor()) == 0 {
		return errors.New("the matrix has no cells")
	}
	nearest := g.Origin(0)
	for id := range grid.CellID(len(g.Floor())) {
		if at := g.Origin(id); at.Sub(origin).LenSqr() < nearest.Sub(origin).LenSqr() {
			nearest = at
		}
	}
	return fmt.Errorf("no player can be at %g,%g,%g: the nearest cell is at %g,%g,%g",
		origin[0], origin[1], origin[2], nearest[0], nearest[1], nearest[2])
}

const noWay = math.MaxInt32

// stepsTo returns, for each cell, the steps that the quickest moves take from
// there to any of the goals, rounded up.
func stepsTo(g *grid.Grid, goals []grid.CellID, step time.Duration) []int32 {
	perStep := max(travel.Millis(step.Milliseconds()), 1)
	steps := make([]int32, len(g.Floor()))
	for id, millis := range travel.New(g, travel.WithLeaps).To(goals...) {
		if steps[id] = noWay; millis != travel.Never {
			steps[id] = int32(min((millis+perStep-1)/perStep, noWay-1))
		}
	}
	return steps
}
