//go:build (amd64 || arm64) && !purego

package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// WithoutAssembly calls f with the portable twins in use.
func WithoutAssembly[T any](f func() T) T {
	defer func(before bool) { useAssembly = before }(useAssembly)
	useAssembly = false
	return f()
}

// dice makes inputs for the kernels. On half of the throws every number is small and
// whole, so that comparisons often tie. On the others, rounding matters.
type dice struct {
	*rand.Rand
	whole bool
}

// NeedAssembly skips a test on a processor that cannot run the assembly.
func NeedAssembly(t *testing.T) {
	if !useAssembly {
		t.Skip("this processor has no AVX2")
	}
}

// compare throws the dice many times.
func compare(t *testing.T, same func(dice) bool) {
	NeedAssembly(t)
	for seed := range uint64(2000) {
		if !same(dice{rand.New(rand.NewPCG(seed, 1)), seed%2 == 0}) {
			t.Fatalf("the assembly and its twin differ for seed %d", seed)
		}
	}
}

// number is between 1 and size, or so.
func (d dice) number(size int) float32 {
	if d.whole {
		return float32(1 + d.IntN(size))
	}
	return 1 + float32(size)*d.Float32()
}

func (d dice) signed(size int) float32 { return d.number(size) - d.number(size) }

func (d dice) plane(axial bool) (p geom.Plane) {
	if axial {
		p.Normal[d.IntN(3)] = float32(2*d.IntN(2) - 1)
	}
	for p.Normal == (mgl32.Vec3{}) {
		p.Normal = mgl32.Vec3{d.signed(3), d.signed(3), d.signed(3)}
	}
	p.Dist = d.signed(6)
	return p
}

func (d dice) wedge() Wedge {
	w := Wedge{Face: d.plane(d.IntN(4) > 0), Rim: d.plane(d.IntN(4) > 0)}
	w.opening = [...]float32{0, d.signed(3), float32(math.Inf(-1)), float32(math.Inf(1))}[d.IntN(4)]
	w.noteAxes()
	return w
}

func (d dice) points() (g PointGroup) {
	for lane := range Lanes {
		g.Set(lane, mgl32.Vec3{d.signed(12), d.signed(12), d.signed(12)})
	}
	return g
}

func (d dice) boxes() BoxGroup {
	g := BoxGroup{Centre: d.points()}
	for i := range 3 * Lanes {
		g.Half[i/Lanes][i%Lanes] = d.number(2)
	}
	return g
}

func (d dice) regions() RegionGroup {
	g := RegionGroup{d.boxes(), d.boxes()}
	if d.IntN(4) > 0 { // as in a real cell, where the eyes are by the bodies
		g.Eyes.Centre = g.Bodies.Centre
	}
	return g
}

// bits is dense or sparse, and never empty.
func (d dice) bits() uint64 {
	set := d.Uint64()
	for range d.IntN(6) {
		set &= d.Uint64()
	}
	return set | 1<<d.IntN(64)
}

func (d dice) tile() (t Tile) {
	for block := range t {
		t[block] = d.bits()
	}
	return t
}

func eight[G any](one func() G) (all [Lanes]G) {
	for i := range all {
		all[i] = one()
	}
	return all
}

func TestClassifyEqualsItsTwin(t *testing.T) {
	compare(t, func(d dice) bool {
		wedges, rows, cols := eight(d.wedge), d.boxes(), d.boxes()
		doubts := make([]Doubt, 1+d.IntN(5))
		for i := range doubts {
			doubts[i] = Doubt{Wedge: d.Int32N(Lanes), Occluder: d.Int32()}
		}
		kernels := []func([]Wedge, []Doubt, *BoxGroup, *BoxGroup, uint64, []Verdict){ClassifyWedges}
		if d.whole { // fusing then changes nothing
			kernels = append(kernels, classifyRoughly)
		}
		for _, classify := range kernels {
			got := make([]Verdict, len(doubts)+1)
			classify(wedges[:], doubts, &rows, &cols, AllBits, got)
			for i, doubt := range doubts {
				// MayMiss means nothing for a pair that cannot hit the wedge.
				mayHit, mayMiss := classifyWedge(&wedges[doubt.Wedge], &rows, &cols, AllBits)
				if got[i].MayHit != mayHit || got[i].MayMiss&mayHit != mayMiss&mayHit || got[len(doubts)] != (Verdict{}) {
					return false
				}
			}
		}
		return true
	})
}

func TestKeepStopsEqualsItsTwin(t *testing.T) {
	compare(t, func(d dice) bool {
		w, rows, cols, live := d.wedge(), eight(d.regions), eight(d.regions), d.tile()
		blocks, begun, isPost := d.bits(), d.Uint64(), -d.Uint64N(2)
		var stops [2]Stops
		for block, nearly := range d.tile() {
			stops[0].All[block], stops[0].Nearly[block] = nearly&d.Uint64(), nearly
		}
		stops[1] = stops[0]
		var escapes [2]Escapes
		got := KeepStops(&w, &rows, &cols, blocks, begun, isPost, &live, &stops[0], &escapes[0])
		want := keepStopsGo(&w, &rows, &cols, blocks, begun, isPost, &live, &stops[1], &escapes[1])
		return got == want && stops[0] == stops[1] && escapes[0] == escapes[1]
	})
}

func TestKeepHitsEqualsItsTwin(t *testing.T) {
	compare(t, func(d dice) bool {
		w, rows, cols, lines, hits := d.wedge(), eight(d.points), eight(d.points), d.tile(), d.tile()
		blocks, begun, twinHits := d.bits(), d.Uint64(), hits
		return keepHits(&w, &rows, &cols, blocks, begun, &lines, &hits) == keepHitsGo(&w, &rows, &cols, blocks, begun, &lines, &twinHits) &&
			hits == twinHits
	})
}

func TestHeadsBackEqualsItsTwin(t *testing.T) {
	compare(t, func(d dice) bool {
		limit := func() float32 { return float32(d.IntN(2)) * math.MaxFloat32 }
		g, rows, cols, wanted := Gate{d.plane(false), limit(), limit()}, d.regions(), d.regions(), ^d.bits()
		return HeadsBack(&g, &rows, &cols, wanted) == headsBackGo(&g, &rows, &cols, wanted)
	})
}

func TestPastEdgeEqualsItsTwin(t *testing.T) {
	compare(t, func(d dice) bool {
		w, rows, cols := d.wedge(), d.boxes(), d.boxes()
		pairs, rowAbove := PastEdge(&w, &rows, &cols)
		wantPairs, wantRowAbove := pastEdgeGo(&w, &rows, &cols)
		return pairs == wantPairs && rowAbove == wantRowAbove
	})
}

func TestTouchedEqualsItsTwinWhereNothingRounds(t *testing.T) {
	compare(t, func(d dice) bool {
		d.whole = true
		vector := func(number func(int) float32, size int) mgl32.Vec3 {
			return mgl32.Vec3{number(size), number(size), number(size)}
		}
		boxes, path := d.boxes(), Sweep{vector(d.signed, 6), vector(d.signed, 12), vector(d.number, 3)}
		return touched(&boxes, &path) == touchedGo(&boxes, &path)
	})
}
