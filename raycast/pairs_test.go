package raycast_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func checkWorld(t *testing.T, seed uint64, cells int) {
	t.Helper()
	w := testworld.New(seed)
	g := w.Geometry(w.IntN(60), w.IntN(4))
	job := raycast.Job{World: raycast.NewScene(g), Eyes: w.Cells(cells), Threads: 1 + w.IntN(3)}
	var closed []*raycast.Scene
	for range w.IntN(3) {
		door := w.Geometry(w.IntN(4), w.IntN(2))
		job.Doors = append(job.Doors, raycast.NewScene(door))
		closed = append(closed, raycast.NewScene(raycast.Geometry{slices.Concat(g.Brushes, door.Brushes), slices.Concat(g.Meshes, door.Meshes)}))
	}
	t.Logf("seed %d", seed)
	r := recordPairs(t, job)
	sees := func(s *raycast.Scene, a, b int) bool { return s.Clear(job.Eyes[a], job.Eyes[b]) }
	r.Expect(testworld.VisibleLayer, cells, func(a, b int) bool { return sees(job.World, a, b) })
	for door, scene := range closed {
		r.Expect(door, cells, func(a, b int) bool { return !sees(scene, a, b) && sees(job.World, a, b) })
	}
}

func TestEveryBitEqualsThePlainTracer(t *testing.T) {
	for seed := range testworld.Count(40) {
		checkWorld(t, seed, 1+int(seed*seed*37%700))
	}
}

func TestManyBandsShareTheWork(t *testing.T) {
	wall := raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{testworld.Block(v3{100.25, -1, -1}, v3{100.75, 1000, 1})}})
	const cells = 9000
	job := raycast.Job{World: wall}
	for cell := range cells {
		job.Eyes = append(job.Eyes, v3{float32(cell / 50), float32(cell % 50), 0})
	}
	for _, job.Threads = range []int{1, 7} {
		r := recordPairs(t, job)
		if !testing.Short() {
			r.Expect(testworld.VisibleLayer, cells, func(a, b int) bool { return a/50 > 100 == (b/50 > 100) })
		}
	}
}

func TestPairsStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := raycast.Pairs(ctx, raycast.Job{World: raycast.NewScene(raycast.Geometry{}), Eyes: testworld.New(1).Cells(5000)}, nil) // a call of the sink would panic
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func recordPairs(t *testing.T, job raycast.Job) *testworld.Recorder {
	t.Helper()
	return testworld.Record(t, len(job.Eyes), func(sink raycast.Sink) error { return raycast.Pairs(t.Context(), job, sink) })
}

// Far from the origin a float32 is as coarse as the skin, so the middle and the size of a box
// round some eyes are rounded by more than what decides their lines.
func TestVerdictsOnBoxesAllowForRounding(t *testing.T) {
	for seed := range uint64(20) {
		w := testworld.New(seed)
		top := 200_000 + w.Float32()
		job := raycast.Job{World: raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{testworld.Block(v3{-8, -64, top - 64}, v3{8, 64, top})}})}
		for cell := range 256 {
			job.Eyes = append(job.Eyes, v3{float32(cell/8%2*200 - 100), 0, top + float32(cell/16%5+w.IntN(2))/64})
		}
		recordPairs(t, job).Expect(testworld.VisibleLayer, len(job.Eyes), func(a, b int) bool { return job.World.Clear(job.Eyes[a], job.Eyes[b]) })
	}
}
