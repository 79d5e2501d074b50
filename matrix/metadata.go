package matrix

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/sightgrid/sightgrid/grid"
)

// Encoders and decoders are slow to make, so they are kept. Their constructors
// fail only for bad options.
var (
	encoders = sync.Pool{New: func() any {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithSingleSegment(true), zstd.WithAllLitEntropyCompression(true),
			zstd.WithWindowSize(1<<17), zstd.WithLowerEncoderMem(true))
		return e
	}}
	decoders = sync.Pool{New: func() any {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		return d
	}}
)

// compress returns data as a zstd frame that states its content's size.
func compress(data []byte) []byte {
	encoder := encoders.Get().(*zstd.Encoder)
	defer encoders.Put(encoder)
	return encoder.EncodeAll(data, nil)
}

// decompress returns the content of a frame.
func decompress(frame []byte, limit int) ([]byte, error) {
	var header zstd.Header
	if err := header.Decode(frame); err != nil {
		return nil, err
	}
	// zstd needs at least four bytes for each block of 128 KiB, so a short frame cannot
	// honestly state a large size.
	limit = int(min(int64(limit), int64(len(frame))<<15))
	if !header.HasFCS || header.FrameContentSize > uint64(limit) {
		return nil, fmt.Errorf("a frame must state a size of at most %d bytes", limit)
	}
	const slack = 16 // lets the decoder copy in whole vectors
	space := make([]byte, 0, int(header.FrameContentSize)+slack)
	decoder := decoders.Get().(*zstd.Decoder)
	defer decoders.Put(decoder)
	return decoder.DecodeAll(frame, space)
}

const maxHeaderBytes = 4 << 20

func encodeHeader(h Header) ([]byte, error) {
	section, err := json.Marshal(h)
	if len(section) > maxHeaderBytes {
		return nil, fmt.Errorf("%w: its header takes more than %d MiB", ErrTooLarge, maxHeaderBytes>>20)
	}
	return compress(section), err
}

func (c *container) decodeHeader() (Header, error) {
	section := c.header
	if c.version > 1 {
		var err error
		if section, err = decompress(section, maxHeaderBytes); err != nil {
			return Header{}, damaged("header: %v", err)
		}
	}
	if len(section) > maxHeaderBytes {
		return Header{}, damaged("its header takes more than %d MiB", maxHeaderBytes>>20)
	}
	var h Header
	if err := json.Unmarshal(section, &h); err != nil {
		return Header{}, damaged("header: %v", err)
	}
	return h, checkLimits(0, len(h.Doors), 0)
}

func encodeGrid(g *grid.Grid) ([]byte, error) {
	data, err := g.AppendBinary(nil)
	if limit := maxGridBytes(len(g.Cells)); len(data) > limit {
		return nil, fmt.Errorf("%w: its grid takes more than %d MiB", ErrTooLarge, limit>>20)
	}
	return compress(data), err
}

func decodeGrid(section []byte, cells int) (*grid.Grid, error) {
	data, err := decompress(section, maxGridBytes(cells))
	if err != nil {
		return nil, damaged("grid: %v", err)
	}
	g := new(grid.Grid)
	if err := g.UnmarshalBinary(data); err != nil {
		return nil, damaged("grid: %v", err)
	}
	if len(g.Cells) != cells {
		return nil, damaged("the grid has %d cells and the matrix %d", len(g.Cells), cells)
	}
	return g, nil
}
