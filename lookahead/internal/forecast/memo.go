package forecast

import "github.com/sightgrid/sightgrid/grid"

// A memo caches a list for each cell. No list may be longer than the number of cells.
// Decisions must not allocate, so a memo has a fixed size and forgets everything when
// it is full.
type memo[T any] struct {
	items []T
	lists []memoList // for each cell
}

type memoList struct {
	start, end int32
	extent     int32 // how far the list goes, in its user's unit; 0 if there is none
}

func newMemo[T any](cells int) memo[T] {
	const itemsPerCell, mostItems = 512, 1 << 20
	return memo[T]{make([]T, 0, cells+min(cells*itemsPerCell, mostItems)), make([]memoList, cells)}
}

// get returns a cell's list, and whether it goes far enough.
func (m *memo[T]) get(cell grid.CellID, extent int32) ([]T, bool) {
	list := m.lists[cell]
	return m.items[list.start:list.end], list.extent >= extent
}

// roomy reports whether a quarter of the memory is still free.
func (m *memo[T]) roomy() bool { return len(m.items) < cap(m.items)/4*3 }

// put keeps and returns what fill appends. It may overwrite lists returned before.
func (m *memo[T]) put(cell grid.CellID, extent int32, fill func([]T) []T) []T {
	if cap(m.items)-len(m.items) < len(m.lists) {
		m.items = m.items[:0]
		clear(m.lists)
	}
	start := len(m.items)
	m.items = fill(m.items)
	m.lists[cell] = memoList{int32(start), int32(len(m.items)), extent}
	return m.items[start:]
}
