package raycast

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// box is an axis-aligned box.
type box struct{ lo, hi mgl32.Vec3 }

func emptyBox() box {
	const far = math.MaxFloat32
	return box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

func (b *box) stretch(axis int, lo, hi float32) {
	if lo < b.lo[axis] {
		b.lo[axis] = lo
	}
	if hi > b.hi[axis] {
		b.hi[axis] = hi
	}
}

func (b *box) add(o *box) {
	for axis := range b.lo {
		b.stretch(axis, o.lo[axis], o.hi[axis])
	}
}

func (b *box) addPoint(p *mgl32.Vec3) {
	for axis := range b.lo {
		b.stretch(axis, p[axis], p[axis])
	}
}

// addAround adds everything within margin of p along each axis.
func (b *box) addAround(p xyz, margin float64) {
	b.stretch(0, float32(p.x-margin), float32(p.x+margin))
	b.stretch(1, float32(p.y-margin), float32(p.y+margin))
	b.stretch(2, float32(p.z-margin), float32(p.z+margin))
}

func (b *box) centre() mgl32.Vec3 { return vec.Scale(b.lo.Add(b.hi), 0.5) }
func (b *box) half() mgl32.Vec3   { return vec.Scale(b.hi.Sub(b.lo), 0.5) }

// slack exceeds the rounding error of the distance from any point in b to any
// plane through it.
func (b *box) slack() float32 {
	var reach float32
	for axis := range b.lo {
		reach = max(reach, -b.lo[axis], b.hi[axis])
	}
	return (1 + reach) * roundingError
}

// roundingError is 32 times float32's, for the several steps of a distance.
const roundingError = 1.0 / (1 << 19)

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
