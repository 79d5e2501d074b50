// Command guarantee tries to show that compiled maps hide players who see each
// other, and prints a row for each map. It fails if it succeeds.
//
//	bench/run guarantee -lines 1400000 -pairs 30000 GAME [MAP...]
//
// GAME is a map, an archive or a folder, such as OpenArena's baseoa. The first
// search is that of `sightgrid verify --against`, among the solids. The second
// looks at random players through what the renderer draws.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/compile/attack"
	"github.com/sightgrid/sightgrid/matrix"
)

// mostMissed is the share of the pairs on screen that a map may hide.
const mostMissed = 1e-4

func main() {
	log.SetFlags(0)
	o := compile.DefaultOptions()
	lines := flag.Int("lines", 100_000, "lines to trace between hidden players, on each map")
	pairs := flag.Int("pairs", 20_000, "pairs of players to find on screen, on each map")
	camera := flag.Float64("player-camera", 0, "how far the view may leave the eye")
	flag.TextVar(&o.Grid, "grid", o.Grid, "square, hex or 3d")
	flag.Parse()
	o.Camera = float32(*camera)
	sources, problems := bsp.Find(flag.Arg(0), nil)
	if len(problems) > 0 {
		log.Fatal(errors.Join(problems...))
	}
	var all result
	fmt.Println("| map | lines between hidden players | clear | pairs on screen | hidden |\n|---|--:|--:|--:|--:|")
	for _, source := range sources {
		if flag.NArg() > 1 && !slices.ContainsFunc(flag.Args()[1:], source.Matches) {
			continue
		}
		r, err := search(source, o, *lines, *pairs)
		if err != nil {
			log.Fatalf("%s: %v", source, err)
		}
		r.print(source.Name)
		all = result{all.lines + r.lines, all.clear + r.clear, all.onScreen + r.onScreen, all.missed + r.missed, all.failed || r.failed}
	}
	if all.print("all"); all.failed || all.lines+all.onScreen == 0 {
		log.Fatal("the guarantee is not shown to hold")
	}
}

type result struct {
	lines, clear     int
	onScreen, missed int
	failed           bool
}

func (r result) print(name string) {
	fmt.Printf("| %s | %d | %d | %d | %d |\n", name, r.lines, r.clear, r.onScreen, r.missed)
}

func search(source *bsp.Source, o compile.Options, lines, pairs int) (r result, err error) {
	m, err := source.Load()
	if err != nil {
		return r, err
	}
	var compiled bytes.Buffer
	if _, err := compile.Compile(context.Background(), m, o, &compiled); err != nil {
		return r, err
	}
	file, err := matrix.Parse(compiled.Bytes())
	if err != nil {
		return r, err
	}
	r.lines, err = attack.Run(context.Background(), m, file, lines)
	if sighting, ok := errors.AsType[*attack.Sighting](err); ok {
		log.Printf("%s: %v", m.Name, sighting)
		r.clear, r.failed, err = 1, true, nil
	}
	if err != nil || pairs == 0 {
		return r, err
	}
	onScreen, missed, err := lookAround(m, file, pairs)
	for _, pair := range missed[:min(len(missed), 3)] {
		log.Printf("%s: the player at %v is called hidden from %v, but is on screen", m.Name, pair[1], pair[0])
	}
	r.onScreen, r.missed = onScreen, len(missed)
	r.failed = r.failed || float64(r.missed) >= mostMissed*float64(r.onScreen)
	return r, err
}
