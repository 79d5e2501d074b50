package picture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/render/plan"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/diff"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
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
	const mostPlaces = 5
	for i, place := range r.Places[:min(len(r.Places), mostPlaces)] {
		p.marks = append(p.marks, mark{kind: placeMark, at: place.Origin, name: strconv.Itoa(i + 1)})
		changed = append(changed, place.Origin)
	}
	p.cropTo(changed)
	return p
}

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

func changeColours(cells int, r *diff.Result) Colours {
	most := slices.Max(slices.Concat(r.Opened, r.Closed, []int32{1}))
	many := int32(max(RoundUp(float64(most)/10), 2))
	c := Colours{
		Meaning: "Cells that each cell sees after the edit",
		Classes: []Class{
			unchanged:       {neutral, "the same"},
			fewClosed:       {skyBlue, fmt.Sprintf("under %d lost", many)},
			manyClosed:      {blue, fmt.Sprintf("%d or more lost", many)},
			openedAndClosed: {plum, "some gained, some lost"},
			fewOpened:       {orange, fmt.Sprintf("under %d gained", many)},
			manyOpened:      {vermilion, fmt.Sprintf("%d or more gained", many)},
			added:           {paleYellow, "new cell"},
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
	return c
}
