//go:build (amd64 || arm64) && !purego

package kernel_test

import (
	"maps"
	"testing"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

// The kernels that fuse multiply-adds may differ from their twins, but the lines that
// are found clear with their help may not.
func TestAssemblyAndPortableGoFindTheSameClearLines(t *testing.T) {
	kernel.NeedAssembly(t)
	for seed := range testworld.Count(60) {
		w := testworld.New(seed)
		g := w.Geometry(w.IntN(80), w.IntN(6))
		job := raycast.Job{World: raycast.NewScene(g), Eyes: w.Cells(1 + w.IntN(900))}
		run := func() map[[3]int]raycast.Tile {
			return testworld.Record(t, len(job.Eyes), func(sink raycast.Sink) error { return raycast.Pairs(t.Context(), job, sink) }).Tiles
		}
		if !maps.Equal(run(), kernel.WithoutAssembly(run)) {
			t.Errorf("seed %d differs", seed)
		}
	}
}
