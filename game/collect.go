package game

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// collector turns models into geometry under one rule.
type collector struct {
	rule        Rule
	materials   []bsp.Material
	seeThrough  []Reason          // by material; all empty under the Solid rule
	opaque      []bool            // by material: see [stopsSight]; all false under the Solid rule
	seenThrough map[string]Reason // the materials that let sight into a solid

	tree   bsp.Tree
	hull   geom.Hull
	cutter geom.Cutter

	// Entities can share a model, so the map's own limits do not bound these.
	planes, points, facetPoints, burialSteps int
	err                                      error
}

func newCollector(l *level, o Options) *collector {
	c := &collector{rule: o.Rule, materials: l.Materials, tree: l.Tree, seeThrough: make([]Reason, len(l.Materials)), seenThrough: map[string]Reason{}}
	if c.opaque = make([]bool, len(l.Materials)); o.Rule == Sight {
		c.seeThrough = l.whySeeThrough(o)
		for i, m := range l.Materials {
			c.opaque[i] = stopsSight(m, c.seeThrough[i])
		}
	}
	return c
}

// add appends to g the parts of a model that block, moved by offset.
func (c *collector) add(g *raycast.Geometry, model bsp.Model, offset mgl32.Vec3) {
	if c.err == nil {
		c.err = c.addBrushes(g, model.Brushes, offset)
	}
	if c.err == nil {
		c.err = c.addPatches(g, model.Patches, offset)
	}
}

func (c *collector) addBrushes(g *raycast.Geometry, brushes []bsp.Brush, offset mgl32.Vec3) error {
	count := 0
	for i := range brushes {
		count += len(brushes[i].Sides)
	}
	if c.planes += count; c.planes > bsp.MaxSides {
		return fmt.Errorf("%w: its entities have more than %d brush sides", bsp.ErrLimit, bsp.MaxSides)
	}
	free := make([]geom.Plane, count)
	g.Brushes = slices.Grow(g.Brushes, len(brushes))
	for _, b := range brushes {
		planes := free[:len(b.Sides):len(b.Sides)]
		for i, side := range b.Sides {
			planes[i] = geom.Plane{Normal: side.Plane.Normal, Dist: side.Plane.Dist + vec.Dot(side.Plane.Normal, offset)}
		}
		free = free[len(planes):]
		if c.addBrush(g, b, planes); c.facetPoints > bsp.MaxFacetPoints {
			return fmt.Errorf("%w: its see-through brushes have too many opaque sides", bsp.ErrLimit)
		}
	}
	return nil
}

func (c *collector) addPatches(g *raycast.Geometry, patches []bsp.Patch, offset mgl32.Vec3) error {
	for _, p := range patches {
		c.points += len(p.Points)
		if c.blocks(p.Material) {
			width, points := p.Tessellate(bsp.DrawnTolerance)
			for i := range points {
				points[i] = points[i].Add(offset)
			}
			g.Meshes = append(g.Meshes, raycast.Mesh{Width: width, Points: points, ID: patchID(p)})
			c.facetPoints += len(points)
		}
		if c.points > bsp.MaxPoints || c.facetPoints > bsp.MaxFacetPoints {
			return fmt.Errorf("%w: its entities' patches have too many points", bsp.ErrLimit)
		}
	}
	return nil
}

func (c *collector) blocks(material int32) bool {
	if c.materials[material].Contents&bsp.Solid == 0 {
		return false
	}
	if why := c.seeThrough[material]; why != "" {
		c.seenThrough[c.materials[material].Name] = why
	}
	return c.seeThrough[material] == ""
}
