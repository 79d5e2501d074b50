package matrix

import (
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// bandReader unpacks one band into its share of a matrix's records.
type bandReader struct {
	band
	sections [layers][]byte
	lists    [layers]tileList
}

// tileList is the tiles of a section.
type tileList struct {
	entries []tileEntry
	records []byte
}

type tileEntry struct {
	key    uint32
	record uint32 // where it starts in records
}

func (c *container) decode(budget int64) (*Matrix, error) {
	needed := c.neededBytes()
	if err := checkBudget(needed, budget); err != nil {
		return nil, err
	}
	header, err := c.decodeHeader()
	if err != nil {
		return nil, err
	}
	if err := checkLimits(c.cells, len(header.Doors), c.openBytes()); err != nil {
		return nil, err
	}
	m := &Matrix{Header: header, Version: c.version, Sizes: c.sizes()}
	if m.Grid, err = decodeGrid(c.grid, c.cells); err != nil {
		return nil, err
	}
	if err := checkBudget(needed+m.Grid.IndexBytes(), budget); err != nil {
		return nil, err
	}
	if m.boxes, err = openScenery(c.scenery, len(m.Doors)); err != nil {
		return nil, err
	}
	readers, err := m.allocate(c)
	if err != nil {
		return nil, err
	}

	var group errgroup.Group
	group.SetLimit(parallel.Threads(0))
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

// allocate makes one slice for all the matrix's records, and gives each section its
// own part of it, so that the bands can be unpacked at the same time.
func (m *Matrix) allocate(c *container) ([]bandReader, error) {
	readers, size := make([]bandReader, len(c.bands)), uniformRecords
	for i, sections := range c.bands {
		r := &readers[i]
		r.band, r.sections = bandOf(i, c.cells), sections
		for l := range layers {
			counts := readTileCounts(sections[l])
			if !counts.fit(r.key(m.doorsIn(l), r.firstRow, 0)) {
				return nil, damaged("band %d: %v", i, errCounts)
			}
			size += int(counts.recordBytes())
		}
	}
	m.records = appendUniformRecords(make([]byte, 0, size))[:size]
	m.tiles = make([]uint32, tileNumber(uint(Tiles(c.cells)), 0))
	if m.eyeTiles = m.tiles; m.Sizes.Eyes > 0 {
		m.eyeTiles = make([]uint32, len(m.tiles))
	}

	start := uniformRecords
	for i := range readers {
		for l, section := range readers[i].sections {
			end := start + int(readTileCounts(section).recordBytes())
			readers[i].lists[l].records, start = m.records[:start:end], end
		}
	}
	return readers, nil
}

// doorsIn returns how many doors a layer's keys tell apart.
func (m *Matrix) doorsIn(l layer) int {
	if l == doorLayer {
		return len(m.Doors)
	}
	return 1
}

func (r *bandReader) unpack(m *Matrix) error {
	work := r.workspace(m.Grid)
	defer workspaces.Put(work)
	for l := range layers {
		if len(r.sections[l]) == 0 && l != openLayer {
			continue
		}
		if err := work.decode(r.sections[l], r.band, m.doorsIn(l), &r.lists[l]); err != nil {
			return err
		}
		if err := r.check(l); err != nil {
			return err
		}
	}
	r.index(m.tiles, openLayer)
	if len(r.sections[eyeLayer]) > 0 {
		r.index(m.eyeTiles, eyeLayer)
	} else if m.Sizes.Eyes > 0 {
		r.index(m.eyeTiles, openLayer)
	}
	r.lists[openLayer].entries, r.lists[eyeLayer].entries = nil, nil
	return nil
}

// index notes in tiles where the record of each of a layer's tiles starts.
func (r *bandReader) index(tiles []uint32, l layer) {
	for _, entry := range r.lists[l].entries {
		_, row, col := r.tileAt(entry.key)
		tiles[tileNumber(uint(row), uint(col))] = entry.record
	}
}

// check refuses a layer that breaks what lookups rely on: that it is symmetric, that
// each cell sees itself, and that none sees a cell beyond the last.
func (r *bandReader) check(l layer) error {
	cells, onDiagonal := r.firstRow*TileCells+r.cells, 0
	for _, entry := range r.lists[l].entries {
		_, row, col := r.tileAt(entry.key)
		tile := record(r.lists[l].records[entry.record:])
		if !tile.endsAtRow(cells - row*TileCells) {
			return errors.New("a pair lies beyond the last cell")
		}
		if row == col {
			if onDiagonal++; !tile.isSymmetric(l.diagonal(row, cells)) {
				return errDiagonal
			}
		}
	}
	if l != doorLayer && onDiagonal != r.endRow-r.firstRow {
		return errDiagonal
	}
	return nil
}

var errDiagonal = errors.New("a tile on the diagonal is not symmetric, or hides a cell from itself")

// endsAtRow reports whether the tile is empty from a row on.
func (r record) endsAtRow(end int) bool {
	for block := end / BlockCells * BlockCells; block < 64; block++ {
		if r.block(block)&^bitblock.FirstRows(end-block&56) != 0 {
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
		if block != bitblock.Transpose(tile[mirrored(i)]) || i%9 == 0 && block&bitblock.Diagonal != diagonal[i/9] {
			return false
		}
	}
	return true
}

func (m *Matrix) linkDoorTiles(readers []bandReader) {
	total := 0
	for _, r := range readers {
		total += len(r.lists[doorLayer].entries)
	}
	if total == 0 {
		return
	}
	m.firstDoorTile, m.doorTiles = make([]uint32, len(m.tiles)), make([]doorTile, 1, 1+total)
	for _, r := range readers {
		for _, entry := range r.lists[doorLayer].entries {
			door, row, col := r.tileAt(entry.key)
			first := &m.firstDoorTile[tileNumber(uint(row), uint(col))]
			m.doorTiles = append(m.doorTiles, doorTile{int32(door), entry.record, *first})
			*first = uint32(len(m.doorTiles) - 1)
		}
	}
}
