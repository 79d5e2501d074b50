package main

// m is the machine that the kernel in hand is being written for.
var m machine

// A machine writes the instructions for each step of a kernel. Values are held in
// virtual registers, which get real ones once the kernel is complete.
type machine interface {
	wordMachine
	vectorMachine
}

type (
	// A word is 64 bits: a pointer, a number, or a block of 8 × 8 pairs. A machine
	// may leave a parameter, a constant or a loaded word in memory until it is used, so
	// take a copy of one before changing it, or before storing to where it came from.
	word any

	// A register holds a float for each of its lanes, or a flag for each.
	register any

	// A vector has a lane for each member of one group or of two, in as many registers
	// as that takes. A single register also stands for the same value in every lane.
	vector []register
)

// An address is base + index × scale + offset. The index may be nil.
type address struct {
	base, index   word
	scale, offset int
}

func (a address) plus(offset int) address {
	a.offset += offset
	return a
}

type wordOp int

const (
	opAnd wordOp = iota
	opAndNot
	opOr
	opXor
	opPlus
	opTimes
)

type wordMachine interface {
	parameter(name string) word
	pointer(parameter string) address
	result(w word)
	scratch(size int) address // on the stack, aligned for any register
	indexed(base address, index word, scale int) address

	constant(value uint64) word
	loadWord(from address) word
	loadUnsigned(from address, size int) word // of 1 or 4 bytes
	storeWord(to address, w word)
	copy(w word) word
	// combine returns a op b. into is nil for a new word, or else a, to change that.
	combine(op wordOp, into, a, b word) word
	shift(w word, left int) word // to the right if left is negative
	lowestBit(w word) word
	// replaceIfShared sets each of some words to its replacement, if a and b have a bit in common.
	replaceIfShared(a, b word, words, replacements []word)

	// eachBit loops over the set bits of a mask that is not zero, and uses the mask up.
	eachBit(mask word, body func(index word))
	// repeat loops count times, which is at least once, and uses the count up.
	repeat(count word, body func())
	ifZero(w word, then, otherwise func())
}

type vectorOp int

// All of these round as IEEE 754 says, so every machine gives the same bits.
const (
	opAdd vectorOp = iota
	opSub
	opMul
	opDiv
	opMax // of a NaN and a number b, b
	opMin
	opGreater // gives flags
	opAtMost
	opBoth // takes flags
	opEither
)

type vectorMachine interface {
	registerSize() int
	// loadGroups loads eight floats from each of one or two addresses.
	loadGroups(from []address) vector
	load(from address) register
	store(to address, r register)
	broadcast(from address) register
	splat(value float32) register

	apply(op vectorOp, a, b register) register
	abs(r register) register
	negate(r register) register
	// fuse adds a × b to sum, or subtracts it, and rounds only once. It uses sum up.
	fuse(op vectorOp, sum, a, b register) register
	// isNegative may give either answer for a zero.
	isNegative(r register) register
	// choose takes each lane from yes where its flag is set, and else from no. It uses the flags up.
	choose(flags, yes, no register) register

	// bits returns a byte with a bit for each of one group's flags.
	bits(flags vector, group int) word
	// fullRows returns the block whose rows are full where one group's flags are set.
	fullRows(flags vector, group int) word

	// asRows and asColumns lay one group's floats out for [vectorMachine.less].
	asRows(v vector, group int) []register
	asColumns(v vector, group int) []register
	// less returns the block of the pairs whose row's float is less than their column's,
	// in every one of the comparisons.
	less(all ...comparison) word
}

type comparison struct{ rows, columns []register }
