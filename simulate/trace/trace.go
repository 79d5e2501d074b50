// Package trace reads and writes recorded matches: where each player was, and
// whom they could see, a few times a second.
package trace

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Limits on a trace, far above any real match.
const (
	MaxPlayers = 4096
	MaxLength  = 7 * 24 * time.Hour
	MaxTime    = 4.5e12 * time.Millisecond // room for Unix times; differences still fit a Duration
)

// MaskBits is how many players or doors a column of bits can name.
const MaskBits = 64

// MaxGap is how long a player can have no row and still be in the match.
const MaxGap = time.Second

// A Row is one player at one time.
type Row struct {
	Player           int // below Trace.Players
	Origin, Velocity mgl32.Vec3
	Yaw, Pitch       float32 // degrees; a positive pitch is down
	Team             int32   // 0 is none
	Alive, OnGround  bool
	Teleported       bool // this is the first row after a teleport or respawn
	Firing           bool
	// Bit p is set for a clear line to player p: from eye to eye, or from
	// either's eye to any part of the other.
	SeesEye, SeesBody uint64
	// Bit p is set if the stock engine would send player p to this one, and if
	// fog of war lets p through.
	InPVS, Sent uint64
	Gun         float32 // how far the player's weapon reaches from their origin; 0 if not known
}

// A Frame holds the rows of one time, in order of player. Players who have not
// joined, or have left, have no row.
type Frame struct {
	Time        time.Duration
	Rows        []Row
	ClosedDoors uint64 // bit d is set while the matrix's door d is shut
}

// A Trace is a match. It has at least one frame, and their times rise.
type Trace struct {
	Name    string
	Frames  []Frame
	Players int // the highest player number, plus one
	Has     Recorded
}

// Recorded says which optional columns the file had. Without them, velocities
// and teleports come from earlier positions, yaw follows velocity, and everyone
// is alive, on the ground and holding fire. One sight column stands in for the
// other; with neither, the rows' masks are empty.
type Recorded struct {
	Velocity, Yaw, Alive, OnGround, Teleported, Firing, SeesEye, SeesBody, Team, ClosedDoors, InPVS, Sent, Gun, Pitch bool
}

// Sight reports whether the rows' SeesEye and SeesBody mean anything.
func (r Recorded) Sight() bool { return r.SeesEye || r.SeesBody }

// Period returns the usual time from a player's row to their next, or 100 ms
// if nobody has two.
func (t *Trace) Period() time.Duration {
	const enough = 1000
	var gaps []time.Duration
	last := make([]*Frame, t.Players)
	for i := 0; i < len(t.Frames) && len(gaps) < enough; i++ {
		frame := &t.Frames[i]
		for _, row := range frame.Rows {
			if before := last[row.Player]; before != nil {
				gaps = append(gaps, frame.Time-before.Time)
			}
			last[row.Player] = frame
		}
	}
	if len(gaps) == 0 {
		return 100 * time.Millisecond
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/2]
}

// Start returns the time of the first frame.
func (t *Trace) Start() time.Duration { return t.Frames[0].Time }

// End returns the time at which a frame after the last would be due.
func (t *Trace) End() time.Duration { return t.Frames[len(t.Frames)-1].Time + t.Period() }

// Row returns a player's row, or nil if the frame has none.
func (f *Frame) Row(player int) *Row {
	i, found := slices.BinarySearchFunc(f.Rows, player, func(r Row, player int) int { return r.Player - player })
	if !found {
		return nil
	}
	return &f.Rows[i]
}
