package browser_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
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

func TestEveryViewerLeavesAMarkOnARealMap(t *testing.T) {
	b := newBrowser(t)
	b.copyIn(realmaps.Map(t, "oa_dm6"))
	b.shell("sightgrid compile oa_dm6.bsp && sightgrid view oa_dm6.sgm -o page.html")
	m, err := matrix.Open(filepath.Join(b.dir, "oa_dm6.sgm"))
	b.must(err)
	b.open("page.html#at=1016,-416,40")
	kept, colours, stripes := evaluate[grid.CellID](b, "viewer.state.pinned"), b.colours(), b.stripes()
	underOrange := 0
	for cell := range grid.CellID(len(colours)) {
		if !m.Visible(kept, cell) || !m.EyesSee(kept, cell) {
			continue
		}
		if colours[cell] == maySee {
			underOrange++
		}
		if stripes[cell] != sees {
			t.Errorf("cell %d sees the kept cell, and its place is %s with stripes of %s", cell, colours[cell], stripes[cell])
		}
	}
	if underOrange == 0 {
		t.Error("no viewer lies under an orange floor, so this place tests nothing")
	}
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

// overhang is a tall hall that opens on to a low one. The wall over the opening lies above open cells.
func overhang() []byte {
	m := testmap.New()
	m.Room(testmap.V{0, 0, 0}, testmap.V{1024, 512, 512}, testmap.Stone)
	m.Box(testmap.V{512, 0, 128}, testmap.V{1024, 512, 512}, testmap.Stone)
	m.Spawn(testmap.V{256, 256, 0}, 0)
	m.Entity("weapon_railgun", "origin", "544 256 24")
	return m.Bytes()
}

func TestOnA3DGridNoOpenCellIsPaintedAsWall(t *testing.T) {
	for name, write := range map[string]func(b browser){
		"overhang": func(b browser) { b.write("overhang.bsp", overhang()) },
		"arena":    func(b browser) { b.copyIn(root + "/testdata/arena.bsp") }, // some cubes' middles are in its floors
		"kaos2":    func(b browser) { b.copyIn(realmaps.Map(b, "kaos2")) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBrowser(t)
			write(b)
			b.shell(fmt.Sprintf("sightgrid compile %[1]s.bsp --grid 3d --sampling centre && sightgrid view %[1]s.sgm --against %[1]s.bsp -o page.html", name))
			b.open("page.html")
			for storey := range evaluate[int](b, "viewer.model.storeys.length") {
				b.selectOption("storey", storey)
				b.expectOpenCellsShow()
			}
			b.withEachHand(func(b browser) {
				b.expectOpenCellsShow()
				b.goTo("railgun")
				b.expectOpenCellsShow()
			})
		})
	}
}
