package survey

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Line joins two eyes.
type Line struct {
	From mgl32.Vec3 `json:"from"`
	To   mgl32.Vec3 `json:"to"`
}

// String prints the line in full, as los reads it. Rounding could put it through a corner.
func (l Line) String() string { return say.CommaList(append(l.From[:], l.To[:]...)) }

// Length is in map units.
func (l Line) Length() float32 { return l.To.Sub(l.From).Len() }

// LongLine is a clear line and its length.
type LongLine struct {
	Line
	Units float32 `json:"length"`
}

// EyeBlocks visits the blocks of a tile in which any two floor cells see each other
// eye to eye, by their number in the tile. A file has no such bits for air cells.
func EyeBlocks(m *matrix.Matrix, row, col int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		floor, tile := len(m.Grid.Floor()), m.Tile(row, col, nil)
		for occupied := tile.Occupied(); occupied != 0; occupied &= occupied - 1 {
			i := bits.TrailingZeros64(occupied)
			r, c := row*8+i/8, col*8+i%8
			block := m.EyeBlock(r, c)
			if max(r, c) >= floor/matrix.BlockCells {
				block &= bitblock.Corner(floor-r*matrix.BlockCells, floor-c*matrix.BlockCells)
			}
			if block != 0 && !yield(i, block) {
				return
			}
		}
	}
}

// sight is what the eye-to-eye bits say of a matrix's floor.
type sight struct {
	cells    []grid.Cell
	seen     []int32    // for each cell, how many others it sees
	bounds   []ball     // round the eyes in each row of blocks
	farthest []LongLine // for each row of blocks, its longest line under the diagonal
}

type ball struct {
	middle mgl32.Vec3
	radius float32
}

func readSight(m *matrix.Matrix) *sight {
	s := &sight{cells: m.Grid.Floor()}
	for cells := range slices.Chunk(s.cells, matrix.BlockCells) {
		var eyes [matrix.BlockCells]mgl32.Vec3
		for i := range cells {
			eyes[i] = cells[i].Eye
		}
		box := geom.BoxAround(eyes[:len(cells)]...)
		s.bounds = append(s.bounds, ball{box.Min.Add(box.Max).Mul(0.5), box.Size().Len() / 2})
	}
	s.farthest, s.seen = make([]LongLine, len(s.bounds)), make([]int32, len(s.cells))

	var mutex sync.Mutex
	var counts [][]int32 // each thread's
	rows := matrix.Tiles(len(s.cells))
	parallel.Do(0, rows, func() func(int) {
		seen := make([]int32, rows*matrix.TileCells)
		mutex.Lock()
		defer mutex.Unlock()
		counts = append(counts, seen)
		return func(row int) { s.readRow(m, row, seen) }
	})
	for _, seen := range counts {
		for cell := range s.seen {
			s.seen[cell] += seen[cell]
		}
	}
	return s
}

func (s *sight) readRow(m *matrix.Matrix, row int, seen []int32) {
	for col := range row + 1 {
		// Most blocks are wholly visible, so those are counted by the block and added at the end.
		var wholeInRow, wholeInCol [8]int32
		inRow, inCol := seen[row*matrix.TileCells:][:matrix.TileCells], seen[col*matrix.TileCells:][:matrix.TileCells]
		if col == row { // a tile on the diagonal has each pair twice
			inCol = make([]int32, matrix.TileCells)
		}
		for i, block := range EyeBlocks(m, row, col) {
			r, c := i>>3&7, i&7
			if col == row && r == c {
				block &^= bitblock.Diagonal
			}
			if s.mayLengthen(row*8+r, col*8+c) {
				s.lengthen(row*8+r, col*8+c, block)
			}
			if block == math.MaxUint64 {
				wholeInRow[r]++
				wholeInCol[c]++
				continue
			}
			for n := range matrix.BlockCells {
				inRow[r*8+n] += int32(bits.OnesCount8(uint8(block >> (8 * n))))
				inCol[c*8+n] += int32(bits.OnesCount64(block & (bitblock.FirstColumn << n)))
			}
		}
		if wholeInRow == [8]int32{} {
			continue
		}
		for n := range matrix.TileCells {
			inRow[n] += matrix.BlockCells * wholeInRow[n/8]
			inCol[n] += matrix.BlockCells * wholeInCol[n/8]
		}
	}
}

// mayLengthen reports whether a block's cells lie far enough apart for a longer line
// than its row has so far.
func (s *sight) mayLengthen(row, col int) bool {
	a, b, best := &s.bounds[row], &s.bounds[col], s.farthest[row].Units
	return a.middle.Sub(b.middle).Len()+a.radius+b.radius > best
}

func (s *sight) lengthen(row, col int, block uint64) {
	for best := &s.farthest[row]; block != 0; block &= block - 1 {
		bit := bits.TrailingZeros64(block)
		if line := (Line{s.cells[row*8+bit/8].Eye, s.cells[col*8+bit%8].Eye}); line.Length() > best.Units {
			*best = LongLine{line, line.Length()}
		}
	}
}

// share returns how much of the rest of the floor sees a cell.
func (s *sight) share(cell grid.CellID) float64 {
	return float64(s.seen[cell]) / float64(max(len(s.cells)-1, 1))
}

// longest returns the longest line, and then long ones that run elsewhere. The next
// longest would only be its neighbours along the same corridor.
func (s *sight) longest(count int) []LongLine {
	candidates := slices.Clone(s.farthest)
	slices.SortStableFunc(candidates, func(a, b LongLine) int { return cmp.Compare(b.Units, a.Units) })
	lines := []LongLine{}
	for _, c := range candidates {
		if len(lines) == count || c.Units == 0 {
			break
		}
		if !slices.ContainsFunc(lines, func(l LongLine) bool { return l.passes(c.From) && l.passes(c.To) }) {
			lines = append(lines, c)
		}
	}
	return lines
}

// passes reports whether the line comes within [PlaceRadius] of a point.
func (l Line) passes(p mgl32.Vec3) bool {
	way := l.To.Sub(l.From)
	nearest := l.From.Add(way.Mul(mgl32.Clamp(p.Sub(l.From).Dot(way)/way.LenSqr(), 0, 1)))
	return nearest.Sub(p).Len() <= PlaceRadius
}
