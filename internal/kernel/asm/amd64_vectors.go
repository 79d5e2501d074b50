package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 has one group in a register. A flag is a lane's sign bit. A loaded register stays a memory
// operand until an instruction needs it in a real one.
type avx2 struct{ *amd64 }

// Predicates of VCMPPS. Both are false for a NaN.
var predicates = map[vectorOp]operand.U8{opGreater: 0x1e, opAtMost: 0x12}

func (x avx2) inRegister(r register) operand.Op {
	from, inMemory := r.(operand.Mem)
	if !inMemory {
		return r.(operand.Op)
	}
	loaded := x.YMM()
	x.VMOVUPS(from, loaded)
	return loaded
}

// binary takes its operands in the order of the formula, not the assembler's.
func (x avx2) binary(instruction func(...operand.Op), a, b register) register {
	result := x.YMM()
	instruction(b.(operand.Op), x.inRegister(a), result)
	return result
}

func (x avx2) arithmetic(op vectorOp, a, b register) register {
	return x.binary(map[vectorOp]func(...operand.Op){
		opAdd: x.VADDPS, opSub: x.VSUBPS, opMul: x.VMULPS, opDiv: x.VDIVPS, opMax: x.VMAXPS, opMin: x.VMINPS,
	}[op], a, b)
}

func (x avx2) load(from address) register   { return x.memory(from) }
func (x avx2) store(to address, r register) { x.VMOVUPS(x.inRegister(r), x.memory(to)) }
func (x avx2) splat(value float32) register { return x.splatBits(math.Float32bits(value)) }
func (x avx2) abs(r register) register      { return x.binary(x.VANDPS, r, x.splatBits(math.MaxInt32)) }
func (x avx2) negate(r register) register   { return x.binary(x.VXORPS, r, x.splatBits(1<<31)) }

func (x avx2) splatBits(bits uint32) register {
	return x.table(fmt.Sprintf("splat%08x", bits), lanes, func(int) operand.Constant { return operand.U32(bits) })
}

func (x avx2) broadcast(from address) register {
	result := x.YMM()
	x.VBROADCASTSS(x.memory(from), result)
	return result
}

func (x avx2) fuse(op vectorOp, sum, a, b register) register {
	map[vectorOp]func(...operand.Op){opAdd: x.VFMADD231PS, opSub: x.VFNMADD231PS}[op](b.(operand.Op), x.inRegister(a), sum.(operand.Op))
	return sum
}

// permute returns a register whose i-th lane is lane order[i] of r.
func (x avx2) permute(r register, order []byte) register {
	indices := x.table(fmt.Sprintf("order%x", order), len(order), func(i int) operand.Constant { return operand.U32(order[i]) })
	return x.binary(x.VPERMPS, indices, r)
}

func (avx2) registerSize() int              { return groupSize }
func (avx2) isNegative(r register) register { return r }

func (x avx2) loadGroups(from []address) (v vector) {
	for _, group := range from {
		v = append(v, x.load(group))
	}
	return v
}

func (x avx2) apply(op vectorOp, a, b register) register {
	switch op {
	case opGreater, opAtMost:
		flags := x.YMM()
		x.VCMPPS(predicates[op], b.(operand.Op), x.inRegister(a), flags)
		return flags
	case opBoth:
		return x.binary(x.VANDPS, a, b)
	case opEither:
		return x.binary(x.VORPS, a, b)
	}
	return x.arithmetic(op, a, b)
}

func (x avx2) choose(flags, yes, no register) register {
	result := x.YMM()
	x.VBLENDVPS(flags.(operand.Op), yes.(operand.Op), x.inRegister(no), result)
	return result
}

func (x avx2) bits(flags vector, group int) word {
	mask := x.GP64()
	x.VMOVMSKPS(flags[group].(operand.Op), mask.As32())
	return mask
}

// fullRows looks a byte up in the table of fullRowsOf.
func (x avx2) fullRows(flags vector, group int) word {
	return x.copy(x.memory(address{base: x.rowTable, index: x.bits(flags, group), scale: wordSize}))
}

// To compare all 64 pairs, each register takes half of two rows of the block. The packing
// instructions, which stay within the halves of a register, then leave the bits in order.

// asRows returns rows 0 and 2, 1 and 3, 4 and 6, 5 and 7, each four times over.
func (x avx2) asRows(v vector, group int) (rows []register) {
	ordered := x.permute(v[group], []byte{0, 1, 4, 5, 2, 3, 6, 7})
	for i := range 4 {
		twoRows := x.YMM()
		x.VPERMILPS(operand.U8(i*0x55), ordered.(operand.Op), twoRows)
		rows = append(rows, twoRows)
	}
	return rows
}

// asColumns returns the left four columns and the right four, each twice over.
func (x avx2) asColumns(v vector, group int) []register {
	all, left, right := v[group].(reg.VecVirtual), x.YMM(), x.YMM()
	x.VINSERTF128(operand.U8(1), all.AsX(), all, left)
	x.VPERM2F128(operand.U8(0x11), all, all, right)
	return []register{left, right}
}

func (x avx2) less(all ...comparison) word {
	var columns [][2]register
	for _, c := range all {
		columns = append(columns, [2]register{x.inRegister(c.columns[0]), x.inRegister(c.columns[1])})
	}
	halves := func(i, side int) register {
		flags := x.apply(opGreater, columns[0][side], all[0].rows[i])
		for j := 1; j < len(all); j++ {
			flags = x.apply(opBoth, flags, x.apply(opGreater, columns[j][side], all[j].rows[i]))
		}
		return flags
	}
	twoRows := func(i int) register { return x.binary(x.VPACKSSDW, halves(i, 0), halves(i, 1)) }
	fourRows := func(i int) word {
		mask := x.GP64()
		x.VPMOVMSKB(x.binary(x.VPACKSSWB, twoRows(i), twoRows(i+1)).(operand.Op), mask.As32())
		return mask
	}
	low, high := fourRows(0), fourRows(2)
	x.SHLQ(operand.U8(32), x.operand(high))
	return join(low, high)
}
