package compile

import (
	"sync"

	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// sink passes the kernel's tiles to the file, adding what portals show.
type sink struct {
	file    *matrix.Writer
	portals []portal
	put     [][]bool // by row and column; kept only if there are portals

	progressMu  sync.Mutex
	progress    func(done, total int64)
	done, total int64
}

// The kernel's bands must be the file's.
var _ [matrix.BandTiles]struct{} = [raycast.BandSize]struct{}{}

func newSink(file *matrix.Writer, cells int, portals []portal, progress func(done, total int64)) *sink {
	rows := matrix.Tiles(cells)
	s := &sink{file: file, portals: portals, progress: progress, total: int64(rows) * int64(rows+1) / 2}
	for row := 0; row < rows && len(portals) > 0; row++ {
		s.put = append(s.put, make([]bool, row+1))
	}
	return s
}

func (s *sink) Tile(row, col int, visible *raycast.Tile, doors []raycast.DoorTile) {
	if s.put != nil {
		s.put[row][col] = true
		for block, pairs := range throughPortals(s.portals, row, col) {
			visible[block] |= pairs
			for i := range doors {
				doors[i].Hides[block] &^= pairs
			}
		}
	}
	s.file.PutTile(row, col, visible)
	for i := range doors {
		s.file.PutDoorTile(doors[i].Door, row, col, &doors[i].Hides)
	}
}

func (s *sink) Band(band int) {
	for row := band * matrix.BandTiles; row < min(len(s.put), (band+1)*matrix.BandTiles); row++ {
		for col, put := range s.put[row] {
			if !put {
				visible := throughPortals(s.portals, row, col)
				s.file.PutTile(row, col, &visible)
			}
		}
	}
	s.file.EndBand(band)
}

func (s *sink) Settled(tiles int) {
	if s.progress == nil {
		return
	}
	s.progressMu.Lock()
	defer s.progressMu.Unlock()
	s.done += int64(tiles)
	s.progress(s.done, s.total)
}
