package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// Offsets in raycast's structs.
const (
	planeDist    = 3 * floatSize
	wedgeRim     = 4 * floatSize
	wedgeOpening = 8 * floatSize
	wedgeSize    = 9 * floatSize
	doubtSize    = 8
	verdictSize  = 16
	boxHalf      = 3 * vectorSize
	sweepTravel  = 3 * floatSize
	sweepHalf    = 6 * floatSize
)

func declare(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
}

// span is a plane's distance to the centres of eight boxes, and how much it
// varies within them.
type span struct{ centre, reach vector }

// spans rounds exactly as Plane.distance and Plane.reach do, unless k.mayFuse is set.
func (k constants) spans(plane operand.Mem, groups [2]operand.Mem) (spans [2]span) {
	for axis := range 3 {
		normal := broadcast(plane.Offset(axis * floatSize))
		size := k.abs(normal)
		for i, g := range groups {
			spans[i].centre = k.addProduct(spans[i].centre, normal, g.Offset(axis*vectorSize))
			spans[i].reach = k.addProduct(spans[i].reach, size, g.Offset(boxHalf+axis*vectorSize))
		}
	}
	dist := broadcast(plane.Offset(planeDist))
	for i := range spans {
		spans[i].centre = sub(spans[i].centre, dist)
	}
	return spans
}

// addProduct returns sum + a×b, and may use up sum. A nil sum is 0.
func (k constants) addProduct(sum, a vector, b operand.Op) vector {
	switch {
	case sum == nil:
		return mul(a, b)
	case k.mayFuse:
		build.VFMADD231PS(b, a, sum)
		return sum
	default:
		return add(sum, mul(a, b))
	}
}

// boxBearings has its sets of boxes as the signs of vectors.
type boxBearings struct {
	most, above, beside       vector
	near, far, below, opening vector // steps on the way, which least and inside need too
}

func (k constants) measureBoxes(w operand.Mem, height, overhang span) (b boxBearings) {
	size, most := k.abs(height.centre), add(overhang.centre, overhang.reach)
	b.far, b.near = add(size, height.reach), binary(build.VMAXPS, sub(size, height.reach), k.minHeight)
	b.most = div(most, bySign(most, b.far, b.near))
	b.below, b.opening = compare(height.centre, cmpLessEqual, height.reach), broadcast(w.Offset(wedgeOpening))
	b.above = compare(height.centre, cmpGreater, xor(height.reach, k.signBit))
	b.beside = and(b.below, compare(b.most, cmpGreater, b.opening))
	return b
}

func (k constants) classifyWedge(w operand.Mem, groups [2]operand.Mem, table word) (mayHit, mayMiss word) {
	var sides [2]struct {
		least, most           vector
		above, beside, inside word
	}
	heights, overhangs := k.spans(w, groups), k.spans(w.Offset(wedgeRim), groups)
	for i := range sides {
		s, b, least := &sides[i], k.measureBoxes(w, heights[i], overhangs[i]), sub(overhangs[i].centre, overhangs[i].reach)
		s.least, s.most, s.above, s.beside = div(least, bySign(least, b.near, b.far)), b.most, signs(b.above), signs(b.beside)
		s.inside = signs(and(b.below, compare(s.least, cmpLessEqual, b.opening)))
	}
	r, c := sides[0], sides[1]
	build.ORQ(spreadRows(table, r.inside), k.spreadColumns(c.inside))
	rowAbove, colAbove := spreadRows(table, r.above), k.spreadColumns(c.above)
	rowBeside, colBeside := spreadRows(table, r.beside), k.spreadColumns(c.beside)

	across, mayMiss := bitAnd(rowAbove, colBeside), bitAnd(rowAbove, colAbove)
	build.ANDQ(rowBeside, colAbove)
	build.ORQ(colAbove, across)
	build.ANDQ(rowBeside, colBeside)
	build.ORQ(colBeside, mayMiss)

	mayHit = k.sumsBelowZero(r.least, c.least)
	build.ANDQ(across, mayHit)
	build.ORQ(c.inside, mayHit)
	build.ORQ(bitClear(across, k.sumsBelowZero(r.most, c.most)), mayMiss)
	return mayHit, mayMiss
}

func (k constants) classify(name string) {
	declare(name, "func(wedges *byte, doubts []uint64, rows, cols, verdicts *byte)")
	wedges, verdict, table := pointer("wedges"), pointer("verdicts"), k.rowTable()
	groups := [2]operand.Mem{pointer("rows"), pointer("cols")}
	doubt := operand.Mem{Base: build.Load(build.Param("doubts").Base(), build.GP64())}
	left := build.Load(build.Param("doubts").Len(), build.GP64())

	build.Label("nextDoubt")
	w := build.GP64()
	build.IMUL3L(operand.U32(wedgeSize), doubt, w.As32())
	build.ADDQ(wedges.Base, w)
	mayHit, mayMiss := k.classifyWedge(operand.Mem{Base: w}, groups, table)
	build.MOVQ(mayHit, verdict)
	build.MOVQ(mayMiss, verdict.Offset(8))
	build.ADDQ(operand.U8(doubtSize), doubt.Base)
	build.ADDQ(operand.U8(verdictSize), verdict.Base)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("nextDoubt"))
	build.VZEROUPPER()
	build.RET()
}

// plane is a plane with each number in every lane.
type plane [4]vector

func loadPlane(from operand.Mem) (p plane) {
	for i := range p {
		p[i] = broadcast(from.Offset(i * floatSize))
	}
	return p
}

// distance rounds exactly as Plane.distance does.
func (p plane) distance(points operand.Mem) vector {
	term := func(axis int) vector { return mul(p[axis], points.Offset(axis*vectorSize)) }
	return sub(add(add(term(0), term(1)), term(2)), p[3])
}

func (k constants) measurePoints(face, rim plane, opening, points operand.Mem) (slope vector, above, outside word) {
	height := face.distance(points)
	slope = div(rim.distance(points), add(k.abs(height), k.minHeight))
	isAbove := compare(height, cmpGreater, k.zero)
	return slope, signs(isAbove), signs(or(isAbove, compare(slope, cmpGreater, broadcast(opening))))
}

// Offsets in the slots where keepHits leaves a row's or a column's bearings.
const (
	slotAbove     = 4 * vectorSize
	slotOutside   = slotAbove + 8
	slotColumn    = 5 * vectorSize // a column has one vector of slopes; it shares a slot with the row of its number
	columnAbove   = slotOutside + 8
	columnOutside = columnAbove + 8
	slotSize      = 8 * vectorSize
)

// indexed returns base + index × size.
func indexed(base operand.Mem, index word, size int) operand.Mem {
	at := build.GP64()
	build.IMUL3Q(operand.U32(size), index, at)
	build.ADDQ(base.Base, at)
	return operand.Mem{Base: at}
}

// eachBit loops over the set bits of a mask that is not zero, and uses it up.
func eachBit(label string, mask word, body func(index word)) {
	build.Label(label)
	index := build.GP64()
	build.TZCNTQ(mask, index)
	body(index)
	build.BLSRQ(mask, mask)
	build.JNZ(operand.LabelRef(label))
}

// usedLanes returns the rows and the columns that have one of the blocks.
func (k constants) usedLanes(blocks word) (rows, cols word) {
	bytes := build.XMM()
	rows, cols = build.GP64(), copyOf(blocks)
	build.VMOVQ(blocks, bytes)
	build.VPCMPEQB(k.zero, bytes, bytes)
	build.VPMOVMSKB(bytes, rows.As32())
	build.XORL(operand.U32(0xffff), rows.As32())
	for shift := 32; shift >= 8; shift /= 2 {
		upper := copyOf(cols)
		build.SHRQ(operand.U8(shift), upper)
		build.ORQ(upper, cols)
	}
	build.MOVBLZX(cols.As8(), cols.As32())
	return rows, cols
}

// measureGroups fills the slots of the rows and columns that have one of the blocks.
func (k constants) measureGroups(blocks word, slots operand.Mem) {
	w, table := pointer("w"), k.rowTable()
	face, rim, opening := loadPlane(w), loadPlane(w.Offset(wedgeRim)), w.Offset(wedgeOpening)
	rows, cols := pointer("rows"), pointer("cols")
	usedRows, usedCols := k.usedLanes(blocks)
	eachBit("nextRow", usedRows, func(row word) {
		slopes, above, outside := k.measurePoints(face, rim, opening, indexed(rows, row, 3*vectorSize))
		slot := indexed(slots, row, slotSize)
		for i, pair := range k.rowPairs(slopes) {
			build.VMOVAPS(pair, slot.Offset(i*vectorSize))
		}
		build.MOVQ(spreadRows(table, above), slot.Offset(slotAbove))
		build.MOVQ(spreadRows(table, outside), slot.Offset(slotOutside))
	})
	eachBit("nextColumn", usedCols, func(col word) {
		slopes, above, outside := k.measurePoints(face, rim, opening, indexed(cols, col, 3*vectorSize))
		slot := indexed(slots, col, slotSize)
		build.VMOVAPS(slopes, slot.Offset(slotColumn))
		build.MOVQ(k.spreadColumns(above), slot.Offset(columnAbove))
		build.MOVQ(k.spreadColumns(outside), slot.Offset(columnOutside))
	})
}

// alignedLocal returns memory on the stack that starts on a whole vector.
func alignedLocal(size int) operand.Mem {
	local := operand.Mem{Base: build.GP64()}
	build.LEAQ(build.AllocLocal(size+vectorSize).Offset(vectorSize-1), local.Base)
	build.ANDQ(operand.I8(-vectorSize), local.Base)
	return local
}

// slotsOf returns the slots of a block's row and column. Their size is a power of two.
func slotsOf(slots operand.Mem, block word, size uint) (row, col operand.Mem) {
	slot := func(scale uint) operand.Mem {
		at := copyOf(block)
		build.SHLL(operand.U8(bits.TrailingZeros(scale)), at.As32())
		build.ANDL(operand.U32(7*size), at.As32())
		return slots.Idx(at, 1)
	}
	return slot(size / 8), slot(size)
}

// missedLines returns the lines of a block that miss the wedge.
func missedLines(slots operand.Mem, block word) word {
	row, col := slotsOf(slots, block, slotSize)
	crossing := storedSums(row, col.Offset(slotColumn)).belowZero()
	across, outside := copyOf(row.Offset(slotAbove)), copyOf(row.Offset(slotOutside))
	build.XORQ(col.Offset(columnAbove), across)
	build.ANDQ(col.Offset(columnOutside), outside)
	build.ANDQ(across, crossing)
	return bitClear(outside, crossing)
}

func (k constants) keepHits() {
	build.TEXT("keepHitsAVX2", 0, "func(w, rows, cols *byte, blocks, begun uint64, lines, hits *byte) (emptied uint64)")
	slots := alignedLocal(8 * slotSize)
	blocks := parameter("blocks")
	k.measureGroups(blocks, slots)

	lines, hits, begun, emptied := pointer("lines"), pointer("hits"), parameter("begun"), build.GP64()
	build.XORL(emptied.As32(), emptied.As32())
	eachBit("nextBlock", blocks, func(block word) {
		missed, before, thisBlock := missedLines(slots, block), copyOf(lines.Idx(block, 8)), build.GP64()
		build.BLSIQ(blocks, thisBlock)
		build.TESTQ(thisBlock, begun)
		build.CMOVQNE(hits.Idx(block, 8), before)
		build.MOVQ(bitClear(before, missed), hits.Idx(block, 8))
		build.CMOVQNE(k.zero, thisBlock)
		build.ORQ(thisBlock, emptied)
	})
	build.Store(emptied, build.Return("emptied"))
	build.VZEROUPPER()
	build.RET()
}

func (k constants) touched() {
	declare("touchedAVX2", "func(boxes, path *byte) (mask uint8)")
	g, s := pointer("boxes"), pointer("path")
	var offset, half, travel, length [3]vector
	var apart vector
	separate := func(gap, reach vector) {
		if beyond := compare(k.abs(gap), cmpGreater, reach); apart == nil {
			apart = beyond
		} else {
			apart = or(apart, beyond)
		}
	}
	for axis := range 3 {
		offset[axis] = sub(broadcast(s.Offset(axis*floatSize)), g.Offset(axis*vectorSize))
		half[axis] = add(broadcast(s.Offset(sweepHalf+axis*floatSize)), g.Offset(boxHalf+axis*vectorSize))
		travel[axis] = broadcast(s.Offset(sweepTravel + axis*floatSize))
		length[axis] = k.abs(travel[axis])
		separate(offset[axis], add(half[axis], length[axis]))
	}
	for i := range 3 {
		j := (i + 1) % 3
		gap, reach := mul(offset[i], travel[j]), mul(half[i], length[j])
		build.VFNMADD231PS(offset[j], travel[i], gap)
		build.VFMADD231PS(half[j], length[i], reach)
		separate(gap, reach)
	}
	mask := signs(apart)
	build.NOTL(mask.As32())
	build.Store(mask.As8(), build.Return("mask"))
	build.VZEROUPPER()
	build.RET()
}
