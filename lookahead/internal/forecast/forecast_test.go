package forecast

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
)

func TestOneStepWeightsAreThoseOfFigure2(t *testing.T) {
	for kind, want := range map[grid.Kind][]float64{
		grid.Hex:    {1, 4, 2, 1, 1, 1, 2}, // staying, then anticlockwise from forward
		grid.Square: {1, 4, 2, 1, 1, 1, 1, 1, 2},
	} {
		s := newStencilSet(grid.Lattice{Kind: kind, Pitch: 64}, []int{1})
		var got []float64
		for _, point := range s.stencil(mgl32.Vec3{300, 20, 0}, 0) {
			got = append(got, point.weight)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v: got %v, want %v", kind, got, want)
		}
	}
}

func TestPreparingOrForgettingRoutesChangesNoCloud(t *testing.T) {
	g := testmatrix.Spec{Grid: testmatrix.Floor(grid.Hex, 20, 20), Visible: func(_, _ grid.CellID) bool { return true }}.Build(t).Grid
	shape := Shape{Blur: 0.5, Turn: 1, Jump: 1, Leap: 1, Teleport: 1}
	roomy, cramped := NewForecaster(g, shape), NewForecaster(g, shape)
	roomy.Prepare(600 * time.Millisecond)
	cramped.known.items = make([]route, 0, len(g.Cells)+1)
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		cell, later := grid.CellID(random.IntN(len(g.Cells))), time.Duration(random.IntN(1200))*time.Millisecond
		for _, f := range []*Forecaster{&roomy, &cramped} {
			f.Reset(1)
			f.Spread(cell, &Motion{Origin: g.Origin(cell), Drift: 200, Fast: 400}, later)
		}
		if a, b := roomy.Finish(), cramped.Finish(); a.total == 0 || !reflect.DeepEqual(a, b) {
			t.Fatalf("from cell %d after %v: %v, but %v", cell, later, a, b)
		}
	}
}
