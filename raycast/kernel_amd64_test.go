//go:build !purego

package raycast

import (
	"maps"
	"testing"
)

func TestAssemblyAndPortableGoGiveTheSameBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { useAVX2 = true }()
	for seed := range worlds(60) {
		w := newWorld(seed)
		job := Job{World: NewScene(w.geometry(w.IntN(80), w.IntN(6))), Eyes: w.cells(1 + w.IntN(900))}
		if seed%4 == 0 {
			job.Samples = w.samplesRound(job.Eyes)
		}
		useAVX2 = true
		vector := record(t, job)
		useAVX2 = false
		if !maps.Equal(vector.tiles, record(t, job).tiles) {
			t.Fatalf("seed %d differs", seed)
		}
	}
}
