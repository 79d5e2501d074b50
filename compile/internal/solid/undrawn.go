package solid

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/raycast"
)

// Undrawn returns the parts of the shell, and of the closed doors, on which nothing opaque
// is drawn and to which the air may lead from some eyes. Sight enters the solids there.
func (s *Shell) Undrawn(ctx context.Context, look *game.Look, doors []*kernel.Scene, eyes []mgl32.Vec3, threads int) []Face {
	bare := s.uncovered(s.faces, look.World, look, threads)
	for i, door := range doors {
		bare = append(bare, s.uncovered(s.facesOf(newSolidSet(door).solids), look.Doors[i], look, 1)...)
	}
	bare = append(bare, s.antiportalFaces(look)...)
	if len(bare) == 0 {
		return nil
	}
	// A face is out of sight only if it is so however the curves are cut.
	cuts := look.Curves[:]
	if len(cuts[0]) == 0 {
		cuts = cuts[:1]
	}
	isOpen := make([]bool, len(bare))
	for _, curves := range cuts {
		hollows := s.newHollowFinder(curves, eyes)
		for i := range bare {
			isOpen[i] = isOpen[i] || ctx.Err() != nil || !hollows.inHollow(&bare[i])
		}
	}
	var inSight []Face
	for i := range bare {
		if isOpen[i] {
			inSight = append(inSight, bare[i])
		}
	}
	return inSight
}

// antiportalFaces returns the sides of the antiportals, facing out and facing in. Past one,
// as past an undrawn face, no wall is sure to be drawn.
func (s *Shell) antiportalFaces(look *game.Look) (faces []Face) {
	brushes := newSolidSet((*kernel.Scene)(raycast.NewScene(look.Antiportals))).solids
	for i := range brushes {
		for _, f := range s.facesOf(brushes[i : i+1]) {
			back := f
			back.Plane = f.Plane.Turned()
			faces = append(faces, f, back)
		}
	}
	return faces
}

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
					f.pieces = slices.DeleteFunc(f.pieces, func(p geom.Polygon) bool { return face.Brush != NoBrush && p.Width(face.Plane.Normal) < geom.Snap })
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
	return &drawing{triangles, kernel.NewIndex(len(boxes), func(i int) *geom.Box { return &boxes[i] })}
}

// subtractFrom leaves in c.pieces the parts of a face that no triangle covers. Only a
// triangle that lies on the face counts, and only if its front is to the air.
func (d *drawing) subtractFrom(c *clipper, f *Face) {
	bounds := f.Bounds.Grown(geom.Snap)
	c.Reset()
	c.near, c.pieces = d.index.AppendNear(c.near[:0], &bounds), append(c.pieces[:0], f.Corners)
	for _, run := range c.near {
		for i := int(run) * triangleRun; i < min(int(run+1)*triangleRun, len(d.triangles)) && len(c.pieces) > 0; i++ {
			t := &d.triangles[i]
			corners := [...]geom.XYZ{geom.Widen(&t[0]), geom.Widen(&t[1]), geom.Widen(&t[2])}
			if least, most := f.Plane.Span(corners[:]); least < -geom.Snap || most > geom.Snap ||
				!(corners[1].Minus(corners[0]).Cross(corners[2].Minus(corners[0])).Dot(f.Plane.Normal) > leastDoubleArea) {
				continue
			}
			rims := rimsOf(&corners, f.Plane.Normal)
			c.subtractGrown(&solid{sides: rims[:], bounds: geom.BoxAround(t[:]...)})
		}
	}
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
