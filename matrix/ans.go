package matrix

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// Symbols are bytes, each with a context that picks its table of frequencies.
// They are coded by range asymmetric numeral systems (Duda, arXiv:1311.2540),
// with two states that take turns so that the processor can work on both.

const (
	maxPrecision = 11 // a context's frequencies sum to 2^precision
	wordBits     = 16
	minState     = 1 << wordBits
)

// token is a context and a symbol.
type token uint32

// contextTokens is not 256, so that the common symbols of different contexts do
// not compete for the same lines of the cache.
const contextTokens = 320

func tokenOf(context uint, symbol uint64) token {
	return token(context*contextTokens) + token(uint8(symbol))
}

// symbolEncoder is scratch space, and all zero between uses.
type symbolEncoder struct {
	// By token: first its count, then precision<<24 | start<<12 | frequency.
	table   [contexts * contextTokens]uint32
	present [contexts * contextTokens / 64]uint64 // a bit for each token
}

// symbolsOf lists the symbols that are present in a context.
func (e *symbolEncoder) symbolsOf(context int, space *[256]uint8) []uint8 {
	n := 0
	for i, present := range e.present[context*contextTokens/64:][:4] {
		for ; present != 0; present &= present - 1 {
			space[n&255], n = uint8(i*64+bits.TrailingZeros64(present)), n+1
		}
	}
	return space[:n]
}

// encode appends the frequencies of tokens, and then their code. It overwrites tokens.
func (e *symbolEncoder) encode(dst []byte, tokens []token) []byte {
	for _, t := range tokens {
		if e.table[t]++; e.table[t] == 1 {
			e.present[t/64] |= 1 << (t % 64)
		}
	}
	var space [256]uint8
	w := bitWriter{data: dst}
	for context := range contexts {
		writeFrequencies(&w, (*[256]uint32)(e.table[context*contextTokens:]), e.symbolsOf(context, &space))
	}
	dst = w.finish()

	// The decoder takes symbols out in the reverse of the order they go in. A
	// symbol gives at most one word, so words can take the place of used tokens.
	state, other, first := uint32(minState), uint32(minState), len(tokens)
	for _, t := range slices.Backward(tokens) {
		entry := e.table[t]
		precision, start, frequency := entry>>24&15, entry>>12&0xFFF, entry&0xFFF
		x, full := other, uint32(one(uint64(other) >= uint64(frequency)<<(32-precision)))
		tokens[first-1] = token(x)
		first -= int(full)
		x >>= full * wordBits & 31
		state, other = x/frequency<<precision+x%frequency+start, state
	}
	dst = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(slices.Grow(dst, 8+2*(len(tokens)-first)), state), other)
	for _, word := range tokens[first:] {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(word))
	}
	for context := range contexts {
		for _, symbol := range e.symbolsOf(context, &space) {
			e.table[tokenOf(uint(context), uint64(symbol))] = 0
		}
	}
	clear(e.present[:])
	return dst
}

// writeFrequencies turns one context's counts into entries of the encoder's
// table, and writes them.
func writeFrequencies(w *bitWriter, table *[256]uint32, symbols []uint8) {
	repeats := 0
	for _, symbol := range symbols {
		repeats += int(table[symbol] - 1)
	}
	if repeats*2 <= len(symbols) { // a table would cost more than it saves
		w.number(1)
		for _, symbol := range symbols {
			table[symbol] = 8<<24 | uint32(symbol)<<12 | 1
		}
		return
	}
	// More precision than the counts have would only lengthen the table.
	precision := min(max(bits.Len(uint(repeats+len(symbols)))-2, bits.Len(uint(len(symbols)*3/2))), maxPrecision)
	w.number(uint32(precision) + 1)

	// Each symbol gets 1, and its repeats' share of the rest. Rounding their
	// running sum keeps the total exact.
	const fraction = 40
	scale := (uint64(1<<precision-len(symbols))<<fraction)/uint64(repeats) + 1
	var start, sum uint32
	last := -1
	for i, symbol := range symbols {
		sum += table[symbol] - 1
		end := uint32(i+1) + uint32((uint64(sum)*scale+1<<(fraction-1))>>fraction)
		w.number(uint32(int(symbol) - last))
		w.number(end - start)
		table[symbol] = uint32(precision)<<24 | start<<12 | (end - start)
		start, last = end, int(symbol)
	}
}

// symbolDecoder reads what symbolEncoder wrote.
type symbolDecoder struct {
	state, other uint32
	words        []byte
	next         int
	tables       [contexts]struct{ start, mask, precision uint32 }
	// slots has, for each context and each value of a state's low bits,
	// rank<<20 | frequency<<8 | symbol, where rank is the value less the symbol's start.
	slots []uint32
}

var errFrequencies = errors.New("its frequencies are malformed")

// reset starts on data, keeping the decoder's memory.
func (d *symbolDecoder) reset(data []byte) error {
	// In a context without a table, all symbols are equally likely.
	d.slots = d.slots[:0]
	for symbol := range uint32(256) {
		d.slots = append(d.slots, 1<<8|symbol)
	}
	r := bitReader{data: data}
	for context := range d.tables {
		table := &d.tables[context]
		table.start, table.precision = uint32(len(d.slots)), r.number()-1
		if table.precision == 0 {
			table.start, table.precision = 0, 8
		} else if table.precision > maxPrecision || !d.readFrequencies(&r, 1<<table.precision) {
			return errFrequencies
		}
		table.mask = 1<<table.precision - 1
	}
	if data = r.rest(); len(data) < 8 {
		return errFrequencies
	}
	d.state, d.other = binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:])
	d.words, d.next = append(append(d.words[:0], data[8:]...), make([]byte, spareBytes)...), 0
	return nil
}

func (d *symbolDecoder) readFrequencies(r *bitReader, total int) bool {
	start := len(d.slots)
	d.slots = slices.Grow(d.slots, total)[:start+total]
	for slots, symbol := d.slots[start:], -1; len(slots) > 0; {
		step, frequency := r.number(), r.number()
		if symbol += int(step); step == 0 || symbol > 255 || frequency == 0 || int(frequency) > len(slots) {
			return false
		}
		for rank := range slots[:frequency] {
			slots[rank] = uint32(rank)<<20 | frequency<<8 | uint32(symbol)
		}
		slots = slots[frequency:]
	}
	return true
}

// spareBytes follow the words, so that overran need be asked only once a tile.
const spareBytes = 2 * (maxHeadingBytes + maxTileSymbols)

// symbol returns the next symbol.
func (d *symbolDecoder) symbol(context uint) uint64 {
	table := &d.tables[context]
	slot := d.slots[table.start+d.state&table.mask]
	x, next := d.state>>(table.precision&31)*(slot>>8&0xFFF)+slot>>20, d.next
	// In this form it needs no branch, which could not be predicted.
	refilled, after := x<<wordBits|uint32(binary.LittleEndian.Uint16(d.words[next:next+2])), next+2
	if x < minState {
		x, next = refilled, after
	}
	d.state, d.other, d.next = d.other, x, next
	return uint64(uint8(slot))
}

func (d *symbolDecoder) overran() bool { return d.next+spareBytes > len(d.words) }

// ended reports whether the symbols read are exactly those that were written.
func (d *symbolDecoder) ended() bool {
	return d.next+spareBytes == len(d.words) && d.state == minState && d.other == minState
}

func one(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}
