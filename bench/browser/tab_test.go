package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// A driver works a browser's tab. Points are in the window.
type driver interface {
	navigate(ctx context.Context, address string) error
	resize(ctx context.Context, width, height int64, isPhone bool) error
	// evaluate returns the value of a script as JSON, or that of the promise which it gives.
	evaluate(ctx context.Context, script string) ([]byte, error)
	press(ctx context.Context, key rune, modifiers ...chromedp.Modifier) error
	click(ctx context.Context, x, y float64) error
	tap(ctx context.Context, x, y float64) error
}

// browser is a shared tab, and a folder for one test's files.
type browser struct {
	testing.TB
	ctx    context.Context
	dir    string
	hand   hand
	driver driver
}

// newBrowser returns Chromium's tab at the size of a laptop's screen.
func newBrowser(tb testing.TB) browser {
	tb.Helper()
	b := browser{tb, useShared(tb), tb.TempDir(), mouse, chromium{}}
	b.becomeLaptop()
	return b
}

func (b browser) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b browser) becomeLaptop() {
	b.Helper()
	b.must(b.driver.resize(b.ctx, 1440, 900, false))
}

func (b browser) becomePhone() {
	b.Helper()
	b.must(b.driver.resize(b.ctx, 390, 844, true))
}

// evaluate returns the value of a script, or of the promise that it gives.
func evaluate[T any](b browser, format string, args ...any) (value T) {
	b.Helper()
	text, err := b.driver.evaluate(b.ctx, fmt.Sprintf(format, args...))
	b.must(err)
	b.must(json.Unmarshal(text, &value))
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

// open loads a page from the test's folder, and waits until it has drawn the map. The name may
// end in a # and what follows it in an address.
func (b browser) open(name string) {
	b.Helper()
	// The page before must not rewrite its address while the browser leaves it.
	evaluate[bool](b, "globalThis.viewer && (viewer.address.write = () => {}, clearTimeout(viewer.address.timer)), true")
	name, fragment, hasFragment := strings.Cut(name, "#")
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(b.dir, name))}).String()
	if hasFragment {
		address += "#" + fragment
		b.must(b.driver.navigate(b.ctx, "about:blank")) // or the same page would not load again
	}
	b.must(b.driver.navigate(b.ctx, address))
	b.waitFor("!!globalThis.viewer")
	b.settle()
}

// waitFor asks until a condition holds. An error is no answer, since a page that is
// still loading may have no context to run it in.
func (b browser) waitFor(condition string) {
	b.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		holds, err := b.driver.evaluate(b.ctx, condition)
		if string(holds) == "true" {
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
		b.typeIn(string(key), modifiers...)
		b.settle()
	}
}

// typeIn is press without the wait for each key to be drawn.
func (b browser) typeIn(keys string, modifiers ...chromedp.Modifier) {
	b.Helper()
	for _, key := range keys {
		b.must(b.driver.press(b.ctx, key, modifiers...))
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
			b.typeIn(kb.ArrowUp)
		case way.InList:
			b.typeIn(kb.ArrowDown)
		case way.Back:
			b.typeIn(kb.Tab, chromedp.ModifierShift)
		default:
			b.typeIn(kb.Tab)
		}
	}
	b.Fatalf("Tab does not reach %s", selector)
}

// tap touches a point, and waits for the click that the browser makes of it.
func (b browser) tap(x, y float64) {
	b.Helper()
	evaluate[bool](b, "globalThis.tapped = false, addEventListener('click', () => { tapped = true }, { once: true }), true")
	b.must(b.driver.tap(b.ctx, x, y))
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
	sees   = "#fde725"
	maySee = "#e69f00"
)

// colours reads the colour in the middle of each cell off the canvas, between any stripes.
func (b browser) colours() []string { return b.pixels(0) }

// stripes reads the colour of the stripes there. Without any, that is the same as colours.
func (b browser) stripes() []string { return b.pixels(1) }

// pixels reads the nearest pixel to each cell's middle that is in an even stripe, or an odd one.
func (b browser) pixels(stripe int) []string {
	b.Helper()
	return evaluate[[]string](b, `{
		const { width, height } = document.getElementById("cells");
		const copy = new OffscreenCanvas(width, height).getContext("2d");
		copy.drawImage(document.getElementById("cells"), 0, 0);
		const { data } = copy.getImageData(0, 0, width, height);
		viewer.model.cells.z.map((_, cell) => {
			const [x, y] = viewer.floor.middle(cell).map(Math.floor);
			const right = [0, 1, -1, 2, -2].find((by) => ((x + by + y) >> 2) %% 2 === %d);
			const at = 4 * (y * width + x + right);
			return "#" + [...data.slice(at, at + 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
		})
	}`, stripe)
}
