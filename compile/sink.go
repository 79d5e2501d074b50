package compile

import (
	"sync"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// sink passes the tiles to the file.
type sink struct {
	file *matrix.Writer

	progressMu  sync.Mutex
	progress    func(done, total int64)
	done, total int64
}

// The kernel's bands must be the file's.
var _ [matrix.BandTiles]struct{} = [kernel.BandSize]struct{}{}

func newSink(file *matrix.Writer, cells int, progress func(done, total int64)) *sink {
	rows := matrix.Tiles(cells)
	return &sink{file: file, progress: progress, total: int64(rows) * int64(rows+1) / 2}
}

func (s *sink) Tile(row, col int, found raycast.Found) {
	s.file.PutTile(row, col, found.Visible)
	if found.EyeToEye != nil {
		s.file.PutEyeTile(row, col, found.EyeToEye)
	}
	for i := range found.Doors {
		s.file.PutDoorTile(found.Doors[i].Door, row, col, &found.Doors[i].Hides)
	}
}

func (s *sink) Band(band int) { s.file.EndBand(band) }

func (s *sink) Settled(tiles int) {
	if s.progress == nil {
		return
	}
	s.progressMu.Lock()
	defer s.progressMu.Unlock()
	s.done += int64(tiles)
	s.progress(s.done, s.total)
}
