package matrix_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestAFileCutShortAtAnyLengthIsRefused(t *testing.T) {
	file := patchworkSpec(150).Encode(t)
	for length := 1; length < len(file); length++ {
		if m, err := matrix.Parse(file[:length]); m != nil || !errors.Is(err, matrix.ErrDamaged) {
			t.Fatalf("%d bytes of %d: %v", length, len(file), err)
		}
	}
}

func TestAFileWithAnyBitFlippedIsRefused(t *testing.T) {
	file := patchworkSpec(150).Encode(t)
	for bit := range 8 * len(file) {
		file[bit/8] ^= 1 << (bit % 8)
		if m, err := matrix.Parse(file); m != nil || err == nil {
			t.Fatalf("a flip in byte %d passed", bit/8)
		}
		file[bit/8] ^= 1 << (bit % 8)
	}
}

// Offsets in the file.
const (
	versionAt = 8
	lengthAt  = 12
	cellsAt   = 16
	headerAt  = 20
)

// reseal makes the length and checksum fit, as a careless or hostile writer would.
func reseal(file []byte) []byte {
	if len(file) >= headerAt+4 {
		binary.LittleEndian.PutUint32(file[lengthAt:], uint32(len(file)))
		binary.LittleEndian.PutUint32(file[len(file)-4:], crc32.ChecksumIEEE(file[:len(file)-4]))
	}
	return file
}

func withUint32(file []byte, at int, value uint32) []byte {
	file = slices.Clone(file)
	binary.LittleEndian.PutUint32(file[at:], value)
	return reseal(file)
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	file := patchworkSpec(20).Encode(t)
	for _, c := range []struct {
		content string
		want    error
		text    string
	}{
		{"", matrix.ErrNotMatrix, "empty"},
		{"cell,x,y,z\n", matrix.ErrNotMatrix, ""},
		{"IBSP.\x00\x00\x00", matrix.ErrNotMatrix, "compile it"},
		{"version https://git-lfs.github.com/spec/v1\n", matrix.ErrNotMatrix, "Git LFS"},
		{strings.ReplaceAll(string(file), "\r\n", "\n"), matrix.ErrDamaged, "text mode"},
		{string(file) + "x", matrix.ErrDamaged, "longer"},
		{string(withUint32(file, versionAt, 4)), matrix.ErrVersion, "version 4"},
		{string(withUint32(file, cellsAt, matrix.MaxCells+1)), matrix.ErrTooLarge, "1000001 cells"},
		{string(withUint32(file, cellsAt, 21)), matrix.ErrDamaged, ""},
	} {
		path := filepath.Join(t.TempDir(), "bad.sgm")
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := matrix.Open(path); !errors.Is(err, c.want) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("%.20q: got %v, want %v and %q", c.content, err, c.want, c.text)
		}
	}
}

func TestAFalseSizeAnywhereAllocatesLittle(t *testing.T) {
	file := patchworkSpec(70).Encode(t)
	var before, after runtime.MemStats
	for at := cellsAt; at < len(file)-8; at++ {
		runtime.ReadMemStats(&before)
		for _, size := range []uint32{900_000, 50_000_000} {
			_, _ = matrix.Parse(withUint32(file, at, size))
		}
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 32<<20 {
			t.Fatalf("a size at byte %d made the reader allocate %d bytes", at, allocated)
		}
	}
}

// checkSound fails unless m keeps the promises that callers rely on.
func checkSound(t *testing.T, m *matrix.Matrix) {
	cells := len(m.Grid.Cells)
	closed := closing(0, 1, 2)
	exposure := m.Exposure()
	m.VisiblePairs()
	m.DoorPairs()
	for a := grid.CellID(cells - 1); a >= 0; a -= grid.CellID(1 + cells/16) {
		m.Sees(m.Grid.Origin(a), m.Grid.Origin(0), closed)
		m.Grid.MovesFrom(a)
		row, seen := m.AppendRow(nil, a, closed), int32(-1)
		for b := range grid.CellID(64 * len(row)) {
			inRow := row[b/64]>>(b%64)&1 != 0
			if inRow != (int(b) < cells && m.VisibleWith(b, a, closed)) || a == b && !inRow {
				t.Fatalf("the row and the lookup disagree on %d, %d", a, b)
			}
			if int(b) < cells && m.Visible(a, b) {
				seen++
			}
		}
		if exposure[a] != seen {
			t.Fatalf("cell %d sees %d cells, but its exposure is %d", a, seen, exposure[a])
		}
	}
}

func TestDamageBehindAGoodChecksumIsRefusedOrHarmless(t *testing.T) {
	file, random := patchworkSpec(70).Encode(t), rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		changed := slices.Clone(file)
		changed[random.IntN(len(changed))] ^= 1 << random.IntN(8)
		if m, err := matrix.Parse(reseal(changed)); err == nil {
			checkSound(t, m)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, cells := range []int{1, 9, 70} {
		f.Add(patchworkSpec(cells).Encode(f))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if m, err := matrix.Parse(reseal(slices.Clone(file))); err == nil {
			checkSound(t, m)
		}
	})
}
