package main

// The helpers here let the kernels read as formulas.

const (
	floatSize = 4
	wordSize  = 8
	lanes     = 8
	groupSize = lanes * floatSize // one float for each member of a group

	firstColumn = 0x0101010101010101 // of a block
)

// at returns the i-th register of a vector.
func (v vector) at(i int) register { return v[i%len(v)] }

// only returns the lanes in the i-th register of a vector.
func (v vector) only(i int) vector { return vector{v[i]} }

// each builds a vector as long as the longest of some others.
func each(build func(i int) register, like ...vector) (v vector) {
	for _, other := range like {
		for len(v) < len(other) {
			v = append(v, build(len(v)))
		}
	}
	return v
}

func apply(op vectorOp, a, b vector) vector {
	return each(func(i int) register { return m.apply(op, a.at(i), b.at(i)) }, a, b)
}

func add(a, b vector) vector     { return apply(opAdd, a, b) }
func sub(a, b vector) vector     { return apply(opSub, a, b) }
func mul(a, b vector) vector     { return apply(opMul, a, b) }
func div(a, b vector) vector     { return apply(opDiv, a, b) }
func greater(a, b vector) vector { return apply(opGreater, a, b) }
func atMost(a, b vector) vector  { return apply(opAtMost, a, b) }
func both(a, b vector) vector    { return apply(opBoth, a, b) }
func either(a, b vector) vector  { return apply(opEither, a, b) }

func abs(v vector) vector    { return each(func(i int) register { return m.abs(v[i]) }, v) }
func negate(v vector) vector { return each(func(i int) register { return m.negate(v[i]) }, v) }

func broadcast(from address) vector { return vector{m.broadcast(from)} }
func splat(value float32) vector    { return vector{m.splat(value)} }

// choose uses the flags up.
func choose(flags, yes, no vector) vector {
	return each(func(i int) register { return m.choose(flags[i], yes.at(i), no.at(i)) }, flags)
}

// bySign takes each lane from negative or from positive, by the sign of v.
func bySign(v, negative, positive vector) vector {
	return each(func(i int) register { return m.choose(m.isNegative(v[i]), negative[i], positive[i]) }, v)
}

// An arithmetic returns sum + a × b or sum - a × b, and uses sum up.
type arithmetic func(op vectorOp, sum, a, b vector) vector

// exactly rounds the product and then the sum, as the portable twins do.
func exactly(op vectorOp, sum, a, b vector) vector {
	return each(func(i int) register { return m.apply(op, sum[i], m.apply(opMul, a.at(i), b.at(i))) }, sum)
}

// fusing rounds once, which is quicker.
func fusing(op vectorOp, sum, a, b vector) vector {
	return each(func(i int) register { return m.fuse(op, sum[i], a.at(i), b.at(i)) }, sum)
}

// groups is where one or two groups of the same type are.
type groups []address

// load returns the eight floats at an offset in each group.
func (g groups) load(offset int) vector {
	var from []address
	for _, group := range g {
		from = append(from, group.plus(offset))
	}
	return m.loadGroups(from)
}

func and(a, b word) word    { return m.combine(opAnd, nil, a, b) }
func andNot(a, b word) word { return m.combine(opAndNot, nil, a, b) }

// keep, join and advance change their first argument, which saves a copy on amd64.
func keep(w, mask word) word       { return m.combine(opAnd, w, w, mask) }
func join(w, more word) word       { return m.combine(opOr, w, w, more) }
func advance(at address, size int) { m.combine(opPlus, at.base, at.base, m.constant(uint64(size))) }

// fullColumns returns the block whose columns are full where one group's flags are set.
func fullColumns(flags vector, group int) word {
	bits := m.bits(flags, group)
	return m.combine(opTimes, bits, bits, m.constant(firstColumn))
}

// sumsBelowZero compares one group of rows with one of columns, whose numbers are negated.
func sumsBelowZero(rows vector, ofRows int, negated vector, ofColumns int) comparison {
	return comparison{m.asRows(rows, ofRows), m.asColumns(negated, ofColumns)}
}
