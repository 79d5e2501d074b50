package matrix

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Limits on the scenery section.
const (
	maxSceneryBytes = 64 << 20 // decompressed
	maxPlanes       = 64       // of one solid
	maxLeaks        = 1 << 20
	maxPortals      = 1024
	maxCoordinate   = 1 << 20
)

// axialNormals starts the table of normals, which grows as new ones are met.
var axialNormals = []mgl32.Vec3{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}

// encodeScenery returns the scenery section. Occluders and planes are stored exactly, and
// the leaks' boxes are rounded outwards.
//
// Leaving out a shape can only hide less, so shapes past the limits are left out. Leaving
// out a leak or a portal could hide what is in sight, so if the rest breaks a limit the
// section is empty, and proves nothing.
func encodeScenery(s *prover.Scenery) []byte {
	e := sceneryEncoder{normals: map[mgl32.Vec3]int{}}
	for i, normal := range axialNormals {
		e.normals[normal] = i
	}
	shapes := slices.DeleteFunc(slices.Clone(s.Shapes), func(shape prover.Shape) bool {
		return len(shape.Planes) > maxPlanes || len(shape.Planes) == 0 && len(shape.Corners) != 3 && len(shape.Corners) != 4
	})
	e.shapes(shapes[:min(len(shapes), prover.MaxShapes)])
	e.leaks(s.Leaks)
	e.number(len(s.Portals))
	for _, p := range s.Portals {
		e.window(p.Surface)
		e.window(p.Shows)
		e.number(int(one(p.Nests)))
	}
	if _, err := decodeScenery(e.data, MaxDoors); err != nil || len(e.data) > maxSceneryBytes {
		return nil
	}
	return compress(e.data)
}

type sceneryEncoder struct {
	data    []byte
	normals map[mgl32.Vec3]int // each one's place in the table
}

func (e *sceneryEncoder) number(n int) { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *sceneryEncoder) floats(values ...float32) {
	for _, value := range values {
		e.data = binary.LittleEndian.AppendUint32(e.data, math.Float32bits(value))
	}
}

func (e *sceneryEncoder) plane(p geom.Plane) {
	if place, known := e.normals[p.Normal]; known {
		e.number(place + 1)
	} else {
		e.normals[p.Normal] = len(e.normals)
		e.number(0)
		e.floats(p.Normal[:]...)
	}
	e.floats(p.Dist)
}

func (e *sceneryEncoder) shapes(shapes []prover.Shape) {
	e.number(len(shapes))
	for _, shape := range shapes {
		e.number(shape.Door + 1)
		e.number(len(shape.Planes))
		for _, p := range shape.Planes {
			e.plane(p)
		}
		if len(shape.Planes) == 0 {
			e.number(len(shape.Corners))
		}
		for _, corner := range shape.Corners {
			e.floats(corner[:]...)
		}
	}
}

// leaks writes each plane once, followed by the boxes of its leaks.
func (e *sceneryEncoder) leaks(leaks []prover.Leak) {
	var planes []geom.Plane
	inPlane := map[geom.Plane][]geom.Box{}
	for _, l := range leaks {
		if inPlane[l.Plane] == nil {
			planes = append(planes, l.Plane)
		}
		inPlane[l.Plane] = append(inPlane[l.Plane], l.Bounds)
	}
	e.number(len(planes))
	var last [3]int
	for _, plane := range planes {
		e.plane(plane)
		e.number(len(inPlane[plane]))
		slices.SortStableFunc(inPlane[plane], func(a, b geom.Box) int { return slices.Compare(a.Min[:], b.Min[:]) })
		for _, box := range inPlane[plane] {
			for axis := range last {
				if !isAlong(plane.Normal, axis) {
					low, high := int(math.Floor(float64(box.Min[axis]))), int(math.Ceil(float64(box.Max[axis])))
					e.data, last[axis] = binary.AppendVarint(e.data, int64(low-last[axis])), low
					e.number(high - low)
				}
			}
		}
	}
}

// isAlong reports whether a normal is that axis or its reverse. The plane then gives a
// leak's place along the axis.
func isAlong(normal mgl32.Vec3, axis int) bool {
	return normal == axialNormals[2*axis] || normal == axialNormals[2*axis+1]
}

func (e *sceneryEncoder) window(w prover.Window) {
	e.floats(w.Min[:]...)
	e.floats(w.Max[:]...)
	e.floats(w.Normal[:]...)
	e.floats(w.Tilt, w.Range)
}
