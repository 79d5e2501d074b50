package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// box is an axis-aligned box.
type box struct{ lo, hi mgl32.Vec3 }

func boxAt(p mgl32.Vec3) box { return box{p, p} }

func (b *box) add(o box) {
	for axis := range b.lo {
		b.lo[axis], b.hi[axis] = min(b.lo[axis], o.lo[axis]), max(b.hi[axis], o.hi[axis])
	}
}

func (b box) grown(by float32) box {
	all := mgl32.Vec3{by, by, by}
	return box{b.lo.Sub(all), b.hi.Add(all)}
}

func (b box) centre() mgl32.Vec3 { return vec.Scale(b.lo.Add(b.hi), 0.5) }
func (b box) half() mgl32.Vec3   { return vec.Scale(b.hi.Sub(b.lo), 0.5) }

// slack exceeds the rounding error of any distance from a point in b.
func (b box) slack() float32 {
	var reach float32
	for axis := range b.lo {
		reach = max(reach, abs(b.lo[axis]), abs(b.hi[axis]))
	}
	return (1 + reach) / (1 << 19)
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func length(v mgl64.Vec3) float64 { return math.Sqrt(vec.Dot(v, v)) }

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
