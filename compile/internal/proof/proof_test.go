package proof

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile/internal/solid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/internal/walk"
	"github.com/sightgrid/sightgrid/raycast"
)

type v3 = mgl32.Vec3

func proofOf(t *testing.T, l *Level, regions []prover.Region, eyes []v3, floor, threads int) *Proof {
	t.Helper()
	p, err := l.prove(t.Context(), solid.Players{Regions: regions, Eyes: eyes}, floor, threads)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func recordPairs(t *testing.T, p *Proof) *testworld.Recorder {
	t.Helper()
	return testworld.Record(t, len(p.cells.regions), func(sink walk.Sink) error { return p.Pairs(t.Context(), sink) })
}

func regionsRound(w testworld.World, eyes []v3) []prover.Region {
	regions := make([]prover.Region, len(eyes))
	for cell, eye := range eyes {
		half := v3{8, 8, 4}.Mul(float32(w.IntN(4)))
		regions[cell].Eyes = geom.Box{Min: eye.Sub(half), Max: eye.Add(half)}
		regions[cell].Bodies = regions[cell].Eyes.Grown(float32(4 * w.IntN(3)))
		if w.IntN(8) == 0 { // a camera
			regions[cell].Eyes = regions[cell].Eyes.Grown(12)
		}
	}
	return regions
}

// randomTree divides the world at random, and marks leaves as opaque with no regard to
// its brushes, so that the proof has gaps of every kind to find.
func randomTree(w testworld.World, depth int) (t bsp.Tree) {
	var grow func(depth int) int32
	grow = func(depth int) int32 {
		if depth == 0 {
			return [...]int32{bsp.OpenLeaf, bsp.OpaqueLeaf}[w.IntN(2)]
		}
		var normal v3
		if normal[w.IntN(3)] = 1; w.IntN(4) == 0 {
			normal = w.Step(2).Add(v3{1, 0, 0})
		}
		at := len(t)
		t = append(t, bsp.Node{Plane: testworld.PlaneAt(normal, w.Point())})
		front := grow(depth - 1)
		back := grow(depth - 1)
		t[at].Children = [2]int32{front, back}
		return int32(at)
	}
	grow(depth)
	return t
}

// pointIn favours the corners, edges and faces of a box, where a proof would fail first.
func pointIn(w testworld.World, b geom.Box) (p v3) {
	for axis := range p {
		p[axis] = [...]float32{b.Min[axis], b.Max[axis], b.Min[axis] + w.Float32()*(b.Max[axis]-b.Min[axis])}[w.IntN(3)]
	}
	return p
}

func TestNoClearLineJoinsAHiddenPair(t *testing.T) {
	var hidden, hiddenByDoors, withGaps int
	for seed := range testworld.Count(60) {
		w := testworld.New(seed)
		g, door := w.Geometry(20+w.IntN(100), w.IntN(4)), w.Geometry(1+w.IntN(3), 0)
		eyes := w.Cells(20 + w.IntN(150))
		floor, threads := len(eyes)-w.IntN(20), 1+w.IntN(3)
		open, closed := raycast.NewScene(g), raycast.NewScene(raycast.Geometry{Brushes: slices.Concat(g.Brushes, door.Brushes), Meshes: g.Meshes})
		regions, level := regionsRound(w, eyes), newLevel(randomTree(w, w.IntN(2)*w.IntN(9)), open, raycast.NewScene(door))
		p := proofOf(t, level, regions, eyes, floor, threads)
		r := recordPairs(t, p)
		withGaps += kernel.Bit[int](p.gaps != nil)

		for a := range eyes {
			for b := range a {
				layer := func(door int) bool {
					tile := r.Tiles[[3]int{door, a / kernel.TileSize, b / kernel.TileSize}]
					return testworld.Has(&tile, a, b)
				}
				scene := open
				switch {
				case !layer(testworld.VisibleLayer):
					hidden++
				case layer(0):
					scene, hiddenByDoors = closed, hiddenByDoors+1
				default:
					if want := a < floor && scene.Clear(eyes[a], eyes[b]); layer(testworld.EyeLayer) != want {
						t.Fatalf("seed %d: the eyes of %d and %d see each other: %v", seed, a, b, want)
					}
					continue
				}
				for line := range 12 {
					ends := [2]*prover.Region{&regions[a], &regions[b]}
					from, to := pointIn(w, ends[line%2].Eyes), pointIn(w, ends[1-line%2].Bodies)
					// A player is on the same side of the map's outer walls as their cell's eye.
					if scene.Clear(from, to) && !level.shell.Seals(from) && !level.shell.Seals(to) {
						t.Fatalf("seed %d: cells %d and %d are hidden, but %v sees %v", seed, a, b, from, to)
					}
				}
			}
		}
	}
	if hidden == 0 || hiddenByDoors == 0 || withGaps == 0 && !testing.Short() {
		t.Errorf("too little was tried: %d pairs hidden, %d by doors, %d worlds with gaps", hidden, hiddenByDoors, withGaps)
	}
}

func TestTheProofJoinsWhatNoOneBrushHides(t *testing.T) {
	at := func(centre v3) prover.Region {
		b := geom.Box{Min: centre.Sub(v3{30, 30, 30}), Max: centre.Add(v3{30, 30, 30})}
		return prover.Region{Eyes: b, Bodies: b}
	}
	pieces := func(gap float32) (wall []raycast.Brush) {
		for y := float32(-400); y < 400; y += 40 {
			wall = append(wall, testworld.Block(v3{0, y, -200}, v3{8, y + 40 - gap, 200}))
		}
		return wall
	}
	posts := func(reach float32) []raycast.Brush {
		return []raycast.Brush{testworld.Block(v3{-50, -400, -200}, v3{-49, reach - 50, 200}), testworld.Block(v3{49, 50 - reach, -200}, v3{50, 400, 200})}
	}
	for name, c := range map[string]struct {
		brushes []raycast.Brush
		hidden  bool
	}{
		"a wall of narrow pieces":         {pieces(0), true},
		"the same with slits":             {pieces(0.25), false},
		"two walls that overlap a little": {posts(12), true},
		"two walls that barely do":        {posts(8), false},
	} {
		eyes, regions := []v3{{-300, -300, 0}, {300, 300, 0}}, []prover.Region{at(v3{-300, -300, 0}), at(v3{300, 300, 0})}
		p := proofOf(t, newLevel(nil, raycast.NewScene(raycast.Geometry{Brushes: c.brushes})), regions, eyes, 2, 1)
		if tile := recordPairs(t, p).Tiles[[3]int{testworld.VisibleLayer, 0, 0}]; testworld.Has(&tile, 1, 0) == c.hidden {
			t.Errorf("%s: hidden should be %v", name, c.hidden)
		}
	}
}

func TestViewersHoldEveryCellWithALineToThePlace(t *testing.T) {
	w := testworld.New(4)
	scene, eyes := raycast.NewScene(w.Geometry(150, 3)), w.Cells(700)
	regions := regionsRound(w, eyes)
	p := proofOf(t, newLevel(nil, scene), regions, eyes, len(eyes), 2)
	var places []target
	for _, r := range regionsRound(w, w.Cells(70)) {
		places = append(places, target{r.Bodies, p.cells.newSet()})
		p.cells.addReaching(places[len(places)-1].viewers, geom.Plane{}, p.cells.eyes)
	}
	p.keepViewers(t.Context(), places, p.cells.eyes)
	hidden := 0
	for _, place := range places {
		for cell := range regions {
			if place.viewers[cell/64]>>(cell%64)&1 == 0 {
				if hidden++; scene.Clear(pointIn(w, regions[cell].Eyes), pointIn(w, place.box)) {
					t.Fatalf("cell %d sees %v", cell, place.box)
				}
			}
		}
	}
	if hidden == 0 {
		t.Error("every cell sees every place")
	}
}

func TestACellInTheVoidCostsOnlyItsOwnRow(t *testing.T) {
	// The map lies over z = 0, where a wall parts it. The void lies under its floor.
	tree := bsp.Tree{{Plane: geom.Plane{Normal: v3{0, 0, 1}}, Children: [2]int32{bsp.OpenLeaf, bsp.OpaqueLeaf}}}
	level := newLevel(tree, raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{
		testworld.Block(v3{-500, -500, 0}, v3{500, 500, 8}), testworld.Block(v3{-8, -500, 8}, v3{8, 500, 500}),
	}}))
	eyes := []v3{{-100, 0, 50}, {100, 0, 50}, {100, 0, -50}}
	var regions []prover.Region
	for _, eye := range eyes {
		box := geom.BoxAround(eye).Grown(16)
		regions = append(regions, prover.Region{Eyes: box, Bodies: box})
	}
	tile := recordPairs(t, proofOf(t, level, regions, eyes, len(eyes), 1)).Tiles[[3]int{testworld.VisibleLayer, 0, 0}]
	if testworld.Has(&tile, 1, 0) || !testworld.Has(&tile, 2, 0) || !testworld.Has(&tile, 2, 1) {
		t.Errorf("the pairs are %x", tile[0])
	}
	if !level.shell.Seals(eyes[2]) {
		t.Error("the void has stopped counting as solid for the other cells")
	}
}
