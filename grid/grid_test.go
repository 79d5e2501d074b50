package grid_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testgrid"
)

// The cells of house.
const (
	west, east, upstairs, yard, tower grid.CellID = 0, 1, 2, 3, 4
)

// house has two rooms under one upper floor at (0, 0), a yard at (1, 0) and the
// top of a tower at (2, 0).
func house() *grid.Grid {
	g := testgrid.New(grid.Lattice{Pitch: 64}, []grid.Coord{{}, {}, {}, {X: 1}, {X: 2}})
	place := func(id grid.CellID, floor, top float32, footprint grid.Footprint, exits uint32) {
		c := &g.Cells[id]
		c.Low, c.High, c.Top, c.Eye[2], c.Footprint, c.Exits = floor+24, floor+88, top, floor+50, footprint, exits
	}
	const toEast, toWest = 1 << 0, 1 << 4
	place(west, 0, 100, 0x1111, 0)
	place(east, 0, 100, 0xCCCC, toEast)
	place(upstairs, 160, 400, grid.Whole, toEast)
	place(yard, 0, 1000, grid.Whole, toEast)
	place(tower, 600, 1000, grid.Whole, toWest)
	g.Links = []grid.Link{
		{From: west, Move: grid.Move{To: tower, Kind: grid.Teleport}},
		{From: yard, Move: grid.Move{To: east, Millis: 200}},
	}
	g.Spawns = []grid.Spawn{{Origin: mgl32.Vec3{96, 32, 33}, Cell: yard}}
	g.Teleporters = []grid.Teleporter{{Max: mgl32.Vec3{8, 8, 8}, Destination: mgl32.Vec3{160, 32, 625}, To: tower}}
	g.Pads = []grid.Pad{{Velocity: mgl32.Vec3{0, 0, 900}, To: tower, Millis: 1500}}
	return g
}

func TestLocateTellsRoomsAndStoreysApart(t *testing.T) {
	g := house()
	for name, c := range map[string]struct {
		origin mgl32.Vec3
		want   []grid.CellID
		aloft  bool
	}{
		"west of the wall":       {mgl32.Vec3{1, 32, 24}, []grid.CellID{west}, false},
		"east of it, jumping":    {mgl32.Vec3{50, 32, 70}, []grid.CellID{east}, false},
		"upstairs":               {mgl32.Vec3{50, 32, 184}, []grid.CellID{upstairs}, false},
		"overhanging the yard":   {mgl32.Vec3{75, 32, 184}, []grid.CellID{upstairs}, false},
		"high over the yard":     {mgl32.Vec3{96, 32, 184}, []grid.CellID{yard}, true},
		"falling from the tower": {mgl32.Vec3{96, 32, 500}, []grid.CellID{yard, tower}, false},
		"on the roof":            {mgl32.Vec3{32, 32, 500}, nil, false},
		"underground":            {mgl32.Vec3{96, 32, -40}, nil, false},
		"far away":               {mgl32.Vec3{32 + 64<<21, 32, 24}, nil, false},
		"not a number":           {mgl32.Vec3{96, 32, float32(math.NaN())}, nil, false},
		"infinite":               {mgl32.Vec3{float32(math.Inf(-1)), 32, 24}, nil, false},
	} {
		place := g.Locate(c.origin)
		if !slices.Equal(place.Cells(), c.want) || place.Aloft != c.aloft || place.Covered() != (c.want != nil && !c.aloft) {
			t.Errorf("%s is %+v", name, place)
		}
	}
}

func TestTheNearestEyeFollowsAPlayerUpALift(t *testing.T) {
	// A lift two cells wide rises from a hall on its west to a landing on its east.
	const hall, lift, liftByLanding, landing grid.CellID = 0, 1, 2, 3
	g := testgrid.New(grid.Lattice{Pitch: 64}, []grid.Coord{{}, {X: 1}, {X: 2}, {X: 3}})
	for _, id := range []grid.CellID{lift, liftByLanding} {
		g.Cells[id].Medium, g.Cells[id].High, g.Cells[id].Top = grid.Mover, 888, 1000
	}
	top := &g.Cells[landing]
	top.Low, top.High, top.Top, top.Eye[2] = 824, 888, 1000, 850

	for height, want := range map[float32]grid.CellID{24: lift, 80: lift, 300: lift, 600: landing, 824: landing} {
		origin := mgl32.Vec3{96, 32, height}
		if got, found := g.NearestEye(origin); !found || got != want {
			t.Errorf("at a height of %g the nearest eye is cell %d's, want %d's", height, got, want)
		}
		if floor, _ := g.LocateFloor(origin).Best(); floor != lift {
			t.Errorf("at a height of %g the player moves from cell %d, want the lift", height, floor)
		}
	}
	if got, _ := g.NearestEye(mgl32.Vec3{32, 32, 24}); got != hall {
		t.Errorf("a player in the hall has cell %d", got)
	}
	if _, found := g.NearestEye(mgl32.Vec3{-500, 32, 24}); found {
		t.Error("a player off the grid has a cell")
	}
}

func TestLocateKeepsEveryCandidateOrNone(t *testing.T) {
	for count, want := range map[int][]grid.CellID{2: {1, 0}, 5: {}} {
		g := testgrid.New(grid.Lattice{Pitch: 256}, make([]grid.Coord, count))
		g.Cells[1].Eye[0] = 100
		if place := g.Locate(mgl32.Vec3{90, 128, 24}); !slices.Equal(place.Cells(), want) {
			t.Errorf("of %d cells in one place, the candidates are %v", count, place.Cells())
		}
	}
}

func TestACubeHoldsAPlayerWhoHasSunkIntoItsFloor(t *testing.T) {
	g := &grid.Grid{Lattice: grid.Lattice{Kind: grid.Cube, Pitch: 64}, Player: grid.QuakePlayer(), Covering: true}
	g.Cells = []grid.Cell{{Low: -8, High: 64, Top: 64, Footprint: grid.Whole}}
	sunk, buried := mgl32.Vec3{32, 32, -5}, mgl32.Vec3{32, 32, -40}
	if !g.Locate(sunk).Covered() || !g.LocateFloor(sunk).Covered() || len(g.AppendWithin(nil, sunk, sunk)) != 1 {
		t.Error("a player whom the cell holds is not found")
	}
	if g.Locate(buried).Covered() || g.LocateFloor(buried).Covered() || len(g.AppendWithin(nil, buried, buried)) != 0 {
		t.Error("a player under the cell is found")
	}
}

func TestEveryCellIsFoundWithoutAllocating(t *testing.T) {
	for _, kind := range kinds {
		size := grid.Coord{X: 30, Y: 20}
		if kind == grid.Cube {
			size.Z = 4
		}
		g := testgrid.New(grid.Lattice{Kind: kind, Pitch: 48}, testgrid.Block(size))
		allocations := testing.AllocsPerRun(1, func() {
			for id := range grid.CellID(len(g.Cells)) {
				if found, _ := g.Locate(g.Origin(id)).Best(); found != id || len(g.MovesFrom(id)) < 2 {
					t.Fatalf("%v: cell %d is located at %d", kind, id, found)
				}
			}
		})
		if allocations > 0 {
			t.Errorf("%v: %v allocations", kind, allocations)
		}
	}
}

func TestLocatingAFallingPlayerDoesNotAllocate(t *testing.T) {
	g := house()
	if n := testing.AllocsPerRun(10, func() { g.Locate(mgl32.Vec3{96, 32, 500}) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestMovesAreExitsAndThenLinks(t *testing.T) {
	g := house()
	for from, want := range [][]grid.Move{
		west:     {{To: tower, Kind: grid.Teleport}},
		east:     {{To: yard, Millis: 200, Kind: grid.Walk}},
		upstairs: {{To: yard, Millis: 200, Kind: grid.Drop}},
		yard:     {{To: east, Millis: 200, Kind: grid.Walk}}, // the tower is too high
		tower:    {{To: yard, Millis: 200, Kind: grid.Drop}},
	} {
		if got := g.MovesFrom(grid.CellID(from)); !slices.Equal(got, want) {
			t.Errorf("the moves from %d are %v, want %v", from, got, want)
		}
	}
}

func TestADiagonalMoveTakesLonger(t *testing.T) {
	g := testgrid.New(grid.Lattice{Pitch: 64}, []grid.Coord{{}, {X: 1, Y: 1}})
	if got := g.MovesFrom(0); !slices.Equal(got, []grid.Move{{To: 1, Millis: 283}}) {
		t.Errorf("the moves are %v", got)
	}
}

func encoded(t testing.TB, g *grid.Grid) []byte {
	t.Helper()
	data, err := g.AppendBinary(nil)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAGridSurvivesEncoding(t *testing.T) {
	for _, want := range []*grid.Grid{
		house(),
		testgrid.New(grid.Lattice{Kind: grid.Hex, Pitch: 21.3}, []grid.Coord{{X: -900, Y: 77}, {X: 3, Y: -5000}}),
		testgrid.New(grid.Lattice{Kind: grid.Cube, Pitch: 33.3}, []grid.Coord{{Z: -9}, {X: 3, Z: 400}}),
	} {
		got := new(grid.Grid)
		if err := got.UnmarshalBinary(encoded(t, want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestAnEncodingOfTheWrongLengthIsRefused(t *testing.T) {
	data := append(encoded(t, house()), 0)
	for size := range len(data) + 1 {
		if err := new(grid.Grid).UnmarshalBinary(data[:size]); (err == nil) != (size == len(data)-1) {
			t.Errorf("%d of %d bytes: %v", size, len(data)-1, err)
		}
	}
}

func TestReferencesToMissingCellsAreRefused(t *testing.T) {
	for name, spoil := range map[string]func(*grid.Grid){
		"link":       func(g *grid.Grid) { g.Links[0].To = 5 },
		"spawn":      func(g *grid.Grid) { g.Spawns[0].Cell = -1 },
		"teleporter": func(g *grid.Grid) { g.Teleporters[0].To = 5 },
		"pad":        func(g *grid.Grid) { g.Pads[0].To = 5 },
		"exit":       func(g *grid.Grid) { g.Cells[0].Exits = 1 << 9 },
	} {
		g := house()
		spoil(g)
		if new(grid.Grid).UnmarshalBinary(encoded(t, g)) == nil {
			t.Errorf("a bad %s is accepted", name)
		}
	}
}

func FuzzUnmarshalBinary(f *testing.F) {
	f.Add(encoded(f, house()))
	f.Add(encoded(f, testgrid.New(grid.Lattice{Kind: grid.Cube, Pitch: 16}, testgrid.Block(grid.Coord{X: 2, Y: 2, Z: 2}))))
	f.Fuzz(func(t *testing.T, data []byte) {
		var g, again grid.Grid
		if g.UnmarshalBinary(data) != nil {
			return
		}
		for id := range grid.CellID(len(g.Cells)) {
			g.Locate(g.Origin(id))
			g.MovesFrom(id)
		}
		tidy := encoded(t, &g)
		if err := again.UnmarshalBinary(tidy); err != nil || !bytes.Equal(encoded(t, &again), tidy) {
			t.Errorf("an accepted grid does not survive encoding: %v", err)
		}
	})
}
