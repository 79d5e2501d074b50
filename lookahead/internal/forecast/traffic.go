package forecast

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// A player over a piece of floor is at one of three levels.
const (
	onFloor = iota
	inJump
	inFlight // higher than a jump
	levels
)

// A column is the cells over one piece of floor, and how often players have entered
// each. A level in the air that has no cell holds 0, which is always a floor cell.
type column struct {
	cells   [levels]grid.CellID
	entries [levels]float32
	total   float32 // of entries
}

// traffic has a column for each cell. Players keep to a few paths, and jump and fly at
// the same spots, so a forecast favours the cells where players have been before.
type traffic struct {
	columns  []column
	firstAir grid.CellID // the cells before it are the floor
	airborne Mean        // the share of entries that are in the air
}

func newTraffic(g *grid.Grid) traffic {
	t := traffic{make([]column, len(g.Cells)), grid.CellID(len(g.Floor())), Guess(0.5)}
	for cell := range grid.CellID(len(g.Cells)) {
		t.columns[cell].cells[onFloor] = cell
		if cell < t.firstAir {
			t.columns[cell].cells[inJump], _ = g.Above(cell)
		}
	}
	// Routes follow a pad's flight along the floor, so say in advance how high it is.
	const flightStep = 0.05 // seconds
	for _, pad := range g.Pads {
		from := pad.Min.Add(pad.Max).Mul(0.5).Sub(mgl32.Vec3{2: g.Player.Bottom})
		for time := float32(0); time < float32(pad.Millis)/1000; time += flightStep {
			origin := from.Add(pad.Velocity.Mul(time)).Sub(mgl32.Vec3{2: g.Player.Gravity * time * time / 2})
			floor, overFloor := g.LocateFloor(origin).Best()
			if cell, placed := g.Locate(origin).Best(); placed && overFloor {
				t.count(floor, cell)
			}
		}
	}
	return t
}

// Enter notes that a player has come over a piece of floor, in some cell.
func (t *traffic) Enter(floor, cell grid.CellID) {
	t.airborne.Add(float32(min(t.count(floor, cell), inJump)))
}

func (t *traffic) count(floor, cell grid.CellID) (level int) {
	// mostEntries caps how much more a busy cell counts than an unused one.
	const mostEntries = 64
	c := &t.columns[floor]
	switch {
	case cell < t.firstAir || cell == floor:
	case cell == c.cells[inJump]:
		level = inJump
	default:
		level, c.cells[inFlight] = inFlight, cell
	}
	if c.total < mostEntries {
		c.entries[level]++
		c.total++
	}
	return level
}
