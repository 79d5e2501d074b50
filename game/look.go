package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/raycast"
)

// Look returns how the renderer draws [Occluders.World]. A solid hides nothing
// where it has no opaque face: sky is drawn behind everything, caulk is not drawn,
// and nor are most surfaces' backs.
func (s *Occluders) Look() (raycast.Look, error) {
	faces, err := s.Map.Faces()
	if err != nil {
		return raycast.Look{}, err
	}
	p := painter{Map: s.Map, opaque: make([]bool, len(s.Map.Materials)), faces: faces, placed: s.placed}
	for i, m := range s.Map.Materials {
		p.opaque[i] = s.seeThrough[i] == "" && isDrawn(m)
	}
	var brushes []*bsp.Brush // by number
	patches := map[int32]int32{}
	for _, at := range s.placed {
		model := &s.Map.Models[at.model]
		for i := range model.Brushes {
			b := &model.Brushes[i]
			for len(brushes) <= int(b.Number) {
				brushes = append(brushes, nil)
			}
			brushes[b.Number] = b
		}
		for _, patch := range model.Patches {
			patches[patchID(patch)] = patch.Material
		}
	}
	paints := p.paints()
	look := raycast.Look{
		Side:      func(id int32, side int) raycast.Paint { return paints[brushes[id/2].Sides[side].Material] },
		Triangles: p.triangles(),
	}
	for _, mesh := range s.World.Meshes {
		material, first := patches[mesh.ID], len(look.Bare)
		if !p.opaque[material] || !p.isTwoSided(material) {
			look.Bare = mesh.AppendTriangles(look.Bare)
			look.Bare = turned(look.Bare, first, !p.opaque[material])
		}
	}
	return look, nil
}

// noShader is the material of bevels, and of the hidden sides of a model's clip brushes.
const noShader = "noshader"

func isDrawn(m bsp.Material) bool {
	return m.Surface&(bsp.Sky|bsp.NoDraw) == 0 && m.Contents&(bsp.Fog|bsp.Liquid) == 0 && m.Script&bsp.Undrawn == 0
}

// turned turns the triangles from first on to face the other way, or both ways.
func turned(triangles []geom.Triangle, first int, both bool) []geom.Triangle {
	end := len(triangles)
	if both {
		triangles = append(triangles, triangles[first:]...)
	}
	for i := first; i < end; i++ {
		triangles[i] = triangles[i].Back()
	}
	return triangles
}

// placement is a model that always stands at one offset.
type placement struct {
	model  int
	offset mgl32.Vec3
}

// painter lists what the renderer draws opaque.
type painter struct {
	*bsp.Map
	opaque []bool       // by material
	faces  [][]bsp.Face // by model
	placed []placement
}

func (p *painter) isTwoSided(material int32) bool {
	return p.Materials[material].Script&bsp.TwoSided != 0
}

// paints returns what each material puts on a brush. An opaque material that has no
// face anywhere in the map is taken on trust. The map may have been stripped of its
// faces for a server, or the compiler may have blended the material into others, as it
// does on terrain.
func (p *painter) paints() []raycast.Paint {
	paints, hasFaces := make([]raycast.Paint, len(p.Materials)), map[string]bool{noShader: true}
	for _, f := range p.faces[0] {
		hasFaces[p.Materials[f.Material].Name] = true
	}
	for i, m := range p.Materials {
		switch {
		case p.opaque[i] && hasFaces[m.Name]:
			paints[i] = raycast.Painted
		case p.opaque[i]:
			paints[i] = raycast.Vouched
		}
	}
	return paints
}

// mostTriangles bounds the work on entities that share a model. Those left out
// hide nothing.
const mostTriangles = 1 << 22

func (p *painter) triangles() (drawn []geom.Triangle) {
	for _, at := range p.placed {
		finish := func(first int, material int32) {
			for i := first; i < len(drawn) && at.offset != (mgl32.Vec3{}); i++ {
				drawn[i] = geom.Triangle{drawn[i][0].Add(at.offset), drawn[i][1].Add(at.offset), drawn[i][2].Add(at.offset)}
			}
			if p.isTwoSided(material) {
				drawn = turned(drawn, first, true)
			}
		}
		for _, f := range p.faces[at.model] {
			if first := len(drawn); p.opaque[f.Material] && first < mostTriangles {
				for t := range slices.Chunk(f.Triangles, 3) {
					drawn = append(drawn, geom.Triangle{f.Points[t[0]], f.Points[t[2]], f.Points[t[1]]})
				}
				finish(first, f.Material)
			}
		}
		for _, patch := range p.Models[at.model].Patches {
			if first := len(drawn); p.opaque[patch.Material] && first < mostTriangles {
				var mesh raycast.Mesh
				mesh.Width, mesh.Points = patch.Tessellate(bsp.DrawnTolerance)
				drawn = mesh.AppendTriangles(drawn)
				finish(first, patch.Material)
			}
		}
	}
	return drawn
}
