package geom

import "math"

// Polygon is the corners of a flat convex shape, in order round it.
type Polygon []XYZ

// BoundsOf returns the box round some points.
func BoundsOf(points []XYZ) Box {
	b := EmptyBox()
	for _, p := range points {
		b.AddAround(p, 0)
	}
	return b
}

// Area returns the area of p.
func (p Polygon) Area() float64 {
	var sum XYZ
	for i := 2; i < len(p); i++ {
		sum = sum.Plus(p[i-1].Minus(p[0]).Cross(p[i].Minus(p[0])))
	}
	return sum.Length() / 2
}

// Width returns how wide p is across its narrowest way. normal is that of its plane.
func (p Polygon) Width(normal XYZ) float64 {
	width, from := math.Inf(1), p[len(p)-1]
	for _, to := range p {
		across := HalfSpace{Normal: to.Minus(from).Cross(normal)}
		if least, most := across.Span(p); most-least < float64(width*across.Normal.Length()) {
			width = (most - least) / across.Normal.Length()
		}
		from = to
	}
	return width
}

// Cutter splits polygons. The pieces lie in its memory until it is reset.
type Cutter struct{ corners []XYZ }

// Reset lets the cutter reuse the memory of all its pieces.
func (c *Cutter) Reset() { c.corners = c.corners[:0] }

// reserve returns an empty polygon with room for so many corners.
func (c *Cutter) reserve(corners int) Polygon {
	if len(c.corners)+corners > cap(c.corners) {
		c.corners = make([]XYZ, 0, max(1024, 2*cap(c.corners), corners))
	}
	start := len(c.corners)
	c.corners = c.corners[:start+corners]
	return c.corners[start : start : start+corners]
}

// Split returns the parts of p in front of a plane and behind it. A polygon that
// passes the plane by no more than tolerance is left whole, so that walls which
// meet exactly leave no slivers. One that lies in the plane is behind it.
func (c *Cutter) Split(p Polygon, plane *HalfSpace, tolerance float64) (front, back Polygon) {
	switch inFront, behind := plane.Sides(p, tolerance); {
	case !inFront:
		return nil, p
	case !behind:
		return p, nil
	}
	// Each corner and each crossing is written to both parts, and kept by counting it. The processor
	// could not predict the branches that this saves.
	room := 2*len(p) + 1
	both := c.reserve(2 * room)[:2*room]
	front, back = both[:room], both[room:]
	from, fronts, backs := p[len(p)-1], 0, 0
	before := plane.Distance(from)
	for _, to := range p {
		after := plane.Distance(to)
		inFront := count(after > 0)
		crosses, crossing := inFront^count(before > 0), from.Plus(to.Minus(from).Times(before/(before-after)))
		front[fronts], back[backs] = crossing, crossing
		fronts, backs = fronts+crosses, backs+crosses
		front[fronts], back[backs] = to, to
		fronts, backs = fronts+inFront, backs+1-inFront
		from, before = to, after
	}
	copy(both[fronts:], back[:backs])
	c.corners = c.corners[:len(c.corners)-len(both)+fronts+backs]
	return both[:fronts:fronts], both[fronts : fronts+backs : fronts+backs]
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Within returns the part of p that is behind all the planes, or nil.
func (c *Cutter) Within(p Polygon, planes []HalfSpace, tolerance float64) Polygon {
	for i := 0; i < len(planes) && p != nil; i++ {
		_, p = c.Split(p, &planes[i], tolerance)
	}
	return p
}

// Moved returns a copy of p at an offset.
func (c *Cutter) Moved(p Polygon, by XYZ) Polygon {
	to := c.reserve(len(p))
	for _, corner := range p {
		to = append(to, corner.Plus(by))
	}
	return to
}

// Across returns a polygon in a plane that reaches right across a box: the box's
// shadow on it, along the axis that the plane most nearly faces.
func (c *Cutter) Across(plane *HalfSpace, b *Box) Polygon {
	n, axis := [3]float64{plane.Normal.X, plane.Normal.Y, plane.Normal.Z}, 0
	for math.Abs(n[axis]) != plane.Normal.LongestSide() {
		axis++
	}
	u, v := (axis+1)%3, (axis+2)%3
	p := c.reserve(4)
	for _, corner := range [...][2]float32{{b.Min[u], b.Min[v]}, {b.Max[u], b.Min[v]}, {b.Max[u], b.Max[v]}, {b.Min[u], b.Max[v]}} {
		var at [3]float64
		at[u], at[v] = float64(corner[0]), float64(corner[1])
		at[axis] = (plane.Dist - float64(n[u]*at[u]) - float64(n[v]*at[v])) / n[axis]
		p = append(p, XYZ{at[0], at[1], at[2]})
	}
	return p
}
