package viewer

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/review/survey"
)

// model is what the page's script is told.
type model struct {
	Name       string     `json:"name"`
	Caption    string     `json:"caption"`
	SeeThrough []string   `json:"seeThrough"`
	Proven     bool       `json:"proven"`
	HasAir     bool       `json:"hasAir"` // a player who jumps is in an air cell, which the page leaves out
	Los        string     `json:"los"`    // the command that traces a line
	Pitch      float32    `json:"pitch"`
	EyeHeight  float32    `json:"eyeHeight"`
	Min        mgl32.Vec2 `json:"min"`
	Max        mgl32.Vec2 `json:"max"`

	Cells     cells             `json:"cells"`
	Shapes    []shape           `json:"shapes"`
	Exposure  exposure          `json:"exposure"`
	Teams     map[string]string `json:"teams"` // their colours
	Landmarks []landmark        `json:"landmarks"`
	Visible   layer             `json:"visible"`
	Eyes      layer             `json:"eyes"` // the visible pairs that see eye to eye
	Doors     []door            `json:"doors"`

	Storeys      []storey `json:"storeys"` // the first spans all the others
	FirstHeights heights  `json:"firstHeights"`

	// These need the map, and are null without it.
	Walls  []wall        `json:"walls"`
	Stands []*mgl32.Vec3 `json:"stands"` // for each cell, where a player fits, if anywhere

	Findings findings `json:"findings"`
	Match    *match   `json:"match"`
}

// cells has an entry for each cell in each list.
type cells struct {
	X        []float32    `json:"x"`
	Y        []float32    `json:"y"`
	Z        []int32      `json:"z"`
	Eye      []mgl32.Vec3 `json:"eye"`
	Shape    []int32      `json:"shape"`
	Low      []float32    `json:"low"`      // the lowest origin
	Exposure []int32      `json:"exposure"` // how many others it sees, with the doors open
}

// shape is a polygon round a cell's X and Y.
type shape struct {
	Corners []mgl32.Vec2 `json:"corners"`
	Borders []int        `json:"borders"` // each a plan.Border
	Middle  mgl32.Vec2   `json:"middle"`
}

// exposure is the legend of the heat map, whose classes are each Step per cent wide.
type exposure struct {
	Step    float64 `json:"step"`
	Meaning string  `json:"meaning"`
	Classes []class `json:"classes"`
}

type class struct {
	Colour string `json:"colour"`
	Label  string `json:"label"`
}

type door struct {
	Name   string     `json:"name"`
	Models []int      `json:"models"`
	Min    mgl32.Vec3 `json:"min"`
	Max    mgl32.Vec3 `json:"max"`
	Z      int32      `json:"z"`
	Hides  layer      `json:"hides"`
	// A door hides a pair only if it stops all their lines, and the matrix does not
	// say if it stops the one between their eyes. The page tests that line against
	// Solids: the door's own brushes if Exact, and otherwise its bounds.
	Solids []solid `json:"solids"`
	Exact  bool    `json:"exact"`
}

type storey struct {
	Name string `json:"name"`
	heights
}

type heights struct {
	Low  int32 `json:"low"`
	High int32 `json:"high"`
}

func newModel(s *survey.Survey, p *plan.Plan, tiles *tilePool) model {
	m := s.Matrix
	d := model{
		Name:       m.MapName,
		Caption:    fmt.Sprintf("%s Sampling:\u00a0%s.", p.Caption(), m.Sampling),
		SeeThrough: append([]string{}, m.SeeThrough...),
		Pitch:      p.Pitch, EyeHeight: p.Player.Eye, Min: p.Min, Max: p.Max,
		Landmarks: landmarksOf(p, m.Entities),
		Visible:   tiles.visible, Eyes: tiles.eyes, Proven: m.ProvesSight(), HasAir: m.Grid.AirCells > 0,
		Teams:    map[string]string{},
		Doors:    []door{},
		Findings: findingsOf(s),
	}
	for _, landmark := range d.Landmarks {
		d.Teams[landmark.Team] = hexOf(palette.Team(landmark.Team))
	}
	d.addCells(p)
	d.addExposure(s)
	d.addStoreys(p)
	for i, of := range m.Doors {
		z := min(max(whole(p.Foot(of.Min, of.Max)[2]), d.Storeys[0].Low), d.Storeys[0].High)
		d.Doors = append(d.Doors, door{of.Name, append([]int{}, of.Models...), of.Min, of.Max, z, tiles.hidden[i], []solid{}, true})
		if m.Sampling != compile.Centre.String() { // there, the line between eyes is a pair's only one
			d.Doors[i].Solids, d.Doors[i].Exact = []solid{boxSolid(of.Min, of.Max)}, false
		}
	}
	return d
}

func (d *model) addCells(p *plan.Plan) {
	const mostCorners = 12 // of a shape that cells can share
	numbers := map[[mostCorners]plan.Corner]int32{}
	var outline plan.Shape
	for id := range grid.CellID(len(p.Cells)) {
		outline = p.Shape(id, outline)
		var key [mostCorners]plan.Corner
		copy(key[:], outline)
		number, found := numbers[key]
		if !found || len(outline) > mostCorners {
			number = int32(len(d.Shapes))
			numbers[key], d.Shapes = number, append(d.Shapes, newShape(outline))
		}
		c, middle := &d.Cells, p.Middle(id)
		c.X, c.Y, c.Z = append(c.X, middle[0]), append(c.Y, middle[1]), append(c.Z, whole(p.Height(id)))
		c.Eye, c.Low, c.Shape = append(c.Eye, p.Cells[id].Eye), append(c.Low, p.Cells[id].Low), append(c.Shape, number)
	}
}

func newShape(outline plan.Shape) shape {
	s := shape{Corners: []mgl32.Vec2{}, Borders: []int{}}
	for _, corner := range outline {
		s.Corners, s.Borders = append(s.Corners, corner.At), append(s.Borders, int(corner.Border))
		s.Middle = s.Middle.Add(corner.At.Mul(1 / float32(len(outline))))
	}
	return s
}

func (d *model) addExposure(s *survey.Survey) {
	d.Cells.Exposure = s.Seen
	colours, step := palette.Exposure(d.Cells.Exposure)
	d.Exposure = exposure{Meaning: colours.Meaning, Step: step}
	for _, c := range colours.Classes {
		d.Exposure.Classes = append(d.Exposure.Classes, class{hexOf(c.Colour), c.Label})
	}
}

func hexOf(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (d *model) addStoreys(p *plan.Plan) {
	d.FirstHeights = heights{slices.Min(d.Cells.Z), slices.Max(d.Cells.Z)}
	d.Storeys = []storey{{"All heights, seen from above", d.FirstHeights}}
	for i, s := range slices.Backward(p.Storeys) {
		d.Storeys = append(d.Storeys, storey{p.StoreyName(i), heights{whole(s.Low), whole(s.High)}})
	}
	if p.Kind == grid.Cube && len(p.Spawns) > 0 { // the top of the air would hide the rooms
		highest := slices.MaxFunc(p.Spawns, func(a, b grid.Spawn) int { return cmp.Compare(p.Height(a.Cell), p.Height(b.Cell)) })
		d.FirstHeights.High = whole(p.Height(highest.Cell))
	}
}

func whole(x float32) int32 { return int32(math.Round(float64(x))) }
