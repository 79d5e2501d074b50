package simulate

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// Fog replays the match under fog of war. Each frame of the trace is taken as what is on
// the clients' screens. The server has decided on it from an earlier position of the
// viewer: see [Match.Heard]. Several replays may run at once.
func (m *Match) Fog(ctx context.Context, c FogConfig) (totals FogTotals, err error) {
	if err := c.Validate(); err != nil {
		return totals, err
	}
	r := fogReplay{Match: m, FogConfig: c, client: c.Client()}
	// If rows come more often than snapshots, servers take turns at them.
	const mostServers = 8
	servers := make([]fogServer, min((r.client.Interval+m.period-1)/m.period, mostServers))
	for i := range servers {
		servers[i].Interest = lookahead.NewInterest(m.Matrix)
		servers[i].Movement = cmp.Or(c.Movement, m.Matrix.Movement)
	}
	for n := range m.Trace.Frames {
		if err := ctx.Err(); err != nil {
			return totals, err
		}
		r.decide(&servers[n%len(servers)], n)
		r.judge(n, &totals)
	}
	return totals, nil
}

// Heard returns the sample that a server has of a viewer, when the row of a frame is on the
// viewer's own screen. That is the oldest within the client's prediction. But the server
// itself respawns and teleports players, so it is no older than the last such move.
func (m *Match) Heard(player, frame int, client lookahead.Client) *Sample {
	now := m.Trace.Frames[frame].Time
	heard := m.At(player, now)
	for !heard.Teleported {
		earlier := m.At(player, heard.Time-1)
		if earlier == nil || !earlier.Alive || now-earlier.Time > client.Prediction {
			break
		}
		heard = earlier
	}
	return heard
}

// A fogServer gives each player two slots. The even one is the player as a viewer, and the
// odd one is the player as others see them, which is a later row.
type fogServer struct {
	*lookahead.Interest
	updated time.Duration // when it last was
}

type fogReplay struct {
	*Match
	FogConfig
	client  lookahead.Client
	slots   []lookahead.Player
	reasons []lookahead.FogReason // for each pair of the frame's rows
}

// decide gives a server the snapshot before a frame, since fog remembers that, and then the
// frame's own.
func (r *fogReplay) decide(s *fogServer, n int) {
	frame := &r.Trace.Frames[n]
	s.SetClosedDoors(doorSet(frame.ClosedDoors))
	if frame.Time-r.client.Interval != s.updated {
		r.update(s, n, r.client.Interval)
	}
	r.update(s, n, 0)
	r.reasons = r.reasons[:0]
	for i := range frame.Rows {
		for j := range frame.Rows {
			r.reasons = append(r.reasons, s.Why(2*frame.Rows[i].Player, 2*frame.Rows[j].Player+1))
		}
	}
}

// update gives a server the players of a frame, as they were some time before it.
func (r *fogReplay) update(s *fogServer, n int, before time.Duration) {
	frame, client := &r.Trace.Frames[n], r.client
	client.Interval, s.updated = frame.Time-before-s.updated, frame.Time-before
	r.slots = append(r.slots[:0], make([]lookahead.Player, 2*r.Trace.Players)...)
	describe := func(slot int, sample *Sample, client lookahead.Client) {
		row, teleportBit := r.earlier(sample, before)
		if row.Alive {
			r.slots[slot] = Player(&row, 0)
		}
		s.SetClient(slot, client)
		s.SetPose(slot, lookahead.Pose{
			Gun: row.Gun, Yaw: row.Yaw, HasYaw: r.Trace.Has.Yaw, Pitch: row.Pitch, HasPitch: r.Trace.Has.Pitch, TeleportBit: teleportBit,
			Layer: slot % 2,
		})
	}
	for i := range frame.Rows {
		if row := &frame.Rows[i]; row.Alive {
			describe(2*row.Player, r.Heard(row.Player, n, client), client)
			describe(2*row.Player+1, r.At(row.Player, frame.Time), lookahead.Client{Skipped: true})
		}
	}
	s.Update(r.slots)
}

// earlier returns a player's row as it was some time before a sample. Between two rows they
// are put on the line that joins them, unless they teleported.
func (m *Match) earlier(sample *Sample, by time.Duration) (row trace.Row, teleportBit bool) {
	then := sample.Time - by
	from := cmp.Or(m.At(sample.Player, then), sample)
	row = *from.Row
	if then > from.Time {
		if to := m.At(row.Player, from.Until); to != nil && !to.Teleported {
			share := float32(then-from.Time) / float32(to.Time-from.Time)
			turn := func(from, to float32) float32 { return share * float32(math.Remainder(float64(to-from), 360)) }
			row.Origin = row.Origin.Add(to.Origin.Sub(row.Origin).Mul(share))
			row.Yaw, row.Pitch = row.Yaw+turn(row.Yaw, to.Yaw), row.Pitch+turn(row.Pitch, to.Pitch)
		}
	}
	return row, from.teleportBit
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
