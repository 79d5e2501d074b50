// Package travel bounds where a player can get to in a short time, whatever they do.
// It is argued from Quake III's bg_pmove.c and bg_slidemove.c, and the tests try to break
// it with that code.
//
// A curved wall turns a player right round at almost no loss. So do air control and the
// overbounce, which turns a fall into a run. In general the bound therefore trusts no heading,
// and limits only the speed:
//
//   - The keys add speed at a known rate (speed.go).
//   - Gravity and a jump add some more, which a slope can turn sideways.
//   - A stair lifts a player in no time, and one move can take several. So height is counted
//     from the highest floor that the grid has within reach. That holds for flights that
//     rise by up to two units for each one along. The grid does not follow a steeper one
//     (floors.go).
//   - A pad or a teleporter starts the journey afresh, and may lead to another.
//
// Where the file shows that every surface within reach faces along an axis, nothing can turn
// the player, and each axis gets a tighter bound of its own (axes.go).
//
// A blow from another player is the server's doing, and is not foreseen.
package travel

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/matrix"
)

// These are Quake III's.
const (
	grappleSpeed   = 800 // PM_GrappleMove
	waterJumpSpeed = 404 // 200 forward and 350 up, from PM_CheckWaterJump
	// steepestWalk is the upward share of a run on the steepest floor (MIN_WALK_NORMAL).
	steepestWalk = 0.715
)

// flight is how the flight powerup moves a player. A spectator has more friction.
var flight = grid.Movement{Friction: 3, Acceleration: 8}

// A Traveller is a player at the start of a journey.
type Traveller struct {
	Origin, Velocity mgl32.Vec3
	Running          float32    // the speed that their keys ask for
	Carried          mgl32.Vec3 // the velocity of what they stand on
	Flying           bool
	Grappling        bool // the pull may start at any moment
	MayTeleport      bool // to any spawn point
	Dead             bool // pads and teleporters ignore them
	// LongestMove is the most seconds that one of their client's commands lasts. Long moves
	// take a player further. 0 stands for the longest that the engine makes.
	LongestMove float32
}

// A Leg is where a player's origin can be, until a pad or a teleporter takes them.
type Leg struct {
	Space
	From geom.Box // where it starts
	// Floor is the lowest origin of a player who stands under any of it.
	// It is -grid.MaxCoordinate where the grid has no floor under the start.
	Floor float32
	// Anywhere says that the player can go too far for a bound to be of use.
	Anywhere bool
}

// A Bound works out journeys on one map. It is not safe for concurrent use.
type Bound struct {
	Grid     *grid.Grid
	Movement grid.Movement
	// Gravity is the server's at present. It starts as the map's, by which the pads stay aimed.
	Gravity float32

	lightest, heaviest float32    // gravity, as the engine's rounding can make it
	slants             []geom.Box // nil if they are not known
	slantIndex         kernel.Index

	// These are scratch.
	taken []bool // for each pad, and then each teleporter
	cells []grid.CellID
}

// NewBound returns a Bound for a matrix's map. Its Movement is still to be set.
func NewBound(m *matrix.Matrix) *Bound {
	g := m.Grid
	b := &Bound{Grid: g, Gravity: g.Player.Gravity}
	if m.Slants != nil {
		b.slants = make([]geom.Box, len(m.Slants))
		for i, slant := range m.Slants {
			b.slants[i] = slant.Box()
		}
		b.slantIndex = kernel.NewIndex(len(b.slants), func(i int) *geom.Box { return &b.slants[i] })
	}
	return b
}

// AppendLegs appends legs that between them hold every origin that a traveller can have
// within some seconds. The first is the one that they are on.
func (b *Bound) AppendLegs(legs []Leg, t *Traveller, time float32) []Leg {
	g, first := b.Grid, len(legs)
	// The engine rounds the velocity to whole numbers after each move. So a gravity of 800
	// acts as 1,000 in moves of 1 ms, and as 667 in moves of 3 ms.
	b.lightest, b.heaviest = b.Gravity, b.Gravity
	for millis := float32(1); millis <= 8; millis++ {
		felt := float32(math.Round(float64(b.Gravity*millis/1000))) * 1000 / millis
		b.lightest, b.heaviest = max(instant, min(b.lightest, felt)), max(b.heaviest, felt)
	}
	legs = append(legs, b.leg(t, geom.BoxAround(t.Origin), t.Velocity, time))
	if time == 0 {
		return legs
	}
	for i := 0; t.MayTeleport && i < len(g.Spawns); i++ {
		// The grid does not say which way they arrive. The bound lets a fall go any way.
		legs = append(legs, b.leg(t, geom.BoxAround(g.Spawns[i].Origin).Grown(spawnLift), mgl32.Vec3{2: -arrivalSpeed}, time))
	}
	if t.Dead {
		return legs
	}

	// Each later leg starts from the whole of its trigger and has the whole time, so it is
	// the same however the player came to it, and need be added only once.
	b.taken = append(b.taken[:0], make([]bool, len(g.Pads)+len(g.Teleporters))...)
	body := g.Player.Standing()
	touching := geom.Box{Min: body.Max.Mul(-1), Max: body.Min.Mul(-1)}
	for next := first; next < len(legs); next++ {
		touched := legs[next].Plus(&body)
		takes := func(trigger int, bounds geom.Box) bool {
			if b.taken[trigger] || !touched.Meets(bounds) {
				return false
			}
			b.taken[trigger] = true
			return true
		}
		for i := range g.Pads {
			pad := &g.Pads[i]
			if bounds := (geom.Box{Min: pad.Min, Max: pad.Max}); takes(i, bounds) {
				legs = append(legs, b.leg(t, bounds.Plus(&touching), pad.Velocity, time))
			}
		}
		for i := range g.Teleporters {
			if port := &g.Teleporters[i]; takes(len(g.Pads)+i, geom.Box{Min: port.Min, Max: port.Max}) {
				legs = append(legs, b.leg(t, geom.BoxAround(port.Destination).Grown(1), port.Velocity, time))
			}
		}
	}
	return legs
}

// The personal teleporter sets a player down over a spawn point, and spits them out.
const (
	spawnLift    = 10
	arrivalSpeed = 400
)

// leg bounds a journey on which the player touches no pad or teleporter.
func (b *Bound) leg(t *Traveller, from geom.Box, velocity mgl32.Vec3, time float32) Leg {
	time = max(time, instant)
	k := newKeys(b.Movement, t.Running)
	if t.Flying {
		k = newKeys(flight, t.Running)
	}
	speed := max(velocity.Len(), k.Burst)
	if t.Grappling {
		speed = max(speed, grappleSpeed)
	}
	carried := geom.BoxAround(mgl32.Vec3{}, t.Carried.Mul(time))
	start := from.Plus(&carried)

	if !t.Flying && !t.Grappling && k.Burst == 0 {
		r := b.onFoot(&k, speed, velocity[2], time)
		if k.KeepsHeading && k.AirControl == 0 && b.slants != nil {
			if leg, swims := b.overFloors(from, start, b.alongAxes(&k, velocity, r, time)); !swims && !b.touchesSlant(&leg, &start) {
				return leg
			}
		}
		if leg, swims := b.overFloors(from, start, r); !swims {
			return leg
		}
		speed = max(speed, waterJumpSpeed)
	}
	leg, swims := b.overFloors(from, start, b.weightless(&k, speed, time))
	if swims && speed < waterJumpSpeed {
		leg, _ = b.overFloors(from, start, b.weightless(&k, waterJumpSpeed, time))
	}
	return leg
}

// instant stands in for a time of 0, which cannot be divided by.
const instant = 1e-6

// reach is how far a player can go, stairs aside.
type reach struct {
	sides      geom.Box // along x and y, each way
	across, up float32
	fall       float32 // down, through open air
	dive       float32 // down, along a sloping floor or roof
}

// onFoot returns the reach of a player who runs, jumps and falls. rising is the upward
// part of their speed.
func (b *Bound) onFoot(k *keys, speed, rising, time float32) reach {
	p := &b.Grid.Player
	run := k.distance(speed, time)
	mean, drop := run/time, b.heaviest*time*time/2
	// Gravity takes a player furthest sideways on a cycloid. A jump does so under a sloping
	// roof. One is a fall and the other a climb, so the better of them counts.
	slide, glance := drop*2/math.Pi, (deflected(mean, p.JumpSpeed)-mean)*time

	// An overbounce turns a fall straight back up. A slope then adds some of the run.
	launch := deflected(max(rising, -rising, p.JumpSpeed), mean)
	launch = min(launch, sqrt(mean*mean+p.JumpSpeed*p.JumpSpeed))
	across := run + max(slide, glance)
	return reach{
		sides: geom.Box{}.Grown(across), across: across,
		up:   b.climb(launch, time),
		fall: max(0, -rising)*time + drop,
		dive: max(steepestWalk*run, min(mean, deflected(-rising, mean))*time+drop),
	}
}

// weightless returns the reach of a player who can go up or down as fast as along.
func (b *Bound) weightless(k *keys, speed, time float32) reach {
	r := b.onFoot(k, speed, -speed, time)
	down := r.across + b.heaviest*time*time/2
	return reach{r.sides, r.across, max(r.up, r.across), down, down}
}

// climb returns how high a player gets within a time, from an upward speed.
func (b *Bound) climb(speed, time float32) float32 {
	time = min(time, speed/b.lightest)
	return (speed - b.lightest*time/2) * time
}
