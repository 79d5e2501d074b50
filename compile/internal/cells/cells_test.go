package cells_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/compile/internal/cells"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestAnEmptyRoomHasOneCellAtEachCentre(t *testing.T) {
	w := explore(t, parse(t, hall(128)), options(grid.Square, 64))
	if len(w.Cells) != 16*8 || len(w.Links) != 0 {
		t.Fatalf("%d cells and %d links", len(w.Cells), len(w.Links))
	}
	for _, cell := range w.Cells {
		if cell.Eye != w.Centre(cell.Coord).Add(V{0, 0, 50}) {
			t.Fatalf("the eye of %v is at %v", cell.Coord, cell.Eye)
		}
	}
}

func TestPlacesThatNobodyReachesHaveNoCells(t *testing.T) {
	b := hall(256)
	b.Room(V{2048, 0, 0}, V{2560, 512, 256}, testmap.Sky)
	b.Box(V{768, 0, 0}, V{772, 512, 256}, testmap.PlayerClip)
	onEveryGrid(t, b, func(t *testing.T, w world) {
		expect(t, "the floor", w.stands(V{700, 256, 0}), true)
		for _, cell := range w.Cells {
			if eye := cell.Eye; eye[0] < 0 || eye[0] > 768 || eye[2] < 0 || eye[2] > 256 {
				t.Fatalf("a cell is at %v", eye)
			}
		}
	})
}

func TestASealedMapHasTheSameCellsWithoutItsOutside(t *testing.T) {
	m := parse(t, testmap.Arena())
	open := explore(t, m, options(grid.Cube, 64))
	m.Sealed = true
	if sealed := explore(t, m, options(grid.Cube, 64)); !slices.Equal(open.Cells, sealed.Cells) {
		t.Errorf("%d cells, and %d when sealed", len(open.Cells), len(sealed.Cells))
	}
}

func TestAGapIsPassedOnlyIfThePlayerFits(t *testing.T) {
	for width, fits := range map[float32]bool{20: false, 28: false, 32: true, 40: true} {
		for _, at := range []float32{224, 229, 235} {
			b := hall(128)
			b.Box(V{300, 0, 0}, V{700, at, 128}, stone)
			b.Box(V{300, at + width, 0}, V{700, 512, 128}, stone)
			onEveryGrid(t, b, func(t *testing.T, w world) {
				what := fmt.Sprint("a corridor ", width, " wide at ", at)
				expect(t, what, w.stands(V{500, at + width/2, 0}), fits)
				expect(t, "through "+what, w.leads(V{96, 256, 0}, V{900, 256, 0}), fits)
			})
		}
	}
}

func TestAPlayerCrouchesUnderALowRoof(t *testing.T) {
	for height, fits := range map[float32]bool{44: true, 36: false} {
		b := hall(128)
		b.Box(V{300, 0, height}, V{700, 512, 128}, stone)
		onEveryGrid(t, b, func(t *testing.T, w world) {
			expect(t, "beyond the roof", w.stands(V{900, 256, 0}), fits)
			if cell, found := w.stander(V{500, 256, 0}).Best(); found && w.Cells[cell].Eye[2] >= height {
				t.Errorf("an eye is in the roof, at %v", w.Cells[cell].Eye)
			}
		})
	}
}

func TestLedgesCountUpToARocketJump(t *testing.T) {
	for height, reached := range map[float32]bool{256: true, 400: false} {
		onEveryGrid(t, raised(height), func(t *testing.T, w world) {
			expect(t, fmt.Sprint("a ledge at ", height), w.stands(V{900, 256, height}), reached)
		})
	}
	onEveryGrid(t, raised(400, "gravity", "400"), func(t *testing.T, w world) {
		expect(t, "a ledge at 400, at half gravity", w.stands(V{900, 256, 400}), true)
	})
}

func TestCubesFillTheAirThatPlayersReachAndNoMore(t *testing.T) {
	m := parse(t, hall(2048))
	cubes, squares := explore(t, m, options(grid.Cube, 64)), explore(t, m, options(grid.Square, 64))
	expect(t, "a rocket jump among cubes", cubes.Locate(V{500, 256, 280}).Covered(), true)
	expect(t, "the sky", cubes.Locate(V{500, 256, 600}).Covered(), false)
	expect(t, "a jump over squares", squares.Locate(V{500, 256, 24 + 45}).Covered(), true)
	expect(t, "a rocket jump over squares is aloft", squares.Locate(V{500, 256, 280}).Aloft, true)
}

func TestADeathPitHasNoFloorButCanBeJumped(t *testing.T) {
	b := hall(1024)
	b.Box(V{0, 0, 0}, V{400, 512, 512}, stone)
	b.Box(V{580, 0, 0}, V{1024, 512, 512}, stone)
	b.Spawn(V{96, 256, 512}, 0)
	b.BrushEntity("trigger_hurt", "dmg", "1000").Box(V{400, 0, 64}, V{580, 512, 72}, testmap.Trigger)
	onEveryGrid(t, b, func(t *testing.T, w world) {
		expect(t, "the pit's floor", w.stands(V{490, 256, 0}), false)
		expect(t, "across", w.leads(V{96, 256, 512}, V{900, 256, 512}, grid.Walk, grid.Jump, grid.Drop) || w.Kind == grid.Cube, true)
		expect(t, "the far side", w.stands(V{900, 256, 512}), true)
	})
}

func TestAnotherGamesPlayerHasOtherCells(t *testing.T) {
	b := raised(128)
	b.Box(V{300, 0, 0}, V{340, 512, 60}, stone)
	b.Box(V{300, 0, 110}, V{340, 512, 1024}, stone)
	m, o := parse(t, b), options(grid.Square, 64)
	expect(t, "Quake's player on the ledge", explore(t, m, o).stands(V{900, 256, 128}), true)
	o.Player.RocketSpeed, o.Player.Eye = 0, 30
	w := explore(t, m, o)
	expect(t, "without rockets, through the window", w.stands(V{600, 256, 0}), true)
	expect(t, "without rockets, on the ledge", w.stands(V{900, 256, 128}), false)
	if eye := w.Cells[w.Spawns[0].Cell].Eye[2]; eye != 54 {
		t.Errorf("the eye is at %v", eye)
	}
	o.Player.CrouchedTop = 30
	expect(t, "taller, through the window", explore(t, m, o).stands(V{600, 256, 0}), false)
}

// The wall is a thin brush or a patch, at any angle, with players on both sides
// and on a floor above.
func TestNoPlayerIsLocatedAndNoMoveLeadsThroughAWall(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 30 {
		sin, cos := math.Sincos(random.Float64() - 0.5)
		normal, through := V{float32(cos), float32(sin)}, V{480 + 64*random.Float32(), 256}
		b := hall(400)
		b.Spawn(V{950, 256, 0}, 0)
		b.Box(V{0, 0, 100}, V{1024, 512, 104}, stone)
		b.Spawn(V{96, 256, 104}, 0)
		if along := (V{-normal[1], normal[0]}).Mul(400); round%2 == 0 {
			b.CurvedWall([]V{through.Sub(along), through, through.Add(along)}, 100, stone)
		} else {
			b.Box(V{}, V{1024, 512, 100}, stone).Cut(normal, through.Add(normal)).Cut(normal.Mul(-1), through)
		}
		m := parse(t, b)
		w, scene := explore(t, m, options(kinds[round%3], 12+100*random.Float32())), sceneOf(t, m, game.Solid)
		for range 1000 {
			origin := V{15 + 994*random.Float32(), 15 + 482*random.Float32(), 24.125 + 104*float32(random.IntN(2))}
			// The wall is upright and straight, so a box that it cuts has a diagonal that it cuts.
			if !scene.Clear(origin.Add(V{-15, -15}), origin.Add(V{15, 15})) || !scene.Clear(origin.Add(V{-15, 15}), origin.Add(V{15, -15})) {
				continue
			}
			place := w.Locate(origin)
			inSight := func(cell grid.CellID) bool { return scene.Clear(origin, w.Cells[cell].Eye) }
			if !place.Covered() || !slices.ContainsFunc(place.Cells(), inSight) || w.Pitch <= 64 && !inSight(place.Cells()[0]) {
				t.Fatalf("round %d, %v: %v is at %+v", round, w.Lattice, origin, place)
			}
		}
		for from := range w.Cells {
			for _, move := range w.MovesFrom(grid.CellID(from)) {
				a, b := w.Cells[from].Eye, w.Cells[move.To].Eye
				fromBehindPatch := round%2 == 0 && a.Sub(through).Dot(normal) < 0 && a[2] == b[2]
				if !scene.Clear(a, b) && !fromBehindPatch {
					t.Fatalf("round %d, %v: a %v leads from %v to %v", round, w.Lattice, move.Kind, a, b)
				}
			}
		}
	}
}

func TestTheNumberOfThreadsChangesNothing(t *testing.T) {
	m := parse(t, testmap.Arena())
	for _, kind := range kinds {
		o := options(kind, 48)
		o.Threads, o.Air = 1, true
		one := explore(t, m, o)
		o.Threads = 5
		five := explore(t, m, o)
		a, _ := one.AppendBinary(nil)
		b, _ := five.AppendBinary(nil)
		if !bytes.Equal(a, b) {
			t.Errorf("the %v grids differ", kind)
		}
	}
}

func TestTooFineAGridIsRefusedWithAnEstimate(t *testing.T) {
	for pitch, limit := range map[float32]int{0.32: 1_000_000, 4: 10_000, 16: 1000} {
		o := options(grid.Square, pitch)
		o.MaxCells = limit
		_, err := cells.Explore(t.Context(), parse(t, hall(128)), o)
		tooMany, ok := errors.AsType[*cells.TooManyCellsError](err)
		if want := float64(1024 * 512 / pitch / pitch); !ok || math.Abs(float64(tooMany.Cells)/want-1) > 0.1 {
			t.Errorf("at pitch %v: %v, want about %.0f cells", pitch, err, want)
		}
	}
}

func TestAMapWithNowhereToStartIsRefused(t *testing.T) {
	b := testmap.New()
	b.Box(V{}, V{512, 512, 512}, stone)
	for range 2 {
		if _, err := cells.Explore(t.Context(), parse(t, b), options(grid.Square, 64)); !errors.Is(err, cells.ErrNoSpawn) {
			t.Errorf("the error is %v", err)
		}
		b.Spawn(V{256, 256, 200}, 0)
	}
}

func TestExploringStopsWhenAsked(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := cells.Explore(ctx, parse(t, hall(128)), options(grid.Square, 64)); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
