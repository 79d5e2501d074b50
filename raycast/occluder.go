package raycast

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sightgrid/sightgrid/internal/vec"
)

const (
	// flatness is how far a quadrilateral's corners may lie from one plane for it
	// to be one facet. The skin covers the crack that this opens.
	flatness = Skin / 8

	// minWidth is the width below which a facet is left to its neighbours' skins.
	minWidth = Skin / 4
)

// occluder is a brush, or one flat convex facet of a mesh.
type occluder struct {
	bounds     box     // of every point where its wedges can stop a line
	first, end int32   // its wedges
	id         int32   // of its Brush or Mesh
	area       float32 // roughly, from its broadest side
	planes     []Plane // of a brush; nil for a facet
}

// occluderSet is geometry taken apart into wedges.
type occluderSet struct {
	occluders []occluder
	wedges    []wedge
	bounds    box
}

func newOccluderSet(g Geometry) occluderSet {
	occluders, wedges := len(g.Brushes), 12*len(g.Brushes)
	for _, m := range g.Meshes {
		occluders, wedges = occluders+2*len(m.Points), wedges+6*len(m.Points)
	}
	s := occluderSet{occluders: make([]occluder, 0, occluders), wedges: make([]wedge, 0, wedges+wedges/8)}
	var h hull
	for _, b := range g.Brushes {
		h.build(b.Planes)
		s.addBrush(b, &h)
	}
	for _, m := range g.Meshes {
		s.addMesh(m)
	}
	return s
}

func (s *occluderSet) addBrush(b Brush, h *hull) {
	if len(h.edges) == 0 {
		return
	}
	o := occluder{bounds: boxAt(narrow(h.edges[0].ends[0])), first: int32(len(s.wedges)), id: b.ID, planes: b.Planes}
	for i := range h.edges {
		e := &h.edges[i]
		o.bounds.add(boxAt(narrow(e.ends[0])))
		o.bounds.add(boxAt(narrow(e.ends[1])))
		if w, ok := solidWedge(h.sides[e.sides[0]].normal, h.sides[e.sides[1]].normal, e.ends[0]); ok {
			s.wedges = append(s.wedges, w)
		}
	}
	size := o.bounds.hi.Sub(o.bounds.lo)
	o.area = max(size[0]*size[1], size[1]*size[2], size[2]*size[0])
	o.bounds = o.bounds.grown(2 * Skin * h.sharpness())
	s.add(o)
}

// sharpness bounds how far a corner moves when every side moves out by 1: no
// farther than it is from an inner point, over that point's depth.
func (h *hull) sharpness() float32 {
	if len(h.sides) == boxSides {
		return 1
	}
	var inner mgl64.Vec3
	for i := range h.edges {
		inner = inner.Add(h.edges[i].ends[0]).Add(h.edges[i].ends[1])
	}
	inner = vec.Scale(inner, 0.5/float64(len(h.edges)))
	depth, reach := float64(worldEdge), 0.0
	for i := range h.edges {
		e := &h.edges[i]
		depth = min(depth, -h.sides[e.sides[0]].distance(inner), -h.sides[e.sides[1]].distance(inner))
		reach = max(reach, axiality(e.ends[0].Sub(inner)), axiality(e.ends[1].Sub(inner)))
	}
	return float32(reach / max(depth, onPlane))
}

func (s *occluderSet) addMesh(m Mesh) {
	for i := 0; i+m.Width+1 < len(m.Points) && m.Width > 0; i++ {
		if (i+1)%m.Width == 0 {
			continue
		}
		a, b := widen(m.Points[i]), widen(m.Points[i+1])
		c, d := widen(m.Points[i+m.Width+1]), widen(m.Points[i+m.Width])
		if !s.addFacet(m.ID, a, b, c, d) {
			s.addFacet(m.ID, a, b, d)
			s.addFacet(m.ID, b, c, d)
		}
	}
}

// addFacet adds a triangle or quadrilateral if it is flat, convex and not a sliver.
func (s *occluderSet) addFacet(id int32, corners ...mgl64.Vec3) bool {
	last := len(corners) - 1
	normal := vec.Cross(corners[2].Sub(corners[0]), corners[last].Sub(corners[1]))
	doubleArea := length(normal)
	if !(doubleArea > 0) {
		return false
	}
	normal = vec.Scale(normal, 1/doubleArea)
	if twist := vec.Dot(normal, corners[1].Sub(corners[0])); twist > flatness || twist < -flatness {
		return false
	}
	face := planeThrough(normal, corners[0], 0)
	o := occluder{bounds: boxAt(narrow(corners[0])), first: int32(len(s.wedges)), id: id, area: float32(doubleArea / 2)}
	for i, at := range corners {
		in, out := at.Sub(corners[(i+last)%len(corners)]), corners[(i+1)%len(corners)].Sub(at)
		inLength, outLength := length(in), length(out)
		turn := vec.Dot(normal, vec.Cross(in, out))
		if !(turn > minWidth*max(inLength, outLength)) {
			s.wedges = s.wedges[:o.first]
			return false
		}
		outward := vec.Scale(vec.Cross(out, normal), 1/outLength)
		s.wedges = append(s.wedges, flatWedge(face, outward, at))
		// The skin moves a corner by at most 2 ÷ sin(its angle) skins.
		o.bounds.add(boxAt(narrow(at)).grown(float32(4 * Skin * inLength * outLength / turn)))
	}
	s.add(o)
	return true
}

// add completes o with the wedges appended since o.first.
func (s *occluderSet) add(o occluder) {
	o.end = int32(len(s.wedges))
	if len(s.occluders) == 0 {
		s.bounds = o.bounds
	}
	s.bounds.add(o.bounds)
	s.occluders = append(s.occluders, o)
}

// blocks reports whether o stops the line from a to b.
func (s *occluderSet) blocks(o *occluder, a, b mgl32.Vec3) bool {
	for i := o.first; i < o.end; i++ {
		if s.wedges[i].misses(a, b) {
			return false
		}
	}
	return true
}
