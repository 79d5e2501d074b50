package viewer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/matrix"
)

// Limits, which keep a page within what a browser's tab can hold.
const (
	MaxCells     = 250_000
	maxPoolBytes = 512 << 20
)

const tileBytes = matrix.TileCells * matrix.TileCells / 8

// layer is a set of pairs: the tiles of the lower triangle that have any,
// numbered row after row, and the slot in the pool that holds each.
type layer struct {
	Tiles []int32 `json:"tiles"`
	Slots []int32 `json:"slots"`
}

// tilePool lays out the pairs of floor cells as plain tiles. Slot 0 is the full tile.
type tilePool struct {
	cells         int
	visible, eyes layer
	hidden        []layer       // by each door
	slots         []tileAddress // from slot 1
}

// tileReader copies a tile of some set of pairs to dst, if it has any.
type tileReader func(row, col int, dst *matrix.Tile) bool

type tileAddress struct {
	read     tileReader
	row, col int
}

const advice = "compile with a larger --beta, or use render"

// CheckCells refuses a number of floor cells that a page cannot show.
func CheckCells(cells int) error {
	switch {
	case cells == 0:
		return errors.New("the matrix has no cells")
	case cells > MaxCells:
		return fmt.Errorf("%d cells are more than the %d that a page can show: %s", cells, MaxCells, advice)
	default:
		return nil
	}
}

func poolTiles(m *matrix.Matrix) (*tilePool, error) {
	pool := &tilePool{cells: len(m.Grid.Floor())}
	pool.visible = pool.add(func(row, col int, dst *matrix.Tile) bool {
		view := m.Tile(row, col, nil)
		if view.Occupied() != 0 {
			view.CopyTo(dst)
		}
		return view.Occupied() != 0
	})
	if pool.eyes = pool.visible; m.Sizes.Eyes > 0 {
		pool.eyes = pool.add(func(row, col int, dst *matrix.Tile) bool {
			if view := m.Tile(row, col, nil); view.Occupied() == 0 {
				return false
			}
			for i := range dst {
				dst[i] = m.EyeBlock(8*row+i/8, 8*col+i%8)
			}
			return *dst != matrix.Tile{}
		})
	}
	for door := range m.Doors {
		pool.hidden = append(pool.hidden, pool.add(func(row, col int, dst *matrix.Tile) bool { return m.DoorTile(door, row, col, dst) }))
	}
	if size := len(pool.slots) * tileBytes; size > maxPoolBytes {
		return nil, fmt.Errorf("the page would unpack to %d MiB, and the limit is %d MiB: %s", size>>20, maxPoolBytes>>20, advice)
	}
	return pool, nil
}

func (p *tilePool) add(read tileReader) layer {
	l := layer{Tiles: []int32{}, Slots: []int32{}}
	full := fullTile()
	var tile matrix.Tile
	for row := range matrix.Tiles(p.cells) {
		for col := range row + 1 {
			address := tileAddress{read, row, col}
			if !p.read(address, &tile) {
				continue
			}
			slot := 0
			if tile != full {
				p.slots = append(p.slots, address)
				slot = len(p.slots)
			}
			l.Tiles, l.Slots = append(l.Tiles, int32(row*(row+1)/2+col)), append(l.Slots, int32(slot))
		}
	}
	return l
}

// read leaves out the air cells, which begin in the last row of tiles.
func (p *tilePool) read(at tileAddress, dst *matrix.Tile) bool {
	if !at.read(at.row, at.col, dst) {
		return false
	}
	for a := p.cells - at.row*matrix.TileCells; a < matrix.TileCells; a++ {
		for block := range 8 {
			dst[a/8*8+block] &^= 0xFF << (a % 8 * 8)
			if at.col == at.row {
				dst[block*8+a/8] &^= bitblock.FirstColumn << (a % 8)
			}
		}
	}
	return true
}

func (p *tilePool) write(w io.Writer) error {
	tile := fullTile()
	var bytes [tileBytes]byte
	for slot := range len(p.slots) + 1 {
		if slot > 0 {
			p.read(p.slots[slot-1], &tile)
		}
		for i, block := range tile {
			binary.LittleEndian.PutUint64(bytes[8*i:], block)
		}
		if _, err := w.Write(bytes[:]); err != nil {
			return err
		}
	}
	return nil
}

func fullTile() (tile matrix.Tile) {
	for i := range tile {
		tile[i] = ^uint64(0)
	}
	return tile
}
