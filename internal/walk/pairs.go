package walk

import (
	"context"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/parallel"
)

// Job asks which cells see which. Without a Proof, two cells do if the line
// between their eyes is clear. With one, they may unless it shows them hidden.
type Job struct {
	World *kernel.Scene
	Doors []*kernel.Scene // each door, closed

	// Eyes has one for each cell, best in [Order]. With a Proof it may leave out
	// the last cells, which then see nobody eye to eye.
	Eyes  []mgl32.Vec3
	Proof Cover // for the same scenes, or nil

	Threads int // 0 means one for each processor
}

// Sink takes a Job's results. Its methods are called from several goroutines
// at once, in no fixed order. They may change what they are given, but not keep it.
type Sink interface {
	// Tile is called once for each tile with col ≤ row that has a visible pair.
	// Tiles on the diagonal are whole, and bits past the last cell are zero.
	Tile(row, col int, found Found)

	// Band is called once for each band, after all its tiles.
	Band(band int)

	// Settled reports that so many more tiles are done, hidden ones included.
	Settled(tiles int)
}

// Found is what Pairs finds in one tile.
type Found struct {
	Visible  *kernel.Tile
	EyeToEye *kernel.Tile // the visible pairs whose eyes see each other; nil without a proof
	Doors    []DoorTile
}

// DoorTile holds the visible pairs of a tile that one door hides when it alone is closed.
type DoorTile struct {
	Door  int
	Hides kernel.Tile
}

// Pairs works out a job. Between eyes it has the same results as [Scene.Clear].
// It fails only when ctx ends.
func Pairs(ctx context.Context, job Job, sink Sink) error {
	if len(job.Eyes) == 0 {
		return nil
	}
	threads := parallel.Threads(job.Threads)
	shared := newWork(job, sink, threads)
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() { newWalker(shared).run(ctx) })
	}
	workers.Wait()
	return ctx.Err()
}

// Cover is a proof that covers whole cells, where the walk alone knows only their eyes.
type Cover interface {
	// Fused returns the proof's own occluders, and a tree of boxes round the cells' players.
	Fused() ([]kernel.Wedge, []kernel.Doubt, *kernel.Tree)
	// NewSheetProver returns the part of the proof that one walker works with.
	NewSheetProver(*Walker) SheetProver
}

// SheetProver works out sheets for one walker.
type SheetProver interface {
	// ProveSheet fills the walker's open and EyeToEye.
	ProveSheet(n kernel.Node, doubts []kernel.Doubt)
	// ProveClosed fills the walker's closed, in the tiles that are seen.
	ProveClosed(n kernel.Node, door int, seen uint64)
}
