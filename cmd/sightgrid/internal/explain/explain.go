// Package explain names what a line hit, so that a mapper can find it in the editor.
package explain

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/raycast"
)

// Namer names the hits in one map. It is safe for concurrent use.
type Namer struct {
	occluders *game.Occluders
	names     sync.Map // by side; a table of lines hits the same few again and again
	drawn     func() [][]surface
}

// side is a side of a brush, by its normal.
type side struct {
	id     int32
	normal mgl32.Vec3
}

// surface is a face or a patch that is drawn.
type surface struct {
	bounds   geom.Box
	material int32
}

// New returns the Namer for a scene that was made from these occluders.
func New(o *game.Occluders) *Namer {
	return &Namer{occluders: o, drawn: sync.OnceValue(func() [][]surface { return drawnSurfaces(o.Map) })}
}

// Name returns the brush or patch of a hit, and its material, as "brush 8 (textures/base/wall)".
// Mappers cover every side that players cannot see with caulk, so that name would identify
// nothing. For such a side it gives a material that is drawn, and says where that is.
func (n *Namer) Name(hit raycast.Hit) string {
	key := side{hit.ID, hit.Normal}
	name, known := n.names.Load(key)
	if !known {
		part := n.occluders.Describe(hit.ID)
		if part.Kind == "brush" {
			part.Material = n.materialOf(part, hit.Normal)
		}
		name = say.Printable(part.String())
		n.names.Store(key, name)
	}
	return name.(string)
}

func (n *Namer) materialOf(part game.Part, normal mgl32.Vec3) string {
	m := n.occluders.Map
	brush, facing := n.occluders.SideOf(part, normal)
	met := m.Materials[facing.Material]
	if isShown(met) {
		return met.Name
	}
	if i := slices.IndexFunc(brush.Sides, func(s bsp.Side) bool { return isShown(m.Materials[s.Material]) }); i >= 0 {
		return fmt.Sprintf("%s; this side is %s", m.Materials[brush.Sides[i].Material].Name, met.Name)
	}
	// A brush that is all caulk is usually the backing of a curve or a model.
	bounds, nearest, least := geom.Box{Min: brush.Min, Max: brush.Max}, "", float32(math.MaxFloat32)
	for _, s := range n.drawn()[part.Model] {
		if distance := geom.Separation(&bounds, &s.bounds) + s.bounds.Centre().Sub(bounds.Centre()).Len()/16; distance < least {
			nearest, least = m.Materials[s.material].Name, distance
		}
	}
	if nearest == "" {
		return met.Name
	}
	return fmt.Sprintf("%s, next to %s", met.Name, nearest)
}

// isShown is true of the sky too, which players see although it has no faces of its own.
// "noshader" is what the map compiler gives to the sides that it adds itself.
func isShown(m bsp.Material) bool {
	return m.Surface&bsp.Sky != 0 || m.Surface&bsp.NoDraw == 0 && m.Script&bsp.Undrawn == 0 && m.Name != "noshader"
}

// drawnSurfaces lists each model's. If the map's faces are damaged, it has only the patches.
func drawnSurfaces(m *bsp.Map) [][]surface {
	faces, _ := m.DrawSurfaces()
	surfaces := make([][]surface, len(m.Models))
	add := func(model int, material int32, points []mgl32.Vec3) {
		if isShown(m.Materials[material]) {
			surfaces[model] = append(surfaces[model], surface{geom.BoxAround(points...), material})
		}
	}
	for model := range m.Models {
		for _, patch := range m.Models[model].Patches {
			add(model, patch.Material, patch.Points)
		}
	}
	for model := range faces {
		for _, face := range faces[model] {
			add(model, face.Material, face.Points)
		}
	}
	return surfaces
}
