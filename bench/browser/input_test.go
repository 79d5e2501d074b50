package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
)

func TestKeysDoEverythingAndTheBrowserKeepsItsOwn(t *testing.T) {
	b := newBrowser(t)
	m := b.viewMatrix(speckled(grid.Square))
	b.tabTo("#map")
	b.press(kb.ArrowUp) // to the middle cell
	b.expectRow(m, 172, nil)
	b.press(kb.ArrowUp + kb.ArrowRight + kb.Enter + kb.ArrowLeft + kb.ArrowLeft)
	b.expectRow(m, 196, nil)
	b.press(kb.Enter, chromedp.ModifierShift)
	b.expectText("#pair", "Cell 194 is 128 units away")
	scale := evaluate[float64](b, "viewer.camera.scale")
	if b.press("+"); evaluate[float64](b, "viewer.camera.scale") <= scale {
		b.Error("+ did not zoom in")
	}

	// The listener keeps the browser from acting on these, after noting if the page did.
	evaluate[bool](b, `globalThis.taken = [], globalThis.note = (e) => { if (e.defaultPrevented) taken.push(e.key); e.preventDefault() },
		addEventListener("keydown", note), true`)
	b.press(kb.F5)
	b.press("c+0", chromedp.ModifierCtrl)
	b.press(kb.ArrowLeft, chromedp.ModifierAlt)
	if taken := evaluate[[]string](b, `removeEventListener("keydown", note), taken`); len(taken) > 0 {
		b.Errorf("the page took %q from the browser", taken)
	}
	b.tabTo("#door-0")
	if b.press(" "); !evaluate[bool](b, "viewer.state.closed.has(0)") {
		b.Error("Space did not close the door")
	}
	b.press(kb.Escape)
	b.expectText("#cell", "Point at a cell")

	b.viewMatrix(gallery())
	b.tabTo("#map")
	b.press(kb.PageDown)
	b.expectText("#low-value", "424")
	b.tabTo("#low")
	b.press(kb.ArrowLeft)
	b.tabTo("#high")
	b.press(kb.ArrowLeft)
	if low, high := b.text("#low-value"), b.text("#high-value"); low != "24" || high != "24" {
		b.Errorf("a key on each slider left heights from %s to %s, want the lower storey", low, high)
	}

	b.viewAmbush(2, "paper")
	b.tabTo("#time")
	b.press(kb.ArrowRight + kb.ArrowRight)
	b.expectText("#clock", "0:00.2 /")
	b.tabTo("#players button")
	b.press(kb.ArrowDown + kb.Enter)
	b.expectText("#story", "Player 1 is asleep")
}

func TestAPhoneCanPinchAndPickAPair(t *testing.T) {
	b := newBrowser(t)
	b.becomePhone()
	b.viewAmbush(16, "paper")
	if share := evaluate[float64](b, "viewer.camera.frame.clientHeight * viewer.camera.frame.clientWidth / (390 * 844)"); share < 0.5 {
		b.Errorf("the map has %.2f of the screen", share)
	}
	if width := evaluate[int](b, "Math.max(innerWidth, document.getElementById('panels').scrollWidth)"); width > 390 {
		b.Errorf("the page is %d px wide", width)
	}
	if small := evaluate[[]string](b, `[...document.querySelectorAll("button, select, summary, label, [type=range]")]
		.filter((e) => e.offsetParent && Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML)`); len(small) > 0 {
		b.Errorf("too small for a finger: %q", small)
	}

	const pinched = 180
	x, y := b.pointOf(pinched)
	scale := evaluate[float64](b, "viewer.camera.scale")
	b.touch(input.DispatchTouchEventTypeTouchStart, [2]float64{x - 30, y}, [2]float64{x + 30, y})
	for gap := 50.0; gap <= 90; gap += 20 {
		b.touch(input.DispatchTouchEventTypeTouchMove, [2]float64{x - gap, y}, [2]float64{x + gap, y})
	}
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitFor(fmt.Sprintf("Math.abs(viewer.camera.scale / %g - 3) < 0.01", scale))
	b.settle()
	if nowX, nowY := b.pointOf(pinched); max(nowX-x, x-nowX, nowY-y, y-nowY) > 3 || evaluate[int](b, "viewer.state.pinned") >= 0 {
		b.Errorf("a pinch round %g, %g moved that place to %g, %g, or picked a cell", x, y, nowX, nowY)
	}

	b.tap(b.pointOf(pinched))
	b.expectText("#cell", "Cell 180,")
	b.tap(b.middleOf("#compare"))
	b.tap(b.pointOf(155))
	b.expectText("#verdict", "Hidden.")
	b.expectText("#pair", "Cell 155 is 202 units away")
}
