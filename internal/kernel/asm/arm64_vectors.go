package main

import (
	"fmt"
	"math"
)

// neon has half a group in a register. A flag is a lane with all its bits set, or none.
type neon struct{ *arm64 }

// neonBits has the encodings of the instructions on four floats, with 0 for each register.
var neonBits = map[string]uint32{
	"fadd": 0x4e20d400, "fsub": 0x4ea0d400, "fmul": 0x6e20dc00, "fdiv": 0x6e20fc00,
	"fmaxnm": 0x4e20c400, "fminnm": 0x4ea0c400, "fcmgt": 0x6ea0e400, "fcmge": 0x6e20e400,
	"fmla": 0x4e20cc00, "fmls": 0x4ea0cc00, "fabs": 0x4ea0f800, "fneg": 0x6ea0f800, "fcmlt": 0x4ea0e800,
}

// newVector emits an instruction whose last operand is a new register.
func (n neon) newVector(format string, arguments ...any) register {
	r := &virtual{isVector: true}
	n.emit(format, append(arguments, r)...)
	return r
}

// encode emits one of neonBits. into is nil for a new register.
func (n neon) encode(name string, into register, sources ...register) register {
	if into == nil {
		into = &virtual{isVector: true}
	}
	e := encoding{name, neonBits[name], []*virtual{into.(*virtual)}}
	for _, source := range sources {
		e.operands = append(e.operands, source.(*virtual))
	}
	n.emit("%v", e)
	return into
}

func (neon) registerSize() int { return groupSize / 2 }
func (n neon) load(from address) register {
	return n.newVector("FMOVQ %d(R%v), F%v", from.offset, from.base)
}
func (n neon) store(to address, r register) { n.emit("FMOVQ F%v, %d(R%v)", r, to.offset, to.base) }

func (n neon) loadGroups(from []address) (v vector) {
	for _, group := range from {
		low := &virtual{isVector: true}
		v = append(v, low, n.newVector("FLDPQ %d(R%v), (F%v, F%v)", group.offset, group.base, low))
	}
	return v
}

func (n neon) broadcast(from address) register {
	if from.offset != 0 {
		from.base = n.newWord("ADD $%d, R%v", from.offset, from.base)
	}
	return n.newVector("VLD1R (R%v), [V%v.S4]", from.base)
}

func (n neon) literal(low, high uint64) register {
	return n.once(fmt.Sprintf("VMOVQ $%#x, $%#x, V%%v", low, high), true)
}

func (n neon) splat(value float32) register {
	twice := uint64(math.Float32bits(value)) * (1<<32 + 1)
	return n.literal(twice, twice)
}

func (n neon) apply(op vectorOp, a, b register) register {
	switch op {
	case opBoth:
		return n.newVector("VAND V%v.B16, V%v.B16, V%v.B16", a, b)
	case opEither:
		return n.newVector("VORR V%v.B16, V%v.B16, V%v.B16", a, b)
	case opAtMost:
		return n.encode("fcmge", nil, b, a)
	}
	return n.encode(map[vectorOp]string{
		opAdd: "fadd", opSub: "fsub", opMul: "fmul", opDiv: "fdiv", opMax: "fmaxnm", opMin: "fminnm", opGreater: "fcmgt",
	}[op], nil, a, b)
}

func (n neon) abs(r register) register        { return n.encode("fabs", nil, r) }
func (n neon) negate(r register) register     { return n.encode("fneg", nil, r) }
func (n neon) isNegative(r register) register { return n.encode("fcmlt", nil, r) }

func (n neon) fuse(op vectorOp, sum, a, b register) register {
	return n.encode(map[vectorOp]string{opAdd: "fmla", opSub: "fmls"}[op], sum, a, b)
}

func (n neon) choose(flags, yes, no register) register {
	n.emit("VBSL V%v.B16, V%v.B16, V%v.B16", no, yes, flags)
	return flags
}

// topHalves returns the upper 16 bits of each of a group's lanes.
func (n neon) topHalves(group []register) register {
	return n.newVector("VUZP2 V%v.H8, V%v.H8, V%v.H8", group[1], group[0])
}

// topBytes returns the upper byte of each of a group's lanes.
func (n neon) topBytes(group []register) word {
	halves := n.topHalves(group)
	return n.newWord("FMOVD F%v", n.newVector("VUZP2 V%v.B16, V%v.B16, V%v.B16", halves, halves))
}

func (n neon) bits(flags vector, group int) word {
	weighted := n.apply(opBoth, n.topHalves(flags[2*group:]), n.literal(0x0008_0004_0002_0001, 0x0080_0040_0020_0010))
	return n.newWord("FMOVD F%v", n.newVector("VADDV V%v.H8, V%v", weighted))
}

func (n neon) fullRows(flags vector, group int) word  { return n.topBytes(flags[2*group:]) }
func (neon) asRows(v vector, group int) []register    { return v[2*group:][:2] }
func (neon) asColumns(v vector, group int) []register { return v[2*group:][:2] }

// less keeps a lane for each row, and takes the columns one at a time. Each one's flag goes
// in at the top of the lane, and pushes the earlier ones down.
func (n neon) less(all ...comparison) word {
	rows := make([]register, 2)
	for column := range lanes {
		var flags [2]register
		for _, c := range all {
			limit := n.newVector("VDUP V%v.S[%d], V%v.S4", c.columns[column/4], column%4)
			for half := range flags {
				if isLess := n.apply(opGreater, limit, c.rows[half]); flags[half] == nil {
					flags[half] = isLess
				} else {
					flags[half] = n.apply(opBoth, flags[half], isLess)
				}
			}
		}
		for half, earlier := range rows {
			if rows[half] = flags[half]; earlier != nil {
				n.emit("VSRI $1, V%v.S4, V%v.S4", earlier, rows[half])
			}
		}
	}
	return n.topBytes(rows)
}
