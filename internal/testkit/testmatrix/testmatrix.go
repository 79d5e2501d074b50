// Package testmatrix builds matrices from functions, for tests.
package testmatrix

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/matrix"
)

// Spec describes a matrix.
type Spec struct {
	Header matrix.Header
	Grid   *grid.Grid
	// Visible is asked about each pair, with a > b.
	Visible func(a, b grid.CellID) bool
	// Eyes, if not nil, says which visible pairs see eye to eye.
	Eyes func(a, b grid.CellID) bool
	// Hides is asked about each of the header's doors and each visible pair.
	Hides func(door int, a, b grid.CellID) bool
	// Scenery, if not nil, is what [matrix.Matrix.Hides] proves boxes hidden with.
	Scenery *prover.Scenery
}

// Build returns the matrix.
func (s Spec) Build(tb testing.TB) *matrix.Matrix {
	tb.Helper()
	m, err := matrix.Parse(s.Encode(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// Encode returns the matrix as a .sgm file.
func (s Spec) Encode(tb testing.TB) []byte {
	tb.Helper()
	cells := len(s.Grid.Cells)
	w := matrix.NewWriter(s.Grid)
	for row := range matrix.Tiles(cells) {
		for col := range row + 1 {
			w.PutTile(row, col, Tile(row, col, cells, s.Visible))
			if s.Eyes != nil {
				w.PutEyeTile(row, col, Tile(row, col, cells, func(a, b grid.CellID) bool { return s.Visible(a, b) && s.Eyes(a, b) }))
			}
			for door := range s.Header.Doors {
				hides := func(a, b grid.CellID) bool { return s.Visible(a, b) && s.Hides(door, a, b) }
				w.PutDoorTile(door, row, col, Tile(row, col, cells, hides))
			}
		}
	}
	if s.Scenery != nil {
		w.PutScenery(s.Scenery)
	}
	var file bytes.Buffer
	if _, err := w.Finish(&file, s.Header); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

// Tile returns a tile of the lower triangle. set is asked about pairs with a > b.
func Tile(row, col, cells int, set func(a, b grid.CellID) bool) *matrix.Tile {
	tile := new(matrix.Tile)
	put := func(a, b int) { tile[a%64/8*8+b%64/8] |= 1 << (a%8*8 + b%8) }
	for a := row * matrix.TileCells; a < min((row+1)*matrix.TileCells, cells); a++ {
		for b := col * matrix.TileCells; b < min((col+1)*matrix.TileCells, a); b++ {
			if set(grid.CellID(a), grid.CellID(b)) {
				put(a, b)
				if row == col {
					put(b, a)
				}
			}
		}
	}
	return tile
}

// Floor returns an open floor at z = 0 with a pitch of 64, for Quake's player.
// The cell at coordinate (x, y) is number y×width + x.
func Floor(kind grid.Kind, width, depth int) *grid.Grid {
	g := &grid.Grid{Lattice: grid.Lattice{Kind: kind, Pitch: 64}, Player: grid.QuakePlayer(), Speed: 320}
	const originHeight = 24
	for i := range width * depth {
		coord := grid.Coord{X: int32(i % width), Y: int32(i / width)}
		centre := g.Centre(coord)
		g.Cells = append(g.Cells, grid.Cell{
			Coord: coord,
			Eye:   mgl32.Vec3{grid.Snap(centre[0]), grid.Snap(centre[1]), originHeight + g.Player.Eye},
			Low:   originHeight, High: originHeight + 48, Top: originHeight + 256,
			Exits:     1<<len(g.Neighbours()) - 1,
			Footprint: ^grid.Footprint(0),
		})
	}
	return g
}
