package geom

import (
	"math"
	"slices"
)

const (
	// BoxSides is the number of sides that a hull starts with: -x, +x, -y, +y, -z, +z.
	BoxSides = 6
)

// BoxNormals are the normals of a box's sides, in that order.
var BoxNormals = [BoxSides]XYZ{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {Z: -1}, {Z: 1}}

// BoxEdges is the number of a box's wedges.
const BoxEdges = 12

// SidesOfEdge gives the two sides that meet at each of a box's edges.
var SidesOfEdge = [BoxEdges][2]int32{
	{0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {2, 4}, {2, 5}, {3, 4}, {3, 5},
}

// Hull finds the edges of a brush. It is reused from brush to brush.
type Hull struct {
	Sides []Side
	Edges []edge
}

// Side is one of the planes that bound a Hull.
type Side struct {
	HalfSpace
	Plane  int  // index among the brush's planes, or -1
	isFace bool // set by faces

	// While a cut is made: the corner that it has made on this side so far.
	corner    XYZ
	hasCorner bool
}

type edge struct {
	From, To    XYZ
	Left, Right int32 // the sides that meet there
}

// Build starts from the box of the axial planes and cuts it with the rest. A
// brush with no volume gets no edges.
func (h *Hull) Build(planes []Plane) {
	h.Sides, h.Edges = h.Sides[:0], h.Edges[:0]
	for i := range BoxSides {
		h.Sides = append(h.Sides, Side{HalfSpace: HalfSpace{BoxNormals[i], WorldEdge}, Plane: -1})
	}
	for i, p := range planes {
		if s, ok := boxSide(&planes[i]); ok && float64(p.Dist) < h.Sides[s].Dist {
			h.Sides[s].Dist, h.Sides[s].Plane = float64(p.Dist), i
		}
	}
	h.addBoxEdges()
	for i, p := range planes {
		if _, ok := boxSide(&planes[i]); !ok {
			h.Cut(Side{HalfSpace: HalfSpaceOf(&p), Plane: i})
		}
	}
}

// Faces visits the sides that have an edge.
func (h *Hull) Faces(yield func(*Side) bool) {
	for i := range h.Edges {
		h.Sides[h.Edges[i].Left].isFace, h.Sides[h.Edges[i].Right].isFace = true, true
	}
	for i := range h.Sides {
		if h.Sides[i].isFace && !yield(&h.Sides[i]) {
			return
		}
	}
}

// Planes returns the planes of the faces, moved out by offset, in a fixed order.
func (h *Hull) Planes(offset float64) (planes []Plane) {
	for side := range h.Faces {
		var p Plane
		p.Set(side.Normal, XYZ{}, side.Dist+offset)
		planes = append(planes, p)
	}
	slices.SortFunc(planes, func(a, b Plane) int { return slices.Compare(a.Normal[:], b.Normal[:]) })
	return planes
}

// Inner returns a point inside h, which must have edges.
func (h *Hull) Inner() (sum XYZ) {
	for i := range h.Edges {
		sum = sum.Plus(h.Edges[i].From).Plus(h.Edges[i].To)
	}
	return sum.Times(0.5 / float64(len(h.Edges)))
}

// Bounds returns the box round h.
func (h *Hull) Bounds() Box {
	b := EmptyBox()
	for i := range h.Edges {
		b.AddAround(h.Edges[i].From, 0)
		b.AddAround(h.Edges[i].To, 0)
	}
	return b
}

// Start makes h a box.
func (h *Hull) Start(b *Box) {
	h.Sides, h.Edges = h.Sides[:0], h.Edges[:0]
	for i, dist := range [BoxSides]float32{-b.Min[0], b.Max[0], -b.Min[1], b.Max[1], -b.Min[2], b.Max[2]} {
		h.Sides = append(h.Sides, Side{HalfSpace: HalfSpace{BoxNormals[i], float64(dist)}, Plane: -1})
	}
	h.addBoxEdges()
}

// boxSide returns the side of a box that an axial plane is parallel to.
func boxSide(p *Plane) (side int, axial bool) {
	for axis, n := range p.Normal {
		if (n == 1 || n == -1) && p.Normal[(axis+1)%3] == 0 && p.Normal[(axis+2)%3] == 0 {
			return 2*axis + int(n+1)/2, true
		}
	}
	return 0, false
}

func (h *Hull) addBoxEdges() {
	var at [BoxSides]float64
	for s := range at {
		at[s] = float64(s%2*2-1) * h.Sides[s].Dist
	}
	if at[0] >= at[1] || at[2] >= at[3] || at[4] >= at[5] {
		return
	}
	for _, sides := range SidesOfEdge {
		var from, to [3]float64
		i, j := sides[0], sides[1]
		along := 3 - i/2 - j/2
		from[i/2], from[j/2], from[along] = at[i], at[j], at[2*along]
		to[i/2], to[j/2], to[along] = at[i], at[j], at[2*along+1]
		h.addEdge(XYZ{from[0], from[1], from[2]}, XYZ{to[0], to[1], to[2]}, i, j)
	}
}

// Cut removes the part of the hull that lies in front of s. Corners that lie on s are
// removed too and made anew, so that a side which the cut reduces to a line or a point
// is left with no edges.
func (h *Hull) Cut(s Side) {
	if !h.reachesPast(&s) {
		return
	}
	h.Sides = append(h.Sides, s)
	before, kept := len(h.Edges), 0
	for i := range before {
		e := &h.Edges[i]
		inner, outer, left, right := e.From, e.To, e.Left, e.Right
		in, out := s.Distance(inner), s.Distance(outer)
		if in > out {
			in, out, inner, outer = out, in, outer, inner
		}
		if !(in < -OnPlane) {
			continue
		}
		if out >= -OnPlane {
			outer = inner.Plus(outer.Minus(inner).Times(min(1, in/(in-out))))
			h.addCorner(left, outer)
			h.addCorner(right, outer)
		}
		h.Edges[kept] = edge{inner, outer, left, right}
		kept++
	}
	h.Edges = append(h.Edges[:kept], h.Edges[before:]...)
}

func (h *Hull) reachesPast(s *Side) bool {
	for i := range h.Edges {
		if e := &h.Edges[i]; !(s.Distance(e.From) <= OnPlane && s.Distance(e.To) <= OnPlane) {
			return true
		}
	}
	return false
}

func (h *Hull) addEdge(from, to XYZ, left, right int32) {
	h.Edges = append(h.Edges, edge{from, to, left, right})
}

// addCorner notes where the newest side crosses an older one. The second such
// corner completes the edge between the two.
func (h *Hull) addCorner(older int32, corner XYZ) {
	s := &h.Sides[older]
	if s.hasCorner {
		h.addEdge(s.corner, corner, older, int32(len(h.Sides)-1))
	}
	s.corner, s.hasCorner = corner, !s.hasCorner
}

// Sharpness bounds how far any corner moves when every side moves out by 1. Scaling
// the hull about an inner point by 1 + 1/depth moves every side at least that far, and
// moves a corner by its distance from the point, divided by depth.
func (h *Hull) Sharpness() float64 {
	if len(h.Sides) == BoxSides {
		return 1
	}
	inner := h.Inner()
	depth, reach := float64(WorldEdge), 0.0
	for i := range h.Sides {
		depth = min(depth, -h.Sides[i].Distance(inner))
	}
	for i := range h.Edges {
		from, to := h.Edges[i].From.Minus(inner), h.Edges[i].To.Minus(inner)
		reach = max(reach, from.Dot(from), to.Dot(to))
	}
	return math.Sqrt(reach) / max(depth, OnPlane)
}
