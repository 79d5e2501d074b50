package grid

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The encoding is specified in docs/format.md.

// preamble is the fixed-size start of an encoded grid.
type preamble struct {
	Lattice
	Player                                  Player
	Speed                                   float32
	Cells, Links, Spawns, Teleporters, Pads uint32
}

// A cell is stored as these numbers, each small or like the last cell's. Each
// has a stream of its own, where a compressor finds the repeats.
const (
	fieldX = iota
	fieldY
	fieldZ
	fieldEyeX
	fieldEyeY
	fieldEyeZ
	fieldLow
	fieldHigh
	fieldTop
	fieldExits
	fieldFootprint
	fieldMedium
	cellFields
)

// usualExits are those of a cell in the open: to every neighbour.
func (g *Grid) usualExits() uint32 { return 1<<len(g.Neighbours()) - 1 }

func (g *Grid) packCell(c, last *Cell) [cellFields]int32 {
	lattice := g.Coarse(c.Scale)
	step, centre := c.Coord.Sub(last.Coord), lattice.Centre(c.Coord)
	eye := toSnaps(c.Eye[2]) - toSnaps(centre[2])
	low, high := toSnaps(c.Low), toSnaps(c.High)
	if lattice.Kind != Cube {
		eye -= toSnaps(last.Eye[2])
	}
	return [...]int32{
		fieldX: step.X, fieldY: step.Y, fieldZ: step.Z,
		fieldEyeX:      toSnaps(c.Eye[0]) - toSnaps(centre[0]),
		fieldEyeY:      toSnaps(c.Eye[1]) - toSnaps(centre[1]),
		fieldEyeZ:      eye,
		fieldLow:       toSnaps(c.Eye[2]) - low,
		fieldHigh:      high - low,
		fieldTop:       toSnaps(c.Top) - high,
		fieldExits:     int32(c.Exits ^ g.usualExits()),
		fieldFootprint: int32(^c.Footprint),
		fieldMedium:    int32(c.Medium),
	}
}

func (g *Grid) unpackCell(f *[cellFields]int32, last *Cell, scale uint8) Cell {
	lattice := g.Coarse(scale)
	coord := last.Coord.Add(Coord{f[fieldX], f[fieldY], f[fieldZ]})
	centre := lattice.Centre(coord)
	eye := f[fieldEyeZ] + toSnaps(centre[2])
	if lattice.Kind != Cube {
		eye += toSnaps(last.Eye[2])
	}
	low := eye - f[fieldLow]
	high := low + f[fieldHigh]
	return Cell{
		Coord:     coord,
		Eye:       mgl32.Vec3{fromSnaps(f[fieldEyeX] + toSnaps(centre[0])), fromSnaps(f[fieldEyeY] + toSnaps(centre[1])), fromSnaps(eye)},
		Low:       fromSnaps(low),
		High:      fromSnaps(high),
		Top:       fromSnaps(high + f[fieldTop]),
		Exits:     uint32(f[fieldExits]) ^ g.usualExits(),
		Footprint: ^Footprint(f[fieldFootprint]),
		Medium:    Medium(f[fieldMedium]),
		Scale:     scale,
	}
}

// A link is stored likewise.
const (
	fieldFrom = iota
	fieldTo
	fieldMillis
	fieldKind
	linkFields
)

// streams holds one run of varints for each field of a record.
type streams [][]byte

func (s streams) put(fields []int32) {
	for i, value := range fields {
		s[i] = binary.AppendVarint(s[i], int64(value))
	}
}

func (s streams) take(fields []int32) bool {
	for i := range fields {
		value, size := binary.Varint(s[i])
		if size <= 0 {
			return false
		}
		fields[i], s[i] = int32(value), s[i][size:]
	}
	return true
}

// AppendBinary appends the grid's encoding to data. It is meant to be compressed.
func (g *Grid) AppendBinary(data []byte) ([]byte, error) {
	head := preamble{
		g.Lattice, g.Player, g.Speed,
		uint32(len(g.Cells)), uint32(len(g.Links)), uint32(len(g.Spawns)), uint32(len(g.Teleporters)), uint32(len(g.Pads)),
	}
	for _, part := range []any{head, g.Spawns, g.Teleporters, g.Pads} {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return nil, err
		}
	}
	all := make(streams, cellFields+linkFields)
	for i := range cellFields {
		all[i] = make([]byte, 0, 2*len(g.Cells))
	}
	last := new(Cell)
	for i := range g.Cells {
		fields := g.packCell(&g.Cells[i], last)
		all.put(fields[:])
		last = &g.Cells[i]
	}
	var from CellID
	for _, link := range g.Links {
		all[cellFields:].put([]int32{int32(link.From - from), int32(link.To - link.From), int32(link.Millis), int32(link.Kind)})
		from = link.From
	}
	size := 0
	for _, stream := range all {
		size += 4 + len(stream)
	}
	data = slices.Grow(data, size)
	for _, stream := range all {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(stream))), stream...)
	}
	// A covering grid goes on with a mark, and then the scale of each air cell.
	if g.Covering {
		data = append(data, coveringMark)
		for i := len(g.Floor()); i < len(g.Cells); i++ {
			data = append(data, g.Cells[i].Scale)
		}
	}
	return data, nil
}

const coveringMark = 1

var errShort = errors.New("the grid is cut short")

// UnmarshalBinary fills a new Grid from its encoding, which it checks: no
// method of a grid that it accepts can panic.
func (g *Grid) UnmarshalBinary(data []byte) error {
	var head preamble
	size, err := binary.Decode(data, binary.LittleEndian, &head)
	if err != nil {
		return errShort
	}
	data = data[size:]
	*g = Grid{Lattice: head.Lattice, Player: head.Player, Speed: head.Speed}
	if err := g.checkSettings(); err != nil {
		return err
	}
	if !takeRecords(&data, &g.Spawns, head.Spawns) || !takeRecords(&data, &g.Teleporters, head.Teleporters) ||
		!takeRecords(&data, &g.Pads, head.Pads) {
		return errShort
	}
	all := make(streams, cellFields+linkFields)
	for i := range all {
		if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
			return errShort
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		all[i], data = data[4:end], data[end:]
	}
	var scales []byte
	if len(data) > 0 && data[0] == coveringMark && uint64(len(data)-1) <= uint64(head.Cells) {
		g.Covering, g.AirCells, scales, data = true, len(data)-1, data[1:], nil
	}
	if !g.takeCells(all[:cellFields], head.Cells, scales) || !g.takeLinks(all[cellFields:], head.Links) {
		return errShort
	}
	extra := len(data)
	for _, stream := range all {
		extra += len(stream)
	}
	if extra > 0 {
		return fmt.Errorf("the grid has %d bytes too many", extra)
	}
	return g.checkContents()
}

func takeRecords[T any](data *[]byte, records *[]T, count uint32) bool {
	if count == 0 {
		return true
	}
	if uint64(count)*uint64(binary.Size(new(T))) > uint64(len(*data)) {
		return false
	}
	*records = make([]T, count)
	size, err := binary.Decode(*data, binary.LittleEndian, *records)
	*data = (*data)[size:]
	return err == nil
}

// holds reports whether the streams are long enough for count records. It is asked
// first, so that a false count in a damaged file allocates nothing.
func (s streams) holds(count uint32) bool {
	return !slices.ContainsFunc(s, func(stream []byte) bool { return uint64(len(stream)) < uint64(count) })
}

func (g *Grid) takeCells(s streams, count uint32, scales []byte) bool {
	if !s.holds(count) {
		return false
	}
	g.Cells = slices.Grow(g.Cells, int(count))[:count]
	last := new(Cell)
	for i := range g.Cells {
		var fields [cellFields]int32
		if !s.take(fields[:]) {
			return false
		}
		var scale uint8
		if air := i - len(g.Floor()); air >= 0 {
			scale = scales[air]
		}
		g.Cells[i] = g.unpackCell(&fields, last, scale)
		last = &g.Cells[i]
	}
	return true
}

func (g *Grid) takeLinks(s streams, count uint32) bool {
	if !s.holds(count) {
		return false
	}
	g.Links = slices.Grow(g.Links, int(count))[:count]
	var from CellID
	for i := range g.Links {
		var f [linkFields]int32
		if !s.take(f[:]) {
			return false
		}
		from += CellID(f[fieldFrom])
		g.Links[i] = Link{from, Move{from + CellID(f[fieldTo]), uint16(f[fieldMillis]), MoveKind(f[fieldKind])}}
	}
	return true
}
