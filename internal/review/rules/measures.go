package rules

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/internal/say"
)

// measuring is one rule at work on one map.
type measuring struct {
	*Rule
	*level
	selection
	later *measuring

	floor  *survey.Survey  // nil unless the measure needs cells
	placed []survey.Entity // the targets, with their cells

	findings []finding
	traced   int // pairs
	notes    []string
}

// finding is a breach, with what it takes to look for it in another version of the map.
type finding struct {
	Breach
	subject
	// excess is how far past the limit it is, in the measure's unit. For Sight it is
	// minus the distance, since nearer is worse.
	excess float64
	leeway float64 // how much further it may go before it counts as worse
}

// subject is what a finding is about.
type subject struct {
	from, to int         // among the rule's targets, or none
	cell     grid.CellID // for a SightLine without targets: where it starts
	aspect   string      // which limit, or which of the teams' figures
}

const none = -1

// measure applies a rule to a map. If the map is a baseline, later is the outcome for its new version.
func measure(ctx context.Context, r *Rule, l *level, later *measuring) (*measuring, error) {
	m := &measuring{Rule: r, level: l, later: later, selection: l.selectionOf(r, l.player)}
	if err := m.checkPairs(); err != nil || !m.Applies {
		return m, err
	}
	err := m.find(ctx)
	m.findings = slices.DeleteFunc(m.findings, func(f finding) bool {
		return f.from != none && m.excepts(m.targets[f.from].Entity) || f.to != none && m.excepts(m.targets[f.to].Entity)
	})
	slices.SortStableFunc(m.findings, func(a, b finding) int { return cmp.Compare(b.excess, a.excess) })
	return m, cmp.Or(err, ctx.Err())
}

func (m *measuring) find(ctx context.Context) error {
	switch m.Measure { // these do not start from the targets' cells
	case Sight:
		m.sight(ctx)
		return nil
	case Broken:
		return m.broken()
	case TeamGap:
		return m.teamGap()
	case Count:
		return m.count()
	}
	if err := m.place(); err != nil {
		return err
	}
	switch m.Measure {
	case Exposure:
		m.exposure()
	case SightLine:
		m.sightLines()
	case TravelTime:
		m.travelTimes(ctx)
	case Unreachable:
		return m.unreachable(ctx)
	}
	return nil
}

// place finds the targets' cells.
func (m *measuring) place() (err error) {
	if m.floor, err = m.survey(); err != nil {
		return err
	}
	m.placed = m.floor.Place(m.entitiesOfTargets())
	if m.later == nil || m.later.floor == nil || m.Measure == Unreachable {
		return nil
	}
	for was, is := range versions.MatchEntities(m.entitiesOfTargets(), m.later.entitiesOfTargets()).NewOf {
		if is != versions.None {
			m.placed[was] = m.floor.Follow(m.placed[was], m.later.floor, m.later.placed[is])
		}
	}
	return nil
}

// add records a breach, and returns it so that the caller can say more.
func (m *measuring) add(from, to int, excess float64, format string, args ...any) *finding {
	b := Breach{Rule: m.Name, Severity: m.Severity, Status: New, Text: fmt.Sprintf(format, args...)}
	if from != none {
		b.From, b.At = &Entity{m.targets[from].Class, m.targets[from].Origin}, m.targets[from].Origin
	}
	if to != none {
		b.To = &Entity{m.targets[to].Class, m.targets[to].Origin}
	}
	m.findings = append(m.findings, finding{b, subject{from: from, to: to}, excess, tolerances[m.Measure]})
	return &m.findings[len(m.findings)-1]
}

// limit records a breach if a value is outside the rule's limits, and otherwise returns
// nil. The sentence goes on from lead, as in "... 12.5%, over the limit of 10.0%".
func (m *measuring) limit(from int, value float64, unit func(float64) string, lead string) (f *finding) {
	switch {
	case m.Max != nil && value > *m.Max:
		f = m.add(from, none, value-*m.Max, "%s, over the limit of %s", lead, unit(*m.Max))
	case m.Min != nil && value < *m.Min:
		f = m.add(from, none, *m.Min-value, "%s, under the limit of %s", lead, unit(*m.Min))
		f.aspect = "min"
	default:
		return nil
	}
	f.Value = &value
	return f
}

func (m *measuring) warn(format string, args ...any) {
	m.notes = append(m.notes, fmt.Sprintf(format, args...))
}

func (m *measuring) label(target int) string { return survey.Label(m.targets[target].Entity) }

// standing visits the rule's from, apart from those that have no cell.
func (m *measuring) standing(yield func(int, survey.Entity) bool) {
	for i, e := range m.placed {
		switch {
		case !m.targets[i].isFrom || e.Given:
		case e.Cell == survey.NoCell:
			m.warn("no player can stand at the %s, so it is not measured", m.label(i))
		case !yield(i, e):
			return
		}
	}
}

func (m *measuring) exposure() {
	for i, e := range m.standing {
		f := m.limit(i, *e.Exposure, say.Percent, fmt.Sprintf("%s is seen from %s of the floor", m.label(i), say.Percent(*e.Exposure)))
		if f != nil && f.aspect != "min" {
			f.setLine(m.floor.LongestFrom(e.Cell).Line)
		}
	}
}

// sightLines has a finding for each cell whose longest line is too long. They are thinned
// out only after the baseline has been consulted: see [measuring.breaches].
func (m *measuring) sightLines() {
	units := func(length float64) string { return say.Units(float32(length)) }
	check := func(from int, cell grid.CellID, lead string) {
		// Without a from, a line is excepted if it starts or ends at the place of an exception.
		l := m.floor.LongestFrom(cell)
		ends := func(t target) bool {
			return min(t.Origin.Sub(l.From).Len(), t.Origin.Sub(l.To).Len()) <= survey.PlaceRadius
		}
		if float64(l.Units) > *m.Max && (from != none || !slices.ContainsFunc(m.exempt, ends)) {
			f := m.limit(from, float64(l.Units), units, lead+say.Units(l.Units))
			f.setLine(l.Line)
			if f.Distance = l.Units; from == none {
				f.cell, f.At = cell, m.floor.Matrix.Grid.Origin(cell)
			}
		}
	}
	for i, e := range m.standing {
		check(i, e.Cell, m.label(i)+" has a sight line of ")
	}
	for cell := 0; len(m.From) == 0 && cell < len(m.floor.Seen); cell++ {
		check(none, grid.CellID(cell), "a sight line runs for ")
	}
}

func (m *measuring) travelTimes(ctx context.Context) {
	for from, e := range m.standing {
		var goals []survey.Entity
		for to := range m.targets {
			if m.pairs(from, to) && !m.targets[to].Given {
				goals = append(goals, m.placed[to])
			}
		}
		if len(goals) == 0 || ctx.Err() != nil {
			continue
		}
		trip, found := m.floor.Nearest(e, goals)
		if found && m.Min != nil && trip.Seconds < *m.Min { // an excepted goal may be too near, but the others may not
			trip, found = m.floor.Nearest(e, slices.DeleteFunc(slices.Clone(goals), func(goal survey.Entity) bool { return m.excepts(goal.Entity) }))
			if !found || trip.Seconds >= *m.Min {
				continue
			}
		}
		if !found && m.Max != nil && !m.excepts(goals[0].Entity) {
			m.add(from, none, math.MaxFloat32, "%s has no way to %s", m.label(from), survey.Label(goals[0].Entity))
		} else if found && !m.excepts(trip.To) {
			lead := fmt.Sprintf("%s is %s from %s", m.label(from), say.Seconds(trip.Seconds), survey.Label(trip.To))
			if f := m.limit(from, trip.Seconds, say.Seconds, lead); f != nil {
				f.To = &Entity{trip.To.Class, trip.To.Origin}
			}
		}
	}
}
