package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// XYZ is the vector that geometry is prepared in. Go keeps a struct in
// registers but an array in memory, which makes this three times as fast as
// mgl64.Vec3. Its products never fuse: see internal/vec.
type XYZ struct{ X, Y, Z float64 }

// Widen returns v in double precision.
func Widen(v *mgl32.Vec3) XYZ { return XYZ{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow returns a in single precision.
func (a XYZ) Narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.X), float32(a.Y), float32(a.Z)} }

// Plus returns a + b.
func (a XYZ) Plus(b XYZ) XYZ { return XYZ{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Minus returns a − b.
func (a XYZ) Minus(b XYZ) XYZ { return XYZ{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Times returns a × k.
func (a XYZ) Times(k float64) XYZ { return XYZ{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)} }

// Dot returns a · b.
func (a XYZ) Dot(b XYZ) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Length returns the length of a.
func (a XYZ) Length() float64 { return math.Sqrt(a.Dot(a)) }

// LongestSide returns the size of a's largest component.
func (a XYZ) LongestSide() float64 { return max(math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)) }

// Cross returns a × b.
func (a XYZ) Cross(b XYZ) XYZ {
	return XYZ{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}
