package picture

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/matrix"
)

// markKind is a [plan.LandmarkKind], or one of the kinds below.
type markKind = plan.LandmarkKind

const (
	doorMark = plan.Flag + 1 + iota
	removedMark
	wasMark
	nowMark
	breachMark
	placeMark
	viewpointMark
)

var markLabels = [...]string{
	plan.Item:           "item",
	plan.Pad:            "jump pad",
	plan.Teleporter:     "teleporter",
	plan.TeleporterExit: "its exit",
	plan.Spawn:          "spawn point",
	plan.Objective:      "objective",
	plan.Flag:           "flag",
	doorMark:            "door",
	removedMark:         "cell removed",
	wasMark:             "an entity was here",
	nowMark:             "a changed entity",
	placeMark:           "places, most changed first",
	viewpointMark:       "the viewpoint",
}

// mark is a symbol on the map.
type mark struct {
	kind       markKind
	at         mgl32.Vec3
	size       mgl32.Vec2 // of a door
	name, team string
	caption    string     // is written beside it
	colour     color.RGBA // of a breach, whose name is its rule's
}

func (m mark) label() string {
	if m.kind == breachMark {
		return m.name
	}
	return strings.TrimSpace(fmt.Sprintf("%.*s %s", maxName, m.team, markLabels[m.kind]))
}

func (p *Picture) addLandmarks(h *matrix.Header) {
	for _, landmark := range p.plan.Landmarks(h.Entities) {
		p.marks = append(p.marks, mark{kind: landmark.Kind, at: landmark.At, name: landmark.Name, team: landmark.Team, caption: captionOf(landmark.Entity)})
	}
	slices.SortStableFunc(p.marks, func(a, b mark) int { return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.team, b.team)) })
	for _, door := range h.Doors {
		p.marks = append(p.marks, mark{kind: doorMark, at: p.plan.Foot(door.Min, door.Max), size: door.Max.Sub(door.Min).Vec2()})
	}
}

// draw takes the mark's place and size, and the size of a cell, in pixels.
func (m mark) draw(c *canvas, at, size point, cell float32) {
	const round = 24 // corners that pass for a circle
	radius := min(max(cell*0.4, 4.5), 7)
	switch m.kind {
	case plan.Item:
		c.square(at, radius*0.6, ink)
		c.square(at, radius*0.6-1, white)
	case plan.Spawn:
		c.star(at, round, white, radius+1)
		c.star(at, round, ink, radius)
		c.star(at, round, palette.Team(m.team), radius-1.5)
	case plan.Objective:
		c.star(at, 6, ink, radius+3)
		c.star(at, 6, palette.Team(m.team), radius+1)
	case plan.Flag:
		c.star(at, round, ink, 13)
		c.star(at, round, white, 11.5)
		c.polygon(ink, at.Add(point{-5, -9}), at.Add(point{10, -2.5}), at.Add(point{-5, 4}))
		c.polygon(palette.Team(m.team), at.Add(point{-4, -7.5}), at.Add(point{7.5, -2.5}), at.Add(point{-4, 2.5}))
		c.line(at.Add(point{-5, -8}), at.Add(point{-5, 8}), 2, ink)
	case plan.Pad:
		c.star(at, 3, ink, radius+3.5)
		c.star(at, 3, white, radius+0.5)
	case plan.Teleporter, plan.TeleporterExit:
		front, back := white, ink
		if m.kind == plan.TeleporterExit {
			front, back = back, front
		}
		radius = 7 + 4*float32(len(m.name))
		c.star(at, 4, front, radius+2)
		c.star(at, 4, back, radius)
		c.text(at, centredOn, c.small, front, m.name)
	case doorMark:
		c.outline(at, point{max(size[0], 5), max(size[1], 5)})
	case removedMark:
		for _, arm := range [...]point{{1, 1}, {1, -1}} {
			arm = arm.Mul(max(cell*0.3, 1))
			c.line(at.Sub(arm), at.Add(arm), max(cell/9, 1), ink)
		}
	case wasMark, nowMark, breachMark:
		colour := map[markKind]color.RGBA{wasMark: removedWallColour, nowMark: addedWallColour, breachMark: m.colour}[m.kind]
		c.ring(at, 12, 6, white)
		c.ring(at, 12, 3, colour)
	case placeMark:
		c.star(at, round, ink, 13)
		c.star(at, round, white, 11)
		c.text(at, centredOn, c.heading, ink, m.name)
	case viewpointMark:
		c.star(at, 10, white, 20, 9.5)
		c.star(at, 10, ink, 16, 7.5)
		c.star(at, 10, palette.Vermilion, 12, 5.5)
	}
}

// ring leaves its middle open, to show the mark that it is drawn round.
func (c *canvas) ring(centre point, radius, width float32, colour color.RGBA) {
	const sides = 20
	at := func(i int) point {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		return centre.Add(point{float32(sin), float32(cos)}.Mul(radius))
	}
	for i := range sides {
		c.line(at(i), at(i+1), width, colour)
	}
}

func (c *canvas) square(centre point, half float32, colour color.RGBA) {
	c.polygon(colour, centre.Add(point{half, half}), centre.Add(point{-half, half}), centre.Sub(point{half, half}), centre.Add(point{half, -half}))
}

// outline draws a door as a frame. A hatch lies flat, so a filled shape would hide the
// cells on top of it.
func (c *canvas) outline(centre, size point) {
	x, y := size[0]/2-1, size[1]/2-1
	corners := [...]point{{x, y}, {-x, y}, {-x, -y}, {x, -y}, {x, y}}
	for i := range 4 {
		c.line(centre.Add(corners[i]), centre.Add(corners[i+1]), 5, white)
	}
	for i := range 4 {
		c.line(centre.Add(corners[i]), centre.Add(corners[i+1]), 3, doorColour)
	}
}
