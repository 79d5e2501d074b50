package main

// Offsets and sizes in package kernel's structs.
const (
	regionBodies    = 2 * boxHalf
	regionSize      = 2 * regionBodies
	gateEnds        = 4 * floatSize
	gateStarts      = 5 * floatSize
	tileSize        = lanes * lanes * wordSize
	stopsNearly     = tileSize
	escapesRowAbove = tileSize
)

// The two groups of boxes in a group of regions.
const eyes, bodies = 0, 1

func eyesAndBodies(regions address) groups { return groups{regions, regions.plus(regionBodies)} }

// The words in a slot of keepStops. The first four are the boxes above and beside the wedge:
// for a row, its eyes' and then its bodies'; for a column, the other way round. So the words
// of a row and of a column that have the same number are for the two ends of the same lines.
const (
	sideWords = 4
	onePost   = sideWords // the rows that can pass the wedge's post on one side only
)

// measureRegions fills the shelves of keepStops.
func (w wedge) measureRegions(used usedGroups, rows, columns *shelf) {
	measure := func(side string, eightTimes word) boxBearings {
		b := w.measureBoxes(eyesAndBodies(m.indexed(m.pointer(side), eightTimes, regionSize/8)), false)
		// Every line hits the wedge from a box that is wholly inside it. This slope makes every sum negative.
		b.most = choose(either(b.above, b.beside), b.most, splat(-1e35))
		return b
	}
	used.eachRow(func(eightTimes word) {
		b, s := measure("rows", eightTimes), rows.slot(eightTimes)
		var above, beside [2]word
		for part := range 2 {
			s.putSlopes(part, m.asRows(b.most, part))
			above[part], beside[part] = m.fullRows(b.above, part), m.fullRows(b.beside, part)
			s.putWord(2*part, above[part])
			s.putWord(2*part+1, beside[part])
		}
		anyAbove, anyBeside := join(above[eyes], above[bodies]), join(beside[eyes], beside[bodies])
		m.storeWord(m.indexed(m.pointer("e").plus(escapesRowAbove), eightTimes, 1), anyAbove)
		s.putWord(onePost, andNot(m.parameter("isPost"), keep(anyAbove, anyBeside)))
	})
	used.eachColumn(func(eightTimes word) {
		b, s := measure("cols", eightTimes), columns.slot(eightTimes)
		negated := negate(b.most)
		for part := range 2 {
			s.putSlopes(part, m.asColumns(negated, part))
			s.putWord(2*(1-part), fullColumns(b.above, part))
			s.putWord(2*(1-part)+1, fullColumns(b.beside, part))
		}
	})
}

// keepStops is the twin of keepStopsGo.
func keepStops() {
	blocks := m.copy(m.parameter("blocks"))
	used := findUsedGroups(blocks)
	rows, columns := newShelves(sideWords + 1)
	withWedge(m.pointer("w"), exactly, func(w wedge) { w.measureRegions(used, rows, columns) })

	stops := m.pointer("s")
	m.result(eachBlock(blocks, rows, columns, func(block, bit word, row, column slot) word {
		crossing := m.less(comparison{row.slopes(eyes), column.slopes(bodies)}, comparison{row.slopes(bodies), column.slopes(eyes)})
		same := and(row.word(0), column.word(0))
		for side := 1; side < sideWords; side++ {
			join(same, and(row.word(side), column.word(side)))
		}
		hit := andNot(crossing, same)
		pastPost := andNot(row.word(onePost), join(crossing, same))

		all, at := m.copy(m.loadWord(m.indexed(m.pointer("live"), block, wordSize))), m.indexed(stops, block, wordSize)
		nearly := m.copy(all)
		m.replaceIfShared(bit, m.parameter("begun"), []word{all, nearly}, []word{m.loadWord(at), m.loadWord(at.plus(stopsNearly))})
		m.storeWord(m.indexed(m.pointer("e"), block, wordSize), keep(pastPost, all))
		m.storeWord(at, keep(all, hit))
		m.storeWord(at.plus(stopsNearly), join(keep(nearly, hit), pastPost))
		return nearly
	}))
}

// headsBack is the twin of headsBackGo, for all the pairs.
func headsBack() {
	gate := plane{at: m.pointer("way"), arithmetic: exactly}
	start, reach := gate.span(eyesAndBodies(m.pointer("rows")), true)
	from := apply(opMin, sub(reach, start), broadcast(gate.at.plus(gateEnds)))
	end, reach := gate.span(eyesAndBodies(m.pointer("cols")), true)
	to := negate(apply(opMin, add(end, reach), broadcast(gate.at.plus(gateStarts))))
	m.result(m.less(sumsBelowZero(from, eyes, to, bodies), sumsBelowZero(from, bodies, to, eyes)))
}

// pastEdge is the twin of pastEdgeGo.
func pastEdge() {
	withWedge(m.pointer("w"), exactly, func(w wedge) {
		b := w.measureBoxes(groups{m.pointer("rows"), m.pointer("cols")}, false)
		above, beside := m.fullRows(b.above, rowGroup), m.fullRows(b.beside, rowGroup)
		m.storeWord(m.pointer("rowAbove"), above)
		same := join(keep(fullColumns(b.above, columnGroup), above), keep(fullColumns(b.beside, columnGroup), beside))
		m.result(andNot(m.constant(1<<64-1), join(same, keep(above, beside))))
	})
}
