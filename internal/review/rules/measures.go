package rules

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// measuring is one rule at work on one map.
type measuring struct {
	*Rule
	*level
	targets []target
	matched []string // the rule's places that name anything here
	applies bool     // the map has something for the rule to measure

	floor  *survey.Survey  // nil for Sight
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
}

// subject is what a finding is about.
type subject struct {
	from, to int         // among the rule's targets, or none
	cell     grid.CellID // for a SightLine without targets: where it starts
	aspect   string      // which limit, or which of the teams' figures
}

const none = -1

func measure(ctx context.Context, r *Rule, l *level) (m *measuring, err error) {
	m = &measuring{Rule: r, level: l}
	m.targets, m.matched = l.targetsOf(r)
	m.applies = (len(r.From) == 0 || slices.ContainsFunc(m.targets, func(t target) bool { return t.isFrom })) &&
		(len(r.To) == 0 || slices.ContainsFunc(m.targets, func(t target) bool { return t.isTo }))
	if err := m.checkPairs(); err != nil || !m.applies {
		return m, err
	}
	if r.Measure == Sight {
		return m, m.sight(ctx)
	}
	if m.floor, err = l.survey(); err != nil {
		return nil, err
	}
	m.placed = m.floor.Place(m.entitiesOfTargets())
	switch r.Measure {
	case Exposure:
		m.exposure()
	case SightLine:
		m.sightLines()
	case TravelTime:
		m.travelTimes(ctx)
	case TeamGap:
		m.teamGap()
	case Unreachable:
		err = m.unreachable()
	}
	slices.SortStableFunc(m.findings, func(a, b finding) int { return cmp.Compare(b.excess, a.excess) })
	return m, cmp.Or(err, ctx.Err())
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
	m.findings = append(m.findings, finding{b, subject{from: from, to: to}, excess})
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
		if l := m.floor.LongestFrom(cell); float64(l.Units) > *m.Max {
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
		if !found && m.Max != nil {
			m.add(from, none, math.MaxFloat32, "%s has no way to %s", m.label(from), survey.Label(goals[0].Entity))
		} else if found {
			lead := fmt.Sprintf("%s is %s from %s", m.label(from), say.Seconds(trip.Seconds), survey.Label(trip.To))
			if f := m.limit(from, trip.Seconds, say.Seconds, lead); f != nil {
				f.To = &Entity{trip.To.Class, trip.To.Origin}
			}
		}
	}
}

// teamGap compares the best and the worst team by each figure. Exposures are shares
// already, so their gap is their difference. The gap between times is their difference as
// a share of the longer. Times are measured from cell to cell, so those of a symmetrical map
// can differ by one diagonal step, and that much is no gap.
func (m *measuring) teamGap() {
	teams := m.floor.Teams()
	m.applies = len(teams) > 0
	for _, figure := range survey.Figures {
		have := slices.DeleteFunc(slices.Clone(teams), func(t survey.Team) bool { return figure.Of(t) == nil })
		if len(have) == 0 {
			continue
		}
		slices.SortStableFunc(have, func(a, b survey.Team) int { return cmp.Compare(*figure.Of(a), *figure.Of(b)) })
		low, high := have[0], have[len(have)-1]
		gap := *figure.Of(high) - *figure.Of(low)
		if g := m.floor.Matrix.Grid; figure.IsTime && gap <= float64(math.Sqrt2*g.Pitch/g.Speed) {
			continue
		} else if figure.IsTime {
			gap /= *figure.Of(high)
		}
		lead := fmt.Sprintf("the %s is %s for %.64s and %s for %.64s: a gap of %s", figure.Name,
			figure.Text(low), say.Printable(low.Team), figure.Text(high), say.Printable(high.Team), say.Percent(gap))
		if f := m.limit(none, gap, say.Percent, lead); f != nil {
			first := slices.IndexFunc(m.floor.Entities, func(e survey.Entity) bool { return e.Team == high.Team })
			f.aspect, f.At = figure.Name, m.floor.Entities[first].Origin
		}
	}
}

func (m *measuring) unreachable() error {
	arena := m.floor.Arena()
	for i, e := range m.placed {
		middle := game.OriginAt(e.Entity).Add(mgl32.Vec3{0, 0, 1})
		switch {
		case e.Given:
		case (e.Cell == survey.NoCell || needsRoom(e.Entity)) && m.targets[i].shape == nil && !m.world.Clear(middle, middle):
			m.add(i, none, 0, "%s is in solid", m.label(i))
		case arena.CutsOff(e):
			m.add(i, none, 0, "%s is cut off from the rest of the map", m.label(i))
		case e.Cell != survey.NoCell:
		case e.Kind == entity.Spawn:
			m.add(i, none, 0, "%s has no floor under it that a player can stand on", m.label(i))
		default:
			if touched, err := m.isTouchedInTheAir(e.Entity); err != nil {
				return err
			} else if !touched {
				m.add(i, none, 0, "%s is where no player can get to", m.label(i))
			}
		}
	}
	return nil
}

// needsRoom reports whether an entity is useless in solid, even if a player can stand beside
// it. A player who spawns there is stuck, and the game removes an item that it cannot drop.
func needsRoom(e entity.Entity) bool { return e.Kind == entity.Spawn || falls(e) }

// isTouchedInTheAir reports whether a player who jumps, falls or is thrown by a pad can
// touch an entity that has no floor cell.
func (l *level) isTouchedInTheAir(e entity.Entity) (bool, error) {
	g, err := l.air()
	if err != nil {
		return false, err
	}
	if falls(e) {
		floor, lands := l.floorUnder(e.Origin.Add(mgl32.Vec3{0, 0, 1}))
		if !lands {
			return false, nil
		}
		e.Origin[2] = floor + itemRadius
	}
	for _, height := range [...]float32{0, -l.player.Bottom, -l.player.Top} {
		origin := e.Origin.Add(mgl32.Vec3{0, 0, height})
		if _, found := g.Locate(origin).Best(); found && l.world.Clear(e.Origin, origin) {
			return true, nil
		}
	}
	return false, nil
}
