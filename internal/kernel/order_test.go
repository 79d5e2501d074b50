package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

func TestOrderIsAPermutationEvenOfEqualPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{0, 1, 8, 9, 10, 11, 100, 20000} {
		points := make([]mgl32.Vec3, n)
		for i := range points {
			points[i] = mgl32.Vec3{float32(random.IntN(4)), float32(random.IntN(40)), 7}
		}
		sorted := slices.Sorted(slices.Values(Order(points)))
		for i := range points {
			if sorted[i] != int32(i) {
				t.Fatalf("of %d points, %d is missing", n, i)
			}
		}
	}
}

func TestOrderCutsASquareIntoSquares(t *testing.T) {
	points := make([]mgl32.Vec3, 64*64)
	for i, at := range rand.New(rand.NewPCG(2, 2)).Perm(len(points)) {
		points[i] = mgl32.Vec3{float32(at % 64), float32(at / 64), 0}
	}
	for run := range slices.Chunk(Order(points), 64) {
		bounds := geom.EmptyBox()
		for _, i := range run {
			bounds.AddPoint(&points[i])
		}
		if size := bounds.Max.Sub(bounds.Min); size != (mgl32.Vec3{7, 7, 0}) {
			t.Fatalf("a run of 64 spans %v", size)
		}
	}
}
