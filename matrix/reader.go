package matrix

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Open reads and checks a whole .sgm file.
func Open(path string) (*Matrix, error) {
	c, err := readContainer(path)
	if err != nil {
		return nil, err
	}
	m, err := c.decode()
	return m, inFile(path, err)
}

// Parse is Open for a file's bytes, which it does not keep.
func Parse(data []byte) (*Matrix, error) {
	c, err := parseContainer(data)
	if err != nil {
		return nil, err
	}
	return c.decode()
}

// Summary is what a file says of itself without being unpacked.
type Summary struct {
	Header
	Cells int
	Sizes Sizes
}

// ReadSummary checks a file's length and checksum and returns its summary. It
// takes a small part of the time of Open.
func ReadSummary(path string) (Summary, error) {
	c, err := readContainer(path)
	if err != nil {
		return Summary{}, err
	}
	header, err := decodeHeader(c.header)
	return Summary{header, c.cells, c.sizes()}, inFile(path, err)
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// readContainer looks at a file's start before it reads the rest, so a wrong
// file costs nothing, however large.
func readContainer(path string) (*container, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()

	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(file, int64(preambleBytes))); err != nil {
		return nil, err
	}
	length, err := declaredLength(data.Bytes())
	if err != nil {
		return nil, inFile(path, err)
	}
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(int64(length), info.Size())) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, int64(length))); err != nil {
		return nil, err
	}
	c, err := parseContainer(data.Bytes())
	return c, inFile(path, err)
}

// tileSection is a section of tiles and its share of the matrix's records.
type tileSection struct {
	data       []byte
	shape      bandShape
	doors      bool
	tiles      int
	start, end int
	entries    []tileEntry // kept for the doors only
}

func (c *container) decode() (*Matrix, error) {
	header, err := decodeHeader(c.header)
	if err != nil {
		return nil, err
	}
	sections, words, err := c.planTiles()
	if err != nil {
		return nil, err
	}
	m := &Matrix{Header: header, Sizes: c.sizes()}
	// Visible reads one word past the last record.
	m.records = appendUniformRecords(make([]uint64, 0, words+1))[:words+1]
	m.tiles = make([]uint32, tileNumber(uint(Tiles(c.cells)), 0))

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() (err error) {
		m.Grid, err = decodeGrid(c.grid, c.cells)
		return err
	})
	for i := range sections {
		group.Go(func() error {
			if err := m.decodeSection(&sections[i], c.cells); err != nil {
				return damaged("band %d: %v", sections[i].shape.firstRow/BandTiles, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	m.linkDoorTiles(sections)
	return m, nil
}

// planTiles shares out the records, and returns their total length.
func (c *container) planTiles() (sections []tileSection, words int, err error) {
	words = uniformRecords
	var memory int64
	for i, data := range slices.Concat(c.open, c.doors) {
		doors := i >= len(c.open)
		if doors && len(data) == 0 {
			continue
		}
		tiles, n := tileCounts(data)
		memory += openBytes(tiles, n)
		if err := checkLimits(c.cells, 0, memory); err != nil {
			return nil, 0, err
		}
		sections = append(sections, tileSection{data, shapeOf(i%len(c.open), c.cells), doors, tiles, words, words + n, nil})
		words += n
	}
	return sections, words, nil
}

func (m *Matrix) decodeSection(s *tileSection, cells int) error {
	keys := s.shape.tiles
	if s.doors {
		keys *= uint32(len(m.Doors))
	}
	if s.tiles > int(keys) {
		return errTileCounts
	}
	entries := make([]tileEntry, s.tiles)
	if err := decodeTiles(s.data, keys, entries, m.records[:s.end], s.start); err != nil {
		return err
	}
	if s.doors {
		s.entries = entries
		return m.checkDoorTiles(s.shape, entries)
	}
	for _, entry := range entries {
		m.tiles[s.shape.firstTile+entry.key] = entry.record
	}
	return m.checkOpenTiles(s.shape, cells)
}

// checkOpenTiles checks what lookups rely on: symmetry, that cells see
// themselves, and that none sees a cell beyond the last.
func (m *Matrix) checkOpenTiles(shape bandShape, cells int) error {
	for row := shape.firstRow; row < shape.endRow; row++ {
		records := m.tiles[tileNumber(uint(row), 0):][:row+1]
		if !record(m.records[records[row]:]).isSymmetric(diagonal(row, cells)) {
			return errDiagonal
		}
		used := cells - row*TileCells
		if used >= TileCells {
			continue
		}
		for _, at := range records {
			for block := used / BlockCells * BlockCells; block < 64; block++ {
				if record(m.records[at:]).block(block)&^firstRows(used-block&56) != 0 {
					return errors.New("a cell beyond the last is visible")
				}
			}
		}
	}
	return nil
}

func (m *Matrix) checkDoorTiles(shape bandShape, entries []tileEntry) error {
	for row := shape.firstRow; row < shape.endRow; row++ {
		onDiagonal := shape.key(0, row, row)
		for _, entry := range entries {
			if entry.key%shape.tiles == onDiagonal && !record(m.records[entry.record:]).isSymmetric([BlockCells]uint64{}) {
				return errDiagonal
			}
		}
	}
	return nil
}

var errDiagonal = errors.New("a tile on the diagonal is not symmetric, or hides a cell from itself")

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

func (m *Matrix) linkDoorTiles(sections []tileSection) {
	total := 0
	for _, s := range sections {
		total += len(s.entries)
	}
	if total == 0 {
		return
	}
	m.firstDoorTile, m.doorTiles = make([]uint32, len(m.tiles)), make([]doorTile, 1, 1+total)
	for _, s := range sections {
		for _, entry := range s.entries {
			first := &m.firstDoorTile[s.shape.firstTile+entry.key%s.shape.tiles]
			m.doorTiles = append(m.doorTiles, doorTile{int32(entry.key / s.shape.tiles), entry.record, *first})
			*first = uint32(len(m.doorTiles) - 1)
		}
	}
}
