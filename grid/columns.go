package grid

import (
	"math/bits"
	"math/rand/v2"
)

// columns finds the cells at a coordinate. It is a hash table with linear
// probing, which costs one cache miss where a Go map costs three.
type columns struct {
	slots []slot // at most half are used
	cells []CellID
	// A random multiplier keeps a crafted file from making every key collide.
	multiplier uint64
	shift      int
}

// slot holds a run of columns.cells. It is unused if count is 0.
type slot struct {
	key          uint64
	start, count int32
}

// InColumn returns the cells of the [Grid.Floor] at a lattice coordinate, on every
// storey and both sides of any wall. The caller must not change them.
func (g *Grid) InColumn(c Coord) []CellID {
	g.columnsOnce.Do(g.indexColumns)
	return g.columns.at(c.key(0))
}

// IndexBytes bounds the memory that [Grid.Locate] and [Grid.MovesFrom] take for their tables.
// Each cell may have a move to every cell in the columns round it, so this grows with
// the square of the cells in a column. So does the time to list the moves.
func (g *Grid) IndexBytes() int64 {
	const perCell, perMove, perLink = 80, 24, 96 // with room for lists to grow
	g.columnsOnce.Do(g.indexColumns)
	var pairs int64
	for _, t := range [...]*columns{&g.columns, &g.air} {
		for _, s := range t.slots {
			pairs += int64(s.count) * int64(s.count)
		}
	}
	return perCell*int64(len(g.Cells)) + perMove*int64(len(g.Neighbours())+1)*pairs + perLink*int64(len(g.Links))
}

// airAt returns the air cells of one scale at a coordinate. Keys of different scales
// can coincide, so the caller must check each cell's own scale and coordinate.
func (g *Grid) airAt(c Coord, scale uint8) []CellID {
	g.columnsOnce.Do(g.indexColumns)
	return g.air.at(c.key(scale))
}

func (t *columns) at(key uint64) []CellID {
	s := t.find(key)
	end := s.start + s.count
	return t.cells[s.start:end:end]
}

// key packs a coordinate into one word. MaxCoordinate and MinPitch keep each axis
// within 21 bits. The scale is added to Z as a large offset, which keeps the scales
// apart on all but the tallest maps.
func (c Coord) key(scale uint8) uint64 {
	const mask = 1<<21 - 1
	return uint64(c.X&mask) | uint64(c.Y&mask)<<21 | uint64((c.Z+int32(scale)<<16)&mask)<<42
}

// find returns the slot that has a key, or else the one that would take it.
func (t *columns) find(key uint64) *slot {
	hash := key * t.multiplier
	for i := int((hash ^ hash>>32) * t.multiplier >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if s := &t.slots[i]; s.key == key || s.count == 0 {
			return s
		}
	}
}

func (g *Grid) indexColumns() {
	floor := len(g.Floor())
	g.columns, g.air = newColumns(g.Floor(), 0), newColumns(g.Cells[floor:], CellID(floor))
	for i := floor; i < len(g.Cells); i++ {
		g.topScale = max(g.topScale, g.Cells[i].Scale)
	}
}

// newColumns indexes some cells, which are numbered from first.
func newColumns(cells []Cell, first CellID) columns {
	size := bits.Len(uint(2 * len(cells)))
	t := columns{make([]slot, 1<<size), make([]CellID, len(cells)), rand.Uint64() | 1, 64 - size}
	for i := range cells {
		key := cells[i].Coord.key(cells[i].Scale)
		s := t.find(key)
		s.key, s.start = key, -1
		s.count++
	}
	// Each run fills from its end, and the runs lie in the order of their cells.
	end := int32(len(cells))
	for i := len(cells) - 1; i >= 0; i-- {
		s := t.find(cells[i].Coord.key(cells[i].Scale))
		if s.start < 0 {
			s.start, end = end, end-s.count
		}
		s.start--
		t.cells[s.start] = first + CellID(i)
	}
	return t
}
