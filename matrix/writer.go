package matrix

import (
	"cmp"
	"io"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/grid"
)

// Writer builds a .sgm file from tiles. It holds only the bands in progress
// uncompressed. The bytes do not depend on the order of the calls.
//
// Any number of goroutines may put tiles and end bands.
type Writer struct {
	grid  *grid.Grid
	cells int
	bands []bandWriter
}

// bandWriter gathers the tiles of a band, then holds them compressed.
type bandWriter struct {
	mutex    sync.Mutex
	open     *tileList
	doors    *tileList
	ended    bool
	sections [2][]byte // with every door open; what the doors hide
}

var tileLists = sync.Pool{New: func() any { return new(tileList) }}

// NewWriter starts a matrix in which all pairs of g's cells are hidden. Until
// Finish it reads only their coordinates and eyes, so the moves may come later.
func NewWriter(g *grid.Grid) *Writer {
	return &Writer{grid: g, cells: len(g.Cells), bands: make([]bandWriter, bands(len(g.Cells)))}
}

// PutTile sets the visible pairs of a tile, at most once, before its band ends.
// col must not exceed row, a tile on the diagonal must be symmetric, and pairs
// beyond the last cell must be hidden. PutTile does not keep visible.
func (w *Writer) PutTile(row, col int, visible *Tile) {
	if row == col {
		withSelves := *visible
		for i, selves := range diagonal(row, w.cells) {
			withSelves[i*9] |= selves
		}
		visible = &withSelves
	}
	b := &w.bands[row/BandTiles]
	b.put(&b.open, bandOf(row/BandTiles, w.cells).key(0, row, col), visible)
}

// PutDoorTile sets the pairs of a tile that a door hides when it is closed,
// under the rules of PutTile.
func (w *Writer) PutDoorTile(door, row, col int, hides *Tile) {
	if row == col {
		withoutSelves := *hides
		for i := range BlockCells {
			withoutSelves[i*9] &^= blockDiagonal
		}
		hides = &withoutSelves
	}
	b := &w.bands[row/BandTiles]
	b.put(&b.doors, bandOf(row/BandTiles, w.cells).key(door, row, col), hides)
}

// diagonal returns the pairs of each cell with itself, in the eight blocks on
// the diagonal of a tile row.
func diagonal(row, cells int) (blocks [BlockCells]uint64) {
	for i := range blocks {
		blocks[i] = blockDiagonal & firstRows(cells-row*TileCells-i*BlockCells)
	}
	return blocks
}

// firstRows returns a block whose first n rows are set.
func firstRows(n int) uint64 { return 1<<(8*min(max(n, 0), BlockCells)) - 1 }

func (b *bandWriter) put(list **tileList, key uint32, tile *Tile) {
	var space recordSpace
	r := pack(&space, tile)
	if r.mixed()|r.full() == 0 {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.ended {
		panic("matrix: a tile was put after its band ended")
	}
	if *list == nil {
		*list = tileLists.Get().(*tileList)
		(*list).entries, (*list).records = (*list).entries[:0], appendUniformRecords((*list).records[:0])
	}
	l, entry := *list, tileEntry{key, fullRecord}
	if r.full() != allBits {
		entry.record = uint32(len(l.records))
		l.records = append(l.records, r...)
	}
	l.entries = append(l.entries, entry)
}

// EndBand compresses tile rows 8×band to 8×band+7, on the calling goroutine.
// All their tiles, the doors' included, must have been put. Finish ends the
// bands that are left.
func (w *Writer) EndBand(band int) {
	b := &w.bands[band]
	if b.ended {
		return
	}
	shape := bandOf(band, w.cells)
	for row := shape.firstRow; row < shape.endRow; row++ {
		key := shape.key(0, row, row)
		if b.open == nil || !slices.ContainsFunc(b.open.entries, func(e tileEntry) bool { return e.key == key }) {
			w.PutTile(row, row, new(Tile))
		}
	}
	work := shape.workspace(w.grid)
	defer workspaces.Put(work)
	for i, list := range []*tileList{b.open, b.doors} {
		if list != nil {
			slices.SortFunc(list.entries, func(a, b tileEntry) int { return cmp.Compare(a.key, b.key) })
			b.sections[i] = work.encode(list)
			tileLists.Put(list)
		}
	}
	b.open, b.doors, b.ended = nil, nil, true
}

// Finish writes the file, after every other call has returned.
func (w *Writer) Finish(out io.Writer, h Header) (Sizes, error) {
	c := container{cells: w.cells}
	for band := range w.bands {
		w.EndBand(band)
		b := &w.bands[band]
		c.open, c.doors = append(c.open, b.sections[0]), append(c.doors, b.sections[1])
	}
	if err := checkLimits(w.cells, len(h.Doors), c.openBytes()); err != nil {
		return Sizes{}, err
	}
	var err error
	if c.header, err = encodeHeader(h); err != nil {
		return Sizes{}, err
	}
	if c.grid, err = encodeGrid(w.grid); err != nil {
		return Sizes{}, err
	}
	return c.sizes(), c.write(out)
}
