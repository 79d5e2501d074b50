// Command policies measures the lookahead's policies on bot matches, and prints
// tables for docs/benchmarks.md. Run it from the
// repository's root:
//
//	bench/run policies [-traces DIR] [-record MAP,...] [-quick] [TABLE...]
//
// DIR holds matches named MAP-PLAYERS.csv or .csv.gz. With -record, those that
// it lacks are first played in the real engine: with 2, 4, 8 and 16 players, or
// with -quick only 4 and 8.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
)

var tables = []struct {
	name  string
	print func(*library) error
}{
	{"errors", printErrors},
	{"defaults", printDefaults},
	{"links", printLinks},
	{"grids", printGrids},
	{"figure3", printFigure3},
	{"figure4", printFigure4},
	{"figure5", printFigure5},
	{"figure6", printFigure6},
	{"figure7", printFigure7},
	{"speed", printSpeed},
}

func main() {
	log.SetFlags(0)
	traces := flag.String("traces", filepath.Join(os.Getenv("SIGHTGRID_REFERENCE"), "traces"), "the folder of matches")
	record := flag.String("record", "", "OpenArena maps to record matches on, separated by commas")
	quick := flag.Bool("quick", false, "record only matches of 4 and 8 players, and print no table")
	flag.Parse()
	if err := run(*traces, *record, *quick, flag.Args()); err != nil {
		log.Fatal("policies: ", err)
	}
}

func run(traces, record string, quick bool, wanted []string) error {
	var names []string
	for _, table := range tables {
		names = append(names, table.name)
	}
	if slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) }) {
		return errors.New("the tables are " + strings.Join(names, ", "))
	}
	maps, err := rig.Run("bench/get-maps")
	if err != nil {
		return err
	}
	counts := []int{2, 4, 8, 16}
	if quick {
		counts = counts[1:3]
	}
	for name := range strings.FieldsFuncSeq(record, func(r rune) bool { return r == ',' }) {
		if err := recordMatches(traces, name, counts); err != nil {
			return err
		}
	}
	if quick {
		return nil
	}
	l, err := openLibrary(maps.Output, traces)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if len(wanted) > 0 && !slices.Contains(wanted, table.name) {
			continue
		}
		fmt.Printf("\n## %s\n\n", table.name)
		if err := table.print(l); err != nil {
			return err
		}
	}
	return nil
}

func recordMatches(folder, mapName string, counts []int) error {
	for _, players := range counts {
		name := filepath.Join(folder, fmt.Sprintf("%s-%d", mapName, players))
		if _, err := os.Stat(name + ".csv"); err == nil {
			continue
		}
		scratch := name + ".recording"
		if _, err := rig.Run("server/run", mapName, fmt.Sprint(players), "300", scratch); err != nil {
			return err
		}
		if err := errors.Join(os.Rename(filepath.Join(scratch, "trace.csv"), name+".csv"), os.RemoveAll(scratch)); err != nil {
			return err
		}
	}
	return nil
}

// printHeader begins a Markdown table.
func printHeader(columns ...any) {
	printRow(columns...)
	fmt.Println(strings.Repeat("|---", len(columns)) + "|")
}

func printRow(cells ...any) {
	for _, cell := range cells {
		fmt.Print("| ", cell, " ")
	}
	fmt.Println("|")
}
