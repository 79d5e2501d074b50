// Command fog measures what fog of war withholds, by the engine's own sight lines.
//
//	bench/run fog [-people FOLDER] [MAP...]
//
// On each of OpenArena's maps that is named, it plays a bot match with the
// ioquake3 module's fog on, and then replays the recording through
// lookahead.Interest. It also replays the traces MAP-*.csv.gz in the folder, on
// the map in MAP.pk3. It fails if anybody in sight is withheld.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"time"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

var (
	people  = flag.String("people", "", "a `folder` of matches played by people")
	bots    = flag.Int("bots", 8, "how many bots play")
	seconds = flag.Int("seconds", 300, "how long they play")
)

// latency is the time between a trace's rows.
const latency = 100 * time.Millisecond

// What the module makes of a client with a ping of 50 ms, and of one that feigns all the lag that it can.
var (
	stockClient = lookahead.Client{Latency: 50 * time.Millisecond, Prediction: 100 * time.Millisecond}
	cheater     = lookahead.Client{Latency: 50 * time.Millisecond, Prediction: time.Hour}
)

func main() {
	flag.Parse()
	if err := rig.With(run); err != nil {
		log.Fatal(err)
	}
}

func run(r rig.Rig) error {
	fmt.Println("| map | pairs in sight | of those, withheld | unseen, withheld: live | no latency | 100 ms | stock client | feigned lag |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	byBots, err := table("bots", flag.Args(), func(name string) ([]*simulate.Match, error) {
		_, err := rig.Run("server/run", name, fmt.Sprint(*bots), fmt.Sprint(*seconds), r.Scratch, "sightgrid_fog=1")
		if err != nil {
			return nil, err
		}
		return simulate.Load(r.File(name+".sgm"), r.File("trace.csv"))
	})
	if err != nil || *people == "" {
		return cmp.Or(err, byBots.verdict())
	}

	archives, err := filepath.Glob(filepath.Join(*people, "*.pk3"))
	if err = cmp.Or(err, r.Build("sightgrid")); err != nil {
		return err
	}
	byPeople, err := table("people", archives, func(archive string) ([]*simulate.Match, error) {
		if _, err := rig.Run(r.File("sightgrid"), "compile", archive, "-o", r.File("people.sgm")); err != nil {
			return nil, err
		}
		traces, _ := filepath.Glob(strings.TrimSuffix(archive, ".pk3") + "-*.csv.gz")
		return simulate.Load(append([]string{r.File("people.sgm")}, traces...)...)
	})
	return cmp.Or(err, byBots.verdict(), byPeople.verdict())
}

// results are for the module's own decisions, and for the four replays.
type results [5]tally

// table prints a row for each map and one for them all, and returns that.
func table(title string, maps []string, load func(string) ([]*simulate.Match, error)) (pooled results, err error) {
	for _, name := range maps {
		matches, err := load(name)
		if err != nil {
			return pooled, err
		}
		var row results
		for _, match := range matches {
			for i, t := range (results{
				live(match.Trace), replay(match, 0, lookahead.Client{}),
				replay(match, latency, lookahead.Client{Latency: latency}), replay(match, 0, stockClient), replay(match, 0, cheater),
			}) {
				row[i].add(t)
				pooled[i].add(t)
			}
		}
		row.print(strings.TrimSuffix(filepath.Base(name), ".pk3"))
	}
	if len(maps) > 0 {
		pooled.print("**" + title + "**")
	}
	return pooled, nil
}

func (r results) missed() (pairs int) {
	for _, t := range r {
		pairs += t.missed
	}
	return pairs
}

func (r results) print(name string) {
	fmt.Printf("| %s | %d | %d |", name, r[1].inSight, r.missed())
	for _, t := range r {
		if t.unseen > 0 {
			fmt.Printf(" %.1f%%", 100*float64(t.withheld)/float64(t.unseen))
		}
		fmt.Print(" |")
	}
	fmt.Println()
}

func (r results) verdict() error {
	if r.missed() > 0 {
		return errors.New("fog withheld players who were in sight")
	}
	return nil
}
