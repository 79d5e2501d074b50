package walk

import (
	"context"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/bitblock"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// Pairs gives a sink the pairs of eyes between which the line is clear, and those that each
// door stops when it alone is closed. It fails only when ctx ends.
func Pairs(ctx context.Context, world *kernel.Scene, doors []*kernel.Scene, eyes []mgl32.Vec3, threads int, sink Sink) error {
	if len(eyes) == 0 {
		return nil
	}
	threads = parallel.Threads(threads)
	shared := &job{world: world, doors: doors, sink: sink, eyes: NewEyes(eyes, append([]*kernel.Scene{world}, doors...)...), bands: NewBands(sink, len(eyes))}
	shared.queue.start(kernel.Node{Level: len(shared.eyes.Tree.Levels) - 1}, shared.bands.RowsPerTask(threads))
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() { (&walker{job: shared, tracer: Tracer{Eyes: shared.eyes}}).run(ctx) })
	}
	workers.Wait()
	return ctx.Err()
}

// job is all that the walkers share.
type job struct {
	world *kernel.Scene
	doors []*kernel.Scene
	sink  Sink
	eyes  *Eyes
	bands *Bands
	queue queue
}

// walker takes tasks from the queue and works them out. Each thread has its own.
type walker struct {
	*job
	tracer       Tracer
	frame        kernel.Frame
	doubts       []kernel.Doubt
	open, closed Sight
	doorTiles    [kernel.TileSize][]DoorTile
}

func (w *walker) run(ctx context.Context) {
	for t, ok := w.queue.next(false); ok; t, ok = w.queue.next(true) {
		doubts := w.world.Doubts
		if t.parent != nil {
			w.doubts = t.parent.DoubtsOf(t.pair, w.doubts)
			doubts = w.doubts
			w.queue.release(t.parent)
		}
		switch {
		case ctx.Err() != nil:
		case t.Level > kernel.SheetLevel:
			w.divide(t.Node, doubts)
		default:
			w.visitSheet(t.Node, doubts, bitblock.Rows(1<<t.endRow-1<<t.firstRow))
			w.bands.Settle(t.Node, t.Row*kernel.Lanes+t.firstRow, t.Row*kernel.Lanes+t.endRow)
		}
	}
}

// divide settles the children of n that one occluder hides, and queues the rest.
func (w *walker) divide(n kernel.Node, doubts []kernel.Doubt) {
	pairs := w.eyes.Tree.PairsOf(n)
	w.eyes.classify(&w.frame, n, w.world.Wedges, doubts, pairs)
	for pair := range kernel.EachBit(pairs &^ w.frame.Live) {
		hidden := n.Child(pair)
		w.bands.Settle(hidden, hidden.Row*hidden.Side(), (hidden.Row+1)*hidden.Side())
	}
	if w.frame.Live != 0 {
		w.frame.Transpose()
		w.queue.push(n, &w.frame)
	}
}

// visitSheet works out the given tiles of a sheet and hands them to the sink.
func (w *walker) visitSheet(n kernel.Node, doubts []kernel.Doubt, tiles uint64) {
	for tile := range w.open.Blocks {
		w.open.Blocks[tile] = -(tiles >> tile & 1)
	}
	w.tracer.Trace(n, w.world.Wedges, doubts, &w.open)
	seen := kernel.Occupied(&w.open.Blocks)
	for door := 0; door < len(w.doors) && seen != 0; door++ {
		w.closeDoor(n, door, seen)
	}
	for tile := range kernel.EachBit(seen) {
		at := n.Child(tile)
		w.sink.Tile(at.Row, at.Col, Found{Visible: &w.open.Tiles[tile], Doors: w.doorTiles[tile]})
		w.doorTiles[tile] = w.doorTiles[tile][:0]
	}
}

// closeDoor traces the sheet at n again with one door closed, and appends the pairs that
// this hides to w.doorTiles. seen has a bit for each tile of w.open that has a visible pair.
func (w *walker) closeDoor(n kernel.Node, door int, seen uint64) {
	scene := w.doors[door]
	w.eyes.classify(&w.frame, n, scene.Wedges, scene.Doubts, seen)
	if seen = w.frame.Touched(seen); seen == 0 {
		return
	}
	clear(w.closed.Blocks[:])
	for tile := range kernel.EachBit(seen) {
		w.closed.Blocks[tile] = w.open.Blocks[tile]
	}
	w.tracer.Trace(n, scene.Wedges, scene.Doubts, &w.closed)
	for tile := range kernel.EachBit(seen) {
		hidden := DoorTile{Door: door}
		for block := range kernel.EachBit(w.open.Blocks[tile]) {
			stillVisible := w.closed.Tiles[tile][block] & -(w.closed.Blocks[tile] >> block & 1)
			hidden.Hides[block] = w.open.Tiles[tile][block] &^ stillVisible
		}
		if hidden.Hides != (kernel.Tile{}) {
			w.doorTiles[tile] = append(w.doorTiles[tile], hidden)
		}
	}
}
