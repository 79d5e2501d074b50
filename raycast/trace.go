package raycast

import (
	"github.com/go-gl/mathgl/mgl32"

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
	return s.firstHit(from, to, box{}, func(o *occluder, _ bool) bool { return s.blocks(o, &from, &to) })
}

// TraceBox is Trace for a box that spans mins to maxs round the moving point.
// Like the engine it pushes each plane out by the box, so beside a slanted edge
// that has no bevel plane it stops a little early.
func (s *Scene) TraceBox(from, to, mins, maxs mgl32.Vec3) (Hit, bool) {
	return s.firstHit(from, to, box{mins, maxs}, func(_ *occluder, entered bool) bool { return entered })
}

func (s *Scene) firstHit(from, to mgl32.Vec3, body box, stops func(o *occluder, entered bool) bool) (Hit, bool) {
	start := passage{from: from.Add(body.centre()), to: to.Add(body.centre()), half: body.half(), leave: 1}
	first, found := Hit{}, false
	s.anyNear(newSweep(&start.from, &start.to, &start.half), func(o *occluder) bool {
		p := start
		s.clipTo(o, &p)
		if (!found || p.enter < first.Fraction) && stops(o, p.enter <= p.leave) {
			fraction := min(p.enter, 1)
			first, found = Hit{fraction, vec.Lerp(from, to, fraction), p.normal, o.id}, true
		}
		return false
	})
	return first, found
}

// passage is the part of a box's path that lies behind every plane so far.
type passage struct {
	from, to, half mgl32.Vec3
	enter, leave   float32    // fractions of the path; empty if enter > leave
	normal         mgl32.Vec3 // of the plane at enter
}

func (s *Scene) clipTo(o *occluder, p *passage) {
	for _, plane := range o.planes {
		p.clip(plane, Skin)
	}
	if o.planes == nil {
		face := s.wedges[o.first].face
		p.clip(face, Skin)
		p.clip(Plane{vec.Scale(face.Normal, -1), -face.Dist}, Skin)
		for _, w := range s.wedges[o.first:o.end] {
			p.clip(w.rim, 0)
		}
	}
	for axis := range o.bounds.lo {
		var up, down mgl32.Vec3
		up[axis], down[axis] = 1, -1
		p.clip(Plane{up, o.bounds.hi[axis]}, 0)
		p.clip(Plane{down, -o.bounds.lo[axis]}, 0)
	}
}

func (p *passage) clip(plane Plane, skin float32) {
	push := plane.reach(p.half[0], p.half[1], p.half[2]) + skin
	start := plane.distance(p.from[0], p.from[1], p.from[2]) - push
	end := plane.distance(p.to[0], p.to[1], p.to[2]) - push
	switch {
	case start > 0 && end > 0:
		p.leave = -1
	case start > 0:
		if at := start / (start - end); at > p.enter {
			p.enter, p.normal = at, plane.Normal
		}
	case end > 0:
		p.leave = min(p.leave, start/(start-end))
	}
}

// reach returns how far a box with these half sizes extends along the normal.
func (p *Plane) reach(x, y, z float32) float32 {
	return float32(abs(p.Normal[0])*x) + float32(abs(p.Normal[1])*y) + float32(abs(p.Normal[2])*z)
}
