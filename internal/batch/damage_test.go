package batch

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/internal/realmaps"
	"github.com/sightgrid/sightgrid/internal/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

var (
	damagedMaps = flag.Int("damaged", 100, "how many damaged copies of a map to compile")
	damageSeed  = flag.Uint64("seed", 1, "which damage to do")
)

func TestADamagedMapCompilesOrIsRefusedByName(t *testing.T) {
	t.Run("arena", func(t *testing.T) { compileDamaged(t, testmap.Arena().Bytes(), *damagedMaps) })
	t.Run("real", func(t *testing.T) {
		skipIfShort(t)
		data, err := os.ReadFile(realmaps.Reference(t, "formats", "turtle_subway.bsp"))
		check(t, err)
		compileDamaged(t, data, *damagedMaps/4)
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
		plan, err := NewPlan(Request{Inputs: []string{"damaged.bsp"}})
		check(t, errors.Join(append(plan.Problems, err)...))
		o := defaults()
		o.Force, o.Compile.Grid = true, allGrids[random.IntN(len(allGrids))]
		ctx, cancel := context.WithTimeout(t.Context(), hang)
		results, err := Run(ctx, plan.Jobs, o)
		cancel()
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
		r := results[0]
		counts[r.Status], slowest = counts[r.Status]+1, max(slowest, r.Elapsed)
		if r.Elapsed > time.Second {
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
