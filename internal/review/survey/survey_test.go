package survey_test

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestAWatchtowerIsTheMostExposedPlace(t *testing.T) {
	const tower = 37
	g := testmatrix.Floor(grid.Square, 10, 10)
	for _, cell := range []grid.CellID{0, 99, tower, tower} {
		g.Spawns = append(g.Spawns, grid.Spawn{Origin: g.Origin(cell), Cell: cell})
	}
	s := survey.New(testmatrix.Spec{Grid: g, Visible: func(a, b grid.CellID) bool { return a == tower || b == tower }}.Build(t)).Report()
	if s.VisiblePairs != 99 || s.Density != 0.02 || s.MostExposed[0] != (survey.Exposed{Origin: g.Origin(tower), Sees: 1}) {
		t.Errorf("got %+v", s)
	}
	if pairs := s.SpawnsInSight; len(pairs) != 2 || pairs[0].Origins()[0] != g.Origin(99) || pairs[1].Origins() != [2]mgl32.Vec3{g.Origin(0), g.Origin(tower)} {
		t.Errorf("spawns in sight: got %v", pairs)
	}
}

func TestExposureAndTheLongestLineCountOnlyEyesOnTheFloor(t *testing.T) {
	const floor = 150
	g := testmatrix.Floor(grid.Square, 15, 13)
	g.Covering, g.AirCells = true, len(g.Cells)-floor
	var entities []entity.Entity
	for cell := range grid.CellID(len(g.Cells)) {
		if cell < floor {
			entities = append(entities, entity.Entity{Class: "item_health", Kind: entity.Item, Origin: g.Origin(cell).Sub(mgl32.Vec3{0, 0, 16})})
		} else {
			g.Cells[cell].Medium, g.Cells[cell].Exits = grid.Air, 0
		}
	}
	eyes := func(a, b grid.CellID) bool { return a != b && ((a*a+b*b+a*b)%11 < 3 || a/20+b/20 == 5) }
	surveyed := survey.New(testmatrix.Spec{
		Header: matrix.Header{Entities: entities}, Grid: g, Visible: func(_, _ grid.CellID) bool { return true }, Eyes: eyes,
	}.Build(t))
	s := surveyed.Report()

	var longest float32
	var pairs int64
	for a := range grid.CellID(floor) {
		seen, farthest := 0, float32(0)
		for b := range grid.CellID(floor) {
			if eyes(a, b) {
				seen, pairs, farthest = seen+1, pairs+1, max(farthest, g.Cells[a].Eye.Sub(g.Cells[b].Eye).Len())
			}
		}
		if longest = max(longest, farthest); surveyed.LongestFrom(a).Units != farthest {
			t.Fatalf("cell %d sees %g units far, not %v", a, farthest, surveyed.LongestFrom(a))
		}
		if got := s.Entities[a].Exposure; got == nil || *got != float64(seen)/(floor-1) {
			t.Fatalf("cell %d is seen from %d others, but its exposure is %v", a, seen, got)
		}
	}
	if s.FloorCells != floor || s.FloorDensity != 1 || s.EyePairs != pairs/2 || s.LongestLines[0].Units != longest {
		t.Errorf("got %d eye pairs and %v, want %d and a line of %g", s.EyePairs, s.LongestLines, pairs/2, longest)
	}
}

func TestEachTeamsSideIsWhatItReachesASecondBeforeTheOthers(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 11, 1)
	var h matrix.Header
	add := func(kind entity.Kind, team string, cell grid.CellID) {
		h.Entities = append(h.Entities, entity.Entity{Kind: kind, Team: team, Origin: g.Origin(cell)})
		if kind == entity.Spawn {
			g.Spawns = append(g.Spawns, grid.Spawn{Origin: game.OriginAt(h.Entities[len(h.Entities)-1]), Cell: cell})
		}
	}
	add(entity.Spawn, "red", 1)
	add(entity.Spawn, "blue", 7)
	add(entity.Spawn, "blue", 8)
	add(entity.Flag, "red", 0)
	add(entity.Flag, "blue", 10)
	add(entity.Item, "", 5) // blue is there only 0.4 s before red
	add(entity.Item, "", 9)
	h.SpawnSight = matrix.NewSpawnSight(3, func(a, _ int) bool { return a == 2 })
	teams := survey.New(testmatrix.Spec{Header: h, Grid: g, Visible: func(_, b grid.CellID) bool { return b == 0 }}.Build(t)).Teams(nil)

	// A step of 64 units takes 0.2 s, and cell 0 alone is in sight of the others.
	want := []survey.Team{
		{Team: "blue", Spawns: 2, SpawnsSeen: 1, SpawnExposure: 0.1, FlagExposure: new(0.1), SecondsToEnemyFlag: new(1.4), SecondsToEnemySpawn: new(1.2), SecondsToPrizes: map[string]*float64{}, SideCells: 4, SideExposure: 0.1, SideItems: 1},
		{Team: "red", Spawns: 1, SpawnsSeen: 1, SpawnExposure: 0.1, FlagExposure: new(1.0), SecondsToEnemyFlag: new(1.8), SecondsToEnemySpawn: new(1.2), SecondsToPrizes: map[string]*float64{}, SideCells: 2, SideExposure: 0.55},
	}
	for i := range teams {
		teams[i].SideExposure = math.Round(1000*teams[i].SideExposure) / 1000
	}
	if !reflect.DeepEqual(teams, want) {
		t.Errorf("got %+v\nwant %+v", teams, want)
	}
}

// corridor is a row of cells that all see each other, with entities in some.
func corridor(t *testing.T, g *grid.Grid, entities map[grid.CellID]entity.Entity) *survey.Survey {
	var h matrix.Header
	for _, cell := range slices.Sorted(maps.Keys(entities)) {
		e := entities[cell]
		e.Origin = e.Origin.Add(g.Origin(cell))
		if h.Entities = append(h.Entities, e); e.Kind == entity.Spawn {
			g.Spawns = append(g.Spawns, grid.Spawn{Origin: game.OriginAt(e), Cell: cell})
		}
	}
	h.SpawnSight = matrix.NewSpawnSight(len(h.Spawns()), func(_, _ int) bool { return true })
	return survey.New(testmatrix.Spec{Header: h, Grid: g, Visible: func(_, _ grid.CellID) bool { return true }}.Build(t))
}

func TestOnlySpawnPointsThatCanBeOpponentsAreInSight(t *testing.T) {
	s := corridor(t, testmatrix.Floor(grid.Square, 12, 1), map[grid.CellID]entity.Entity{
		0: {Kind: entity.Spawn, Team: "red"}, 1: {Kind: entity.Spawn, Team: "red"},
		4: {Kind: entity.Spawn, Team: "red", Name: "bunker"}, 5: {Kind: entity.Spawn, Team: "blue", Name: "bunker"},
		7: {Kind: entity.Spawn}, 8: {Kind: entity.Spawn}, 11: {Kind: entity.Spawn, Team: "blue"},
	})
	var got [][2]int
	for _, pair := range s.Report().SpawnsInSight {
		got = append(got, [2]int{int(pair.A.Origin[0] / 64), int(pair.B.Origin[0] / 64)})
	}
	if want := [][2]int{{1, 5}, {0, 5}, {4, 11}, {1, 11}, {0, 11}, {7, 8}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if red := s.Teams(nil)[1]; red.Spawns != 2 || *red.SecondsToEnemySpawn != 2 {
		t.Errorf("the bunker counts as a home: %+v", red)
	}
}

func TestTripsTakeTeleportersButNoRocketJump(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 20, 1)
	g.Links = []grid.Link{{From: 1, Move: grid.Move{To: 17, Kind: grid.Teleport}}, {From: 0, Move: grid.Move{To: 9, Kind: grid.Leap}}}
	s := corridor(t, g, map[grid.CellID]entity.Entity{
		0: {Kind: entity.Spawn}, 9: {Kind: entity.Item, Class: "weapon_railgun"}, 19: {Kind: entity.Item, Class: "weapon_shotgun"},
		2: {Kind: entity.Item, Class: "weapon_gauntlet", Given: true},
	})
	trips, races := s.ToWeapons(), s.Races()
	if len(trips) != 1 || trips[0].To.Class != "weapon_shotgun" || trips[0].Seconds != 0.601 || len(races) != 2 || races[0].Seconds[survey.Anyone] != 1.8 {
		t.Errorf("got %+v and %+v", trips, races)
	}
}

func TestASpawnPointOnALedgeIsNotInThePitUnderItsMiddle(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 2, 1)
	pit := &g.Cells[1]
	pit.Eye[2], pit.Low, pit.High = pit.Eye[2]-200, pit.Low-200, pit.High-200
	spawn := entity.Entity{Kind: entity.Spawn, Origin: mgl32.Vec3{70, 32, 24}}
	g.Spawns = []grid.Spawn{{Origin: game.OriginAt(spawn), Cell: 1}}
	over := mgl32.Vec3{110, 32, 24}
	got := survey.CellsOf(g, []entity.Entity{spawn, {Kind: entity.Item, Origin: over}, {Kind: entity.Item, Origin: over, Suspended: true}})
	if want := []grid.CellID{0, 1, survey.NoCell}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAllPairsOfSpawnPointsAreCountedAndTheNearestListed(t *testing.T) {
	const spawns = 200
	entities := map[grid.CellID]entity.Entity{}
	for cell := range grid.CellID(spawns) {
		entities[cell] = entity.Entity{Kind: entity.Spawn}
	}
	r := corridor(t, testmatrix.Floor(grid.Square, spawns, 1), entities).Report()
	var want []float32
	for apart := 1; apart < spawns; apart++ {
		want = append(want, slices.Repeat([]float32{64 * float32(apart)}, spawns-apart)...)
	}
	isApart := func(p survey.SpawnPair, distance float32) bool { return p.Distance() == distance }
	if r.SpawnPairs != len(want) || !slices.EqualFunc(r.SpawnsInSight, want[:survey.MostPairs], isApart) {
		t.Errorf("%d pairs of %d are counted, and %d listed", r.SpawnPairs, len(want), len(r.SpawnsInSight))
	}
}
