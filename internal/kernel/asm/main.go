// Command asm generates the AVX2 kernels. Each one mirrors a function in
// kernel.go, which says what it computes.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.ConstraintExpr("amd64,!purego")
	k := newConstants()
	k.classify("classifyAVX2")
	fused := k
	fused.mayFuse = true
	fused.classify("classifyFusedAVX2")
	k.keepHits()
	k.keepStops()
	k.headsBack()
	k.touched()
	build.Generate()
}

type (
	vector = reg.VecVirtual
	word   = reg.GPVirtual
)

// constants are the kernels' read-only data.
type constants struct {
	zero, absMask, signBit, minHeight, farInside, everyRow, laneRows, evenOddRows operand.Mem

	mayFuse bool // the kernel in hand may round a multiply and an add as one
}

func newConstants() (k constants) {
	splat := func(bits uint32) func(int) operand.Constant {
		return func(int) operand.Constant { return operand.U32(bits) }
	}
	k.zero = table("zero", 8, splat(0))
	k.absMask = table("absMask", 8, splat(math.MaxInt32))
	k.signBit = table("signBit", 8, splat(1<<31))
	k.minHeight = table("minHeight", 8, splat(math.Float32bits(1e-20)))
	k.farInside = table("farInside", 8, splat(math.Float32bits(-1e35)))
	k.everyRow = build.ConstData("everyRow", operand.U64(0x0101010101010101))
	k.evenOddRows = table("evenOddRows", 8, func(i int) operand.Constant { return operand.U32([]int{0, 1, 4, 5, 2, 3, 6, 7}[i]) })
	k.laneRows = table("laneRows", 256, func(mask int) operand.Constant {
		var rows operand.U64
		for lane := range 8 {
			rows |= operand.U64(mask>>lane&1*0xff) << (8 * lane)
		}
		return rows
	})
	return k
}

func table(name string, length int, entry func(i int) operand.Constant) operand.Mem {
	mem := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range length {
		build.DATA(i*entry(i).Bytes(), entry(i))
	}
	return mem
}
