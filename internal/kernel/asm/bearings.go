package main

// Offsets in package kernel's structs.
const (
	planeDist    = 3 * floatSize
	wedgeRim     = 4 * floatSize
	wedgeOpening = 8 * floatSize
	wedgeAxes    = 9 * floatSize
	wedgeSize    = 10 * floatSize
	boxHalf      = 3 * groupSize
)

const minHeight = 1e-20

// A plane measures points and boxes. It rounds as geom.Plane's Distance and Reach do,
// unless its arithmetic fuses.
type plane struct {
	at         address
	arithmetic arithmetic
	// axis is nil for most planes. For one whose normal is a unit along an axis, it is
	// that axis counted from 1, and the terms of the other two are left out.
	axis word
}

// alongAxis moves each group's address from its x to its coordinate along the plane's axis.
func (p plane) alongAxis(g groups) (moved groups, normal vector) {
	offset := m.shift(p.axis, 2) // in eights of bytes, the most by which amd64 scales an index
	for _, group := range g {
		moved = append(moved, m.indexed(group.plus(-groupSize), offset, groupSize>>2))
	}
	return moved, broadcast(m.indexed(p.at.plus(-floatSize), p.axis, floatSize))
}

func (p plane) addTerm(sum, factor, v vector) vector {
	if sum == nil {
		return mul(factor, v)
	}
	return p.arithmetic(opAdd, sum, factor, v)
}

// span returns the plane's distance to some points, or to the centres of some boxes. For
// boxes it also returns by how much that distance varies within each.
func (p plane) span(g groups, areBoxes bool) (centre, reach vector) {
	if p.axis != nil {
		moved, normal := p.alongAxis(g)
		if centre = mul(normal, moved.load(0)); areBoxes {
			reach = moved.load(boxHalf)
		}
	} else {
		for axis := range 3 {
			normal := broadcast(p.at.plus(axis * floatSize))
			if centre = p.addTerm(centre, normal, g.load(axis*groupSize)); areBoxes {
				reach = p.addTerm(reach, abs(normal), g.load(boxHalf+axis*groupSize))
			}
		}
	}
	return sub(centre, broadcast(p.at.plus(planeDist))), reach
}

type wedge struct {
	face, rim plane
	opening   address
}

// slantedWedge is right for any wedge.
func slantedWedge(at address, a arithmetic) wedge {
	return wedge{plane{at: at, arithmetic: a}, plane{at: at.plus(wedgeRim), arithmetic: a}, at.plus(wedgeOpening)}
}

// withWedge writes its body twice. The second copy is for a wedge whose planes both face
// along axes, as nine in ten of the proof's do.
func withWedge(at address, a arithmetic, body func(wedge)) {
	w, faceAxis := slantedWedge(at, a), m.loadUnsigned(at.plus(wedgeAxes), 1)
	m.ifZero(faceAxis, func() { body(w) }, func() {
		w.face.axis, w.rim.axis = faceAxis, m.loadUnsigned(at.plus(wedgeAxes+1), 1)
		body(w)
	})
}

// boxBearings is the twin of the type in package kernel. Its sets of boxes are flags.
type boxBearings struct{ least, most, above, beside, inside vector }

// measureBoxes leaves least and inside out, unless they are wanted. The steps come in
// the order that needs the fewest registers.
func (w wedge) measureBoxes(g groups, wantLeast bool) (b boxBearings) {
	overhang, overhangReach := w.rim.span(g, true)
	if b.most = add(overhang, overhangReach); wantLeast {
		b.least = sub(overhang, overhangReach)
	}
	height, reach := w.face.span(g, true)
	var below vector
	for i := range height {
		one := func(v vector) vector { return vector{v[i]} }
		h, r := one(height), one(reach)
		size := abs(h)
		far, near := add(size, r), apply(opMax, sub(size, r), splat(minHeight))
		b.most[i] = div(one(b.most), bySign(one(b.most), far, near))[0]
		if wantLeast {
			b.least[i] = div(one(b.least), bySign(one(b.least), near, far))[0]
		}
		below, b.above = append(below, atMost(h, r)...), append(b.above, greater(h, negate(r))...)
	}
	opening := broadcast(w.opening)
	if b.beside = both(below, greater(b.most, opening)); wantLeast {
		b.inside = both(below, atMost(b.least, opening))
	}
	return b
}

// measurePoints is the twin of pointBearings.measure.
func (w wedge) measurePoints(g groups) (slope, above, outside vector) {
	height, _ := w.face.span(g, false)
	overhang, _ := w.rim.span(g, false)
	slope, above = div(overhang, add(abs(height), splat(minHeight))), greater(height, splat(0))
	return slope, above, either(above, greater(slope, broadcast(w.opening)))
}
