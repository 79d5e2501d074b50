package simulate

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead"
)

// DefaultSnapshots is how many updates a second a Quake III server sends, unless it is told otherwise.
const DefaultSnapshots = 20

// clientFrame is how long one of a replayed client's moves lasts: it draws 60 frames a second.
const clientFrame = 17 * time.Millisecond

// FogConfig describes one replay under fog of war.
type FogConfig struct {
	Ping      time.Duration // of every client
	Snapshots int           // a second; 0 stands for DefaultSnapshots
	Hindsight bool          // decide as an engine with the hook does
	// Movement, if it is not zero, replaces the matrix's.
	Movement grid.Movement
	// OnPair, if set, is called for each living viewer and each other living player, in
	// order of frame.
	OnPair func(FogPair)
}

// Client returns the connection of a stock Quake III client under the config.
func (c FogConfig) Client() lookahead.Client {
	client := lookahead.ClientFor(c.Ping, cmp.Or(c.Snapshots, DefaultSnapshots))
	if client.LongestMove = clientFrame; c.Hindsight {
		return client.WithHindsight()
	}
	return client
}

// Validate returns what is wrong with c.
func (c FogConfig) Validate() error {
	switch {
	case c.Ping < 0 || c.Ping > time.Second:
		return fmt.Errorf("the ping is %v: it must be from 0 to 1s", c.Ping)
	case c.Snapshots < 0 || c.Snapshots > 1000:
		return fmt.Errorf("there are %d snapshots a second: give from 1 to 1000", c.Snapshots)
	case c.Movement == grid.Movement{}:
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
