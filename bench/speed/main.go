//go:build linux

// Command speed times `sightgrid compile` beside Embree and prints a table.
//
//	bench/run speed                      the core cases
//	bench/run speed kaos2:hex:50         cases of your own, as map:grid:β
//	bench/run speed maps/big.pk3         any map at the defaults, without Embree
//	bench/run speed -draw 8 -seed 1      maps drawn at random
//	bench/run speed -lines 1,16 TRACE... beside an Embree that samples each pair, with the sightings that each misses
//	bench/run speed -chain -draw 8       the share of a compile that threads cannot share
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
	processorTime       bool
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
	from := flag.String("from", "", "draw from the maps in this `folder`, and not from OpenArena's")
	lines := flag.String("lines", "", "let Embree try up to this many lines for each pair, such as `1,16,256`; the arguments are then traces, named MAP-PLAYERS.csv")
	chain := flag.Bool("chain", false, "find the longest chain of work in a compile at the defaults, from Go's execution trace")
	flag.BoolVar(&s.processorTime, "processor-time", false, "time sightgrid by the processor and not by the clock, which suits a busy machine and -threads 1")
	flag.Parse()
	grids := []string{"square", "hex", "3d"}
	if *defaults || *chain {
		grids, *betas = grids[:1], "200"
	}
	err := rig.With(func(r rig.Rig) error {
		b := &bench{s, r}
		if *lines != "" {
			return b.compareSampled(flag.Args(), strings.Split(*lines, ","))
		}
		cases, maps := flag.Args(), namesOf(mapsIn(r.Maps))
		if *from != "" {
			maps = mapsIn(*from)
		}
		if len(cases) == 0 && *draw == 0 {
			cases = coreCases()
		}
		wanted := len(cases) + *draw
		cases = append(cases, drawCases(maps, *seed, grids, strings.Split(*betas, ","))...)
		if *chain {
			return b.printChains(cases[:min(wanted, len(cases))])
		}
		return b.compare(cases, wanted)
	})
	if err != nil {
		log.Fatal(err)
	}
}

// compare prints a table of the first cases that are not left out.
func (b *bench) compare(cases []string, wanted int) error {
	if err := b.build(); err != nil {
		return err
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
