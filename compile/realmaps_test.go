package compile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

func realLevel(t *testing.T, name string, o Options) (*bsp.Map, *level) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs real maps")
	}
	m, err := bsp.Load(realmaps.Map(t, name), "")
	if err != nil {
		t.Fatal(err)
	}
	l, err := loadLevel(t.Context(), m, o.For(m))
	if err != nil {
		t.Fatal(err)
	}
	return m, l
}

func TestEveryBitOfRealMapsEqualsThePlainTracer(t *testing.T) {
	for name, kind := range map[string]grid.Kind{
		"oa_dm1": grid.Cube, "oa_dm3": grid.Square, "kaos2": grid.Hex, "oa_minia": grid.Square,
		"oa_shouse": grid.Hex, "wrackdm17": grid.Square, "pul1ctf": grid.Square,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := options(kind, Centre)
			m, l := realLevel(t, name, o)
			file, eyes := compileMatrix(t, m, o), l.space.Grid.Eyes()
			for a := range eyes {
				for b := range a {
					if got := file.Visible(grid.CellID(a), grid.CellID(b)); got != l.world.Clear(eyes[a], eyes[b]) {
						t.Fatalf("%v to %v: the file says %v", eyes[a], eyes[b], got)
					}
				}
			}
		})
	}
}

func TestCoverOfRealMapsEqualsThePlainTracer(t *testing.T) {
	for _, name := range []string{"oa_dm1", "oa_dm3", "oa_dm6", "kaos2"} {
		o := options(grid.Hex, Cover)
		m, _ := realLevel(t, name, o)
		if wrong, err := Check(t.Context(), m, compileMatrix(t, m, o), 50_000); err != nil || len(wrong) > 0 {
			t.Errorf("%s: differs on %v (%v)", name, wrong, err)
		}
	}
}

func TestClosedDoorsHideNothingThatWallsInTheirPlaceWouldShow(t *testing.T) {
	for _, name := range []string{"oa_bases5", "oa_dm2", "kaos2"} {
		for _, sampling := range []Sampling{Centre, Cover} {
			t.Run(name+"/"+sampling.String(), func(t *testing.T) {
				t.Parallel()
				o := options(grid.Square, sampling)
				m, l := realLevel(t, name, o)
				file, random := compileMatrix(t, m, o), rand.New(rand.NewPCG(3, 3))
				doors := random.Perm(len(file.Doors))
				if checkClosed(t, file, l, doors) == 0 {
					t.Error("the doors hide no pair")
				}
				checkClosed(t, file, l, doors[:len(doors)/2])
			})
		}
	}
}

// checkClosed compares some closed doors with the lines between eyes when they are
// part of the world, and returns the number of pairs that they hide.
func checkClosed(t *testing.T, file *matrix.Matrix, l *level, doors []int) (hidden int) {
	t.Helper()
	var closed matrix.DoorSet
	walls := l.occluders.World
	for _, door := range doors {
		closed.Add(matrix.DoorAt(door))
		walls.Brushes = slices.Concat(walls.Brushes, l.occluders.Doors[door].Closed.Brushes)
		walls.Meshes = slices.Concat(walls.Meshes, l.occluders.Doors[door].Closed.Meshes)
	}
	job := raycast.Job{World: raycast.NewScene(walls), Eyes: file.Grid.Eyes()}
	shut := make(tiles, matrix.Tiles(len(job.Eyes)))
	for row := range shut {
		shut[row] = make([]raycast.Tile, row+1)
	}
	if err := raycast.Pairs(t.Context(), job, shut); err != nil {
		t.Fatal(err)
	}
	for a := range grid.CellID(len(job.Eyes)) {
		for b := range a {
			if file.Visible(a, b) && !file.VisibleWith(a, b, &closed) {
				if hidden++; shut[a/64][b/64][a%64/8*8+b%64/8]>>(a%8*8+b%8)&1 == 1 {
					t.Fatalf("doors %v hide cells %d and %d, which see each other", doors, a, b)
				}
			}
		}
	}
	return hidden
}

type tiles [][]raycast.Tile

func (s tiles) Tile(row, col int, found raycast.Found) { s[row][col] = *found.Visible }
func (tiles) Band(int)                                 {}
func (tiles) Settled(int)                              {}
