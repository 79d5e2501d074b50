package export_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/export"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
)

func TestBitsArePackedAsNumPyPacksThem(t *testing.T) {
	const cells, rowBytes = 141, 18
	visible := func(a, b grid.CellID) bool { return a == b || (a*a+b*b+a*b)%7 < 3 && a/20 != b/20 }
	m := testmatrix.Spec{Grid: testmatrix.Floor(grid.Square, cells, 1), Visible: visible}.Build(t)

	header := "\x93NUMPY\x01\x00v\x00{'descr': '|u1', 'fortran_order': False, 'shape': (141, 18), }"
	want := append([]byte(header+strings.Repeat(" ", 127-len(header))+"\n"), make([]byte, cells*rowBytes)...)
	for a := range grid.CellID(cells) {
		for b := range grid.CellID(cells) {
			if visible(a, b) {
				want[128+a*rowBytes+b/8] |= 0x80 >> (b % 8)
			}
		}
	}
	var got bytes.Buffer
	if err := export.Bits(t.Context(), &got, m, nil); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("got %q, %v\nwant %q", got.Bytes(), err, want)
	}
}

func TestCellsAreListedWithTheirExactEyes(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 2, 1)
	g.Cells[0].Eye, g.Cells[1].Eye = [3]float32{0, -32, 50}, [3]float32{65000.125, 1.5, -7}
	var got strings.Builder
	if err := export.Cells(&got, g); err != nil || got.String() != "cell,x,y,z,floor\n0,0,-32,50,1\n1,65000.125,1.5,-7,1\n" {
		t.Errorf("got %q, %v", got.String(), err)
	}
}

func TestEyeBitsAreThoseOfTheFloorAlone(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 12, 1)
	g.Covering, g.AirCells = true, 9
	for i := range g.AirCells {
		g.Cells[3+i].Medium, g.Cells[3+i].Exits = grid.Air, 0
	}
	m := testmatrix.Spec{Grid: g, Visible: func(_, _ grid.CellID) bool { return true }, Eyes: func(a, b grid.CellID) bool { return a-b != 2 }}.Build(t)
	var got bytes.Buffer
	if err := export.EyeBits(t.Context(), &got, m); err != nil || !strings.Contains(got.String(), "(3, 1)") || !bytes.HasSuffix(got.Bytes(), []byte{'\n', 0b110_00000, 0b111_00000, 0b011_00000}) {
		t.Errorf("got %q, %v", got.Bytes(), err)
	}
}

func TestMovesAreListedOneWayEach(t *testing.T) {
	var got strings.Builder
	if err := export.Moves(&got, testmatrix.Floor(grid.Square, 2, 1)); err != nil || got.String() != "from,to,ms,kind\n0,1,200,walk\n1,0,200,walk\n" {
		t.Errorf("got %q, %v", got.String(), err)
	}
}
