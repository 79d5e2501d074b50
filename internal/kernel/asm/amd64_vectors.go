package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx is what AVX2 and AVX-512 do alike. A loaded register stays a memory operand
// until an instruction needs it in a real one.
type avx struct {
	*amd64
	fresh func() reg.VecVirtual
}

// Predicates of VCMPPS. Both are false for a NaN.
var predicates = map[vectorOp]operand.U8{opGreater: 0x1e, opAtMost: 0x12}

func (x avx) inRegister(r register) operand.Op {
	from, inMemory := r.(operand.Mem)
	if !inMemory {
		return r.(operand.Op)
	}
	loaded := x.fresh()
	x.VMOVUPS(from, loaded)
	return loaded
}

// binary takes its operands in the order of the formula, not the assembler's.
func (x avx) binary(instruction func(...operand.Op), a, b register) register {
	result := x.fresh()
	instruction(b.(operand.Op), x.inRegister(a), result)
	return result
}

func (x avx) arithmetic(op vectorOp, a, b register) register {
	return x.binary(map[vectorOp]func(...operand.Op){
		opAdd: x.VADDPS, opSub: x.VSUBPS, opMul: x.VMULPS, opDiv: x.VDIVPS, opMax: x.VMAXPS, opMin: x.VMINPS,
	}[op], a, b)
}

func (x avx) load(from address) register   { return x.memory(from) }
func (x avx) store(to address, r register) { x.VMOVUPS(x.inRegister(r), x.memory(to)) }
func (x avx) splat(value float32) register { return x.splatBits(math.Float32bits(value)) }
func (x avx) abs(r register) register      { return x.binary(x.VANDPS, r, x.splatBits(math.MaxInt32)) }
func (x avx) negate(r register) register   { return x.binary(x.VXORPS, r, x.splatBits(1<<31)) }

func (x avx) splatBits(bits uint32) register {
	return x.table(fmt.Sprintf("splat%08x", bits), 2*lanes, func(int) operand.Constant { return operand.U32(bits) })
}

func (x avx) broadcast(from address) register {
	result := x.fresh()
	x.VBROADCASTSS(x.memory(from), result)
	return result
}

func (x avx) fuse(op vectorOp, sum, a, b register) register {
	map[vectorOp]func(...operand.Op){opAdd: x.VFMADD231PS, opSub: x.VFNMADD231PS}[op](b.(operand.Op), x.inRegister(a), sum.(operand.Op))
	return sum
}

// permute returns a register whose i-th lane is lane order[i] of r.
func (x avx) permute(r register, order []byte) register {
	indices := x.table(fmt.Sprintf("order%x", order), len(order), func(i int) operand.Constant { return operand.U32(order[i]) })
	return x.binary(x.VPERMPS, indices, r)
}

// avx2 has one group in a register. A flag is a lane's sign bit.
type avx2 struct{ avx }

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

func (x avx2) fullRows(flags vector, group int) word { return x.spreadRows(x.bits(flags, group)) }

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

// avx512 has two groups in a register. Flags have registers of their own.
type avx512 struct{ avx }

func (avx512) registerSize() int { return 2 * groupSize }

func (x avx512) loadGroups(from []address) vector {
	r := x.ZMM()
	x.VBROADCASTF32X8(x.memory(from[0]), r)
	x.VINSERTF32X8(operand.U8(1), x.memory(from[1]), r, r)
	return vector{r}
}

func (x avx512) apply(op vectorOp, a, b register) register {
	flags := x.K()
	switch op {
	case opGreater, opAtMost:
		x.VCMPPS(predicates[op], b.(operand.Op), x.inRegister(a), flags)
	case opBoth:
		x.KANDW(a.(operand.Op), b.(operand.Op), flags)
	case opEither:
		x.KORW(a.(operand.Op), b.(operand.Op), flags)
	default:
		return x.arithmetic(op, a, b)
	}
	return flags
}

func (x avx512) isNegative(r register) register {
	flags := x.K()
	x.VPMOVD2M(r.(operand.Op), flags)
	return flags
}

func (x avx512) choose(flags, yes, no register) register {
	result := x.ZMM()
	x.VBLENDMPS(yes.(operand.Op), x.inRegister(no), flags.(operand.Op), result)
	return result
}

func (x avx512) bits(flags vector, group int) word {
	mask := x.GP64()
	if group == 0 {
		x.KMOVB(flags[0].(operand.Op), mask.As32())
	} else {
		x.KMOVW(flags[0].(operand.Op), mask.As32())
		x.SHRQ(operand.U8(lanes), mask)
	}
	return mask
}

func (x avx512) fullRows(flags vector, group int) word { return x.spreadRows(x.bits(flags, group)) }

// asRows returns two rows to a register, each eight times over.
func (x avx512) asRows(v vector, group int) (rows []register) {
	for first := group * lanes; len(rows) < lanes/2; first += 2 {
		order := make([]byte, 2*lanes)
		for i := range order {
			order[i] = byte(first + i/lanes)
		}
		rows = append(rows, x.permute(v[0], order))
	}
	return rows
}

// asColumns returns the columns twice over.
func (x avx512) asColumns(v vector, group int) []register {
	twice := x.ZMM()
	x.VSHUFF32X4(operand.U8(0x44+group*0xaa), v[0].(operand.Op), v[0].(operand.Op), twice)
	return []register{twice}
}

func (x avx512) less(all ...comparison) word {
	var columns []operand.Op
	for _, c := range all {
		columns = append(columns, x.inRegister(c.columns[0]))
	}
	twoRows := func(i int) operand.Op {
		flags := x.apply(opGreater, columns[0], all[0].rows[i]).(operand.Op)
		for j := 1; j < len(all); j++ {
			x.VCMPPS(predicates[opGreater], all[j].rows[i].(operand.Op), columns[j], flags, flags)
		}
		return flags
	}
	joined := func(unpack func(_, _, _ operand.Op), low, high operand.Op) operand.Op {
		flags := x.K()
		unpack(low, high, flags)
		return flags
	}
	block := x.GP64()
	x.KMOVQ(joined(x.KUNPCKDQ, joined(x.KUNPCKWD, twoRows(0), twoRows(1)), joined(x.KUNPCKWD, twoRows(2), twoRows(3))), block)
	return block
}
