package matrix_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// noise is a repeatable number from 0 to 99 for its arguments.
func noise(salt int, a, b grid.CellID) uint64 {
	return rand.NewPCG(uint64(salt), uint64(a)<<32|uint64(b)).Uint64() % 100
}

// patchwork has hidden, visible and mixed regions of every size.
func patchwork(salt int, a, b grid.CellID) bool {
	for _, size := range []grid.CellID{64, 8} {
		if n := noise(salt+int(size), a/size, b/size); n < 50 {
			return n < 25
		}
	}
	return noise(salt, a, b) < 50
}

const doorCount = 3

func patchworkSpec(cells int) testmatrix.Spec {
	return testmatrix.Spec{
		Header:  matrix.Header{MapName: "patchwork", Doors: make([]matrix.Door, doorCount)},
		Grid:    testmatrix.Floor(grid.Square, cells, 1),
		Visible: func(a, b grid.CellID) bool { return patchwork(0, a, b) },
		Eyes:    func(a, b grid.CellID) bool { return patchwork(7, a, b) },
		Hides:   func(door int, a, b grid.CellID) bool { return door != 1 && patchwork(100*door+100, a, b) },
	}
}

// truth answers from the functions, for a pair in either order.
func truth(s testmatrix.Spec, closed *matrix.DoorSet, a, b int) bool {
	if max(a, b) >= len(s.Grid.Cells) || a == b {
		return max(a, b) < len(s.Grid.Cells)
	}
	high, low := grid.CellID(max(a, b)), grid.CellID(min(a, b))
	for door := range s.Header.Doors {
		if closed.Has(matrix.DoorAt(door)) && s.Hides(door, high, low) {
			return false
		}
	}
	return s.Visible(high, low)
}

func closing(doors ...int) *matrix.DoorSet {
	set := new(matrix.DoorSet)
	for _, door := range doors {
		set.Add(matrix.DoorAt(door))
	}
	return set
}

func TestEveryWayOfReadingGivesThePairsThatWereWritten(t *testing.T) {
	for _, cells := range []int{1, 7, 64, 65, 200, 523} {
		spec := patchworkSpec(cells)
		m := spec.Build(t)
		for _, closed := range []*matrix.DoorSet{nil, closing(0, 1), closing(0, 2)} {
			for a := range cells {
				row := m.AppendRow(nil, grid.CellID(a), closed)
				for b := range len(row) * 64 {
					want := truth(spec, closed, a, b)
					view := m.Tile(a/64, b/64, closed)
					block, bit := a%64/8*8+b%64/8, a%8*8+b%8
					got := []bool{row[b/64]>>(b%64)&1 != 0, m.Block(a/8, b/8, closed)>>bit&1 != 0, view.Block(block)>>bit&1 != 0}
					if b < cells {
						got = append(got, m.VisibleWith(grid.CellID(a), grid.CellID(b), closed))
					}
					if slices.Contains(got, !want) || want && view.Occupied()>>block&1 == 0 {
						t.Fatalf("%d cells, pair %d, %d: got %v, want %v", cells, a, b, got, want)
					}
				}
			}
		}
	}
}

func TestEyeBlocksAreTheEyeLayerOrElseTheMatrix(t *testing.T) {
	const cells = 523
	with, without := patchworkSpec(cells), patchworkSpec(cells)
	without.Eyes = nil
	eyes := with
	eyes.Visible = func(a, b grid.CellID) bool { return with.Visible(a, b) && with.Eyes(a, b) }
	for _, c := range []struct{ file, want testmatrix.Spec }{{with, eyes}, {without, without}} {
		m := c.file.Build(t)
		for a := range cells {
			for b := range cells {
				if got := m.EyeBlock(a/8, b/8)>>(a%8*8+b%8)&1 != 0; got != truth(c.want, nil, a, b) {
					t.Fatalf("pair %d, %d: got %v", a, b, got)
				}
			}
		}
	}
}

func TestCountsMatchCountingPairByPair(t *testing.T) {
	const cells = 523
	spec := patchworkSpec(cells)
	m := spec.Build(t)
	var pairs int64
	exposure, doorPairs := make([]int32, cells), make([]int64, doorCount)
	for a := range grid.CellID(cells) {
		for b := range a {
			if !spec.Visible(a, b) {
				continue
			}
			pairs++
			exposure[a]++
			exposure[b]++
			for door := range doorPairs {
				if spec.Hides(door, a, b) {
					doorPairs[door]++
				}
			}
		}
	}
	if got := m.VisiblePairs(); got != pairs {
		t.Errorf("%d visible pairs, want %d", got, pairs)
	}
	if got := m.Exposure(); !slices.Equal(got, exposure) {
		t.Errorf("exposure is %v, want %v", got, exposure)
	}
	if got := m.DoorPairs(); !slices.Equal(got, doorPairs) {
		t.Errorf("doors hide %v, want %v", got, doorPairs)
	}
}

func TestTheFileDoesNotDependOnTheOrderOfTiles(t *testing.T) {
	const cells = 1100
	spec := patchworkSpec(cells)
	spec.Header.Doors, spec.Eyes = nil, nil
	w := matrix.NewWriter(spec.Grid)
	var workers sync.WaitGroup
	for row := matrix.Tiles(cells) - 1; row >= 0; row-- {
		for _, col := range rand.Perm(row + 1) {
			workers.Go(func() { w.PutTile(row, col, testmatrix.Tile(row, col, cells, spec.Visible)) })
		}
	}
	workers.Wait()
	w.EndBand(1)
	var file bytes.Buffer
	sizes, err := w.Finish(&file, spec.Header)
	if err != nil || sizes.File != file.Len() {
		t.Fatalf("Finish reports %+v, %v for %d bytes", sizes, err, file.Len())
	}
	if !bytes.Equal(file.Bytes(), spec.Encode(t)) {
		t.Error("the files differ")
	}
}

func TestTheHeaderSurvives(t *testing.T) {
	spec := patchworkSpec(10)
	spec.Header = matrix.Header{
		MapName: "<b>é", MapSHA256: matrix.Digest{1, 2}, Compiler: "test", InputsDigest: matrix.Digest{31: 3},
		Beta: 200 * time.Millisecond, MaxSpeed: 320.5, Sampling: "cover", Occluders: "sight", SeeThrough: []string{"glass"},
		Doors: []matrix.Door{{Name: "gate", Models: []int{4, 9}, Max: mgl32.Vec3{1, 2, 0.1}, OpensOnApproach: true, SecondsToOpen: 0.3}},
	}
	m := spec.Build(t)
	if !reflect.DeepEqual(m.Header, spec.Header) {
		t.Errorf("got %+v, want %+v", m.Header, spec.Header)
	}
	if door, found := m.DoorOfModel(9); door.Index() != 0 || !found {
		t.Errorf("model 9 is in door %d, %v", door, found)
	}
	whole := m.Doors[0].Models
	if m.ClosedDoors(whole...) != *closing(0) || m.ClosedDoors(9, 0) != (matrix.DoorSet{}) {
		t.Errorf("door 0 must be closed by all of %v, and by no fewer", whole)
	}
}

func TestAPositionThatNoCellCoversSeesEverything(t *testing.T) {
	m := testmatrix.Spec{Grid: testmatrix.Floor(grid.Square, 4, 4), Visible: func(_, _ grid.CellID) bool { return false }}.Build(t)
	here, there := m.Grid.Origin(0), m.Grid.Origin(15)
	if m.Sees(here, there, nil) || !m.Sees(here, here, nil) {
		t.Error("a cell should see itself alone")
	}
	for _, p := range []mgl32.Vec3{{5000, 0, 24}, there.Add(mgl32.Vec3{0, 0, 200}), {float32(math.NaN())}} {
		if !m.Sees(here, p, nil) || !m.Sees(p, here, nil) {
			t.Errorf("%v is hidden", p)
		}
	}
}

func TestLookupsDoNotAllocate(t *testing.T) {
	m := patchworkSpec(200).Build(t)
	a, b, row := m.Grid.Origin(3), m.Grid.Origin(150), make([]uint64, 0, 4)
	allocations := testing.AllocsPerRun(10, func() {
		var closed matrix.DoorSet
		closed.Add(matrix.DoorAt(2))
		m.Sees(a, b, &closed)
		m.Block(1, 20, &closed)
		m.AppendRow(row, 70, &closed)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
