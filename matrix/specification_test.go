package matrix_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/klauspost/compress/zstd"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/matrix"
)

// This file reads a .sgm as docs/format.md says, with nothing from package matrix.

// plainFile has each layer's words by door, row of the matrix and column of tiles.
type plainFile struct {
	grid              grid.Grid
	open, eyes, doors map[[3]int]uint64
	scenery           *prover.Scenery
}

func readPlainly(t *testing.T, file []byte) *plainFile {
	u32 := func(at int) int { return int(binary.LittleEndian.Uint32(file[at:])) }
	end := len(file) - 4
	if string(file[:8]) != "\x89SGM\r\n\x1a\n" || u32(8) > 3 || u32(12) != len(file) || u32(end) != int(crc32.ChecksumIEEE(file[:end])) {
		t.Fatal("the magic, version, length or checksum is wrong")
	}
	var sections [][]byte
	for at := 20; at < end; at += 4 + u32(at) {
		sections = append(sections, file[at+4:][:u32(at)])
	}

	f := &plainFile{open: map[[3]int]uint64{}, eyes: map[[3]int]uint64{}, doors: map[[3]int]uint64{}}
	content, err := zstd.DecodeTo(nil, sections[1])
	if err != nil || f.grid.UnmarshalBinary(content) != nil || len(f.grid.Cells) != u32(16) {
		t.Fatal("the grid is wrong")
	}
	if u32(8) >= 3 {
		if len(sections[2]) > 0 {
			f.scenery = readScenery(t, sections[2])
		}
		sections = slices.Delete(sections, 2, 3)
	}
	for band, three := range slices.Collect(slices.Chunk(sections[2:], 3)) {
		f.readTiles(t, band, three[0], f.open)
		if len(three[1]) == 0 {
			three[1] = three[0]
		}
		f.readTiles(t, band, three[1], f.eyes)
		if len(three[2]) > 0 {
			f.readTiles(t, band, three[2], f.doors)
		}
	}
	return f
}

func (f *plainFile) readTiles(t *testing.T, band int, section []byte, layer map[[3]int]uint64) {
	s := newPlainSymbols(section[12:])
	neighbour, guide := f.guides(band)
	endRow := min(8*band+8, (len(f.grid.Cells)+63)/64)
	var rows [512]uint64
	key := -1
	for range binary.LittleEndian.Uint32(section) {
		digit := s.read(388)
		number := digit % 128
		for weight := 128; digit >= 128; weight *= 128 {
			digit = s.read(389)
			number += digit % 128 * weight
		}
		next := key + 1 + number/2
		if next/8 != key/8 {
			rows = [512]uint64{}
		}
		key = next

		var mode, groups int
		if number%2 == 0 {
			mode, groups = s.read(386), s.read(387)
		}
		for j := key % 8 * 64; j < key%8*64+64; j++ {
			d, e := mode/4%4, mode%4
			a, b, corner := rows[guide[d][j]], rows[guide[e][j]], rows[neighbour[d][guide[e][j]]]
			if rows[j] = a&b | (a|b)&^corner; number%2 == 1 {
				rows[j] = math.MaxUint64
			} else if groups>>(j/8%8)&1 == 1 {
				rows[j] = s.correct(rows[j])
			}
			layer[[3]int{key / 8 / endRow, 512*band + j, key / 8 % endRow}] = rows[j]
		}
	}
	if len(s.words) > 0 || s.x != 65536 || s.y != 65536 {
		t.Fatalf("band %d does not end as it should", band)
	}
}

func (f *plainFile) guides(band int) (neighbour, guide [4][512]int) {
	byKind := map[grid.Kind][4][][3]int32{
		grid.Square: {{{0, -1, 0}}, {{-1, 0, 0}}, {{-1, 1, 0}, {1, -1, 0}}, {{-1, -1, 0}}},
		grid.Hex:    {{{0, -1, 0}}, {{-1, 0, 0}}, {{-1, 1, 0}, {1, -1, 0}}, {{1, -2, 0}}},
		grid.Cube:   {{{0, 0, -1}}, {{0, -1, 0}}, {{-1, 0, 0}}, {{-1, -1, 0}}},
	}
	cells := f.grid.Cells[512*band:]
	for j := range 512 {
		var found []int
		directions := byKind[f.grid.Kind]
		if j < len(cells) && cells[j].Scale > 0 {
			directions = byKind[grid.Cube]
		}
		for d, offsets := range directions {
			neighbour[d][j] = j
			least := math.Inf(1)
			for _, offset := range offsets {
				for i := j - 1; i >= 0 && j < len(cells); i-- {
					step, rise := cells[i].Coord.Sub(cells[j].Coord), math.Abs(float64(cells[i].Eye[2]-cells[j].Eye[2]))
					if [3]int32{step.X, step.Y, step.Z} == offset && cells[i].Scale == cells[j].Scale && rise < least {
						neighbour[d][j], least = i, rise
					}
				}
			}
			if neighbour[d][j] != j {
				found = append(found, neighbour[d][j])
			}
		}
		for d := range directions {
			if guide[d][j] = neighbour[d][j]; guide[d][j] == j {
				guide[d][j] = append(found, (j+511)%512)[0]
			}
		}
	}
	return neighbour, guide
}

type plainSymbols struct {
	precision   [390]int
	frequencies [390][256]uint32
	x, y        uint32
	words       []byte
}

func newPlainSymbols(data []byte) *plainSymbols {
	at := 0
	bit := func() int { at++; return int(data[(at-1)/8] >> ((at - 1) % 8) & 1) }
	number := func() int {
		n, v := 0, 0
		for bit() == 0 {
			n++
		}
		for i := range n {
			v |= bit() << i
		}
		return 1<<n + v
	}
	s := new(plainSymbols)
	for context := range s.precision {
		if s.precision[context] = number() - 1; s.precision[context] == 0 {
			shared := min(context/130, 1)
			s.precision[context], s.frequencies[context] = s.precision[shared], s.frequencies[shared]
			continue
		}
		for symbol, sum := -1, uint32(0); sum < 1<<s.precision[context]; sum += s.frequencies[context][symbol] {
			symbol += number()
			s.frequencies[context][symbol] = uint32(number())
		}
	}
	data = data[(at+7)/8:]
	s.x, s.y, s.words = binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[4:]), data[8:]
	return s
}

func (s *plainSymbols) read(context int) (symbol int) {
	p, frequency := s.precision[context], &s.frequencies[context]
	slot, start := s.x%(1<<p), uint32(0)
	for ; slot >= start+frequency[symbol]; symbol++ {
		start += frequency[symbol]
	}
	if s.x = frequency[symbol]*(s.x>>p) + slot - start; s.x < 65536 {
		s.x, s.words = s.x*65536+uint32(binary.LittleEndian.Uint16(s.words)), s.words[2:]
	}
	s.x, s.y = s.y, s.x
	return symbol
}

func (s *plainSymbols) correct(predicted uint64) uint64 {
	row, mixed := binary.LittleEndian.AppendUint64(nil, predicted), 0
	for i, v := range row {
		if v != 0 && v != 255 {
			mixed |= 1 << i
		}
	}
	places := s.read(130 + mixed)
	for i, v := range row {
		if places>>i&1 == 1 {
			row[i] ^= byte(s.read(2 + int(min(v, 255-v))))
		}
	}
	return binary.LittleEndian.Uint64(row)
}

func readScenery(t *testing.T, section []byte) *prover.Scenery {
	content, err := zstd.DecodeTo(nil, section)
	if err != nil {
		t.Fatal(err)
	}
	in := bytes.NewReader(content)
	number := func() int { n, _ := binary.ReadUvarint(in); return int(n) }
	read := func(fields ...any) {
		for _, field := range fields {
			_ = binary.Read(in, binary.LittleEndian, field)
		}
	}
	normals := []mgl32.Vec3{{}, {-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}
	plane := func() (p geom.Plane, k int) {
		if k = number(); k == 0 {
			read(&p.Normal)
			normals = append(normals, p.Normal)
		} else {
			p.Normal = normals[k]
		}
		read(&p.Dist)
		return p, k
	}

	s := new(prover.Scenery)
	for range number() {
		shape := prover.Shape{Door: number() - 1}
		for range number() {
			p, _ := plane()
			shape.Planes = append(shape.Planes, p)
		}
		if shape.Planes == nil {
			shape.Corners = make([]mgl32.Vec3, number())
			read(shape.Corners)
		}
		s.Shapes = append(s.Shapes, shape)
	}
	var last mgl32.Vec3
	for range number() {
		p, k := plane()
		for range number() {
			l := prover.Leak{Plane: p}
			for axis := range 3 {
				if k == 2*axis+1 || k == 2*axis+2 {
					l.Bounds.Min[axis], l.Bounds.Max[axis] = p.Normal[axis]*p.Dist, p.Normal[axis]*p.Dist
					continue
				}
				step, _ := binary.ReadVarint(in)
				last[axis] += float32(step)
				l.Bounds.Min[axis], l.Bounds.Max[axis] = last[axis], last[axis]+float32(number())
			}
			s.Leaks = append(s.Leaks, l)
		}
	}
	for range number() {
		var p prover.Portal
		for _, w := range []*prover.Window{&p.Surface, &p.Shows} {
			read(&w.Min, &w.Max, &w.Normal, &w.Tilt, &w.Range)
		}
		p.Nests = number() == 1
		s.Portals = append(s.Portals, p)
	}
	return s
}

func checkAgainstPlainReader(t *testing.T, file []byte) {
	m, err := matrix.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	plain, lastDoor := readPlainly(t, file), len(m.Doors)-1
	if scenery, _ := matrix.SceneryOf(file); !reflect.DeepEqual(scenery, plain.scenery) || m.HasOccluders() != (scenery != nil) {
		t.Error("the readers disagree on the scenery")
	}
	for a := range m.Grid.Cells {
		open, closed := m.AppendRow(nil, grid.CellID(a), nil), m.AppendRow(nil, grid.CellID(a), closing(lastDoor))
		for col := range a/64 + 1 {
			var eyes uint64
			for i := range 8 {
				eyes |= m.EyeBlock(a/8, col*8+i) >> (a % 8 * 8) & 0xFF << (8 * i)
			}
			at := [3]int{0, a, col}
			if open[col] != plain.open[at] || eyes != plain.eyes[at] || closed[col] != plain.open[at]&^plain.doors[[3]int{lastDoor, a, col}] {
				t.Fatalf("the readers disagree on cell %d in column %d", a, col)
			}
		}
	}
}

func TestAReaderWrittenFromTheSpecificationAgrees(t *testing.T) {
	spec := patchworkSpec(600)
	spec.Scenery = matrix.AssortedScenery()
	checkAgainstPlainReader(t, spec.Encode(t))
	paths, _ := filepath.Glob("../testdata/*.sgm")
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		checkAgainstPlainReader(t, file)
	}
}
