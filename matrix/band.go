package matrix

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/grid"
)

// bandCells is the number of rows in a band.
const bandCells = BandTiles * TileCells

// band is up to BandTiles rows of tiles, which are coded together.
type band struct {
	firstRow, endRow int
	cells            int // in the band
}

func bandOf(number, cells int) band {
	first := number * BandTiles
	return band{first, min(first+BandTiles, Tiles(cells)), min(bandCells, cells-first*TileCells)}
}

// key orders a band's tiles as they are coded: by door, then column, then row.
func (b band) key(door, row, col int) uint32 {
	return uint32((door*b.endRow+col)*BandTiles + row - b.firstRow)
}

func (b band) tileAt(key uint32) (door, row, col int) {
	column := key / BandTiles
	return int(column / uint32(b.endRow)), b.firstRow + int(key%BandTiles), int(column % uint32(b.endRow))
}

// A band has a section for each layer.
type layer int

const (
	openLayer layer = iota // the visible pairs, with every door open
	eyeLayer               // those whose eyes see each other; if empty, all of them
	doorLayer              // those that each door hides; may be empty
	layers
)

// diagonal returns the pairs of each cell with itself that the layer has, in the
// eight blocks on the diagonal of a tile row.
func (l layer) diagonal(row, cells int) (blocks [BlockCells]uint64) {
	for i := 0; i < len(blocks) && l != doorLayer; i++ {
		blocks[i] = blockDiagonal & firstRows(cells-row*TileCells-i*BlockCells)
	}
	return blocks
}

// tileList is the tiles of a section that are not wholly hidden.
type tileList struct {
	entries []tileEntry
	records []uint64
}

type tileEntry struct {
	key    uint32
	record uint32 // where it starts in records
}

// tileCounts starts a section, so that a reader can set memory aside.
type tileCounts struct{ tiles, words uint32 }

const tileCountsBytes = 8

func readTileCounts(section []byte) tileCounts {
	if len(section) < tileCountsBytes {
		return tileCounts{}
	}
	return tileCounts{binary.LittleEndian.Uint32(section), binary.LittleEndian.Uint32(section[4:])}
}

// openBytes bounds the memory that a section takes once opened.
func (c tileCounts) openBytes() int64 { return int64(c.tiles)*20 + int64(c.words)*8 }

// workspace is the memory that coding a section needs.
type workspace struct {
	guides
	column  column
	tokens  []token
	encoder symbolEncoder
	decoder symbolDecoder
}

var workspaces = sync.Pool{New: func() any {
	w := new(workspace)
	w.column.guides = &w.guides
	return w
}}

// workspace returns one from the pool, ready for the band.
func (b band) workspace(g *grid.Grid) *workspace {
	w := workspaces.Get().(*workspace)
	w.find(g.Kind, g.Cells[b.firstRow*TileCells:][:b.cells])
	return w
}

// moveTo returns the rows of the tile with a key, which follows the key before next.
func (c *column) moveTo(key, next uint32, full bool) *Tile {
	if next == 0 || key/BandTiles != (next-1)/BandTiles {
		c.reset()
	}
	rows := c.tile(int(key % BandTiles))
	if full {
		for i := range rows {
			rows[i] = allBits
		}
	}
	return rows
}

// encode returns the section for a list that is in order.
func (w *workspace) encode(list *tileList) []byte {
	words := len(list.records) - uniformRecords
	tokens, next := slices.Grow(w.tokens[:0], 6*words), uint32(0)
	for _, entry := range list.entries {
		full := entry.record == fullRecord
		var space [binary.MaxVarintLen32]byte
		for i, b := range binary.AppendUvarint(space[:0], uint64(entry.key-next)<<1|one(full)) {
			tokens = append(tokens, tokenOf(tileContexts+uint(min(i, 1)), uint64(b)))
		}
		if rows := w.column.moveTo(entry.key, next, full); !full {
			record(list.records[entry.record:]).expand(rows)
			swapBlocksAndRows(rows)
			tokens = w.column.encodeTile(tokens, int(entry.key%BandTiles))
		}
		next = entry.key + 1
	}
	w.tokens = tokens
	section := binary.LittleEndian.AppendUint32(make([]byte, 0, 4096), uint32(len(list.entries)))
	return w.encoder.encode(binary.LittleEndian.AppendUint32(section, uint32(words)), tokens)
}

var (
	errCounts = errors.New("its tiles do not match their counts")
	errKey    = errors.New("a tile lies outside the band")
)

// decode is the reverse of encode, for a section with so many doors, or 1 if it
// is not the doors'. It appends to list, whose records must have exactly the room that the
// section asks for.
func (w *workspace) decode(section []byte, b band, doors int, list *tileList) error {
	if len(section) < tileCountsBytes {
		return errCounts
	}
	if err := w.decoder.reset(section[tileCountsBytes:]); err != nil {
		return err
	}
	var (
		next  uint32
		space recordSpace
	)
	tiles := readTileCounts(section).tiles
	list.entries = make([]tileEntry, 0, tiles)
	for range tiles {
		heading := w.decodeHeading()
		entry, full := tileEntry{next + heading>>1, fullRecord}, heading&1 != 0
		if door, row, col := b.tileAt(entry.key); door >= doors || row >= b.endRow || col > row {
			return errKey
		}
		if rows := w.column.moveTo(entry.key, next, full); !full {
			w.column.decodeTile(&w.decoder, int(entry.key%BandTiles))
			blocks := *rows
			swapBlocksAndRows(&blocks)
			r := pack(&space, &blocks)
			if len(r) > cap(list.records)-len(list.records) {
				return errCounts
			}
			entry.record, list.records = uint32(len(list.records)), append(list.records, r...)
		}
		if w.decoder.overran() {
			return errCounts
		}
		list.entries, next = append(list.entries, entry), entry.key+1
	}
	if !w.decoder.ended() || len(list.records) < cap(list.records) {
		return errCounts
	}
	return nil
}

// decodeHeading reads a varint of up to four bytes.
func (w *workspace) decodeHeading() (heading uint32) {
	for i := range uint(4) {
		b := w.decoder.symbol(tileContexts + min(i, 1))
		if heading |= uint32(b&0x7F) << (7 * i); b < 0x80 {
			break
		}
	}
	return heading
}
