package proof

import (
	"context"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/walk"
)

// Pairs gives the sink the pairs of cells that may see each other. It fails only when
// ctx ends.
func (p *Proof) Pairs(ctx context.Context, sink walk.Sink) error {
	bands := walk.NewBands(sink, len(p.cells.regions))
	count, rows := bands.Count(), bands.RowsPerTask(p.threads)
	eyeDoubts := p.eyes.NewDoubts(p.world)
	parts := kernel.Lanes / rows
	parallel.Do(p.threads, count*count*parts, func() func(int) {
		s := &sheetProver{Proof: p, sink: sink, eyeDoubts: eyeDoubts}
		s.tiles.Set, s.tracer.Eyes, s.undrawn.leakSet, s.gaps.leakSet = &p.occluders.Set, p.eyes, p.undrawn, p.gaps
		s.undrawn.eitherWay = true
		return func(job int) {
			// The longest bands go first, so that the last to be compressed is short.
			n, first := kernel.Node{Level: kernel.SheetLevel, Row: count - 1 - job/parts/count, Col: job / parts % count}, job%parts*rows
			if n.Col <= n.Row && ctx.Err() == nil {
				s.proveSheet(n, p.cells.tree.PairsOf(n)&bitblock.Rows(1<<(first+rows)-1<<first))
				bands.Settle(n, n.Row*kernel.Lanes+first, n.Row*kernel.Lanes+first+rows)
			}
		}
	})
	return ctx.Err()
}

// sheetProver works out sheets. Each thread has its own.
type sheetProver struct {
	*Proof
	sink          walk.Sink
	tiles         prover.Prover
	eyeDoubts     walk.Doubts
	tracer        walk.Tracer
	undrawn, gaps leakFinder

	// Of the sheet in hand.
	sheet     kernel.Node
	frame     kernel.Frame // its tiles, classified against the world's occluders
	doorTiles []uint64     // for each door, the tiles whose lines it may stop
	found     [kernel.TileSize]found
	eyeToEye  walk.Sight

	// Scratch.
	doorFrame kernel.Frame
	credits   []prover.Credit
	doubts    []kernel.Doubt
}

// found is the pairs of a tile that may see each other, and those of them that each closed door hides.
type found struct {
	visible kernel.Tile
	hides   []walk.DoorTile
}

// proveSheet works out some tiles of a sheet. The large occluders hide most of them at once.
func (s *sheetProver) proveSheet(n kernel.Node, tiles uint64) {
	if tiles == 0 {
		return
	}
	s.sheet = n
	s.cells.classify(&s.frame, n, s.occluders.Set.Wedges, s.occluders.World, s.cells.tree.PairsOf(n))
	if n.Row >= min(thoroughBands, s.floorBands) {
		s.keepHelpful()
	}
	s.frame.Transpose()
	live := tiles & s.frame.Live
	s.doorTiles = s.doorTiles[:0]
	for door := range s.doors {
		s.doorTiles = append(s.doorTiles, s.mayTouch(n, door, live))
	}
	s.undrawn.begin(n, tiles)
	s.gaps.begin(n, tiles)
	clear(s.eyeToEye.Blocks[:])
	for tile := range kernel.EachBit(tiles) {
		if isLive, isBypassed := live>>tile&1 != 0, s.mayBeBypassed(tile); isLive || isBypassed {
			at, f := n.Child(tile), &s.found[tile]
			all := kernel.AllPairs(len(s.cells.regions)-at.Row*kernel.TileSize, len(s.cells.regions)-at.Col*kernel.TileSize)
			if f.visible, f.hides = (kernel.Tile{}), f.hides[:0]; isLive {
				f.visible = all
				s.removeHidden(tile)
			}
			if isBypassed {
				s.addBypasses(tile, &all)
			}
			s.eyeToEye.Blocks[tile] = kernel.Occupied(&f.visible)
		}
	}
	s.handOver()
}

// handOver gives the sink the sheet's tiles that have any blocks in s.eyeToEye. Only in those
// blocks can a line between two eyes be clear, so it first traces them.
func (s *sheetProver) handOver() {
	tiles := kernel.Occupied(&s.eyeToEye.Blocks)
	var mayBeClear bool
	if s.doubts, mayBeClear = s.eyeDoubts.Of(s.sheet, s.doubts); !mayBeClear {
		clear(s.eyeToEye.Blocks[:])
	}
	s.tracer.Trace(s.sheet, s.world.Wedges, s.doubts, &s.eyeToEye)
	for tile := range kernel.EachBit(tiles) {
		n, f, lines := s.sheet.Child(tile), &s.found[tile], &s.eyeToEye.Tiles[tile]
		if s.eyeToEye.Blocks[tile] == 0 {
			*lines = kernel.Tile{}
		}
		for block := range kernel.EachBit(s.eyeToEye.Blocks[tile]) {
			f.visible[block] |= lines[block] // an eye may lie just outside its region
		}
		s.sink.Tile(n.Row, n.Col, walk.Found{Visible: &f.visible, EyeToEye: lines, Doors: f.hides})
	}
}

// removeHidden takes out of a tile's visible pairs those that the world's occluders hide, and lists
// those that each closed door hides. A door may stop some of a pair's lines and the walls the rest,
// so each door's proof goes on from the world's.
func (s *sheetProver) removeHidden(tile int) {
	n, f := s.sheet.Child(tile), &s.found[tile]
	rows, cols := s.cells.strip(n.Row), s.cells.strip(n.Col)
	s.doubts = s.frame.DoubtsOf(tile, s.doubts)
	s.tiles.ProveTile(s.doubts, rows, cols, blocksToProve(n, &f.visible), &f.visible)
	mirrorOnDiagonal(n, &f.visible)

	for door, tiles := range s.doorTiles {
		if tiles>>tile&1 == 0 {
			continue
		}
		closed, world := f.visible, s.tiles.Mark()
		s.tiles.ProveMore(s.occluders.Doors[door], rows, cols, s.mayTouch(n, door, blocksToProve(n, &closed)), &closed)
		s.tiles.Rewind(&world)
		if mirrorOnDiagonal(n, &closed); closed != f.visible {
			for block := range closed {
				closed[block] ^= f.visible[block]
			}
			f.hides = append(f.hides, walk.DoorTile{Door: door, Hides: closed})
		}
	}
}

// blocksToProve returns the blocks of the tile at n that have some pairs. On the diagonal it leaves
// out those above it, which mirrorOnDiagonal copies from those below.
func blocksToProve(n kernel.Node, pairs *kernel.Tile) uint64 {
	if n.Row == n.Col {
		return kernel.Occupied(pairs) & kernel.LowerTriangle
	}
	return kernel.Occupied(pairs)
}

func mirrorOnDiagonal(n kernel.Node, pairs *kernel.Tile) {
	if n.Row == n.Col {
		kernel.Mirror(pairs)
	}
}

// mayTouch returns those of the wanted pairs of boxes under n between which a door may
// stop a line.
func (s *sheetProver) mayTouch(n kernel.Node, door int, wanted uint64) uint64 {
	s.cells.classify(&s.doorFrame, n, s.doors[door].Wedges, s.doors[door].Doubts, wanted)
	return s.doorFrame.Touched(wanted)
}

// thoroughBands is the most bands that are proven against every occluder, without keepHelpful's
// short cut. That is done for the floor cells, which come first and matter most.
const thoroughBands = 8

// keepHelpful drops from s.frame the occluders that are unlikely to hide anything.
// Many occluders reach into a tile's lines, but a few do nearly all the hiding. So it
// first proves one sample block for each tile of the sheet. A tile then keeps only the
// occluders that helped somewhere in its row or its column of tiles.
func (s *sheetProver) keepHelpful() {
	if len(s.frame.Doubts) == 0 {
		return
	}
	s.credits = append(s.credits[:0], make([]prover.Credit, s.occluders.Set.Occluders)...)
	var pairs kernel.Tile
	for tile := range kernel.EachBit(s.frame.Live) {
		pairs[tile] = s.cells.tree.PairsOf(s.sheet.Child(tile))
	}
	s.tiles.Credits = s.credits
	s.tiles.ProveTile(s.frame.Doubts, s.cells.sample(s.sheet.Row), s.cells.sample(s.sheet.Col), s.frame.Live, &pairs)
	s.tiles.Credits = nil
	for i, d := range s.frame.Doubts {
		helped := s.credits[d.Occluder].Blocks
		s.frame.Pairs[i] &= kernel.WholeRows(helped) | bitblock.Transpose(kernel.WholeRows(bitblock.Transpose(helped)))
	}
}
