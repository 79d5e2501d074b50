package raycast_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestClearAgreesWithFloat64Geometry(t *testing.T) {
	hidden, lines := 0, 0
	for seed := range uint64(300) {
		w := testworld.New(seed)
		g := w.Geometry(w.IntN(100), w.IntN(4))
		scene := raycast.NewScene(g)
		for range 300 {
			a, b := w.Point(), w.Point()
			isClear := scene.Clear(a, b)
			if isClear && blockedWithin(g, a, b, false) || !isClear && !blockedWithin(g, a, b, true) {
				t.Fatalf("seed %d: Clear(%v, %v) = %v", seed, a, b, isClear)
			}
			if _, hit := scene.Trace(a, b); hit == isClear || scene.Clear(b, a) != isClear {
				t.Fatalf("seed %d: Trace or the reverse line disagrees with Clear(%v, %v)", seed, a, b)
			}
			hidden, lines = hidden+kernel.Bit[int](!isClear), lines+1
		}
	}
	if hidden < lines/5 || hidden > lines*4/5 {
		t.Errorf("%d of %d lines are hidden, which tests too little", hidden, lines)
	}
}

func TestNoLineSlipsBetweenAbuttingOccluders(t *testing.T) {
	diagonal := func(sign float32) raycast.Brush {
		return testworld.Block(v3{0, -64, -64}, v3{8, 64, 64}, testworld.PlaneAt(v3{0, sign, sign}, v3{}))
	}
	for name, g := range map[string]raycast.Geometry{
		"boxes":  {Brushes: []raycast.Brush{testworld.Block(v3{0, -64, -64}, v3{8, 0, 64}), testworld.Block(v3{0, 0, -64}, v3{8, 64, 64})}},
		"ramps":  {Brushes: []raycast.Brush{diagonal(1), diagonal(-1)}},
		"corner": {Brushes: []raycast.Brush{testworld.Block(v3{-64, -64, -64}, v3{0, 0, 64}), testworld.Block(v3{0, 0, -64}, v3{64, 64, 64})}},
		"fold":   {Meshes: []raycast.Mesh{{Width: 3, Points: []v3{{32, -64, -64}, {0, 0, -64}, {32, 64, -64}, {32, -64, 64}, {0, 0, 64}, {32, 64, 64}}}}},
	} {
		for _, end := range []v3{{100, 0, 0}, {100, -30, 30}, {100, 0, 17}} {
			if raycast.NewScene(g).Clear(end.Mul(-1), end) {
				t.Errorf("%s: the line to %v passes through the seam", name, end)
			}
		}
	}
}

func TestALineJustOutsideTheSkinIsClear(t *testing.T) {
	scene := raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{testworld.Block(v3{0, 0, 0}, v3{64, 64, 64})}})
	for z, want := range map[float32]bool{64: false, 64 + 2*raycast.Skin: true} {
		if got := scene.Clear(v3{-500, 32, z}, v3{500, 32, z}); got != want {
			t.Errorf("at height %v over a top at 64, Clear = %v", z, got)
		}
	}
}

func TestBrokenGeometryBlocksNothing(t *testing.T) {
	nan := float32(math.NaN())
	scene := raycast.NewScene(raycast.Geometry{
		Brushes: []raycast.Brush{
			testworld.Block(v3{8, -8, -8}, v3{-8, 8, 8}),
			testworld.Block(v3{-8, -8, -8}, v3{8, 8, 8}, raycast.Plane{Normal: v3{nan, 0, 1}, Dist: 0}),
			testworld.Block(v3{-8, -8, -8}, v3{8, 8, 8}, testworld.PlaneAt(v3{1, 1, 0}, v3{-50, 0, 0})),
		},
		Meshes: []raycast.Mesh{{}, {Width: 2, Points: []v3{{}, {}, {}, {nan, 0, 0}}}},
	})
	if !scene.Clear(v3{-100, 0, 0}, v3{100, 0, 0}) {
		t.Error("the line is blocked")
	}
}

func TestTracesStopAtTheNearestSurface(t *testing.T) {
	wall := testworld.Block(v3{200, -64, -64}, v3{208, 64, 64})
	wall.ID = 1
	curtain := raycast.Mesh{Width: 2, Points: []v3{{100, 0, -64}, {100, 64, -64}, {100, 0, 64}, {100, 64, 64}}, ID: 2}
	scene := raycast.NewScene(raycast.Geometry{[]raycast.Brush{wall}, []raycast.Mesh{curtain}})
	for _, c := range []struct {
		y, stop float32
		id      int32
	}{{10, 100, 2}, {-10, 200, 1}, {-80, 0, 0}} {
		hit, ok := scene.Trace(v3{0, c.y, 0}, v3{400, c.y, 0})
		if ok != (c.id != 0) || hit.ID != c.id || mgl32.Abs(hit.Point[0]-c.stop) > 2*raycast.Skin || ok && hit.Normal != (v3{-1, 0, 0}) {
			t.Errorf("%+v: got %+v, %v", c, hit, ok)
		}
	}
}

func TestBrushesBlockAsFarOutAsCellsGo(t *testing.T) {
	for _, x := range []float32{-grid.MaxCoordinate + 100, grid.MaxCoordinate - 100} {
		scene := raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{testworld.Block(v3{x - 8, -64, -64}, v3{x + 8, 64, 64})}})
		if scene.Clear(v3{x - 50, 0, 0}, v3{x + 50, 0, 0}) {
			t.Errorf("a brush at %g blocks nothing", x)
		}
	}
}
