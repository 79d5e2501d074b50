package matrix

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

// bandShape is the tiles that a band has.
type bandShape struct {
	firstRow, endRow int
	firstTile, tiles uint32
}

func shapeOf(band, cells int) bandShape {
	first, end := band*BandTiles, min((band+1)*BandTiles, Tiles(cells))
	firstTile := uint32(tileNumber(uint(first), 0))
	return bandShape{first, end, firstTile, uint32(tileNumber(uint(end), 0)) - firstTile}
}

// key numbers a band's tiles, door after door.
func (s bandShape) key(door, row, col int) uint32 {
	return uint32(door)*s.tiles + uint32(tileNumber(uint(row), uint(col))) - s.firstTile
}

// openBytes bounds the memory that so many tiles and words of records take.
func openBytes(tiles, words int) int64 { return int64(tiles)*12 + int64(words)*8 }

// encodeTiles returns the section for a list that is in order.
func encodeTiles(list *tileList) []byte {
	var steps, masks, blocks []byte
	next := uint32(0)
	for _, entry := range list.entries {
		step := uint64(entry.key-next) << 1
		next = entry.key + 1
		if entry.record == fullRecord {
			steps = binary.AppendUvarint(steps, step|1)
			continue
		}
		steps = binary.AppendUvarint(steps, step)
		r := record(list.records[entry.record:])
		masks = binary.LittleEndian.AppendUint64(masks, r.mixed())
		masks = binary.LittleEndian.AppendUint64(masks, r.full())
		for _, block := range r.blocks() {
			blocks = binary.LittleEndian.AppendUint64(blocks, block)
		}
	}
	section := binary.LittleEndian.AppendUint32(nil, uint32(len(list.entries)))
	section = binary.LittleEndian.AppendUint32(section, uint32(len(list.records)-uniformRecords))
	return compress(section, append(append(masks, blocks...), steps...))
}

// tileCounts returns the tiles and the words of records that a section states.
func tileCounts(section []byte) (tiles, words int) {
	if len(section) < 8 {
		return 0, 0
	}
	return int(binary.LittleEndian.Uint32(section) & (1<<31 - 1)), int(binary.LittleEndian.Uint32(section[4:]) & (1<<31 - 1))
}

var errTileCounts = errors.New("its tiles do not match their counts")

// decodeTiles fills entries and records[at:] from a section.
func decodeTiles(section []byte, keys uint32, entries []tileEntry, records []uint64, at int) error {
	if len(section) == 0 {
		return nil
	}
	if len(section) < 8 {
		return errTileCounts
	}
	words := len(records) - at
	data, err := decompress(nil, section[8:], words*8+len(entries)*5)
	if err != nil {
		return err
	}
	if len(data) < words*8 {
		return errTileCounts
	}
	data, steps := data[:words*8], data[words*8:]
	next, mixedTiles := uint64(0), 0
	for i := range entries {
		step, n := binary.Uvarint(steps)
		if n <= 0 || step>>1 >= uint64(keys)-next {
			return errTileCounts
		}
		steps, next = steps[n:], next+step>>1+1
		entries[i] = tileEntry{uint32(next - 1), uint32(step&1) * fullRecord}
		mixedTiles += int(^step & 1)
	}
	if len(data) < mixedTiles*16 {
		return errTileCounts
	}
	masks, blocks := data[:mixedTiles*16], data[mixedTiles*16:]
	for i := range entries {
		if entries[i].record == fullRecord {
			continue
		}
		mixed, full := binary.LittleEndian.Uint64(masks), binary.LittleEndian.Uint64(masks[8:])
		n := bits.OnesCount64(mixed)
		if len(blocks) < n*8 {
			return errTileCounts
		}
		entries[i].record, records[at], records[at+1] = uint32(at), mixed, full&^mixed
		for k := range n {
			records[at+recordMasks+k] = binary.LittleEndian.Uint64(blocks[k*8:])
		}
		at, masks, blocks = at+recordMasks+n, masks[16:], blocks[n*8:]
	}
	return nil
}
