package grid

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// Grid is the cells of one map and the moves between them.
type Grid struct {
	Lattice
	Player Player  // with the map's own gravity, if it sets one
	Speed  float32 // the units a second at which moves are timed
	Cells  []Cell
	Links  []Link // the moves that Cell.Exits does not give

	// Covering says that the cells hold every origin that a player can have, so that
	// [Grid.Locate] need not guess. Otherwise a cell stands for the players in it by a
	// sample of points. It does not say that "hidden" is a proof: ask the matrix that.
	Covering bool
	// AirCells is how many of the cells, at their end, fill the air over the
	// [Grid.Floor]. Only a covering grid has any.
	AirCells int

	Spawns      []Spawn
	Teleporters []Teleporter
	Pads        []Pad

	columnsOnce, movesOnce sync.Once
	columns, air           columns
	topScale               uint8
	firstMove              []int32 // per cell and one more, into moves
	moves                  []Move
}

// CellID is an index into Grid.Cells, and a row of the matrix.
type CellID int32

// Cell is a connected part of one lattice coordinate where a player's origin
// can be. Its lengths are stored as [Snap] rounds them.
type Cell struct {
	Coord Coord
	// Eye is the eye of a player as near to the centre as walls allow, standing
	// if the cell has a floor.
	Eye mgl32.Vec3
	// The cell holds the origins from Low to High over its Footprint. Those above,
	// up to Top, are in the air over it.
	Low, High, Top float32
	// Exits has bit i set if a player can move to the cells at offset
	// Lattice.Neighbours()[i] that this one [Cell.Meets]. The next bit stands for
	// the other cells of its own coordinate.
	Exits     uint32
	Footprint Footprint
	Medium    Medium
	// Scale is 0 for a cell of the grid's own lattice. High air, where players
	// seldom are, lies in cubes that are 2^Scale pitches wide: see [Lattice.Coarse].
	Scale uint8
}

// Medium is what carries a player in a cell.
type Medium uint8

// The media.
const (
	Ground Medium = iota
	Air
	Water // or another liquid
	Mover // a lift or moving platform
	Ladder
)

var mediumNames = [...]string{"ground", "air", "water", "mover", "ladder"}

func (m Medium) String() string { return nameOf(mediumNames[:], m) }

// Spawn is a place where players enter the game.
type Spawn struct {
	Origin mgl32.Vec3
	Cell   CellID // where the player comes to rest
}

// Teleporter moves a player who touches its trigger. One with several
// destinations is listed once for each.
type Teleporter struct {
	Min, Max    mgl32.Vec3 // the trigger's bounds
	Destination mgl32.Vec3
	Velocity    mgl32.Vec3 // on arrival
	To          CellID
}

// Pad throws a player who touches its trigger.
type Pad struct {
	Min, Max mgl32.Vec3 // the trigger's bounds
	Velocity mgl32.Vec3 // at take-off
	To       CellID     // where a flight from its middle ends, without steering
	Millis   uint16     // how long that flight takes
}

// snapsPerUnit is how finely a cell's lengths are stored.
const snapsPerUnit = 8

// Snap rounds a length to the eighth of a unit, which is stored exactly.
func Snap(length float32) float32 { return fromSnaps(toSnaps(length)) }

func toSnaps(length float32) int32 { return int32(math.RoundToEven(float64(length * snapsPerUnit))) }
func fromSnaps(n int32) float32    { return float32(float32(n) / snapsPerUnit) }

// Origin returns the origin of the standing player whose eye is the cell's.
func (g *Grid) Origin(cell CellID) mgl32.Vec3 {
	return g.Cells[cell].Eye.Sub(mgl32.Vec3{0, 0, g.Player.Eye})
}

// Eyes returns a list of every cell's eye.
func (g *Grid) Eyes() []mgl32.Vec3 {
	eyes := make([]mgl32.Vec3, len(g.Cells))
	for i := range eyes {
		eyes[i] = g.Cells[i].Eye
	}
	return eyes
}
