package rules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// lattices is the pitches at which teams are compared, as shares of the first. Where the lattice
// falls changes every figure a little, and a gap that is the map's own shows on them all.
// A half would not do, since it has all the first one's lines.
var lattices = [...]float32{1, 7.0 / 8, 5.0 / 8}

// leastSeconds is about the time to cross a cell. Times that differ by less have no gap.
const leastSeconds = 0.3

// teamGap finds the figures in which the teams differ on every lattice, and reports each as it is on
// the lattice where they differ least.
func (m *measuring) teamGap() error {
	// A pitch that is finer than the game's usual one is not used, so that it cannot change the verdict.
	o := m.source.Options.For(m.source.Map)
	usual := compile.Options{MaxSpeed: o.MaxSpeed, Beta: compile.DefaultOptions().Beta}.Lattice().Pitch
	pitch := max(o.Lattice().Pitch, usual)
	for n, share := range lattices {
		s, err := m.surveyAt(share * pitch)
		if _, tooFine := errors.AsType[*compile.TooManyCellsError](err); tooFine && n > 0 {
			break
		} else if err != nil {
			return err
		}
		earlier := m.findings
		m.findings = nil
		if m.compareTeams(s); n > 0 {
			m.findings = agreed(earlier, m.findings)
		}
		if len(m.findings) == 0 {
			break
		}
	}
	return nil
}

// agreed returns the lesser of each two findings that are about the same thing.
func agreed(some, others []finding) (both []finding) {
	for _, f := range some {
		if i := slices.IndexFunc(others, func(other finding) bool { return other.subject == f.subject }); i >= 0 {
			if others[i].excess < f.excess {
				f = others[i]
			}
			both = append(both, f)
		}
	}
	return both
}

// compareTeams compares the best and the worst team by each figure. Exposures are shares
// already, so their gap is their difference. The gap between times is their difference as
// a share of the longer.
func (m *measuring) compareTeams(s *survey.Survey) {
	teams := s.Teams(m.excepts)
	m.Applies = len(teams) > 0
	for _, figure := range survey.FiguresOf(teams) {
		low, high, found := figure.Extremes(teams)
		gap, leeway := figure.Difference(teams), tolerances[TeamGap]
		switch barred := slices.IndexFunc(teams, func(t survey.Team) bool { return figure.Of(t) == nil }); {
		case !found:
			continue
		case figure.IsPrize && barred >= 0:
			high, gap = teams[barred], 1
		case figure.IsTime && gap <= leastSeconds:
			continue
		case figure.IsTime:
			gap, leeway = gap / *figure.Of(high), leastSeconds / *figure.Of(high)
		}
		lead := fmt.Sprintf("the %s is %s for %.64s and %s for %.64s: a gap of %s", figure.Name,
			figure.Text(low), say.Printable(low.Team), figure.Text(high), say.Printable(high.Team), say.Percent(gap))
		if f := m.limit(none, gap, say.Percent, lead); f != nil {
			first := slices.IndexFunc(s.Entities, func(e survey.Entity) bool { return e.Team == high.Team })
			f.aspect, f.At, f.leeway = figure.Name+" of "+high.Team, s.Entities[first].Origin, leeway
		}
	}
}
