package walk

import "github.com/sightgrid/sightgrid/internal/kernel"

// sheet is the lines between two sets of 512 eyes, as 8×8 tiles.
type sheet struct {
	live    [kernel.TileSize]uint64      // for each tile, the blocks that have a clear line
	clipped uint64                       // the tiles in which some live block may have lost a line
	lines   [kernel.TileSize]kernel.Tile // of the live blocks of clipped tiles
}

// tracer holds the buffers for tracing sheets.
type tracer struct {
	*work
	outer, inner kernel.Frame
	list         []kernel.Doubt
	hits         kernel.Tile
}

// trace removes from s the lines that the doubts block. The caller sets s.live.
//
// Doubts come largest occluder first, and are taken in growing batches right
// down to single lines. Most tiles are then dead before the many small
// occluders are looked at.
func (t *tracer) trace(n kernel.Node, doubts []kernel.Doubt, s *sheet) {
	s.clipped = 0
	alive := kernel.Occupied(&s.live)
	for size := kernel.SheetBatch; len(doubts) > 0 && alive != 0; size *= 2 {
		t.Classify(&t.outer, &t.EyeTree, n, kernel.TakeBatch(&doubts, size), alive)
		for tile := range kernel.EachBit(alive &^ t.outer.Live) {
			s.live[tile] = 0
		}
		alive = t.outer.Live
		touched := t.outer.InDoubt()
		t.outer.Transpose()
		for tile := range kernel.EachBit(touched) {
			if s.clipped>>tile&1 == 0 {
				s.lines[tile] = kernel.FullTile
			}
			t.list = t.outer.DoubtsOf(tile, t.list)
			s.live[tile] = t.traceTile(n.Child(tile), t.list, s.live[tile], &s.lines[tile])
			alive &^= kernel.Bit[uint64](s.live[tile] == 0) << tile
		}
		s.clipped |= touched
	}
}

// traceTile is trace for the live blocks of one tile. It returns those that still have
// a clear line.
func (t *tracer) traceTile(n kernel.Node, doubts []kernel.Doubt, live uint64, lines *kernel.Tile) uint64 {
	rows, cols := kernel.Eight(t.eyes, n.Row), kernel.Eight(t.eyes, n.Col)
	for size := kernel.TileBatch; len(doubts) > 0 && live != 0; size *= 2 {
		t.Classify(&t.inner, &t.EyeTree, n, kernel.TakeBatch(&doubts, size), live)
		live = t.inner.Clip(t.wedges, rows, cols, lines, &t.hits)
	}
	return live
}

// tile writes out one tile of the sheet.
func (s *sheet) tile(index int, out *kernel.Tile) {
	lines, live := &kernel.FullTile, s.live[index]
	if s.clipped>>index&1 != 0 {
		lines = &s.lines[index]
	}
	for block := range out {
		out[block], live = lines[block]&-(live&1), live>>1
	}
}
