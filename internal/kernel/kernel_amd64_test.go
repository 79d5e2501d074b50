//go:build !purego

package kernel_test

import (
	"bytes"
	"maps"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestAssemblyAndPortableGoGiveTheSameBits(t *testing.T) {
	if !*kernel.UseAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { *kernel.UseAVX2 = true }()
	for seed := range testworld.Count(60) {
		w := testworld.New(seed)
		g := w.Geometry(w.IntN(80), w.IntN(6))
		job := raycast.Job{World: raycast.NewScene(g), Eyes: w.Cells(1 + w.IntN(900))}
		run := func(vector bool) map[[3]int]raycast.Tile {
			*kernel.UseAVX2 = vector
			return testworld.Record(t, len(job.Eyes), func(sink raycast.Sink) error { return raycast.Pairs(t.Context(), job, sink) }).Tiles
		}
		if !maps.Equal(run(true), run(false)) {
			t.Fatalf("seed %d differs", seed)
		}
	}
}

func TestAssemblyAndPortableGoProveTheSamePairs(t *testing.T) {
	if !*kernel.UseAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { *kernel.UseAVX2 = true }()
	m, err := bsp.Load("../../testdata/arena.bsp", "")
	if err != nil {
		t.Fatal(err)
	}
	var files [2]bytes.Buffer
	for i := range files {
		*kernel.UseAVX2 = i == 0
		if _, err := compile.Compile(t.Context(), m, compile.DefaultOptions(), &files[i]); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0].Bytes(), files[1].Bytes()) {
		t.Error("the files differ")
	}
}
