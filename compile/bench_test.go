package compile

import (
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// BenchmarkCrates shows how the time grows with the number of brushes. The crates stand at random
// in one hall, and shrink as they multiply, so that they always cover the same share of its floor.
func BenchmarkCrates(b *testing.B) {
	for _, crates := range []int{1000, 10_000, 100_000} {
		hall, random := testmap.New(), rand.New(rand.NewPCG(1, 1))
		hall.Room(v3{-2048, -2048, 0}, v3{2048, 2048, 256}, testmap.Stone)
		hall.Spawn(v3{0, 0, 128}, 0)
		side := float32(1600 / math.Sqrt(float64(crates)))
		for range crates {
			at := v3{4000*random.Float32() - 2000, 4000*random.Float32() - 2000, 0}
			hall.Box(at, at.Add(v3{side, side, 8 + 56*random.Float32()}), testmap.Stone)
		}
		timeCompile(b, crates, hall.Bytes())
	}
}

// BenchmarkSlats is the same for thin brushes that reach the ceiling, so that every line passes very many edges.
func BenchmarkSlats(b *testing.B) {
	for _, side := range []int{32, 100} {
		hall, step := testmap.New(), 2900/float32(side)
		hall.Room(v3{0, 0, 0}, v3{3072, 3072, 192}, testmap.Stone)
		hall.Spawn(v3{32, 32, 32}, 0)
		for n := range side * side {
			at := v3{80 + step*float32(n%side), 80 + step*float32(n/side), 0}
			hall.Box(at, at.Add(v3{8, 0.7 * step, 192}), testmap.Stone)
		}
		timeCompile(b, side*side, hall.Bytes())
	}
}

func timeCompile(b *testing.B, brushes int, file []byte) {
	m, err := bsp.Parse("hall", file)
	if err != nil {
		b.Fatal(err)
	}
	b.Run(strconv.Itoa(brushes), func(b *testing.B) {
		for b.Loop() {
			if _, err := Compile(b.Context(), m, DefaultOptions(), io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
}
