package cells_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// chasm is a hall with two banks, 600 units over its floor. Players start on the west one.
func chasm(width float32) (b *testmap.Builder, west, east V) {
	b = testmap.New()
	b.Room(V{0, 0, -600}, V{1024 + width, 512, 800}, stone)
	b.Box(V{0, 0, -600}, V{512, 512, 0}, stone)
	b.Box(V{512 + width, 0, -600}, V{1024 + width, 512, 0}, stone)
	west, east = V{96, 256, 0}, V{900 + width, 256, 0}
	b.Spawn(west, 0)
	b.Entity("item_quad", "origin", testmap.Text(east.Add(V{0, 0, 24})))
	return b, west, east
}

// deadly makes the bottom of a chasm kill.
func deadly(b *testmap.Builder, width float32) {
	b.BrushEntity("trigger_hurt", "dmg", "10000").Box(V{512, 0, -600}, V{512 + width, 512, -400}, testmap.Trigger)
}

func flat(t *testing.T, b *testmap.Builder) world {
	t.Helper()
	return explore(t, parse(t, b), options(grid.Square, 64))
}

var onFoot = []grid.MoveKind{grid.Walk, grid.Jump, grid.Drop, grid.Launch, grid.Teleport}

// A jump at 427 units a second carries the origin 288 units, and a box needs only its edge on each bank.
func TestAGapIsJumpedWhateverLiesUnderIt(t *testing.T) {
	for _, width := range []float32{48, 96, 300} {
		for _, kills := range []bool{false, true} {
			b, west, east := chasm(width)
			if kills {
				deadly(b, width)
			}
			onEveryGrid(t, b, func(t *testing.T, w world) {
				expect(t, fmt.Sprint("over ", width), w.leads(west, east, grid.Walk, grid.Jump), true)
				expect(t, fmt.Sprint("back over ", width), w.leads(east, west, grid.Walk, grid.Jump), true)
			})
		}
	}
}

func TestAWiderGapTakesARocketJumpOrCannotBeCrossed(t *testing.T) {
	for width, leapt := range map[float32]bool{400: true, 600: true, 1500: false} {
		b, west, east := chasm(width)
		w := flat(t, b)
		expect(t, fmt.Sprint("a jump over ", width), w.leads(west, east, onFoot...), false)
		expect(t, fmt.Sprint("a leap over ", width), w.leads(west, east), leapt)
	}
}

func TestNoMoveLeadsOutOfADeepPitThatIsJumpedOver(t *testing.T) {
	b, west, _ := chasm(96)
	w, bottom := flat(t, b), V{560, 256, -600}
	expect(t, "in", w.leads(west, bottom), true)
	expect(t, "out", w.leads(bottom, west), false)
}

func TestACurtainOfStoneOverAGapStopsTheJump(t *testing.T) {
	b, west, east := chasm(160)
	b.Box(V{584, 0, -100}, V{600, 512, 800}, stone)
	expect(t, "across", flat(t, b).leads(west, east, onFoot...), false)
}

func TestAPlayerJumpsFurtherFromABalcony(t *testing.T) {
	b, _, east := chasm(400)
	b.Box(V{256, 0, 380}, V{512, 512, 400}, stone)
	b.Spawn(V{300, 256, 400}, 0)
	expect(t, "across", flat(t, b).leads(V{300, 256, 400}, east, onFoot...), true)
}

func TestAGrappleLeadsUpAnyCliffAndOverAnyGap(t *testing.T) {
	cliff := raised(800)
	wide, west, east := chasm(3000)
	deadly(wide, 3000)
	expect(t, "up, without it", flat(t, cliff).leads(start, V{900, 256, 800}), false)
	for _, b := range []*testmap.Builder{cliff, wide} {
		b.Entity("weapon_grapplinghook", "origin", "200 200 24")
	}
	expect(t, "up", flat(t, cliff).leads(start, V{900, 256, 800}), true)
	expect(t, "across", flat(t, wide).leads(west, east), true)
}

// At a gravity of 40, a jump of 220 units a second, which is the weakest of these games', rises 605 units.
func TestAJumpGoesHigherInAZoneOfLessGravity(t *testing.T) {
	for _, zone := range []struct {
		profile, class, key, value string
		helps                      bool
	}{
		{"unvanquished", "env_afx_gravity", "amount", "40", true},
		{"tremulous", "trigger_gravity", "gravity", "40", true},
		{"xonotic", "trigger_gravity", "gravity", "0.05", true},
		{"xonotic", "trigger_gravity", "gravity", "40", false},
		{"quake3", "trigger_gravity", "gravity", "0.05", false},
	} {
		b, o := raised(500), options(grid.Square, 64)
		b.BrushEntity(zone.class, zone.key, zone.value).Box(V{512, 0, 0}, V{768, 512, 1024}, testmap.Trigger)
		o.Profile = zone.profile
		expect(t, fmt.Sprint(zone), explore(t, parse(t, b), o).leads(start, V{900, 256, 500}, onFoot...), zone.helps)
	}
}

func TestAPatchStopsPlayersOnlyFromItsFront(t *testing.T) {
	build := func() *testmap.Builder {
		b := hall(128)
		b.CurvedWall([]V{{500, 0, 0}, {540, 256, 0}, {500, 512, 0}}, 128, stone) // it faces east
		return b
	}
	east := V{900, 256, 0}
	onEveryGrid(t, build(), func(t *testing.T, w world) {
		expect(t, "from behind", w.leads(start, east, grid.Walk), true)
		expect(t, "from the front", w.leads(east, start), false)
	})
	backed, twoSided := build(), build()
	backed.Box(V{496, 0, 0}, V{498, 512, 128}, stone)
	twoSided.CurvedWall([]V{{500, 512, 0}, {540, 256, 0}, {500, 0, 0}}, 128, stone)
	expect(t, "with a brush behind it", flat(t, backed).stands(east), false)
	expect(t, "with another at its back", flat(t, twoSided).stands(east), false)
}

func TestAPlayerLeapsUpThroughAPatchAndStandsOnIt(t *testing.T) {
	b := hall(512)
	var points []V
	for n := range 9 {
		points = append(points, V{float32(n % 3 * 512), float32(n / 3 * 256), 200})
	}
	b.Patch(3, points, stone) // it faces up
	w, over := flat(t, b), V{96, 256, 200}
	expect(t, "up", w.leads(start, over), true)
	expect(t, "down", w.leads(over, start), false)
}

func TestAPlayerSteersFromAPadOntoASmallPlatform(t *testing.T) {
	for _, x := range []float32{800, 900, 1000, 1100, 1400} {
		b, west, _ := chasm(1500)
		deadly(b, 1500)
		b.JumpPad(V{400, 224, 0}, V{464, 288, 16}, V{600, 256, 740})
		b.Box(V{x - 32, 324, 280}, V{x + 32, 388, 300}, stone)
		// The plain flight comes down to that height at x = 730, after 2.4 s. Steering adds up to 410 units.
		expect(t, fmt.Sprint("at ", x), flat(t, b).leads(west, V{x, 356, 300}, onFoot...), x < 730+410)
	}
}

func TestAPlayerWhomAPadThrowsAtAWallSteersBackFromIt(t *testing.T) {
	b := hall(1024)
	b.JumpPad(V{900, 224, 0}, V{964, 288, 16}, V{1600, 256, 808}) // at 470 units a second
	b.Box(V{0, 0, 580}, V{800, 512, 600}, stone)
	expect(t, "onto the ledge behind", flat(t, b).leads(start, V{700, 256, 600}, onFoot...), true)
}

func TestAFlightGoesOnThroughTriggersOverAPit(t *testing.T) {
	for name, add := range map[string]func(b *testmap.Builder, east V){
		"teleporter": func(b *testmap.Builder, east V) { b.Teleporter(V{1400, 128, 300}, V{1408, 384, 600}, east, 0) },
		"pad":        func(b *testmap.Builder, _ V) { b.JumpPad(V{1400, 128, 300}, V{1464, 384, 600}, V{2500, 256, 700}) },
	} {
		b, west, east := chasm(3000)
		deadly(b, 3000)
		b.JumpPad(V{400, 224, 0}, V{464, 288, 16}, V{1400, 256, 400})
		w := flat(t, b)
		expect(t, "without a "+name, w.leads(west, east), false)
		expect(t, "a pad into the pit is listed", len(w.Pads) == 1, true)
		add(b, east)
		w = flat(t, b)
		expect(t, "with a "+name, w.leads(west, east, onFoot...), true)
		expect(t, "both are listed", len(w.Pads)+len(w.Teleporters) == 2, true)
	}
}

func TestATeleporterThrowsAPlayerAcrossAPit(t *testing.T) {
	b, west, east := chasm(3000)
	deadly(b, 3000)
	b.Teleporter(V{400, 200, 0}, V{416, 312, 128}, V{3100, 256, 600}, 0)
	w := flat(t, b)
	expect(t, "across", w.leads(west, east, onFoot...), true)
	expect(t, "listed", len(w.Teleporters) == 1, true)
}

func TestAPlayerHopsOnAtAPadsSpeed(t *testing.T) {
	b, west, _ := chasm(1400)
	deadly(b, 1400)
	// It throws at 900 units a second, and comes down on a stone from which a running jump falls short.
	b.JumpPad(V{400, 224, 0}, V{464, 288, 16}, V{882, 256, 108})
	b.Box(V{1200, 0, -20}, V{1500, 512, 0}, stone)
	expect(t, "across", flat(t, b).leads(west, V{2000, 256, 0}, onFoot...), true)
}

func TestAnItemOnTheFloorChangesNoMove(t *testing.T) {
	b := testmap.Arena()
	before := flat(t, b)
	for cell := 0; cell < len(before.Cells); cell += 50 {
		b.Entity("weapon_railgun", "origin", testmap.Text(before.Origin(grid.CellID(cell))))
	}
	expect(t, "the same links", slices.Equal(flat(t, b).Links, before.Links), true)
}
