package raycast

// touched returns a bit for each box that the sweep may touch, by separating axes.
func touched(g *boxGroup, s *sweep) (mask uint8) {
	tx, ty, tz := s.travel[0], s.travel[1], s.travel[2]
	ax, ay, az := abs(tx), abs(ty), abs(tz)
	for lane := range lanes {
		x, y, z := g.centre[0][lane]-s.centre[0], g.centre[1][lane]-s.centre[1], g.centre[2][lane]-s.centre[2]
		hx, hy, hz := g.half[0][lane]+s.half[0], g.half[1][lane]+s.half[1], g.half[2][lane]+s.half[2]
		apart := abs(x) > hx+ax || abs(y) > hy+ay || abs(z) > hz+az ||
			abs(x*ty-y*tx) > hx*ay+hy*ax || abs(y*tz-z*ty) > hy*az+hz*ay || abs(z*tx-x*tz) > hz*ax+hx*az
		mask |= bit[uint8](!apart) << lane
	}
	return mask
}
