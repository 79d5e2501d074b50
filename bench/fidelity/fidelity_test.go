package main

import (
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestDefaultMatricesAreTrueToRecordedMatches(t *testing.T) {
	if testing.Short() {
		t.Skip("real maps take long")
	}
	paths, err := filepath.Glob(filepath.Join(realmaps.Reference(t, "traces"), "*.csv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	matches, err := loadMatches(paths)
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range []grid.Kind{grid.Square, grid.Hex, grid.Cube} {
		t.Run(kind.String(), func(t *testing.T) {
			o := compile.DefaultOptions()
			o.Grid = kind
			matches := maps.Clone(matches)
			if kind == grid.Cube {
				// These two have over 30,000 cubes each, and take long.
				delete(matches, "ctf_compromise")
				delete(matches, "oa_shouse")
			}
			_, pooled, err := measureAll(realmaps.OpenArena(t, "maps"), matches, o, io.Discard)
			if err != nil {
				t.Fatal(err)
			}
			atLeast := func(name string, figure int, least float64) {
				if s := pooled.figures[figure]; !(s.mean() >= least) {
					t.Errorf("%s: %d of %d, which is under %g%%", name, s.count, s.of, 100*least)
				}
			}
			atLeast("positions located", located, 0.999)
			atLeast("sightings visible", sightings, 1)
			atLeast("positions with a cell", covered, 0.999)
			if f := pooled.figures; f[throughCurves].count > f[sightings].of/10_000 {
				t.Errorf("%d sightings are put down to curves", f[throughCurves].count)
			}
			atLeast("other pairs hidden", hidden, 0.8)
			atLeast("steps allowed", steps, 0.995)
			atLeast("teleports allowed", teleports, 1)
			atLeast("pad flights allowed", flights, 1)
			if kind == grid.Square {
				atLeast("cells near play", nearPlay, 0.75)
			}
		})
	}
}

func TestTheMovesKeepUpWithTheEnginesOwnMovement(t *testing.T) {
	if testing.Short() {
		t.Skip("the search takes some seconds")
	}
	*archive = realmaps.Reference(t, "engines", "ioq3.tar.xz")
	defer func() { *archive = "" }()

	// Two banks with a gap between them, a platform that a pad only just reaches, and a
	// patch that is passed from behind.
	type V = testmap.V
	course := testmap.New()
	course.Room(V{0, 0, -600}, V{1600, 512, 1000}, testmap.Stone)
	course.Box(V{0, 0, -600}, V{512, 512, 0}, testmap.Stone)
	course.Box(V{672, 0, -600}, V{1600, 512, 0}, testmap.Stone)
	course.JumpPad(V{704, 32, 0}, V{768, 96, 16}, V{800, 64, 800})
	course.Box(V{960, 256, 580}, V{1088, 384, 600}, testmap.Stone)
	course.CurvedWall([]V{{1344, 0, 0}, {1344, 256, 0}, {1344, 512, 0}}, 1000, testmap.Stone)
	course.Spawn(V{96, 256, 0}, 0)

	for name, b := range map[string]*testmap.Builder{"course": course, "arena": testmap.Arena()} {
		path := filepath.Join(t.TempDir(), name+".bsp")
		if err := os.WriteFile(path, b.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
		f, err := measure(path, compile.DefaultOptions(), nil, log.New(t.Output(), name+" ", 0))
		if err != nil {
			t.Fatal(err)
		}
		// A player has no cell while they are half way through the patch.
		if f[timely].mean() != 1 || !(f[withWay].mean() >= 0.99) || !(f[withCell].mean() >= 0.99) {
			t.Errorf("%s: %v of times are within a quarter, %v of floors have a way, and %v of spots a cell", name, f[timely], f[withWay], f[withCell])
		}
	}
}
