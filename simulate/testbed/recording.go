package testbed

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/simulate"
)

// A recording is the part of a match that the phones act out. Its methods take
// times from the match's start.
type recording struct {
	*simulate.Match
	start, length time.Duration
}

func newRecording(m *simulate.Match, most time.Duration) (*recording, error) {
	t := m.Trace
	r := &recording{m, t.Start(), t.End() - t.Start()}
	if most > 0 {
		r.length = min(r.length, most)
	}
	switch {
	case t.Players > MaxPlayers:
		return nil, fmt.Errorf("%s: it has a player %d, and the testbed takes players 0 to %d", t.Name, t.Players-1, MaxPlayers-1)
	case r.length > MaxLength:
		return nil, fmt.Errorf("%s: it lasts %v, and the testbed replays at most %v: choose a shorter duration", t.Name, r.length, MaxLength)
	}
	return r, nil
}

// sample returns nil while the player is not in the match.
func (r *recording) sample(player int, t time.Duration) *simulate.Sample {
	return r.At(player, r.start+t)
}

func (r *recording) sees(viewer *simulate.Sample, other int, t time.Duration) bool {
	return r.Sight(viewer, other, r.start+t) != simulate.Hidden
}

// state returns a player's motion between two rows, if they are in the match. Its Time is when that was true.
func (r *recording) state(player int, t time.Duration) (s state, present bool) {
	from := r.sample(player, t)
	if from == nil {
		return s, false
	}
	row := *from.Row
	s.player, s.alive, s.Time = player, row.Alive, t
	if to := r.At(player, from.Until); continues(from, to) {
		share := float32(r.start+t-from.Time) / float32(to.Time-from.Time)
		row.Origin, row.Velocity = vec.Lerp(row.Origin, to.Origin, share), vec.Lerp(row.Velocity, to.Velocity, share)
		row.Yaw += float32(share * turn(row.Yaw, to.Yaw))
	} else if to != nil && from.Alive && to.Teleported {
		// The trace lacks the last steps into the teleporter. A guess at them could miss it, and
		// the player would then seem to teleport from outside it. So the row stands, with its own time.
		s.Time = from.Time - r.start
	}
	if s.Pose = (client.Pose{Position: row.Origin, Angles: mgl32.Vec3{1: turn(0, row.Yaw)}}); row.Alive {
		s.Velocity = row.Velocity
	}
	return s, true
}

// continues reports whether a player moved smoothly from one sample to the next.
func continues(from, to *simulate.Sample) bool {
	return to != nil && from.Until == to.Time && from.Alive && to.Alive && !to.Teleported
}

// facing returns the opponent in view who is nearest to a player's line of fire,
// or nobody. Only they are the target of a shot or the witness of a move, so
// that each action is measured once.
func (r *recording) facing(me *simulate.Sample) int {
	target, least := nobody, math.Inf(1)
	for player := range r.Trace.Players {
		if r.Sight(me, player, me.Time) == simulate.Hidden {
			continue
		}
		if other := r.At(player, me.Time); other != nil && !simulate.Teammates(me, other) {
			to := other.Origin.Sub(me.Origin)
			bearing := mgl32.RadToDeg(float32(math.Atan2(float64(to[1]), float64(to[0]))))
			if off := math.Abs(float64(turn(me.Yaw, bearing))); off < least {
				target, least = player, off
			}
		}
	}
	return target
}

// turn returns the degrees from one direction to another, the short way round.
func turn(from, to float32) float32 { return float32(math.Remainder(float64(to-from), 360)) }

func distance(a, b mgl32.Vec3) float64 {
	d := a.Sub(b)
	return math.Sqrt(float64(vec.Dot(d, d)))
}

// usesTeleporter reports whether a personal teleporter takes a player to a spawn point between two
// times. A server knows who holds one, but a trace shows that only when it is used.
func (r *recording) usesTeleporter(player int, from, to time.Duration) bool {
	const thrown = 64 // how far a player gets from the spawn point before the next frame
	before := r.sample(player, from)
	for t := from + FrameTime; t < to+FrameTime; t += FrameTime {
		after := r.sample(player, t)
		if before != nil && after != nil && before.Time != after.Time && before.Alive && after.Teleported &&
			slices.ContainsFunc(r.Matrix.Grid.Spawns, func(s grid.Spawn) bool { return s.Origin.Sub(after.Origin).Len() < thrown }) {
			return true
		}
		before = after
	}
	return false
}
