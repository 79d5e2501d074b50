package matrix

import (
	"errors"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// assortedScenery has a record of each kind, for a file with two doors.
func assortedScenery() *prover.Scenery {
	slope := geom.Plane{Normal: mgl32.Vec3{0.6, 0, 0.8}, Dist: 12.3}
	var block []geom.Plane
	for _, normal := range axialNormals {
		block = append(block, geom.Plane{Normal: normal, Dist: 63.9375})
	}
	window := prover.Window{Box: Box{Min: mgl32.Vec3{1, 2, 3}, Max: mgl32.Vec3{4, 5, 6.5}}, Normal: slope.Normal, Tilt: 15, Range: 256}
	return &prover.Scenery{
		Shapes: []prover.Shape{
			{Door: prover.NoDoor, Planes: append(block, slope)},
			{Door: 1, Corners: []mgl32.Vec3{{99.1, -99, 0}, {99.1, 99, 0}, {99.1, 0, 99}}},
		},
		Leaks: []prover.Leak{
			{Plane: geom.Plane{Normal: mgl32.Vec3{0, -1, 0}, Dist: 7.25}, Bounds: Box{Min: mgl32.Vec3{-3.5, -7.27, 2}, Max: mgl32.Vec3{8.1, -7.27, 9}}},
			{Plane: slope, Bounds: Box{Min: mgl32.Vec3{-900, 0.9, -0.1}, Max: mgl32.Vec3{-1.5, 1.1, 700}}},
		},
		Portals: []prover.Portal{{Surface: window, Nests: true}, {Shows: window}},
	}
}

func sceneryContent(tb testing.TB, s *prover.Scenery) []byte {
	content, err := decompress(encodeScenery(s), maxSceneryBytes)
	if err != nil {
		tb.Fatal(err)
	}
	return content
}

func TestSceneryIsKeptExactlyButLeaksGrow(t *testing.T) {
	got, err := decodeScenery(sceneryContent(t, assortedScenery()), 2)
	want := assortedScenery()
	want.Leaks[0].Bounds = Box{Min: mgl32.Vec3{-4, -7.25, 2}, Max: mgl32.Vec3{9, -7.25, 9}}
	want.Leaks[1].Bounds = Box{Min: mgl32.Vec3{-900, 0, -1}, Max: mgl32.Vec3{-1, 2, 700}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestDamagedSceneryIsRefused(t *testing.T) {
	content := sceneryContent(t, assortedScenery())
	for length := range content {
		if _, err := decodeScenery(content[:length], 2); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d bytes of %d: %v", length, len(content), err)
		}
	}
	if _, err := decodeScenery(append(content, 0), 2); !errors.Is(err, ErrDamaged) {
		t.Errorf("a byte too many: %v", err)
	}
	if _, err := decodeScenery(content, 1); !errors.Is(err, ErrDamaged) {
		t.Errorf("a door that the header lacks: %v", err)
	}
}

func TestSceneryThatCannotBeKeptWholeIsLeftOut(t *testing.T) {
	crowded, vast := assortedScenery(), assortedScenery()
	crowded.Portals = make([]prover.Portal, maxPortals+1)
	vast.Portals[0].Shows.Max[0] = 2 * maxCoordinate
	if encodeScenery(crowded) != nil || encodeScenery(vast) != nil {
		t.Error("a section was written that a reader would refuse")
	}
}

func FuzzScenery(f *testing.F) {
	f.Add(sceneryContent(f, assortedScenery()))
	f.Fuzz(func(t *testing.T, content []byte) {
		s, err := decodeScenery(content, 2)
		if err != nil {
			return
		}
		m := Matrix{boxes: prover.NewBoxProver(s)}
		var closed DoorSet
		var hint Hint
		closed.Add(DoorAt(1))
		for _, x := range []float32{-300, 0, 80, 300} {
			eyes := Box{Min: mgl32.Vec3{-200, -9, -9}, Max: mgl32.Vec3{-190, 9, 9}}
			if m.Hides(eyes, eyes.Moved(mgl32.Vec3{200 + x}), &closed, &hint) && len(s.Shapes) == 0 {
				t.Error("a box is hidden by nothing")
			}
		}
	})
}

func TestAProofAboutBoxesAllocatesNothing(t *testing.T) {
	s := assortedScenery()
	s.Leaks = append(s.Leaks, prover.Leak{Plane: geom.Plane{Normal: mgl32.Vec3{-1, 0, 0}, Dist: 80}, Bounds: Box{Min: mgl32.Vec3{-80, 2, -9}, Max: mgl32.Vec3{-80, 3, 9}}})
	m, closed := Matrix{boxes: prover.NewBoxProver(s)}, new(DoorSet)
	eyes, hidden := Box{Min: mgl32.Vec3{-200, -5, -40}, Max: mgl32.Vec3{-190, 5, -30}}, 0
	if allocations := testing.AllocsPerRun(1, func() {
		for z := float32(0); z < 500; z += 10 {
			hidden += int(one(m.Hides(eyes, eyes.Moved(mgl32.Vec3{400, 0, z}), closed, nil)))
		}
	}); allocations > 0 || hidden == 0 {
		t.Errorf("%g allocations, with %d boxes hidden", allocations, hidden)
	}
}
