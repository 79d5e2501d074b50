package matrix_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// testdata/arena-KIND.sgm are version 1 files of the arena. They are never
// compiled again: every later reader must give these answers from these bytes.
var frozenKinds = []grid.Kind{grid.Square, grid.Hex, grid.Cube}

func frozenFile(tb testing.TB, kind grid.Kind) []byte {
	file, err := os.ReadFile(fmt.Sprintf("../testdata/arena-%v.sgm", kind))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func openFrozen(t *testing.T, kind grid.Kind) *matrix.Matrix {
	m, err := matrix.Parse(frozenFile(t, kind))
	if err != nil {
		t.Fatal(err)
	}
	if m.MapName != "arena" || m.Grid.Kind != kind || len(m.Doors) != 1 || len(m.Grid.Spawns) != 10 {
		t.Fatalf("the %v file has %+v", kind, m.Header)
	}
	return m
}

func TestVersionOneFilesAnswerAsThePlanOfTheArenaSays(t *testing.T) {
	for _, kind := range frozenKinds {
		m := openFrozen(t, kind)
		for _, c := range []struct {
			name         string
			a, b         mgl32.Vec3
			open, closed bool
		}{
			{"across the courtyard", mgl32.Vec3{-400, -260, 24}, mgl32.Vec3{200, -300, 24}, true, true},
			{"through the glass", mgl32.Vec3{400, -128, 24}, mgl32.Vec3{660, -128, 24}, true, true},
			{"through the door", mgl32.Vec3{-300, 0, 24}, mgl32.Vec3{-720, 0, 24}, true, false},
			{"from the cellar to the gallery over it", mgl32.Vec3{288, 896, 24}, mgl32.Vec3{288, 896, 216}, false, false},
			{"between far corners", mgl32.Vec3{-1152, 896, 24}, mgl32.Vec3{700, -900, 24}, false, false},
		} {
			if open, closed := m.Sees(c.a, c.b, nil), m.Sees(c.a, c.b, closing(0)); open != c.open || closed != c.closed {
				t.Errorf("%v, %s: %v with the door open and %v with it closed", kind, c.name, open, closed)
			}
		}
	}
}

func TestVersionOneFilesKeepEveryBitAndEye(t *testing.T) {
	for kind, want := range map[grid.Kind]string{
		grid.Square: "1693 cells, 235773 pairs, 592b4aadf6d5b58e",
		grid.Hex:    "2059 cells, 358062 pairs, 53105b632daec868",
		grid.Cube:   "1257 cells, 155061 pairs, 60cd21c88a673700",
	} {
		m, sum := openFrozen(t, kind), sha256.New()
		for i, cell := range m.Grid.Cells {
			id := grid.CellID(i)
			fmt.Fprintln(sum, cell.Coord, cell.Eye, m.AppendRow(nil, id, nil), m.AppendRow(nil, id, closing(0)))
		}
		if got := fmt.Sprintf("%d cells, %d pairs, %.8x", len(m.Grid.Cells), m.VisiblePairs(), sum.Sum(nil)); got != want {
			t.Errorf("%v: got %q, want %q", kind, got, want)
		}
	}
}
