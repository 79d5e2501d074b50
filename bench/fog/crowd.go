package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
)

// A crowd is simulated players, whom the engine's own code moves. Each starts on some
// floor, at up to 900 units a second, and strafe-jumps or runs towards a pad, a
// teleporter or another such place. After a second or two they start again. They start
// near one spawn point at a time, so that they meet often.
type crowd struct {
	level
	*rand.Rand
	players []engine.Player
	runners []runner
	frame   int
	centre  mgl32.Vec3

	// Moves over 800 units a second, by pad or teleporter, up stairs, and up over two steps in one frame.
	fast, flung, steps, steep int
}

type runner struct {
	goal        mgl32.Vec3
	moved, dies int // the frames in which the server last set them down, and will next
	teleportBit bool
	hops        bool
}

const (
	frameMillis = 50
	moveMillis  = 10

	framesInOnePart = 200
	partRadius      = 700
	partHeight      = 300
)

func newCrowd(l level, players int) *crowd {
	return &crowd{level: l, Rand: rand.New(rand.NewPCG(1, 2)), players: make([]engine.Player, players), runners: make([]runner, players)}
}

// advance plays one of the server's frames.
func (c *crowd) advance() error {
	if c.frame%framesInOnePart == 0 {
		g := c.matrix.Grid
		c.centre = g.Origin(g.Spawns[c.IntN(len(g.Spawns))].Cell)
	}
	c.frame++
	for i := range c.players {
		if c.frame >= c.runners[i].dies || !c.matrix.Grid.Locate(c.players[i].Origin).Covered() {
			c.respawn(i)
		}
	}
	stepped := make([]int, len(c.players))
	for range frameMillis / moveMillis {
		for i := range c.players {
			c.steer(&c.players[i], &c.runners[i])
		}
		before := slices.Clone(c.players)
		if err := c.engine.Move(c.players, c.matrix.Grid); err != nil {
			return err
		}
		for i := range c.players {
			c.note(&before[i], &c.players[i], &c.runners[i], &stepped[i])
		}
	}
	return nil
}

func (c *crowd) note(before, after *engine.Player, r *runner, stepped *int) {
	if after.Velocity.Vec2().Len() > 800 {
		c.fast++
	}
	moved := after.Origin.Sub(before.Origin)
	teleported := slices.ContainsFunc(c.matrix.Grid.Teleporters, func(t grid.Teleporter) bool { return t.Destination == after.Origin })
	if teleported {
		r.moved, r.teleportBit = c.frame, !r.teleportBit
	}
	if teleported || after.Velocity.Len() > before.Velocity.Len()+300 {
		c.flung++
	} else if moved[2] > 4+max(0, before.Velocity[2], after.Velocity[2])*moveMillis/1000 {
		c.steps++
		if *stepped++; *stepped > 2 {
			c.steep++
		}
	}
}

func (c *crowd) respawn(i int) {
	origin := c.floor()
	for origin.Sub(c.centre).Len() > partRadius || geom.Abs(origin[2]-c.centre[2]) > partHeight {
		origin = c.floor()
	}
	c.runners[i] = runner{goal: c.goalFrom(origin), moved: c.frame, dies: c.frame + 20 + c.IntN(30), hops: c.IntN(3) > 0, teleportBit: !c.runners[i].teleportBit}
	sin, cos := math.Sincos(heading(c.runners[i].goal.Sub(origin)))
	velocity := mgl32.Vec3{float32(cos), float32(sin)}.Mul(min(900, 300+1200*c.Float32()))
	c.players[i] = engine.Player{Origin: origin, Velocity: velocity, Ground: engine.InAir}
}

// floor returns a place where a player can stand.
func (c *crowd) floor() mgl32.Vec3 {
	g := c.matrix.Grid
	return g.Origin(grid.CellID(c.IntN(len(g.Floor())))).Add(mgl32.Vec3{2: 1})
}

func (c *crowd) goalFrom(origin mgl32.Vec3) mgl32.Vec3 {
	places := []mgl32.Vec3{c.floor()}
	consider := func(low, high mgl32.Vec3) {
		if at := low.Add(high).Mul(0.5); at.Sub(origin).Len() < 500 {
			places = append(places, at)
		}
	}
	for _, pad := range c.matrix.Grid.Pads {
		consider(pad.Min, pad.Max)
	}
	for _, port := range c.matrix.Grid.Teleporters {
		consider(port.Min, port.Max)
	}
	return places[c.IntN(len(places))]
}

func heading(v mgl32.Vec3) float64 { return math.Atan2(float64(v[1]), float64(v[0])) }

// steer chooses a player's next command.
func (c *crowd) steer(p *engine.Player, r *runner) {
	yaw, speed := heading(r.goal.Sub(p.Origin)), float64(p.Velocity.Vec2().Len())
	command := engine.Command{Forward: 127, Millis: moveMillis}
	if p.Ground == engine.InAir && speed > 320 {
		// The push gains most at the angle where the speed along it is just under running.
		turn := math.Remainder(yaw-heading(p.Velocity), 2*math.Pi)
		yaw = heading(p.Velocity) + math.Copysign(math.Acos(316/speed), turn)
	}
	if p.Ground != engine.InAir && p.Up == 0 && (r.hops || c.IntN(200) == 0) {
		command.Up = 127
	}
	command.Yaw = float32(yaw * 180 / math.Pi)
	p.Command = command
}
