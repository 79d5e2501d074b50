// Package travel bounds where a player can get to in a short time, whatever they do.
// It is argued from Quake III's bg_pmove.c and bg_slidemove.c, and the tests try to break
// it with that code.
//
// In open air a player can hardly change their course. Everything else that they can do
// needs something to touch: a floor to run, jump or bounce on, a wall to stop at, a slanted
// face to be turned by, a stair, a pad, water or another player (things.go).
//
// So the time is cut into ticks, and the bound keeps a box that holds the player, and a limit
// on their speed each way (journey.go). In each tick it finds the surfaces that the box
// touches, and from then on allows whatever those make possible (touch.go). The player's
// keys add speed at a known rate (speed.go). Last, the floor cuts off what would lie under it
// (floors.go).
//
// What the server does to a player is not foreseen: a blow, a respawn or a push from a door.
package travel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/matrix"
)

// A Traveller is a player at the start of a journey.
type Traveller struct {
	Origin, Velocity mgl32.Vec3
	Running          float32    // the speed that their keys ask for
	Carried          mgl32.Vec3 // the velocity of what they stand on
	Flying           bool
	Grappling        bool // the pull may start at any moment
	MayTeleport      bool // to any spawn point
	Dead             bool // pads and teleporters ignore them
	// Age is how many of the journey's seconds are already over, unheard by the server.
	Age float32
	// LongestMove is the most seconds that one of their client's commands lasts. Long moves
	// take a player further. 0 stands for the longest that the engine makes.
	LongestMove float32
	// Others are the players whom they can run into. One at their own origin is taken to be
	// themselves. OthersTime is for how many seconds those can move meanwhile.
	Others     []Body
	OthersTime float32
}

// A Body is a living player, whom another can run into or stand on.
type Body struct {
	Origin mgl32.Vec3
	Speed  float32
	Age    float32 // how many seconds ago that was true
}

// A Leg is where a player's origin can be, until a teleporter takes them.
type Leg struct {
	geom.Box
	From geom.Box // where it starts
	// Floor is the lowest origin of a player who stands under any of it, as far down as a
	// shadow reaches.
	Floor float32
	// Anywhere says that the player can go too far, or touch too much, for a bound to be of use.
	Anywhere bool
}

// A Bound works out journeys on one map. It is not safe for concurrent use.
type Bound struct {
	Movement grid.Movement
	// Gravity is the server's at present. It starts as the map's, by which the pads stay aimed.
	Gravity float32

	grid   *grid.Grid
	things []thing
	index  kernel.Index

	// These are scratch.
	near   []*thing
	bodies []thing // those of near that are not in the map
	exits  []int32 // the teleporters that a traveller can reach
	work   *matrix.Work
}

// A player who can teleport to more places than mostArrivals is Anywhere. They would seldom be
// hidden in all of them, and each costs a proof.
const mostArrivals = 8

// NewBound returns a Bound for a matrix's map.
func NewBound(m *matrix.Matrix) *Bound {
	b := &Bound{Movement: m.Movement, Gravity: m.Grid.Player.Gravity, grid: m.Grid, things: thingsOf(m)}
	b.index = kernel.NewIndex(len(b.things), func(i int) *geom.Box { return &b.things[i].Box })
	return b
}

// The personal teleporter sets a player down over a spawn point, and spits them out.
const (
	spawnLift    = 10
	arrivalSpeed = 400
)

// AppendLegs appends legs that between them hold every origin that a client can draw a
// traveller at within some seconds. The first is the one that they are on.
//
// Each place that they can teleport to within their Age starts another. A later teleport does
// not count, since Quake III's client neither predicts one nor draws anybody across one. In a
// game that is not known to move players as Quake III does, it counts at any time.
//
// Each look at a thing takes a step of work. When none is left, the traveller is Anywhere.
func (b *Bound) AppendLegs(legs []Leg, work *matrix.Work, t *Traveller, time float32) []Leg {
	b.work, b.exits = work, b.exits[:0]
	first := len(legs)
	legs = append(legs, b.leg(t, geom.BoxAround(t.Origin), geom.BoxAround(t.Velocity), time))
	var spawns []grid.Spawn
	if t.MayTeleport && b.teleportTime(t, time) > 0 {
		spawns = b.grid.Spawns
	}
	for i := 0; i < len(spawns) && len(spawns) <= mostArrivals; i++ {
		// The grid does not say which way they arrive.
		anyWay := geom.Box{}.Padded(mgl32.Vec3{arrivalSpeed, arrivalSpeed})
		legs = append(legs, b.leg(t, geom.BoxAround(spawns[i].Origin).Grown(spawnLift), anyWay, time))
	}
	// A later leg has the whole time, so it is the same however the player came to it. It may add to exits.
	for i := 0; i < len(b.exits) && len(spawns)+len(b.exits) <= mostArrivals; i++ {
		port := &b.grid.Teleporters[b.exits[i]]
		legs = append(legs, b.leg(t, geom.BoxAround(port.Destination).Grown(1), geom.BoxAround(port.Velocity), time))
	}
	if len(spawns)+len(b.exits) > mostArrivals {
		legs[first] = anywhere(legs[first].From)
	}
	return legs
}

// teleportTime returns for how much of a journey a teleport counts.
func (b *Bound) teleportTime(t *Traveller, time float32) float32 {
	if b.Movement.KeepsHeading {
		return min(t.Age, time)
	}
	return time
}

// Path returns the leg of a player who is known to stay among some origins.
func (b *Bound) Path(work *matrix.Work, origins geom.Box) Leg {
	b.work = work
	return b.overFloors(origins, origins)
}

func anywhere(from geom.Box) Leg {
	return Leg{Box: geom.Box{}.Grown(grid.MaxCoordinate), From: from, Floor: -grid.MaxCoordinate, Anywhere: true}
}

// nudgeSpeed covers the little with which the engine pushes a player off a face, and its first
// rounding of a velocity that a pad has set.
const nudgeSpeed = 2

// leg bounds a journey on which the player takes no teleporter.
func (b *Bound) leg(t *Traveller, from, velocities geom.Box, time float32) Leg {
	all := from
	if time > 0 {
		j := b.newJourney(t, from, velocities, time)
		if !j.run() {
			return anywhere(from)
		}
		all = j.all.Grown(nudgeSpeed*time + geom.Skin)
	}
	return b.overFloors(from, all)
}
