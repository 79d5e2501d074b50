package proof

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// drawing is triangles made ready for tracing. Triangles that follow each other in the
// list mostly belong to one face, so the index holds short runs of them, which makes
// it quicker to build.
type drawing struct {
	triangles []geom.Triangle
	index     kernel.Index
}

const triangleRun = 4

func newDrawing(triangles []geom.Triangle) *drawing {
	boxes := make([]geom.Box, (len(triangles)+triangleRun-1)/triangleRun)
	for i := range triangles {
		if i%triangleRun == 0 {
			boxes[i/triangleRun] = geom.EmptyBox()
		}
		for corner := range triangles[i] {
			boxes[i/triangleRun].AddPoint(&triangles[i][corner])
		}
	}
	return &drawing{triangles, kernel.NewIndex(len(boxes), func(i int) *geom.Box { return &boxes[i] })}
}

// reach returns how far an eye sees towards a point.
func (d *drawing) reach(eye, point mgl32.Vec3) mgl32.Vec3 {
	path, from, way := kernel.NewSweep(&eye, &point, &mgl32.Vec3{}), geom.Widen(&eye), geom.Widen(&point).Minus(geom.Widen(&eye))
	slack := path.Half
	d.index.AnyTouched(&path, func(run int32) bool {
		for i := int(run) * triangleRun; i < min(int(run+1)*triangleRun, len(d.triangles)); i++ {
			if fraction, found := d.triangles[i].Meets(from, way); found {
				way = way.Times(fraction)
				point = from.Plus(way).Narrow()
				path = kernel.NewSweep(&eye, &point, &slack)
			}
		}
		return false
	})
	return point
}
