package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// A renderer cuts each span of a curve into facets, more coarsely at a distance and under
// r_subdivisions. Whatever it chooses lies between two extremes: coarse chords inside the
// curve, and a net of tangents outside it. A hollow that both extremes close is closed on
// the screen.

// CoarsestCurve is how far a facet may stray from its curve at the lowest detail that the
// games' menus offer. Distance alone makes curves as coarse only beyond 5,000 units.
const CoarsestCurve = 20

// curve is the control points of a quadratic curve.
type curve [3]mgl32.Vec3

// crossing returns the point where the tangents at two parameters cross. If they are
// equal, it lies on the curve.
func (c *curve) crossing(s, t float32) mgl32.Vec3 {
	return vec.Lerp(vec.Lerp(c[0], c[1], s), vec.Lerp(c[1], c[2], s), t)
}

// bulges reports whether the curve strays from its chord between two parameters by more
// than some distance.
func (c *curve) bulges(from, to, distance float32) bool {
	start, middle := c.crossing(from, from), (from+to)/2
	chord := c.crossing(to, to).Sub(start)
	return vec.Length(vec.Cross(chord, c.crossing(middle, middle).Sub(start))) > distance*vec.Length(chord)
}

// cut is one of the two extremes. It gives the points of a curve from 0 to last, which
// depend on that curve alone, so no crack opens between patches that share an edge.
type cut struct {
	point func(c *curve, i int) mgl32.Vec3
	last  int
}

var tangents = cut{last: 5, point: func(c *curve, i int) mgl32.Vec3 {
	return c.crossing(float32(max(i-1, 0))/4, float32(min(i, 4))/4)
}}

// chords halves a curve as the renderer does, at most twice.
var chords = cut{last: 4, point: func(c *curve, i int) mgl32.Vec3 {
	at, from, to := float32(float32(i)/4), float32(0), float32(1)
	for at > from && at < to && c.bulges(from, to, CoarsestCurve) {
		if middle := float32((from + to) / 2); at < middle {
			to = middle
		} else {
			from = middle
		}
	}
	return vec.Lerp(c.crossing(from, from), c.crossing(to, to), (at-from)/(to-from))
}}

// step returns how many of the cut's points to go on by along three curves that lie side
// by side. Straight ones need only their ends.
func (c cut) step(curves *[3]curve) int {
	for i := range curves {
		if curves[i].bulges(0, 1, geom.Skin) {
			return 1
		}
	}
	return c.last
}

// appendFacets appends the triangles into which a patch is cut.
func (c cut) appendFacets(facets []geom.Triangle, patch *bsp.Patch) []geom.Triangle {
	for y := 0; y+2 < patch.Height; y += 2 {
		for x := 0; x+2 < patch.Width; x += 2 {
			var rows, columns [3]curve
			for i := range 9 {
				rows[i/3][i%3] = patch.Points[(y+i/3)*patch.Width+x+i%3]
				columns[i%3][i/3] = rows[i/3][i%3]
			}
			across, down := c.step(&rows), c.step(&columns)
			for i, left := across, columns[0]; i <= c.last; i += across {
				right := curve{c.point(&rows[0], i), c.point(&rows[1], i), c.point(&rows[2], i)}
				for j := 0; j < c.last; j += down {
					beside, below := c.point(&right, j), c.point(&left, j+down)
					facets = append(facets, geom.Triangle{c.point(&left, j), beside, below}, geom.Triangle{beside, c.point(&right, j+down), below})
				}
				left = right
			}
		}
	}
	return facets
}

// curves returns the facets that are drawn of the solid curves of some models, under one cut.
func (p *painter) curves(models []placement, c cut) (drawn []geom.Triangle) {
	var facets []geom.Triangle
	for _, at := range models {
		standIns := map[string][]geom.Box{}
		for i := range p.Models[at.model].Patches {
			patch := &p.Models[at.model].Patches[i]
			switch material := &p.Materials[patch.Material]; {
			case material.Contents&bsp.Solid == 0 || p.count >= mostTriangles:
			case material.Surface&bsp.NoDraw != 0:
				standIns[material.Name] = append(standIns[material.Name], geom.BoxAround(patch.Points...).Grown(geom.Snap))
			case p.opaque[patch.Material]:
				facets = c.appendFacets(facets[:0], patch)
				for _, t := range facets {
					drawn = p.appendTriangle(drawn, at, patch.Material, t[0], t[1], t[2])
				}
			}
		}
		drawn = p.appendBaked(drawn, at, standIns)
	}
	return drawn
}

// appendBaked appends the curves that the map's compiler has cut into triangles once and for
// all, as q3map2 does under -patchmeta. It keeps an undrawn patch of the same material for
// players to collide with. standIns has the bounds of those, by the material's name.
func (p *painter) appendBaked(drawn []geom.Triangle, at placement, standIns map[string][]geom.Box) []geom.Triangle {
	for _, f := range p.faces[at.model] {
		patches := standIns[p.Materials[f.Material].Name]
		if len(patches) == 0 || !p.opaque[f.Material] || p.count >= mostTriangles {
			continue
		}
		for t := range slices.Chunk(f.Triangles, 3) {
			bounds := geom.BoxAround(f.Points[t[0]], f.Points[t[1]], f.Points[t[2]])
			if slices.ContainsFunc(patches, func(patch geom.Box) bool { return patch.Contains(&bounds) }) {
				drawn = p.appendTriangle(drawn, at, f.Material, f.Points[t[0]], f.Points[t[2]], f.Points[t[1]])
			}
		}
	}
	return drawn
}
