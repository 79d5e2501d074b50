package browser_test

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// browser is the shared tab, and a folder for one test's files.
type browser struct {
	testing.TB
	ctx  context.Context
	dir  string
	hand hand
}

// newBrowser returns the tab at the size of a laptop's screen.
func newBrowser(tb testing.TB) browser {
	tb.Helper()
	b := browser{tb, useShared(tb), tb.TempDir(), mouse}
	b.becomeLaptop()
	return b
}

func (b browser) becomeLaptop() {
	b.Helper()
	b.do(chromedp.EmulateViewport(1440, 900))
}

func (b browser) becomePhone() {
	b.Helper()
	b.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

// evaluate returns the value of a script, or of the promise that it gives.
func evaluate[T any](b browser, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(err)
	}
	return value
}

// view runs the view command with some arguments, and opens the page that it writes.
func (b browser) view(arguments string) {
	b.Helper()
	b.shell("sightgrid view -o page.html " + arguments)
	b.open("page.html")
}

// viewMatrix opens the page of a matrix, which it returns.
func (b browser) viewMatrix(spec testmatrix.Spec, arguments ...string) *matrix.Matrix {
	b.Helper()
	m := b.writePage(spec, arguments...)
	b.open("page.html")
	return m
}

// writePage writes a matrix as map.sgm and its page as page.html. It returns the matrix.
func (b browser) writePage(spec testmatrix.Spec, arguments ...string) *matrix.Matrix {
	b.Helper()
	b.write("map.sgm", spec.Encode(b))
	b.shell("sightgrid view map.sgm -o page.html " + strings.Join(arguments, " "))
	return spec.Build(b)
}

// open loads a page from the test's folder, and waits until it has drawn the map.
func (b browser) open(name string) {
	b.Helper()
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(b.dir, name))}
	b.do(chromedp.Navigate(address.String()))
	b.waitFor("!!globalThis.viewer")
	b.settle()
}

// waitFor asks until a condition holds. An error is no answer, since a page that is
// still loading may have no context to run it in.
func (b browser) waitFor(condition string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("%s is still false after a minute (error: %v)", condition, err)
		}
	}
}

// settle waits until the page has drawn what it was asked to.
func (b browser) settle() {
	b.Helper()
	evaluate[float64](b, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

func (b browser) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
	b.settle()
}

// press sends real key events to whatever has the focus.
func (b browser) press(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(string(key), chromedp.KeyModifiers(modifiers...)))
		b.settle()
	}
}

// tabTo presses keys until an element has the focus: Tab, and the arrows within its list.
func (b browser) tabTo(selector string) {
	b.Helper()
	for range 80 {
		way := evaluate[struct{ Here, InList, Back bool }](b, `{
			const from = document.activeElement, to = from.matches(%[1]q) ? from : document.querySelector(%[1]q);
			const back = Boolean(from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING);
			({ here: from === to, inList: from.parentNode === to.closest(".menu"), back })
		}`, selector)
		switch {
		case way.Here:
			return
		case way.InList && way.Back:
			b.do(chromedp.KeyEvent(kb.ArrowUp))
		case way.InList:
			b.do(chromedp.KeyEvent(kb.ArrowDown))
		case way.Back:
			b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		default:
			b.do(chromedp.KeyEvent(kb.Tab))
		}
	}
	b.Fatalf("Tab does not reach %s", selector)
}

// touchClock is the time of the last touch, in seconds since 1970.
var touchClock = float64(time.Now().Unix())

// touch sends one event for some fingers, each an x and a y.
func (b browser) touch(kind input.DispatchTouchEventType, fingers ...[2]float64) {
	b.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	// The events carry their own clock, or a busy machine would turn a tap into a long press.
	touchClock += 0.02
	event.Timestamp = input.TimeSinceEpoch(touchClock)
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
		b.Fatal(err)
	}
}

// tap touches a point, and waits for the click that the browser makes of it.
func (b browser) tap(x, y float64) {
	b.Helper()
	evaluate[bool](b, "globalThis.tapped = false, addEventListener('click', () => { tapped = true }, { once: true }), true")
	touchClock = max(touchClock+1, float64(time.Now().UnixMilli())/1000)
	b.touch(input.DispatchTouchEventTypeTouchStart, [2]float64{x, y})
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitFor("tapped")
	b.settle()
}

// middleOf scrolls an element into view, and returns where its middle then is.
func (b browser) middleOf(selector string) (x, y float64) {
	b.Helper()
	evaluate[bool](b, "document.querySelector(%q).scrollIntoView({ block: 'nearest' }), true", selector)
	b.settle()
	at := evaluate[[2]float64](b, "{ const r = document.querySelector(%q).getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }", selector)
	return at[0], at[1]
}

// set moves a slider or list to a value.
func (b browser) set(id, property string, value any) {
	b.Helper()
	evaluate[bool](b, `{
		const control = document.getElementById(%q);
		control.%s = %v;
		["input", "change"].every((type) => control.dispatchEvent(new Event(type)));
	}`, id, property, value)
	b.settle()
}

// text returns what an element shows.
func (b browser) text(selector string) string {
	b.Helper()
	return evaluate[string](b, "{ const e = document.querySelector(%q); e.matches('input, textarea') ? e.value : e.textContent }", selector)
}

// pointOf returns where the middle of a cell is in the window.
func (b browser) pointOf(cell grid.CellID) (x, y float64) {
	b.Helper()
	at := evaluate[[2]float64](b, `{
		const [x, y] = viewer.floor.middle(%d), frame = viewer.camera.frame.getBoundingClientRect();
		[x + frame.x, y + frame.y]
	}`, cell)
	return at[0], at[1]
}

func (b browser) clickCell(cell grid.CellID, options ...chromedp.MouseOption) {
	b.Helper()
	x, y := b.pointOf(cell)
	b.do(chromedp.MouseClickXY(x, y, options...))
	b.settle()
}

func (b browser) hover(cell grid.CellID) {
	b.Helper()
	x, y := b.pointOf(cell)
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	b.settle()
}

// Colours of cells, as the legend has them.
const (
	sees      = "#fde725"
	maySee    = "#e69f00"
	elsewhere = "#e6d9a8"
)

// colours reads the pixel in the middle of each cell off the canvas.
func (b browser) colours() []string {
	b.Helper()
	return evaluate[[]string](b, `{
		const { width, height } = document.getElementById("cells");
		const copy = new OffscreenCanvas(width, height).getContext("2d");
		copy.drawImage(document.getElementById("cells"), 0, 0);
		const { data } = copy.getImageData(0, 0, width, height);
		viewer.model.cells.z.map((_, cell) => {
			const [x, y] = viewer.floor.middle(cell).map(Math.floor);
			const at = 4 * (y * width + x);
			return "#" + [...data.slice(at, at + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
		})
	}`)
}
