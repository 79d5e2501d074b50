package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

// BenchmarkPage opens pages of some 20,000 floor cells, with real walls, in Chromium
// without a GPU, and moves the mouse over them.
func BenchmarkPage(b *testing.B) {
	for _, c := range []struct{ name, grid, beta string }{
		{"arena", "square", "55ms"},
		{"ctf_compromise", "hex", "91ms"},
		{"kaos2", "3d", "132ms"},
	} {
		b.Run(c.name+"/"+c.grid, func(b *testing.B) {
			tab, source := newBrowser(b), root+"/testdata/arena.bsp"
			if c.name != "arena" {
				source = realmaps.Map(b, c.name)
			}
			tab.copyIn(source)
			tab.shell(fmt.Sprintf("sightgrid compile %s.bsp --grid %s --beta %s -o map.sgm", c.name, c.grid, c.beta))
			tab.view("map.sgm --against " + c.name + ".bsp")
			measurePage(b, tab)
		})
	}
}

// BenchmarkPageOfMatch writes the page of five minutes of 16 bots, with sleep alone and at
// the defaults, which add fog at three pings, with and without hindsight. It then plays the
// page, following a player.
func BenchmarkPageOfMatch(b *testing.B) {
	for _, c := range []struct{ name, flags string }{{"sleep", "--policy predict"}, {"fog", ""}} {
		b.Run(c.name, func(b *testing.B) {
			tab := newBrowser(b)
			tab.copyIn(realmaps.Map(b, "kaos2"))
			tab.copyIn(realmaps.Reference(b, "traces", "kaos2-16.csv.gz"))
			tab.shell("sightgrid compile kaos2.bsp")
			for b.Loop() {
				tab.shell("sightgrid view kaos2.sgm --against kaos2.bsp --trace kaos2-16.csv.gz -o page.html " + c.flags)
			}
			tab.resetWork()
			tab.open("page.html")
			b.ReportMetric(tab.work(), "open-cpu-ms")
			tab.press(kb.Escape)
			tab.choose(chip(6))
			tab.resetWork()
			const frames = 100
			for frame := range frames {
				tab.set("time", "value", frame)
			}
			b.ReportMetric(tab.work()/frames, "frame-cpu-ms")
		})
	}
}

func measurePage(b *testing.B, tab browser) {
	file, err := os.Stat(filepath.Join(tab.dir, "page.html"))
	if err != nil {
		b.Fatal(err)
	}
	cells := evaluate[int](tab, "viewer.model.cells.z.length")
	var opens, hovers, drags, openWork, hoverWork []float64
	for b.Loop() {
		tab.do(chromedp.Navigate("about:blank"))
		tab.resetWork()
		tab.open("page.html")
		opens = append(opens, evaluate[float64](tab, "performance.now()")) // since navigation began
		openWork = append(openWork, tab.work())
		lags := tab.mouseLags(cells)
		hovers, hoverWork = append(hovers, lags...), append(hoverWork, tab.work()/float64(len(lags)))
		tab.do(chromedp.MouseEvent(chromedp.MousePressed, 900, 400, chromedp.ButtonLeft))
		drags = append(drags, tab.mouseLags(cells, chromedp.ButtonLeft)...)
		tab.do(chromedp.MouseEvent(chromedp.MouseReleased, 900, 400, chromedp.ButtonLeft))
	}
	quantile := func(values []float64, q float64) float64 {
		return slices.Sorted(slices.Values(values))[int(q*float64(len(values)))]
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(cells), "cells")
	b.ReportMetric(float64(file.Size())/1e6, "MB")
	b.ReportMetric(quantile(opens, 0.5), "open-ms")
	b.ReportMetric(quantile(hovers, 0.5), "hover-ms")
	b.ReportMetric(quantile(hovers, 0.95), "hover-p95-ms")
	b.ReportMetric(quantile(drags, 0.5), "drag-ms")
	b.ReportMetric(quantile(openWork, 0.5), "open-cpu-ms")
	b.ReportMetric(quantile(hoverWork, 0.5), "hover-cpu-ms")
}

func (b browser) resetWork() {
	b.Helper()
	_, err := chromedp.Call(b.ctx, performance.Disable, cdp.Empty{})
	if err == nil {
		_, err = chromedp.Call(b.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	}
	if err != nil {
		b.Fatal(err)
	}
}

// work returns the CPU milliseconds of the page's main thread since resetWork.
// Unlike the clock, they hold on a busy machine.
func (b browser) work() float64 {
	b.Helper()
	result, err := chromedp.Call(b.ctx, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		b.Fatal(err)
	}
	for _, metric := range result.Metrics {
		if metric.Name == "TaskDuration" {
			return 1000 * metric.Value
		}
	}
	b.Fatal("Chromium reports no TaskDuration")
	return 0
}

// mouseLags moves the mouse from cell to cell. It returns the milliseconds from
// the browser's receiving each move until the page has finished its next frame.
func (b browser) mouseLags(cells int, options ...chromedp.MouseOption) []float64 {
	const moves = 40
	var points [moves][2]float64
	for i := range points {
		points[i][0], points[i][1] = b.pointOf(grid.CellID(i * cells / moves))
	}
	evaluate[bool](b, `globalThis.lags = [];
		document.onpointermove = ({ timeStamp }) =>
			requestAnimationFrame(() => setTimeout(() => lags.push(performance.now() - timeStamp)));
		true`)
	b.resetWork()
	for _, at := range points {
		b.do(chromedp.MouseEvent(chromedp.MouseMoved, at[0], at[1], options...))
		b.settle()
	}
	return evaluate[[]float64](b, "lags")
}
