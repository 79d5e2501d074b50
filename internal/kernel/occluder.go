package kernel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// Occluder is a brush, or one flat convex facet of a mesh.
type Occluder struct {
	Bounds     geom.Box     // of every point where its wedges can stop a line
	First, End int32        // its wedges
	ID         int32        // of its Brush or Mesh
	Area       float32      // roughly, from its broadest side
	IsBox      bool         // its wedges are then in the order of SidesOfEdge
	Planes     []geom.Plane // of a brush; nil for a facet
}

// OccluderSet is geometry taken apart into wedges.
type OccluderSet struct {
	Occluders []Occluder
	Wedges    []Wedge
	Bounds    geom.Box
}

// NewOccluderSet returns an empty set with room for so many occluders and wedges.
func NewOccluderSet(occluders, wedges int) OccluderSet {
	return OccluderSet{Occluders: make([]Occluder, 0, occluders), Wedges: make([]Wedge, 0, wedges), Bounds: geom.EmptyBox()}
}

// AddBrush adds the convex solid behind some planes. h must have been built from them.
// A solid with no volume is left out.
func (s *OccluderSet) AddBrush(id int32, planes []geom.Plane, h *geom.Hull) {
	if len(h.Edges) == 0 {
		return
	}
	o := Occluder{Bounds: geom.EmptyBox(), First: int32(len(s.Wedges)), ID: id, Planes: planes, IsBox: len(h.Sides) == geom.BoxSides}
	margin := float64(2 * geom.Skin * h.Sharpness())
	for i := range h.Edges {
		e := &h.Edges[i]
		o.Bounds.AddAround(e.From, margin)
		o.Bounds.AddAround(e.To, margin)
		if !s.newWedge().setSolid(h.Sides[e.Left].Normal, h.Sides[e.Right].Normal, e.From) {
			s.Wedges = s.Wedges[:len(s.Wedges)-1]
		}
	}
	size := geom.Widen(&o.Bounds.Max).Minus(geom.Widen(&o.Bounds.Min))
	o.Area = float32(max(size.X*size.Y, size.Y*size.Z, size.Z*size.X))
	s.Add(&o)
}

// AddMesh adds the facets of a surface whose points come in rows of some width.
func (s *OccluderSet) AddMesh(id int32, width int, points []mgl32.Vec3) {
	for i := 0; i+width+1 < len(points) && width > 0; i++ {
		if (i+1)%width == 0 {
			continue
		}
		a, b := geom.Widen(&points[i]), geom.Widen(&points[i+1])
		c, d := geom.Widen(&points[i+width+1]), geom.Widen(&points[i+width])
		if !s.AddFacet(id, a, b, c, d) {
			s.AddFacet(id, a, b, d)
			s.AddFacet(id, b, c, d)
		}
	}
}

// AddFacet adds a triangle or quadrilateral if it is flat, convex and not a sliver.
func (s *OccluderSet) AddFacet(id int32, corners ...geom.XYZ) bool {
	last := len(corners) - 1
	normal := corners[2].Minus(corners[0]).Cross(corners[last].Minus(corners[1]))
	doubleArea := normal.Length()
	normal = normal.Times(1 / doubleArea)
	if twist := normal.Dot(corners[1].Minus(corners[0])); !(math.Abs(twist) <= geom.Flatness) {
		return false
	}
	o := Occluder{Bounds: geom.EmptyBox(), First: int32(len(s.Wedges)), ID: id, Area: float32(doubleArea / 2)}
	at := corners[last]
	in := at.Minus(corners[last-1])
	inLength := in.Length()
	for _, next := range corners {
		out := next.Minus(at)
		outLength, turn := out.Length(), normal.Dot(in.Cross(out))
		if !(turn > geom.MinWidth*inLength && turn > geom.MinWidth*outLength) {
			s.Wedges = s.Wedges[:o.First]
			return false
		}
		w := s.newWedge()
		w.Face.Set(normal, corners[0], 0)
		w.Rim.Set(out.Cross(normal).Times(1/outLength), at, geom.Skin)
		w.opening = float32(math.Inf(-1))
		w.noteAxes()
		// The skin moves a corner by at most 2 ÷ sin(its angle) skins.
		o.Bounds.AddAround(at, 4*geom.Skin*inLength*outLength/turn)
		at, in, inLength = next, out, outLength
	}
	if tilt := math.Abs(normal.Z); tilt > 0.5 && tilt < 1 {
		s.addLids(&o.Bounds)
	}
	s.Add(&o)
	return true
}

// addLids adds the top and bottom of a facet's bounds as two more wedges, each opened
// out into a half-space. They block no line that the facet lets through, and only save
// work. A tilted facet's plane cuts through distant boxes, so without lids every facet
// of a bumpy floor would stay in doubt for all the lines that pass over it.
func (s *OccluderSet) addLids(bounds *geom.Box) {
	opening := float32(math.Inf(1))
	s.Wedges = append(s.Wedges,
		Wedge{Face: geom.Plane{Normal: mgl32.Vec3{0, 0, 1}, Dist: bounds.Max[2]}, opening: opening},
		Wedge{Face: geom.Plane{Normal: mgl32.Vec3{0, 0, -1}, Dist: -bounds.Min[2]}, opening: opening})
}

func (s *OccluderSet) newWedge() *Wedge {
	s.Wedges = append(s.Wedges, Wedge{})
	return &s.Wedges[len(s.Wedges)-1]
}

// Add completes o with the wedges appended since o.first.
func (s *OccluderSet) Add(o *Occluder) {
	o.End = int32(len(s.Wedges))
	s.Bounds.Add(&o.Bounds)
	s.Occluders = append(s.Occluders, *o)
}

// Blocks reports whether o stops the line from a to b.
func (s *OccluderSet) Blocks(o *Occluder, a, b *mgl32.Vec3) bool {
	for i := o.First; i < o.End; i++ {
		if s.Wedges[i].misses(a, b) {
			return false
		}
	}
	return true
}

// AppendDoubts appends all of o's wedges, under the number that it has in the list.
func (o *Occluder) AppendDoubts(doubts []Doubt, number int32) []Doubt {
	for w := o.First; w < o.End; w++ {
		doubts = append(doubts, Doubt{w, number})
	}
	return doubts
}
