package matrix

import (
	"cmp"
	"io"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/prover"
)

// Writer builds a .sgm file from tiles. It holds only the bands in progress
// uncompressed. The bytes do not depend on the order of the calls.
//
// Any number of goroutines may put tiles and end bands.
type Writer struct {
	grid  *grid.Grid
	cells int
	bands []bandWriter

	encodedGrid func() ([]byte, error)
	scenery     []byte
}

// bandWriter gathers the tiles of a band, then holds them compressed.
type bandWriter struct {
	mutex    sync.Mutex
	lists    [layers]*pendingTiles
	ended    bool
	sections [layers][]byte
}

// pendingTiles is the tiles of a section that has not been encoded yet. Wholly hidden
// tiles are left out.
type pendingTiles struct {
	tileCounts
	entries []pendingTile
}

type pendingTile struct {
	key  uint32
	rows *Tile // a word for each row; nil for a full tile
}

var spareTiles = sync.Pool{New: func() any { return new(Tile) }}

// NewWriter starts a matrix in which all pairs of g's cells are hidden. Until
// EndGrid it reads only their coordinates and eyes, so the moves may come later.
func NewWriter(g *grid.Grid) *Writer {
	return &Writer{
		grid: g, cells: len(g.Cells), bands: make([]bandWriter, bands(len(g.Cells))),
		encodedGrid: sync.OnceValues(func() ([]byte, error) { return encodeGrid(g) }),
	}
}

// EndGrid compresses the grid, which must have its moves by now, on the calling
// goroutine. It lets that work overlap with the tiles'. If it is not called, Finish
// does the work. Either way, Finish reports any error.
func (w *Writer) EndGrid() { _, _ = w.encodedGrid() }

// Scenery is what the compiler has kept of a map's walls.
type Scenery = prover.Scenery

// PutScenery gives the file the occluders, leaks and portals that [Matrix.Hides] needs.
// Only the compiler has them.
func (w *Writer) PutScenery(s *Scenery) { w.scenery = encodeScenery(s) }

// PutTile sets the visible pairs of a tile, at most once, before its band ends.
// col must not exceed row, a tile on the diagonal must be symmetric, and pairs
// beyond the last cell must be hidden. PutTile does not keep visible.
func (w *Writer) PutTile(row, col int, visible *Tile) { w.put(openLayer, 0, row, col, visible) }

// PutEyeTile sets those of a tile's visible pairs whose eyes see each other,
// under the rules of PutTile. A matrix in which all of them do needs no calls.
func (w *Writer) PutEyeTile(row, col int, eyeToEye *Tile) { w.put(eyeLayer, 0, row, col, eyeToEye) }

// PutDoorTile sets the pairs of a tile that a door hides when it is closed,
// under the rules of PutTile.
func (w *Writer) PutDoorTile(door, row, col int, hides *Tile) {
	w.put(doorLayer, door, row, col, hides)
}

func (w *Writer) put(l layer, door, row, col int, tile *Tile) {
	if row == col { // cells see themselves, whatever the doors do
		corrected := *tile
		for i, selves := range l.diagonal(row, w.cells) {
			corrected[i*9] = corrected[i*9]&^bitblock.Diagonal | selves
		}
		tile = &corrected
	}
	w.bands[row/BandTiles].put(l, bandOf(row/BandTiles, w.cells).key(door, row, col), tile)
}

func (b *bandWriter) put(l layer, key uint32, tile *Tile) {
	var some, mixedBlocks uint64
	every := allBits
	for _, block := range tile {
		some, every, mixedBlocks = some|block, every&block, mixedBlocks+one(block+1 > 1)
	}
	if some == 0 {
		return
	}
	entry := pendingTile{key: key}
	if every != allBits {
		entry.rows = spareTiles.Get().(*Tile)
		swapBlocksAndRows(entry.rows, tile)
	}

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.ended {
		panic("matrix: a tile was put after its band ended")
	}
	if b.lists[l] == nil {
		b.lists[l] = new(pendingTiles)
	}
	list := b.lists[l]
	list.entries = append(list.entries, entry)
	list.tiles++
	list.partialTiles += uint32(one(entry.rows != nil))
	list.mixedBlocks += uint32(mixedBlocks)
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
	w.completeDiagonal(openLayer, shape)
	if b.lists[eyeLayer] != nil {
		w.completeDiagonal(eyeLayer, shape)
	}
	work := shape.workspace(w.grid)
	defer workspaces.Put(work)
	for l, list := range b.lists {
		if list != nil {
			slices.SortFunc(list.entries, func(a, b pendingTile) int { return cmp.Compare(a.key, b.key) })
			b.sections[l] = work.encode(list)
		}
	}
	b.lists, b.ended = [layers]*pendingTiles{}, true
}

// completeDiagonal puts the band's tiles on the diagonal that the caller has not.
func (w *Writer) completeDiagonal(l layer, shape band) {
	for row := shape.firstRow; row < shape.endRow; row++ {
		list, key := w.bands[row/BandTiles].lists[l], shape.key(0, row, row)
		if list == nil || !slices.ContainsFunc(list.entries, func(e pendingTile) bool { return e.key == key }) {
			w.put(l, 0, row, row, new(Tile))
		}
	}
}

// Finish writes the file, after every other call has returned.
func (w *Writer) Finish(out io.Writer, h Header) (Sizes, error) {
	c := container{version: FormatVersion, cells: w.cells, scenery: w.scenery}
	for band := range w.bands {
		w.EndBand(band)
		c.bands = append(c.bands, w.bands[band].sections)
	}
	if err := checkLimits(w.cells, len(h.Doors), c.openBytes()); err != nil {
		return Sizes{}, err
	}
	var err error
	if c.header, err = encodeHeader(h); err != nil {
		return Sizes{}, err
	}
	if c.grid, err = w.encodedGrid(); err != nil {
		return Sizes{}, err
	}
	if err := checkBudget(c.neededBytes()+w.grid.IndexBytes(), MaxBytes); err != nil {
		return Sizes{}, err
	}
	return c.sizes(), c.write(out)
}
