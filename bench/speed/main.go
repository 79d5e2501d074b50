//go:build linux

// Command speed times `sightgrid compile` beside Embree and prints a table.
//
//	bench/run speed                      the core cases
//	bench/run speed kaos2:hex:50         cases of your own, as map:grid:β
//	bench/run speed -draw 8 -seed 1      maps drawn at random
//
// Run it from the repository's root on a quiet machine. It needs what
// bench/get-maps and bench/peer/embree need: Debian, g++ and micromamba.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"
	"strings"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
)

type settings struct {
	threads, runs       int
	sampling, against   string
	portable, oneThread bool
	maxCells            int
	peerAtLeast         float64
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.threads, "threads", runtime.GOMAXPROCS(0), "threads for both programs")
	flag.IntVar(&s.runs, "runs", 3, "take each program's best of this many runs, or as many as fit in five seconds")
	flag.StringVar(&s.sampling, "sampling", "cover", "cover or centre")
	flag.StringVar(&s.against, "against", "", "also time another build of sightgrid, at this `path`")
	flag.BoolVar(&s.portable, "portable", false, "also time the build without assembly")
	flag.BoolVar(&s.oneThread, "one-thread", false, "also time --threads 1")
	flag.Float64Var(&s.peerAtLeast, "peer-at-least", 0, "leave out cases on which Embree takes fewer `seconds`")
	flag.IntVar(&s.maxCells, "max-cells", 60_000, "leave out cases with more cells, on which Embree can take hours")
	draw := flag.Int("draw", 0, "draw this many cases at random, each on a map of its own")
	seed := flag.Uint64("seed", 1, "for the draw")
	betas := flag.String("betas", "200,100,50", "the steps to draw from, in `ms`")
	defaults := flag.Bool("defaults", false, "draw only maps, and compile them at the default grid and step")
	flag.Parse()
	grids := []string{"square", "hex", "3d"}
	if *defaults {
		grids, *betas = grids[:1], "200"
	}
	err := rig.With(func(r rig.Rig) error {
		return (&bench{s, r}).compare(flag.Args(), *draw, *seed, grids, strings.Split(*betas, ","))
	})
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) compare(named []string, draw int, seed uint64, grids, betas []string) error {
	if err := b.build(); err != nil {
		return err
	}
	cases, wanted := named, len(named)
	if draw > 0 {
		cases, wanted = append(cases, drawCases(b.Maps, seed, grids, betas)...), wanted+draw
	} else if len(named) == 0 {
		cases, wanted = coreCases(), len(coreCases())
	}

	table := newTable(b.settings)
	table.printHead()
	for _, name := range cases {
		if table.rows == wanted {
			break
		}
		r, err := b.measure(name)
		if errors.Is(err, errTooLarge) {
			log.Printf("%s: %v", name, err)
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if r.peer >= b.peerAtLeast {
			table.printRow(r)
		}
	}
	table.printFoot()
	return nil
}
