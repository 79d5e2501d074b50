package viewer

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// fog is what fog of war did in a match, at one ping.
type fog struct {
	Ping    int32  `json:"ping"` // in milliseconds
	Summary string `json:"summary"`
	// Changes has a list for each viewer and enemy. Most answers last for many frames, so it
	// holds two numbers for each change: the frames since the one before, and the new answer's
	// place in [fogAnswers].
	Changes map[int]map[int][]int32 `json:"changes"`
	Late    []mistake               `json:"late"` // in order of time
}

// fogAnswer is what became of an enemy, and why.
type fogAnswer struct {
	State  simulate.FogState `json:"state"`
	Reason string            `json:"reason"`
}

// notAsked is the answer for a frame in which one of the two is dead or absent.
const notAsked = 0

// fogAnswers lists notAsked, and then every reason with every state.
func fogAnswers() []*fogAnswer {
	answers := []*fogAnswer{notAsked: nil}
	for state := range simulate.Late + 1 {
		for reason := range lookahead.FogReasons {
			answers = append(answers, &fogAnswer{state, reason.String()})
		}
	}
	return answers
}

// answerOf returns the place of a pair's answer in [fogAnswers].
func answerOf(p simulate.FogPair) int32 {
	return 1 + int32(p.State)*int32(lookahead.FogReasons) + int32(p.Reason)
}

// history collects the changes of one viewer's answer for one enemy.
type history struct {
	changes []int32
	answer  int32 // the latest
	since   int   // the frame of its change
	until   int   // the frame after the last that had it
}

// add notes the answer for a frame, and reports whether it is new.
func (h *history) add(frame int, answer int32) bool {
	if frame > h.until {
		h.end()
	}
	h.until = frame + 1
	return h.change(frame, answer)
}

// end notes that fog was not asked about the pair after the last frame that was added.
func (h *history) end() { h.change(h.until, notAsked) }

func (h *history) change(frame int, answer int32) bool {
	if answer == h.answer {
		return false
	}
	h.changes, h.answer, h.since = append(h.changes, int32(frame-h.since), answer), answer, frame
	return true
}

// replayFog runs a match under fog at one ping.
func replayFog(ctx context.Context, m *simulate.Match, config simulate.FogConfig) (fog, error) {
	f := fog{Ping: inMillis(config.Ping), Changes: map[int]map[int][]int32{}, Late: []mistake{}}
	histories := make([][]history, m.Trace.Players) // by viewer, and then by enemy
	config.OnPair = func(p simulate.FogPair) {
		frame := &m.Trace.Frames[p.Frame]
		if m.Trace.Has.Team && simulate.Teammates(m.At(p.Viewer, frame.Time), m.At(p.Other, frame.Time)) {
			return
		}
		if histories[p.Viewer] == nil {
			histories[p.Viewer] = make([]history, m.Trace.Players)
		}
		if histories[p.Viewer][p.Other].add(p.Frame, answerOf(p)) && p.State == simulate.Late {
			now := inMillis(frame.Time - m.Trace.Start())
			sentence := fmt.Sprintf("Player %d was in sight of player %d, but fog withheld them. %s", p.Other, p.Viewer, p.Reason)
			f.Late = append(f.Late, mistake{Time: now, Decided: now, Player: p.Viewer, By: p.Other, Sentence: sentence})
		}
	}
	totals, err := m.Fog(ctx, config)
	for viewer, enemies := range histories {
		f.Changes[viewer] = map[int][]int32{}
		for enemy := range enemies {
			if h := &enemies[enemy]; h.changes != nil {
				h.end()
				f.Changes[viewer][enemy] = h.changes
			}
		}
	}
	f.Summary = summariseFog(m, f.Ping, totals)
	return f, err
}

func summariseFog(m *simulate.Match, ping int32, totals simulate.FogTotals) string {
	unseen, late := "unseen enemies", fmt.Sprintf("Of %s sightings, %s came late.", say.Thousands(totals.InSight), say.Thousands(totals.Late))
	if m.Trace.Has.InPVS {
		unseen += " that the engine would send"
	}
	if !m.Trace.Has.Sight() {
		late = "The trace has no sight columns, so the matrix says who is in sight, and nobody can be shown late."
	}
	return fmt.Sprintf("%s, under fog at a ping of %d ms: %s of the %s were withheld. %s",
		filepath.Base(m.Trace.Name), ping, say.Percent(totals.WithheldShare()), unseen, late)
}

// QuickPings returns at how many pings a match can be replayed under fog in about a minute
// of processor time. A replay takes a few microseconds for each pair of players in each frame.
func QuickPings(t *trace.Trace) int {
	const quickPairs = 15_000_000
	pairs := 1
	for _, f := range t.Frames {
		pairs += len(f.Rows) * (len(f.Rows) - 1)
	}
	return quickPairs / pairs
}
