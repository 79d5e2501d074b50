package chart

import (
	"fmt"
	"image"
	"image/draw"
	"io"
	"math"

	"github.com/go-analyze/charts/chartdraw"
	"github.com/go-analyze/charts/chartdraw/drawing"

	"github.com/sightgrid/sightgrid/internal/draw/palette"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/simulate"
)

const chartWidth, chartHeight = 620, 600

// Alphas less accurate than this would squeeze the useful ones into a corner.
const uselessAccuracy = 0.75

// styles has one entry for each policy. The colours are Okabe and Ito's, and the
// dashes tell the lines apart without them.
var styles = [...]struct {
	colour drawing.Color
	dashes []float64
}{
	{drawing.Color{R: 0, G: 114, B: 178, A: 255}, nil},
	{drawing.Color{R: 213, G: 94, B: 0, A: 255}, []float64{9, 4}},
	{drawing.Color{R: 0, G: 158, B: 115, A: 255}, []float64{2, 3}},
	{drawing.Color{A: 255}, []float64{9, 3, 2, 3}},
}

// WritePNG draws the charts side by side.
func (c *Comparison) WritePNG(w io.Writer) error {
	charts := []*chartdraw.Chart{
		c.accuracyChart("Saving against accuracy", "accuracy: sleep that did not end eye to eye (%)", simulate.Totals.Accuracy),
		c.accuracyChart("Saving against strict accuracy", "strict accuracy: sleep that was never seen (%)", simulate.Totals.StrictAccuracy),
		c.densityChart(),
	}
	sheet := image.NewRGBA(image.Rect(0, 0, len(charts)*chartWidth, chartHeight))
	for i, chart := range charts {
		var out chartdraw.ImageWriter
		if err := chart.Render(chartdraw.PNG, &out); err != nil {
			return fmt.Errorf("cannot plot: %w", err)
		}
		drawn, err := out.Image()
		if err != nil {
			return fmt.Errorf("cannot plot: %w", err)
		}
		draw.Draw(sheet, drawn.Bounds().Add(image.Pt(i*chartWidth, 0)), drawn, image.Point{}, draw.Src)
	}
	return output.WritePNG(w, sheet)
}

func (c *Comparison) accuracyChart(title, axis string, accuracy func(simulate.Totals) float64) *chartdraw.Chart {
	lines := make([]chartdraw.ContinuousSeries, len(c.policies))
	least := 99.0
	for i, policy := range c.policies {
		for j, totals := range policy.sweep {
			if j > 0 && policy.usesAlpha && totals.StrictAccuracy() < uselessAccuracy {
				continue
			}
			lines[i].XValues = append(lines[i].XValues, 100*accuracy(totals))
			lines[i].YValues = append(lines[i].YValues, 100*totals.Saved())
			least = min(least, 100*accuracy(totals))
		}
	}
	return c.newChart(title, "A point for each alpha, or for each static sleep.", axis, roundTicks(least, 100), lines)
}

func (c *Comparison) densityChart() *chartdraw.Chart {
	lines := make([]chartdraw.ContinuousSeries, len(c.policies))
	most := 0.1
	for i, policy := range c.policies {
		for _, run := range policy.densities {
			lines[i].XValues = append(lines[i].XValues, 1000*run.density)
			lines[i].YValues = append(lines[i].YValues, 100*run.saved)
			most = max(most, 1000*run.density)
		}
	}
	note := "A point for each trace."
	if c.thinned {
		note = "The trace, and its first 2, 4, … players alone."
	}
	return c.newChart("Saving against player density", note, "players per 1,000 cells of floor", roundTicks(0, most), lines)
}

func (c *Comparison) newChart(title, note, axis string, ticks []chartdraw.Tick, lines []chartdraw.ContinuousSeries) *chartdraw.Chart {
	text := chartdraw.Style{FontStyle: chartdraw.FontStyle{FontSize: 11}}
	rule := chartdraw.Style{StrokeColor: drawing.Color{R: 225, G: 227, B: 232, A: 255}, StrokeWidth: 1}
	chart := &chartdraw.Chart{
		Title: title, TitleStyle: chartdraw.Style{FontStyle: chartdraw.FontStyle{FontSize: 14}},
		Width: chartWidth, Height: chartHeight,
		Background:     chartdraw.Style{Padding: chartdraw.Box{Top: 110, Left: 24, Right: 24, Bottom: 44, IsSet: true}},
		XAxis:          chartdraw.XAxis{Name: axis, NameStyle: text, Style: text, Ticks: ticks, GridMajorStyle: rule, GridMinorStyle: rule},
		YAxisSecondary: chartdraw.YAxis{Style: chartdraw.Hidden()},
	}
	most := 1.0
	for i, line := range lines {
		style := styles[i]
		line.Name = c.policies[i].name
		line.Style = chartdraw.Style{StrokeColor: style.colour, StrokeWidth: 2, StrokeDashArray: style.dashes, DotColor: style.colour, DotWidth: 3.5}
		chart.Series = append(chart.Series, line)
		for _, saved := range line.YValues {
			most = max(most, saved)
		}
	}
	chart.YAxis = chartdraw.YAxis{
		Name: "time asleep (%)", NameStyle: text, Style: text, Ticks: roundTicks(0, most), GridMajorStyle: rule, GridMinorStyle: rule,
	}
	chart.Elements = []chartdraw.Renderable{chartdraw.LegendThin(chart, text), footnote(c.setting + " " + note)}
	return chart
}

func footnote(text string) chartdraw.Renderable {
	return func(r chartdraw.Renderer, _ chartdraw.Box, defaults chartdraw.Style) {
		defaults.FontSize, defaults.FontColor = 10, drawing.Color{R: 96, G: 102, B: 114, A: 255}
		chartdraw.Draw.Text(r, text, 24, chartHeight-14, defaults)
	}
}

// roundTicks returns round values that span from low to high.
func roundTicks(low, high float64) []chartdraw.Tick {
	step := palette.RoundUp((high - low) / 8)
	var ticks []chartdraw.Tick
	for i := math.Floor(low / step); i <= math.Ceil(high/step); i++ {
		ticks = append(ticks, chartdraw.Tick{Value: i * step, Label: fmt.Sprintf("%.4g", i*step)})
	}
	return ticks
}
