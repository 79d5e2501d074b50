package cells

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// shape is a volume of the map, with the columns that it reaches.
type shape struct {
	game.Volume
	area   area
	facets func() []shape // of a patch, worked out when a tile first needs them
	front  mgl32.Vec3     // of a facet: a normal on the side from which it stops players
}

func shapesOf(volumes []game.Volume, r *columnGrid) []shape {
	shapes := make([]shape, len(volumes))
	for n, v := range volumes {
		v.Bounds = thickened(v.Bounds)
		shapes[n] = shape{Volume: v, area: r.under(v.Bounds)}
		if patch, offset := v.Patch, v.Offset; patch != nil {
			shapes[n].facets = sync.OnceValue(func() []shape { return facetsOf(*patch, offset, r) })
		}
	}
	return shapes
}

// thickened keeps a sheet on the edge between two columns from missing both.
func thickened(b geom.Box) geom.Box {
	for axis := range 2 {
		if b.Max[axis]-b.Min[axis] < 4*overlap {
			b.Min[axis] -= 2 * overlap
			b.Max[axis] += 2 * overlap
		}
	}
	return b
}

// curveTolerance is half of what the engine allows itself.
const curveTolerance = 8

// facetsOf wraps each quadrilateral of a patch in a thin convex shape.
func facetsOf(patch bsp.Patch, offset mgl32.Vec3, r *columnGrid) []shape {
	width, points := patch.Tessellate(curveTolerance)
	count := (width - 1) * (len(points)/width - 1)
	facets, slants := make([]shape, 0, count), make([]bsp.Side, 0, 4*count)
	for n := range len(points) - width {
		if n%width == width-1 {
			continue
		}
		corners := [...]mgl32.Vec3{points[n], points[n+1], points[n+width+1], points[n+width]}
		first, front := len(slants), vec.Cross(corners[2].Sub(corners[0]), corners[3].Sub(corners[1]))
		slants = appendSlants(slants, &corners, front)
		bounds := thickened(geom.BoxAround(corners[:]...).Moved(offset))
		facets = append(facets, shape{Volume: game.Volume{Bounds: bounds, Slants: slants[first:], Offset: offset}, area: r.under(bounds), front: front})
	}
	return facets
}

// appendSlants adds the planes of a facet's two faces and of its outline.
func appendSlants(slants []bsp.Side, corners *[4]mgl32.Vec3, face mgl32.Vec3) []bsp.Side {
	add := func(normal mgl32.Vec3) {
		size := vec.Length(normal)
		if size <= 1.0001*max(mgl32.Abs(normal[0]), mgl32.Abs(normal[1]), mgl32.Abs(normal[2])) {
			return // the bounds have it
		}
		plane := bsp.Plane{Normal: vec.Scale(normal, 1/size), Dist: -math.MaxFloat32}
		for _, corner := range corners {
			plane.Dist = max(plane.Dist, vec.Dot(plane.Normal, corner))
		}
		slants = append(slants, bsp.Side{Plane: plane})
	}
	if face[2] < 0 {
		face = vec.Scale(face, -1)
		corners[1], corners[3] = corners[3], corners[1]
	}
	add(face)
	add(vec.Scale(face, -1))
	if face[2] > 0 {
		for n, corner := range corners {
			edge := corners[(n+1)%4].Sub(corner)
			add(mgl32.Vec3{edge[1], -edge[0]})
		}
	}
	return slants
}
