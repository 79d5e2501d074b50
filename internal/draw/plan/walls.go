package plan

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/raycast"
)

// Section is a piece of the map's real walls, as a level cut through them shows it.
type Section struct {
	Z       float32      // the Height of the cell beside it
	Corners []mgl32.Vec2 // of a convex polygon, anticlockwise
}

// Sections cuts through the map's occluders at the height of a player's eye. Floors
// rise and fall, so no one level would do: each cell has a cut of its own, over
// its shape and over the empty places round it, where its walls mostly are.
func (p *Plan) Sections(world raycast.Geometry) []Section {
	solids := p.indexOccluders(world)
	var sections []Section
	cut := func(id grid.CellID, centre mgl32.Vec2, shape Shape) {
		z := p.Cells[id].Eye[2] // the middle of a cube may be in the floor or the ceiling
		reach := mgl32.Vec3{0.6 * p.Pitch, 0.6 * p.Pitch, geom.Skin}
		for planes := range solids.meeting(geom.BoxAround(centre.Vec3(z)).Padded(reach)) {
			if corners := shape.within(planes, centre.Vec3(z)); corners != nil {
				sections = append(sections, Section{p.Height(id), corners})
			}
		}
	}

	var whole Shape
	for _, corner := range p.outline {
		whole = append(whole, Corner{At: corner})
	}
	// Cells at much the same height share the cut through an empty place.
	type place struct {
		grid.Coord
		level int
	}
	done := map[place]bool{}
	for id := range grid.CellID(len(p.Cells)) {
		if p.hasCellBeside(id, p.Cells[id].Coord) {
			cut(id, p.Middle(id), p.Shape(id, nil))
		} else {
			cut(id, p.Middle(id), whole)
		}
		for _, offset := range p.Neighbours() {
			next := place{p.Cells[id].Coord.Add(offset), int(p.Height(id) / max(2*p.Player.Step, 1))}
			if offset.Z == 0 && !done[next] && !p.hasCellBeside(id, next.Coord) {
				done[next] = true
				cut(id, p.Centre(next.Coord).Vec2(), whole)
			}
		}
	}
	return sections
}

// hasCellBeside reports whether a coordinate has another cell in the same storey as id.
func (p *Plan) hasCellBeside(id grid.CellID, at grid.Coord) bool {
	return slices.ContainsFunc(p.InColumn(at), func(other grid.CellID) bool {
		return other != id && p.StoreyAt(p.Height(other)) == p.StoreyAt(p.Height(id))
	})
}

// indexOccluders holds each brush, and each triangle of a curve, as its planes.
func (p *Plan) indexOccluders(world raycast.Geometry) *index[[]geom.Plane] {
	solids := newIndex[[]geom.Plane](p)
	for _, brush := range world.Brushes {
		solids.add(game.BoundsOf(brush), brush.Planes)
	}
	for _, mesh := range world.Meshes {
		for corners := range triangles(mesh.Width, mesh.Points) {
			if bounds, planes := slab(corners); planes != nil {
				solids.add(bounds, planes)
			}
		}
	}
	return solids
}

// slab returns a thin solid round a triangle, which itself has no thickness to
// show. It has no planes if the triangle has no area.
func slab(corners [3]mgl32.Vec3) (geom.Box, []geom.Plane) {
	const halfThickness = 3
	bounds := geom.BoxAround(corners[:]...).Grown(halfThickness)
	normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
	if normal.LenSqr() < 1e-4 {
		return bounds, nil
	}
	through := func(at, normal mgl32.Vec3, beyond float32) geom.Plane {
		normal = normal.Normalize()
		return geom.Plane{Normal: normal, Dist: normal.Dot(at) + beyond}
	}
	planes := []geom.Plane{through(corners[0], normal, halfThickness), through(corners[0], normal.Mul(-1), halfThickness)}
	for i, from := range corners {
		planes = append(planes, through(from, corners[(i+1)%3].Sub(from).Cross(normal), 0))
	}
	return bounds, planes
}

// within returns the corners, on the map, of the part of s that is behind all the
// planes when s lies level round a centre.
func (s Shape) within(planes []geom.Plane, centre mgl32.Vec3) (corners []mgl32.Vec2) {
	for _, plane := range planes {
		offset := plane.Normal.Dot(centre) - plane.Dist
		beyond := func(at mgl32.Vec2) float32 { return plane.Normal.Vec2().Dot(at) + offset }
		if slices.ContainsFunc(s, func(c Corner) bool { return beyond(c.At) > 0 }) {
			s = s.clip(beyond, Wall)
		}
	}
	var area float32
	for i, corner := range s {
		next := s[(i+1)%len(s)].At
		area += (corner.At[0]*next[1] - corner.At[1]*next[0]) / 2
		corners = append(corners, centre.Vec2().Add(corner.At))
	}
	if area < 0.1 { // the solid only touches s
		return nil
	}
	return corners
}
