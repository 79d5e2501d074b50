package game

import (
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/raycast"
)

// Whether a brush stops a line depends on the side that the line meets. A window is a side
// that sight passes through. Mappers leave any material on a side that is buried in a wall
// or faces the void, so a window counts only if a line can get to it.

// addBrush adds a solid brush whole if no line can enter it by a window. Of any other brush
// it adds just the opaque sides. planes are those of the sides, where the brush stands.
func (c *collector) addBrush(g *raycast.Geometry, b bsp.Brush, planes []geom.Plane) {
	isSolid, isWhole := c.materials[b.Material].Contents&bsp.Solid != 0, c.blocks(b.Material)
	hasOpaque := slices.ContainsFunc(b.Sides, c.isOpaque)
	var faces []face
	if isWhole && slices.ContainsFunc(b.Sides, c.isWindow) || !isWhole && hasOpaque {
		faces = c.facesOf(b, planes)
	}
	hasWindow, isOpen := false, false
	for _, f := range faces {
		if isSolid && c.isWindow(f.Side) {
			c.seenThrough[c.materials[f.Material].Name] = c.seeThrough[f.Material]
			hasWindow, isOpen = true, isOpen || !hasOpaque || !c.isBuried(c.cutter.Moved(f.corners, f.normal.Times(geom.Snap)), 0)
		}
	}
	if (isWhole || hasWindow) && !isOpen {
		g.Brushes = append(g.Brushes, raycast.Brush{Planes: planes, ID: brushID(b)})
		return
	}
	for _, f := range faces {
		if c.isOpaque(f.Side) {
			g.Meshes = append(g.Meshes, stripOf(f.corners, brushID(b)))
			c.facetPoints += len(f.corners)
		}
	}
}

func (c *collector) isWindow(side bsp.Side) bool { return c.seeThrough[side.Material] != "" }

func (c *collector) isOpaque(side bsp.Side) bool {
	return c.opaque[side.Material] && c.materials[side.Material].Name != noShader
}

// face is a side of a brush that is not a bevel.
type face struct {
	bsp.Side
	normal  geom.XYZ
	corners geom.Polygon
}

// facesOf returns a brush's faces. Their corners last until the next call.
func (c *collector) facesOf(b bsp.Brush, planes []geom.Plane) (faces []face) {
	c.cutter.Reset()
	c.hull.Build(planes)
	var spaces []geom.HalfSpace
	for side := range c.hull.Faces {
		spaces = append(spaces, side.HalfSpace)
	}
	bounds := c.hull.Bounds().Grown(1)
	for side := range c.hull.Faces {
		if corners := c.cutter.Within(c.cutter.Across(&side.HalfSpace, &bounds), spaces, geom.OnPlane); side.Plane >= 0 && corners != nil {
			faces = append(faces, face{b.Sides[side.Plane], side.Normal, corners})
		}
	}
	return faces
}

// mostBurialSteps bounds the work of isBuried on one map. Past it, no window counts as buried.
const mostBurialSteps = 1 << 22

// isBuried reports whether a polygon lies wholly in opaque leaves under a node of the map's tree.
func (c *collector) isBuried(p geom.Polygon, node int32) bool {
	if p == nil || node < 0 {
		return p == nil || node == bsp.OpaqueLeaf
	}
	if c.burialSteps++; len(c.tree) == 0 || c.burialSteps > mostBurialSteps {
		return false
	}
	n := &c.tree[node]
	front, back := c.cutter.Split(p, new(geom.HalfSpaceOf(&n.Plane)), geom.Skin)
	return c.isBuried(front, n.Children[0]) && c.isBuried(back, n.Children[1])
}

// stripOf returns a polygon as a mesh that is two points wide. Its rows go along the
// polygon's rim both ways, from the first corner and from the last.
func stripOf(corners geom.Polygon, id int32) raycast.Mesh {
	strip := raycast.Mesh{Width: 2, ID: id}
	for left, right := 0, len(corners)-1; left <= right; left, right = left+1, right-1 {
		strip.Points = append(strip.Points, corners[left].Narrow(), corners[right].Narrow())
	}
	return strip
}
