// Command fog measures fog of war against the engine's own code for lines and movement.
//
//	bench/run fog -engine IOQ3.tar.xz [FLAG...] MAP...
//
// The maps are OpenArena's. There are three tables:
//
//   - share: what fog withholds in recorded matches, beside the corner-line method.
//   - late: whether anybody is late among simulated players who move as fast as they can.
//   - cost: the time that a frame's decisions take, beside that of the engine's traces.
//
// It fails if fog shows anybody late.
package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/sightgrid/sightgrid/bench/internal/rig"
	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

var (
	archive = flag.String("engine", "", "a tar `file` of ioquake3's source")
	tables  = flag.String("tables", "share,late,cost", "which to print")
	people  = flag.String("people", "", "a `folder` of CPMA matches, MAP-*.csv.gz, and their maps, MAP.pk3")
	keep    = flag.String("keep", "", "a `folder` in which to keep the bots' matches, and to look for them")
	traces  = flag.String("traces", "", "a `folder` of bots' matches, MAP-BOTS.csv.gz, to use for the maps that it has")
	bots    = flag.Int("bots", 8, "how many bots play")
	seconds = flag.Int("seconds", 300, "how long they play")
	entries = flag.Int("entries", 1_000_000, "how many times simulated players are to come into sight")
)

var errLate = errors.New("fog withheld players who were in sight")

func main() {
	flag.Parse()
	if *archive == "" {
		log.Fatal("give ioquake3's source with -engine")
	}
	if err := rig.With(run); err != nil {
		log.Fatal(err)
	}
}

func run(r rig.Rig) error {
	program, err := engine.Build(*archive)
	if err = errors.Join(err, r.Build("sightgrid")); err != nil {
		return err
	}
	b := bench{r, program}
	var levels []level
	for _, name := range flag.Args() {
		l, err := b.load(name, filepath.Join(r.Maps, "../root/usr/share/games/openarena/baseoa"))
		if err != nil {
			return err
		}
		defer func() { _ = l.engine.Close() }()
		if *tables != "late" {
			if l.bots, err = b.record(l); err != nil {
				return err
			}
		}
		levels = append(levels, l)
	}
	for name := range strings.SplitSeq(*tables, ",") {
		table := map[string]func([]level) error{"share": b.printShares, "late": b.printLateness, "cost": printCosts}[name]
		if table == nil {
			return fmt.Errorf("there is no table called %q", name)
		}
		if err := table(levels); err != nil {
			return err
		}
		fmt.Println()
	}
	return nil
}

type bench struct {
	rig.Rig
	program string // the engine's
}

// A level is one map, as a matrix at the default settings and as the engine has it.
type level struct {
	name   string
	matrix *matrix.Matrix
	engine *engine.Engine
	doors  []*raycast.Scene // each when closed
	bots   *simulate.Match  // nil on the people's maps
}

// load takes a map from its file, an archive or a game's folder.
func (b bench) load(name, from string) (l level, err error) {
	l.name = name
	sgm, bsp := b.File(name+".sgm"), b.Map(name)
	if _, err = rig.Run(b.File("sightgrid"), "compile", from, "--map", name, "-o", sgm); err != nil {
		return l, err
	}
	if l.matrix, err = matrix.Open(sgm); err != nil {
		return l, err
	}
	switch filepath.Ext(from) {
	case ".bsp":
		bsp = from
	case ".pk3":
		bsp = b.File(name + ".bsp")
		if err := unzip(from, "maps/"+name+".bsp", bsp); err != nil {
			return l, err
		}
	}
	if l.doors, err = closedDoors(bsp); err != nil {
		return l, err
	}
	l.engine, err = engine.Start(b.program, bsp)
	return l, err
}

func closedDoors(path string) (doors []*raycast.Scene, err error) {
	m, err := bsp.Load(path, "")
	if err != nil {
		return nil, err
	}
	occluders, err := game.FindOccluders(m, game.Options{})
	if err != nil {
		return nil, err
	}
	for _, door := range occluders.Doors {
		doors = append(doors, raycast.NewScene(door.Closed))
	}
	return doors, nil
}

// record returns a match between bots, which it plays unless one was given or kept.
func (b bench) record(l level) (*simulate.Match, error) {
	given := filepath.Join(*traces, fmt.Sprintf("%s-%d.csv.gz", l.name, *bots))
	if _, err := os.Stat(given); err == nil {
		return l.match(given)
	}
	folder := filepath.Join(cmp.Or(*keep, b.Scratch), l.name)
	path := filepath.Join(folder, "trace.csv")
	if _, err := os.Stat(path); err != nil {
		if _, err := rig.Run("server/run", l.name, fmt.Sprint(*bots), fmt.Sprint(*seconds), folder, "sightgrid_enable=0"); err != nil {
			return nil, err
		}
	}
	return l.match(path)
}

func (l level) match(path string) (*simulate.Match, error) {
	t, err := trace.Load(path)
	if err != nil {
		return nil, err
	}
	return simulate.NewMatch(l.matrix, t)
}

func unzip(archive, name, to string) error {
	files, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	data, err := fs.ReadFile(files, name)
	return errors.Join(err, files.Close(), os.WriteFile(to, data, 0o644))
}
