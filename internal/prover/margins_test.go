package prover_test

import (
	"math"
	"testing"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

func TestALineThatGrazesAnOccluderIsNotStopped(t *testing.T) {
	for over, want := range map[float32]bool{0.2: false, 0.3: true} {
		if got := hides(prover.Scenery{Shapes: []prover.Shape{wall(box(0, -99, -99, 8, 99, west.Max[2]+over))}}, west, east); got != want {
			t.Errorf("behind a wall that is %g higher than the boxes, hidden is %t", over, got)
		}
	}
}

func TestALeakThatStraysALittleFromItsPlaneCounts(t *testing.T) {
	s := prover.Scenery{Shapes: []prover.Shape{{Door: prover.NoDoor, Corners: []v3{{0, -99, -99}, {0, 99, -99}, {0, 99, 99}, {0, -99, 99}}}}}
	for x, want := range map[float32]bool{0.06: false, 1: true} {
		s.Leaks = []prover.Leak{{Plane: geom.Plane{Normal: v3{-1}, Dist: -x}, Bounds: box(x, -9, 0, x, 9, 20)}}
		if got := hides(s, west, east); got != want {
			t.Errorf("with a leak %g behind the facet, hidden is %t", x, got)
		}
	}
}

func TestALineAlongTheBorderOfTwoRingsIsInBoth(t *testing.T) {
	at := v3{30_000, -20_000, 100}
	rings := prover.NewRings(prover.Window{Box: geom.BoxAround(at), Normal: v3{0, 0, 1}})
	for ring := 1; ring < prover.RingCount; ring++ {
		sin, cos := math.Sincos(float64(ring) / prover.RingCount * math.Pi / 2)
		for _, distance := range []float32{100, 777, 20_000} {
			eye := geom.BoxAround(at.Add(v3{0.6 * float32(sin), 0.8 * float32(sin), float32(cos)}.Mul(distance)))
			if got := rings.Of(&eye); got != 3<<(ring-1) {
				t.Errorf("%g units along the start of ring %d, the rings are %b", distance, ring, got)
			}
		}
	}
}

func TestConfineCutsOnlyAtAWallThatNoBodyCanPass(t *testing.T) {
	within, from, body := box(-100, -50, -50, 100, 50, 50), box(-60, 0, 0, -60, 0, 0), box(-15, -15, -24, 15, 15, 16)
	wide := wall(box(0, -99, -99, 8, 99, 99))
	for name, c := range map[string]struct {
		shape prover.Shape
		work  prover.Work
		cuts  bool
	}{
		"a wide wall":                      {wide, prover.MaxWork, true},
		"one that every body overlaps":     {wall(box(0, -99, -99, 8, 37, 99)), prover.MaxWork, true},
		"one that the last body grazes":    {wall(box(0, -99, -99, 8, 35.5, 99)), prover.MaxWork, false},
		"a door":                           {prover.Shape{Planes: wide.Planes}, prover.MaxWork, false},
		"a wide wall, and too little work": {wide, 2, false},
	} {
		got := prover.NewBoxProver(&prover.Scenery{Shapes: []prover.Shape{c.shape}}).Confine(&c.work, within, &from, &body)
		touching := within
		if c.cuts {
			touching.Max[0] = -body.Max[0]
		}
		if loose := touching.Grown(0.1); !got.Contains(&touching) || !loose.Contains(&got) {
			t.Errorf("%s leaves %v", name, got)
		}
	}
}
