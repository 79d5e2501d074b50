package viewer

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// MaxRows is the most rows of a trace that a page can play: over two hours of 64
// players.
const MaxRows = 5_000_000

// match is a trace, and what a sleep policy and fog of war made of it. Times are in milliseconds from
// the trace's start, and -1 stands for none.
type match struct {
	Summary string `json:"summary"`
	Saved   string `json:"saved"` // the share of the time that radios slept
	// Recorded is false if the trace has no sight columns, so that the matrix stands
	// in for the truth.
	Recorded bool      `json:"recorded"`
	Reasons  []string  `json:"reasons"`
	Players  []int     `json:"players"`
	Frames   []frame   `json:"frames"`
	Sleeps   []sleep   `json:"sleeps"`
	Errors   []mistake `json:"errors"` // in order of time

	Fog        []fog        `json:"fog"` // for each replay
	FogAnswers []*fogAnswer `json:"fogAnswers"`
}

type frame struct {
	Time   int32 `json:"time"`
	Closed []int `json:"closed"` // doors
	Rows   []row `json:"rows"`
}

// row is one player in a frame. As an array it is a third of the size.
type row [rowFields]int32

const (
	rowPlayer = iota
	rowX
	rowY
	rowZ
	rowYaw
	rowCell
	rowAlive
	rowSleep    // in Sleeps
	rowReason   // in Reasons: why the player is awake
	rowOpponent // whom the reason names

	// The rest are set if it names one. First, what the planner knew of that opponent:

	rowRespawns // 1 if it took them for dead, so that the threat is their respawning
	rowThreatIn // how soon they may meet
	rowAge      // how old its news of them was

	// Then, what was true in the time that mattered:

	rowMetBy     // that opponent if the two met, or else the first other opponent who did
	rowHiddenFor // how long that took, or the whole time if nobody did
	rowSight     // the simulate.Sight that the two then had

	rowFields
)

const none = -1

type sleep struct {
	Player int   `json:"player"`
	Start  int32 `json:"start"`
	End    int32 `json:"end"`
	Error  int   `json:"error"` // in Errors
}

// mistake is an error: a sleeper's first sight of an opponent, or an enemy who was in a
// player's sight while fog withheld them.
type mistake struct {
	Time     int32  `json:"time"`
	Decided  int32  `json:"decided"`
	Player   int    `json:"player"`
	By       int    `json:"by"`
	Cause    string `json:"cause"`
	Sentence string `json:"sentence"`

	sleep int
}

// AddMatch works out every decision of a match, for the page to play: those of a sleep
// policy, and those of fog of war under each of some configs. The page opens with the first.
func (p *Page) AddMatch(ctx context.Context, m *simulate.Match, config simulate.Config, fogs []simulate.FogConfig) error {
	rows := 0
	for _, f := range m.Trace.Frames {
		rows += len(f.Rows)
	}
	if rows > MaxRows {
		return fmt.Errorf("%s: %d rows are more than the %d that a page can play: cut the trace", m.Trace.Name, rows, MaxRows)
	}
	p.model.Match = &match{
		Recorded: m.Trace.Has.Sight(), Reasons: []string{undecided}, Sleeps: []sleep{}, Errors: []mistake{},
		Fog: make([]fog, len(fogs)), FogAnswers: fogAnswers(),
	}
	runs, ctx := errgroup.WithContext(ctx)
	runs.Go(func() error { return (&recorder{match: p.model.Match, replayed: m, config: config}).run(ctx) })
	for i, fogConfig := range fogs {
		runs.Go(func() (err error) {
			p.model.Match.Fog[i], err = replayFog(ctx, m, fogConfig)
			return err
		})
	}
	return runs.Wait()
}

// recorder fills in a match, whose frames and rows are parallel to the trace's.
type recorder struct {
	*match
	replayed      *simulate.Match
	config        simulate.Config
	shortestSleep time.Duration
}

// run fills in the frames, and what the policy decided in them.
func (r *recorder) run(ctx context.Context) error {
	m, config := r.replayed, r.config
	if err := config.Validate(); err != nil {
		return err
	}
	r.shortestSleep = slices.Min(config.Sleeps)
	r.addFrames()
	if config.Clairvoyant {
		r.addForesight()
	}
	config.OnDecision = r.addDecision
	result, err := m.Run(ctx, config)
	if err != nil {
		return err
	}
	for _, s := range result.Sleeps {
		r.addSleep(s)
	}
	slices.SortStableFunc(r.Errors, func(a, b mistake) int { return cmp.Compare(a.Time, b.Time) })
	for i, e := range r.Errors {
		r.Sleeps[e.sleep].Error = i
	}
	r.Saved = say.Percent(result.Saved())
	r.Summary = fmt.Sprintf("%s, under the %s policy on the %s link: %s saved, %.2f%% strict accuracy.",
		filepath.Base(m.Trace.Name), config.PolicyName(), config.Link.Name, r.Saved, 100*result.StrictAccuracy())
	return nil
}

func (r *recorder) millis(t time.Duration) int32 { return inMillis(t - r.replayed.Trace.Start()) }

func (r *recorder) addFrames() {
	m, players := r.replayed, map[int]bool{}
	for _, from := range m.Trace.Frames {
		to := frame{Time: r.millis(from.Time), Closed: []int{}, Rows: make([]row, len(from.Rows))}
		for door := range min(len(m.Matrix.Doors), trace.MaskBits) {
			if from.ClosedDoors>>door&1 != 0 {
				to.Closed = append(to.Closed, door)
			}
		}
		for i, in := range from.Rows {
			players[in.Player] = true
			out := &to.Rows[i]
			*out = row{
				rowPlayer: int32(in.Player), rowX: whole(in.Origin[0]), rowY: whole(in.Origin[1]), rowZ: whole(in.Origin[2]),
				rowYaw: whole(in.Yaw), rowCell: none, rowSleep: none, rowOpponent: none,
			}
			if cell, found := m.Matrix.Grid.NearestEye(in.Origin); found {
				out[rowCell] = int32(cell)
			}
			if in.Alive {
				out[rowAlive] = 1
			}
		}
		r.Frames = append(r.Frames, to)
	}
	r.Players = slices.Sorted(maps.Keys(players))
}

// rows yields a player's rows, and their times, from start until just before end.
func (r *recorder) rows(player int, start, end time.Duration) iter.Seq2[time.Duration, *row] {
	return func(yield func(time.Duration, *row) bool) {
		frames := r.replayed.Trace.Frames
		first, _ := slices.BinarySearchFunc(frames, start, func(f trace.Frame, t time.Duration) int { return cmp.Compare(f.Time, t) })
		for i := first; i < len(frames) && frames[i].Time < end; i++ {
			rows := r.Frames[i].Rows
			at, found := slices.BinarySearchFunc(rows, player, func(r row, player int) int { return int(r[rowPlayer]) - player })
			if found && !yield(frames[i].Time, &rows[at]) {
				return
			}
		}
	}
}

// addSleep marks a sleep's rows, and those round it on which the player was awake
// for a reason that the planner does not know.
func (r *recorder) addSleep(s simulate.Sleep) {
	because := func(reason string, start, end time.Duration) {
		for _, row := range r.rows(s.Player, start, end) {
			r.setReason(row, reason, none)
		}
	}
	because(commandLate, s.Decided, s.Start)
	if r.config.Clairvoyant {
		because(justWoken, s.End, s.End+r.config.MinAwake)
	}
	if s.WokeToFire {
		for _, row := range r.rows(s.Player, s.End, s.Decided+s.Length) {
			if r.Reasons[row[rowReason]] == undecided { // until the server hears of it
				r.setReason(row, wokeToFire, none)
			}
		}
	}
	if s.End == s.Start {
		return
	}
	end := s.End
	if s.Seen {
		end = max(end, s.SeenAt+1) // the row on which a player wakes may be the error
		r.Errors = append(r.Errors, mistake{r.millis(s.SeenAt), r.millis(s.Decided), s.Player, s.SeenBy, s.Cause.String(), r.explainError(s), len(r.Sleeps)})
	}
	for _, row := range r.rows(s.Player, s.Start, end) {
		row[rowSleep] = int32(len(r.Sleeps))
	}
	r.Sleeps = append(r.Sleeps, sleep{s.Player, r.millis(s.Start), r.millis(s.End), none})
}
