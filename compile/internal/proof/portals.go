package proof

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/matrix"
)

// portal is the cells that may look into a mirror, a screen or a warpzone, and the
// cells that it may show them. Each viewer is taken to see each shown cell, whichever
// doors are closed.
type portal struct{ viewers, shown CellSet }

// A line leaves a portal at the angle to the normal at which it came, however the
// camera rolls. So a player who looks in from the side sees only players who are
// off to a side, and each portal is split into rings of that angle.
const (
	ringDegrees = 7.5
	rings       = 90 / ringDegrees
)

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
func byAngle(cells CellSet, w game.Window, boxOf func(cell int) geom.Box) (sets [rings]CellSet) {
	var least, most [rings]angle
	for ring := range sets {
		sets[ring] = make(CellSet, len(cells))
		from := float32(float32(ring) * ringDegrees)
		least[ring], most[ring] = angleOf(max(0, from-w.Tilt)), angleOf(from+ringDegrees+w.Tilt)
	}
	for cell := range cells.All {
		ways := geom.Box{Min: w.Max.Mul(-1), Max: w.Min.Mul(-1)}
		box := boxOf(cell)
		depths, offsets := spansOf(ways.Plus(&box), w.Normal)
		if depth, offset := max(depths[0], 0), offsets[0]; w.Range > 0 && float32(depth*depth)+float32(offset*offset) > float32(w.Range*w.Range) {
			continue
		}
		for ring := range sets {
			if _, past := least[ring].excess(depths, offsets); past >= -1 {
				if short, _ := most[ring].excess(depths, offsets); short <= 1 {
					sets[ring].Add(cell)
				}
			}
		}
	}
	return sets
}

// span is the least and the greatest of some lengths.
type span [2]float32

// spansOf bounds how far the points of a box lie along a normal, and away from it.
func spansOf(b geom.Box, normal mgl32.Vec3) (depths, offsets span) {
	centre, half := vec.Lerp(b.Min, b.Max, 0.5), vec.Scale(b.Size(), 0.5)
	aside := func(v mgl32.Vec3) float32 { return vec.Length(vec.Cross(v, normal)) }
	depth, thickness, offset := vec.Dot(centre, normal), vec.Dot(half, vec.Abs(normal)), aside(centre)
	x, y, z := half.Elem()
	radius := max(aside(half), aside(mgl32.Vec3{-x, y, z}), aside(mgl32.Vec3{x, -y, z}), aside(mgl32.Vec3{x, y, -z}))
	return span{depth - thickness, depth + thickness}, span{max(0, offset-radius), offset + radius}
}

// angle is from 0 to 180 degrees.
type angle struct{ sin, cos float32 }

// angleOf rounds, since the last bits of a sine differ between processors.
func angleOf(degrees float32) angle {
	sin, cos := math.Sincos(float64(degrees) * (math.Pi / 180))
	return angle{float32(math.Round(sin*(1<<20)) / (1 << 20)), float32(math.Round(cos*(1<<20)) / (1 << 20))}
}

// excess bounds how far some points lie outside the cone that has this angle to the normal.
func (a angle) excess(depths, offsets span) (least, most float32) {
	near, far := float32(offsets[0]*a.cos), float32(offsets[1]*a.cos)
	return min(near, far) - float32(depths[1]*a.sin), max(near, far) - float32(depths[0]*a.sin)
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
