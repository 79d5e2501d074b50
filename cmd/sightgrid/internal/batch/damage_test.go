package batch

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

var (
	damagedMaps = flag.Int("damaged", 200, "how many damaged copies of a map to compile")
	damageSeed  = flag.Uint64("seed", 1, "which damage to do")
)

// oneOfEverything is small, so that most of its bytes matter.
func oneOfEverything() []byte {
	type V = testmap.V
	b := room()
	b.Ramp(V{0, 192, 0}, V{128, 256, 64}, testmap.West, testmap.Stone)
	b.CurvedWall([]V{{448, 256}, {512, 256}, {512, 192}}, 128, testmap.Stone)
	b.Box(V{384, 0, 0}, V{512, 64, 64}, testmap.Water)
	b.BrushEntity("func_door", "angle", "-1", "lip", "4").Box(V{256, 0, 0}, V{264, 256, 128}, testmap.Stone)
	b.BrushEntity("func_plat", "height", "48").Box(V{128, 192, 56}, V{192, 256, 64}, testmap.Stone)
	b.BrushEntity("trigger_hurt", "dmg", "999").Box(V{480, 96, 0}, V{512, 128, 8}, testmap.Trigger)
	b.Teleporter(V{0, 0, 0}, V{32, 32, 64}, V{400, 128, 0}, 90)
	b.JumpPad(V{300, 0, 0}, V{332, 32, 8}, V{400, 100, 80})
	b.DrawSurface(V{1, 0, 0}, []V{{0, 64, 0}, {0, 128, 0}, {0, 128, 64}}, testmap.Mirror)
	b.Entity("misc_portal_surface", "origin", "8 96 32")
	return b.Bytes()
}

func FuzzCompile(f *testing.F) {
	for kind := range allGrids {
		f.Add(oneOfEverything(), uint8(kind))
	}
	f.Fuzz(func(t *testing.T, data []byte, kind uint8) {
		m, err := bsp.Parse("fuzz", data)
		if err != nil {
			return
		}
		o := compile.DefaultOptions()
		o.Grid, o.Threads, o.MaxCells = allGrids[int(kind)%len(allGrids)], 1, 2000
		var file bytes.Buffer
		if _, err := compile.Compile(t.Context(), m, o, &file); err == nil {
			_, err = matrix.Parse(file.Bytes())
			check(t, err)
		}
	})
}

func TestADamagedMapCompilesOrIsRefusedByName(t *testing.T) {
	t.Run("built", func(t *testing.T) { compileDamaged(t, oneOfEverything(), *damagedMaps) })
	t.Run("real", func(t *testing.T) {
		skipIfShort(t)
		data, err := os.ReadFile(realmaps.Reference(t, "formats", "turtle_subway.bsp"))
		check(t, err)
		compileDamaged(t, data, *damagedMaps/20)
	})
}

func compileDamaged(t *testing.T, whole []byte, copies int) {
	const hang = 2 * time.Minute
	t.Chdir(t.TempDir())
	counts := map[Status]int{}
	var slowest time.Duration
	for trial := range uint64(copies) {
		random := rand.New(rand.NewPCG(*damageSeed, trial))
		write(t, "damaged.bsp", damage(whole, random))
		o := defaults()
		o.Force, o.Compile.Grid = true, allGrids[random.IntN(len(allGrids))]
		ctx, cancel := context.WithTimeout(t.Context(), hang)
		results, err := Run(ctx, plan(t, "damaged.bsp", Destination{}, o), Options{Words: new(inputs.Words)})
		cancel()
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		r := results[0]
		counts[r.Status], slowest = counts[r.Status]+1, max(slowest, r.Elapsed)
		if r.Elapsed > 5*time.Second {
			t.Logf("trial %d: %v, %d cells, %v", trial, r.Elapsed, r.Summary.Cells, r.Err)
		}
		if r.Err == nil {
			if _, err := matrix.Open(r.Output); err != nil {
				t.Errorf("trial %d wrote a bad file: %v", trial, err)
			}
		} else if !strings.HasPrefix(r.Err.Error(), "damaged.bsp: ") {
			t.Errorf("trial %d: %q does not name the map", trial, r.Err)
		}
	}
	t.Logf("%v; the slowest took %v", counts, slowest)
}

// damage cuts a map short, flips some of its bits or replaces some of its bytes.
func damage(whole []byte, random *rand.Rand) []byte {
	data, kind := bytes.Clone(whole), random.IntN(10)
	if kind == 0 {
		return data[:random.IntN(len(data))]
	}
	for range 1 + random.IntN(3+len(data)/20000) {
		change := byte(1) << random.IntN(8)
		if kind%2 == 0 {
			change = byte(1 + random.IntN(255))
		}
		data[random.IntN(len(data))] ^= change
	}
	return data
}
