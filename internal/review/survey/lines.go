package survey

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// Line joins an eye to what it sees, which is usually another eye.
type Line struct {
	From mgl32.Vec3 `json:"from"`
	To   mgl32.Vec3 `json:"to"`
}

// String prints the line in full, as los reads it. Rounding could put it through a corner.
func (l Line) String() string { return say.CommaList(append(l.From[:], l.To[:]...)) }

// Length is in map units.
func (l Line) Length() float32 { return l.To.Sub(l.From).Len() }

// RunsAlong reports whether both of the line's ends lie within [PlaceRadius] of another.
func (l Line) RunsAlong(other Line) bool { return other.passes(l.From) && other.passes(l.To) }

func (l Line) passes(p mgl32.Vec3) bool {
	way := l.To.Sub(l.From)
	nearest := l.From.Add(way.Mul(mgl32.Clamp(p.Sub(l.From).Dot(way)/way.LenSqr(), 0, 1)))
	return nearest.Sub(p).Len() <= PlaceRadius
}

// LongLine is a clear line and its length.
type LongLine struct {
	Line
	Units float32 `json:"length"`
}

// NamedLine is a line that the report speaks of.
type NamedLine struct {
	Name string `json:"name"`
	Line
}

// Lines returns the report's lines: the longest, and then up to a hundred between spawn
// points that see each other.
func (s *Survey) Lines() (lines []NamedLine) {
	for _, l := range s.Longest() {
		lines = append(lines, NamedLine{"A sight line of " + say.Units(l.Units), l.Line})
	}
	pairs, _ := s.Spawns.Pairs(s.Spawns.See)
	for _, pair := range pairs[:min(len(pairs), 100)] {
		lines = append(lines, NamedLine{fmt.Sprintf("%s sees %s", Label(pair.A), Label(pair.B)), pair.Line})
	}
	return lines
}

// LongestFrom returns the longest clear line from a floor cell's eye to another's. It has
// no length if the cell sees none.
func (s *Survey) LongestFrom(cell grid.CellID) LongLine {
	line := Line{s.Matrix.Grid.Cells[cell].Eye, s.Matrix.Grid.Cells[s.farthest()[cell]].Eye}
	return LongLine{line, line.Length()}
}

// Longest returns the longest line, and then a few long ones that run elsewhere. The next
// longest would only be its neighbours along the same corridor.
func (s *Survey) Longest() []LongLine {
	candidates := make([]LongLine, len(s.Seen))
	for cell := range candidates {
		candidates[cell] = s.LongestFrom(grid.CellID(cell))
	}
	slices.SortStableFunc(candidates, func(a, b LongLine) int { return cmp.Compare(b.Units, a.Units) })
	lines := []LongLine{}
	for _, c := range candidates {
		if len(lines) == notable || c.Units == 0 {
			break
		}
		if !slices.ContainsFunc(lines, func(l LongLine) bool { return c.RunsAlong(l.Line) }) {
			lines = append(lines, c)
		}
	}
	return lines
}

// ball holds the eyes of a run of cells.
type ball struct {
	middle mgl32.Vec3
	radius float32
}

// reach is at least the length of any line between two balls.
func (b *ball) reach(other *ball) float32 {
	return b.middle.Sub(other.middle).Len() + b.radius + other.radius
}

func ballsRound(eyes []mgl32.Vec3, each int) (balls []ball) {
	const rounding = 1
	for run := range slices.Chunk(eyes, each) {
		box := geom.BoxAround(run...)
		balls = append(balls, ball{box.Centre(), box.Half().Len() + rounding})
	}
	return balls
}

// findFarthest returns, for each floor cell, the farthest one that it sees, or itself.
// It tries distant tiles first, so that most of the nearer ones need not be read.
func findFarthest(m *matrix.Matrix) []grid.CellID {
	floor := m.Grid.Floor()
	eyes, farthest, lengths := make([]mgl32.Vec3, len(floor)), make([]grid.CellID, len(floor)), make([]float32, len(floor))
	for cell := range floor {
		eyes[cell], farthest[cell] = floor[cell].Eye, grid.CellID(cell)
	}
	tiles, blocks := ballsRound(eyes, matrix.TileCells), ballsRound(eyes, matrix.BlockCells)
	shortest := func(run, each int) float32 { return slices.Min(lengths[run*each : min((run+1)*each, len(lengths))]) }
	lengthen := func(row, col int, block uint64) {
		for ; block != 0; block &= block - 1 {
			bit := bits.TrailingZeros64(block)
			from, to := row*matrix.BlockCells+bit/8, col*matrix.BlockCells+bit%8
			if way := eyes[to].Sub(eyes[from]); way.LenSqr() > lengths[from]*lengths[from] {
				farthest[from], lengths[from] = grid.CellID(to), way.Len()
			}
		}
	}
	parallel.Do(0, len(tiles), func() func(int) {
		order, reach := make([]int, len(tiles)), make([]float32, len(tiles))
		return func(row int) {
			for col := range tiles {
				order[col], reach[col] = col, tiles[row].reach(&tiles[col])
			}
			slices.SortFunc(order, func(a, b int) int { return cmp.Compare(reach[b], reach[a]) })
			for _, col := range order {
				if reach[col] <= shortest(row, matrix.TileCells) {
					return
				}
				for i, block := range EyeBlocks(m, row, col) {
					if r, c := row*8+i/8, col*8+i%8; blocks[r].reach(&blocks[c]) > shortest(r, matrix.BlockCells) {
						lengthen(r, c, block)
					}
				}
			}
		}
	})
	return farthest
}
