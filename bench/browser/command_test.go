package browser_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// copyFrom presses a command's button, and returns what that copied.
func (b browser) copyFrom(command string) string {
	b.Helper()
	evaluate[bool](b, `document.oncopy = ({ target: t }) => { globalThis.copied = t.value.slice(t.selectionStart, t.selectionEnd) }, true`)
	b.click(command + " button")
	return evaluate[string](b, "copied")
}

// answersFrom returns the cells that have each colour, seen from the kept cell.
func (b browser) answersFrom(m *matrix.Matrix) map[string][]grid.CellID {
	b.Helper()
	cells := map[string][]grid.CellID{}
	for cell, colour := range b.colours() {
		if len(m.Grid.InColumn(m.Grid.Cells[cell].Coord)) == 1 { // so that it surely shows
			cells[colour] = append(cells[colour], grid.CellID(cell))
		}
	}
	return cells
}

func TestAPairsCommandRunsAsCopiedAndAgreesWithThePage(t *testing.T) {
	b := newBrowser(t)
	b.copyIn(root + "/testdata/arena.bsp")
	b.shell("sightgrid compile arena.bsp --occluders solid && sightgrid view arena.sgm -o plain.html && sightgrid view arena.sgm --against arena.bsp -o walls.html")
	m, err := matrix.Open(filepath.Join(b.dir, "arena.sgm"))
	if err != nil {
		b.Fatal(err)
	}
	cellAt := func(x, y float32) grid.CellID {
		cell, _ := m.Grid.LocateFloor(mgl32.Vec3{x, y, 24}).Best()
		return cell
	}
	ask := func(from, to grid.CellID, verdict, printed string) {
		b.Helper()
		b.press("\x1b")
		b.clickCell(from)
		b.clickCell(to, chromedp.ButtonModifiers(chromedp.ModifierShift))
		b.expectText("#verdict", verdict)
		command := b.copyFrom("#explain")
		if got := b.shell(command); !strings.HasPrefix(got, printed[:1]) || !strings.Contains(got, printed[1:]) {
			b.Errorf("the page says %q, and %s prints %q", b.text("#verdict"), command, got)
		}
	}
	hall, beyondDoor := cellAt(-288, 32), cellAt(-736, 32)
	for _, page := range []string{"plain.html", "walls.html"} {
		b.open(page)
		ask(cellAt(416, -160), cellAt(672, -160), "Hidden.", "0 (textures/test/glass)")
		ask(hall, beyondDoor, "Sees.", "1")
		ask(hall, b.answersFrom(m)[maySee][0], "May see.", "0")
		b.click("#door-0")
		ask(hall, beyondDoor, "Hidden by closed door 1", "0 of model *1")

		// A wall parts these eyes even with the door open, so no line shows the door.
		b.click("#door-0")
		b.press("\x1b")
		b.clickCell(hall)
		perhaps := b.answersFrom(m)[maySee]
		b.click("#door-0")
		colours := b.colours()
		b.clickCell(perhaps[slices.IndexFunc(perhaps, func(cell grid.CellID) bool { return colours[cell] != maySee })],
			chromedp.ButtonModifiers(chromedp.ModifierShift))
		b.expectText("#verdict", "Hidden by closed door 1")
		b.expectText("#pair", "something else blocks the line between their eyes")
		b.expect("document.getElementById('explain').hidden", "the page offers a command that would name a wall")
		b.clickCell(beyondDoor, chromedp.ButtonModifiers(chromedp.ModifierShift))

		// Beside the door, the proof leaves pairs visible whose eyes it parts.
		_, command, _ := strings.Cut(b.text("#explain textarea"), " | ")
		for _, from := range []grid.CellID{hall, cellAt(-480, 32), cellAt(-544, -32)} {
			b.press("\x1b")
			b.clickCell(from)
			for colour, cells := range b.answersFrom(m) {
				var lines strings.Builder
				for _, to := range cells {
					p, q := m.Grid.Cells[from].Eye, m.Grid.Cells[to].Eye
					fmt.Fprintln(&lines, p[0], p[1], p[2], q[0], q[1], q[2])
				}
				b.write("lines.csv", []byte(lines.String()))
				for answer := range strings.Lines(b.shell(command + " < lines.csv")) {
					if (answer[0] == '1') != (colour == sees) {
						b.Fatalf("%s: from cell %d, a cell is %s and los prints %q", page, from, colour, answer)
					}
				}
			}
		}
	}
	b.clickCell(cellAt(224, -224))
	if command := b.copyFrom("#position"); !strings.HasPrefix(command, "setviewpos 224 -224 24 ") {
		b.Errorf("the button copied %q", command)
	}
}

func TestANameInACommandStaysOneWord(t *testing.T) {
	b := newBrowser(t)
	spec := speckled(grid.Square)
	spec.Header.MapName, spec.Header.SeeThroughOption = "-a $(b) 'c'", []string{"d*", "e,f"}
	b.viewMatrix(spec)
	b.clickCell(24)
	b.clickCell(200, chromedp.ButtonModifiers(chromedp.ModifierShift))
	got := b.shell(`sightgrid() { cat; printf '[%s]' "$@"; }; ` + b.copyFrom("#explain"))
	if want := "96,96,50,1056,544,50\n" + `[los][./-a $(b) 'c'.bsp][--explain][--see-through][d*,"e,f"]`; got != want {
		b.Errorf("the shell got %q, want %q", got, want)
	}
}
