package travel_test

import (
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// hall has one thing of each kind, far apart along x.
func hall(t *testing.T) *matrix.Matrix {
	b := testmap.New()
	b.Room(v{0, -256, 0}, v{4000, 256, 512}, testmap.Stone)
	b.Spawn(v{3800, 0, 0}, 0)
	b.Box(v{1000, -64, 0}, v{1016, 64, 512}, testmap.Stone)
	b.Box(v{1400, -128, 0}, v{1656, 128, 512}, testmap.Stone).Cut(v{-1, 1, 0}, v{1528, 0, 0})
	b.Stairs(v{2000, -64, 0}, v{2032, 64, 256}, testmap.East, testmap.Stone)
	b.JumpPad(v{2500, -32, 0}, v{2564, 32, 8}, v{2532, 0, 400})
	b.Teleporter(v{3000, -32, 0}, v{3016, 32, 128}, v{3500, 0, 0}, 0)
	return compiled(t, b.Bytes())
}

func runner(x float32) travel.Traveller {
	return travel.Traveller{Origin: v{x, 0, 24.125}, Velocity: v{320, 0, 0}, Running: 320, LongestMove: 0.008}
}

func legsOf(b *travel.Bound, t travel.Traveller) []travel.Leg {
	return b.AppendLegs(nil, new(matrix.MaxWork), &t, 0.1)
}

var unknownGame = grid.Movement{Friction: 6, Acceleration: 10, AirAcceleration: 1}

func TestEachMoveIsAllowedForOnlyWhereItCanHappen(t *testing.T) {
	m := hall(t)
	type change = func(*travel.Traveller, *travel.Bound)
	from := func(x float32) change { return func(t *travel.Traveller, _ *travel.Bound) { *t = runner(x) } }
	for name, c := range map[string]struct {
		change change
		by     v // within 100 ms; a runner in the open cannot go so far
	}{
		"turning back at a wall":   {from(984), v{-10, 0, 0}},
		"a slanted wall":           {from(1497), v{0, 25, 0}},
		"steep stairs":             {from(1984), v{32, 0, 250}},
		"a pad":                    {from(2484), v{0, 0, 70}},
		"another player":           {func(t *travel.Traveller, _ *travel.Bound) { t.Others = []travel.Body{{Origin: v{531, 0, 24}}} }, v{-10, 0, 0}},
		"long moves":               {func(t *travel.Traveller, _ *travel.Bound) { t.LongestMove = 0 }, v{0, 22, 0}},
		"haste":                    {func(t *travel.Traveller, _ *travel.Bound) { t.Running = 480 }, v{42, 0, 0}},
		"a platform":               {func(t *travel.Traveller, _ *travel.Bound) { t.Carried = v{400, 0, 0} }, v{70, 0, 0}},
		"a lift":                   {func(t *travel.Traveller, _ *travel.Bound) { t.Carried = v{0, 0, 900} }, v{0, 0, 110}},
		"the grapple":              {func(t *travel.Traveller, _ *travel.Bound) { t.Grappling = true }, v{-80, 0, 0}},
		"a double jump":            {func(_ *travel.Traveller, b *travel.Bound) { b.Movement = grid.ProMovement() }, v{0, 0, 32}},
		"a dash":                   {func(_ *travel.Traveller, b *travel.Bound) { b.Movement.Burst = 450 }, v{-45, 0, 0}},
		"low gravity":              {func(_ *travel.Traveller, b *travel.Bound) { b.Gravity = 1 }, v{0, 0, 26.9}},
		"a game that is not known": {func(_ *travel.Traveller, b *travel.Bound) { b.Movement = unknownGame }, v{-32, 0, 0}},
	} {
		reaches := func(change change) bool {
			t, b := runner(500), travel.NewBound(m)
			change(&t, b)
			return legsOf(b, t)[0].Holds(t.Origin.Add(c.by))
		}
		if with, without := reaches(c.change), reaches(from(500)); !with || without {
			t.Errorf("%s: goes %v with it: %v, and without: %v", name, c.by, with, without)
		}
	}
}

func TestAPlayerInOpenAirKeepsTheirCourse(t *testing.T) {
	flier := runner(500)
	flier.Origin[2] = 200
	// In 100 ms they coast for 32 units, and fall 4. Their keys are worth 1.6, or 2.5 with rounding.
	leg := legsOf(travel.NewBound(hall(t)), flier)[0]
	if most := (matrix.Box{Min: v{499, -3.5, 194}, Max: v{536, 3.5, 201}}); !most.Contains(&leg.Box) {
		t.Errorf("the leg is %v, which is not within %v", leg.Box, most)
	}
}

func TestALegEndsAtTheFloorUnlessThatHasAnEdge(t *testing.T) {
	b := testmap.New()
	b.Room(v{0, -512, -2000}, v{2000, 512, 512}, testmap.Stone)
	b.Box(v{0, -512, -16}, v{500, 512, 0}, testmap.Stone)
	b.Box(v{500, -512, -64}, v{1000, 512, 0}, testmap.Stone)
	b.Spawn(v{100, 0, 0}, 0)
	bound := travel.NewBound(compiled(t, b.Bytes()))
	for x, falls := range map[float32]bool{480: false, 1000: true} {
		if leg := bound.AppendLegs(nil, new(matrix.MaxWork), new(runner(x)), 0.3)[0]; leg.Min[2] < 0 != falls || !falls && leg.Floor < 23 {
			t.Errorf("from x = %g the leg is %+v", x, leg)
		}
	}
}

func TestATeleportCountsOnlyIfItMayBeOverOrTheGameIsNotKnown(t *testing.T) {
	b, holder := travel.NewBound(hall(t)), runner(2970)
	holder.MayTeleport = true
	if legs := legsOf(b, holder); len(legs) != 1 {
		t.Errorf("Quake III has the legs %+v", legs)
	}
	unheard := holder
	unheard.Age = 0.06
	late := legsOf(b, unheard)
	b.Movement = unknownGame
	for _, legs := range [][]travel.Leg{late, legsOf(b, holder)} {
		for _, to := range []v{{3530, 0, 25}, {3760, 0, 30}} {
			if !slices.ContainsFunc(legs, func(l travel.Leg) bool { return l.Holds(to) && !l.Anywhere }) {
				t.Errorf("none of %+v holds %v", legs, to)
			}
		}
	}
}

func TestAFileWithNoSurfacesAllowsForStairsAnywhere(t *testing.T) {
	m := hall(t)
	m.Surfaces = nil
	if leg := legsOf(travel.NewBound(m), runner(1984))[0]; leg.Anywhere || !leg.Holds(v{2016, 0, 280}) || !leg.Holds(v{1950, 0, 24}) {
		t.Errorf("the leg is %+v", leg)
	}
}

func TestPastItsLimitsOfWorkAPlayerIsAnywhere(t *testing.T) {
	m, holder := hall(t), runner(500)
	if legs := travel.NewBound(m).AppendLegs(nil, new(matrix.Work(3)), &holder, 0.1); !legs[0].Anywhere {
		t.Errorf("three steps of work gave %+v", legs)
	}
	m.Grid.Spawns, m.Movement, holder.MayTeleport = slices.Repeat(m.Grid.Spawns, 1000), unknownGame, true
	if legs := legsOf(travel.NewBound(m), holder); !legs[0].Anywhere || len(legs) > 1 {
		t.Errorf("a thousand spawn points gave %d legs, of which the first is %+v", len(legs), legs[0])
	}
}
