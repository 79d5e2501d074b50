package browser_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// gallery has a floor of cells 0 to 15 at a height of 24, and a gallery of 16 to 23 over
// its first half, at 424. The floor's last row sees the gallery, and so does cell 5,
// which is under it. The red spawn point is in cell 5, and the blue one in cell 14.
func gallery() testmatrix.Spec {
	g := testmatrix.Floor(grid.Square, 4, 4)
	for _, cell := range g.Cells[:8] {
		cell.Eye[2], cell.Low, cell.High, cell.Top = cell.Eye[2]+400, cell.Low+400, cell.High+400, cell.Top+400
		g.Cells = append(g.Cells, cell)
	}
	g.Spawns = []grid.Spawn{{Origin: mgl32.Vec3{96, 96, 33}, Cell: 5}, {Origin: mgl32.Vec3{160, 224, 33}, Cell: 14}}
	return testmatrix.Spec{
		Header: matrix.Header{MaxSpeed: 320, Beta: beta, Entities: []entity.Entity{
			{Class: "team_CTF_redspawn", Origin: mgl32.Vec3{96, 96, 24}, Kind: entity.Spawn, Team: "red"},
			{Class: "team_CTF_bluespawn", Origin: mgl32.Vec3{160, 224, 24}, Kind: entity.Spawn, Team: "blue"},
		}},
		Grid:    g,
		Visible: func(a, b grid.CellID) bool { return a/16 == b/16 || b == 5 || b >= 12 },
	}
}

func TestGoingToAPlaceHidesNoViewerWithoutAWord(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gallery())
	b.inEachBrowser(func(b browser) {
		const red, blue = "#places details:nth-of-type(1) ", "#places details:nth-of-type(2) "
		b.choose(blue + "summary")
		b.choose(blue + "button")
		b.expectAnswer("#cell", "Cell 14,")
		b.expectHeights("24", "424")
		b.expect("document.getElementById('cut').hidden", "the map says that it is cut")

		b.choose(red + "summary")
		b.choose(red + "button")
		b.expectAnswer("#cell", "Cell 5,")
		b.expectHeights("24", "423")
		b.expectAnswer("#cut span", "Heights up to 423, without 8 of the 23 cells that see it.")
		b.letGo()
		b.expectHeights("24", "424")

		b.choose(red + "button")
		b.choose("#cut")
		b.expectHeights("24", "424")
		b.expectAnswer("#cell", "Cell 5,")
	})
}

func TestAClickOnACoveredSymbolUncoversIt(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(gallery())
	b.clickCell(5)
	b.expectText("#cell", "Cell 5,")
	b.expectHeights("24", "423")
}

func TestTheHeightRangeUncoversALowerStorey(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(gallery())
	b.clickCell(11)
	if colour := b.stripes()[16]; colour != sees {
		b.Errorf("the gallery over a lit floor has stripes of %s", colour)
	}
	b.clickCell(2)
	b.expectText("#cell", "Cell 18,")
	b.set("storey", "selectedIndex", 1)
	b.expectHeights("424", "424")
	if colours := b.stripes(); colours[15] != sees || colours[11] != b.colours()[11] {
		b.Errorf("outside the heights shown, a lit cell is %s and a hidden one %s", colours[15], colours[11])
	}
	b.set("high", "value", 200)
	b.set("low", "value", 24)
	b.clickCell(2)
	b.expectText("#cell", "Cell 2,")
	b.letGo()
	b.expectHeights("24", "200") // the user's own range stays
}

// field is an open floor of 30 by 30 cells, in which a cell sees those of its own row
// eye to eye, and may see those of the next.
func field() testmatrix.Spec {
	g := testmatrix.Floor(grid.Square, 30, 30)
	g.Teleporters = []grid.Teleporter{{Min: mgl32.Vec3{1600, 1600, 0}, Max: mgl32.Vec3{1664, 1664, 64}, Destination: mgl32.Vec3{288, 1632, 24}, To: 754}}
	return testmatrix.Spec{
		Header: matrix.Header{Entities: []entity.Entity{
			{Class: "team_CTF_redflag", Origin: mgl32.Vec3{352, 352, 24}, Kind: entity.Flag, Team: "red"},    // cell 155
			{Class: "team_redobelisk", Origin: mgl32.Vec3{992, 352, 0}, Kind: entity.Objective, Team: "red"}, // 165
			{Class: "weapon_railgun", Origin: mgl32.Vec3{992, 992, 16}, Kind: entity.Item},                   // 465
			{Class: "item_armor_shard", Origin: mgl32.Vec3{352, 1248, 16}, Kind: entity.Item},                // 575
			{Class: "item_armor_shard", Origin: mgl32.Vec3{1568, 1248, 16}, Kind: entity.Item, Name: "bait"}, // 594
		}},
		Grid:    g,
		Visible: func(a, b grid.CellID) bool { return a/30-b/30 <= 1 },
		Eyes:    func(a, b grid.CellID) bool { return a/30 == b/30 },
	}
}

func TestTheGoBoxTakesNamesPointsAndThePagesOwnWords(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(field())
	b.pickCell(843)
	ownWords := b.text("#cell")
	for _, c := range []struct{ typed, cell, note string }{
		{"RailGun", "465", "weapon_railgun at 992, 992, 16."},
		{ownWords, "843", ""},
		{"red flag", "155", "team_CTF_redflag"},
		{"bait", "594", "item_armor_shard"},
		{"teleporter a", "775", "teleporter A"},
		{"Cell 194 is 64 units away, at 928, 416, 24.", "194", ""},
		{"Cell 7, at 96, 96, 24, sees 3.2%", "31", ""}, // from another compile
		{"weapon_railgun at 992,992,16", "465", "weapon_railgun"},
		{"77", "77", ""},
		{"(96 96 50) : 90", "31", ""},
		{"setviewpos 2500 32 24 0", "29", "The nearest is 612 units away."},
		{"96, 160, 824", "61", "The colours show the view from 800 units lower."},
		{"cell 900", "61", "numbered from 0 to 899"},
		{"bfg", "61", "Nothing here has that name."},
	} {
		b.set("place", "value", fmt.Sprintf("%q", c.typed))
		b.choose("#go")
		b.expectText("#cell", "Cell "+c.cell+",")
		if b.expectText("#found", c.note); c.note == "" && b.text("#found") != "" {
			b.Errorf("for %q the page says %q", c.typed, b.text("#found"))
		}
	}
	b.withEachHand(func(b browser) {
		for i, cell := range []string{"575", "594", "575"} {
			b.goTo("shard")
			b.expectAnswer("#cell", "Cell "+cell+",")
			b.expectText("#found", fmt.Sprintf("%d of 2", i%2+1))
		}
	})
}

func TestEveryEntityHasTheExposureThatInfoGives(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(field())
	var info struct {
		Entities []struct {
			Class    string
			Origin   mgl32.Vec3
			Exposure float64
		}
	}
	if b.decode("sightgrid info --json map.sgm", &info); len(info.Entities) != 5 {
		t.Fatalf("info has %d entities", len(info.Entities))
	}
	b.choose("#places details:nth-of-type(1) summary")
	b.choose("#places details:nth-of-type(2) summary")
	for _, e := range info.Entities {
		name := fmt.Sprintf("%s at %g, %g, %g", e.Class, e.Origin[0], e.Origin[1], e.Origin[2])
		b.expectText("#places", fmt.Sprintf("%s: %.1f%%", name, 100*e.Exposure))
		b.set("place", "value", fmt.Sprintf("%q", name))
		b.choose("#go")
		b.expectText("#cell", fmt.Sprintf("sees %.1f%% of the map", 100*e.Exposure))
	}
}

func TestAllOfASymbolPicksItsCell(t *testing.T) {
	b := newBrowser(t)
	b.writePage(field())
	b.with(func(b browser) {
		x, y := b.pointOf(155)
		b.touchPoint(x+11, y-16) // the pennant
		b.expectAnswer("#cell", "Cell 155,")
		if b.hand == finger {
			x, y = b.pointOf(465)
			b.touchPoint(x+9, y+9)
			b.expectAnswer("#cell", "Cell 465,")
		}
	}, mouse, finger)
}

func TestTeleportersHaveLettersAndNoNumbers(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(field())
	if words := b.wordsOn("marks", func() { b.hover(0) }); !slices.Contains(words, "A") || slices.Contains(words, "1") {
		t.Errorf("the map shows %q", words)
	}
}

func TestDistancesToAnotherCellAndToTheFurthestViewer(t *testing.T) {
	b := newBrowser(t)
	b.writePage(field())
	b.withEachHand(func(b browser) {
		b.pickCell(303)
		b.expectAnswer("#cell", "Its furthest viewer is 1,664 units away.") // 26 cells along its row
		b.choose("#compare")
		b.pickCell(303 + 3*30 + 4)
		b.expectAnswer("#pair", "Cell 397 is 320 units away, at 480, 864, 24.")
		b.expectWords("marks", func() { b.choose("#furthest") }, "1,664 units")
		b.expectAnswer("#verdict", "Sees.")
		b.expectAnswer("#pair", "Cell 329 is 1,664 units away, at 1888, 672, 24.")
		if b.hand == keys {
			b.letGo()
			b.pickCell(28)
			b.tabTo("#map")
			b.press("f")
			b.expectAnswer("#pair", "Cell 0 is 1,792 units away, at 32, 32, 24.")
		}
	})
}

func TestBackLeavesTheControlsAsThePageHasThem(t *testing.T) {
	b := newBrowser(t)
	b.viewMatrix(speckled(grid.Square))
	b.choose("#door-1")
	b.waitFor("location.hash === '#closed=5'")
	b.write("other.html", []byte("<!doctype html><title>other</title>"))
	evaluate[bool](b, "location.href = 'other.html', true")
	b.waitFor("document.title === 'other' && document.readyState === 'complete'")
	b.do(chromedp.NavigateBack())
	b.waitFor("!!globalThis.viewer && document.readyState === 'complete'")
	b.settle()
	b.expect("document.querySelectorAll('#show :checked').length === 5", "a Show box lost its tick")
	b.expect("[0, 1].every((door) => document.getElementById('door-' + door).checked === viewer.state.closed.has(door))",
		"the doors' boxes disagree with the map")
}
