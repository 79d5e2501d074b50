package picture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/matrix"
)

// The classes of change, from the least notable.
const (
	unchanged = iota
	fewClosed
	manyClosed
	openedAndClosed
	fewOpened
	manyOpened
	added
)

// Changes returns a picture of the later map, coloured by what an edit changed
// and cropped to it.
func Changes(before, after *matrix.Matrix, r *diff.Result) *Picture {
	subject := fmt.Sprintf("%d sight lines opened, %d closed", r.LinesOpened, r.LinesClosed)
	if r.LinesOpened+r.LinesClosed == 0 {
		subject = "what changed"
	}
	p := newPicture(after, subject)
	p.Colours = changeColours(len(p.plan.Cells), r)
	old := plan.Plan{Grid: before.Grid, Cells: before.Grid.Floor()}
	var changed []mgl32.Vec3
	for id, class := range p.ClassOf {
		if class != unchanged {
			changed = append(changed, p.plan.Middle(grid.CellID(id)).Vec3(p.plan.Height(grid.CellID(id))))
		}
	}
	for _, id := range r.Removed {
		p.marks = append(p.marks, mark{kind: removedMark, at: old.Middle(id).Vec3(old.Height(id))})
		changed = append(changed, old.Middle(id).Vec3(old.Height(id)))
	}
	for i, place := range r.Places[:min(len(r.Places), diff.MostPlaces)] {
		p.marks = append(p.marks, mark{kind: placeMark, at: place.Origin, name: strconv.Itoa(i + 1)})
		changed = append(changed, place.Origin)
	}
	changed = append(changed, p.addConsequences(before.Grid, r)...)
	p.cropTo(changed)
	return p
}

// addConsequences marks the entities, teleporters and pads that changed, and draws the lines
// that diff's report speaks of. It returns the points that the picture must take in.
func (p *Picture) addConsequences(before *grid.Grid, r *diff.Result) (points []mgl32.Vec3) {
	marks, strokes := len(p.marks), len(p.strokes)
	addEdit := func(old, current *entity.Entity) {
		if old != nil && (current == nil || old.Origin != current.Origin) {
			p.marks = append(p.marks, mark{kind: wasMark, at: footOf(before, *old)})
		}
		if current != nil {
			p.marks = append(p.marks, mark{kind: nowMark, at: footOf(p.plan.Grid, *current)})
		}
		if old != nil && current != nil && old.Origin != current.Origin {
			p.strokes = append(p.strokes, stroke{footOf(before, *old), footOf(p.plan.Grid, *current), faintInk, "moved"})
		}
	}
	for _, c := range r.Entities[:min(len(r.Entities), mostEdits)] {
		addEdit(c.Old, c.New)
	}
	entityOf := func(t *diff.Trigger) *entity.Entity {
		if t == nil {
			return nil
		}
		return &entity.Entity{Origin: t.At}
	}
	for _, c := range r.Triggers[:min(len(r.Triggers), mostEdits)] {
		if addEdit(entityOf(c.Old), entityOf(c.New)); c.New != nil {
			p.strokes = append(p.strokes, stroke{c.New.At, c.New.To, addedWallColour, "where it leads"})
		}
	}
	if r.LongestOpened != nil {
		p.addLine(r.LongestOpened.Line, palette.Vermilion, "longest line opened")
	}
	if r.LongestClosed != nil {
		p.addLine(r.LongestClosed.Line, palette.Blue, "longest line closed")
	}
	for _, pair := range r.SpawnsNowInSight[:min(len(r.SpawnsNowInSight), mostSpawnLines)] {
		p.addLine(pair.Line, palette.Plum, "spawn points now in sight")
	}
	for _, m := range p.marks[marks:] {
		points = append(points, m.at)
	}
	for _, s := range p.strokes[strokes:] {
		points = append(points, s.from, s.to)
	}
	return points
}

// mostEdits keeps a map that was shifted whole from being buried in marks.
const mostEdits = 50

// cropTo narrows the picture to some points and their storeys, with enough of the
// map round them to tell where they are.
func (p *Picture) cropTo(points []mgl32.Vec3) {
	if len(points) == 0 || len(p.plan.Storeys) == 0 {
		return
	}
	const context = 256 // units
	box, whole := geom.BoxAround(points...), p.frame
	for axis := range p.frame.min {
		// A removed cell may lie beyond the bounds of the new map.
		p.frame.min[axis] = min(max(box.Min[axis]-context, whole.min[axis]), box.Min[axis]-0.6*p.plan.Pitch)
		p.frame.max[axis] = max(min(box.Max[axis]+context, whole.max[axis]), box.Max[axis]+0.6*p.plan.Pitch)
	}
	p.frame.storeys = slices.DeleteFunc(slices.Clone(whole.storeys), func(storey int) bool {
		return !slices.ContainsFunc(points, func(at mgl32.Vec3) bool { return p.plan.StoreyAt(at[2]) == storey })
	})
	if p.frame.min != whole.min || p.frame.max != whole.max || len(p.frame.storeys) < len(whole.storeys) {
		p.subtitle += " Cropped to what changed."
	}
}

func changeColours(cells int, r *diff.Result) palette.Colours {
	most := slices.Max(slices.Concat(r.Opened, r.Closed, []int32{1}))
	many := int32(max(palette.RoundUp(float64(most)/10), 2))
	c := palette.Colours{
		Meaning: "Cells that each cell sees after the edit",
		Classes: []palette.Class{
			unchanged:       {Colour: neutral, Label: "the same"},
			fewClosed:       {Colour: palette.SkyBlue, Label: fmt.Sprintf("under %d lost", many)},
			manyClosed:      {Colour: palette.Blue, Label: fmt.Sprintf("%d or more lost", many)},
			openedAndClosed: {Colour: palette.Plum, Label: "some gained, some lost"},
			fewOpened:       {Colour: palette.Orange, Label: fmt.Sprintf("under %d gained", many)},
			manyOpened:      {Colour: palette.Vermilion, Label: fmt.Sprintf("%d or more gained", many)},
			added:           {Colour: palette.PaleYellow, Label: "new cell"},
		},
		ClassOf: make([]uint8, cells),
	}
	for id, opened := range r.Opened {
		switch closed := r.Closed[id]; {
		case opened > 0 && closed > 0:
			c.ClassOf[id] = openedAndClosed
		case opened >= many:
			c.ClassOf[id] = manyOpened
		case opened > 0:
			c.ClassOf[id] = fewOpened
		case closed >= many:
			c.ClassOf[id] = manyClosed
		case closed > 0:
			c.ClassOf[id] = fewClosed
		}
	}
	for _, id := range r.Added {
		c.ClassOf[id] = added
	}
	for class := range c.Classes {
		if !slices.Contains(c.ClassOf, uint8(class)) {
			c.Classes[class].Label = "" // which keeps it out of the legend
		}
	}
	return c
}
