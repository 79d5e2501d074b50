package game

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/raycast"
)

// Look is what the renderer draws opaque. A solid hides nothing where it has no such
// face: sky is drawn behind everything, caulk is not drawn, and nor are most surfaces' backs.
type Look struct {
	World []Triangle
	Doors [][]Triangle // for each of [Occluders.Doors], closed

	// Curves is the solid curves, cut into facets in the two extreme ways.
	Curves [2][]Triangle

	// Antiportals is the brushes that cut the PVS in open air. The renderer may leave out the
	// walls behind one, and still draw a player who is behind those.
	Antiportals raycast.Geometry
	// Panes is the see-through brushes that the map's compiler took for walls. They cut the PVS too.
	Panes raycast.Geometry

	// These are set only for a map that has been stripped of its faces.
	vouched []bool               // by material
	sides   map[int32][]bsp.Side // by the ID of their brush
}

// Vouches reports whether the side of a brush that has some normal is known to be drawn
// without a look at the triangles. That is so only in a map that has been stripped of
// its faces for a server, where the side's material has to stand for them.
func (l *Look) Vouches(id int32, normal mgl32.Vec3) bool {
	return slices.ContainsFunc(l.sides[id], func(s bsp.Side) bool { return s.Plane.Normal == normal && l.vouched[s.Material] })
}

// Look returns how the renderer draws [Occluders.World] and the doors.
func (s *Occluders) Look() (*Look, error) {
	faces, err := s.Map.DrawSurfaces()
	if err != nil {
		return nil, err
	}
	p := painter{Map: s.Map, opaque: s.opaque, faces: faces}
	look := &Look{World: p.triangles(s.placed), Curves: [...][]geom.Triangle{p.curves(s.placed, chords), p.curves(s.placed, tangents)}}
	look.Antiportals, look.Panes = antiportalsOf(s.Map), s.structuralPanes()
	for _, door := range s.Doors {
		look.Doors = append(look.Doors, p.triangles(door.placed))
	}
	if look.vouched = p.stripped(); look.vouched != nil {
		look.sides = map[int32][]bsp.Side{}
		for _, model := range s.Map.Models {
			for _, b := range model.Brushes {
				look.sides[brushID(b)] = b.Sides
			}
		}
	}
	return look, nil
}

// antiportalsOf goes by the material's name, since the map keeps no flag for it.
func antiportalsOf(m *bsp.Map) (g raycast.Geometry) {
	named := make([]bool, len(m.Materials))
	for i := range named {
		named[i] = strings.Contains(foldName(m.Materials[i].Name), "antiportal")
	}
	for _, b := range m.Models[0].Brushes {
		if slices.ContainsFunc(b.Sides, func(s bsp.Side) bool { return named[s.Material] }) {
			g.Brushes = append(g.Brushes, asBrush(b))
		}
	}
	return g
}

// structuralPanes returns the world's see-through brushes that lie in opaque leaves of its tree.
func (s *Occluders) structuralPanes() (g raycast.Geometry) {
	var hull geom.Hull
	for _, b := range s.Map.Models[0].Brushes {
		isPane := s.seeThrough[b.Material] != "" || slices.ContainsFunc(b.Sides, func(side bsp.Side) bool { return s.seeThrough[side.Material] != "" })
		if isPane && s.Map.Materials[b.Material].Contents&(bsp.Solid|bsp.Translucent) == bsp.Solid {
			pane := asBrush(b)
			if hull.Build(pane.Planes); len(hull.Edges) > 0 && s.Map.Tree.IsOpaque(hull.Inner().Narrow()) {
				g.Brushes = append(g.Brushes, pane)
			}
		}
	}
	return g
}

func asBrush(b bsp.Brush) raycast.Brush {
	planes := make([]geom.Plane, len(b.Sides))
	for i, side := range b.Sides {
		planes[i] = side.Plane
	}
	return raycast.Brush{Planes: planes, ID: brushID(b)}
}

// noShader is the material of bevels, and of the hidden sides of a model's clip brushes.
const noShader = "noshader"

// placement is a model that always stands at one offset.
type placement struct {
	model  int
	offset mgl32.Vec3
}

// painter lists what the renderer draws opaque.
type painter struct {
	*bsp.Map
	opaque []bool              // by material
	faces  [][]bsp.DrawSurface // by model
	count  int                 // of the triangles listed so far
}

// stripped returns which opaque materials have no face anywhere in the map, if that is so
// for most of the world's opaque sides. A map compiler leaves only a few without.
func (p *painter) stripped() []bool {
	faceless := make([]bool, len(p.Materials))
	for i, m := range p.Materials {
		faceless[i] = p.opaque[i] && !m.HasSurfaces && m.Name != noShader
	}
	majority := 0
	for _, b := range p.Models[0].Brushes {
		for _, side := range b.Sides {
			if faceless[side.Material] {
				majority++
			} else if p.opaque[side.Material] && p.Materials[side.Material].HasSurfaces {
				majority--
			}
		}
	}
	if majority <= 0 {
		return nil
	}
	return faceless
}

// mostTriangles bounds the work on entities that share a model. Those left out
// hide nothing.
const mostTriangles = 1 << 22

func (p *painter) triangles(models []placement) (drawn []geom.Triangle) {
	for _, at := range models {
		for _, f := range p.faces[at.model] {
			if p.opaque[f.Material] && p.count < mostTriangles {
				for t := range slices.Chunk(f.Triangles, 3) {
					drawn = p.appendTriangle(drawn, at, f.Material, f.Points[t[0]], f.Points[t[2]], f.Points[t[1]])
				}
			}
		}
		for _, patch := range p.Models[at.model].Patches {
			if p.opaque[patch.Material] && p.count < mostTriangles {
				for _, span := range patch.FlatSpans() {
					drawn = p.appendTriangle(drawn, at, patch.Material, span[0], span[1], span[2])
					drawn = p.appendTriangle(drawn, at, patch.Material, span[0], span[2], span[3])
				}
			}
		}
	}
	return drawn
}

// appendTriangle appends a triangle of a model, and its back if that is drawn too.
func (p *painter) appendTriangle(drawn []geom.Triangle, at placement, material int32, a, b, c mgl32.Vec3) []geom.Triangle {
	t := geom.Triangle{a.Add(at.offset), b.Add(at.offset), c.Add(at.offset)}
	if p.count++; p.Materials[material].Script&bsp.TwoSided != 0 {
		return append(drawn, t, t.Back())
	}
	return append(drawn, t)
}

// A Triangle is three corners.
type Triangle = geom.Triangle
