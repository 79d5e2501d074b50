package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

// A crowd is simulated players, whom the engine's own code moves. Each makes for one
// place after another: a pad, a teleporter or some floor nearby, on any storey. After a
// few seconds they start a new life, somewhere else.
type crowd struct {
	level
	*rand.Rand
	reckless bool // they start at up to 900 units a second, and keep strafe-jumping
	players  []engine.Player
	runners  []runner
	frame    int
	interest *lookahead.Interest
	slots    []lookahead.Player

	fast, flung, steps int // players' frames over 800 units a second, on a pad or teleporter, and up stairs
}

type runner struct {
	goal       mgl32.Vec3
	born, dies int // frames
	hops       bool
}

const (
	frameMillis = 50
	moveMillis  = 10
)

func newCrowd(l level, players int, reckless bool, client lookahead.Client) *crowd {
	c := &crowd{
		level: l, Rand: rand.New(rand.NewPCG(1, uint64(players))), reckless: reckless, interest: lookahead.NewInterest(l.matrix),
		players: make([]engine.Player, players), runners: make([]runner, players), slots: make([]lookahead.Player, players),
	}
	c.interest.Horizon = 0
	for i := range players {
		c.interest.SetClient(i, client)
	}
	return c
}

// advance plays one of the server's frames.
func (c *crowd) advance() error {
	c.frame++
	for i := range c.players {
		if c.frame >= c.runners[i].dies || !c.matrix.Grid.Locate(c.players[i].Origin).Covered() {
			c.respawn(i)
		} else if c.IntN(20) == 0 {
			c.runners[i].goal = c.placeNear(c.players[i].Origin)
		}
	}
	for range frameMillis / moveMillis {
		for i := range c.players {
			c.steer(&c.players[i], &c.runners[i])
		}
		before := slices.Clone(c.players)
		if err := c.engine.Move(c.players, c.matrix.Grid); err != nil {
			return err
		}
		for i := range c.players {
			c.note(&before[i], &c.players[i])
		}
	}
	return nil
}

func (c *crowd) note(before, after *engine.Player) {
	if after.Velocity.Vec2().Len() > 800 {
		c.fast++
	}
	moved := after.Origin.Sub(before.Origin)
	if moved.Len() > 100 || after.Velocity.Len() > before.Velocity.Len()+300 {
		c.flung++
	} else if moved[2] > 4+max(0, before.Velocity[2], after.Velocity[2])*moveMillis/1000 {
		c.steps++
	}
}

func (c *crowd) respawn(i int) {
	g := c.matrix.Grid
	// Half start where the game would put them, so that few are on roofs.
	origin := g.Spawns[c.IntN(len(g.Spawns))].Origin
	if c.IntN(2) == 0 {
		origin = c.placeOnFloor(origin)
	}
	r := runner{goal: c.placeNear(origin), born: c.frame, dies: c.frame + 100 + c.IntN(200)}
	c.players[i] = engine.Player{Origin: origin, Ground: engine.InAir}
	if way := r.goal.Sub(origin).Vec2(); c.reckless && way.Len() > 0 {
		r.hops, r.dies = c.IntN(4) > 0, c.frame+20+c.IntN(40)
		c.players[i].Velocity = way.Normalize().Mul(min(900, 500+800*c.Float32())).Vec3(0)
	}
	c.runners[i] = r
}

// placeOnFloor returns the origin of a floor cell that a short random walk leads to.
func (c *crowd) placeOnFloor(from mgl32.Vec3) mgl32.Vec3 {
	g := c.matrix.Grid
	cell, found := g.LocateFloor(from).Best()
	for step := 0; found && step < 100; step++ {
		if moves := g.MovesFrom(cell); len(moves) > 0 {
			if cell = moves[c.IntN(len(moves))].To; g.Cells[cell].Medium == grid.Ground {
				from = g.Origin(cell).Add(mgl32.Vec3{2: 1})
			}
		}
	}
	return from
}

func (c *crowd) placeNear(origin mgl32.Vec3) mgl32.Vec3 {
	places := []mgl32.Vec3{c.placeOnFloor(origin), c.placeOnFloor(origin)}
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

// decide fills in whether each viewer is sent each other player, as a server would.
func (c *crowd) decide(sent []bool) {
	for i, p := range c.players {
		c.slots[i] = lookahead.Player{Status: lookahead.Alive, Origin: p.Origin, Velocity: p.Velocity}
		c.interest.SetPose(i, lookahead.Pose{Yaw: p.Yaw, HasYaw: true})
	}
	c.interest.Update(c.slots)
	for i := range sent {
		sent[i] = c.interest.Wants(i/len(c.slots), i%len(c.slots))
	}
}

// look returns how one player looks at another.
func (c *crowd) look(viewer, other *engine.Player) look {
	size := c.matrix.Grid.Player
	return look{viewer.Origin.Add(mgl32.Vec3{2: size.Eye}), other.Body(size)}
}

// stockClient has a ping of 50 ms.
var stockClient = simulate.FogConfig{Ping: pings[0]}.Client()
