package main

// Offsets and sizes in package kernel's structs.
const (
	doubtSize      = 8
	verdictSize    = 2 * wordSize
	pointGroupSize = 3 * groupSize
	sweepTravel    = 3 * floatSize
	sweepHalf      = 6 * floatSize
)

// The two groups of boxes that a kernel for one block compares.
const rowGroup, columnGroup = 0, 1

// classify is the twin of classifyGo, but gives every doubt its whole verdict.
func classify(a arithmetic) {
	wedges, boxes := m.pointer("wedges"), groups{m.pointer("rows"), m.pointer("cols")}
	doubt, verdict := m.pointer("doubts"), m.pointer("verdicts")
	m.repeat(m.copy(m.parameter("count")), func() {
		withWedge(m.indexed(wedges, m.loadUnsigned(doubt, 4), wedgeSize), a, func(w wedge) {
			b := w.measureBoxes(boxes, true)
			inside := join(m.fullRows(b.inside, rowGroup), fullColumns(b.inside, columnGroup))
			rowAbove, columnAbove := m.fullRows(b.above, rowGroup), fullColumns(b.above, columnGroup)
			rowBeside, columnBeside := m.fullRows(b.beside, rowGroup), fullColumns(b.beside, columnGroup)
			across, same := and(rowAbove, columnBeside), keep(rowAbove, columnAbove)
			across, same = join(across, keep(columnAbove, rowBeside)), join(same, keep(rowBeside, columnBeside))

			mayCross := func(slopes vector) word {
				return m.less(sumsBelowZero(slopes, rowGroup, negateSecond(slopes), columnGroup))
			}
			m.storeWord(verdict, join(inside, keep(mayCross(b.least), across)))
			m.storeWord(verdict.plus(wordSize), join(same, andNot(across, mayCross(b.most))))
		})
		advance(doubt, doubtSize)
		advance(verdict, verdictSize)
	})
}

// negateSecond negates the second of two groups. The first is then of no use.
func negateSecond(v vector) vector { return append(v[:len(v)/2:len(v)/2], negate(v[len(v)/2:])...) }

// keepHits is the twin of keepHitsGo.
func keepHits() {
	const above, outside = 0, 1 // the words in a slot
	blocks := m.copy(m.parameter("blocks"))
	used := findUsedGroups(blocks)
	rows, columns := newShelves(2)
	rowPoints, columnPoints := m.pointer("rows"), m.pointer("cols")
	withWedge(m.pointer("w"), exactly, func(w wedge) {
		measure := func(side address, eightTimes word) (slope, above, outside vector) {
			return w.measurePoints(groups{m.indexed(side, eightTimes, pointGroupSize/8)})
		}
		used.eachRow(func(eightTimes word) {
			slope, isAbove, isOutside := measure(rowPoints, eightTimes)
			s := rows.slot(eightTimes)
			s.putSlopes(0, m.asRows(slope, 0))
			s.putWord(above, m.fullRows(isAbove, 0))
			s.putWord(outside, m.fullRows(isOutside, 0))
		})
		used.eachColumn(func(eightTimes word) {
			slope, isAbove, isOutside := measure(columnPoints, eightTimes)
			s := columns.slot(eightTimes)
			s.putSlopes(0, m.asColumns(negate(slope), 0))
			s.putWord(above, fullColumns(isAbove, 0))
			s.putWord(outside, fullColumns(isOutside, 0))
		})
	})

	lines, hits, begun := m.pointer("lines"), m.pointer("hits"), m.copy(m.parameter("begun"))
	m.result(eachBlock(blocks, rows, columns, func(block, bit word, row, column slot) word {
		across := m.combine(opXor, nil, row.word(above), column.word(above))
		crossing := keep(m.less(comparison{row.slopes(0), column.slopes(0)}), across)
		missed := andNot(and(row.word(outside), column.word(outside)), crossing)

		left, at := m.copy(m.loadWord(m.indexed(lines, block, wordSize))), m.indexed(hits, block, wordSize)
		m.replaceIfShared(bit, begun, []word{left}, []word{m.loadWord(at)})
		left = andNot(left, missed)
		m.storeWord(at, left)
		return left
	}))
}

// touched is the twin of touchedGo, but returns the boxes that are apart from the sweep.
// It may fuse, since a sweep has room for rounding.
func touched() {
	boxes, path := groups{m.pointer("boxes")}, m.pointer("path")
	var offset, half, travel, length [3]vector
	var apart vector
	separate := func(gap, reach vector) {
		if beyond := greater(abs(gap), reach); apart == nil {
			apart = beyond
		} else {
			apart = either(apart, beyond)
		}
	}
	for axis := range 3 {
		offset[axis] = sub(broadcast(path.plus(axis*floatSize)), boxes.load(axis*groupSize))
		half[axis] = add(broadcast(path.plus(sweepHalf+axis*floatSize)), boxes.load(boxHalf+axis*groupSize))
		travel[axis] = broadcast(path.plus(sweepTravel + axis*floatSize))
		length[axis] = abs(travel[axis])
		separate(offset[axis], add(half[axis], length[axis]))
	}
	for i := range 3 {
		j := (i + 1) % 3
		separate(fusing(opSub, mul(offset[i], travel[j]), offset[j], travel[i]), fusing(opAdd, mul(half[i], length[j]), half[j], length[i]))
	}
	m.result(m.bits(apart, 0))
}
