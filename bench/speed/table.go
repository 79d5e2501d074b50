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
	add(true, "Embree ÷ sightgrid", func(r result) float64 { return r.peer / r.centre.seconds })
	add(s.portable, "Embree ÷ portable", func(r result) float64 { return r.peer / r.portable.seconds })
	add(s.oneThread, "one thread ÷ all", func(r result) float64 { return r.oneThread.seconds / r.centre.seconds })
	add(s.cover, "cover ÷ centre", func(r result) float64 { return r.cover.seconds / r.centre.seconds })
	return &t
}

func (t *table) printHead() {
	fmt.Print("| map | grid | β, ms | cells | Embree, s | sightgrid, s | cells / pairs / rest, % | peak MiB |")
	for _, c := range t.columns {
		fmt.Printf(" %s |", c.title)
	}
	fmt.Printf("\n|---|---|%s\n", strings.Repeat("--:|", 6+len(t.columns)))
}

func (t *table) printRow(r result) {
	c := r.centre
	cells, pairs := 100*c.Stages.Cells/c.seconds, 100*c.Stages.Pairs/c.seconds
	fmt.Printf("| %s | %d | %.3f | %.3f | %.0f / %.0f / %.0f | %d |",
		strings.ReplaceAll(r.name, ":", " | "), c.Cells, r.peer, c.seconds, cells, pairs, 100-cells-pairs, c.peakKiB>>10)
	for i := range t.columns {
		c := &t.columns[i]
		c.values = append(c.values, c.ratio(r))
		fmt.Printf(" %.2f |", c.ratio(r))
	}
	fmt.Println()
	t.rows++
}

func (t *table) printFoot() {
	fmt.Println()
	for _, c := range t.columns {
		if t.rows > 0 {
			fmt.Printf("%s: geometric mean %.2f, from %.2f to %.2f.\n",
				c.title, stat.GeometricMean(c.values, nil), floats.Min(c.values), floats.Max(c.values))
		}
	}
}
