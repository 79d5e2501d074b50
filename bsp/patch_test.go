package bsp_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/raycast"
)

func patchOf(width, height int, at func(x, y float32) V) bsp.Patch {
	p := bsp.Patch{Width: width, Height: height}
	for y := range height {
		for x := range width {
			p.Points = append(p.Points, at(float32(x), float32(y)))
		}
	}
	return p
}

func TestStraightDirectionsAreNotCut(t *testing.T) {
	flat := patchOf(3, 3, func(x, y float32) V { return V{100 * x * x, 300 * y, 0} })
	if width, points := flat.Tessellate(1); width != 2 || len(points) != 4 {
		t.Errorf("a flat patch gives %v", points)
	}
	// The bulge is 64, and a quarter of that for each halving.
	arch := patchOf(3, 3, func(x, y float32) V { return V{128 * x, 300 * y, 128 * x * (2 - x)} })
	if width, points := arch.Tessellate(4); width != 5 || len(points) != 10 || points[2] != (V{128, 0, 64}) {
		t.Errorf("an arch gives %v", points)
	}
}

func TestFacetsStayNearTheCurve(t *testing.T) {
	const tolerance = 4
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 50 {
		p := patchOf(5, 5, func(x, y float32) V { return V{128 * x, 128 * y, 100 * random.Float32()} })
		if trial == 0 {
			p = patchOf(5, 5, func(x, y float32) V { return V{128 * x, 128 * y, 20 * x * y} }) // a saddle
		}
		width, points := p.Tessellate(tolerance)
		scene := raycast.NewScene(raycast.Geometry{Meshes: []raycast.Mesh{{Width: width, Points: points}}})
		for range 200 {
			want := bezier(p, 0.01+1.98*random.Float32(), 0.01+1.98*random.Float32())
			hit, ok := scene.Trace(want.Add(V{0, 0, 500}), want.Sub(V{0, 0, 500}))
			// The two directions' errors and the twist can add up.
			if gap := math.Abs(float64(hit.Point.Sub(want).Dot(hit.Normal))); !ok || gap > 2.5*tolerance {
				t.Fatalf("trial %d: the curve at %v is %v from the facets (hit: %v)", trial, want, gap, ok)
			}
		}
	}
}

// bezier evaluates a patch by Bernstein's weights; u and v count spans.
func bezier(p bsp.Patch, u, v float32) (point V) {
	weights := func(t float32) []float32 { return []float32{(1 - t) * (1 - t), 2 * t * (1 - t), t * t} }
	for j, wv := range weights(v - float32(int(v))) {
		for i, wu := range weights(u - float32(int(u))) {
			point = point.Add(p.Points[(2*int(v)+j)*p.Width+2*int(u)+i].Mul(wu * wv))
		}
	}
	return point
}

func TestAPatchFarLargerThanTheEditorsAllowIsRead(t *testing.T) {
	b := testmap.New()
	b.Patch(129, patchOf(129, 129, func(x, y float32) V { return V{16 * x, 16 * y, float32(int(x+y)%2) * 64} }).Points, testmap.Stone)
	width, points := parse(t, b.Bytes()).Models[0].Patches[0].Tessellate(4)
	if width < 129 || points[len(points)-1] != (V{2048, 2048, 0}) {
		t.Errorf("%d points in rows of %d", len(points), width)
	}
}

func TestPatchesThatWouldTessellateIntoTooMuchAreRefused(t *testing.T) {
	b := testmap.New()
	b.Patch(129, patchOf(129, 129, func(x, y float32) V { return V{16 * x, 16 * y, float32(int(x+y)%2) * 9000} }).Points, testmap.Stone)
	_, err := bsp.Parse("spikes", b.Bytes())
	wantError(t, err, "over a limit", "tessellated")
}

func TestOnlyFlatSpansThatBendNoEdgeInwardsAreSureToCover(t *testing.T) {
	square := [4]V{{0, 0, 0}, {128, 0, 0}, {128, 128, 0}, {0, 128, 0}}
	for name, c := range map[string]struct {
		moved map[int]V
		want  [][4]V
	}{
		"a square":             {nil, [][4]V{square}},
		"an edge bent out":     {map[int]V{1: {64, -40, 0}}, [][4]V{square}},
		"a triangle":           {map[int]V{6: {128, 128, 0}, 7: {128, 128, 0}, 3: {64, 64, 0}}, [][4]V{{square[0], square[1], square[2], square[2]}}},
		"an edge bent in":      {map[int]V{1: {64, 1, 0}}, nil},
		"an edge bent up":      {map[int]V{5: {128, 64, 0.1}}, nil},
		"a dome":               {map[int]V{4: {64, 64, 0.1}}, nil},
		"a saddle":             {map[int]V{8: {128, 128, 1}, 5: {128, 64, 0.5}, 7: {64, 128, 0.5}, 4: {64, 64, 0.25}}, nil},
		"a corner that is cut": {map[int]V{8: {16, 16, 0}}, nil},
	} {
		p := bsp.Patch{Width: 3, Height: 3}
		for i := range 9 {
			point, moved := c.moved[i]
			if !moved {
				point = V{float32(i % 3 * 64), float32(i / 3 * 64), 0}
			}
			p.Points = append(p.Points, point)
		}
		if got := p.FlatSpans(); !slices.Equal(got, c.want) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}
