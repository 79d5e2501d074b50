package matrix

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
)

func succeed[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// alteredFile returns a released file with some of its sections replaced.
func alteredFile(alter func(*container)) []byte {
	c := succeed(parseContainer(succeed(os.ReadFile("../testdata/arena-square-v3.sgm"))))
	alter(c)
	var file bytes.Buffer
	succeed(0, c.write(&file))
	return file.Bytes()
}

// crowdedFile has a move between every two of its cells.
func crowdedFile() []byte {
	g := &grid.Grid{Lattice: grid.Lattice{Pitch: 64}, Player: grid.QuakePlayer(), Speed: 320}
	g.Cells = slices.Repeat([]grid.Cell{{Exits: 1 << len(g.Neighbours())}}, 1000)
	var file bytes.Buffer
	succeed(NewWriter(g).Finish(&file, Header{}))
	return file.Bytes()
}

func alteredScenery(s prover.Scenery) []byte {
	return alteredFile(func(c *container) { c.scenery = encodeScenery(&s) })
}

// useWithin opens a file, and asks it what builds its indexes. It returns all that was allocated
// on the way, of which the garbage collector would have taken some back.
func useWithin(file []byte, budget int64) (allocated int64, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m, err := ParseWithin(file, budget)
	for i := 0; err == nil && i < len(m.Grid.Cells); i += 1 + len(m.Grid.Cells)/4 {
		at := m.Grid.Origin(grid.CellID(i))
		m.Sees(at, m.Grid.Origin(0), nil)
		m.Grid.MovesFrom(grid.CellID(i))
		around := geom.BoxAround(at).Grown(64)
		m.Hides(m.Confine(around, geom.BoxAround(at), m.Grid.Player.Crouching()), around.Moved(mgl32.Vec3{300}), nil, nil)
	}
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc), err
}

// leeway is for the decoders' own tables, which do not depend on the file.
const leeway = 4 << 20

func TestAFileTakesNoMoreMemoryThanItsBudget(t *testing.T) {
	side := geom.Plane{Normal: mgl32.Vec3{1}, Dist: 8}
	for name, file := range map[string][]byte{
		"entities": alteredFile(func(c *container) {
			c.header = compress([]byte(`{"doors":[{}],"entities":[` + strings.Repeat("{},", 100_000) + `{}]}`))
		}),
		"links": alteredFile(func(c *container) {
			g := succeed(decodeGrid(c.grid, c.cells))
			g.Links = make([]grid.Link, 500_000)
			c.grid = succeed(encodeGrid(g))
		}),
		"cells in one column": crowdedFile(),
		"leaks":               alteredScenery(prover.Scenery{Leaks: slices.Repeat([]prover.Leak{{Plane: side}}, 50_000)}),
		"solids":              alteredScenery(prover.Scenery{Shapes: slices.Repeat([]prover.Shape{{Door: prover.NoDoor, Planes: []geom.Plane{side}}}, 10_000)}),
	} {
		for budget := int64(1 << 20); ; budget += budget / 4 {
			allocated, err := useWithin(file, budget)
			if allocated > budget+budget/2+leeway {
				t.Errorf("%s: a budget of %d bytes let it allocate %d", name, budget, allocated)
			}
			if !errors.Is(err, ErrTooLarge) {
				if err != nil || budget < 4<<20 {
					t.Errorf("%s: with a budget of %d bytes: %v", name, budget, err)
				}
				break
			}
		}
	}
}

func TestAGridThatClaimsTooMuchIsRefusedBeforeItIsUnpacked(t *testing.T) {
	const cellsAt = 49 // in the grid's preamble
	for name, file := range map[string][]byte{
		"bytes": alteredFile(func(c *container) { c.grid = compress(make([]byte, maxGridBytes(c.cells)+1)) }),
		"cells": alteredFile(func(c *container) {
			content := succeed(decompress(c.grid, maxGridBytes(c.cells)))
			binary.LittleEndian.PutUint32(content[cellsAt:], 44_000_000)
			c.grid = compress(content)
		}),
	} {
		if allocated, err := useWithin(file, MaxBytes); !errors.Is(err, ErrDamaged) || allocated > leeway {
			t.Errorf("too many %s: %v, after %d bytes were allocated", name, err, allocated)
		}
	}
}

// FuzzParse seldom gets past the compression, so this one fuzzes what is inside it.
func FuzzGridAndScenery(f *testing.F) {
	const budget = 32 << 20
	alteredFile(func(c *container) {
		cells := succeed(decompress(c.grid, maxGridBytes(c.cells)))
		f.Add(cells, succeed(decompress(c.scenery, maxSceneryBytes)))
	})
	f.Fuzz(func(t *testing.T, cells, scenery []byte) {
		file := alteredFile(func(c *container) { c.grid, c.scenery = compress(cells), compress(scenery) })
		if allocated, _ := useWithin(file, budget); allocated > budget {
			t.Errorf("it allocated %d bytes", allocated)
		}
	})
}
