package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

func TestAViewerUnderAnotherFloorLeavesAMark(t *testing.T) {
	b := newBrowser(t)
	// Cell 12 sees cells 0 and 1, and may see cell 2. Over them, it may see only cell 16.
	spec := gallery()
	spec.Visible = func(a, b grid.CellID) bool { return a == 12 && b <= 2 || a == 16 && b == 12 }
	spec.Eyes = func(_, b grid.CellID) bool { return b <= 1 }
	b.writePage(spec)
	b.inEachBrowser(func(b browser) {
		b.pickCell(12)
		colours, stripes := b.colours(), b.stripes()
		hidden := colours[19]
		for cell, want := range map[int][2]string{16: {maySee, sees}, 17: {hidden, sees}, 18: {hidden, maySee}, 19: {hidden, hidden}} {
			if got := [2]string{colours[cell], stripes[cell]}; got != want {
				b.Errorf("cell %d and its stripes are %v, want %v", cell, got, want)
			}
		}
		b.selectOption("storey", 1) // the gallery alone, without the kept cell
		b.expectAnswer("#cut span", "without 2 of the 2 cells that see it")
		b.selectOption("storey", 0)
		b.pickCell(16)
		b.selectOption("storey", 2)
		b.expectAnswer("#cut span", "Heights up to 24.")
	})
}

func TestTheNoteOnACutDoesNotCountTheKeptCell(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gallery())
	b.withEachHand(func(b browser) {
		b.pickCell(15)
		b.selectOption("storey", 1)
		b.expectAnswer("#cut span", "without 15 of the 23 cells that see it")
	})
}

func TestPageUpAndDownStartFromTheStoreyThatACutShows(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gallery())
	b.withEachHand(func(b browser) {
		for key, height := range map[string]string{kb.PageUp: "424", kb.PageDown: "24"} {
			b.selectOption("storey", 0)
			b.goTo("5")
			b.expectHeights("24", "423")
			b.tabTo("#map")
			b.press(key)
			b.expectHeights(height, height)
		}
	})
}

// expectOpenCellsShow checks that no wall is painted over the eye of a cell that shows. A curve is drawn
// 6 units thick, so one of the eye's neighbouring pixels may stand in for it.
func (b browser) expectOpenCellsShow() {
	b.Helper()
	walled := evaluate[[]int](b, `{
		const { floor, camera, model } = viewer, walls = document.getElementById("walls");
		const copy = new OffscreenCanvas(walls.width, walls.height).getContext("2d");
		copy.drawImage(walls, 0, 0);
		const { data } = copy.getImageData(0, 0, walls.width, walls.height);
		const isWall = (x, y) => data[4 * (Math.floor(y) * walls.width + Math.floor(x)) + 3] === 255;
		[...floor.shown].filter((cell) => {
			const [x, y] = camera.project(...model.cells.eye[cell]);
			return floor.cellAt([x, y]) === cell && [-2, 0, 2].every((right) => [-2, 0, 2].every((down) => isWall(x + right, y + down)));
		})
	}`)
	if len(walled) > 0 {
		b.Errorf("with heights up to %s, %d open cells are painted as wall, such as cell %d", b.text("#high-value"), len(walled), walled[0])
	}
}

func TestOnA3DGridNoOpenCellIsPaintedAsWall(t *testing.T) {
	for _, name := range []string{"arena", "kaos2"} {
		t.Run(name, func(t *testing.T) {
			b, source := newBrowser(t), root+"/testdata/arena.bsp"
			if name != "arena" {
				source = realmaps.Map(t, name)
			}
			b.copyIn(source)
			b.shell(fmt.Sprintf("sightgrid compile %[1]s.bsp --grid 3d --sampling centre && sightgrid view %[1]s.sgm --against %[1]s.bsp -o page.html", name))
			b.withEachHand(func(b browser) {
				b.expectOpenCellsShow()
				b.goTo("railgun")
				b.expectOpenCellsShow()
				for storey := range evaluate[int](b, "viewer.model.storeys.length") {
					if b.hand == mouse {
						b.selectOption("storey", storey)
						b.expectOpenCellsShow()
					}
				}
			})
		})
	}
}
