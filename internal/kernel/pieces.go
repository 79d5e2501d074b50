package kernel

import (
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// SetOctants cuts a box in half along each axis, and puts the pieces, grown by slack, in
// the lanes. Bit a of a lane's number is set if it has the upper half along axis a.
func (g *BoxGroup) SetOctants(b *geom.Box, slack float32) {
	quarter := vec.Scale(b.Size(), 0.25)
	lo, hi := b.Min.Add(quarter), b.Max.Sub(quarter)
	g.Centre[0] = [Lanes]float32{lo[0], hi[0], lo[0], hi[0], lo[0], hi[0], lo[0], hi[0]}
	g.Centre[1] = [Lanes]float32{lo[1], lo[1], hi[1], hi[1], lo[1], lo[1], hi[1], hi[1]}
	g.Centre[2] = [Lanes]float32{lo[2], lo[2], lo[2], lo[2], hi[2], hi[2], hi[2], hi[2]}
	for axis, size := range quarter {
		h := size + slack
		g.Half[axis] = [Lanes]float32{h, h, h, h, h, h, h, h}
	}
}

// PastEdge returns the pairs of boxes whose lines can miss a wedge only by passing its
// edge, all in the same direction. rowAbove is the pairs whose lines start in front of
// the wedge's first face. It is for one block what [KeepStops] finds for a tile.
func PastEdge(w *Wedge, rows, cols *BoxGroup) (pairs, rowAbove uint64) {
	var r, c boxBearings
	r.measure(w, rows)
	c.measure(w, cols)
	_, same := sides(&r, &c)
	return ^same &^ bitblock.Rows(r.above&r.beside), bitblock.Rows(r.above)
}
