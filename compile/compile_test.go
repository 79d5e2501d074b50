package compile

import (
	"bytes"
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

type v3 = testmap.V

var kinds = []grid.Kind{grid.Square, grid.Hex, grid.Cube}

func parse(t *testing.T, b *testmap.Builder) *bsp.Map {
	t.Helper()
	m, err := bsp.Parse("test", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func options(kind grid.Kind, sampling Sampling) Options {
	o := DefaultOptions()
	o.Grid, o.Sampling = kind, sampling
	return o
}

func compileBytes(t *testing.T, m *bsp.Map, o Options) []byte {
	t.Helper()
	var out bytes.Buffer
	if _, err := Compile(t.Context(), m, o, &out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func compileMatrix(t *testing.T, m *bsp.Map, o Options) *matrix.Matrix {
	t.Helper()
	file, err := matrix.Parse(compileBytes(t, m, o))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// twoRooms has a room on each side of a wall at x = 0, and whatever fills the wall's gap.
func twoRooms(fill func(b *testmap.Builder, low, high v3)) *testmap.Builder {
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Wall(v3{-8, -512, 0}, v3{8, 512, 256}, testmap.Stone, testmap.Gap{From: -64, To: 64, Top: 128})
	fill(b, v3{-8, -64, 0}, v3{8, 64, 128})
	b.Spawn(v3{-256, 0, 0}, 0)
	b.Spawn(v3{256, 0, 0}, 0)
	return b
}

func filledWith(material testmap.Material) func(*testmap.Builder, v3, v3) {
	return func(b *testmap.Builder, low, high v3) { b.Box(low, high, material) }
}

var west, east, farEast = v3{-256, 0, 24}, v3{256, 0, 24}, v3{100, 450, 24}

func TestGlassBlocksOnlyAsASolid(t *testing.T) {
	m := parse(t, twoRooms(filledWith(testmap.Glass)))
	for _, kind := range kinds {
		o := options(kind, Cover)
		if file := compileMatrix(t, m, o); !file.Sees(west, east, nil) || file.Sees(west, farEast, nil) {
			t.Errorf("%v: the window should show the east spawn and not the corner", kind)
		}
		if o.Occluders = Solid; compileMatrix(t, m, o).Sees(west, east, nil) {
			t.Errorf("%v: glass lets a solid trace through", kind)
		}
	}
}

func TestADoorHidesOnlyWhenClosed(t *testing.T) {
	m := parse(t, twoRooms(func(b *testmap.Builder, low, high v3) {
		b.BrushEntity("func_door", "angle", "-1").Box(low, high, testmap.Stone)
	}))
	var closed matrix.DoorSet
	closed.Add(matrix.DoorAt(0))
	for _, sampling := range []Sampling{Cover, Centre} {
		file := compileMatrix(t, m, options(grid.Square, sampling))
		if !file.Sees(west, east, nil) || file.Sees(west, east, &closed) || !file.Sees(east, farEast, &closed) {
			t.Errorf("%v: the door should part the rooms, when closed, and nothing else", sampling)
		}
	}
}

func TestTheBytesDoNotDependOnThreads(t *testing.T) {
	m := parse(t, testmap.Arena())
	for _, o := range []Options{options(grid.Square, Cover), options(grid.Hex, Cover), options(grid.Cube, Centre)} {
		o.Threads = 1
		want := compileBytes(t, m, o)
		for _, o.Threads = range []int{2, 13} {
			if !bytes.Equal(compileBytes(t, m, o), want) {
				t.Errorf("%v: %d threads write another file", o.Grid, o.Threads)
			}
		}
	}
}

func TestCheckFindsTheBitsThatAnotherMapWouldChange(t *testing.T) {
	file := compileMatrix(t, parse(t, twoRooms(filledWith(testmap.Glass))), options(grid.Square, Centre))
	wrong, err := Check(t.Context(), parse(t, twoRooms(filledWith(testmap.Stone))), file, 2000)
	if err != nil || len(wrong) == 0 || !wrong[0].Visible {
		t.Errorf("bricking up the window gave %v, %v", wrong, err)
	}
	if _, err := Check(t.Context(), parse(t, testmap.BigRoom()), file, 1); err == nil {
		t.Error("a map with other cells passes")
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	o := options(grid.Cube, Centre)
	var last, end int64
	var stages []Stage
	o.OnStage = func(stage Stage) { stages = append(stages, stage) }
	o.Progress = func(done, total int64) {
		if done < last || stages[len(stages)-1] != FindingSight {
			t.Errorf("progress went from %d to %d after %q", last, done, stages)
		}
		last, end = done, total
	}
	if compileBytes(t, parse(t, testmap.Arena()), o); last != end || end == 0 || stages[0] != FindingCells || stages[2] != Writing {
		t.Errorf("progress ended at %d of %d after %q", last, end, stages)
	}
}

func TestACancelledCompileWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := options(grid.Cube, Centre)
	o.Progress = func(int64, int64) { cancel() }
	var out bytes.Buffer
	if _, err := Compile(ctx, parse(t, testmap.Arena()), o, &out); !errors.Is(err, context.Canceled) || out.Len() > 0 {
		t.Errorf("got %v and %d bytes", err, out.Len())
	}
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	m := parse(t, testmap.BigRoom())
	for name, spoil := range map[string]func(*Options){
		"beta":      func(o *Options) { o.Beta = 0 },
		"max speed": func(o *Options) { o.MaxSpeed = float32(math.NaN()) },
		"pitch":     func(o *Options) { o.Beta = time.Hour },
		"threads":   func(o *Options) { o.Threads = -1 },
		"cells":     func(o *Options) { o.MaxCells = 10 },
	} {
		o := DefaultOptions()
		spoil(&o)
		if _, err := Compile(t.Context(), m, o, new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("bad %s: got %v", name, err)
		}
	}
}

func TestTheDigestFollowsWhatChangesTheFile(t *testing.T) {
	digest := func(change func(*Options)) matrix.Digest {
		o := DefaultOptions()
		change(&o)
		return Digest([32]byte{}, o)
	}
	seen := map[matrix.Digest]bool{digest(func(o *Options) { o.Threads, o.MaxCells = 3, 7 }): true}
	if !seen[digest(func(*Options) {})] {
		t.Error("threads or the cell budget change the digest")
	}
	for i, change := range []func(*Options){
		func(o *Options) { o.Grid = grid.Hex },
		func(o *Options) { o.Beta++ },
		func(o *Options) { o.MaxSpeed++ },
		func(o *Options) { o.Sampling = Centre },
		func(o *Options) { o.Occluders = Solid },
		func(o *Options) { o.Player.Step++ },
		func(o *Options) { o.SeeThrough = []string{"a b"} },
		func(o *Options) { o.SeeThrough = []string{"a", "b"} },
	} {
		if seen[digest(change)] {
			t.Errorf("change %d goes unnoticed", i)
		}
		seen[digest(change)] = true
	}
}
