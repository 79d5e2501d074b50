package geom

// Remains is what is left of some polygons as convex solids are taken out of them.
type Remains struct {
	Cutter
	Pieces []Piece

	crossing []int // the sides of the solid in hand that pass through the piece in hand
}

// Piece is a polygon with the box round it.
type Piece struct {
	Corners Polygon
	Bounds  Box
}

// Start makes one polygon all that remains.
func (r *Remains) Start(p Polygon) {
	r.Pieces = r.Pieces[:0]
	r.Add(p)
}

// Add adds a polygon to the pieces.
func (r *Remains) Add(p Polygon) { r.Pieces = append(r.Pieces, Piece{p, BoundsOf(p)}) }

// Touch reports whether any piece may reach into a box.
func (r *Remains) Touch(b *Box) bool {
	for i := range r.Pieces {
		if r.Pieces[i].Bounds.Touches(b) {
			return true
		}
	}
	return false
}

// Subtract takes out what lies behind all of some planes, or within tolerance of that. It leaves alone
// the pieces that do not reach into bounds.
func (r *Remains) Subtract(sides []HalfSpace, bounds *Box, tolerance float64) {
	for i := len(r.Pieces) - 1; i >= 0; i-- {
		if r.Pieces[i].Bounds.Touches(bounds) && r.addOutside(r.Pieces[i].Corners, sides, tolerance) {
			last := len(r.Pieces) - 1
			r.Pieces[i], r.Pieces = r.Pieces[last], r.Pieces[:last]
		}
	}
}

// addOutside adds the parts of a polygon that lie outside a solid. If none of it is inside, it adds
// nothing and returns false, so that the polygon can stay whole.
func (r *Remains) addOutside(p Polygon, sides []HalfSpace, tolerance float64) bool {
	r.crossing = r.crossing[:0]
	for i := range sides {
		if inFront, behind := sides[i].Sides(p, tolerance); inFront && !behind {
			return false
		} else if inFront {
			r.crossing = append(r.crossing, i)
		}
	}
	before := len(r.Pieces)
	for _, side := range r.crossing {
		var outside Polygon
		if outside, p = r.Split(p, &sides[side], tolerance); p == nil {
			r.Pieces = r.Pieces[:before]
			return false
		} else if outside != nil {
			r.Add(outside)
		}
	}
	return true
}
