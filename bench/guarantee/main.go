// Command guarantee tries to show that compiled maps hide players who see each
// other, and prints a row for each map. It fails if it succeeds.
//
//	bench/run guarantee -lines 1400000 -pairs 150000 GAME [MAP...]
//
// GAME is a map, an archive or a folder, such as OpenArena's baseoa. The two searches
// are those of `sightgrid verify --against`: one among the solids, and one among what
// the renderer draws.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/compile/attack"
	"github.com/sightgrid/sightgrid/matrix"
)

// search is how hard to attack, and what.
type search struct {
	options      compile.Options
	matrices     string
	lines, pairs int
}

func main() {
	log.SetFlags(0)
	s := search{options: compile.DefaultOptions()}
	flag.IntVar(&s.lines, "lines", 100_000, "lines to trace between hidden players, on each map")
	flag.IntVar(&s.pairs, "pairs", 150_000, "pairs of players to find on screen, on each map")
	flag.StringVar(&s.matrices, "matrices", "", "a folder with each map's matrix, in place of compiling it")
	camera := flag.Float64("player-camera", compile.FromProfile, "how far the view may leave the eye, if not as in the map's game")
	flag.TextVar(&s.options.Grid, "grid", s.options.Grid, "square, hex or 3d")
	flag.Parse()
	s.options.Camera = float32(*camera)
	sources, problems := bsp.Find(flag.Arg(0), nil)
	if len(problems) > 0 {
		log.Fatal(errors.Join(problems...))
	}
	var all result
	searched := 0 // maps; one that hides nobody gives no lines and no pairs
	fmt.Println("| map | lines between hidden players | clear | pairs on screen | hidden |\n|---|--:|--:|--:|--:|")
	for _, source := range sources {
		if flag.NArg() > 1 && !slices.ContainsFunc(flag.Args()[1:], source.Matches) {
			continue
		}
		r, err := s.attack(context.Background(), source)
		if errors.Is(err, bsp.ErrFormat) {
			log.Print(err)
			continue
		} else if err != nil {
			log.Fatalf("%s: %v", source, err)
		}
		r.print(source.Name)
		searched++
		all = result{all.lines + r.lines, all.clear + r.clear, all.onScreen + r.onScreen, all.hidden + r.hidden}
	}
	if all.print("all"); all.clear+all.hidden > 0 || searched == 0 {
		log.Fatal("the guarantee is not shown to hold")
	}
}

type result struct{ lines, clear, onScreen, hidden int }

func (r result) print(name string) {
	fmt.Printf("| %s | %d | %d | %d | %d |\n", name, r.lines, r.clear, r.onScreen, r.hidden)
}

func (s *search) attack(ctx context.Context, source *bsp.Source) (r result, err error) {
	m, err := source.Load()
	if err != nil {
		return r, err
	}
	file, err := s.matrixOf(ctx, m)
	if err != nil {
		return r, err
	}
	r.lines, err = attack.Run(ctx, m, file, s.lines)
	if sighting, ok := errors.AsType[*attack.Sighting](err); ok {
		log.Printf("%s: %v", m.Name, sighting)
		r.clear, err = 1, nil
	}
	if err != nil || s.pairs == 0 {
		return r, err
	}
	onScreen, hidden, err := attack.Screen(ctx, m, file, s.pairs)
	const mostShown = 3
	for i := 0; i < len(hidden); i += (len(hidden) + mostShown - 1) / mostShown {
		log.Printf("%s: %v", m.Name, hidden[i])
	}
	r.onScreen, r.hidden = onScreen, len(hidden)
	return r, err
}

func (s *search) matrixOf(ctx context.Context, m *bsp.Map) (*matrix.Matrix, error) {
	if s.matrices != "" {
		return matrix.Open(filepath.Join(s.matrices, m.Name+bsp.MatrixExtension))
	}
	var compiled bytes.Buffer
	if _, err := compile.Compile(ctx, m, s.options, &compiled); err != nil {
		return nil, err
	}
	return matrix.Parse(compiled.Bytes())
}
