package raycast

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/walk"
)

// Job asks which eyes see which.
type Job struct {
	World   *Scene
	Doors   []*Scene     // each door, closed
	Eyes    []mgl32.Vec3 // best in [Order]
	Threads int          // 0 means one for each processor
}

type (
	// Tile has a bit for each of 64 × 64 pairs of eyes, in blocks of 8 × 8. The
	// pair of its a-th row and b-th column is bit a%8*8 + b%8 of word a/8*8 + b/8.
	Tile = kernel.Tile

	// Sink takes a Job's results. Tile is called once for each tile with col ≤ row that
	// has a clear line, Band once after each eight rows of tiles, and Settled with
	// counts of the tiles that are done. The calls come from several goroutines at
	// once, in no fixed order. They may change what they are given, but not keep it.
	Sink = walk.Sink

	// Found is one tile's Visible pairs, and the Doors that hide some of them.
	Found = walk.Found

	// DoorTile holds the pairs of a tile that one Door Hides when it alone is closed.
	DoorTile = walk.DoorTile
)

// Pairs works out a job, with the same results as [Scene.Clear]. It fails only when
// ctx ends.
func Pairs(ctx context.Context, job Job, sink Sink) error {
	doors := make([]*kernel.Scene, len(job.Doors))
	for i, door := range job.Doors {
		doors[i] = (*kernel.Scene)(door)
	}
	return walk.Pairs(ctx, (*kernel.Scene)(job.World), doors, job.Eyes, job.Threads, sink)
}

// Order returns the eyes' indices in the order in which [Pairs] is fastest.
func Order(eyes []mgl32.Vec3) []int32 { return kernel.Order(eyes) }
