package attack

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
)

// mostTriangles bounds the memory for entities that share a model.
const mostTriangles = 1 << 23

// drawing lists what a renderer draws opaque. It works from the map's own flags and
// surfaces, and not from the proof's idea of them.
type drawing struct {
	*bsp.Map
	surfaces  [][]bsp.DrawSurface
	opaque    []bool // by material
	markers   []bsp.Entity
	triangles []triangle
}

// draw returns the triangles of the world, of each func_static and of the file's doors.
func draw(m *bsp.Map, file *matrix.Matrix) ([]triangle, error) {
	surfaces, err := m.DrawSurfaces()
	if err != nil {
		return nil, err
	}
	d := drawing{Map: m, surfaces: surfaces, markers: slices.DeleteFunc(slices.Clone(m.Entities), func(e bsp.Entity) bool { return e.Class != markerClass })}
	for _, material := range m.Materials {
		blended := material.Contents&bsp.Translucent != 0 || material.Script&bsp.SeeThrough != 0
		undrawn := material.Contents&bsp.Fog != 0 || material.Surface&(bsp.Sky|bsp.NoDraw) != 0 || material.Script&bsp.Undrawn != 0
		d.opaque = append(d.opaque, !undrawn && material.Name != "noshader" && !slices.Contains(file.SeeThrough, material.Name) &&
			(!blended || game.MaterialMatches(material.Name, file.OpaqueOption...)))
	}
	doorOf := map[int]int16{}
	for i, door := range file.Doors {
		for _, model := range door.Models {
			doorOf[model] = int16(i)
		}
	}
	stripped := d.isStripped()
	d.addModel(0, mgl32.Vec3{}, noDoor, stripped)
	for _, e := range m.Entities {
		model, ok := m.ModelOf(e)
		if door, isDoor := doorOf[model]; ok && isDoor {
			d.addModel(model, e.Origin(), door, stripped)
		} else if ok && e.Class == "func_static" {
			d.addModel(model, e.Origin(), noDoor, stripped)
		}
		if len(d.triangles) > mostTriangles {
			return nil, fmt.Errorf("%w: it draws more than %d triangles", bsp.ErrLimit, mostTriangles)
		}
	}
	return d.triangles, nil
}

// isStripped reports whether the file lacks the surfaces of most of its opaque brush sides,
// as a copy of a map for servers does. Those sides are then drawn as they stand.
func (d *drawing) isStripped() bool {
	balance := 0
	for _, b := range d.Models[0].Brushes {
		for _, side := range b.Sides {
			if d.opaque[side.Material] && d.Materials[side.Material].HasSurfaces {
				balance--
			} else if d.opaque[side.Material] {
				balance++
			}
		}
	}
	return balance > 0
}

func (d *drawing) addModel(model int, offset mgl32.Vec3, door int16, stripped bool) {
	// An entity's model is sent and drawn as a whole, and the world surface by surface.
	bounds := new(geom.Box{Min: d.Models[model].Min, Max: d.Models[model].Max}.Moved(offset))
	begin := func(points ...mgl32.Vec3) {
		if model == 0 {
			bounds = new(geom.BoxAround(points...))
		}
	}
	add := func(material int32, how cut, a, b, c mgl32.Vec3) {
		m := &d.Materials[material]
		t := triangle{[3]mgl32.Vec3{a.Add(offset), b.Add(offset), c.Add(offset)}, finish{twoSided: m.Script&bsp.TwoSided != 0, cut: how, door: door, bounds: bounds}}
		t.twoSided, t.mirror = t.twoSided || how == colliding, d.reflects(&t, m)
		if how == colliding && m.Contents&bsp.StopsPlayers != 0 || how != colliding && (d.opaque[material] || t.mirror) {
			d.triangles = append(d.triangles, t)
		}
	}
	for _, f := range d.surfaces[model] {
		begin(f.Points...)
		for t := range slices.Chunk(f.Triangles, 3) {
			add(f.Material, flat, f.Points[t[0]], f.Points[t[2]], f.Points[t[1]])
		}
	}
	for _, patch := range d.Models[model].Patches {
		begin(patch.Points...)
		for how := range flat {
			how.triangles(&patch, func(a, b, c mgl32.Vec3) { add(patch.Material, how, a, b, c) })
		}
	}
	for i := 0; stripped && i < len(d.Models[model].Brushes); i++ {
		brush := &d.Models[model].Brushes[i]
		begin(brush.Min, brush.Max)
		for n, side := range brush.Sides {
			if d.Materials[side.Material].HasSurfaces {
				continue
			}
			for corners := outline(brush, n); len(corners) >= 3; corners = slices.Delete(corners, 1, 2) {
				add(side.Material, flat, corners[0], corners[1], corners[2])
			}
		}
	}
}

// reflects reports whether a triangle is part of a mirror. A portal's is if the nearest
// marker in its plane has no target.
func (d *drawing) reflects(t *triangle, m *bsp.Material) bool {
	const markerRange = 64
	least, isMirror := float32(math.MaxFloat32), false
	for i := 0; i < len(d.markers) && m.Script&bsp.Portal != 0; i++ {
		if way := d.markers[i].Origin().Sub(t.corners[0]); geom.Abs(way.Dot(t.normal())) <= markerRange && way.Len() < least {
			least, isMirror = way.Len(), d.markers[i].Text("target") == ""
		}
	}
	return isMirror || m.Script&bsp.Mirror != 0
}

// outline returns the corners of one side of a brush, anticlockwise from the front. A
// bevel has fewer than three.
func outline(brush *bsp.Brush, side int) (corners []mgl32.Vec3) {
	spaces := make([]geom.HalfSpace, len(brush.Sides))
	for i, s := range brush.Sides {
		spaces[i] = geom.HalfSpaceOf(&geom.Plane{Normal: s.Plane.Normal, Dist: s.Plane.Dist})
	}
	var c geom.Cutter
	for _, corner := range c.Within(c.Across(&spaces[side], &geom.Box{Min: brush.Min, Max: brush.Max}), spaces, geom.OnPlane) {
		corners = append(corners, corner.Narrow())
	}
	if len(corners) >= 3 && (&triangle{corners: [3]mgl32.Vec3(corners)}).normal().Dot(brush.Sides[side].Plane.Normal) < 0 {
		slices.Reverse(corners)
	}
	return corners
}
