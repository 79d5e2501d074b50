// Command fidelity measures how true compiled matrices are to recorded matches,
// and prints tables for docs/benchmarks.md.
//
//	bench/run fidelity -maps "$(bench/get-maps)" TRACE...
//
// A trace is named MAP-PLAYERS.csv or MAP-PLAYERS.csv.gz, and
// server/run records one. With -engine, the moves are also compared with a search that
// uses the engine's own movement code, and a map's bare name can take a trace's place.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

var archive = flag.String("engine", "", "a tar file of ioquake3's source, to search with")

func main() {
	log.SetFlags(0)
	o := compile.DefaultOptions()
	folder := flag.String("maps", filepath.Join(os.Getenv("SIGHTGRID_OPENARENA"), "maps"), "the folders of maps, as in PATH")
	perMap := flag.Bool("per-map", false, "add a row for each map")
	misses := flag.Bool("misses", false, "list what the matrices get wrong")
	kinds := flag.String("grids", "square,hex,3d", "the grids to measure")
	flag.DurationVar(&o.Beta, "beta", o.Beta, "the time step")
	flag.TextVar(&o.Sampling, "sampling", o.Sampling, "cover or centre")
	flag.Parse()
	notes := io.Discard
	if *misses {
		notes = os.Stderr
	}
	matches, err := loadMatches(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	var rows []row
	for kind := range strings.SplitSeq(*kinds, ",") {
		if err := o.Grid.UnmarshalText([]byte(kind)); err != nil {
			log.Fatal(err)
		}
		each, pooled, err := measureAll(*folder, matches, o, notes)
		if err != nil {
			log.Fatal(err)
		}
		if *perMap {
			rows = append(rows, each...)
		}
		rows = append(rows, pooled)
	}
	printTables(rows)
}

// loadMatches reads traces and groups them by map.
func loadMatches(paths []string) (map[string][]*trace.Trace, error) {
	if len(paths) == 0 {
		return nil, errors.New("name at least one trace")
	}
	matches := map[string][]*trace.Trace{}
	for _, path := range paths {
		base := filepath.Base(path)
		dash := strings.IndexByte(base, '-')
		if *archive != "" && filepath.Ext(base) == "" {
			matches[base] = nil
			continue
		} else if dash < 0 {
			return nil, fmt.Errorf("%s is not named MAP-PLAYERS.csv", path)
		}
		t, err := trace.Load(path)
		if err != nil {
			return nil, err
		}
		matches[base[:dash]] = append(matches[base[:dash]], t)
	}
	return matches, nil
}

type row struct {
	name string
	figures
}

func measureAll(folder string, matches map[string][]*trace.Trace, o compile.Options, notes io.Writer) (each []row, pooled row, err error) {
	pooled.name = o.Grid.String()
	for _, name := range slices.Sorted(maps.Keys(matches)) {
		label := pooled.name + " " + name
		f, err := measure(findMap(folder, name), o, matches[name], log.New(notes, label+" ", 0))
		if err != nil {
			return nil, pooled, err
		}
		each = append(each, row{label, f})
		pooled.add(f)
	}
	return each, pooled, nil
}

// findMap returns the first NAME.bsp or NAME.pk3 in a list of folders.
func findMap(folders, name string) string {
	for _, folder := range filepath.SplitList(folders) {
		if found, _ := filepath.Glob(filepath.Join(folder, name+".[bp][sk][p3]")); len(found) > 0 {
			return found[0]
		}
	}
	return name + ".bsp"
}

func measure(path string, o compile.Options, matches []*trace.Trace, misses *log.Logger) (figures, error) {
	m, err := bsp.Load(path, "")
	if err != nil {
		return figures{}, err
	}
	occluders, err := game.FindOccluders(m, o.For(m).Rules())
	if err != nil {
		return figures{}, err
	}
	var file bytes.Buffer
	if _, err := compile.Compile(context.Background(), m, o, &file); err != nil {
		return figures{}, fmt.Errorf("%s: %w", path, err)
	}
	j := judge{world: raycast.NewScene(occluders.World), misses: misses, allowed: map[journey]bool{}}
	if j.Matrix, err = matrix.Parse(file.Bytes()); err != nil {
		return figures{}, err
	}
	if len(matches) > 0 {
		j.judgeMatches(matches)
	}
	if *archive != "" {
		err = j.judgeBySearch(path, m)
	}
	return j.figures, err
}

func printTables(rows []row) {
	if rows[0].figures[covered].of > 0 {
		printMatches(rows)
	}
	if *archive == "" {
		return
	}
	fmt.Println("\n| grid | spots with a cell | floors with a way there | times within a quarter |\n|---|--:|--:|--:|")
	for _, r := range rows {
		fmt.Printf("| %s | %v | %v | %d of %d |\n", r.name, r.figures[withCell], r.figures[withWay], r.figures[timely].count, r.figures[timely].of)
	}
}

func printMatches(rows []row) {
	fmt.Println("| grid | cells | located | near play | covered | sightings missed | through curves | others hidden |\n|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, r := range rows {
		f := r.figures
		fmt.Printf("| %s | %d | %v | %v | %v | %d of %d | %d | %v |\n", r.name, f[nearPlay].of, f[located], f[nearPlay], f[covered],
			f[sightings].of-f[sightings].count, f[sightings].of, f[throughCurves].count, f[hidden])
	}
	fmt.Println("\n| grid | steps | teleports | by item | pad flights | allowed directly | falls to death | cells in three steps | wall-blind |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, r := range rows {
		f := r.figures
		fmt.Printf("| %s | %v | %d of %d | %d | %d of %d | %v | %d | %.1f | %.1f |\n", r.name, f[steps],
			f[teleports].count, f[teleports].of, f[byItem].count, f[flights].count, f[flights].of, f[direct], f[fatal].count, f[inThreeSteps].mean(), f[wallBlind].mean())
	}
}
