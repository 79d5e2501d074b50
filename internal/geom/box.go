package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// Box is an axis-aligned box, faces included.
type Box struct{ Min, Max mgl32.Vec3 }

// EmptyBox returns a box that holds nothing, to [Box.Add] others to.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// BoxAround returns the smallest box that holds one or more points.
func BoxAround(points ...mgl32.Vec3) Box {
	b := Box{points[0], points[0]}
	for _, p := range points[1:] {
		for axis, x := range p {
			if x < b.Min[axis] {
				b.Min[axis] = x
			} else if x > b.Max[axis] {
				b.Max[axis] = x
			}
		}
	}
	return b
}

// Empty reports whether b holds no point.
func (b *Box) Empty() bool { return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2] }

// Add grows b until it holds other.
func (b *Box) Add(other *Box) {
	for axis := range b.Min {
		b.stretch(axis, other.Min[axis], other.Max[axis])
	}
}

// Plus returns the space that other fills as its origin moves through b.
func (b *Box) Plus(other *Box) Box { return Box{b.Min.Add(other.Min), b.Max.Add(other.Max)} }

// Size returns the lengths of b's edges.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Holds reports whether p is in b.
func (b Box) Holds(p mgl32.Vec3) bool {
	return p[0] >= b.Min[0] && p[0] <= b.Max[0] && p[1] >= b.Min[1] && p[1] <= b.Max[1] && p[2] >= b.Min[2] && p[2] <= b.Max[2]
}

// Moved returns b at an offset.
func (b Box) Moved(by mgl32.Vec3) Box { return Box{b.Min.Add(by), b.Max.Add(by)} }

// Grown returns b with every side moved out by margin.
func (b Box) Grown(margin float32) Box { return b.Padded(mgl32.Vec3{margin, margin, margin}) }

// Padded is Grown with a margin for each axis.
func (b Box) Padded(by mgl32.Vec3) Box { return Box{b.Min.Sub(by), b.Max.Add(by)} }

// Within returns the part of b that is in other. It may be empty.
func (b Box) Within(other *Box) Box {
	for axis := range b.Min {
		if other.Min[axis] > b.Min[axis] {
			b.Min[axis] = other.Min[axis]
		}
		if other.Max[axis] < b.Max[axis] {
			b.Max[axis] = other.Max[axis]
		}
	}
	return b
}

// Touches reports whether two boxes share a point.
func (b *Box) Touches(other *Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] && b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// Contains reports whether all of other is in b.
func (b *Box) Contains(other *Box) bool {
	return b.Min[0] <= other.Min[0] && other.Max[0] <= b.Max[0] && b.Min[1] <= other.Min[1] && other.Max[1] <= b.Max[1] &&
		b.Min[2] <= other.Min[2] && other.Max[2] <= b.Max[2]
}

func (b *Box) stretch(axis int, low, high float32) {
	if low < b.Min[axis] {
		b.Min[axis] = low
	}
	if high > b.Max[axis] {
		b.Max[axis] = high
	}
}

// AddPoint grows b until it holds p.
func (b *Box) AddPoint(p *mgl32.Vec3) {
	for axis := range b.Min {
		b.stretch(axis, p[axis], p[axis])
	}
}

// AddAround adds everything within margin of p along each axis.
func (b *Box) AddAround(p XYZ, margin float64) {
	b.stretch(0, float32(p.X-margin), float32(p.X+margin))
	b.stretch(1, float32(p.Y-margin), float32(p.Y+margin))
	b.stretch(2, float32(p.Z-margin), float32(p.Z+margin))
}

// Centre returns the middle of b.
func (b *Box) Centre() mgl32.Vec3 { return vec.Scale(b.Min.Add(b.Max), 0.5) }

// Half returns half of b's Size.
func (b *Box) Half() mgl32.Vec3 { return vec.Scale(b.Size(), 0.5) }

// Slack returns a margin that is greater than the rounding error in the distance from
// any point of b to any plane through b. Boxes are grown by it, so that a verdict on a
// box holds for every point inside.
func (b *Box) Slack() float32 {
	var reach float32
	for axis := range b.Min {
		reach = max(reach, -b.Min[axis], b.Max[axis])
	}
	return float32((1 + reach) * RoundingError)
}

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Broadside returns the area of b's largest side.
func (b *Box) Broadside() float32 {
	size := b.Size()
	return max(size[0]*size[1], size[1]*size[2], size[2]*size[0])
}

// Separation returns the greatest distance between two boxes along any axis.
func Separation(a, b *Box) (distance float32) {
	for axis := range a.Min {
		if d := a.Min[axis] - b.Max[axis]; d > distance {
			distance = d
		}
		if d := b.Min[axis] - a.Max[axis]; d > distance {
			distance = d
		}
	}
	return distance
}
