package browser_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

const beta = 200 * time.Millisecond

const markup = `</script><img src=x onerror="console.error('ran')"><b>&amp;<!--`

// speckled returns a matrix with full, empty and mixed tiles, two doors, and
// markup for every name.
func speckled(kind grid.Kind) testmatrix.Spec {
	return testmatrix.Spec{
		Header: matrix.Header{
			MapName: markup, Beta: beta, Sampling: markup, SeeThrough: []string{markup},
			Entities: []entity.Entity{{Class: markup, Kind: entity.Flag, Team: markup, Origin: mgl32.Vec3{-900}}},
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
		closed.Add(matrix.DoorAt(door))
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
	b.choose("#places summary")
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
		closed.Add(matrix.DoorAt(door))
		for cell, colour := range b.colours() {
			seen := -1
			for other := range grid.CellID(len(m.Grid.Cells)) {
				if m.VisibleWith(grid.CellID(cell), other, &closed) && m.EyesSee(grid.CellID(cell), other) {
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
