package batch

import (
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
)

var allGrids = []grid.Kind{grid.Square, grid.Hex, grid.Cube}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles many real maps")
	}
}

var allMaps = flag.Bool("all-maps", false, "compile all of OpenArena, as .ci/checks/all-maps does")

// These maps are mostly open air. Tracing their 3D grids would take twice as long as all
// the rest of the test, so they get larger cubes. cbctf1, the largest grid of all, does not.
var openAir = []string{"islandctf", "oa_ctf4ish", "oa_koth2", "oa_pvomit", "oa_thor", "suspended", "wrackdm17"}

func TestAllOfOpenArenaCompilesOnEveryGridAndOnlyOnce(t *testing.T) {
	if !*allMaps {
		t.Skip("takes long, so it needs -all-maps")
	}
	for _, c := range []struct {
		grid     grid.Kind
		sampling compile.Sampling
		maxCells int // larger maps are left out; 0 leaves out none
	}{
		{grid.Square, compile.Cover, 0}, // the defaults
		{grid.Hex, compile.Cover, 3000},
		{grid.Cube, compile.Cover, 6000},
		{grid.Square, compile.Centre, 0},
		{grid.Hex, compile.Centre, 0},
		{grid.Cube, compile.Centre, 0},
	} {
		t.Run(fmt.Sprint(c.grid, "/", c.sampling), func(t *testing.T) {
			destination, o := Destination{Output: t.TempDir()}, defaults()
			o.Compile.Grid, o.Compile.Sampling, o.Compile.MaxCells = c.grid, c.sampling, c.maxCells
			jobs := plan(t, realmaps.GameFolder(t), destination, o)
			for i := range jobs {
				if c.grid == grid.Cube && slices.Contains(openAir, jobs[i].Source.Name) {
					jobs[i].Compile.Beta *= 2
				}
			}
			for _, want := range []Status{Compiled, Unchanged} {
				results, err := Run(t.Context(), jobs, Options{Words: new(inputs.Words)})
				check(t, err)
				done := 0
				for _, r := range results {
					if r.Status == want && r.Summary.Cells >= 50 {
						done++
					} else if c.maxCells == 0 || !errors.As(r.Err, new(*compile.TooManyCellsError)) {
						t.Errorf("%s is %s with %d cells (%v)", r.Source, r.Status, r.Summary.Cells, r.Err)
					}
				}
				t.Logf("%d maps are %s", done, want)
				if len(results) != 72 || done < len(results)/6 {
					t.Errorf("only %d of %d maps", done, len(results))
				}
			}
		})
	}
}

func TestOtherGamesMapsCompileAndLookAlikesFail(t *testing.T) {
	skipIfShort(t)
	results := run(t, realmaps.Reference(t, "formats"), Destination{Output: t.TempDir()}, defaults())
	if len(results) < 16 {
		t.Errorf("only %d files were found", len(results))
	}
	for _, r := range results {
		if strings.HasPrefix(filepath.Base(r.Source.Path), "other_") {
			if r.Err == nil || !strings.Contains(r.Err.Error(), "family: it is ") {
				t.Errorf("%s: the error is %v", r.Source, r.Err)
			}
			continue
		}
		check(t, r.Err)
		m, err := matrix.Open(r.Output)
		check(t, err)
		if len(m.Grid.Cells) == 0 {
			t.Errorf("%s has no cells", r.Source)
		}
	}
}
