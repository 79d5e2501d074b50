package matrix

import (
	"fmt"

	"github.com/klauspost/compress/zstd"

	"github.com/sightgrid/sightgrid/internal/prover"
)

// MaxBytes is the most memory that [Open] and [Parse] let a file need. The writer
// will not write a file that needs more.
const MaxBytes int64 = 8 << 30

// A small file can unpack into a great deal. These are the most memory that one byte of a
// section's content can take, as it is read and afterwards. Ordinary content takes far less.
const (
	perHeaderByte  = 128 // "{}," is a whole entity, or a door
	perGridByte    = 8   // 4 bytes are a link
	perSceneryByte = 128 // 4 bytes are a leak, with its place in an index

	// An occluder is taken apart into wedges, which take more again. Only so many are allowed.
	leastShapeBytes, perShape = 7, 2048
)

// neededBytes bounds the memory for reading the file and keeping the matrix, apart from the
// grid's own indexes. It goes by the sizes that the sections state, and allocates nothing.
func (c *container) neededBytes() int64 {
	header, scenery := int64(len(c.header)), statedBytes(c.scenery, maxSceneryBytes)
	if c.version > 1 {
		header = statedBytes(c.header, maxHeaderBytes)
	}
	sizes := c.sizes()
	indexes := 1 + int64(one(sizes.Eyes > 0)+one(sizes.Doors > 0))
	return int64(sizes.File) + perHeaderByte*header + perGridByte*statedBytes(c.grid, maxGridBytes(c.cells)) +
		perSceneryByte*scenery + perShape*min(scenery/leastShapeBytes, prover.MaxShapes) +
		c.openBytes() + indexes*4*int64(tileNumber(uint(Tiles(c.cells)), 0))
}

// statedBytes returns the size of a frame's content. It is 0 for a frame that decompress refuses at once.
func statedBytes(frame []byte, limit int) int64 {
	var header zstd.Header
	if header.Decode(frame) != nil || header.FrameContentSize > uint64(limit) {
		return 0
	}
	return int64(header.FrameContentSize)
}

func checkBudget(needed, budget int64) error {
	if needed > budget {
		return fmt.Errorf("%w: it may need %d MiB of memory or more, and the limit is %d", ErrTooLarge, (needed+1<<20-1)>>20, budget>>20)
	}
	return nil
}
