package game_test

import (
	"iter"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestALineIsStoppedByTheSideThatItMeets(t *testing.T) {
	fakeWall := testmap.Material{Name: "textures/test/fake"} // it is drawn, and not solid
	for name, c := range map[string]struct {
		body, painted testmap.Material
		sides         []testmap.Side
		want          bool
	}{
		"a wall with a trigger's side out of the way": {testmap.Stone, testmap.Trigger, []testmap.Side{testmap.Bottom}, true},
		"a pane with stone edges":                     {testmap.Stone, testmap.Glass, []testmap.Side{testmap.West, testmap.East}, false},
		"glass with a stone back":                     {testmap.Glass, testmap.Stone, []testmap.Side{testmap.East}, true},
		"glass with a caulk back":                     {testmap.Glass, testmap.Caulk, []testmap.Side{testmap.East}, false},
		"a wall that players walk through":            {fakeWall, fakeWall, nil, true},
	} {
		for _, corners := range []int{4, 5} {
			b := testmap.New()
			brush := b.Box(low, high, c.body).Paint(c.painted, c.sides...)
			if corners == 5 {
				brush.Cut(V{0, 1, 1}, V{0, 48, 48})
			}
			scene := raycast.NewScene(find(t, b, game.Options{}).World)
			for y := float32(-60); y < 80; y += 16 {
				for z := float32(-62); z < 80; z += 16 {
					meets := y < 64 && z < 64 && (corners == 4 || y+z < 96)
					if shift := (V{0, y, z}); scene.Clear(west.Add(shift), east.Add(shift)) == (meets && c.want) {
						t.Fatalf("%s, with %d corners: wrong at y %g, z %g", name, corners, y, z)
					}
				}
			}
		}
	}
}

func TestABrushWhoseWindowsAreBuriedIsSolid(t *testing.T) {
	b := testmap.New()
	b.Box(low, high, testmap.Stone).Paint(testmap.Trigger, testmap.Bottom)
	for groundEnds, want := range map[float32]int{high[1]: 1, high[1] - 1: 0} {
		m := parse(t, b)
		m.Tree = bsp.Tree{ // all is open, but for the ground under the brush
			{Plane: bsp.Plane{Normal: V{0, 0, 1}, Dist: low[2]}, Children: [2]int32{bsp.OpenLeaf, 1}},
			{Plane: bsp.Plane{Normal: V{0, 1, 0}, Dist: groundEnds}, Children: [2]int32{bsp.OpenLeaf, bsp.OpaqueLeaf}},
		}
		if world := must(game.FindOccluders(m, game.Options{}))(t).World; len(world.Brushes) != want || !blocks(world) {
			t.Errorf("with ground up to y %g, there are %d solids and %d lone sides", groundEnds, len(world.Brushes), len(world.Meshes))
		}
	}
}

func TestAHitFromInsideABrushNamesTheSideThatWasMet(t *testing.T) {
	b := testmap.New()
	b.Box(low, high, testmap.Glass).Paint(testmap.Stone, testmap.East)
	o := find(t, b, game.Options{})
	hit, _ := raycast.NewScene(o.World).Trace(west, east)
	if _, side := o.SideOf(o.Describe(hit.ID), hit.Normal); o.Map.Materials[side.Material].Name != testmap.Stone.Name {
		t.Errorf("the side is %+v", side)
	}
}

// The judge is the map's own list of triangles, which single lines do not use.
func TestNoClearLineCrossesADrawnOpaqueSideOfARealMap(t *testing.T) {
	if testing.Short() {
		t.Skip("reads many real maps")
	}
	inputs := []string{realmaps.GameFolder(t)}
	for _, folder := range []string{"games", "cases/real"} {
		inputs = append(inputs, must(filepath.Glob(filepath.Join(realmaps.Reference(t, folder), "*.*[p3]")))(t)...)
	}
	maps, tried := 0, 0
	for _, input := range inputs {
		sources, _ := bsp.Find(input, nil)
		for _, source := range sources {
			maps, tried = maps+1, tried+crossEachTriangle(t, withoutNames(must(source.Load())(t)))
		}
	}
	if t.Logf("%d triangles of %d maps", tried, maps); tried == 0 {
		t.Error("no triangle was tried")
	}
}

// opaqueTriangles visits the triangles of the world that are drawn opaque, anticlockwise from the front.
func opaqueTriangles(t *testing.T, o *game.Occluders) iter.Seq2[string, [3]V] {
	surfaces := must(o.Map.DrawSurfaces())(t)[0]
	return func(yield func(string, [3]V) bool) {
		for _, s := range surfaces {
			m := o.Map.Materials[s.Material]
			if o.Why[m.Name] != "" || m.Script&(bsp.SeeThrough|bsp.Undrawn) != 0 ||
				m.Contents&(bsp.Translucent|bsp.Liquid|bsp.Fog) != 0 || m.Surface&(bsp.Sky|bsp.NoDraw) != 0 {
				continue
			}
			for i := range slices.Chunk(s.Triangles, 3) {
				if !yield(m.Name, [3]V{s.Points[i[0]], s.Points[i[2]], s.Points[i[1]]}) {
					return
				}
			}
		}
	}
}

// crossesOpaqueTriangle reports whether a line passes through one of opaqueTriangles, either way.
func crossesOpaqueTriangle(t *testing.T, o *game.Occluders, from, to V) bool {
	for _, c := range opaqueTriangles(t, o) {
		normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0]))
		start, end := normal.Dot(from.Sub(c[0])), normal.Dot(to.Sub(c[0]))
		at := from.Add(to.Sub(from).Mul(start / (start - end)))
		within := func(a, b V) bool { return b.Sub(a).Cross(at.Sub(a)).Dot(normal) >= 0 }
		if start*end < 0 && within(c[0], c[1]) && within(c[1], c[2]) && within(c[2], c[0]) {
			return true
		}
	}
	return false
}

// crossEachTriangle traces a short line through the middle of each opaque triangle of the
// world, and returns how many there are. A line may be clear only if its triangle lies on no brush.
func crossEachTriangle(t *testing.T, m *bsp.Map) (tried int) {
	const near = 0.3 // map compilers round a triangle's corners
	o := must(game.FindOccluders(m, game.Options{}))(t)
	scene := raycast.NewScene(o.World)
	painted := map[string][]*bsp.Brush{}
	for i, brush := range m.Models[0].Brushes {
		for _, side := range brush.Sides {
			name := m.Materials[side.Material].Name
			painted[name] = append(painted[name], &m.Models[0].Brushes[i])
		}
	}
	for name, c := range opaqueTriangles(t, o) {
		middle, normal := c[0].Add(c[1]).Add(c[2]).Mul(1.0/3), c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Normalize()
		if tried++; !(normal.Len() > 0) || !scene.Clear(middle.Add(normal), middle.Sub(normal)) {
			continue
		}
		height := func(s bsp.Side) float32 { return s.Plane.Normal.Dot(middle) - s.Plane.Dist }
		isUnder := func(s bsp.Side) bool {
			return geom.Abs(height(s)) < near && s.Plane.Normal.Dot(normal) > 0.999 && m.Materials[s.Material].Name == name
		}
		isBeside := func(s bsp.Side) bool { return height(s) > 0 && !isUnder(s) }
		for _, brush := range painted[name] {
			if !slices.ContainsFunc(brush.Sides, isBeside) && slices.ContainsFunc(brush.Sides, isUnder) {
				t.Errorf("%s: a line through %s on brush %d, at %v, is clear", m.Name, name, brush.Number, middle)
			}
		}
	}
	return tried
}
