package cells_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/sightgrid/sightgrid/compile/internal/cells"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func under(t *testing.T, profile string, b *testmap.Builder) world {
	t.Helper()
	o := options(grid.Square, 64)
	o.Profile = profile
	return explore(t, parse(t, b), o)
}

func TestEachGamesWaysUpLeadToALedge(t *testing.T) {
	padLow, padHigh := V{560, 224, 0}, V{624, 288, 16}
	for name, c := range map[string]struct {
		add     func(*testmap.Builder)
		lacking string // a game in which it does nothing
	}{
		"a ladder entity": {func(b *testmap.Builder) {
			b.BrushEntity("func_ladder").Box(V{736, 224, 0}, V{768, 288, 620}, testmap.Trigger)
		}, "quake3"},
		"a push without a target": {func(b *testmap.Builder) {
			b.BrushEntity("trigger_push", "angles", "-80 0 0", "speed", "1200").Box(padLow, padHigh, testmap.Trigger)
		}, "quake3"},
		"a button that pushes": {func(b *testmap.Builder) {
			b.BrushEntity("func_button", "target", "push").Box(padLow, padHigh, stone)
			b.Entity("target_push", "targetname", "push", "target", "apex", "origin", "592 256 16")
			b.Entity("target_position", "targetname", "apex", "origin", "800 256 800")
		}, ""},
		"a button that teleports through a relay": {func(b *testmap.Builder) {
			b.BrushEntity("func_button", "target", "relay").Box(padLow, padHigh, stone)
			b.Entity("target_relay", "targetname", "relay", "target", "teleporter")
			b.Entity("target_teleporter", "targetname", "teleporter", "target", "exit")
			b.Entity("misc_teleporter_dest", "targetname", "exit", "origin", "900 256 630")
		}, ""},
		"Unvanquished's teleporter": {func(b *testmap.Builder) {
			b.BrushEntity("env_afx_teleport", "target", "exit").Box(padLow, padHigh, testmap.Trigger)
			b.Entity("pos_target", "name", "exit", "origin", "900 256 630")
		}, "tremulous"},
	} {
		b, ledge := raised(600), V{900, 256, 600}
		c.add(b)
		expect(t, name, under(t, "", b).leads(start, ledge), true)
		expect(t, name+" in an unknown game", under(t, "generic", b).leads(start, ledge), true)
		if c.lacking != "" {
			expect(t, name+" in "+c.lacking, under(t, c.lacking, b).stands(ledge), false)
		}
	}
}

func TestALedgeWithAnItemHasCells(t *testing.T) {
	for pair, want := range map[[2]string]bool{{}: true, {"spawnflags", "1"}: false, {"targetname", "gift"}: false} {
		b := raised(600)
		b.Entity("target_give", "target", "gift")
		b.Entity("item_quad", "origin", "900 256 616", pair[0], pair[1])
		expect(t, fmt.Sprint("an item with ", pair), under(t, "", b).stands(V{900, 256, 600}), want)
	}
}

func TestWhatIsADeathPitDependsOnTheGame(t *testing.T) {
	for _, c := range []struct {
		profile string
		pairs   []string
		kills   bool
	}{
		{"generic", nil, false}, {"xonotic", nil, true}, {"nexuiz", nil, true}, {"xonotic", []string{"team", "5"}, false},
		{"generic", []string{"dmg", "-1"}, false}, {"jedi-academy", []string{"dmg", "-1"}, true},
		{"generic", []string{"spawnflags", "32"}, false}, {"warsow", []string{"spawnflags", "32"}, true},
		{"rtcw", []string{"dmg", "999"}, true}, {"rtcw", []string{"dmg", "999", "life", "5"}, false},
		{"enemy-territory", []string{"dmg", "999", "spawnflags", "32"}, false},
	} {
		b := raised(600)
		b.Spawn(V{900, 256, 600}, 0)
		b.BrushEntity("trigger_hurt", c.pairs...).Box(V{400, 0, 0}, V{768, 512, 64}, testmap.Trigger)
		expect(t, fmt.Sprint("a floor under ", c), under(t, c.profile, b).stands(V{600, 256, 0}), !c.kills)
	}
}

func TestTheGapBetweenATriggersBrushesDoesNothing(t *testing.T) {
	b, beyond := hall(128), V{2330, 280, 0}
	b.Room(V{2048, 0, 0}, V{2560, 512, 128}, stone)
	trigger := b.BrushEntity("trigger_teleport", "target", "exit")
	trigger.Box(V{256, 0, 0}, V{320, 64, 128}, testmap.Trigger)
	trigger.Box(V{896, 448, 0}, V{928, 512, 128}, testmap.Trigger)
	trigger.Box(V{928, 448, 0}, V{960, 512, 128}, testmap.Trigger)
	b.Entity("misc_teleporter_dest", "targetname", "exit", "origin", "2330 280 24")
	w := under(t, "", b)
	expect(t, "from the gap", w.leads(V{600, 256, 0}, beyond, grid.Teleport), false)
	expect(t, "from beside a brush", w.leads(V{290, 100, 0}, beyond, grid.Teleport), true)
	if len(w.Teleporters) != 2 {
		t.Errorf("the teleporters are %+v", w.Teleporters)
	}
}

func TestAWarpzoneLeadsBothWays(t *testing.T) {
	near, far := V{-256, 0, 0}, V{1280, 0, 0}
	onEveryGrid(t, testmap.Warpzones(), func(t *testing.T, w world) {
		expect(t, "there", w.leads(near, far, grid.Walk, grid.Teleport), true)
		expect(t, "back", w.leads(far, near, grid.Walk, grid.Teleport), true)
	})
}

func TestAFlightOverAPitLeadsToNoRoofAboveIt(t *testing.T) {
	b := testmap.New()
	b.Room(V{}, V{2048, 512, 2048}, testmap.Sky)
	b.Box(V{0, 0, 0}, V{256, 512, 64}, stone)
	b.Box(V{1400, 0, 0}, V{2048, 512, 64}, stone)
	b.Box(V{400, 272, 0}, V{1200, 512, 1500}, stone)
	b.Spawn(V{64, 256, 64}, 0)
	b.Spawn(V{800, 400, 1500}, 0)
	b.JumpPad(V{160, 216, 64}, V{224, 280, 80}, V{900, 248, 400})
	w := under(t, "", b)
	expect(t, "across", w.leads(V{64, 256, 64}, V{1800, 256, 64}), true)
	expect(t, "to the roof", w.leads(V{64, 256, 64}, V{800, 400, 1500}), false)
}

func TestAFallIsFollowedToTheBottomOfAPit(t *testing.T) {
	b := testmap.New()
	b.Room(V{0, 0, -4000}, V{4000, 512, 512}, testmap.Sky)
	b.Box(V{0, 0, -64}, V{256, 512, 0}, stone)
	b.Spawn(start, 0)
	w := under(t, "", b)
	// A player who runs off the edge at 400 units a second has fallen 3,600 after three.
	expect(t, "three seconds down", w.space.Reaches(V{256 + 1200, 256, -3600}), true)
	expect(t, "as far out, on the level", w.space.Reaches(V{256 + 1200, 256, 24}), false)
}

func TestTheExitOfATeleporterOutOfReachHasCells(t *testing.T) {
	b, beyond := hall(1024), V{2300, 256, 0}
	b.Room(V{2048, 0, 0}, V{2560, 512, 128}, stone)
	b.Teleporter(V{900, 200, 900}, V{916, 312, 1000}, beyond, 0)
	onEveryGrid(t, b, func(t *testing.T, w world) { expect(t, "at the exit", w.stands(beyond), true) })
}

func TestASpawnPointAtAnEdgeRestsOnTheLedge(t *testing.T) {
	b := raised(256)
	b.Spawn(V{768, 256, 256}, 0)
	w := explore(t, parse(t, b), options(grid.Square, 64))
	if low := w.Cells[w.Spawns[1].Cell].Low; low < 256 {
		t.Errorf("it rests at a height of %g", low)
	}
}

func TestAVastFieldIsRefusedBeforeMemoryIsSpentOnIt(t *testing.T) {
	b := testmap.New()
	b.Room(V{-20000, -20000, 0}, V{20000, 20000, 256}, stone)
	b.Spawn(V{}, 0)
	m := parse(t, b)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := cells.Explore(t.Context(), m, options(grid.Square, 64))
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, cells.ErrTooLarge) || spent > 64<<20 {
		t.Errorf("%v, after %d bytes", err, spent)
	}
}
