package bsp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Patch is a curved surface: a grid of quadratic Bézier spans that share their
// edges. Its front is (width direction) × (height direction).
type Patch struct {
	Number        int32 // its index among the file's surfaces
	Material      int32
	Width, Height int          // odd, and at least 3
	Points        []mgl32.Vec3 // control points, row after row
}

// DrawnTolerance is how far the facets that players see stray from their curve:
// the default of the renderer's r_subdivisions.
const DrawnTolerance = 4

// maxSteps is the most pieces that one span is cut into, in each direction.
const maxSteps = 16

func (p Patch) check() error {
	if err := checkLimit("control points along a patch", max(p.Width, p.Height), MaxPatchSize); err != nil {
		return err
	}
	if p.Width < 3 || p.Height < 3 || p.Width%2 == 0 || p.Height%2 == 0 || p.Width*p.Height > len(p.Points) {
		return damaged("a patch of %d by %d has %d points", p.Width, p.Height, len(p.Points))
	}
	return nil
}

// checkFacets refuses patches that would tessellate into too much.
func checkFacets(patches []Patch) error {
	most, points := 0, 0
	for _, p := range patches {
		most += (1 + p.Width/2*maxSteps) * (1 + p.Height/2*maxSteps)
	}
	if most <= MaxFacetPoints {
		return nil // as nearly always, without a look at the curves
	}
	for _, p := range patches {
		across, down := p.steps(DrawnTolerance)
		points += (1 + sum(across)) * (1 + sum(down))
	}
	return checkLimit("points on its tessellated patches", points, MaxFacetPoints)
}

// Tessellate returns a grid of points on the patch, row after row, whose edges
// stray from the curve by at most about tolerance. Cuts run right across the
// patch, so the grid has no cracks, and a straight span is not cut at all.
func (p Patch) Tessellate(tolerance float32) (width int, points []mgl32.Vec3) {
	across, down := p.steps(tolerance)
	width, height := 1+sum(across), 1+sum(down)
	// Cut each control row, then each column of the result.
	rows := make([]mgl32.Vec3, width*p.Height)
	for y := range p.Height {
		cutCurve(rows[y*width:], p.Points[y*p.Width:], 1, across)
	}
	points = make([]mgl32.Vec3, width*height)
	for x := range width {
		cutCurve(points[x:], rows[x:], width, down)
	}
	return width, points
}

// steps returns how many pieces each column and each row of spans needs.
func (p Patch) steps(tolerance float32) (across, down []int) {
	across, down = make([]int, p.Width/2), make([]int, p.Height/2)
	at := func(x, y int) mgl32.Vec3 { return p.Points[y*p.Width+x] }
	for j := range down {
		for i := range across {
			x, y := 2*i, 2*j
			var twisted float32
			for k := range 3 {
				across[i] = max(across[i], curveSteps(at(x, y+k), at(x+1, y+k), at(x+2, y+k), tolerance))
				down[j] = max(down[j], curveSteps(at(x+k, y), at(x+k, y+1), at(x+k, y+2), tolerance))
			}
			for k := range 4 {
				x, y := x+k%2, y+k/2
				twisted = max(twisted, twist(at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1)))
			}
			// A saddle has straight rows and columns, yet is not flat.
			for twisted > tolerance*float32(across[i]*down[j]) && min(across[i], down[j]) < maxSteps {
				if across[i] < down[j] {
					across[i]++
				} else {
					down[j]++
				}
			}
		}
	}
	return across, down
}

// curveSteps returns how many chords follow a quadratic curve within tolerance.
// Its bulge is half the control point's distance from the chord, and shrinks
// with the square of the number of pieces.
func curveSteps(a, control, b mgl32.Vec3, tolerance float32) int {
	chord, offset := b.Sub(a), control.Sub(a)
	if squared := vec.Dot(chord, chord); squared > 0 {
		offset = offset.Sub(vec.Scale(chord, mgl32.Clamp(vec.Dot(offset, chord)/squared, 0, 1)))
	}
	bulge := vec.Length(offset) / 2
	steps := 1
	for steps < maxSteps && bulge > tolerance*float32(steps*steps) {
		steps++
	}
	return steps
}

// twist returns how far a quadrilateral's fourth corner is from being flat.
func twist(a, b, c, d mgl32.Vec3) float32 {
	normal := vec.Cross(d.Sub(a), c.Sub(b))
	size := vec.Length(normal)
	if size == 0 {
		return 0
	}
	return mgl32.Abs(vec.Dot(normal, a.Sub(b).Add(d.Sub(c)))) / size
}

// cutCurve fills every stride'th element of points from the spans in every
// stride'th element of controls.
func cutCurve(points, controls []mgl32.Vec3, stride int, steps []int) {
	points[0] = controls[0]
	next := stride
	for span, count := range steps {
		a, control, b := controls[2*span*stride], controls[(2*span+1)*stride], controls[(2*span+2)*stride]
		for step := 1; step < count; step++ {
			t := float32(step) / float32(count)
			points[next] = vec.Lerp(vec.Lerp(a, control, t), vec.Lerp(control, b, t), t)
			next += stride
		}
		points[next] = b
		next += stride
	}
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// flatEnough is how far a control point may lie off a plane, or inside an edge, and count
// as lying on it. It is far less than the skin that the proof gives every surface.
const flatEnough = 1.0 / 512

// FlatSpans returns quadrilaterals that the patch covers however a renderer cuts it into
// triangles. Their corners run anticlockwise from the front, and two may be the same.
//
// Renderers cut a curve more coarsely at a distance and under r_subdivisions, down to one
// chord for each span. No surface is common to all those cuts, so a curved span gives
// nothing. But every cut keeps a span's corners, and its other points stay within the hull
// of the control points. So if those lie in one plane, and no edge bends inwards, the
// triangles lie in that plane and their outline goes round the corners' quadrilateral.
func (p Patch) FlatSpans() (quads [][4]mgl32.Vec3) {
	for y := 0; y+2 < p.Height; y += 2 {
		for x := 0; x+2 < p.Width; x += 2 {
			at := func(right, down int) mgl32.Vec3 { return p.Points[(y+down)*p.Width+x+right] }
			corners := [4]mgl32.Vec3{at(0, 0), at(2, 0), at(2, 2), at(0, 2)}
			if coversCorners(corners, [4]mgl32.Vec3{at(1, 0), at(2, 1), at(1, 2), at(0, 1)}, at(1, 1)) {
				quads = append(quads, corners)
			}
		}
	}
	return quads
}

// coversCorners reports whether a span is flat, its corners make a convex shape, and the
// control point of no edge lies inside that edge. Edge i runs from corner i to the next.
func coversCorners(corners, edges [4]mgl32.Vec3, middle mgl32.Vec3) bool {
	from := func(corner int, to mgl32.Vec3) geom.XYZ { return geom.Widen(&to).Minus(geom.Widen(&corners[corner])) }
	normal := from(0, corners[2]).Cross(from(1, corners[3]))
	if normal.Length() == 0 {
		return false
	}
	normal = normal.Times(1 / normal.Length())
	inPlane := func(point mgl32.Vec3) bool { return math.Abs(normal.Dot(from(0, point))) <= flatEnough }
	for i := range corners {
		edge := from(i, corners[(i+1)%4])
		inwards, slack := normal.Cross(edge), flatEnough*edge.Length()
		if !inPlane(corners[i]) || !inPlane(edges[i]) || inwards.Dot(from(i, edges[i])) > slack ||
			inwards.Dot(from(i, corners[(i+2)%4])) < -slack || slack == 0 && edges[i] != corners[i] {
			return false
		}
	}
	return inPlane(middle)
}
