package picture

import (
	"image"
	"image/color"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/review/rules"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/testkit/testgrid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

func build(tb testing.TB, g *grid.Grid, visible func(a, b grid.CellID) bool) *matrix.Matrix {
	return testmatrix.Spec{Header: matrix.Header{MapName: "test", Beta: 200 * time.Millisecond}, Grid: g, Visible: visible}.Build(tb)
}

func labels(c palette.Colours) []string {
	var all []string
	for _, class := range c.ClassOf {
		all = append(all, c.Classes[class].Label)
	}
	return all
}

func TestEveryCellShowsItsColourInItsStoreysPanel(t *testing.T) {
	f, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []grid.Kind{grid.Square, grid.Hex, grid.Cube} {
		g := testgrid.New(grid.Lattice{Kind: kind, Pitch: 64}, testgrid.Block(grid.Coord{X: 12, Y: 9}))
		for _, cell := range g.Cells[:60] {
			if cell.Eye[2] += 320; kind == grid.Cube {
				cell.Coord.Z = 5
			}
			cell.Low, cell.High, cell.Top = cell.Low+320, cell.High+320, cell.Top+320
			g.Cells = append(g.Cells, cell)
		}
		p := Exposure(survey.New(build(t, g, func(a, b grid.CellID) bool { return a%7+b%7 > 5 })))
		s := p.arrange(f)
		if len(s.panels) != 2 {
			t.Fatalf("%v: %d panels, want 2", kind, len(s.panels))
		}
		drawn := p.draw(f, s)
		for id := range grid.CellID(len(g.Cells)) {
			at := s.panels[id/108].project(g.Origin(id).Vec2())
			if got, want := drawn.RGBAAt(int(at[0]), int(at[1])), p.Classes[p.ClassOf[id]].Colour; got != want {
				t.Fatalf("%v: cell %d is %v, want %v", kind, id, got, want)
			}
		}
	}
}

func TestExposureIsTheShareOfOtherCellsSeen(t *testing.T) {
	// Cell 0 sees the other four, and they see only it, though all may see each other.
	m := testmatrix.Spec{
		Grid: testmatrix.Floor(grid.Square, 5, 1), Visible: func(_, _ grid.CellID) bool { return true },
		Eyes: func(_, b grid.CellID) bool { return b == 0 },
	}.Build(t)
	want := []string{"90–100%", "20–30%", "20–30%", "20–30%", "20–30%"}
	if got := labels(Exposure(survey.New(m)).Colours); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStepsFromSightFollowTheMovesTowardsIt(t *testing.T) {
	// A corridor. Cell 8 has a teleporter to cell 1, and nothing leaves cell 9.
	g := testmatrix.Floor(grid.Square, 10, 1)
	g.Links = []grid.Link{{From: 8, Move: grid.Move{To: 1, Kind: grid.Teleport}}}
	g.Cells[9].Exits = 0
	p, err := From(build(t, g, func(a, _ grid.CellID) bool { return a == 1 }), entity.Entity{Origin: mgl32.Vec3{30, 30, 24}})
	if err != nil {
		t.Fatal(err)
	}
	const seen = "sees, eye to eye (11.1%)"
	want := []string{seen, seen, "1 step", "2 steps", "3 steps", "4–6 steps", "3 steps", "2 steps", "1 step", "no way into sight"}
	if got := labels(p.Colours); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAViewpointWithNoCellNamesTheNearest(t *testing.T) {
	m := build(t, testmatrix.Floor(grid.Square, 3, 1), func(_, _ grid.CellID) bool { return true })
	if _, err := From(m, entity.Entity{Origin: mgl32.Vec3{900, 0, 24}}); err == nil || !strings.Contains(err.Error(), "nearest cell is at 160,32,24") {
		t.Errorf("got %v", err)
	}
}

func TestChangesAreSortedByKindAndRemovedCellsStayInFrame(t *testing.T) {
	seeing := func(pairs ...[2]grid.CellID) func(a, b grid.CellID) bool {
		return func(a, b grid.CellID) bool { return slices.Contains(pairs, [2]grid.CellID{a, b}) }
	}
	longer := testmatrix.Floor(grid.Square, 5, 1)
	longer.Cells[4].Coord.X, longer.Cells[4].Eye[0] = 30, 30*64+32
	before := build(t, longer, seeing([2]grid.CellID{1, 0}))
	after := build(t, testmatrix.Floor(grid.Square, 5, 1), seeing([2]grid.CellID{2, 1}))
	result, err := diff.Compare(t.Context(), before, after)
	if err != nil {
		t.Fatal(err)
	}
	p := Changes(before, after, result)
	if want := []uint8{fewClosed, openedAndClosed, fewOpened, unchanged, added}; !slices.Equal(p.ClassOf, want) {
		t.Errorf("got classes %v, want %v", p.ClassOf, want)
	}
	if p.frame.max[0] < 31*64 {
		t.Errorf("the picture ends at x = %g, before the removed cell", p.frame.max[0])
	}
}

func TestTheRampReadsWithoutColour(t *testing.T) {
	grey := func(share float64) uint8 { return color.GrayModel.Convert(palette.Ramp(share)).(color.Gray).Y }
	for i := range 9 {
		if darker, lighter := grey(float64(i)/9), grey(float64(i+1)/9); lighter < darker+8 {
			t.Errorf("classes %d and %d are greys %d and %d", i, i+1, darker, lighter)
		}
	}
}

func TestOddGridsGivePicturesOfAUsualSize(t *testing.T) {
	f, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	for name, coords := range map[string][]grid.Coord{
		"no cells": nil, "one cell": {{}}, "far apart": {{X: -200_000}, {X: 200_000, Y: 3}},
	} {
		m := build(t, testgrid.New(grid.Lattice{Pitch: 1}, coords), func(_, _ grid.CellID) bool { return false })
		m.MapName = strings.Repeat("W\n\x00", 9999)
		p := Exposure(survey.New(m))
		if size := p.arrange(f).size; !(size[0] < 4000 && size[1] < 3000) {
			t.Fatalf("%s: the picture is %v", name, size)
		}
		if err := p.WritePNG(io.Discard); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSeesAndMaySeeAreToldApart(t *testing.T) {
	m := testmatrix.Spec{
		Header: matrix.Header{Beta: 200 * time.Millisecond}, Grid: testmatrix.Floor(grid.Square, 4, 1),
		Visible: func(a, _ grid.CellID) bool { return a < 3 },
		Eyes:    func(a, _ grid.CellID) bool { return a < 2 },
	}.Build(t)
	p, err := From(m, entity.Entity{Origin: mgl32.Vec3{30, 30, 24}})
	if err != nil {
		t.Fatal(err)
	}
	const sees = "sees, eye to eye (33.3%)"
	if got, want := labels(p.Colours), []string{sees, sees, "may see (33.3% more)", "1 step"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// wallAt returns a wall 16 units thick that runs along y.
func wallAt(x float32) raycast.Geometry {
	var planes []geom.Plane
	for axis, ends := range [][2]float32{{x, x + 16}, {0, 4000}, {0, 128}} {
		var normal mgl32.Vec3
		normal[axis] = 1
		planes = append(planes, geom.Plane{Normal: normal.Mul(-1), Dist: -ends[0]}, geom.Plane{Normal: normal, Dist: ends[1]})
	}
	return raycast.Geometry{Brushes: []raycast.Brush{{Planes: planes}}}
}

func TestAnEditIsCroppedAndShowsAWallThatMovedWithinACell(t *testing.T) {
	before := build(t, testmatrix.Floor(grid.Square, 40, 40), func(a, b grid.CellID) bool { return a == 821 && b == 820 })
	after := build(t, testmatrix.Floor(grid.Square, 40, 40), func(_, _ grid.CellID) bool { return false })
	result, err := diff.Compare(t.Context(), before, after)
	if err != nil {
		t.Fatal(err)
	}
	p := Changes(before, after, result)
	if size := p.frame.max.Sub(p.frame.min); size[0] > 700 || size[1] > 700 {
		t.Errorf("two cells changed, and the picture shows %v units", size)
	}
	p.AddWalls(wallAt(1320))
	p.AddOldWalls(wallAt(1290))
	f, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	s := p.arrange(f)
	drawn := p.draw(f, s)
	for x, want := range map[float32]color.RGBA{1298: removedWallColour, 1328: addedWallColour, 1440: neutral} {
		if at := s.panels[0].project(mgl32.Vec2{x, 1440}); drawn.RGBAAt(int(at[0]), int(at[1])) != want {
			t.Errorf("x = %g is %v, want %v", x, drawn.RGBAAt(int(at[0]), int(at[1])), want)
		}
	}
}

func TestABreachIsDrawnAndAWeaponNamed(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 20, 20)
	draw := func(class string, status rules.Status) (*image.RGBA, panel) {
		h := matrix.Header{Entities: []entity.Entity{{Class: class, Kind: entity.Item, Origin: g.Origin(310)}}}
		s := survey.New(testmatrix.Spec{Header: h, Grid: g, Visible: func(_, _ grid.CellID) bool { return true }}.Build(t))
		p := Breaches(s, []rules.Breach{{Rule: "a", Status: status, At: g.Origin(41), Line: &survey.Line{From: g.Cells[41].Eye, To: g.Cells[57].Eye}}})
		f, err := loadFonts()
		if err != nil {
			t.Fatal(err)
		}
		layout := p.arrange(f)
		return p.draw(f, layout), layout.panels[0]
	}
	for _, shown := range []bool{true, false} {
		drawn, v := draw("ammo_slugs", rules.Known)
		if shown {
			drawn, v = draw("weapon_railgun", rules.New)
		}
		onLine, beside := v.project(g.Origin(50).Vec2()), v.project(g.Origin(310).Vec2()).Add(point{8, 0})
		if got := drawn.RGBAAt(int(onLine[0]), int(onLine[1])); got == palette.Vermilion != shown {
			t.Errorf("shown is %t, and the line's middle is %v", shown, got)
		}
		if got := drawn.RGBAAt(int(beside[0]), int(beside[1])); got == white != shown {
			t.Errorf("shown is %t, and beside the item is %v", shown, got)
		}
	}
}

func TestTheLegendNamesLavaAndTheRuleOfEveryRing(t *testing.T) {
	f, err := loadFonts()
	if err != nil {
		t.Fatal(err)
	}
	g := testmatrix.Floor(grid.Square, 5, 1)
	h := matrix.Header{Lava: []entity.Pool{{Min: mgl32.Vec3{64, 0, -64}, Max: mgl32.Vec3{128, 64, 16}}, {Min: mgl32.Vec3{0, 0, -64}, Max: mgl32.Vec3{320, 64, 0}}}}
	m := testmatrix.Spec{Header: h, Grid: g, Visible: func(_, _ grid.CellID) bool { return true }}.Build(t)
	p := Breaches(survey.New(m), []rules.Breach{{Rule: "one", At: g.Origin(3)}, {Rule: "another", At: g.Origin(4)}})
	s := p.arrange(f)
	for _, label := range []string{"lava or slime", "one", "another"} {
		if !slices.ContainsFunc(s.legend.items, func(it item) bool { return it.label == label }) {
			t.Errorf("the legend lacks %q", label)
		}
	}
	drawn := p.draw(f, s)
	for cell := range grid.CellID(3) {
		if at := s.panels[0].project(g.Origin(cell).Vec2()); (drawn.RGBAAt(int(at[0]), int(at[1])) == lavaColour) != (cell == 1) {
			t.Errorf("cell %d has the wrong colour: only cell 1 is in lava", cell)
		}
	}
}
