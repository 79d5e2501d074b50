package raycast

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

var boxNormals = [boxSides]xyz{{x: -1}, {x: 1}, {y: -1}, {y: 1}, {z: -1}, {z: 1}}

// boxEdges is the number of a box's wedges.
const boxEdges = 12

// sidesOfEdge gives the two sides that meet at each of a box's edges.
var sidesOfEdge = [boxEdges][2]int32{
	{0, 2}, {0, 3}, {0, 4}, {0, 5}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {2, 4}, {2, 5}, {3, 4}, {3, 5},
}

// hull finds the edges of a brush. It is reused from brush to brush.
type hull struct {
	sides []side
	edges []edge
}

type side struct {
	normal xyz
	dist   float64
	plane  int // index among the brush's planes, or -1

	// While a cut is made: the corner that it has made on this side so far.
	corner    xyz
	hasCorner bool
}

type edge struct {
	from, to    xyz
	left, right int32 // the sides that meet there
}

func (s *side) distance(p xyz) float64 { return s.normal.dot(p) - s.dist }

// RealSides reports which of a brush's planes carry a face. The others are
// bevels, which only touch the brush along an edge or at a corner.
func RealSides(planes []Plane) []bool {
	var h hull
	h.build(planes)
	isReal := make([]bool, len(planes))
	for _, e := range h.edges {
		for _, s := range [2]int32{e.left, e.right} {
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
		h.sides = append(h.sides, side{normal: boxNormals[i], dist: worldEdge, plane: -1})
	}
	for i, p := range planes {
		if s, ok := boxSide(&planes[i]); ok && float64(p.Dist) < h.sides[s].dist {
			h.sides[s].dist, h.sides[s].plane = float64(p.Dist), i
		}
	}
	h.addBoxEdges()
	for i, p := range planes {
		if _, ok := boxSide(&planes[i]); !ok {
			h.cut(side{normal: widen(&planes[i].Normal), dist: float64(p.Dist), plane: i})
		}
	}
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

func (h *hull) addBoxEdges() {
	var at [boxSides]float64
	for s := range at {
		at[s] = float64(s%2*2-1) * h.sides[s].dist
	}
	if at[0] >= at[1] || at[2] >= at[3] || at[4] >= at[5] {
		return
	}
	for _, sides := range sidesOfEdge {
		var from, to [3]float64
		i, j := sides[0], sides[1]
		along := 3 - i/2 - j/2
		from[i/2], from[j/2], from[along] = at[i], at[j], at[2*along]
		to[i/2], to[j/2], to[along] = at[i], at[j], at[2*along+1]
		h.addEdge(xyz{from[0], from[1], from[2]}, xyz{to[0], to[1], to[2]}, i, j)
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
		e := &h.edges[i]
		inner, outer, left, right := e.from, e.to, e.left, e.right
		in, out := s.distance(inner), s.distance(outer)
		if in > out {
			in, out, inner, outer = out, in, outer, inner
		}
		if !(in < -onPlane) {
			continue
		}
		if out >= -onPlane {
			outer = inner.plus(outer.minus(inner).times(min(1, in/(in-out))))
			h.addCorner(left, outer)
			h.addCorner(right, outer)
		}
		h.edges[kept] = edge{inner, outer, left, right}
		kept++
	}
	h.edges = append(h.edges[:kept], h.edges[before:]...)
}

func (h *hull) reachesPast(s *side) bool {
	for i := range h.edges {
		if e := &h.edges[i]; !(s.distance(e.from) <= onPlane && s.distance(e.to) <= onPlane) {
			return true
		}
	}
	return false
}

func (h *hull) addEdge(from, to xyz, left, right int32) {
	h.edges = append(h.edges, edge{from, to, left, right})
}

// addCorner notes where the newest side crosses an older one. The second such
// corner completes the edge between the two.
func (h *hull) addCorner(older int32, corner xyz) {
	s := &h.sides[older]
	if s.hasCorner {
		h.addEdge(s.corner, corner, older, int32(len(h.sides)-1))
	}
	s.corner, s.hasCorner = corner, !s.hasCorner
}
