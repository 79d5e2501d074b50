package contact

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// The engine collides with flat facets, and not with the curve that it draws (cm_patch.c).
const (
	// It halves a span until the middle of each curve is nearer than this to the middle of its chord.
	coarseness = 16
	// It makes one facet of two triangles if they are this near to one plane.
	flatness = 0.1
	// It refuses a map that needs more points along a patch.
	mostPoints = 129
)

// AddPatch adds the facets of a patch that stops players, moved by an offset.
func (s *Solids) AddPatch(p *bsp.Patch, offset mgl32.Vec3) {
	rows := slices.Collect(slices.Chunk(p.Points[:p.Width*p.Height], p.Width))
	rows = cutSpans(transposed(cutSpans(transposed(rows))))
	at := func(x, y int) geom.XYZ { return geom.Widen(&rows[y][x]).Plus(geom.Widen(&offset)) }
	for y := range len(rows) - 1 {
		for x := range len(rows[y]) - 1 {
			a, b, c, d := at(x, y), at(x+1, y), at(x+1, y+1), at(x, y+1)
			first, ok := planeThrough(a, b, c)
			if second, also := planeThrough(c, d, a); ok && also && first.Normal.Dot(second.Normal) > 0 && max(first.Distance(d), -first.Distance(d)) <= flatness {
				s.addFacet(a, b, c, d)
			} else {
				s.addFacet(a, b, c)
				s.addFacet(c, d, a)
			}
		}
	}
}

// A line is a row or a column of a patch's points.
type line = []mgl32.Vec3

func transposed(lines []line) []line {
	across := make([]line, len(lines[0]))
	for _, l := range lines {
		for i, point := range l {
			across[i] = append(across[i], point)
		}
	}
	return across
}

// cutSpans takes lines of control points, of which each three shape a span, and returns the
// lines on the curve at which the engine cuts it.
func cutSpans(controls []line) []line {
	cuts := []line{controls[0]}
	var cut func(from, control, to line, most int)
	cut = func(from, control, to line, most int) {
		before, after, chord := halfway(from, control), halfway(control, to), halfway(from, to)
		middle := halfway(before, after)
		if most < 2 || slices.EqualFunc(middle, chord, func(a, b mgl32.Vec3) bool { return vec.Length(a.Sub(b)) < coarseness }) {
			cuts = append(cuts, to)
			return
		}
		cut(from, before, middle, most/2)
		cut(middle, after, to, most/2)
	}
	for i := 0; i+2 < len(controls); i += 2 {
		cut(controls[i], controls[i+1], controls[i+2], mostPoints-len(cuts))
	}
	return cuts
}

func halfway(a, b line) line {
	middle := make(line, len(a))
	for i := range a {
		middle[i] = vec.Lerp(a[i], b[i], 0.5)
	}
	return middle
}

// planeThrough returns the plane of a facet's front, unless the corners are in a line.
func planeThrough(a, b, c geom.XYZ) (plane geom.HalfSpace, ok bool) {
	return touching(b.Minus(a).Cross(c.Minus(a)), []geom.XYZ{a})
}

// touching returns the plane that faces some way and just has all the corners behind it.
func touching(direction geom.XYZ, corners []geom.XYZ) (plane geom.HalfSpace, ok bool) {
	length := direction.Length()
	if length < 1e-6 {
		return plane, false
	}
	plane.Normal = geom.XYZ{X: direction.X / length, Y: direction.Y / length, Z: direction.Z / length}
	_, plane.Dist = plane.Span(corners)
	return plane, true
}

// addFacet adds a flat solid. Grown by a box, it has a face along each axis, and one for each
// pair of an edge and an axis.
func (s *Solids) addFacet(corners ...geom.XYZ) {
	front, ok := planeThrough(corners[0], corners[1], corners[2])
	if !ok {
		return
	}
	back, _ := touching(front.Normal.Times(-1), corners)
	planes := []geom.HalfSpace{back}
	addBothWays := func(direction geom.XYZ) {
		for _, way := range []geom.XYZ{direction, direction.Times(-1)} {
			plane, ok := touching(way, corners)
			if ok && !slices.ContainsFunc(planes, func(p geom.HalfSpace) bool { return p.Normal.Minus(plane.Normal).LongestSide() < 1e-4 }) {
				planes = append(planes, plane)
			}
		}
	}
	addBothWays(front.Normal)
	for _, axis := range []geom.XYZ{{X: 1}, {Y: 1}, {Z: 1}} {
		addBothWays(axis)
		for i, corner := range corners {
			addBothWays(corners[(i+1)%len(corners)].Minus(corner).Cross(axis))
		}
	}
	// Players pass through the back.
	s.add(solid{append(planes[1:], back), geom.BoundsOf(corners), len(planes) - 1, true})
}
