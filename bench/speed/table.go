//go:build linux

package main

import (
	"fmt"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// column is a ratio of two times, summed up by its geometric mean.
type column struct {
	title  string
	ratio  func(result) float64
	values []float64
}

type table struct {
	columns []column
	rows    int
}

func newTable(s settings) *table {
	var t table
	add := func(wanted bool, title string, ratio func(result) float64) {
		if wanted {
			t.columns = append(t.columns, column{title: title, ratio: ratio})
		}
	}
	add(true, "Embree ÷ sightgrid", func(r result) float64 { return r.peer / r.native.seconds })
	add(s.portable, "Embree ÷ portable", func(r result) float64 { return r.peer / r.portable.seconds })
	add(s.oneThread, "one thread ÷ all", func(r result) float64 { return r.oneThread.seconds / r.native.seconds })
	add(s.against != "", "other build ÷ this", func(r result) float64 { return r.other.seconds / r.native.seconds })
	return &t
}

func (t *table) printHead() {
	fmt.Print("| map | grid | β, ms | cells | Embree, s | sightgrid, s | cells / occluders / pairs, % | peak MiB |")
	for _, c := range t.columns {
		fmt.Printf(" %s |", c.title)
	}
	fmt.Printf("\n|---|---|%s\n", strings.Repeat("--:|", 6+len(t.columns)))
}

func (t *table) printRow(r result) {
	c := r.native
	percent := 100 / c.seconds
	fmt.Printf("| %s | %s | %s | %d | %s | %.3f | %.0f / %.0f / %.0f | %d |",
		r.name, r.grid, r.beta, c.Cells, unlessZero("%.3f", r.peer), c.seconds, c.Stages.Cells*percent, c.Stages.Samples*percent, c.Stages.Pairs*percent, c.peakKiB>>10)
	for i := range t.columns {
		c := &t.columns[i]
		if c.ratio(r) > 0 {
			c.values = append(c.values, c.ratio(r))
		}
		fmt.Printf(" %s |", unlessZero("%.2f", c.ratio(r)))
	}
	fmt.Println()
	t.rows++
}

func unlessZero(format string, value float64) string {
	if value == 0 {
		return ""
	}
	return fmt.Sprintf(format, value)
}

func (t *table) printFoot() {
	fmt.Println()
	for _, c := range t.columns {
		if len(c.values) > 0 {
			fmt.Printf("%s: geometric mean %.2f, from %.2f to %.2f.\n",
				c.title, stat.GeometricMean(c.values, nil), floats.Min(c.values), floats.Max(c.values))
		}
	}
}
