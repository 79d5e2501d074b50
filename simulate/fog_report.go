package simulate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/lookahead"
)

// A FogReport is what fog of war would do in some matches, which it pools.
type FogReport struct {
	Pings []FogFigures `json:"pings"`
	// Notes are sentences on what the matches lack, and how that bears on the figures.
	Notes []string `json:"notes,omitempty"`
}

// FogFigures are the totals at one ping.
type FogFigures struct {
	Ping      float64 `json:"ping_ms"`
	Snapshots int     `json:"snapshots"` // a second
	Hindsight bool    `json:"hindsight"`
	FogTotals
	Share     float64    `json:"withheld_share"`
	FirstLate []LatePair `json:"first_late,omitempty"`
}

// mostListed is how many late players a report names for each ping.
const mostListed = 5

// A LatePair is a player who was in a viewer's sight, but withheld.
type LatePair struct {
	Trace  string     `json:"trace"`
	Time   int64      `json:"time_ms"`
	Viewer int        `json:"viewer"`
	Other  int        `json:"other"`
	From   mgl32.Vec3 `json:"viewer_origin"`
	To     mgl32.Vec3 `json:"other_origin"`
}

// NewFogReport replays every match under every config, side by side. It ignores their OnPair.
func NewFogReport(ctx context.Context, matches []*Match, configs ...FogConfig) (FogReport, error) {
	r := FogReport{Pings: make([]FogFigures, len(configs))}
	for _, m := range matches {
		if err := m.Matrix.CheckProof(); err != nil {
			return r, fmt.Errorf("there can be no fog, as the matrix of %s is %w", m.Matrix.MapName, err)
		}
		r.noteGaps(m)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallel.Threads(0))
	for i, config := range configs {
		if c := config.Client(); c.Latency+c.Prediction > lookahead.DefaultMaxLag {
			r.note("A ping of %v is more lag than fog allows for by default, so such a client can see others late.", config.Ping)
		}
		group.Go(func() error { return r.Pings[i].replay(ctx, matches, config) })
	}
	err := group.Wait()
	return r, err
}

func (f *FogFigures) replay(ctx context.Context, matches []*Match, c FogConfig) error {
	for _, m := range matches {
		c.OnPair = func(p FogPair) {
			if frame := &m.Trace.Frames[p.Frame]; p.State == Late && len(f.FirstLate) < mostListed {
				f.FirstLate = append(f.FirstLate,
					LatePair{m.Trace.Name, frame.Time.Milliseconds(), p.Viewer, p.Other, frame.Row(p.Viewer).Origin, frame.Row(p.Other).Origin})
			}
		}
		totals, err := m.Fog(ctx, c)
		if err != nil {
			return err
		}
		f.Add(totals)
	}
	f.Snapshots, f.Hindsight = cmp.Or(c.Snapshots, DefaultSnapshots), c.Hindsight
	f.Ping, f.Share = float64(c.Ping)/float64(time.Millisecond), f.WithheldShare()
	return nil
}

func (r *FogReport) noteGaps(m *Match) {
	name, has := m.Trace.Name, m.Trace.Has
	if !has.Sight() {
		r.note("%s has no sees_eye or sees_body, so it cannot show that anybody is late.", name)
	}
	if !has.InPVS {
		r.note("%s has no in_pvs, so its unseen enemies include those whom the engine would not send anyway.", name)
	}
	if !has.Gun || !has.Yaw || !has.Pitch {
		r.note("%s lacks gun, yaw or pitch. A server that gives them all withholds more.", name)
	}
}

func (r *FogReport) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}
