package browser_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// chip selects the button of a player, if the players are numbered from 0 without gaps.
func chip(player int) string { return fmt.Sprintf("#chips button:nth-child(%d)", player+1) }

// line selects a player's line in the list, likewise.
func line(player int) string { return fmt.Sprintf("#players button:nth-child(%d)", player+1) }

// spotOf is a script for where a player's disc is on the map.
func spotOf(player int) string {
	return fmt.Sprintf("viewer.playback.discs.find(({ row }) => row.player === %d).spot", player)
}

// discColour returns the colour of a player's disc, above their number.
func (b browser) discColour(player int) string {
	b.Helper()
	return b.colourAt(spotOf(player) + ".map((at, axis) => at - 7 * axis)")
}

// standStill returns a trace of two seconds in which nobody moves.
func standStill(rows ...trace.Row) *trace.Trace {
	return newTrace(20, func(int) []trace.Row { return rows })
}

func TestLettingGoOfAPlayerRestoresTheHeights(t *testing.T) {
	b := newBrowser(t)
	b.writeTrace(standStill(trace.Row{Alive: true, Origin: mgl32.Vec3{32, 32, 24}}))
	b.writePage(gallery(), "--trace match.csv --policy static")
	b.withEachHand(func(b browser) {
		for _, letGo := range []func(){b.letGo, func() { b.choose(chip(0)) }, func() { b.pickCell(15) }} {
			b.choose(chip(0))
			b.expectHeights("24", "24")
			letGo()
			b.expectHeights("24", "424")
			b.expect("viewer.playback.followed < 0", "the player is still followed")
		}
	})
}

func TestAPlayerOnALiftHasTheViewFromTheirOwnHeight(t *testing.T) {
	b := newBrowser(t)
	g := testmatrix.Floor(grid.Square, 3, 1) // a hall, a lift and a landing
	lift, landing := &g.Cells[1], &g.Cells[2]
	lift.Medium, lift.High, lift.Top = grid.Mover, 888, 1000
	landing.Low, landing.High, landing.Top, landing.Eye[2] = 824, 888, 1000, 850
	b.writeTrace(newTrace(9, func(tenth int) []trace.Row {
		return []trace.Row{{Alive: true, Origin: mgl32.Vec3{96, 32, 24 + 100*float32(tenth)}}}
	}))
	header := matrix.Header{Beta: beta, MaxSpeed: 320}
	b.viewMatrix(testmatrix.Spec{Header: header, Grid: g, Visible: func(a, b grid.CellID) bool { return a-b == 1 }}, "--trace match.csv --policy static")
	b.choose(chip(0))
	b.set("time", "value", 3)
	b.expectText("#story", "The colours show the view from 300 units lower.")
	b.set("time", "value", 8)
	b.expectText("#cell", "Cell 2, at 160, 32, 824,")
	b.expect("!document.getElementById('story').textContent.includes('lower')", "the page still warns of the height")
}

func TestTheFollowedPlayerAndTheirOpponentAreNeverCoveredOrFaint(t *testing.T) {
	b := newBrowser(t)
	// Player 1 is on the gallery right over player 0. The rest lie dead on the same spot.
	rows := []trace.Row{{Alive: true, Origin: mgl32.Vec3{96, 96, 24}}, {Player: 1, Alive: true, Origin: mgl32.Vec3{96, 96, 424}}}
	for player := 2; player < 24; player++ {
		rows = append(rows, trace.Row{Player: player, Origin: rows[0].Origin})
	}
	b.writeTrace(standStill(rows...))
	b.writePage(gallery(), "--trace match.csv --policy predict")
	b.withEachHand(func(b browser) {
		b.set("time", "value", 10)
		b.choose(chip(0))
		b.expectAnswer("#story", "player 1 may see them")
		for player := range 2 {
			if colour := b.discColour(player); colour != "#ffffff" {
				b.Errorf("player %d's disc is %q, want plain white", player, colour)
			}
		}
		b.expect(fmt.Sprintf("Math.hypot(...%s.map((at, axis) => at - %s[axis])) >= 20", spotOf(0), spotOf(1)), "the two discs overlap")
	})
}

func TestSixteenPlayersCanBeReadAtAGlance(t *testing.T) {
	b := newBrowser(t)
	b.writeAmbush(16, "paper")
	b.withEachHand(func(b browser) {
		b.set("time", "value", 2)
		for player, want := range map[int]string{0: "rgb(0, 114, 178)", 15: "rgb(138, 144, 156)"} { // asleep, and dead
			b.expectText(chip(player), strconv.Itoa(player))
			if !evaluate[bool](b, `{
				const chip = document.querySelector(%q), { x, y, width, height } = chip.getBoundingClientRect();
				getComputedStyle(chip).backgroundColor === %q && document.elementFromPoint(x + width / 2, y + height / 2) === chip
			}`, chip(player), want) {
				b.Errorf("player %d's chip is off the screen, or is not %s", player, want)
			}
		}
		var numbers []string
		for player := range 16 {
			numbers = append(numbers, strconv.Itoa(player))
		}
		b.expectWords("timeline", func() { b.choose(chip(9)) }, numbers...)

		b.set("time", "value", 23)
		b.expect(`Math.abs(document.getElementById("playhead").offsetLeft + 1 - viewer.playback.timeline.pointOf(2300, 0)[0]) <= 1`,
			"the playhead is not at the time shown")
	})
}

func TestANearMissKeepsThePlayerFollowed(t *testing.T) {
	b := newBrowser(t)
	b.writeAmbush(2, "paper")
	b.with(func(b browser) {
		x, y := b.pointOf(9) // where player 0 stands
		miss := map[hand]float64{mouse: 18, finger: 32}[b.hand]
		b.touchPoint(x+miss/2, y)
		for _, at := range [][2]float64{{x + miss, y}, {x, y - miss}, {x - 100, y}} { // the last is off the map
			b.touchPoint(at[0], at[1])
			b.expectAnswer("#story", "Player 0 is")
		}
		b.pickCell(170)
		b.expectAnswer("#cell", "Cell 170,")
	}, mouse, finger)
}

// swipe drags a finger from a point, in steps.
func (b browser) swipe(x, y, right, down float64) {
	b.Helper()
	evaluate[bool](b, "globalThis.lifted = false, addEventListener('touchend', () => { lifted = true }, { once: true }), true")
	b.touch(input.DispatchTouchEventTypeTouchStart, [2]float64{x, y})
	for step := 1.0; step <= 4; step++ {
		b.touch(input.DispatchTouchEventTypeTouchMove, [2]float64{x + right*step/4, y + down*step/4})
	}
	touchClock++ // the finger rests, so that the page does not glide on
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitFor("lifted")
	b.settle()
}

func TestAScrollThatStartsOnASliderLeavesItAlone(t *testing.T) {
	b := newBrowser(t)
	b.writeTrace(standStill(trace.Row{Alive: true, Origin: mgl32.Vec3{32, 32, 24}}))
	b.writePage(gallery(), "--trace match.csv --policy static")
	b.with(func(b browser) {
		for _, slider := range []string{"#time", "#low"} {
			x, y := b.middleOf(slider)
			top := evaluate[float64](b, "document.getElementById('panels').scrollTop")
			b.swipe(x, y, 2, -80)
			b.waitFor(fmt.Sprintf("document.getElementById('panels').scrollTop > %g", top))
		}
		b.expectText("#clock", "0:00.0 /")
		b.expectHeights("24", "424")
		b.expect("document.getElementById('time').value === '0'", "the thumb moved")

		x, y := b.middleOf("#time")
		b.swipe(x, y, 185, 2)
		b.expectText("#clock", "0:01.9 /")
		b.swipe(x+8, y, 0, 0) // a tap
		b.expectText("#clock", "0:01.0 /")
	}, finger)
}

// pressSpace sends the key and its character as one event, as a keyboard does. A page that
// takes the key then stops the character too.
func (b browser) pressSpace() {
	b.Helper()
	for _, event := range []input.DispatchKeyEventParams{{Type: input.DispatchKeyEventTypeKeyDown, Text: " "}, {Type: input.DispatchKeyEventTypeKeyUp}} {
		event.Key, event.Code, event.WindowsVirtualKeyCode = " ", "Space", ' '
		if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event); err != nil {
			b.Fatal(err)
		}
	}
	b.settle()
}

func TestSpacePlaysAndPausesWhereverTheFocusIs(t *testing.T) {
	b := newBrowser(t)
	b.writeAmbush(2, "paper")
	b.with(func(b browser) {
		b.selectOption("speed", 0) // so that the match cannot end
		for _, focus := range []func(){
			func() {},
			func() { b.choose("#next-error") },
			func() { b.choose(chip(1)) },
			func() { b.tabTo("#map") },
			func() { b.tabTo("#play") },
		} {
			focus()
			followed := evaluate[int](b, "viewer.playback.followed")
			for _, want := range []string{"Pause", "Play"} {
				b.pressSpace()
				b.expectText("#play", want)
			}
			b.expect(fmt.Sprint("viewer.playback.followed === ", followed), "Space also pressed the button")
			b.set("time", "value", 0)
		}
		b.goTo("red flag")
		b.expectText("#place", "red flag")
		b.tabTo("#spawns")
		b.pressSpace()
		b.expect("!document.getElementById('spawns').checked && !viewer.playback.playing", "Space did not go to the box")
	}, mouse, keys)
}
