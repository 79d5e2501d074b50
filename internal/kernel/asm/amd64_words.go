package main

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// generateAMD64 writes each kernel for AVX2.
func generateAMD64() ([]byte, error) {
	x := &amd64{Context: build.NewContext(), tables: map[string]operand.Mem{}}
	x.ConstraintExpr("!purego")
	for _, k := range kernels {
		signature := "func(" + strings.Join(k.parameters, ", ") + " uint64)"
		if k.hasResult {
			signature += " uint64"
		}
		x.Function(k.name)
		x.SignatureExpr(signature)
		x.labels, x.frame = 0, nil
		m, x.rowTable = avx2{x}, x.GP64()
		x.LEAQ(x.table("fullRows", 256, fullRowsOf), x.rowTable)
		k.describe()
		x.VZEROUPPER()
		x.RET()
	}
	file, err := x.Result()
	if err == nil {
		err = pass.Compile.Execute(file)
	}
	if err != nil {
		return nil, err
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n")) // avo's own header
	return text, err
}

// amd64 is the [wordMachine] under AVX2. Its words are avo's registers,
// its memory operands, and constants.
type amd64 struct {
	*build.Context
	tables   map[string]operand.Mem
	rowTable reg.GPVirtual // points at the results of fullRowsOf
	labels   int           // used so far in this function
	frame    *operand.Mem  // its scratch space, which its two branches share
}

type constant uint64

// table returns read-only data, which it writes when it first meets the name.
func (x *amd64) table(name string, length int, entry func(i int) operand.Constant) operand.Mem {
	if _, known := x.tables[name]; !known {
		x.tables[name] = x.StaticGlobal(name)
		x.DataAttributes(build.RODATA | build.NOPTR)
		for i := range length {
			x.AppendDatum(entry(i))
		}
	}
	return x.tables[name]
}

// operand returns a word as a register or as memory.
func (x *amd64) operand(w word) operand.Op {
	if value, ok := w.(constant); ok {
		return x.table(fmt.Sprintf("word%x", value), 1, func(int) operand.Constant { return operand.U64(value) })
	}
	return w.(operand.Op)
}

// immediate is operand for an instruction that can also hold a small constant itself.
func (x *amd64) immediate(w word) operand.Op {
	if value, ok := w.(constant); ok && value <= math.MaxInt32 {
		return operand.U32(value)
	}
	return x.operand(w)
}

func (x *amd64) register(w word) reg.GPVirtual {
	if r, ok := w.(reg.GPVirtual); ok {
		return r
	}
	return x.copy(w).(reg.GPVirtual)
}

func (x *amd64) memory(a address) operand.Mem {
	at := operand.Mem{Base: a.base.(reg.Register), Disp: a.offset}
	if a.index != nil {
		at = at.Idx(a.index.(reg.Register), uint8(a.scale))
	}
	return at
}

func (x *amd64) parameter(name string) word {
	argument, err := x.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return argument.Addr
}

func (x *amd64) pointer(name string) address { return address{base: x.copy(x.parameter(name))} }
func (x *amd64) result(w word)               { x.Store(x.register(w), x.ReturnIndex(0)) }

func (x *amd64) scratch(size int) address {
	const alignment = 64
	if x.frame == nil {
		x.frame = new(x.AllocLocal(size + alignment))
	}
	start := x.GP64()
	x.LEAQ(x.frame.Offset(alignment-1), start)
	x.ANDQ(operand.I8(-alignment), start)
	return address{base: start}
}

func (x *amd64) indexed(base address, index word, scale int) address {
	if base.index == nil && 8%scale == 0 {
		return address{base.base, index, scale, base.offset}
	}
	sum := x.GP64()
	x.IMUL3Q(operand.U32(scale), x.operand(index), sum)
	x.ADDQ(x.operand(base.base), sum)
	base.base = sum
	return base
}

func (x *amd64) constant(value uint64) word   { return constant(value) }
func (x *amd64) loadWord(from address) word   { return x.memory(from) }
func (x *amd64) storeWord(to address, w word) { x.MOVQ(x.register(w), x.memory(to)) }

func (x *amd64) loadUnsigned(from address, size int) word {
	w := x.GP64()
	if size == 1 {
		x.MOVBQZX(x.memory(from), w)
	} else {
		x.MOVLQZX(x.memory(from), w)
	}
	return w
}

func (x *amd64) copy(w word) word {
	result := x.GP64()
	x.MOVQ(x.immediate(w), result)
	return result
}

func (x *amd64) combine(op wordOp, into, a, b word) word {
	switch {
	case op == opAndNot:
		if into == nil {
			into = x.GP64()
		}
		x.ANDNQ(x.operand(a), x.register(b), x.operand(into))
		return into
	case into == nil:
		into = x.copy(a)
	}
	if op == opTimes {
		x.IMULQ(x.operand(b), x.operand(into))
	} else {
		map[wordOp]func(_, _ operand.Op){opAnd: x.ANDQ, opOr: x.ORQ, opXor: x.XORQ, opPlus: x.ADDQ}[op](x.immediate(b), x.operand(into))
	}
	return into
}

func (x *amd64) shift(w word, left int) word {
	result := x.copy(w)
	if left > 0 {
		x.SHLQ(operand.U8(left), x.operand(result))
	} else {
		x.SHRQ(operand.U8(-left), x.operand(result))
	}
	return result
}

func (x *amd64) lowestBit(w word) word {
	bit := x.GP64()
	x.BLSIQ(x.operand(w), bit)
	return bit
}

func (x *amd64) replaceIfShared(a, b word, words, replacements []word) {
	x.TESTQ(x.register(a), x.operand(b))
	for i, w := range words {
		x.CMOVQNE(x.operand(replacements[i]), x.operand(w))
	}
}

func (x *amd64) newLabel(name string) string {
	x.labels++
	return fmt.Sprint(name, x.labels)
}

func (x *amd64) eachBit(mask word, body func(index word)) {
	next, index := x.newLabel("nextBit"), x.GP64()
	x.Label(next)
	x.TZCNTQ(x.operand(mask), index)
	body(index)
	x.BLSRQ(x.operand(mask), x.operand(mask))
	x.JNZ(operand.LabelRef(next))
}

func (x *amd64) repeat(count word, body func()) {
	again := x.newLabel("again")
	x.Label(again)
	body()
	x.DECQ(x.operand(count))
	x.JNZ(operand.LabelRef(again))
}

func (x *amd64) ifZero(w word, then, otherwise func()) {
	other, done := x.newLabel("notZero"), x.newLabel("done")
	x.TESTQ(x.operand(w), x.operand(w))
	x.JNZ(operand.LabelRef(other))
	then()
	x.JMP(operand.LabelRef(done))
	x.Label(other)
	otherwise()
	x.Label(done)
}

// fullRowsOf returns the block whose rows are full where a byte has its bits set.
func fullRowsOf(mask int) operand.Constant {
	var block operand.U64
	for lane := range lanes {
		block |= operand.U64(mask>>lane&1*0xff) << (lanes * lane)
	}
	return block
}
