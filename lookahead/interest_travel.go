package lookahead

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// acceleration is how many times their running speed players gain in a second
// on the ground. It is 10 in Quake III, and 15 under CPMA's physics.
const acceleration = 15

// travel bounds the origins that the player can reach in a time from a start, by their own moves.
func (w *whereabouts) travel(g *grid.Grid, origin, velocity mgl32.Vec3, time float32) box {
	// Friction shortens a velocity, and a wall or slope takes away the part along
	// its normal. What is left lies in the sphere that has the velocity as a diameter.
	speed, running := velocity.Len(), w.Boost(g.Speed)*g.Speed
	coasting := box{velocity.Mul(time / 2), velocity.Mul(time / 2)}.widened(speed * time / 2)
	// Running adds to that in any direction, but only until the speed in that
	// direction is the running speed. At best it is added at a right angle.
	gaining := min(time, 1.0/acceleration)
	run := running * (time - gaining + acceleration*gaining*gaining/2)
	furthest := float32(math.Sqrt(float64(speed*speed+running*running))) * time
	offsets := coasting.widened(run)
	for axis := range 2 {
		offsets.low[axis], offsets.high[axis] = max(offsets.low[axis], -furthest), min(offsets.high[axis], furthest)
	}
	// A jump replaces the upward speed, and a stair takes no time.
	offsets.high[2] = max(coasting.high[2], g.Player.JumpSpeed*time, run) + g.Player.Step
	offsets.low[2] = coasting.low[2] - max(g.Player.Gravity*time*time/2, run)
	return box{origin, origin}.swept(offsets)
}

// flightTop returns how high the player's origin can get in a time without a
// higher floor to stand on. For one who is high in the air, it sets no limit.
func (w *whereabouts) flightTop(g *grid.Grid, time float32) float32 {
	cell, rising := &g.Cells[w.cell], w.Velocity[2]
	if cell.Scale > 0 {
		return grid.MaxCoordinate
	}
	if int(w.cell) < len(g.Floor()) {
		rising = max(rising, g.Player.JumpSpeed)
	}
	time = min(time, max(rising, 0)/g.Player.Gravity)
	return w.Origin[2] + (rising-g.Player.Gravity*time/2)*time
}

type box struct{ low, high mgl32.Vec3 }

// bodyIn returns what a player touches whose origin is anywhere in a box.
func bodyIn(g *grid.Grid, origins box) box {
	p := &g.Player
	return origins.swept(box{mgl32.Vec3{-p.HalfWidth, -p.HalfWidth, p.Bottom}, mgl32.Vec3{p.HalfWidth, p.HalfWidth, p.Top}})
}

// swept returns the space that b covers when moved by each of the offsets.
func (b box) swept(offsets box) box { return box{b.low.Add(offsets.low), b.high.Add(offsets.high)} }

func (b box) widened(by float32) box {
	return b.swept(box{mgl32.Vec3{-by, -by, -by}, mgl32.Vec3{by, by, by}})
}

// meets reports whether two boxes share a point. To be safe, it says yes if either has
// a NaN.
func (b box) meets(low, high mgl32.Vec3) bool {
	for axis := range 3 {
		if b.low[axis] > high[axis] || b.high[axis] < low[axis] {
			return false
		}
	}
	return true
}

// doorTriggerReach is how far from a door Quake III puts the trigger that opens it.
const doorTriggerReach = 120

func seconds(d time.Duration) float32 { return float32(d) / float32(time.Second) }

// resized returns s with length n, keeping its contents.
func resized[T any](s []T, n int) []T { return slices.Grow(s, max(0, n-len(s)))[:n] }
