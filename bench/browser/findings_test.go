package browser_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const findingColour = "#6a1b9a"

// brokenRules are three that the arena breaks, each in another way.
const brokenRules = `
[[rule]]
name = "<b>no spawn</b> sees another"
from = "spawn"
to = "spawn"

[[rule]]
name = "spawns are sheltered"
measure = "exposure"
from = "spawn"
max = 0.1
severity = "warning"

[[rule]]
name = "the void can be reached"
measure = "unreachable"
from = "3000,0,24"
`

// decode reads what a command prints as JSON.
func (b browser) decode(line string, into any) {
	b.Helper()
	if err := json.Unmarshal([]byte(b.shell(line)), into); err != nil {
		b.Fatalf("%s: %v", line, err)
	}
}

// expectLine checks that a line is drawn between two points, and that its command finds it clear.
func (b browser) expectLine(line []float64) {
	b.Helper()
	if colour := b.colourAt(fmt.Sprintf("viewer.camera.project(%g, %g)", (line[0]+line[3])/2, (line[1]+line[4])/2)); colour != findingColour {
		b.Errorf("the middle of the line %v is %q", line, colour)
	}
	b.expect(fmt.Sprintf("viewer.camera.shows([%g, %g]) && viewer.camera.shows([%g, %g])", line[0], line[1], line[3], line[4]), "an end of the line is out of view")
	if got := b.shell(b.text("#explain textarea")); got != "1\n" {
		b.Errorf("%s prints %q", b.text("#explain textarea"), got)
	}
}

func TestEachBreachThatCheckFindsIsListedDrawnAndNamed(t *testing.T) {
	b := newBrowser(t)
	b.compileArena()
	b.write("sightgrid.toml", []byte(brokenRules))
	type breach struct {
		Rule, Text string
		At         [3]float64
		Line       []float64
	}
	var report struct{ Maps []struct{ Breaches []breach } }
	b.decode("sightgrid check arena.bsp --json; [ $? = 1 ]", &report)
	breaches := report.Maps[0].Breaches
	b.shell("sightgrid view arena.sgm --against arena.bsp -o page.html")

	b.withEachHand(func(b browser) {
		for i, broken := range slices.CompactFunc(slices.Clone(breaches), func(a, b breach) bool { return a.Rule == b.Rule }) {
			list := fmt.Sprintf("#rules details:nth-of-type(%d) ", i+1)
			b.expectText(list+"summary", broken.Rule)
			b.choose(list + "summary")
			evaluate[bool](b, "viewer.camera.zoom(6), viewer.camera.pan(3000, 0), true")
			b.expectWords("marks", func() { b.choose(list + "button") }, broken.Rule)
			b.expectAnswer("#finding", broken.Rule+": "+broken.Text)
			if broken.Line != nil {
				b.expectLine(broken.Line)
			} else if ring := b.colourAt(fmt.Sprintf("viewer.camera.project(%g, %g).map((at, axis) => at + 11 * axis)", broken.At[0], broken.At[1])); ring != findingColour {
				b.Errorf("the ring round %v is %q", broken.At, ring)
			}
		}
		b.expectText("#rules details:nth-of-type(2) summary", "Warning: ")
		b.expectText("#rules details:nth-of-type(3) summary", "the void")
		var want []string
		for _, broken := range breaches {
			want = append(want, broken.Text)
		}
		if got := evaluate[[]string](b, "[...document.querySelectorAll('#rules button')].map((e) => e.textContent)"); !slices.Equal(got, want) {
			b.Errorf("the page lists %q, and check %q", got, want)
		}
		b.letGo()
		b.expect("!document.getElementById('finding').textContent", "the breach is still named")
	})
}

func TestTheReportsLinesAreListedDrawnAndNamed(t *testing.T) {
	b := newBrowser(t)
	b.compileArena()
	type line struct{ From, To []float64 }
	var info struct {
		Longest []line `json:"longest_lines"`
		Spawns  []line `json:"spawn_lines"`
	}
	b.decode("sightgrid info arena.sgm --json", &info)
	b.shell("sightgrid view arena.sgm -o page.html")
	b.inEachBrowser(func(b browser) {
		b.expectText("#checked", "give view --against MAP")
		for i, lines := range [][]line{info.Longest, info.Spawns} {
			list, name := fmt.Sprintf("#report details:nth-of-type(%d) ", i+1), []string{"Long line 5", "Spawn points in sight"}[i]
			b.expectText(list+"summary", fmt.Sprintf("(%d)", len(lines)))
			b.choose(list + "summary")
			b.expectWords("marks", func() { b.choose(list + "button:last-child") }, name)
			b.expectAnswer("#finding", name+": ")
			b.expectLine(slices.Concat(lines[len(lines)-1].From, lines[len(lines)-1].To))
			if !strings.Contains(b.text("#finding"), " units") {
				b.Errorf("%q gives no length", b.text("#finding"))
			}
		}
	})
}
