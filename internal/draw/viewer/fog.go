package viewer

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// fog is what fog of war did in a match, in one replay.
type fog struct {
	Ping      int32  `json:"ping"` // in milliseconds
	Hindsight bool   `json:"hindsight"`
	Withheld  string `json:"withheld"` // the share of unseen enemies
	Summary   string `json:"summary"`
	HasTeams  bool   `json:"hasTeams"`
	// Changes has a list for each viewer and other player. Most answers last for many frames, so it
	// holds two numbers for each change: the frames since the one before, and the new answer's
	// place in [fogAnswers].
	Changes map[int]map[int][]int32 `json:"changes"`
	Late    []mistake               `json:"late"` // in order of time
}

// fogAnswer is what became of another player, and why.
type fogAnswer struct {
	State  simulate.FogState `json:"state"`
	Reason string            `json:"reason"`
}

// notAsked is the answer for a frame in which one of the two is dead or absent.
const notAsked = 0

// teammate is one more state, which the page keeps apart from those of an enemy.
const teammate = simulate.Late + 1

// fogAnswers lists notAsked, and then every reason with every state.
func fogAnswers() []*fogAnswer {
	answers := []*fogAnswer{notAsked: nil}
	for state := range teammate + 1 {
		for reason := range lookahead.FogReasons {
			answers = append(answers, &fogAnswer{state, explainFog(state, reason)})
		}
	}
	return answers
}

// explainFog puts fog's reason beside the truth. Fog itself cannot tell an enemy in plain
// sight from one whom it merely failed to prove hidden.
func explainFog(state simulate.FogState, reason lookahead.FogReason) string {
	switch state {
	case simulate.InSight:
		return "They can be seen, so fog must send them."
	case simulate.Late:
		return "Fog's reason was wrong: " + reason.String()
	case teammate:
		return "Teammates are always sent."
	default:
		return reason.String()
	}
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

// replayFog runs a match under fog.
func replayFog(ctx context.Context, m *simulate.Match, config simulate.FogConfig) (fog, error) {
	f := fog{Ping: inMillis(config.Ping), Hindsight: config.Hindsight, Changes: map[int]map[int][]int32{}, Late: []mistake{}}
	histories := make([][]history, m.Trace.Players) // by viewer, and then by enemy
	config.OnPair = func(p simulate.FogPair) {
		frame := &m.Trace.Frames[p.Frame]
		if m.Trace.Has.Team && simulate.Teammates(m.At(p.Viewer, frame.Time), m.At(p.Other, frame.Time)) {
			p.State, f.HasTeams = teammate, true
		}
		if histories[p.Viewer] == nil {
			histories[p.Viewer] = make([]history, m.Trace.Players)
		}
		if histories[p.Viewer][p.Other].add(p.Frame, answerOf(p)) && p.State == simulate.Late {
			now := inMillis(frame.Time - m.Trace.Start())
			sentence := fmt.Sprintf("Player %d was in sight of player %d, but fog withheld them. %s", p.Other, p.Viewer, explainFog(p.State, p.Reason))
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
	f.Withheld, f.Summary = say.Percent(totals.WithheldShare()), summariseFog(m, config, totals)
	return f, err
}

func summariseFog(m *simulate.Match, config simulate.FogConfig, totals simulate.FogTotals) string {
	unseen, late := "unseen enemies", fmt.Sprintf("Of %s sightings, %s came late.", say.Thousands(totals.InSight), say.Thousands(totals.Late))
	if m.Trace.Has.InPVS {
		unseen += " that the engine would send"
	}
	if !m.Trace.Has.Sight() {
		late = "The trace has no sight columns, so the matrix says who is in sight, and nobody can be shown late."
	}
	hindsight := "without hindsight, as the module decides"
	if config.Hindsight {
		hindsight = "with hindsight, as an engine with the hook decides"
	}
	return fmt.Sprintf("%s, under fog %s, at %d snapshots a second and a ping of %d ms: %s of the %s were withheld. %s",
		filepath.Base(m.Trace.Name), hindsight, cmp.Or(config.Snapshots, simulate.DefaultSnapshots), inMillis(config.Ping), say.Percent(totals.WithheldShare()), unseen, late)
}

// QuickPings returns at how many pings a match can be replayed under fog, with and without
// hindsight, in about a minute of processor time. A replay takes a few microseconds for each pair of players in each frame.
func QuickPings(t *trace.Trace) int {
	const quickPairs = 15_000_000
	pairs := 1
	for _, f := range t.Frames {
		pairs += len(f.Rows) * (len(f.Rows) - 1)
	}
	return quickPairs / (2 * pairs)
}
