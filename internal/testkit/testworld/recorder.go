package testworld

import (
	"sync"
	"testing"

	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/raycast"
)

// The layers of a Recorder that belong to no door.
const (
	VisibleLayer = -1
	EyeLayer     = -2
)

// Recorder keeps a job's results and checks the order they come in.
type Recorder struct {
	t       *testing.T
	mu      sync.Mutex
	Tiles   map[[3]int]raycast.Tile // by door or other layer, row and column
	ended   map[int]bool
	settled int
}

// Record keeps what a job for so many cells gives to its sink.
func Record(t *testing.T, cells int, job func(raycast.Sink) error) *Recorder {
	t.Helper()
	r := &Recorder{t: t, Tiles: map[[3]int]raycast.Tile{}, ended: map[int]bool{}}
	if err := job(r); err != nil {
		t.Fatal(err)
	}
	rows := kernel.GroupsOf(kernel.GroupsOf(cells))
	if r.settled != rows*(rows+1)/2 || len(r.ended) != kernel.GroupsOf(rows) {
		t.Fatalf("%d rows of tiles: %d tiles settled and %d bands ended", rows, r.settled, len(r.ended))
	}
	return r
}

// Tile is for [raycast.Sink].
func (r *Recorder) Tile(row, col int, found raycast.Found) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, again := r.Tiles[[3]int{VisibleLayer, row, col}]; again || col > row || r.ended[row/kernel.BandSize] {
		r.t.Errorf("tile %d, %d is repeated, above the diagonal or late", row, col)
	}
	r.Tiles[[3]int{VisibleLayer, row, col}] = *found.Visible
	if found.EyeToEye != nil {
		r.Tiles[[3]int{EyeLayer, row, col}] = *found.EyeToEye
	}
	for _, d := range found.Doors {
		r.Tiles[[3]int{d.Door, row, col}] = d.Hides
	}
}

// Band is for [raycast.Sink].
func (r *Recorder) Band(band int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended[band] {
		r.t.Errorf("band %d ends twice", band)
	}
	r.ended[band] = true
}

// Settled is for [raycast.Sink].
func (r *Recorder) Settled(tiles int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.settled += tiles
}

// Has reports whether a tile holds the pair of two cells.
func Has(tile *raycast.Tile, a, b int) bool {
	return tile != nil && tile[a%64/8*8+b%64/8]>>(a%8*8+b%8)&1 == 1
}

// Expect checks every bit of one layer, padding included.
func (r *Recorder) Expect(door, cells int, want func(a, b int) bool) {
	r.t.Helper()
	for row := range kernel.GroupsOf(kernel.GroupsOf(cells)) {
		for col := range row + 1 {
			tile := r.Tiles[[3]int{door, row, col}]
			for i := range kernel.TileSize * kernel.TileSize {
				a, b := row*kernel.TileSize+i/kernel.TileSize, col*kernel.TileSize+i%kernel.TileSize
				got := Has(&tile, a, b)
				if got != (a < cells && b < cells && want(a, b)) {
					r.t.Fatalf("door %d, cells %d and %d of %d: got %v", door, a, b, cells, got)
				}
			}
		}
	}
}
