package main

import (
	"fmt"
	"math/bits"
	"slices"
)

func generateARM64() ([]byte, error) {
	text := []byte("\n//go:build !purego\n")
	for _, k := range kernels {
		a := &arm64{kernel: k, loaded: map[string]*virtual{}}
		m = neon{a}
		k.describe()
		a.emit("RET")
		body, err := a.text()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", k.name, err)
		}
		arguments := len(k.parameters)
		if k.hasResult {
			arguments++
		}
		text = fmt.Appendf(text, "\nTEXT ·%s(SB), $%d-%d\n%s", k.name, a.frame, arguments*wordSize, body)
	}
	return text, nil
}

// arm64 is the [wordMachine] under NEON, for one kernel. Its words are virtual registers,
// and it has enough real ones to keep every parameter and constant in one throughout.
type arm64 struct {
	program
	kernel
	loaded map[string]*virtual // by the instruction in the prologue
	frame  int
}

func (a *arm64) emit(format string, arguments ...any) {
	a.body = append(a.body, line{format, arguments})
}

// newWord emits an instruction whose last operand is a new word.
func (a *arm64) newWord(format string, arguments ...any) *virtual {
	w := new(virtual)
	a.emit(format+", R%v", append(arguments, w)...)
	return w
}

// once returns the register that an instruction in the prologue fills.
func (a *arm64) once(instruction string, isVector bool) *virtual {
	if a.loaded[instruction] == nil {
		a.loaded[instruction] = &virtual{isVector: isVector}
		a.prologue = append(a.prologue, line{instruction, []any{a.loaded[instruction]}})
	}
	return a.loaded[instruction]
}

func (a *arm64) parameter(name string) word {
	return a.once(fmt.Sprintf("MOVD %s+%d(FP), R%%v", name, wordSize*slices.Index(a.parameters, name)), false)
}

func (a *arm64) constant(value uint64) word {
	return a.once(fmt.Sprintf("MOVD $%#x, R%%v", value), false)
}
func (a *arm64) pointer(name string) address { return address{base: a.parameter(name)} }
func (a *arm64) result(w word)               { a.emit("MOVD R%v, ret+%d(FP)", w, wordSize*len(a.parameters)) }

// scratch starts above the saved link register, at the stack's own alignment.
func (a *arm64) scratch(size int) address {
	a.frame = size + 16
	return address{base: a.newWord("ADD $16, RSP")}
}

func (a *arm64) indexed(base address, index word, scale int) address {
	if scale&(scale-1) == 0 {
		base.base = a.newWord("ADD R%v<<%d, R%v", index, bits.TrailingZeros(uint(scale)), base.base)
	} else {
		base.base = a.newWord("MADD R%v, R%v, R%v", index, base.base, a.constant(uint64(scale)))
	}
	return base
}

func (a *arm64) loadWord(from address) word   { return a.loadUnsigned(from, wordSize) }
func (a *arm64) storeWord(to address, w word) { a.emit("MOVD R%v, %d(R%v)", w, to.offset, to.base) }
func (a *arm64) copy(w word) word             { return a.newWord("MOVD R%v", w) }

func (a *arm64) loadUnsigned(from address, size int) word {
	return a.newWord(map[int]string{1: "MOVBU", 4: "MOVWU", 8: "MOVD"}[size]+" %d(R%v)", from.offset, from.base)
}

func (a *arm64) combine(op wordOp, into, x, y word) word {
	if into == nil {
		into = new(virtual)
	}
	name := map[wordOp]string{opAnd: "AND", opAndNot: "BIC", opOr: "ORR", opXor: "EOR", opPlus: "ADD", opTimes: "MUL"}[op]
	a.emit(name+" R%v, R%v, R%v", y, x, into)
	return into
}

func (a *arm64) shift(w word, left int) word {
	if left > 0 {
		return a.newWord("LSL $%d, R%v", left, w)
	}
	return a.newWord("LSR $%d, R%v", -left, w)
}

func (a *arm64) lowestBit(w word) word { return keep(a.newWord("NEG R%v", w), w) }

func (a *arm64) replaceIfShared(x, y word, words, replacements []word) {
	a.emit("TST R%v, R%v", x, y)
	for i, w := range words {
		a.emit("CSEL NE, R%v, R%v, R%v", replacements[i], w, w)
	}
}

// loop repeats body while a word, which body changes, is not zero.
func (a *arm64) loop(w word, body func()) {
	start := len(a.body)
	a.emit("loop%d:", start)
	body()
	a.emit("CBNZ R%v, loop%d", w, start)
	a.loops = append(a.loops, [2]int{start, len(a.body) - 1})
}

func (a *arm64) eachBit(mask word, body func(index word)) {
	a.loop(mask, func() {
		body(a.newWord("CLZ R%v", a.newWord("RBIT R%v", mask)))
		keep(mask, a.newWord("SUB $1, R%v", mask))
	})
}

func (a *arm64) repeat(count word, body func()) {
	a.loop(count, func() {
		body()
		a.emit("SUB $1, R%v", count)
	})
}

func (a *arm64) ifZero(w word, then, otherwise func()) {
	id := len(a.body)
	a.emit("CBNZ R%v, notZero%d", w, id)
	then()
	a.emit("B done%d", id)
	a.emit("notZero%d:", id)
	otherwise()
	a.emit("done%d:", id)
}
