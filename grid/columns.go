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

// InColumn returns the cells at a lattice coordinate, on every storey and both
// sides of any wall. The caller must not change them.
func (g *Grid) InColumn(c Coord) []CellID {
	g.columnsOnce.Do(g.indexColumns)
	s := g.columns.find(c.key())
	end := s.start + s.count
	return g.columns.cells[s.start:end:end]
}

// key packs a coordinate, which MaxCoordinate and MinPitch keep within 21 bits
// an axis.
func (c Coord) key() uint64 {
	const mask = 1<<21 - 1
	return uint64(c.X&mask) | uint64(c.Y&mask)<<21 | uint64(c.Z&mask)<<42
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
	size := bits.Len(uint(2 * len(g.Cells)))
	t := columns{make([]slot, 1<<size), make([]CellID, len(g.Cells)), rand.Uint64() | 1, 64 - size}
	for i := range g.Cells {
		key := g.Cells[i].Coord.key()
		s := t.find(key)
		s.key, s.start = key, -1
		s.count++
	}
	// Each run fills from its end, and the runs lie in the order of their cells.
	end := int32(len(g.Cells))
	for i := len(g.Cells) - 1; i >= 0; i-- {
		s := t.find(g.Cells[i].Coord.key())
		if s.start < 0 {
			s.start, end = end, end-s.count
		}
		s.start--
		t.cells[s.start] = CellID(i)
	}
	g.columns = t
}
