package raycast

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/sightgrid/sightgrid/internal/vec"
)

const (
	// worldEdge closes a brush that its own planes leave open. It is twice the
	// largest coordinate that map compilers allow.
	worldEdge = 1 << 17

	// onPlane is how near a corner may be to a plane and count as lying on it.
	// Map files round their planes to float32, so corners miss by about this much.
	onPlane = 1.0 / 128

	// boxSides is the number of sides that a hull starts with: -x, +x, -y, +y, -z, +z.
	boxSides = 6
)

// hull finds the edges of a brush. It is reused from brush to brush.
type hull struct {
	sides []side
	edges []edge
}

type side struct {
	normal mgl64.Vec3
	dist   float64
	plane  int // index among the brush's planes, or -1

	// While a cut is made: the corner that it has made on this side so far.
	corner    mgl64.Vec3
	hasCorner bool
}

type edge struct {
	ends  [2]mgl64.Vec3
	sides [2]int32
}

func (s *side) distance(p mgl64.Vec3) float64 { return vec.Dot(s.normal, p) - s.dist }

// RealSides reports which of a brush's planes carry a face. The others are
// bevels, which only touch the brush along an edge or at a corner.
func RealSides(planes []Plane) []bool {
	var h hull
	h.build(planes)
	isReal := make([]bool, len(planes))
	for _, e := range h.edges {
		for _, s := range e.sides {
			if plane := h.sides[s].plane; plane >= 0 {
				isReal[plane] = true
			}
		}
	}
	return isReal
}

// build starts from the box of the axial planes and cuts it with the rest. A
// brush with no volume gets no edges.
func (h *hull) build(planes []Plane) {
	h.sides, h.edges = h.sides[:0], h.edges[:0]
	for i := range boxSides {
		s := side{dist: worldEdge, plane: -1}
		s.normal[i/2] = float64(i%2*2 - 1)
		h.sides = append(h.sides, s)
	}
	for i, p := range planes {
		if s, ok := boxSide(p); ok && float64(p.Dist) < h.sides[s].dist {
			h.sides[s].dist, h.sides[s].plane = float64(p.Dist), i
		}
	}
	h.addBoxEdges()
	for i, p := range planes {
		if _, ok := boxSide(p); !ok {
			h.cut(side{normal: widen(p.Normal), dist: float64(p.Dist), plane: i})
		}
	}
}

// boxSide returns the side of a box that an axial plane is parallel to.
func boxSide(p Plane) (side int, axial bool) {
	for axis, n := range p.Normal {
		if (n == 1 || n == -1) && p.Normal[(axis+1)%3] == 0 && p.Normal[(axis+2)%3] == 0 {
			return 2*axis + int(n+1)/2, true
		}
	}
	return 0, false
}

func (h *hull) addBoxEdges() {
	var at [boxSides]float64
	for s := range at {
		at[s] = h.sides[s].normal[s/2] * h.sides[s].dist
	}
	if at[0] >= at[1] || at[2] >= at[3] || at[4] >= at[5] {
		return
	}
	for i := range int32(boxSides) {
		for j := i/2*2 + 2; j < boxSides; j++ {
			e := edge{sides: [2]int32{i, j}}
			along := 3 - i/2 - j/2
			for end := range int32(2) {
				e.ends[end][i/2], e.ends[end][j/2], e.ends[end][along] = at[i], at[j], at[2*along+end]
			}
			h.edges = append(h.edges, e)
		}
	}
}

// cut removes what lies in front of s. Corners on s go too and are made anew,
// so a side that s reduces to a line or a point loses all its edges.
func (h *hull) cut(s side) {
	if !h.reachesPast(&s) {
		return
	}
	h.sides = append(h.sides, s)
	before, kept := len(h.edges), 0
	for i := range before {
		e := h.edges[i]
		in, out := s.distance(e.ends[0]), s.distance(e.ends[1])
		if in > out {
			in, out, e.ends[0], e.ends[1] = out, in, e.ends[1], e.ends[0]
		}
		if !(in < -onPlane) {
			continue
		}
		if out >= -onPlane {
			e.ends[1] = vec.Lerp(e.ends[0], e.ends[1], min(1, in/(in-out)))
			h.addCorner(e.sides[0], e.ends[1])
			h.addCorner(e.sides[1], e.ends[1])
		}
		h.edges[kept] = e
		kept++
	}
	h.edges = append(h.edges[:kept], h.edges[before:]...)
}

func (h *hull) reachesPast(s *side) bool {
	for i := range h.edges {
		if ends := &h.edges[i].ends; !(s.distance(ends[0]) <= onPlane && s.distance(ends[1]) <= onPlane) {
			return true
		}
	}
	return false
}

// addCorner notes where the newest side crosses an older one. The second such
// corner completes the edge between the two.
func (h *hull) addCorner(older int32, corner mgl64.Vec3) {
	s := &h.sides[older]
	if s.hasCorner {
		h.edges = append(h.edges, edge{[2]mgl64.Vec3{s.corner, corner}, [2]int32{older, int32(len(h.sides) - 1)}})
	}
	s.corner, s.hasCorner = corner, !s.hasCorner
}
