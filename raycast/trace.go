package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Hit is where a trace first meets an occluder.
type Hit struct {
	Fraction float32    // of the way from the start to the end
	Point    mgl32.Vec3 // where the trace has got to
	Normal   mgl32.Vec3 // of the surface; zero if the trace starts inside it
	ID       int32      // of the Brush or Mesh
}

// Trace returns the first hit on the way from one point to another. It finds
// one exactly when the line is not [Scene.Clear].
func (s *Scene) Trace(from, to mgl32.Vec3) (Hit, bool) {
	first, found := Hit{}, false
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	slack := path.Half
	(*kernel.Scene)(s).Indexed().AnyTouched(&path, func(i int32) bool {
		o := &s.Occluders[i]
		if !s.Blocks(o, &from, &to) {
			return false
		}
		p := passage{from: from, to: to}
		if s.clipTo(o, &p); !found || p.enter < first.Fraction {
			fraction := min(p.enter, 1)
			first, found = Hit{fraction, vec.Lerp(from, to, fraction), p.normal, o.ID}, true
			// Nothing beyond this hit can be the first, so the search goes no further.
			path = kernel.NewSweep(&from, &first.Point, &slack)
		}
		return false
	})
	return first, found
}

// passage finds where a line that is known to hit an occluder enters it: at
// the last of the occluder's planes that the line passes inwards.
type passage struct {
	from, to mgl32.Vec3
	enter    float32    // as a fraction of the line
	normal   mgl32.Vec3 // of the plane there
}

// clipTo clips a passage by every plane that bounds an occluder.
func (s *Scene) clipTo(o *kernel.Occluder, p *passage) {
	for _, plane := range o.Planes {
		p.clip(plane, geom.Skin)
	}
	if o.Planes == nil {
		face := s.Wedges[o.First].Face
		p.clip(face, geom.Skin)
		p.clip(geom.Plane{Normal: vec.Scale(face.Normal, -1), Dist: -face.Dist}, geom.Skin)
		for _, w := range s.Wedges[o.First:o.End] {
			p.clip(w.Rim, 0)
		}
	}
	for axis := range o.Bounds.Min {
		var up, down mgl32.Vec3
		up[axis], down[axis] = 1, -1
		p.clip(geom.Plane{Normal: up, Dist: o.Bounds.Max[axis]}, 0)
		p.clip(geom.Plane{Normal: down, Dist: -o.Bounds.Min[axis]}, 0)
	}
}

func (p *passage) clip(plane geom.Plane, skin float32) {
	start := plane.Distance(p.from[0], p.from[1], p.from[2]) - skin
	end := plane.Distance(p.to[0], p.to[1], p.to[2]) - skin
	if at := start / (start - end); start > 0 && end <= 0 && at > p.enter {
		p.enter, p.normal = at, plane.Normal
	}
}
