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
	parts := kernel.Lanes / rows
	parallel.Do(p.threads, count*count*parts, func() func(int) {
		s := &sheetProver{Proof: p, sink: sink}
		s.tiles.Set, s.tracer.Eyes, s.undrawn.leakSet, s.gaps.leakSet = &p.occluders.Set, p.eyes, p.undrawn, p.gaps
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
	tracer        walk.Tracer
	undrawn, gaps leakFinder

	// Of the sheet in hand.
	sheet     kernel.Node
	frame     kernel.Frame // its tiles, classified against the world's occluders
	eyeToEye  walk.Sight
	doorTiles []uint64 // for each door, the tiles whose lines it may stop

	// Scratch.
	doorFrame        kernel.Frame
	credits          []prover.Credit
	doubts, withDoor []kernel.Doubt
	visible, noLines kernel.Tile
	hides            []walk.DoorTile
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
	s.tracer.Trace(n, s.world.Wedges, s.world.Doubts, live, &s.eyeToEye)
	s.doorTiles = s.doorTiles[:0]
	for door := range s.doors {
		s.doorTiles = append(s.doorTiles, s.mayTouch(n, door, live))
	}
	s.undrawn.begin(n, tiles)
	s.gaps.begin(n, tiles)
	for tile := range kernel.EachBit(tiles) {
		if live>>tile&1 != 0 || s.mayBeBypassed(tile) {
			s.proveTile(tile, live>>tile&1 != 0)
		}
	}
}

// proveTile works out one tile of the sheet and hands it to the sink. A clear line between
// eyes settles a pair, and only the pairs that have none go through the proof.
func (s *sheetProver) proveTile(tile int, isLive bool) {
	n, cells := s.sheet.Child(tile), len(s.cells.regions)
	all := kernel.AllPairs(cells-n.Row*kernel.TileSize, cells-n.Col*kernel.TileSize)
	s.visible, s.noLines, s.hides = kernel.Tile{}, kernel.Tile{}, s.hides[:0]
	visible, eyeToEye := &s.visible, &s.noLines
	if s.eyeToEye.Blocks[tile] != 0 {
		eyeToEye = &s.eyeToEye.Tiles[tile]
	}
	if isLive {
		for block := range visible {
			visible[block] = all[block] &^ eyeToEye[block]
		}
		s.doubts = s.frame.DoubtsOf(tile, s.doubts)
		s.removeHidden(n, s.doubts, visible)
		for block := range visible {
			visible[block] |= eyeToEye[block]
		}
		for door, tiles := range s.doorTiles {
			if tiles>>tile&1 != 0 {
				s.closeDoor(n, door)
			}
		}
	}
	if s.mayBeBypassed(tile) {
		s.addBypasses(tile, &all)
	}
	if *visible != (kernel.Tile{}) {
		s.sink.Tile(n.Row, n.Col, walk.Found{Visible: visible, EyeToEye: eyeToEye, Doors: s.hides})
	}
}

// removeHidden removes from the tile at n the pairs that the doubts are proven to hide.
func (s *sheetProver) removeHidden(n kernel.Node, doubts []kernel.Doubt, pairs *kernel.Tile) {
	// On the diagonal, the blocks above it are copied from those below.
	blocks := kernel.Occupied(pairs)
	if n.Row == n.Col {
		blocks &= kernel.LowerTriangle
	}
	s.tiles.ProveTile(doubts, s.cells.strip(n.Row), s.cells.strip(n.Col), blocks, pairs)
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

// closeDoor appends to s.hides the visible pairs of the tile at n that one closed door hides.
// A door may stop some of a pair's lines and the walls the rest, so the door's occluders and the
// world's are tried together.
func (s *sheetProver) closeDoor(n kernel.Node, door int) {
	touched := s.mayTouch(n, door, kernel.Occupied(&s.visible))
	if n.Row == n.Col {
		touched |= bitblock.Transpose(touched)
	}
	if touched == 0 {
		return
	}
	var closed kernel.Tile
	for block := range kernel.EachBit(touched) {
		closed[block] = s.visible[block]
	}
	s.withDoor = append(append(s.withDoor[:0], s.occluders.Doors[door]...), s.doubts...)
	s.removeHidden(n, s.withDoor, &closed)
	hidden := walk.DoorTile{Door: door}
	for block := range kernel.EachBit(touched) {
		hidden.Hides[block] = s.visible[block] &^ closed[block]
	}
	if hidden.Hides != (kernel.Tile{}) {
		s.hides = append(s.hides, hidden)
	}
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
