package walk

import (
	"sync/atomic"

	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Sink takes a Job's results. Its methods are called from several goroutines
// at once, in no fixed order. They may change what they are given, but not keep it.
type Sink interface {
	// Tile is called once for each tile with col ≤ row that has a visible pair.
	// Tiles on the diagonal are whole, and bits past the last cell are zero.
	Tile(row, col int, found Found)

	// Band is called once for each band, after all its tiles.
	Band(band int)

	// Settled reports that so many more tiles are done, hidden ones included.
	Settled(tiles int)
}

// Found is what Pairs finds in one tile.
type Found struct {
	Visible  *kernel.Tile
	EyeToEye *kernel.Tile // the visible pairs whose eyes see each other; nil without a proof
	Doors    []DoorTile
}

// DoorTile holds the visible pairs of a tile that one door hides when it alone is closed.
type DoorTile struct {
	Door  int
	Hides kernel.Tile
}

// Bands tells a sink how far the work has got. It is safe for concurrent use.
type Bands struct {
	sink      Sink
	rows      int            // of tiles
	unsettled []atomic.Int64 // tiles left in each band
}

// NewBands starts with no tile done, for so many cells.
func NewBands(sink Sink, cells int) *Bands {
	b := &Bands{sink: sink, rows: kernel.GroupsOf(kernel.GroupsOf(cells))}
	b.unsettled = make([]atomic.Int64, kernel.GroupsOf(b.rows))
	for row := range b.rows {
		b.unsettled[row/kernel.BandSize].Add(int64(row + 1))
	}
	return b
}

// Count returns the number of bands.
func (b *Bands) Count() int { return len(b.unsettled) }

// RowsPerTask returns how many of a sheet's rows of tiles one thread should take at a time.
// Each of them classifies the sheet anew, so a sheet is shared only when there are too few
// to keep the threads busy.
func (b *Bands) RowsPerTask(threads int) int {
	sheets, rows := b.Count()*(b.Count()+1)/2, kernel.Lanes
	for threads > 1 && rows > 1 && sheets*kernel.Lanes/rows < 2*threads {
		rows /= 2
	}
	return rows
}

// Settle records that the tiles under n are done, in a range of rows.
func (b *Bands) Settle(n kernel.Node, row, end int) {
	end = min(end, b.rows)
	for row < end {
		band, tiles := row/kernel.BandSize, 0
		for ; row < end && row/kernel.BandSize == band; row++ {
			tiles += min(n.Side(), row+1-n.Col*n.Side())
		}
		if b.unsettled[band].Add(int64(-tiles)) == 0 {
			b.sink.Band(band)
		}
		b.sink.Settled(tiles)
	}
}
