//go:build linux

// Command speed times `sightgrid compile` beside Embree and prints a table.
//
//	go run ./bench/speed                      the core cases
//	go run ./bench/speed kaos2:hex:50         cases of your own, as map:grid:β
//	go run ./bench/speed -draw 8 -seed 1      maps drawn at random
//
// Run it from the repository's root on a quiet machine. It needs what
// bench/get-maps and bench/peer/embree need: Debian, g++ and micromamba.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

type settings struct {
	threads, runs              int
	cover, portable, oneThread bool
	peerAtLeast                float64
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.threads, "threads", runtime.GOMAXPROCS(0), "threads for both programs")
	flag.IntVar(&s.runs, "runs", 3, "take each program's best of this many runs, or as many as fit in five seconds")
	flag.BoolVar(&s.cover, "cover", false, "also time --sampling cover")
	flag.BoolVar(&s.portable, "portable", false, "also time the build without assembly")
	flag.BoolVar(&s.oneThread, "one-thread", false, "also time --threads 1")
	flag.Float64Var(&s.peerAtLeast, "peer-at-least", 0, "leave out cases on which Embree takes fewer `seconds`")
	draw := flag.Int("draw", 0, "draw this many cases at random, each on a map of its own")
	seed := flag.Uint64("seed", 1, "for the draw")
	betas := flag.String("betas", "200,100,50", "the steps to draw from, in `ms`")
	flag.Parse()
	if err := compare(s, flag.Args(), *draw, *seed, strings.Split(*betas, ",")); err != nil {
		log.Fatal(err)
	}
}

func compare(s settings, named []string, draw int, seed uint64, betas []string) error {
	b, err := newBench(s)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	cases, wanted := named, len(named)
	if draw > 0 {
		cases, wanted = append(cases, drawCases(b.maps, seed, betas)...), wanted+draw
	} else if len(named) == 0 {
		cases, wanted = coreCases(), len(coreCases())
	}

	table := newTable(s)
	table.printHead()
	for _, name := range cases {
		if table.rows == wanted {
			break
		}
		r, err := b.measure(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if r.peer >= s.peerAtLeast {
			table.printRow(r)
		}
	}
	table.printFoot()
	return nil
}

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
