package simulate

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
)

// A Report is what `sightgrid simulate` says. Shares are fractions.
type Report struct {
	Policy      string   `json:"policy"`
	Alpha       *float64 `json:"alpha,omitempty"`           // if it was fixed
	Target      *float64 `json:"target_accuracy,omitempty"` // if the planner chose it
	Recommended bool     `json:"recommended,omitempty"`     // Alpha was chosen from Sweep
	Link        string   `json:"link"`
	Options     Settings `json:"options"`
	Figures
	Density float64       `json:"density"` // the mean of the traces'
	Traces  []TraceReport `json:"traces"`
	Sweep   []SweepReport `json:"sweep,omitempty"`
}

// Settings are the rest of a Config. Each changes what the figures mean.
type Settings struct {
	Sleeps          []float64 `json:"sleep_ms"`
	DecideEvery     float64   `json:"decide_every_ms"`
	MinAwake        float64   `json:"min_awake_ms"`
	RespawnDelay    float64   `json:"respawn_delay_ms"`
	IgnoreTeammates bool      `json:"ignore_teammates"`
	Seed            uint64    `json:"seed"`
	WakeCost        float64   `json:"wake_cost_ms"`
	SleepPower      float64   `json:"sleep_power"`
}

func (c Config) settings() Settings {
	s := Settings{
		nil, millis(c.DecideEvery), millis(c.MinAwake), millis(c.RespawnDelay), c.IgnoreTeammates,
		c.Seed, millis(c.Radio.WakeCost), c.Radio.SleepPower,
	}
	for _, sleep := range c.Sleeps {
		s.Sleeps = append(s.Sleeps, millis(sleep))
	}
	return s
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Figures are Totals as people read them. Intervals are of 95% confidence.
type Figures struct {
	Saved            float64            `json:"saved"`
	Accuracy         float64            `json:"accuracy"`
	AccuracyInterval [2]float64         `json:"accuracy_interval"`
	StrictAccuracy   float64            `json:"strict_accuracy"`
	StrictInterval   [2]float64         `json:"strict_accuracy_interval"`
	EnergySaved      float64            `json:"energy_saved"`
	Errors           map[string]float64 `json:"errors"` // by cause
	ErrorCount       int                `json:"error_count"`
	Sleeps           int                `json:"sleeps"`
	WokeToFire       int                `json:"woke_to_fire"`
}

// A TraceReport is one trace's part of a Report.
type TraceReport struct {
	Name    string  `json:"name"`
	Map     string  `json:"map"`
	Seconds float64 `json:"seconds"`
	Players float64 `json:"players"` // the mean over time
	Density float64 `json:"density"`
	Figures
	Derived []Derived `json:"derived,omitempty"`
}

// Derived says what stood in for columns that a trace lacks.
type Derived struct {
	Columns string `json:"columns"`
	Instead string `json:"instead"`
}

// A SweepReport is the outcome at one α.
type SweepReport struct {
	Alpha float64 `json:"alpha"`
	Figures
}

// NewReport describes an outcome, and the sweep that it may have been chosen from.
func NewReport(matches []*Match, outcome Outcome, sweep []Outcome, recommended bool) Report {
	r := Report{Policy: outcome.Config.PolicyName(), Recommended: recommended, Link: outcome.Config.Link.Name, Figures: outcome.figures()}
	r.Options = outcome.Config.settings()
	switch c := &outcome.Config; {
	case !c.UsesAlpha():
	case c.Alpha != lookahead.AutoAlpha:
		r.Alpha = &c.Alpha
	case c.Policy == lookahead.Predict:
		r.Target = &c.TargetAccuracy
	default:
		r.Alpha = new(0.0)
	}
	for i, match := range matches {
		totals, length := outcome.Results[i].Totals, match.length
		r.Traces = append(r.Traces, TraceReport{
			Name: match.Trace.Name, Map: match.Matrix.MapName, Seconds: length.Seconds(), Players: share(totals.Played, length),
			Density: match.Density(totals), Figures: totals.figures(), Derived: match.derived(),
		})
		r.Density += r.Traces[i].Density / float64(len(matches))
	}
	for _, p := range sweep {
		r.Sweep = append(r.Sweep, SweepReport{p.Config.Alpha, p.figures()})
	}
	return r
}

func (t Totals) figures() Figures {
	f := Figures{
		Saved: t.Saved(), Accuracy: t.Accuracy(), StrictAccuracy: t.StrictAccuracy(), EnergySaved: t.EnergySaved(),
		Errors: map[string]float64{}, ErrorCount: t.ErrorCount, Sleeps: t.SleepCount, WokeToFire: t.FiredCount,
	}
	f.AccuracyInterval[0], f.AccuracyInterval[1] = t.Interval(f.Accuracy)
	f.StrictInterval[0], f.StrictInterval[1] = t.Interval(f.StrictAccuracy)
	for cause := range Causes {
		f.Errors[cause.String()] = t.ErrorsBy(cause)
	}
	return f
}

func (m *Match) derived() (list []Derived) {
	has := m.Trace.Has
	for _, column := range []struct {
		absent bool
		Derived
	}{
		{!has.Velocity, Derived{"vx, vy, vz", "derived from each player's last two positions"}},
		{!has.Alive, Derived{"alive", "everyone is taken to be alive, so respawns come unforeseen"}},
		{!has.Teleported, Derived{"teleported", "derived from leaps in position"}},
		{!has.Firing, Derived{"firing", "nobody wakes to fire"}},
		{m.period > 125*time.Millisecond, Derived{"a row every 100ms", fmt.Sprintf("glimpses between rows %v apart go uncounted", m.period)}},
		{!has.Sight(), Derived{"sees_eye, sees_body", "derived from the matrix, so both accuracies are estimates"}},
		{!has.SeesEye && has.SeesBody, Derived{"sees_eye", "sees_body stands in, so accuracy is understated"}},
		{has.SeesEye && !has.SeesBody, Derived{"sees_body", "sees_eye stands in, so strict accuracy is overstated"}},
	} {
		if column.absent {
			list = append(list, column.Derived)
		}
	}
	return list
}

// WriteDecisions writes a row of CSV for each sleep that the server commanded.
func (r Result) WriteDecisions(w io.Writer) error {
	text := []byte("time_ms,player,sleep_ms\n")
	format := func(d time.Duration) string { return strconv.FormatFloat(millis(d), 'f', -1, 64) }
	for _, s := range r.Sleeps {
		text = fmt.Appendf(text, "%s,%d,%s\n", format(s.Decided), s.Player, format(s.Length))
	}
	_, err := w.Write(text)
	return err
}
