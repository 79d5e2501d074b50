package main

// #include "bridge.h"
import "C"

import (
	"cmp"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// physics is what the server has said of how its players move. Each setter has a part of
// its own, so that their order does not matter.
type physics struct {
	friction, acceleration, airAcceleration float32
	tricks                                  cTricks
	knowsTricks                             bool
	gravity                                 float32
}

func physicsOf(m *matrix.Matrix) physics {
	game := cmp.Or(m.Movement, grid.QuakeMovement()) // an old file gives none
	return physics{friction: game.Friction, acceleration: game.Acceleration, airAcceleration: game.AirAcceleration, gravity: m.Grid.Player.Gravity}
}

// movement returns the movement of the matrix's game, as the server has changed it.
func (p *physics) movement(game grid.Movement) grid.Movement {
	m := game
	m.Friction, m.Acceleration, m.AirAcceleration = p.friction, p.acceleration, p.airAcceleration
	if m.KeepsHeading = p.knowsTricks || game.KeepsHeading && m == game; p.knowsTricks {
		m.AirControl, m.RampJump, m.DoubleJump = float32(p.tricks.air_control), bool(p.tricks.ramp_jump), float32(p.tricks.double_jump)
	}
	return m
}

// changePhysics makes a change, unless no game could have the result.
func changePhysics(h handle, change func(*physics)) status {
	return use(h, func(m *match) status {
		p := m.physics
		change(&p)
		if !(p.gravity >= 0 && p.gravity <= grid.MaxCoordinate) {
			return fail(badArgument, "gravity is %g: it must be from 0 to %d", p.gravity, grid.MaxCoordinate)
		}
		if err := p.movement(m.matrix.Movement).Validate(); err != nil {
			return fail(badArgument, "%v", err)
		}
		m.physics = p
		return ok
	})
}

//export sightgrid_set_movement
func sightgrid_set_movement(h C.sightgrid_handle, friction, acceleration, airAcceleration C.float) C.sightgrid_status {
	return changePhysics(h, func(p *physics) {
		p.friction, p.acceleration, p.airAcceleration = float32(friction), float32(acceleration), float32(airAcceleration)
	})
}

//export sightgrid_set_tricks
func sightgrid_set_tricks(h C.sightgrid_handle, tricks *C.const_tricks) C.sightgrid_status {
	return changePhysics(h, func(p *physics) {
		if p.knowsTricks = tricks != nil; p.knowsTricks {
			p.tricks = *tricks
		}
	})
}

//export sightgrid_set_gravity
func sightgrid_set_gravity(h C.sightgrid_handle, gravity C.float) C.sightgrid_status {
	return changePhysics(h, func(p *physics) { p.gravity = float32(gravity) })
}
