package main

// The kernels for a tile first measure each group of rows and of columns that one of
// the blocks is in, and leave the bearings on the stack. They then visit the blocks.

// A shelf holds the bearings of the eight groups along one side of a tile. It is a run
// of arrays, each with an entry for every group: first those of words, then those of registers.
type shelf struct {
	at        address
	words     int
	registers int // in each of its sets of slopes
}

// newShelves returns the shelves of a tile's rows and columns. Each has room for so many
// words, and for two sets of slopes.
func newShelves(words int) (rows, columns *shelf) {
	size := lanes * (words*wordSize + 2*lanes*groupSize)
	at := m.scratch(2 * size)
	return &shelf{at: at, words: words}, &shelf{at: at.plus(size), words: words}
}

// A slot is one group's entries in a shelf.
type slot struct {
	*shelf
	wordsAt, slopesAt address
}

// slot takes eight times the group's number.
func (s *shelf) slot(eightTimes word) slot {
	slopes := s.at.plus(lanes * s.words * wordSize)
	return slot{s, m.indexed(s.at, eightTimes, 1), m.indexed(slopes, eightTimes, m.registerSize()/8)}
}

func (s slot) putWord(i int, w word) { m.storeWord(s.wordsAt.plus(i*lanes*wordSize), w) }
func (s slot) word(i int) word       { return m.loadWord(s.wordsAt.plus(i * lanes * wordSize)) }

func (s slot) slopeAt(set, i int) address {
	return s.slopesAt.plus((set*s.registers + i) * lanes * m.registerSize())
}

func (s slot) putSlopes(set int, slopes []register) {
	s.registers = len(slopes)
	for i, r := range slopes {
		m.store(s.slopeAt(set, i), r)
	}
}

func (s slot) slopes(set int) (slopes []register) {
	for i := range s.registers {
		slopes = append(slopes, m.load(s.slopeAt(set, i)))
	}
	return slopes
}

// fold returns a word in which each bit is also set if one of those that lie up to
// seven steps above it is.
func fold(w word, step int) word {
	for steps := 4; steps > 0; steps /= 2 {
		w = join(m.shift(w, -steps*step), w)
	}
	return w
}

// usedGroups is the groups of rows and of columns that have one of some blocks.
type usedGroups struct{ rows, columns word }

// findUsedGroups should come before any branch. After one that the processor has guessed
// wrongly, nothing else could be done while it waited for these.
func findUsedGroups(blocks word) usedGroups {
	return usedGroups{keep(fold(blocks, 1), m.constant(firstColumn)), keep(fold(blocks, lanes), m.constant(0xff))}
}

// eachRow and eachColumn call body with eight times the number of each group.
func (u usedGroups) eachRow(body func(eightTimes word)) { m.eachBit(u.rows, body) }

func (u usedGroups) eachColumn(body func(eightTimes word)) {
	m.eachBit(u.columns, func(column word) { body(m.shift(column, 3)) })
}

// eachBlock visits the blocks, and uses them up. It gives body each one's number, its
// bit, and its slots. It returns the blocks for which body returned no pairs.
func eachBlock(blocks word, rows, columns *shelf, body func(block, bit word, row, column slot) word) (emptied word) {
	emptied = m.copy(m.constant(0))
	m.eachBit(blocks, func(block word) {
		row, column := rows.slot(and(block, m.constant(7*8))), columns.slot(keep(m.shift(block, 3), m.constant(7*8)))
		bit := m.lowestBit(blocks)
		left := body(block, bit, row, column)
		m.replaceIfShared(left, left, []word{bit}, []word{m.constant(0)})
		join(emptied, bit)
	})
	return emptied
}
