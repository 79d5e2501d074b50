package fog

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// A reach is the cells that a player can be in within some time. They are grouped
// as in the matrix, so that one look-up answers for a tile or a block of pairs.
type reach []tileCells

// tileCells are some of the cells from 64×tile to 64×tile+63.
type tileCells struct {
	tile  int
	cells uint64
	// The blocks of eight that have any, as masks over [matrix.Matrix.Occupied].
	asRows, asCols uint64
}

func (r reach) with(cells ...grid.CellID) reach {
	for _, cell := range cells {
		i := slices.IndexFunc(r, func(c tileCells) bool { return c.tile == int(cell/64) })
		if i < 0 {
			i, r = len(r), append(r, tileCells{tile: int(cell / 64)})
		}
		block := uint8(1) << (cell / 8 % 8)
		r[i].cells |= 1 << (cell % 64)
		r[i].asRows |= bitblock.Rows(block)
		r[i].asCols |= bitblock.Columns(block)
	}
	return r
}

func (r reach) size() (cells int) {
	for _, c := range r {
		cells += bits.OnesCount64(c.cells)
	}
	return cells
}

// maySee reports whether more than the Likely share of two reaches' pairs is visible.
func (f *Fog) maySee(a, b reach) bool {
	spare := 0
	if f.settings.Likely > 0 {
		spare = int(min(f.settings.Likely, 1) * float64(a.size()*b.size()))
	}
	for i := range a {
		for j := range b {
			row, col := &a[i], &b[j]
			if row.tile < col.tile {
				row, col = col, row
			}
			for blocks := f.matrix.Occupied(row.tile, col.tile) & row.asRows & col.asCols; blocks != 0; blocks &= blocks - 1 {
				r, c := bits.TrailingZeros64(blocks)/8, bits.TrailingZeros64(blocks)%8
				pairs := bitblock.Rows(uint8(row.cells>>(8*r))) & bitblock.Columns(uint8(col.cells>>(8*c)))
				if spare -= bits.OnesCount64(f.matrix.Block(8*row.tile+r, 8*col.tile+c, f.closed) & pairs); spare < 0 {
					return true
				}
			}
		}
	}
	return false
}

// cellsSee reports whether the eyes of two players' cells see each other. Those eyes are
// within a moment's run of the players, so a proof would nearly always be a waste of time.
func (f *Fog) cellsSee(a, b *subject) bool {
	return a.place.Covered() && f.matrix.EyesSee(a.cell, b.cell) && f.matrix.VisibleWith(a.cell, b.cell, f.closed)
}

// cellsHide reports whether the matrix hides every cell that b can show in from every
// cell that a can look from.
func (f *Fog) cellsHide(a, b *subject) bool {
	if !a.place.Covered() || f.matrix.VisibleWith(a.cell, b.cell, f.closed) {
		return false
	}
	view, figure := f.viewOf(a), f.figureOf(b, a)
	if len(view.cells) == 0 {
		f.findCells(view, a, geom.Box{}.Grown(a.camera()))
	}
	if len(figure.cells) == 0 {
		// A cell answers for players' bodies. The gun and the shadow lie in the body of a
		// player who stands a little further out, or on the floor below.
		p := &f.matrix.Grid.Player
		body, gun := p.Standing(), b.gunBox(figure.time)
		beyond := geom.Box{Min: gun.Min.Sub(body.Min), Max: gun.Max.Sub(body.Max)}
		spill := max(0, shadowRadius-p.HalfWidth)
		beyond.Add(&geom.Box{Min: mgl32.Vec3{-spill, -spill, -shadowReach - p.Bottom}, Max: mgl32.Vec3{spill, spill, 0}})
		f.findCells(figure, b, beyond)
	}
	return !f.maySee(view.cells, figure.cells)
}

// findCells fills in the cells that hold an outline's origins, moved by some offsets.
func (f *Fog) findCells(o *outline, s *subject, offsets geom.Box) {
	for i := range o.legs {
		leg := &o.legs[i]
		if f.cells = append(f.cells[:0], s.cell); i > 0 {
			f.cells = f.matrix.Grid.AppendWithin(f.cells[:0], leg.From.Min, leg.From.Max)
		}
		o.cells = o.cells.with(f.flood(leg.Plus(&offsets).Box)...)
	}
}

// flood returns the cells within a box that a player can get to from f.cells. The box
// may poke through a wall, and the cells behind that must be left out. A player passes
// only between cells that touch, and cells that touch see each other. So it spreads from
// the first cells along visible pairs.
func (f *Fog) flood(within geom.Box) []grid.CellID {
	reached := len(f.cells)
	f.cells = f.matrix.Grid.AppendWithin(f.cells, within.Min, within.Max)
	cells := f.cells
	for i := 0; i < reached; i++ {
		for j := reached; j < len(cells); j++ {
			if cells[i] == cells[j] || f.matrix.Visible(cells[i], cells[j]) {
				cells[reached], cells[j] = cells[j], cells[reached]
				reached++
			}
		}
	}
	return cells[:reached]
}
