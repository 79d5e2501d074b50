// Package library times what a server calls, from Go and from C, and compares the file
// with the plain bits of its matrix.
//
//	go test -C bench ./library -run - -bench .
package library

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// onEachMap runs a benchmark on a small map and a large one, compiled at the defaults.
func onEachMap(b *testing.B, run func(b *testing.B, name string, file []byte)) {
	for _, name := range []string{"oa_dm4", "hydronex"} {
		b.Run(name, func(b *testing.B) {
			var file bytes.Buffer
			must(compile.Compile(b.Context(), must(bsp.Load(realmaps.Map(b, name), "")), compile.DefaultOptions(), &file))
			run(b, name, file.Bytes())
		})
	}
}

// flatBits returns the whole matrix, row after row, with a bit for each pair.
func flatBits(m *matrix.Matrix) (bits []byte) {
	for cell := range m.Grid.Cells {
		for _, word := range m.AppendRow(nil, grid.CellID(cell), nil) {
			bits = binary.LittleEndian.AppendUint64(bits, word)
		}
	}
	return bits
}

// BenchmarkOpen checks and unpacks the whole file. Its peer unpacks only the flat bits.
func BenchmarkOpen(b *testing.B) {
	onEachMap(b, func(b *testing.B, _ string, file []byte) {
		m := must(matrix.Parse(file))
		flat, packer := flatBits(m), exec.Command("zstd", "-19")
		packer.Stdin = bytes.NewReader(flat)
		packed := must(packer.Output())
		b.Run("sgm", func(b *testing.B) {
			for b.Loop() {
				must(matrix.Parse(file))
			}
			b.ReportMetric(float64(m.Sizes.Visibility), "visibility-bytes")
			b.ReportMetric(float64(m.Sizes.Scenery), "scenery-bytes")
		})
		b.Run("zstd", func(b *testing.B) {
			for b.Loop() {
				must(zstd.DecodeTo(flat[:0], packed))
			}
			b.ReportMetric(float64(len(packed)), "visibility-bytes")
		})
	})
}

// BenchmarkLookup asks the matrix, and its flat bits, about the same random pairs of cells.
func BenchmarkLookup(b *testing.B) {
	onEachMap(b, func(b *testing.B, _ string, file []byte) {
		m := must(matrix.Parse(file))
		cells, flat := len(m.Grid.Cells), flatBits(m)
		random, pairs := rand.New(rand.NewPCG(1, 1)), make([][2]grid.CellID, 1<<20)
		for i := range pairs {
			pairs[i] = [2]grid.CellID{grid.CellID(random.IntN(cells)), grid.CellID(random.IntN(cells))}
		}
		visible, rowBytes := make([]bool, len(pairs)), len(flat)/cells
		each(b, "sgm", len(pairs), func() {
			for i, p := range pairs {
				visible[i] = m.Visible(p[0], p[1])
			}
		})
		each(b, "flat", len(pairs), func() {
			for i, p := range pairs {
				visible[i] = flat[int(p[0])*rowBytes+int(p[1]>>3)]>>(p[1]&7)&1 != 0
			}
		})
	})
}

// each times a job that makes so many calls, and reports the time of one.
func each(b *testing.B, name string, calls int, job func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			job()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*calls), "ns/op")
	})
}
