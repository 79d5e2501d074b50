package testbed

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/client"
)

// The testbed's game has six messages. Each is a byte for its kind and then
// little-endian fields. Times are milliseconds on the sender's clock.
const (
	kindState   byte = iota // a player's motion, from their phone and passed on by the server
	kindAwake               // the server's time, in each frame without a sleep command
	kindSleep               // a sleep command
	kindDozing              // a phone's last word before its radio goes off
	kindShot                // from the shooter, passed on to the target and onlookers
	kindOutcome             // from the target, passed on to the shooter
)

// wellFormed reports whether a message has a kind and that kind's size, which
// the decoders rely on.
func wellFormed(message []byte) bool {
	sizes := [...]int{kindState: 27, kindAwake: 5, kindSleep: 15, kindDozing: 1, kindShot: 7, kindOutcome: 7}
	return len(message) > 0 && int(message[0]) < len(sizes) && len(message) == sizes[message[0]]
}

var order = binary.LittleEndian

const degreesPerStep = 360.0 / (1 << 16)

// A state is one player at one time.
type state struct {
	client.Motion
	player int
	alive  bool
}

func (s state) appendTo(b []byte) []byte {
	var alive byte
	if s.alive {
		alive = 1
	}
	b = appendTime(append(b, kindState, byte(s.player), alive), s.Time)
	for axis := range 3 {
		b = order.AppendUint32(b, math.Float32bits(s.Position[axis]))
		b = order.AppendUint16(b, uint16(int16(mgl32.Clamp(s.Velocity[axis], math.MinInt16, math.MaxInt16))))
	}
	return order.AppendUint16(b, uint16(int32(s.Angles[1]/degreesPerStep)))
}

func decodeState(b []byte) state {
	s := state{player: int(b[1]), alive: b[2] == 1}
	s.Time = decodeTime(b[3:])
	for axis := range 3 {
		s.Position[axis] = math.Float32frombits(order.Uint32(b[7+6*axis:]))
		s.Velocity[axis] = float32(int16(order.Uint16(b[11+6*axis:])))
	}
	s.Angles[1] = float32(int16(order.Uint16(b[25:]))) * degreesPerStep
	return s
}

func appendUpdate(b []byte, u client.Update) []byte {
	if u.Sleep <= 0 {
		return appendTime(append(b, kindAwake), u.Sent)
	}
	b = order.AppendUint16(appendTime(append(b, kindSleep), u.Sent), uint16(u.Sleep.Milliseconds()))
	// Received is rounded up and the rest down, so that rounding never lengthens a sleep.
	return appendTime(appendTime(b, u.Stamp), u.Received+time.Millisecond-1)
}

func decodeUpdate(b []byte) client.Update {
	u := client.Update{Sent: decodeTime(b[1:])}
	if b[0] == kindSleep {
		u.Sleep = time.Duration(order.Uint16(b[5:])) * time.Millisecond
		u.Stamp, u.Received = decodeTime(b[7:]), decodeTime(b[11:])
	}
	return u
}

// nobody is the target of a shot fired with no opponent in view.
const nobody = math.MaxUint8

// A shot is the body of both a shot and its outcome.
type shot struct {
	shooter, target int
	id              client.ActionID
}

func (s shot) appendTo(b []byte, kind byte) []byte {
	return order.AppendUint32(append(b, kind, byte(s.shooter), byte(s.target)), uint32(s.id))
}

func decodeShot(b []byte) shot {
	return shot{int(b[1]), int(b[2]), client.ActionID(order.Uint32(b[3:]))}
}

func appendTime(b []byte, t time.Duration) []byte {
	return order.AppendUint32(b, uint32(t.Milliseconds()))
}

func decodeTime(b []byte) time.Duration { return time.Duration(order.Uint32(b)) * time.Millisecond }
