package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The helpers here give each instruction a fresh result, so that the kernels
// read as formulas. Operands come in the order of the formula, not the assembler's.

const (
	floatSize  = 4
	vectorSize = 8 * floatSize

	cmpLessEqual = 0x12
	cmpGreater   = 0x1e
)

func binary(op func(...operand.Op), a vector, b operand.Op) vector {
	result := build.YMM()
	op(b, a, result)
	return result
}

func add(a vector, b operand.Op) vector { return binary(build.VADDPS, a, b) }
func sub(a vector, b operand.Op) vector { return binary(build.VSUBPS, a, b) }
func mul(a vector, b operand.Op) vector { return binary(build.VMULPS, a, b) }
func div(a vector, b operand.Op) vector { return binary(build.VDIVPS, a, b) }
func and(a vector, b operand.Op) vector { return binary(build.VANDPS, a, b) }
func or(a vector, b operand.Op) vector  { return binary(build.VORPS, a, b) }
func xor(a vector, b operand.Op) vector { return binary(build.VXORPS, a, b) }

func compare(a vector, predicate uint8, b operand.Op) vector {
	result := build.YMM()
	build.VCMPPS(operand.U8(predicate), b, a, result)
	return result
}

// bySign takes lanes from negative where selector's sign bit is set.
func bySign(selector, negative, positive vector) vector {
	result := build.YMM()
	build.VBLENDVPS(selector, negative, positive, result)
	return result
}

func load(from operand.Mem) vector {
	result := build.YMM()
	build.VMOVUPS(from, result)
	return result
}

func broadcast(from operand.Mem) vector {
	result := build.YMM()
	build.VBROADCASTSS(from, result)
	return result
}

func signs(v vector) word {
	mask := build.GP64()
	build.VMOVMSKPS(v, mask.As32())
	return mask
}

func copyOf(from operand.Op) word {
	result := build.GP64()
	build.MOVQ(from, result)
	return result
}

func bitAnd(a, b word) word {
	result := copyOf(a)
	build.ANDQ(b, result)
	return result
}

func bitClear(a, b word) word {
	result := build.GP64()
	build.ANDNQ(a, b, result)
	return result
}

func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

func (k constants) abs(v vector) vector { return and(v, k.absMask) }

// rowTable returns the base of the table that spreadRows reads.
func (k constants) rowTable() word {
	base := build.GP64()
	build.LEAQ(k.laneRows, base)
	return base
}

func spreadRows(table, mask word) word {
	build.MOVQ(operand.Mem{Base: table, Index: mask, Scale: 8}, mask)
	return mask
}

func (k constants) spreadColumns(mask word) word {
	build.IMULQ(k.everyRow, mask)
	return mask
}

// To add all 64 pairs of lanes, each vector holds half of two rows of the block.
// The packs, which stay within halves of a vector, then leave the bits in order.

// rowPairs returns the rows' slopes for rows 0 and 2, 1 and 3, 4 and 6, 5 and 7.
func (k constants) rowPairs(slopes vector) (pairs [4]operand.Op) {
	ordered := build.YMM()
	build.VPERMPS(slopes, load(k.evenOddRows), ordered)
	for i := range pairs {
		pairs[i] = build.YMM()
		build.VPERMILPS(operand.U8(i*0x55), ordered, pairs[i])
	}
	return pairs
}

// sums is the eight vectors that hold the sums of a block.
type sums func(rowPair int) (left, right vector)

// sumsOf takes the columns' slopes as their left and right halves, each twice over.
func sumsOf(rowPairs [4]operand.Op, left, right vector) sums {
	return func(i int) (vector, vector) { return add(left, rowPairs[i]), add(right, rowPairs[i]) }
}

// storedSums takes the row pairs and the columns' slopes from memory.
func storedSums(rowPairs, cols operand.Mem) sums {
	left, right := build.YMM(), build.YMM()
	build.VBROADCASTF128(cols, left)
	build.VBROADCASTF128(cols.Offset(vectorSize/2), right)
	return sumsOf([4]operand.Op{rowPairs, rowPairs.Offset(vectorSize), rowPairs.Offset(2 * vectorSize), rowPairs.Offset(3 * vectorSize)}, left, right)
}

func (k constants) sums(rows, cols vector) sums {
	left, right := build.YMM(), build.YMM()
	build.VINSERTF128(operand.U8(1), cols.AsX(), cols, left)
	build.VPERM2F128(operand.U8(0x11), cols, cols, right)
	return sumsOf(k.rowPairs(rows), left, right)
}

// bothBelowZero has a sign bit set where two sets of sums both do.
func bothBelowZero(first, second sums) sums {
	return func(i int) (vector, vector) {
		a, b := first(i)
		c, d := second(i)
		return and(a, c), and(b, d)
	}
}

// belowZero returns the block of the sums' sign bits.
func (s sums) belowZero() word {
	twoRows := func(i int) vector {
		left, right := s(i)
		return binary(build.VPACKSSDW, left, right)
	}
	fourRows := func(i int) word {
		mask := build.GP64()
		build.VPMOVMSKB(binary(build.VPACKSSWB, twoRows(i), twoRows(i+1)), mask.As32())
		return mask
	}
	low, high := fourRows(0), fourRows(2)
	build.SHLQ(operand.U8(32), high)
	build.ORQ(high, low)
	return low
}

func (k constants) sumsBelowZero(rows, cols vector) word { return k.sums(rows, cols).belowZero() }

func parameter(name string) word {
	value := build.GP64()
	build.Load(build.Param(name), value)
	return value
}
