package browser_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

func TestATapOnTheFloorDoesNotSnapToAFarSymbol(t *testing.T) {
	b := newBrowser(t)
	const railgun = 60*120 + 60
	b.writePage(testmatrix.Spec{ // so large that a cell is 3 pixels wide
		Header:  matrix.Header{Entities: []entity.Entity{{Class: "weapon_railgun", Origin: mgl32.Vec3{3872, 3872, 16}, Kind: entity.Item}}},
		Grid:    testmatrix.Floor(grid.Square, 120, 80),
		Visible: func(_, _ grid.CellID) bool { return false },
	})
	b.with(func(b browser) {
		for tapped, want := range map[grid.CellID]grid.CellID{railgun + 4: railgun + 4, railgun + 2: railgun} {
			b.pickCell(tapped)
			b.expectAnswer("#cell", fmt.Sprintf("Cell %d,", want))
		}
	}, finger)
}

func TestASmallPhoneShowsTheControlsAndNothingCoversTheMap(t *testing.T) {
	b := newBrowser(t)
	var rows []trace.Row
	for player := range 16 { // under the gallery, so that the page cuts the heights
		rows = append(rows, trace.Row{Player: player, Alive: true, Origin: mgl32.Vec3{96, 96, 24}})
	}
	b.writeTrace(standStill(rows...))
	b.writePage(gallery(), "--trace match.csv")
	b.with(func(b browser) {
		b.must(b.driver.resize(b.ctx, 375, 667, true))
		b.open("page.html")
		for _, control := range []string{"#time", "#play", "#mode"} {
			b.expectOnScreen(control)
		}
		b.expectText("#mode :checked", "ping 50 ms: 0.0% withheld")
		b.expectAnswer("#cut span", "Heights up to 24, without ")
		b.expectOnScreen("#cut u")
		b.expect(`[...document.querySelectorAll("main button")].every((e) =>
			e.getBoundingClientRect().bottom <= viewer.camera.frame.getBoundingClientRect().top)`, "a note or button lies over the map")
	}, finger)
}
