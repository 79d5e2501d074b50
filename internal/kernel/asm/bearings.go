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
	// axis is nil for a slanted plane. For one whose normal is a unit along an axis, it is
	// floatSize times that axis, counted from 1. The terms of the other two are left out.
	axis word
}

// alongAxis moves each group's address from its x to its coordinate along the plane's axis.
func (p plane) alongAxis(g groups) (moved groups, normal vector) {
	for _, group := range g {
		moved = append(moved, m.indexed(group.plus(-groupSize), p.axis, lanes))
	}
	return moved, broadcast(m.indexed(p.at.plus(-floatSize), p.axis, 1))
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

// withWedge writes its body twice. The second copy is for an axial wedge, whose planes both
// face along axes. Nine in ten of those that the proof tests are axial.
func withWedge(at address, a arithmetic, body func(wedge)) {
	w := wedge{plane{at: at, arithmetic: a}, plane{at: at.plus(wedgeRim), arithmetic: a}, at.plus(wedgeOpening)}
	faceAxis := m.loadUnsigned(at.plus(wedgeAxes), 1)
	m.ifZero(faceAxis, func() { body(w) }, func() {
		w.face.axis, w.rim.axis = m.shift(faceAxis, 2), m.shift(m.loadUnsigned(at.plus(wedgeAxes+1), 1), 2)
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
	opening := broadcast(w.opening)
	findSides := func(i int, below vector) {
		if b.beside = append(b.beside, both(below, greater(b.most.only(i), opening))...); wantLeast {
			b.inside = append(b.inside, both(below, atMost(b.least.only(i), opening))...)
		}
	}
	for i := range height {
		h, r := height.only(i), reach.only(i)
		size := abs(h)
		far, near := add(size, r), apply(opMax, sub(size, r), splat(minHeight))
		below := atMost(h, r)
		b.above = append(b.above, greater(h, negate(r))...)
		// An axial wedge's opening is zero or infinite. Dividing by a positive height cannot
		// take a number past either, so the sides need not wait for the slow divisions.
		if w.face.axis != nil {
			findSides(i, below)
		}
		if b.most[i] = div(b.most.only(i), bySign(b.most.only(i), far, near))[0]; wantLeast {
			b.least[i] = div(b.least.only(i), bySign(b.least.only(i), near, far))[0]
		}
		if w.face.axis == nil {
			findSides(i, below)
		}
	}
	return b
}

// measurePoints is the twin of pointBearings.measure.
func (w wedge) measurePoints(g groups) (slope, above, outside vector) {
	height, _ := w.face.span(g, false)
	overhang, _ := w.rim.span(g, false)
	slope, above = div(overhang, add(abs(height), splat(minHeight))), greater(height, splat(0))
	beyond := slope
	if w.face.axis != nil { // as in measureBoxes
		beyond = overhang
	}
	return slope, above, either(above, greater(beyond, broadcast(w.opening)))
}
