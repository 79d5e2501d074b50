package matrix

import (
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// bandReader unpacks one band into its share of a matrix's records.
type bandReader struct {
	band
	openSection, doorSection []byte
	open, doors              tileList
}

func (c *container) decode() (*Matrix, error) {
	header, err := decodeHeader(c.header)
	if err != nil {
		return nil, err
	}
	if err := checkLimits(c.cells, len(header.Doors), c.openBytes()); err != nil {
		return nil, err
	}
	m := &Matrix{Header: header, Sizes: c.sizes()}
	if m.Grid, err = decodeGrid(c.grid, c.cells); err != nil {
		return nil, err
	}
	readers, err := m.allocate(c)
	if err != nil {
		return nil, err
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range slices.Backward(readers) { // the largest first
		group.Go(func() error {
			if err := readers[i].unpack(m); err != nil {
				return damaged("band %d: %v", i, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	m.linkDoorTiles(readers)
	return m, nil
}

// allocate makes the records and shares them out among the sections.
func (m *Matrix) allocate(c *container) ([]bandReader, error) {
	readers, words := make([]bandReader, len(c.open)), uniformRecords
	for i := range readers {
		r := &readers[i]
		r.band, r.openSection, r.doorSection = bandOf(i, c.cells), c.open[i], c.doors[i]
		open, doors := readTileCounts(r.openSection), readTileCounts(r.doorSection)
		if !open.fit(r.key(1, r.firstRow, 0)) || !doors.fit(r.key(len(m.Doors), r.firstRow, 0)) {
			return nil, damaged("band %d: %v", i, errCounts)
		}
		words += int(open.words + doors.words)
	}
	// Visible reads one word past the last record.
	m.records = appendUniformRecords(make([]uint64, 0, words+1))[:words+1]
	m.tiles = make([]uint32, tileNumber(uint(Tiles(c.cells)), 0))

	start := uniformRecords
	share := func(section []byte) []uint64 {
		at := start
		start += int(readTileCounts(section).words)
		return m.records[:at:start]
	}
	for i := range readers {
		r := &readers[i]
		r.open.records, r.doors.records = share(r.openSection), share(r.doorSection)
	}
	return readers, nil
}

// fit reports whether the counts are possible with so many keys.
func (c tileCounts) fit(keys uint32) bool {
	return c.tiles <= keys && uint64(c.words) <= uint64(c.tiles)*uint64(len(recordSpace{}))
}

// unpack also checks what lookups rely on: that the matrix is symmetric, that
// each cell sees itself, and that none sees a cell beyond the last.
func (r *bandReader) unpack(m *Matrix) error {
	work := r.workspace(m.Grid)
	defer workspaces.Put(work)
	if err := work.decode(r.openSection, r.band, 1, &r.open); err != nil {
		return err
	}
	cells := r.firstRow*TileCells + r.cells
	for _, entry := range r.open.entries {
		_, row, col := r.tileAt(entry.key)
		m.tiles[tileNumber(uint(row), uint(col))] = entry.record
		if !record(m.records[entry.record:]).endsAtRow(cells - row*TileCells) {
			return errors.New("a cell beyond the last is visible")
		}
	}
	r.open.entries = nil
	for row := r.firstRow; row < r.endRow; row++ {
		if at := m.tiles[tileNumber(uint(row), uint(row))]; !record(m.records[at:]).isSymmetric(diagonal(row, cells)) {
			return errDiagonal
		}
	}

	if len(r.doorSection) == 0 {
		return nil
	}
	if err := work.decode(r.doorSection, r.band, len(m.Doors), &r.doors); err != nil {
		return err
	}
	for _, entry := range r.doors.entries {
		if _, row, col := r.tileAt(entry.key); row == col && !record(m.records[entry.record:]).isSymmetric([BlockCells]uint64{}) {
			return errDiagonal
		}
	}
	return nil
}

var errDiagonal = errors.New("a tile on the diagonal is not symmetric, or hides a cell from itself")

// endsAtRow reports whether the tile is empty from a row on.
func (r record) endsAtRow(end int) bool {
	for block := end / BlockCells * BlockCells; block < 64; block++ {
		if r.block(block)&^firstRows(end-block&56) != 0 {
			return false
		}
	}
	return true
}

// isSymmetric reports whether the tile is symmetric, with the given diagonal.
func (r record) isSymmetric(diagonal [BlockCells]uint64) bool {
	var tile Tile
	r.expand(&tile)
	for i, block := range tile {
		if block != transpose(tile[mirrored(i)]) || i%9 == 0 && block&blockDiagonal != diagonal[i/9] {
			return false
		}
	}
	return true
}

func (m *Matrix) linkDoorTiles(readers []bandReader) {
	total := 0
	for _, r := range readers {
		total += len(r.doors.entries)
	}
	if total == 0 {
		return
	}
	m.firstDoorTile, m.doorTiles = make([]uint32, len(m.tiles)), make([]doorTile, 1, 1+total)
	for _, r := range readers {
		for _, entry := range r.doors.entries {
			door, row, col := r.tileAt(entry.key)
			first := &m.firstDoorTile[tileNumber(uint(row), uint(col))]
			m.doorTiles = append(m.doorTiles, doorTile{int32(door), entry.record, *first})
			*first = uint32(len(m.doorTiles) - 1)
		}
	}
}
