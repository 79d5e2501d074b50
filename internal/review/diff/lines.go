package diff

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// compareLines counts the changed lines between eyes, and picks out the shortest and the
// longest. An edit can change millions, so it measures the lines to a tile of cells only if
// the tile's bounds allow one that is shorter or longer than the best so far.
func (c *comparison) compareLines(ctx context.Context) {
	cells := len(c.oldOf)
	tiles := slices.Repeat([]geom.Box{geom.EmptyBox()}, matrix.Tiles(cells))
	for cell, old := range c.steady {
		if old != unmatched {
			tiles[cell/matrix.TileCells].AddPoint(&c.after.Grid.Cells[cell].Eye)
		}
	}
	c.shortest, c.longestOpened, c.longestClosed = make([]Line, cells), make([]survey.LongLine, len(tiles)), make([]survey.LongLine, len(tiles))
	least := slices.Repeat([]float32{math.MaxFloat32}, cells)
	c.lines = compareSight(ctx, c.before, c.after, c.steady, layer{eyes: true}, func(from grid.CellID, tile int, to uint64, opened bool) {
		longest := &c.longestClosed[from/matrix.TileCells]
		if opened {
			longest = &c.longestOpened[from/matrix.TileCells]
		}
		if near, far := distances(c.after.Grid.Cells[from].Eye, &tiles[tile]); near >= least[from] && far <= longest.Units {
			return
		}
		for ; to != 0; to &= to - 1 {
			line := c.line(from, tile, to)
			length := line.Length()
			if length > longest.Units {
				*longest = survey.LongLine{Line: line, Units: length}
			}
			if length < least[from] {
				c.shortest[from], least[from] = Line{line, opened}, length
			}
		}
	})
}

// distances returns the least and the greatest distance from a point to a box.
func distances(p mgl32.Vec3, b *geom.Box) (near, far float32) {
	var nearest, farthest mgl32.Vec3
	for axis, x := range p {
		nearest[axis], farthest[axis] = max(b.Min[axis]-x, x-b.Max[axis], 0), max(x-b.Min[axis], b.Max[axis]-x)
	}
	return nearest.Len(), farthest.Len()
}

// line returns the first of the lines that a [visitor] is told of.
func (c *comparison) line(from grid.CellID, tile int, to uint64) survey.Line {
	cells := c.after.Grid.Cells
	return survey.Line{From: cells[from].Eye, To: cells[tile*matrix.TileCells+bits.TrailingZeros64(to)].Eye}
}

func longestOf(lines []survey.LongLine) (longest *survey.LongLine) {
	for i, line := range lines {
		if line.Units > 0 && (longest == nil || line.Units > longest.Units) {
			longest = &lines[i]
		}
	}
	return longest
}
