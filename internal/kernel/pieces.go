package kernel

import (
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// SetOctants cuts a box in half along each axis, and puts the pieces, grown by slack, in
// the lanes. Bit a of a lane's number is set if it has the upper half along axis a.
func (g *BoxGroup) SetOctants(b *geom.Box, slack float32) {
	var lo, hi [3]float32
	for axis := range lo {
		quarter := float32((b.Max[axis] - b.Min[axis]) / 4)
		lo[axis], hi[axis] = b.Min[axis]+quarter, b.Max[axis]-quarter
		h, size := &g.Half[axis], quarter+slack
		h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7] = size, size, size, size, size, size, size, size
	}
	x, y, z := &g.Centre[0], &g.Centre[1], &g.Centre[2]
	x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7] = lo[0], hi[0], lo[0], hi[0], lo[0], hi[0], lo[0], hi[0]
	y[0], y[1], y[2], y[3], y[4], y[5], y[6], y[7] = lo[1], lo[1], hi[1], hi[1], lo[1], lo[1], hi[1], hi[1]
	z[0], z[1], z[2], z[3], z[4], z[5], z[6], z[7] = lo[2], lo[2], lo[2], lo[2], hi[2], hi[2], hi[2], hi[2]
}

// pastEdgeGo returns the pairs of boxes whose lines can miss a wedge only by passing its
// edge, all in the same direction. rowAbove is the pairs whose lines start in front of
// the wedge's first face. It is for one block what [KeepStops] finds for a tile.
func pastEdgeGo(w *Wedge, rows, cols *BoxGroup) (pairs, rowAbove uint64) {
	var r, c boxBearings
	r.measure(w, rows)
	c.measure(w, cols)
	_, same := sides(&r, &c)
	return ^same &^ bitblock.Rows(r.above&r.beside), bitblock.Rows(r.above)
}
