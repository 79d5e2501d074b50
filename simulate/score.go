package simulate

import (
	"io"
	"time"

	"github.com/sightgrid/sightgrid/internal/table"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// Score judges the sleeps that a server really gave in the match, as Run judges its own. They are
// CSV, as [Result.WriteDecisions] writes it, and errors call them name. Each is taken to
// begin at once and to run its course. Of config, only IgnoreTeammates and Radio matter.
func (m *Match) Score(name string, decisions io.Reader, config Config) (Result, error) {
	sleeps, err := m.readDecisions(name, decisions)
	if err != nil {
		return Result{}, err
	}
	config.Link = Omniscient()
	r := replay{Match: m, config: config, phones: newPhones(len(m.tracks), config), recorded: true}
	for i, frame := range m.Trace.Frames {
		for ; len(sleeps) > 0 && sleeps[0].Decided < frame.Time; sleeps = sleeps[1:] {
			r.begin(sleeps[0])
		}
		r.play(i)
	}
	for _, sleep := range sleeps {
		r.begin(sleep)
	}
	return r.result(), nil
}

// begin starts a recorded sleep. The player's last one must have ended, perhaps because they woke early.
func (r *replay) begin(sleep Sleep) {
	p := &r.phones[sleep.Player]
	if p.sleep != nil {
		p.sleep.End = min(p.sleep.End, sleep.Start)
	}
	p.sleep, r.sleeps = &sleep, append(r.sleeps, &sleep)
}

func (m *Match) readDecisions(name string, decisions io.Reader) (sleeps []Sleep, err error) {
	const colTime, colPlayer, colLength = 0, 1, 2
	in, err := table.NewReader(name, decisions, table.Schema{Columns: []table.Column{{Name: "time_ms"}, {Name: "player"}, {Name: "sleep_ms"}}})
	if err != nil {
		return nil, err
	}
	duration := func(column int) time.Duration {
		limit := float64(trace.MaxTime + 1)
		return time.Duration(min(max(in.Float(column)*float64(time.Millisecond), -limit), limit))
	}
	for in.Next() {
		start, player, length := duration(colTime), in.Uint(colPlayer), duration(colLength)
		switch {
		case player >= uint64(len(m.tracks)) || len(m.tracks[player]) == 0:
			in.Failf("%s has no player %d", m.Trace.Name, player)
		case start < m.Trace.Start() || start > m.Trace.End():
			in.Failf("the time is outside %s", m.Trace.Name)
		case length <= 0 || length > trace.MaxLength:
			in.Failf("sleep_ms is no length for a sleep")
		case len(sleeps) > 0 && start < sleeps[len(sleeps)-1].Decided:
			in.Failf("the rows must be in order of time")
		case m.At(int(player), start) != nil: // or else they joined after the latest row, and cannot be judged yet
			sleeps = append(sleeps, Sleep{Player: int(player), Decided: start, Length: length, Start: start, End: start + length})
		}
	}
	return sleeps, in.Err()
}
