package matrix

import (
	"math/bits"
	"slices"
)

// Neighbouring cells see nearly the same, most of all along the line of sight.
// So each row of a tile is predicted from earlier neighbours' rows, in the
// directions that suit the tile, and only the bytes that differ are coded.

// The contexts of symbols, in order.
const (
	sharedContexts = 2                   // no symbol has these: see sharedBy
	errorContexts  = sharedContexts      // 128: a byte's errors, by the predicted byte
	placeContexts  = errorContexts + 128 // 256: which bytes of a row have errors, by which are mixed
	modeContext    = placeContexts + 256 // how a tile is predicted
	groupContext   = modeContext + 1     // which of its groups of eight rows have errors
	tileContexts   = groupContext + 1    // 2: the first byte and the later bytes of a tile's heading
	contexts       = tileContexts + 2
)

// sharedBy returns the context whose table another uses if it is too rare to pay
// for its own.
func sharedBy(context int) int { return int(one(context >= placeContexts)) }

// mode is two directions, as first×directions + second.
type mode uint8

// column is the rows of a band in one column of tiles, a word for each. They
// are zero until coded.
type column struct {
	guides *guides
	rows   [bandCells]uint64
	dirty  uint8 // a bit for each tile that has been used
}

func (c *column) reset() {
	for ; c.dirty != 0; c.dirty &= c.dirty - 1 {
		clear(c.rows[bits.TrailingZeros8(c.dirty)*TileCells:][:TileCells])
	}
}

// tile returns the rows of the band's i-th tile row, to be filled.
func (c *column) tile(i int) *Tile {
	c.dirty |= 1 << i
	return (*Tile)(c.rows[i*TileCells:])
}

// predictor is the tables of a mode.
type predictor struct{ first, second, corner *[bandCells]uint16 }

func (g *guides) predictor(m mode) predictor {
	first, second := m/directions%directions, m%directions
	return predictor{&g.guide[first], &g.guide[second], &g.neighbour[first]}
}

// predict completes the parallelogram of two neighbours and the corner behind
// them: where the neighbours differ, the row follows the one that has changed.
func (p predictor) predict(rows *[bandCells]uint64, y uint) uint64 {
	second := p.second[y%bandCells] % bandCells
	a, b := rows[p.first[y%bandCells]%bandCells], rows[second]
	return a&b | (a|b)&^rows[p.corner[second]%bandCells]
}

func placeContext(predicted uint64) uint {
	return placeContexts + uint(nonzeroBytes((predicted^predicted>>1)&(0x7F*firstColumn)))
}

// errorContext gives a byte and its complement the same context.
func errorContext(predicted uint64) uint {
	return errorContexts + uint((predicted^-(predicted>>7&1))&0x7F)
}

// nonzeroBytes has bit i set if byte i of x is not zero.
func nonzeroBytes(x uint64) uint64 {
	const low = 0x7F * firstColumn
	return ((x&low + low) | x) &^ low * 0x0002040810204081 >> 56
}

// maxTileSymbols is the most that encodeTile gives.
const maxTileSymbols = 2 + TileCells*(1+8)

// encodeTile appends the tokens of the rows in the band's i-th tile row.
func (c *column) encodeTile(tokens []token, i int) []token {
	var errors Tile
	m, rows := c.bestMode(uint(i*TileCells), &errors), c.tile(i)
	tokens = slices.Grow(tokens, maxTileSymbols)
	out, n := (*[maxTileSymbols]token)(tokens[len(tokens):cap(tokens)]), 2
	var groups uint64
	for group := range 8 {
		e := (*[8]uint64)(errors[group*8:])
		if e[0]|e[1]|e[2]|e[3]|e[4]|e[5]|e[6]|e[7] == 0 {
			continue
		}
		groups |= 1 << group
		for y, wrong := range e {
			predicted, places := rows[(group*8+y)&63]^wrong, nonzeroBytes(wrong)
			out[n] = tokenOf(placeContext(predicted), places)
			for n++; places != 0; places &= places - 1 {
				at := bits.TrailingZeros64(places) * 8 & 63
				out[n] = tokenOf(errorContext(predicted>>at), wrong>>at)
				n++
			}
		}
	}
	out[0], out[1] = tokenOf(modeContext, uint64(m)), tokenOf(groupContext, groups)
	return tokens[:len(tokens)+n]
}

// decodeTile is the reverse of encodeTile.
func (c *column) decodeTile(d *symbolDecoder, i int) {
	p := c.guides.predictor(mode(d.symbol(modeContext)))
	groups := d.symbol(groupContext)
	for y := uint(i * TileCells); y < uint(i+1)*TileCells; y++ {
		predicted := p.predict(&c.rows, y)
		row := predicted
		if groups>>(y/8%8)&1 != 0 {
			for places := d.symbol(placeContext(predicted)); places != 0; places &= places - 1 {
				at := bits.TrailingZeros64(places) * 8 & 63
				row ^= d.symbol(errorContext(predicted>>at)) << at
			}
		}
		c.rows[y%bandCells] = row
	}
}

// bestMode picks a mode for the tile that starts at a row, and gives its errors:
// the direction in which the rows change least, alone or with the next best.
func (c *column) bestMode(first uint, errors *Tile) mode {
	rows := (*Tile)(c.rows[first:])
	best, next := 1<<30, 1<<30 // changed bits×directions + direction
	for d := range directions {
		guide, changes := (*[TileCells]uint16)(c.guides.guide[d][first:]), 0
		changed := func(y int) uint64 { return rows[y] ^ c.rows[guide[y]%bandCells] }
		// Counting four distant rows at once is near enough, since changes are few.
		for y := range 16 {
			changes += bits.OnesCount64(changed(y) | changed(y+16) | changed(y+32) | changed(y+48))
		}
		score := changes*directions + d
		best, next = min(best, score), min(next, max(best, score))
	}
	paired := mode(best%directions*directions + next%directions)
	p, changes := c.guides.predictor(paired), 0
	for y, row := range rows {
		errors[y] = row ^ p.predict(&c.rows, first+uint(y))
	}
	for y := range 16 {
		changes += bits.OnesCount64(errors[y] | errors[y+16] | errors[y+32] | errors[y+48])
	}
	if changes < best/directions {
		return paired
	}
	for y, guide := range (*[TileCells]uint16)(p.first[first:]) {
		errors[y] = rows[y] ^ c.rows[guide%bandCells]
	}
	return mode(best % directions * (directions + 1))
}
