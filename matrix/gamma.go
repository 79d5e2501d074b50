package matrix

import (
	"encoding/binary"
	"math/bits"
)

// The tables of frequencies are numbers from 1 up, in Elias's gamma
// code: n zeros, a one, then the n bits below the number's highest. Bits fill
// each byte from its lowest.
const maxZeros = maxPrecision

type bitWriter struct {
	data    []byte
	pending uint64
	count   int
}

func (w *bitWriter) number(value uint32) {
	zeros := bits.Len32(value) - 1
	w.pending |= uint64(value^1<<zeros)<<(w.count+zeros+1) | 1<<(w.count+zeros)
	if w.count += 2*zeros + 1; w.count >= 32 {
		w.data = binary.LittleEndian.AppendUint32(w.data, uint32(w.pending))
		w.pending, w.count = w.pending>>32, w.count-32
	}
}

func (w *bitWriter) finish() []byte {
	return binary.LittleEndian.AppendUint32(w.data, uint32(w.pending))[:len(w.data)+(w.count+7)/8]
}

type bitReader struct {
	data []byte
	at   int // in bits
}

// number returns 0 if it finds none. Four bytes must be left.
func (r *bitReader) number() uint32 {
	if r.at/8+4 > len(r.data) {
		return 0
	}
	next := binary.LittleEndian.Uint32(r.data[r.at/8:]) >> (r.at % 8)
	zeros := bits.TrailingZeros32(next)
	if zeros > maxZeros {
		return 0
	}
	r.at += 2*zeros + 1
	return next>>(zeros+1)&(1<<zeros-1) | 1<<zeros
}

// rest returns the bytes after the last number.
func (r *bitReader) rest() []byte { return r.data[(r.at+7)/8:] }
