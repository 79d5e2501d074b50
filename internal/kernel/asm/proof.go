package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Offsets in raycast's structs.
const (
	regionBodies    = 2 * boxHalf
	regionSize      = 2 * regionBodies
	gateEnds        = 4 * floatSize
	gateStarts      = 5 * floatSize
	stopsNearly     = 64 * 8
	escapesRowAbove = 64 * 8
)

// Offsets in the slots where keepStops leaves the bearings of a row and of the
// column with its number. Each part has the eyes' and then the bodies'.
const (
	rowSlopes      = 0                           // as row pairs
	columnSlopes   = rowSlopes + 8*vectorSize    // one vector each
	rowSides       = columnSlopes + 2*vectorSize // above, then beside
	columnSides    = rowSides + 4*8              // the bodies' first, to match the row's eyes
	rowOnePost     = columnSides + 4*8           // the rows that can pass a post on one side only
	regionSlotSize = 16 * vectorSize
)

func eyesAndBodies(regions operand.Mem) [2]operand.Mem {
	return [2]operand.Mem{regions, regions.Offset(regionBodies)}
}

// measureRegions calls keep on the bearings of the eyes (0) and the bodies (1).
// Boxes that are wholly inside the wedge get a slope that makes every sum negative.
func (k constants) measureRegions(w, regions operand.Mem, keep func(part int, slopes vector, above, beside word)) {
	heights, overhangs := k.spans(w, eyesAndBodies(regions)), k.spans(w.Offset(wedgeRim), eyesAndBodies(regions))
	for part := range 2 {
		b := k.measureBoxes(w, heights[part], overhangs[part])
		keep(part, bySign(or(b.above, b.beside), b.most, load(k.farInside)), signs(b.above), signs(b.beside))
	}
}

func (k constants) measureRegionGroups(blocks word, slots operand.Mem) {
	w, table := pointer("w"), k.rowTable()
	usedRows, usedCols := k.usedLanes(blocks)
	eachBit("nextRow", usedRows, func(row word) {
		slot, anyAbove, anyBeside := indexed(slots, row, regionSlotSize), word(nil), word(nil)
		k.measureRegions(w, indexed(pointer("rows"), row, regionSize), func(part int, slopes vector, above, beside word) {
			for i, pair := range k.rowPairs(slopes) {
				build.VMOVAPS(pair, slot.Offset(rowSlopes+(4*part+i)*vectorSize))
			}
			build.MOVQ(spreadRows(table, above), slot.Offset(rowSides+16*part))
			build.MOVQ(spreadRows(table, beside), slot.Offset(rowSides+16*part+8))
			if part == 1 {
				build.ORQ(anyAbove, above)
				build.ORQ(anyBeside, beside)
			}
			anyAbove, anyBeside = above, beside
		})
		build.MOVQ(anyAbove, pointer("e").Offset(escapesRowAbove).Idx(row, 8))
		build.ANDQ(anyAbove, anyBeside)
		build.MOVQ(bitClear(parameter("isPost"), anyBeside), slot.Offset(rowOnePost))
	})
	eachBit("nextColumn", usedCols, func(col word) {
		slot := indexed(slots, col, regionSlotSize)
		k.measureRegions(w, indexed(pointer("cols"), col, regionSize), func(part int, slopes vector, above, beside word) {
			build.VMOVAPS(slopes, slot.Offset(columnSlopes+part*vectorSize))
			build.MOVQ(k.spreadColumns(above), slot.Offset(columnSides+16*(1-part)))
			build.MOVQ(k.spreadColumns(beside), slot.Offset(columnSides+16*(1-part)+8))
		})
	})
}

func (k constants) keepStops() {
	build.TEXT("keepStopsAVX2", 0, "func(w, rows, cols *byte, blocks, begun, isPost uint64, live, s, e *byte) (emptied uint64)")
	slots, blocks := alignedLocal(8*regionSlotSize), parameter("blocks")
	k.measureRegionGroups(blocks, slots)

	s, emptied := pointer("s"), build.GP64()
	build.XORL(emptied.As32(), emptied.As32())
	eachBit("nextBlock", blocks, func(block word) {
		row, col := slotsOf(slots, block, regionSlotSize)
		crossing := bothBelowZero(
			storedSums(row.Offset(rowSlopes), col.Offset(columnSlopes+vectorSize)),
			storedSums(row.Offset(rowSlopes+4*vectorSize), col.Offset(columnSlopes)),
		).belowZero()
		var same word
		for side := range 4 {
			both := copyOf(row.Offset(rowSides + 8*side))
			if build.ANDQ(col.Offset(columnSides+8*side), both); side > 0 {
				build.ORQ(same, both)
			}
			same = both
		}
		pastPost := copyOf(row.Offset(rowOnePost))
		pastPost = bitClear(bitClear(pastPost, same), crossing)
		hit := bitClear(crossing, same)

		all, thisBlock := copyOf(pointer("live").Idx(block, 8)), build.GP64()
		nearly := copyOf(all)
		build.BLSIQ(blocks, thisBlock)
		build.TESTQ(parameter("begun"), thisBlock)
		build.CMOVQNE(s.Idx(block, 8), all)
		build.CMOVQNE(s.Offset(stopsNearly).Idx(block, 8), nearly)
		build.ANDQ(all, pastPost)
		build.MOVQ(pastPost, pointer("e").Idx(block, 8))
		build.ANDQ(hit, all)
		build.MOVQ(all, s.Idx(block, 8))
		build.ANDQ(hit, nearly)
		build.ORQ(pastPost, nearly)
		build.MOVQ(nearly, s.Offset(stopsNearly).Idx(block, 8))
		build.CMOVQNE(k.zero, thisBlock)
		build.ORQ(thisBlock, emptied)
	})
	build.Store(emptied, build.Return("emptied"))
	build.VZEROUPPER()
	build.RET()
}

func (k constants) headsBack() {
	declare("headsBackAVX2", "func(way, rows, cols *byte) (pairs uint64)")
	g := pointer("way")
	from, to := k.spans(g, eyesAndBodies(pointer("rows"))), k.spans(g, eyesAndBodies(pointer("cols")))
	gain := func(from, to span) word {
		return k.sumsBelowZero(
			binary(build.VMINPS, sub(from.reach, from.centre), broadcast(g.Offset(gateEnds))),
			binary(build.VMINPS, add(to.centre, to.reach), broadcast(g.Offset(gateStarts))),
		)
	}
	build.Store(bitAnd(gain(from[0], to[1]), gain(from[1], to[0])), build.Return("pairs"))
	build.VZEROUPPER()
	build.RET()
}
