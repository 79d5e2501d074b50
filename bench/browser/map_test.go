package browser_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

const markup = `</script><img src=x onerror="console.error('ran')"><b>&amp;<!--`

// speckled returns a matrix with full, empty and mixed tiles, two doors, and
// markup for every name.
func speckled(kind grid.Kind) testmatrix.Spec {
	return testmatrix.Spec{
		Header: matrix.Header{
			MapName: markup, Beta: 200 * time.Millisecond, Sampling: markup, SeeThrough: []string{markup},
			Entities: []matrix.Entity{{Class: markup, Kind: matrix.Flag, Team: markup, Origin: mgl32.Vec3{-900}}},
			Doors:    []matrix.Door{{Name: markup, Models: []int{3}}, {Models: []int{5, 6}}},
		},
		Grid: testmatrix.Floor(kind, 23, 15),
		Visible: func(a, b grid.CellID) bool {
			return a < 128 || a/64 != 3 && (a*a+7*b)%5 < 2
		},
		Eyes:  func(a, b grid.CellID) bool { return a < 64 || (a+3*b)%7 < 4 },
		Hides: func(door int, a, b grid.CellID) bool { return int(a+b)%3 == door },
	}
}

// expectRow checks that the cells painted as in sight are a row of the matrix.
func (b browser) expectRow(m *matrix.Matrix, cell grid.CellID, closed *matrix.DoorSet) {
	b.Helper()
	colours := b.colours()
	if len(colours) != len(m.Grid.Cells) {
		b.Fatalf("the page has %d cells, want %d", len(colours), len(m.Grid.Cells))
	}
	for other, colour := range colours {
		visible, eyes := m.VisibleWith(cell, grid.CellID(other), closed), m.EyesSee(cell, grid.CellID(other))
		if (colour == sees) != (visible && eyes) || (colour == maySee) != (visible && !eyes) {
			b.Fatalf("from cell %d, cell %d is %s, and the matrix says visible = %v, eye to eye = %v", cell, other, colour, visible, eyes)
		}
	}
}

func (b browser) expectText(selector, want string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, want) {
		b.Errorf("%s says %q, want %q in it", selector, got, want)
	}
}

func TestTheCellsLitAfterAClickAreTheMatrixRow(t *testing.T) {
	b := newBrowser(t)
	for _, kind := range []grid.Kind{grid.Square, grid.Hex, grid.Cube} {
		m := b.viewMatrix(speckled(kind))
		b.hover(77)
		b.expectRow(m, 77, nil)
		for _, cell := range []grid.CellID{0, 130, 200, 344} {
			b.clickCell(cell)
			b.hover(5) // a click keeps its cell
			b.expectRow(m, cell, nil)
		}
	}
}

func TestClosingDoorsChangesWhatIsLit(t *testing.T) {
	b := newBrowser(t)
	m := b.viewMatrix(speckled(grid.Square))
	b.clickCell(100)
	open := b.colours()
	var closed matrix.DoorSet
	for door := range m.Doors {
		before := b.colours()
		b.click(fmt.Sprintf("#door-%d", door))
		closed.Add(door)
		b.expectRow(m, 100, &closed)
		if slices.Equal(before, b.colours()) {
			b.Errorf("door %d changed nothing", door)
		}
	}
	b.click("#door-0")
	b.click("#door-1")
	if !slices.Equal(open, b.colours()) {
		b.Error("opening the doors did not restore the row")
	}
}

func TestMarkupInNamesShowsAsText(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(speckled(grid.Square))
	for _, selector := range []string{"title", "#name", "#caption", "#materials", "#doors", "#places"} {
		b.expectText(selector, markup)
	}
	if made := evaluate[int](b, "document.querySelectorAll('img, aside b').length"); made != 0 {
		b.Errorf("the names made %d elements", made)
	}
}

func TestTheHeatMapFollowsClosedDoors(t *testing.T) {
	b := newBrowser(t)
	m := b.viewMatrix(speckled(grid.Square))
	legend := evaluate[[]string](b, "viewer.model.exposure.classes.map((c) => c.colour)")
	step := evaluate[float64](b, "viewer.model.exposure.step")
	var closed matrix.DoorSet
	for door := range m.Doors {
		b.click(fmt.Sprintf("#door-%d", door))
		closed.Add(door)
		for cell, colour := range b.colours() {
			seen := -1
			for other := range grid.CellID(len(m.Grid.Cells)) {
				if m.VisibleWith(grid.CellID(cell), other, &closed) {
					seen++
				}
			}
			if want := legend[int(100*float64(seen)/float64(len(m.Grid.Cells)-1)/step)]; colour != want {
				b.Fatalf("with %d doors closed, cell %d sees %d and is %s, want %s", door+1, cell, seen, colour, want)
			}
		}
	}
}

func TestDraggingPansAndZoomedCellsStillPick(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(speckled(grid.Hex))
	x, y := b.pointOf(172)
	b.do(chromedp.DragAndDropXY(x, y, x+60, y-40, 4))
	b.settle()
	if movedX, movedY := b.pointOf(172); math.Hypot(movedX-x-60, movedY-y+40) > 1 {
		b.Errorf("a drag by 60, -40 moved the map by %g, %g", movedX-x, movedY-y)
	}
	if pinned := evaluate[int](b, "viewer.state.pinned"); pinned >= 0 {
		b.Errorf("a drag picked cell %d", pinned)
	}
	before := evaluate[float64](b, "viewer.camera.scale")
	b.click("#zoom-in")
	if after := evaluate[float64](b, "viewer.camera.scale"); after <= before {
		b.Errorf("zooming in took the scale from %g to %g", before, after)
	}
	b.clickCell(173)
	b.expectText("#cell", "Cell 173,")
}

// gallery has a floor of cells 0 to 15, and a gallery of 16 to 23 over its first
// half. A red spawn point is under the gallery, in cell 5.
func gallery() testmatrix.Spec {
	g := testmatrix.Floor(grid.Square, 4, 4)
	for _, cell := range g.Cells[:8] {
		cell.Eye[2], cell.Low, cell.High, cell.Top = cell.Eye[2]+400, cell.Low+400, cell.High+400, cell.Top+400
		g.Cells = append(g.Cells, cell)
	}
	spawn := matrix.Entity{Class: "team_CTF_redspawn", Origin: mgl32.Vec3{96, 96, 24}, Kind: matrix.Spawn, Team: "red"}
	header := matrix.Header{Entities: []matrix.Entity{spawn}}
	return testmatrix.Spec{Header: header, Grid: g, Visible: func(a, b grid.CellID) bool { return a/16 == b/16 }}
}

func TestAnEntityOrATypedPointLeadsToItsCell(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(gallery())
	showsCell5 := func(how string) {
		b.Helper()
		b.expectText("#cell", "Cell 5,")
		if high := b.text("#high-value"); high != "24" {
			b.Errorf("%s shows heights up to %s", how, high)
		}
		b.press(kb.Escape)
		b.set("storey", "selectedIndex", 0)
	}
	b.clickCell(5)
	showsCell5("a click on the spawn point")
	b.expectText("#places summary", "Team red (1)")
	b.click("#places summary")
	b.click("#places .menu button")
	showsCell5("the list")

	for text, want := range map[string]string{"(96 96 50) : 90": "Cell 5,", "100,90,450": "Cell 21,", "setviewpos 900 32 24 0": "Cell 3,"} {
		b.set("coordinates", "value", `""`)
		b.do(chromedp.SendKeys(chromedp.CSS("#coordinates"), text+kb.Enter))
		b.settle()
		b.expectText("#cell", want)
		if missed := b.text("#found") != ""; missed != strings.Contains(text, "900") {
			b.Errorf("for %q the page says %q", text, b.text("#found"))
		}
	}
}

func TestTheHeightRangeUncoversALowerStorey(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(gallery())
	b.clickCell(15)
	if colour := b.colours()[16]; colour != seenBelow {
		b.Errorf("the gallery over a lit floor is %s", colour)
	}
	b.clickCell(2)
	b.expectText("#cell", "Cell 18,")
	b.set("high", "value", 200)
	b.clickCell(2)
	b.expectText("#cell", "Cell 2,")
	b.set("storey", "selectedIndex", 1)
	b.expectText("#low-value", "424")
}
