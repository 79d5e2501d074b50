package solid

import (
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// uncovered returns the parts of some faces that no triangle covers.
func (s *Shell) uncovered(faces []Face, drawn []geom.Triangle, look *game.Look, threads int) []Face {
	const batch = 256
	drawing, found := newDrawing(drawn), make([][]Face, (len(faces)+batch-1)/batch)
	parallel.Do(threads, len(found), func() func(int) {
		f := s.newFinder()
		return func(n int) {
			for i := n * batch; i < min((n+1)*batch, len(faces)); i++ {
				if face := &faces[i]; face.Brush == NoBrush || !look.Vouches(face.Brush, face.Plane.Normal.Narrow()) {
					drawing.subtractFrom(&f.clipper, face)
					f.Pieces = slices.DeleteFunc(f.Pieces, func(p geom.Piece) bool {
						return face.Brush != NoBrush && p.Corners.Width(face.Plane.Normal) < geom.Snap
					})
					found[n] = f.appendPieces(found[n], face.Plane, face.Brush)
				}
			}
		}
	})
	return slices.Concat(found...)
}

// drawing is triangles with an index. Those that follow each other in the list mostly
// belong to one face, so the index holds short runs of them, and is quicker to build.
type drawing struct {
	triangles []geom.Triangle
	boxes     []geom.Box // round each run
	index     kernel.Index
}

const triangleRun = 4

func newDrawing(triangles []geom.Triangle) *drawing {
	var boxes []geom.Box
	for run := range slices.Chunk(triangles, triangleRun) {
		box := geom.EmptyBox()
		for i := range run {
			for corner := range run[i] {
				box.AddPoint(&run[i][corner])
			}
		}
		boxes = append(boxes, box)
	}
	return &drawing{triangles, boxes, kernel.NewIndex(len(boxes), func(i int) *geom.Box { return &boxes[i] })}
}

// subtractFrom leaves in c.Pieces the parts of a face that no triangle covers. Only a
// triangle that lies on the face counts, and only if its front is to the air.
func (d *drawing) subtractFrom(c *clipper, f *Face) {
	bounds := f.Bounds.Grown(geom.Snap)
	c.Reset()
	c.Start(f.Corners)
	c.near = d.index.AppendNear(c.near[:0], &bounds)
	var corners [3]geom.XYZ
	c.eachOf(c.near, func(run int32) *geom.Box { return &d.boxes[run] }, func(run int32) {
	triangles:
		for i := int(run) * triangleRun; i < min(int(run+1)*triangleRun, len(d.triangles)) && len(c.Pieces) > 0; i++ {
			t := &d.triangles[i]
			for corner := range t {
				if corners[corner] = geom.Widen(&t[corner]); math.Abs(f.Plane.Distance(corners[corner])) > geom.Snap {
					continue triangles
				}
			}
			if box := geom.BoxAround(t[:]...); c.Touch(new(box.Grown(geom.Snap))) && corners[1].Minus(corners[0]).Cross(corners[2].Minus(corners[0])).Dot(f.Plane.Normal) > leastDoubleArea {
				rims := rimsOf(&corners, f.Plane.Normal)
				c.subtractGrown(&solid{sides: rims[:], bounds: box})
			}
		}
	})
}

// leastDoubleArea is twice the area of the smallest triangle whose normal can be trusted.
const leastDoubleArea = geom.Skin * geom.Skin

// rimsOf returns the planes through a triangle's sides that run along a normal.
func rimsOf(corners *[3]geom.XYZ, normal geom.XYZ) (rims [3]geom.HalfSpace) {
	for side, from := range corners {
		out := corners[(side+1)%len(corners)].Minus(from).Cross(normal)
		out = out.Times(1 / out.Length())
		rims[side] = geom.HalfSpace{Normal: out, Dist: out.Dot(from)}
	}
	return rims
}
