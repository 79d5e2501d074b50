package matrix

import "encoding/binary"

// A record is a tile in memory, in which uniform blocks share their words. It
// has a byte for each block that says which of the record's words holds it, and
// then the words below. The slice may run on past the record's end.
type record []byte

const (
	occupiedWord = 64/wordBytes + iota // a bit for each block that is not hidden
	hiddenWord
	fullWord
	firstMixedWord

	wordBytes      = 8
	recordOverhead = firstMixedWord * wordBytes
)

// Every list of records starts with those of the two uniform tiles.
const (
	hiddenRecord   = 0
	fullRecord     = recordOverhead
	uniformRecords = 2 * recordOverhead
)

func appendUniformRecords(records []byte) []byte {
	var (
		space recordSpace
		tile  Tile
	)
	records = append(records, pack(&space, &tile)...)
	fill(&tile)
	return append(records, pack(&space, &tile)...)
}

func (r record) word(i int) uint64 { return binary.LittleEndian.Uint64(r[i*wordBytes:][:wordBytes]) }

func (r record) occupied() uint64   { return r.word(occupiedWord) }
func (r record) block(i int) uint64 { return r.word(int(r[i&63])) }

func (r record) expand(tile *Tile) {
	for i, word := range r[:len(tile)] {
		tile[i] = r.word(int(word))
	}
}

// recordSpace has room for any word that a byte can name.
type recordSpace [256 * wordBytes]byte

// pack returns tile as a record, stored in space.
func pack(space *recordSpace, tile *Tile) record {
	put := func(word uint8, value uint64) { binary.LittleEndian.PutUint64(space[int(word)*wordBytes:], value) }
	occupied, next := uint64(0), uint8(firstMixedWord)
	for i, block := range tile {
		// Without branches, which the processor could not predict.
		isMixed, uniform := uint8(one(block+1 > 1)), hiddenWord+uint8(block&1)
		put(next, block)
		space[i] = uniform + (next-uniform)&-isMixed
		next += isMixed
		occupied = occupied>>1 | (block|-block)&(1<<63)
	}
	put(occupiedWord, occupied)
	put(hiddenWord, 0)
	put(fullWord, allBits)
	return space[:int(next)*wordBytes]
}
