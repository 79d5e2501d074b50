package proof

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/matrix"
)

// portal is the cells that may look into a mirror, a screen or a warpzone, and the
// cells that it may show them. Each viewer is taken to see each shown cell, whichever
// doors are closed.
type portal struct{ viewers, shown CellSet }

func findPortals(proof *Proof, found []game.Portal, threads int) (portals []portal) {
	var windows []geom.Box
	for _, p := range found {
		windows = append(windows, p.Surface.Box, p.Shows.Box)
	}
	cells := proof.Viewers(windows, threads)
	var nested portal
	for i, p := range found {
		whole := portal{cells[2*i], cells[2*i+1]}
		switch {
		case p.Nests && len(found) > 1: // a line may go on through any other
			nested = portal{union(nested.viewers, whole.viewers), union(nested.shown, whole.shown)}
		case p.Surface.Normal == mgl32.Vec3{} || p.Shows.Normal == mgl32.Vec3{}:
			portals = append(portals, whole)
		default:
			viewers := byAngle(whole.viewers, p.Surface, func(cell int) geom.Box { return proof.Region(cell).Eyes })
			shown := byAngle(whole.shown, p.Shows, func(cell int) geom.Box { return proof.Region(cell).Bodies })
			for ring := range viewers {
				portals = append(portals, portal{viewers[ring], shown[ring]})
			}
		}
	}
	if nested.viewers != nil {
		portals = append(portals, nested)
	}
	return portals
}

// union returns the cells of both sets, in the memory of more. set may be nil.
func union(set, more CellSet) CellSet {
	for i := range set {
		more[i] |= set[i]
	}
	return more
}

// byAngle returns, for each ring, those of some cells whose boxes may be joined to
// a window by a line at an angle in that ring, and within its range.
func byAngle(cells CellSet, w game.Window, boxOf func(cell int) geom.Box) (sets [prover.RingCount]CellSet) {
	for ring := range sets {
		sets[ring] = make(CellSet, len(cells))
	}
	rings := prover.NewRings(prover.Window(w))
	for cell := range cells.All {
		box := boxOf(cell)
		for ring := range kernel.EachBit(rings.Of(&box)) {
			sets[ring].Add(cell)
		}
	}
	return sets
}

func (p *portal) joins(row, col int) bool {
	return p.viewers[row] != 0 && p.shown[col] != 0 || p.shown[row] != 0 && p.viewers[col] != 0
}

func joinsAny(portals []portal, row, col int) bool {
	return slices.ContainsFunc(portals, func(p portal) bool { return p.joins(row, col) })
}

// throughPortals returns the pairs of a tile that see each other through a portal.
func throughPortals(portals []portal, row, col int) (t matrix.Tile) {
	for _, p := range portals {
		addPairs(&t, p.viewers[row], p.shown[col])
		addPairs(&t, p.shown[row], p.viewers[col])
	}
	return t
}

// addPairs adds to a tile the pairs of some of its rows with some of its columns.
func addPairs(t *matrix.Tile, rows, cols uint64) {
	for rows != 0 && cols != 0 {
		group := bits.TrailingZeros64(rows) / 8
		var inBlock uint64 // a byte for each row
		for ; rows>>(8*group)&0xff != 0; rows &= rows - 1 {
			inBlock |= 0xff << (bits.TrailingZeros64(rows) % 8 * 8)
		}
		for block := range matrix.BlockCells {
			t[8*group+block] |= inBlock & bitblock.Columns(uint8(cols>>(8*block)))
		}
	}
}
