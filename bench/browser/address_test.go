package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// shown returns what the page says of what it shows, and where the map's corner is.
func (b browser) shown() (words string, corner [2]float64) {
	b.Helper()
	words = evaluate[string](b, `[...document.querySelectorAll("#sentences, #clock, #mode :checked, #low-value, #high-value")]
		.map((e) => e.textContent).concat([...viewer.state.closed]).join("|")`)
	return words, evaluate[[2]float64](b, "viewer.camera.project(...viewer.model.max)")
}

// expectReloadKeeps checks that the address starts with some text, and that loading it afresh shows
// the same, to within 2 pixels.
func (b browser) expectReloadKeeps(text string) {
	b.Helper()
	b.waitFor("!viewer.address.timer")
	address := evaluate[string](b, "location.hash")
	b.expect(fmt.Sprintf("location.hash.startsWith(%q)", text), fmt.Sprintf("the address has %s, want %s", address, text))
	words, corner := b.shown()
	b.open("page.html" + address)
	if now, at := b.shown(); now != words || max(at[0]-corner[0], corner[0]-at[0], at[1]-corner[1], corner[1]-at[1]) > 2 {
		b.Errorf("%s shows %q with its corner at %v, and was made by %q at %v", address, now, at, words, corner)
	}
}

func TestTheAddressKeepsThePlace(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gatedField())
	b.inEachBrowser(func(b browser) {
		b.pickCell(303)
		b.choose("#furthest")
		b.choose("#door-0")
		b.choose("#zoom-in")
		b.expectReloadKeeps("#at=224,672,24&to=1888,672,24&closed=19&view=")
	})
}

func TestTheAddressKeepsTheHeightsAndALine(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gallery())
	b.withEachHand(func(b browser) {
		b.goTo("5")
		b.expectReloadKeeps("#at=96,96,24")
		b.selectOption("storey", 1)
		b.expectReloadKeeps("#at=96,96,24&heights=424,424")
		b.choose("#report summary")
		b.choose("#report button")
		b.expectReloadKeeps("#line=1")
	})
}

func TestTheAddressKeepsTheMomentAndThePlayers(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch("")
	b.inEachBrowser(func(b browser) {
		b.selectOption("mode", 3)
		b.set("time", "value", 122)
		if b.hand == keys {
			b.tabTo("#time")
			b.press(kb.ArrowLeft + kb.ArrowRight)
		}
		b.choose(chip(2))
		b.choose(chip(2))
		b.choose(chip(1))
		b.expectReloadKeeps("#show=fog-250-hindsight&time=12.2&player=2&enemy=1")
		b.letGo()
		b.expectReloadKeeps("#show=fog-250-hindsight&time=12.2")
	})
}

func TestATypedAddressIsFollowedOrExplained(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gatedField())
	b.open("page.html#at=red%20flag")
	b.expectAnswer("#cell", "Cell 155,")
	evaluate[string](b, "location.hash = 'at=railgun'")
	b.waitFor("viewer.state.pinned === 465")
	for _, wrong := range []string{"player=3", "time=1", "show=sleep", "at=<b>", "to=7", "closed=4", "view=0,0,0", "heights=9,", "breach=1", "enemy=1"} {
		evaluate[string](b, "location.hash = %q", wrong)
		b.waitFor(fmt.Sprintf("document.getElementById('found').textContent === 'This page has nothing for %s in its address.'", wrong))
		b.expectText("#cell", "Point at a cell")
	}
}
