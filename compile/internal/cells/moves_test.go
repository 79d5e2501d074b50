package cells_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

var start = V{96, 256, 0}

func TestEachRiseTakesItsOwnKindOfMove(t *testing.T) {
	ways := []grid.MoveKind{grid.Walk, grid.Jump, grid.Leap}
	for n, height := range []float32{16, 60, 200} {
		for _, kind := range kinds[:2] {
			w, top := explore(t, parse(t, raised(height)), options(kind, 64)), V{900, 256, height}
			expect(t, fmt.Sprintf("%v up %v by %v", kind, height, ways[n]), w.leads(start, top, ways[:n+1]...), true)
			expect(t, fmt.Sprint(kind, " down ", height), w.leads(top, start, grid.Walk, grid.Drop), true)
			if n > 0 {
				expect(t, fmt.Sprintf("%v up %v by %v", kind, height, ways[n-1]), w.leads(start, top, ways[:n]...), false)
			}
		}
	}
}

func TestStairsAndRampsAreWalked(t *testing.T) {
	stairs, ramp := raised(320), raised(320)
	stairs.Stairs(V{256, 0, 0}, V{768, 512, 320}, testmap.East, stone)
	ramp.Ramp(V{256, 0, 0}, V{768, 512, 320}, testmap.East, stone)
	for _, b := range []*testmap.Builder{stairs, ramp} {
		onEveryGrid(t, b, func(t *testing.T, w world) {
			expect(t, "up", w.leads(start, V{900, 256, 320}, grid.Walk), true)
		})
	}
}

func TestADropFromACliffIsOneWay(t *testing.T) {
	b, top := raised(600), V{900, 256, 600}
	b.Spawn(top, 0)
	for _, kind := range kinds[:2] {
		w := explore(t, parse(t, b), options(kind, 64))
		expect(t, "down", w.leads(top, start), true)
		expect(t, "up", w.leads(start, top), false)
	}
}

func TestATeleporterIsOneWay(t *testing.T) {
	b, beyond := hall(128), V{2300, 256, 0}
	b.Room(V{2048, 0, 0}, V{2560, 512, 128}, stone)
	b.Teleporter(V{900, 200, 0}, V{916, 312, 128}, beyond, 0)
	onEveryGrid(t, b, func(t *testing.T, w world) {
		expect(t, "there", w.leads(start, beyond, grid.Walk, grid.Teleport), true)
		expect(t, "back", w.leads(beyond, start), false)
		if arrival, _ := w.stander(beyond).Best(); len(w.Teleporters) != 1 || w.Steps(w.Cells[w.Teleporters[0].To].Coord, w.Cells[arrival].Coord) > 1 {
			t.Errorf("the teleporters are %+v", w.Teleporters)
		}
	})
}

func TestATeleporterToTheCornerOfFourCellsLeadsToTheOneThatHoldsThePlayer(t *testing.T) {
	b, corner := hall(128), V{512, 256, 0}
	b.Teleporter(V{900, 200, 0}, V{916, 312, 128}, corner, 0)
	w := flat(t, b)
	holder, _ := w.stander(corner).Best()
	expect(t, "the same cell", w.Teleporters[0].To == holder, true)
}

func TestAPadThrowsAlongTheArcOfTheMapsGravity(t *testing.T) {
	for _, gravity := range []float64{800, 1400} {
		b := raised(500, "gravity", fmt.Sprint(gravity))
		b.JumpPad(V{224, 224, 0}, V{288, 288, 16}, V{690, 256, 708})
		up, down := math.Sqrt(2*700/gravity), math.Sqrt(2*200/gravity)
		landing := float32(256 + (690-256)/up*(up+down))
		onEveryGrid(t, b, func(t *testing.T, w world) {
			if len(w.Pads) != 1 {
				t.Fatalf("the pads are %+v", w.Pads)
			}
			pad := w.Pads[0]
			if at := w.Cells[pad.To].Eye; mgl32.Abs(at[0]-landing) > w.Pitch || at[2] != 550 || math.Abs(float64(pad.Millis)/1000-up-down) > 0.1 {
				t.Errorf("the flight ends at %v after %d ms, want x = %v after %.2f s", at, pad.Millis, landing, up+down)
			}
			expect(t, "by the pad", w.leads(start, V{900, 256, 500}, grid.Walk, grid.Launch), true)
		})
	}
}

func TestAPlayerSteersFromAnUprightPadOntoALedge(t *testing.T) {
	b := raised(500)
	b.JumpPad(V{640, 224, 0}, V{704, 288, 16}, V{672, 256, 608})
	onEveryGrid(t, b, func(t *testing.T, w world) {
		expect(t, "by the pad", w.leads(start, V{900, 256, 500}, grid.Walk, grid.Launch), true)
	})
}

func TestLiftsLaddersAndWaterLeadUpACliff(t *testing.T) {
	rungs := testmap.Material{Name: "textures/common/ladder", Contents: 0x1, Surface: 0x8}
	for way, add := range map[grid.MoveKind]func(*testmap.Builder){
		grid.Lift: func(b *testmap.Builder) {
			b.BrushEntity("func_plat", "height", "584").Box(V{640, 192, 584}, V{768, 320, 600}, stone)
		},
		grid.Climb: func(b *testmap.Builder) { b.Box(V{764, 192, 0}, V{768, 320, 600}, rungs) },
		grid.Swim:  func(b *testmap.Builder) { b.Box(V{}, V{768, 512, 590}, testmap.Water) },
	} {
		b := raised(600)
		add(b)
		onEveryGrid(t, b, func(t *testing.T, w world) {
			expect(t, way.String(), w.leads(start, V{900, 256, 600}, grid.Walk, grid.Jump, grid.Drop, way), true)
			expect(t, "half way up by "+way.String(), w.Locate(V{748, 256, 300}).Covered(), true)
		})
	}
}

func TestDoorsStopNobodyButFixturesDo(t *testing.T) {
	for class, passes := range map[string]bool{"func_door": true, "func_static": false} {
		b := hall(128)
		b.BrushEntity(class).Box(V{500, 0, 0}, V{516, 512, 128}, stone)
		onEveryGrid(t, b, func(t *testing.T, w world) {
			expect(t, class, w.leads(start, V{900, 256, 0}, grid.Walk), passes)
		})
	}
}

func TestAPlatformCarriesPlayersOverAPit(t *testing.T) {
	b := testmap.New()
	b.Room(V{}, V{3000, 512, 512}, testmap.Sky)
	b.Box(V{0, 0, 0}, V{256, 512, 256}, stone)
	b.Box(V{2744, 0, 0}, V{3000, 512, 256}, stone)
	b.Spawn(V{96, 256, 256}, 0)
	expect(t, "without it", explore(t, parse(t, b), options(grid.Square, 64)).stands(V{2900, 256, 256}), false)
	b.BrushEntity("func_train", "target", "west").Box(V{-64, -64, -16}, V{64, 64, 0}, stone)
	b.Entity("path_corner", "targetname", "west", "target", "east", "origin", "320 256 256")
	b.Entity("path_corner", "targetname", "east", "target", "west", "origin", "2680 256 256")
	onEveryGrid(t, b, func(t *testing.T, w world) {
		expect(t, "with it", w.leads(V{96, 256, 256}, V{2900, 256, 256}, grid.Walk, grid.Lift), true)
	})
}

func TestASpawnPointIsStoredWithTheCellUnderIt(t *testing.T) {
	b := hall(512)
	b.Spawn(V{500, 100, 150}, 0)
	onEveryGrid(t, b, func(t *testing.T, w world) {
		if under, _ := w.stander(V{500, 100, 0}).Best(); len(w.Spawns) != 2 || w.Spawns[1].Cell != under {
			t.Errorf("the spawn points are %+v, and cell %d is under the second", w.Spawns, under)
		}
	})
}

func TestAPlatformHighOverAFloorLeadsToTheLedgeBeyond(t *testing.T) {
	b := testmap.New()
	b.Room(V{}, V{3000, 512, 800}, stone)
	b.Box(V{0, 0, 0}, V{256, 512, 600}, stone)
	b.Box(V{2744, 0, 0}, V{3000, 512, 600}, stone)
	b.Spawn(V{96, 256, 600}, 0)
	expect(t, "without it", explore(t, parse(t, b), options(grid.Square, 64)).stands(V{2900, 256, 600}), false)
	b.BrushEntity("func_bobbing", "spawnflags", "1", "height", "1180").Box(V{1436, 192, 584}, V{1564, 320, 600}, stone)
	expect(t, "with it", explore(t, parse(t, b), options(grid.Square, 64)).stands(V{2900, 256, 600}), true)
}

func TestALevelPushSlidesAPlayerAlongTheFloor(t *testing.T) {
	b := hall(128)
	b.BrushEntity("trigger_multiple", "target", "push").Box(V{192, 224, 0}, V{256, 288, 64}, testmap.Trigger)
	b.Entity("target_push", "targetname", "push", "angle", "0", "speed", "3000")
	w := explore(t, parse(t, b), options(grid.Square, 64))
	// Friction takes 3000 units a second down to twice running speed in 390 units.
	if len(w.Pads) != 1 || mgl32.Abs(w.Cells[w.Pads[0].To].Eye[0]-(271+390)) > 64 {
		t.Errorf("the pads are %+v", w.Pads)
	}
}

func TestAPlayerSlidesFromALedgeDownASteepSlope(t *testing.T) {
	b, top := raised(600), V{900, 256, 600}
	b.Ramp(V{736, 0, 0}, V{768, 512, 590}, testmap.East, stone)
	b.Spawn(top, 0)
	w := explore(t, parse(t, b), options(grid.Square, 64))
	expect(t, "down", w.leads(top, start), true)
}
