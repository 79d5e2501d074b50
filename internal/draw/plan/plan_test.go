package plan_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/testkit/testgrid"
)

func block(kind grid.Kind, size grid.Coord) *grid.Grid {
	return testgrid.New(grid.Lattice{Kind: kind, Pitch: 64}, testgrid.Block(size))
}

func raised(cell grid.Cell, by float32) grid.Cell {
	cell.Eye[2], cell.Low, cell.High, cell.Top = cell.Eye[2]+by, cell.Low+by, cell.High+by, cell.Top+by
	return cell
}

// sidesWith returns the middle of each side that has a border, on the map.
func sidesWith(p *plan.Plan, id grid.CellID, border plan.Border) []mgl32.Vec2 {
	var middles []mgl32.Vec2
	shape := p.Shape(id, nil)
	for i, corner := range shape {
		if corner.Border == border {
			middles = append(middles, p.Middle(id).Add(corner.At.Add(shape[(i+1)%len(shape)].At).Mul(0.5)))
		}
	}
	return middles
}

func area(s plan.Shape) (sum float64) {
	for i, corner := range s {
		a, b := corner.At, s[(i+1)%len(s)].At
		sum += float64(a[0]*b[1]-a[1]*b[0]) / 2
	}
	return sum
}

func TestAnOpenFloorHasWallsJustWhereItEnds(t *testing.T) {
	for _, kind := range []grid.Kind{grid.Square, grid.Hex} {
		p := plan.New(block(kind, grid.Coord{X: 4, Y: 3}))
		for id := range grid.CellID(len(p.Cells)) {
			for _, border := range []plan.Border{plan.Open, plan.Ledge, plan.Wall} {
				for _, side := range sidesWith(p, id, border) {
					beyond := p.At(side.Mul(2).Sub(p.Middle(id)).Vec3(0))
					if inside := len(p.InColumn(beyond)) > 0; border == plan.Ledge || inside != (border == plan.Open) {
						t.Errorf("%v: cell %d has border %d towards %v", kind, id, border, beyond)
					}
				}
			}
		}
	}
}

func TestTheBorderBetweenTwoCellsFollowsTheirMoves(t *testing.T) {
	for name, c := range map[string]struct {
		exits bool
		rise  float32
		link  []grid.MoveKind
		want  plan.Border
	}{
		"no move":       {want: plan.Wall},
		"a stair":       {exits: true, rise: 16, want: plan.Open},
		"a drop":        {exits: true, rise: 150, want: plan.Ledge},
		"a walked link": {link: []grid.MoveKind{grid.Walk}, want: plan.Open},
		"a teleporter":  {link: []grid.MoveKind{grid.Teleport}, want: plan.Wall},
	} {
		g := block(grid.Square, grid.Coord{X: 2, Y: 1})
		g.Cells[1] = raised(g.Cells[1], c.rise)
		if g.Cells[0].Exits = 0; !c.exits {
			g.Cells[1].Exits = 0
		}
		for _, kind := range c.link {
			g.Links = append(g.Links, grid.Link{From: 0, Move: grid.Move{To: 1, Kind: kind}})
		}
		for id := range grid.CellID(2) {
			if !slices.Contains(sidesWith(plan.New(g), id, c.want), mgl32.Vec2{64, 32}) {
				t.Errorf("%s: cell %d lacks border %d", name, id, c.want)
			}
		}
	}
}

func TestRoomsRoundAThinWallShareTheirSquare(t *testing.T) {
	g := block(grid.Square, grid.Coord{X: 1, Y: 1})
	g.Cells = append(g.Cells, g.Cells[0])
	g.Cells[0].Footprint, g.Cells[1].Footprint = 0x1111, 0x8888 // the west and east quarters
	p := plan.New(g)
	for id := range grid.CellID(2) {
		if got := area(p.Shape(id, nil)); math.Abs(got-64*32) > 0.01 {
			t.Errorf("cell %d has an area of %g, want half the square", id, got)
		}
		if !slices.Contains(sidesWith(p, id, plan.Wall), mgl32.Vec2{32, 32}) {
			t.Errorf("cell %d has no wall down the middle", id)
		}
	}
	if len(p.Storeys) != 1 {
		t.Errorf("got %d storeys, want 1", len(p.Storeys))
	}
}

func TestStoreysPartOnlyWhereFloorsOverlap(t *testing.T) {
	terraces := block(grid.Square, grid.Coord{X: 10, Y: 10})
	tower := block(grid.Square, grid.Coord{X: 10, Y: 10})
	for id := range 100 {
		terraces.Cells[id] = raised(terraces.Cells[id], float32(id/10)*300)
		tower.Cells = append(tower.Cells, raised(tower.Cells[id], 300), raised(tower.Cells[id], 600))
	}
	if got := len(plan.New(terraces).Storeys); got != 1 {
		t.Errorf("terraces have %d storeys, want 1", got)
	}
	p := plan.New(tower)
	if len(p.Storeys) != 3 {
		t.Fatalf("the tower has %d storeys, want 3", len(p.Storeys))
	}
	for i, storey := range p.Storeys {
		if z := float32(24 + 300*i); len(storey.Cells) != 100 || storey.Low != z || storey.High != z || p.StoreyAt(z+40) != i {
			t.Errorf("storey %d has %d cells from %g to %g", i, len(storey.Cells), storey.Low, storey.High)
		}
	}
}

func TestEveryCubeIsInOneOfAFewLayers(t *testing.T) {
	for layers, want := range map[int32]int{1: 1, 5: 5, 16: 16, 17: 9, 100: 15} {
		p := plan.New(block(grid.Cube, grid.Coord{X: 2, Y: 2, Z: layers}))
		cells := 0
		for _, storey := range p.Storeys {
			cells += len(storey.Cells)
		}
		if len(p.Storeys) != want || cells != len(p.Cells) {
			t.Errorf("%d layers give %d panels with %d cells, want %d with %d", layers, len(p.Storeys), cells, want, len(p.Cells))
		}
	}
}

func TestTeleportersToOnePlaceShareTheirExit(t *testing.T) {
	g := block(grid.Square, grid.Coord{X: 4, Y: 1})
	g.Teleporters = []grid.Teleporter{{To: 2}, {To: 3}, {To: 2}}
	names := map[plan.LandmarkKind][]string{}
	for _, landmark := range plan.New(g).Landmarks(nil) {
		names[landmark.Kind] = append(names[landmark.Kind], landmark.Name)
	}
	if !slices.Equal(names[plan.Teleporter], []string{"1", "2", "1"}) || !slices.Equal(names[plan.TeleporterExit], []string{"1", "2"}) {
		t.Errorf("got %v", names)
	}
}

func TestABalconyThatEndsInsideItsColumnHasALedge(t *testing.T) {
	g := block(grid.Square, grid.Coord{X: 2, Y: 1})
	balcony := raised(g.Cells[0], 150)
	balcony.Exits = 0
	g.Cells = append(g.Cells, balcony)
	g.Links = []grid.Link{{From: 2, Move: grid.Move{To: 0, Kind: grid.Drop}}}
	if got := sidesWith(plan.New(g), 2, plan.Ledge); !slices.Equal(got, []mgl32.Vec2{{64, 32}}) {
		t.Errorf("the ledges are at %v, want one towards the open floor", got)
	}
}

func TestSliversOfHexagonsAlongAWallHaveNoWallBetweenThem(t *testing.T) {
	// Cells 0 and 1 touch, and lead only to cell 2, which is north of both.
	g := testgrid.New(grid.Lattice{Kind: grid.Hex, Pitch: 64}, []grid.Coord{{}, {X: 1}, {Y: 1}})
	g.Cells[0].Exits, g.Cells[1].Exits = 0, 0
	for footprint, want := range map[grid.Footprint]int{grid.Whole: 1, 0xF000: 2} {
		g.Cells[0].Footprint, g.Cells[1].Footprint = footprint, footprint
		if open := sidesWith(plan.New(g), 0, plan.Open); len(open) != want {
			t.Errorf("footprint %x: the open sides are at %v, want %d", footprint, open, want)
		}
	}
}
