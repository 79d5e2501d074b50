package browser_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
)

// A hand is a way of working the page.
type hand string

const (
	mouse  hand = "mouse"
	finger hand = "finger" // on a phone
	keys   hand = "keys"
)

// withEachHand opens page.html afresh for each hand, and runs a subtest with it.
func (b browser) withEachHand(test func(b browser)) { b.with(test, mouse, finger, keys) }

// inEachBrowser is withEachHand in Chromium, and then in Firefox.
func (b browser) inEachBrowser(test func(b browser)) {
	b.withEachHand(test)
	b.TB.(*testing.T).Run("firefox", func(t *testing.T) {
		b.TB, b.driver = t, useFirefox(b.ctx, t)
		b.withEachHand(test)
	})
}

func (b browser) with(test func(b browser), hands ...hand) {
	for _, hand := range hands {
		b.TB.(*testing.T).Run(string(hand), func(t *testing.T) {
			b := browser{t, b.ctx, b.dir, hand, b.driver}
			if hand == finger {
				b.becomePhone()
			} else {
				b.becomeLaptop()
			}
			b.open("page.html")
			test(b)
		})
	}
}

// choose presses a button, unfolds a list or ticks a box.
func (b browser) choose(selector string) {
	b.Helper()
	switch b.hand {
	case mouse:
		b.touchPoint(b.middleOf(selector))
	case finger:
		b.tap(b.middleOf(selector))
	case keys:
		b.tabTo(selector)
		if evaluate[bool](b, "document.activeElement.type === 'checkbox'") {
			b.press(" ")
		} else {
			b.press(kb.Enter)
		}
	}
}

// touchPoint clicks or taps a point of the window.
func (b browser) touchPoint(x, y float64) {
	b.Helper()
	if b.hand == finger {
		b.tap(x, y)
		return
	}
	b.must(b.driver.click(b.ctx, x, y))
	b.settle()
}

// pickCell picks a cell on the map. Keys take the Go box, since the arrows have a test of their own.
func (b browser) pickCell(cell grid.CellID) {
	b.Helper()
	if b.hand == keys {
		b.goTo(evaluate[string](b, "'cell %d'", cell))
	} else {
		b.touchPoint(b.pointOf(cell))
	}
}

// goTo types into the Go box, and goes there.
func (b browser) goTo(text string) {
	b.Helper()
	b.set("place", "value", `""`)
	evaluate[bool](b, "document.getElementById('place').focus(), true")
	b.typeIn(text)
	if b.hand == keys {
		b.press(kb.Enter)
	} else {
		b.choose("#go")
	}
}

// selectOption picks from a drop-down list. The list that a click unfolds is the browser's
// own, and out of a test's reach.
func (b browser) selectOption(id string, index int) {
	b.Helper()
	if b.hand != keys {
		b.set(id, "selectedIndex", index)
		return
	}
	b.tabTo("#" + id)
	b.press(kb.Home)
	for range index {
		b.press(kb.ArrowDown)
	}
}

func (b browser) letGo() {
	b.Helper()
	if b.hand == keys {
		b.press(kb.Escape)
	} else {
		b.choose("#let-go")
	}
}
