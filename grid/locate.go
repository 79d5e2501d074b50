package grid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// Place is the cells that a player may be in. It is usually one cell, and none if the
// player is off the grid. A Place from [Grid.LocateFloor], or from a grid that is not
// covering, can have several: where the player is between a ledge and the floor below,
// or where the grid cannot tell two cells apart.
type Place struct {
	cells [4]CellID
	count uint8
	// Aloft says that the player is high in the air over the cells. Their moves
	// apply, but the player may see more than they do.
	Aloft bool

	// Places are passed by value. Go copies 20 bytes as two moves that overlap, which
	// stalls the next read, and 32 bytes as two that do not.
	_ [14]byte
}

// PlaceOf returns the place whose [Place.Cells] are these. There can be at most four.
func PlaceOf(cells []CellID) (p Place) {
	p.count = uint8(copy(p.cells[:], cells))
	return p
}

// Cells returns the candidates, likeliest first.
func (p Place) Cells() []CellID { return p.cells[:p.count] }

// Best returns the likeliest cell, and whether there is any.
func (p Place) Best() (CellID, bool) { return p.cells[0], p.count > 0 }

// Covered reports whether the player sees no more than the cells do. A player
// who is off the grid or aloft must be taken to see everything.
func (p Place) Covered() bool { return p.count > 0 && !p.Aloft }

// MaxCoordinate bounds the space that a grid can cover, along each axis and in
// both directions. It is twice the largest of the engines' own limits.
const MaxCoordinate = 1 << 18

// Locate returns the place of the player who has this origin, for looking up what they
// may see. It takes constant time and does not allocate.
func (g *Grid) Locate(origin mgl32.Vec3) (place Place) {
	if !g.Covering {
		return g.LocateFloor(origin)
	}
	if inRange(origin) {
		if cell, found := g.holder(origin); found {
			place.cells[0], place.count = cell, 1
		}
	}
	return place
}

// LocateFloor is Locate among the cells of the [Grid.Floor], for following a
// player's moves. It gives the floor under a player who jumps or flies, and the
// ledge that a player's box overhangs. That floor may be far below the player, so
// use [Grid.NearestEye] to ask what they see.
func (g *Grid) LocateFloor(origin mgl32.Vec3) Place {
	if !inRange(origin) {
		return Place{}
	}
	under := g.placeAt(origin)
	if under.Covered() {
		return under
	}
	// A box stands on a ledge while any corner is over it. No wall can come
	// between a player's origin and those corners.
	w := g.Player.HalfWidth
	for _, corner := range [...]mgl32.Vec3{{w, 0}, {-w, 0}, {0, w}, {0, -w}, {w, w}, {-w, w}, {-w, -w}, {w, -w}} {
		place := g.placeAt(origin.Add(corner))
		if place.Covered() {
			return place
		}
		if under.count == 0 {
			under = place
		}
	}
	if under.count == 1 {
		g.addLedges(&under, origin)
	}
	if under.count == 0 && g.Covering && g.Kind == Cube {
		return g.placeAt(origin.Add(mgl32.Vec3{2: heightSlack})) // sunk out of the floor's cube
	}
	return under
}

// NearestEye returns the floor cell whose eye best stands for that of the player who
// has this origin. Use it to ask what a player sees eye to eye. It proves nothing: for
// what they may see, use [Grid.Locate].
//
// It differs from [Grid.LocateFloor] for a player who is more than a jump above their
// cell's eye. A lift's whole shaft is one cell, for example, with its eye at the bottom.
// A player at the top gets the landing beside them, whose eye is nearer.
func (g *Grid) NearestEye(origin mgl32.Vec3) (CellID, bool) {
	place := g.LocateFloor(origin)
	nearest, found := place.Best()
	if !found || origin[2] <= g.Origin(nearest)[2]+g.Player.Headroom() {
		return nearest, found
	}
	consider := func(cell CellID) {
		if g.distance(cell, origin) < g.distance(nearest, origin) {
			nearest = cell
		}
	}
	for _, under := range place.Cells() {
		for beside := range g.beyondExits(under) {
			consider(beside)
			if g.Cells[beside].Medium == Mover { // the landing may be across the lift
				for across := range g.beyondExits(beside) {
					consider(across)
				}
			}
		}
	}
	return nearest, true
}

// addLedges handles a player who is high over a floor but beside a ledge, having
// dropped from it or leapt for it. Such a player sees about what is seen from the
// floor or the ledge, so it adds the two nearest ledges to the place. If there are
// none, the player stays aloft.
func (g *Grid) addLedges(place *Place, origin mgl32.Vec3) {
	const highestLedge = 256 // over the player
	var nearest [2]struct {
		cell     CellID
		distance float32
	}
	found := 0
	for ledge := range g.beyondExits(place.cells[0]) {
		if cell := &g.Cells[ledge]; g.jumpTop(cell) < origin[2] || cell.Low > origin[2]+highestLedge {
			continue
		}
		distance := g.distance(ledge, origin)
		if found < len(nearest) {
			found++
		} else if distance >= nearest[1].distance {
			continue
		}
		nearest[found-1].cell, nearest[found-1].distance = ledge, distance
		if found == 2 && distance < nearest[0].distance {
			nearest[0], nearest[1] = nearest[1], nearest[0]
		}
	}
	for _, ledge := range nearest[:found] {
		place.cells[place.count] = ledge.cell
		place.count++
	}
	place.Aloft = found == 0
}

// inRange is false for a point that is too far out, or not a number.
func inRange(p mgl32.Vec3) bool {
	return max(p[0], -p[0], p[1], -p[1], p[2], -p[2]) <= MaxCoordinate
}

// heightSlack forgives an origin that is a little under a floor or over a
// ceiling: engines collide with curves up to 16 units off their true shape.
const heightSlack = 16

// placeAt returns the cells that hold p, or failing that those under it.
func (g *Grid) placeAt(p mgl32.Vec3) Place {
	coord := g.At(p)
	var in, over Place
	for _, id := range g.InColumn(coord) {
		cell := &g.Cells[id]
		if p[2] < cell.Low-heightSlack || p[2] > cell.Top+heightSlack ||
			cell.Footprint != Whole && cell.Footprint&g.Part(coord, p) == 0 {
			continue
		}
		place := &in
		if high := g.jumpTop(cell); p[2] > high && cell.Top > high {
			place = &over
		}
		if int(place.count) == len(place.cells) {
			return Place{} // dropping a candidate could hide a player
		}
		place.cells[place.count] = id
		if place.count > 0 && g.distance(id, p) < g.distance(place.cells[0], p) {
			place.cells[0], place.cells[place.count] = id, place.cells[0]
		}
		place.count++
	}
	if in.count > 0 {
		return in
	}
	over.Aloft = over.count > 0
	return over
}

// distance returns the square of the distance from a cell's origin to another.
func (g *Grid) distance(cell CellID, origin mgl32.Vec3) float32 {
	way := g.Origin(cell).Sub(origin)
	return vec.Dot(way, way)
}
