package simulate

import (
	"context"
	"fmt"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// SnapshotTime is how long a Quake III client shows each of the server's updates.
const SnapshotTime = 50 * time.Millisecond

// FogConfig describes one replay under fog of war.
type FogConfig struct {
	Ping time.Duration // of every client
	// Movement, if it is not zero, replaces the matrix's.
	Movement grid.Movement
	// OnPair, if set, is called for each living viewer and each other living player, in
	// order of frame.
	OnPair func(FogPair)
}

// Client returns the connection of a stock Quake III client with the config's ping. It
// runs its own player ahead by the ping, and by the snapshot that it keeps in hand.
func (c FogConfig) Client() lookahead.Client {
	return lookahead.Client{Latency: SnapshotTime, Prediction: c.Ping + SnapshotTime}
}

// Validate returns what is wrong with c.
func (c FogConfig) Validate() error {
	if c.Ping < 0 || c.Ping > time.Second {
		return fmt.Errorf("the ping is %v: it must be from 0 to 1s", c.Ping)
	}
	if c.Movement == (grid.Movement{}) {
		return nil
	}
	return c.Movement.Validate()
}

// A FogPair is what fog did with one player on another's screen.
type FogPair struct {
	Frame         int // an index into the trace's Frames
	Viewer, Other int
	State         FogState
	Reason        lookahead.FogReason
}

// FogState is whether a player was in sight, and whether they were sent.
type FogState uint8

// The states.
const (
	InSight    FogState = iota // and sent
	SentUnseen                 // a wall hack would show them
	Withheld                   // and out of sight
	Late                       // in sight, but withheld
)

// FogTotals count pairs of a living viewer and a living enemy, at each of a trace's times.
type FogTotals struct {
	InSight int `json:"in_sight"` // with the late
	Late    int `json:"late"`
	// Unseen are the enemies out of sight whom the engine would send. If the trace has no
	// in_pvs column, that is taken to be all of them.
	Unseen   int `json:"unseen"`
	Withheld int `json:"withheld"` // of the unseen
}

// Add pools other into t.
func (t *FogTotals) Add(other FogTotals) {
	*t = FogTotals{t.InSight + other.InSight, t.Late + other.Late, t.Unseen + other.Unseen, t.Withheld + other.Withheld}
}

// WithheldShare returns the share of the unseen enemies that fog withheld.
func (t FogTotals) WithheldShare() float64 { return float64(t.Withheld) / float64(max(t.Unseen, 1)) }

// Count adds one pair to the totals. inPVS says that the engine would send it.
func (t *FogTotals) Count(state FogState, inPVS bool) {
	switch {
	case state == InSight:
		t.InSight++
	case state == Late:
		t.InSight, t.Late = t.InSight+1, t.Late+1
	case inPVS && state == Withheld:
		t.Unseen, t.Withheld = t.Unseen+1, t.Withheld+1
	case inPVS:
		t.Unseen++
	}
}

// Fog replays the match under fog of war. Each frame of the trace is taken as what is on
// the clients' screens. The server has decided on it from an earlier position of the
// viewer: see [Match.Heard]. Several replays may run at once.
func (m *Match) Fog(ctx context.Context, c FogConfig) (totals FogTotals, err error) {
	if err := c.Validate(); err != nil {
		return totals, err
	}
	r := fogReplay{Match: m, FogConfig: c, interest: lookahead.NewInterest(m.Matrix)}
	r.interest.Horizon = 0
	if c.Movement != (grid.Movement{}) {
		r.interest.Movement = c.Movement
	}
	for n := range m.Trace.Frames {
		if err := ctx.Err(); err != nil {
			return totals, err
		}
		r.decide(n)
		r.judge(n, &totals)
	}
	return totals, nil
}

// Heard returns the row that a server has of a viewer, when the row of a frame is on the
// viewer's own screen. That is the oldest within the client's prediction. But the server
// itself respawns and teleports players, so it is no older than the last such move.
func (m *Match) Heard(viewer *trace.Row, frame int, client lookahead.Client) *trace.Row {
	frames := m.Trace.Frames
	for n := frame - 1; n >= 0 && frames[frame].Time-frames[n].Time <= client.Prediction && !viewer.Teleported; n-- {
		earlier := frames[n].Row(viewer.Player)
		if earlier == nil || !earlier.Alive {
			break
		}
		viewer = earlier
	}
	return viewer
}

// fogReplay gives each player two slots in its Interest. The even one is the player as a
// viewer, and the odd one is the player as others see them, which is a later row.
type fogReplay struct {
	*Match
	FogConfig
	interest *lookahead.Interest
	slots    []lookahead.Player
	reasons  []lookahead.FogReason // for each pair of the frame's rows
}

func (r *fogReplay) decide(n int) {
	frame, client := &r.Trace.Frames[n], r.Client()
	r.slots = append(r.slots[:0], make([]lookahead.Player, 2*r.Trace.Players)...)
	for i := range frame.Rows {
		if row := &frame.Rows[i]; row.Alive {
			r.slots[2*row.Player], r.slots[2*row.Player+1] = Player(r.Heard(row, n, client), 0), Player(row, 0)
			r.interest.SetClient(2*row.Player, client)
			r.interest.SetPose(2*row.Player+1, lookahead.Pose{Gun: row.Gun, Yaw: row.Yaw, HasYaw: r.Trace.Has.Yaw})
		}
	}
	r.interest.SetClosedDoors(doorSet(frame.ClosedDoors))
	r.interest.Update(r.slots)
	r.reasons = r.reasons[:0]
	for i := range frame.Rows {
		for j := range frame.Rows {
			r.reasons = append(r.reasons, r.interest.Why(2*frame.Rows[i].Player, 2*frame.Rows[j].Player+1))
		}
	}
}

func (r *fogReplay) judge(n int, totals *FogTotals) {
	frame := &r.Trace.Frames[n]
	rows := frame.Rows
	for i := range rows {
		viewer := r.At(rows[i].Player, frame.Time)
		for j := range rows {
			other := &rows[j]
			if i == j || !viewer.Alive || !other.Alive {
				continue
			}
			reason := r.reasons[i*len(rows)+j]
			state := r.Judge(r.Sight(viewer, other.Player, frame.Time), reason.Sent(), r.reasons[j*len(rows)+i].Sent())
			if viewer.Team == 0 || viewer.Team != other.Team {
				totals.Count(state, !r.Trace.Has.InPVS || viewer.InPVS>>other.Player&1 != 0)
			}
			if r.OnPair != nil {
				r.OnPair(FogPair{n, viewer.Player, other.Player, state, reason})
			}
		}
	}
}

// Judge returns the state of one of fog's decisions, given whether the viewer was sent to the
// other in turn.
//
// A trace's glimpse says that one of two players sees some of
// the other, but not which. So it shows that somebody is late only if neither is sent to
// the other. A trace with no sight columns shows nobody late, since the matrix that
// stands in for them says only who may see.
func (m *Match) Judge(sight Sight, sent, sentBack bool) FogState {
	recorded := m.Trace.Has.Sight()
	switch {
	case sent && (sight == EyeToEye || sight == Glimpsed && recorded):
		return InSight
	case sent:
		return SentUnseen
	case recorded && (sight == EyeToEye || sight == Glimpsed && !sentBack):
		return Late
	}
	return Withheld
}
