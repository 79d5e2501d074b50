package diff_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// sight says whether two coordinates see each other, in either order.
type sight func(a, b grid.Coord) bool

func open(_, _ grid.Coord) bool { return true }

// wallAt stands just west of column x.
func wallAt(x int32) sight { return func(a, b grid.Coord) bool { return a.X < x == (b.X < x) } }

func floor() *grid.Grid { return testmatrix.Floor(grid.Square, 24, 14) }

func specOf(g *grid.Grid, sees sight) testmatrix.Spec {
	return testmatrix.Spec{Grid: g, Visible: func(a, b grid.CellID) bool { return sees(g.Cells[a].Coord, g.Cells[b].Coord) }}
}

func compare(t *testing.T, before, after testmatrix.Spec) *diff.Result {
	t.Helper()
	r, err := diff.Compare(t.Context(), before.Build(t), after.Build(t))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// renumbered returns a floor that lacks some cells, and has runs of the rest
// in another order.
func renumbered(random *rand.Rand, missing int) *grid.Grid {
	g := floor()
	for range missing {
		at := random.IntN(len(g.Cells))
		g.Cells = slices.Delete(g.Cells, at, at+1)
	}
	runs := slices.Collect(slices.Chunk(g.Cells, 1+random.IntN(90)))
	random.Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	g.Cells = slices.Concat(runs...)
	return g
}

func TestRenumberingIsNoDifference(t *testing.T) {
	r := compare(t, specOf(floor(), wallAt(9)), specOf(renumbered(rand.New(rand.NewPCG(1, 1)), 0), wallAt(9)))
	if r.Different || len(r.Places) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestCountsMatchComparingPairByPair(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		randomSight := func() sight {
			y, k := random.Int32N(14), 2+random.Int32N(9)
			return func(a, b grid.Coord) bool { return a.Y < y == (b.Y < y) && (a.X*b.X+a.Y+b.Y)%k > 0 }
		}
		before, after, was, is := renumbered(random, 9), renumbered(random, 5), randomSight(), randomSight()
		r := compare(t, specOf(before, was), specOf(after, is))

		inBoth := func(c grid.Cell) bool { return len(before.InColumn(c.Coord)) > 0 }
		opened, closed := make([]int32, len(after.Cells)), make([]int32, len(after.Cells))
		var added []grid.CellID
		var want diff.Counts
		var longest float32 // that opened
		for i, a := range after.Cells {
			if !inBoth(a) {
				added = append(added, grid.CellID(i))
				continue
			}
			for j, b := range after.Cells[:i] {
				switch {
				case !inBoth(b) || was(a.Coord, b.Coord) == is(a.Coord, b.Coord):
				case is(a.Coord, b.Coord):
					opened[i], opened[j], want.LinesOpened = opened[i]+1, opened[j]+1, want.LinesOpened+1
					longest = max(longest, a.Eye.Sub(b.Eye).Len())
				default:
					closed[i], closed[j], want.LinesClosed = closed[i]+1, closed[j]+1, want.LinesClosed+1
				}
			}
		}
		if got := cmp.Or(r.LongestOpened, new(survey.LongLine)).Units; got != longest {
			t.Errorf("seed %d: the longest line opened is %g, want %g", seed, got, longest)
		}
		var inPlaces int64
		for _, p := range r.Places {
			inPlaces += p.LinesOpened + p.LinesClosed
		}
		if inPlaces != want.LinesOpened+want.LinesClosed {
			t.Errorf("seed %d: the places have %d lines, want %+v", seed, inPlaces, want)
		}
		want.CellsAdded, want.CellsRemoved = len(added), len(added)-4
		if r.Counts != want || !slices.Equal(r.Added, added) || !slices.Equal(r.Opened, opened) || !slices.Equal(r.Closed, closed) {
			t.Errorf("seed %d: got %+v, want %+v", seed, r.Counts, want)
		}
	}
}

func TestAWindowIsOnePlaceAndPutsSpawnsInSight(t *testing.T) {
	g := floor()
	west, east := grid.CellID(2), grid.CellID(20)
	g.Spawns = []grid.Spawn{{Origin: g.Origin(east), Cell: east}, {Origin: g.Origin(west), Cell: west}}
	window := func(a, b grid.Coord) bool { return wallAt(9)(a, b) || a.Y+b.Y == 0 && a.X*b.X == 40 && a.X+b.X == 22 }
	r := compare(t, specOf(g, wallAt(9)), specOf(g, window))

	if len(r.Places) != 1 || r.Places[0].Counts != r.Counts || r.LongestOpened.Units != 18*64 || r.LongestClosed != nil {
		t.Fatalf("the places are %+v", r.Places)
	}
	if want := (diff.Line{Line: survey.Line{From: g.Cells[east].Eye, To: g.Cells[west].Eye}, Opened: true}); *r.Places[0].Example != want {
		t.Errorf("the example is %+v, want %+v", r.Places[0].Example, want)
	}
	if len(r.SpawnsNowInSight) != 1 || r.SpawnsNowInSight[0].Origins() != [2]mgl32.Vec3{g.Origin(east), g.Origin(west)} || len(r.SpawnsNowHidden) > 0 {
		t.Errorf("spawns in sight: %v, hidden: %v", r.SpawnsNowInSight, r.SpawnsNowHidden)
	}
}

func TestANudgedCellIsTheSameCellButOneAStoreyUpIsNot(t *testing.T) {
	after := floor()
	after.Cells[3].Eye = after.Cells[3].Eye.Add(mgl32.Vec3{8, 0, 4})
	lifted := &after.Cells[200]
	lifted.Eye[2], lifted.Low, lifted.High, lifted.Top = 562, 536, 584, 600
	r := compare(t, specOf(floor(), open), specOf(after, open))
	if want := []grid.CellID{200}; !slices.Equal(r.Added, want) || !slices.Equal(r.Removed, want) {
		t.Errorf("added %v and removed %v, want %v", r.Added, r.Removed, want)
	}
}

func TestAMovedDoorAndANewTeleporterAreDifferences(t *testing.T) {
	withDoor := func(x int32) testmatrix.Spec {
		s := specOf(floor(), open)
		s.Header.Doors = make([]matrix.Door, 1)
		s.Hides = func(_ int, a, b grid.CellID) bool { return !wallAt(x)(s.Grid.Cells[a].Coord, s.Grid.Cells[b].Coord) }
		return s
	}
	// One column of 14 cells changes sides, from the 15 in the east to the 9 in the west.
	r := compare(t, withDoor(9), withDoor(10))
	if !r.Different || r.Counts != (diff.Counts{}) || r.Server.PairsGainedDoorsClosed != 14*9*14 || r.Server.PairsLostDoorsClosed != 14*14*14 {
		t.Errorf("a door: got %+v", r)
	}

	after := floor()
	after.Links = []grid.Link{{From: 5, Move: grid.Move{To: 300, Kind: grid.Teleport}}}
	if r := compare(t, specOf(floor(), open), specOf(after, open)); !r.Different || r.Counts != (diff.Counts{MovesAdded: 1}) {
		t.Errorf("a teleporter: got %+v", r.Counts)
	}
}

func TestDifferentGridsAreRefused(t *testing.T) {
	_, err := diff.Compare(t.Context(), specOf(floor(), open).Build(t), specOf(testmatrix.Floor(grid.Hex, 3, 3), open).Build(t))
	if !errors.Is(err, diff.ErrOtherGrid) {
		t.Errorf("got %v", err)
	}
}

// withAir adds cells of air over the first cells of a floor.
func withAir(g *grid.Grid, cells int) *grid.Grid {
	g.Covering, g.AirCells = true, cells
	for _, c := range slices.Clone(g.Cells[:cells]) {
		c.Low, c.High, c.Eye[2], c.Exits, c.Medium = c.High, c.Top, c.Eye[2]+48, 0, grid.Air
		g.Cells = append(g.Cells, c)
	}
	return g
}

func TestWhatCellsMaySeeIsADifferenceButNoChangeInSight(t *testing.T) {
	const floorCells, airCells = 24 * 14, 30
	spec := func(extra ...[2]grid.CellID) testmatrix.Spec {
		s := specOf(withAir(floor(), airCells), wallAt(9))
		eyes := s.Visible
		s.Eyes = func(a, b grid.CellID) bool { return a < floorCells && eyes(a, b) }
		s.Visible = func(a, b grid.CellID) bool { return eyes(a, b) || slices.Contains(extra, [2]grid.CellID{a, b}) }
		return s
	}
	r := compare(t, spec([2]grid.CellID{20, 1}), spec([2]grid.CellID{21, 1}, [2]grid.CellID{floorCells + 1, 20}))
	if !r.Different || r.SightChanged || len(r.Places) > 0 || r.Server.PairsGained != 2 || r.Server.PairsLost != 1 {
		t.Errorf("got %+v", r)
	}
	r = compare(t, specOf(floor(), wallAt(9)), spec())
	if !r.Different || r.SightChanged || r.Counts != (diff.Counts{}) || r.Server.AirCellsAdded != airCells || len(r.Opened) != floorCells {
		t.Errorf("against a matrix without air: got %+v", r)
	}
}

func withEntities(seeing bool, entities ...entity.Entity) testmatrix.Spec {
	s := specOf(floor(), open)
	s.Header.Entities = entities
	s.Header.SpawnSight = matrix.NewSpawnSight(len(s.Header.Spawns()), func(_, _ int) bool { return seeing })
	return s
}

func TestEntitiesAreFollowedWhateverTheirOrder(t *testing.T) {
	item := func(class string, x float32) entity.Entity {
		return entity.Entity{Class: class, Origin: mgl32.Vec3{x, 0, 24}, Kind: entity.Item}
	}
	r := compare(t,
		withEntities(false, item("armour", 0), item("armour", 500), item("armour", 900), item("quad", 100), item("rail", 200)),
		withEntities(false, item("health", 300), item("haste", 100), item("armour", 1900), item("armour", 501), item("armour", 0)))
	var got []string
	for _, c := range r.Entities {
		got = append(got, fmt.Sprint(cmp.Or(c.Old, c.New).Class, " ", c.Change, " ", c.Distance))
	}
	want := []string{"health added 0", "quad changed class 0", "rail removed 0", "armour moved 1000", "armour moved 1"}
	if !r.Different || r.SightChanged || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASpawnPointComesIntoSightByAMoveButNotByANudge(t *testing.T) {
	spawn := func(x float32) entity.Entity {
		return entity.Entity{Class: "info_player_deathmatch", Origin: mgl32.Vec3{x, 0, 24}, Kind: entity.Spawn}
	}
	for moved, pairs := range map[float32]int{0: 1, 1: 0, 100: 1} {
		r := compare(t, withEntities(false, spawn(0), spawn(900)), withEntities(true, spawn(900+moved), spawn(0)))
		if len(r.SpawnsNowInSight) != pairs || r.SightChanged != (pairs > 0) || r.SpawnsAdded+r.SpawnsRemoved > 0 {
			t.Errorf("moved by %g: got %+v", moved, r)
		}
	}
}
