package diff

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/matrix"
)

// lineCounts is the sight lines that opened and closed, by cell of the new
// matrix. A line counts at both its ends.
type lineCounts struct{ opened, closed []int32 }

func newLineCounts(cells int) lineCounts {
	padded := matrix.Tiles(cells) * matrix.TileCells
	return lineCounts{make([]int32, cells, padded), make([]int32, cells, padded)}
}

func (c lineCounts) totals() (opened, closed int64) {
	return survey.Sum(c.opened) / 2, survey.Sum(c.closed) / 2
}

// layer chooses among a matrix's bits. The zero value is "may see", with the doors open.
type layer struct {
	eyes   bool
	closed *matrix.DoorSet
}

// visitor, unless it is nil, is told of the lines that changed from a cell of the new matrix
// to the cells before it. to has a bit for each cell of a tile. Calls overlap only if their
// from lie in different tiles.
type visitor func(from grid.CellID, tile int, to uint64, opened bool)

// compareSight counts the lines that differ between cells that both matrices have.
// oldOf may stop short of the last cell. The counts are incomplete if ctx ends.
func compareSight(ctx context.Context, before, after *matrix.Matrix, oldOf []grid.CellID, l layer, visit visitor) lineCounts {
	groups := groupByTile(oldOf)
	var mutex sync.Mutex
	var parts []lineCounts // each thread's
	parallel.Do(0, len(groups), func() func(int) {
		c := comparer{groups, newStripe(before, l), newStripe(after, l), newLineCounts(len(oldOf)), visit}
		mutex.Lock()
		defer mutex.Unlock()
		parts = append(parts, c.lineCounts)
		return func(row int) {
			if ctx.Err() == nil {
				c.compareRow(row)
			}
		}
	})
	total := parts[0]
	for _, part := range parts[1:] {
		for cell := range oldOf {
			total.opened[cell] += part.opened[cell]
			total.closed[cell] += part.closed[cell]
		}
	}
	return total
}

// group is the cells of one tile of the new matrix, as each matrix numbers
// them. Those that the old matrix lacks are unmatched in both lists.
type group struct {
	before, after []grid.CellID
	oldTiles      []int
}

func groupByTile(oldOf []grid.CellID) (groups []group) {
	for before := range slices.Chunk(oldOf, matrix.TileCells) {
		after := slices.Clone(before)
		for i := range after {
			if before[i] != unmatched {
				after[i] = grid.CellID(len(groups)*matrix.TileCells + i)
			}
		}
		groups = append(groups, group{before, after, tilesOf(nil, before)})
	}
	return groups
}

type comparer struct {
	groups        []group
	before, after *stripe
	lineCounts
	visit visitor
}

// compareRow compares a tile row of the new matrix, up to the diagonal.
func (c *comparer) compareRow(row int) {
	c.before.reset(c.groups[row].before)
	c.after.reset(c.groups[row].after)
	for col, g := range slices.Backward(c.groups[:row+1]) { // so that near lines come first
		anyVisible := c.after.sees(col)
		for _, old := range g.oldTiles {
			anyVisible = c.before.sees(old) || anyVisible
		}
		if !anyVisible {
			continue
		}
		var opened, closed square
		for i := range g.before {
			was, is := c.before.word(g.before[i]), c.after.word(g.after[i])
			opened[i], closed[i] = is&^was, was&^is
		}
		c.countLines(c.opened, &opened, row, col, true)
		c.countLines(c.closed, &closed, row, col, false)
	}
}

// countLines adds lines, which has a word for each cell of tile col and a bit
// for each cell of tile row, to the counts of both.
func (c *comparer) countLines(counts []int32, lines *square, row, col int, opened bool) {
	if *lines == (square{}) {
		return
	}
	add := func(tile int) {
		sums := counts[tile*matrix.TileCells : (tile+1)*matrix.TileCells]
		for i, word := range lines {
			sums[i] += int32(bits.OnesCount64(word))
		}
	}
	add(col)
	if row != col {
		bitblock.TransposeSquare(lines)
		add(row)
	}
	for i := 0; c.visit != nil && i < len(lines); i++ {
		if row == col { // a tile on the diagonal has each line twice
			lines[i] &= 1<<i - 1
		}
		if lines[i] != 0 {
			c.visit(grid.CellID(row*matrix.TileCells+i), col, lines[i], opened)
		}
	}
}
