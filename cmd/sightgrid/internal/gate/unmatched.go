package gate

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/rules"
)

// noteUnmatched looks for the slips that would make a rule hold for ever, such as a mistyped
// class. A rule that matches nothing is an error, and one pattern that does is a warning.
//
// What matches nothing in the maps that were checked may be meant for the project's others.
// Those are read only as far as it takes to find out.
func (g Gate) noteUnmatched(v *Verdict) {
	searches := make([]search, len(g.Rules))
	for i := range searches {
		searches[i] = newSearch(&g.Rules[i])
		for _, m := range v.Maps {
			searches[i].note(m.Map, m.Coverage[i])
		}
	}
	if slices.ContainsFunc(searches, search.isOpen) {
		for _, source := range slices.Concat(g.Maps.All, g.Project()) {
			load := sync.OnceValues(source.Load)
			for i := range searches {
				if !slices.Contains(g.Maps.Picked, source) {
					searches[i].try(source.Name, load)
				}
			}
		}
	}
	for _, s := range searches {
		if !s.applies {
			v.Errors = append(v.Errors, fmt.Sprintf("rule %q matches nothing: %s", s.rule.Name, s.why()))
			continue
		}
		for _, slip := range s.slips() {
			v.Warnings = append(v.Warnings, fmt.Sprintf("rule %q: %s", s.rule.Name, slip))
		}
	}
}

// search is what has yet to be found for one rule.
type search struct {
	rule             *rules.Rule
	patterns, places []string // that have matched no map, and no entity
	hasMaps, applies bool
}

func newSearch(rule *rules.Rule) search {
	s, places := search{rule: rule, patterns: slices.Clone(rule.Maps)}, rule.Except
	if rule.Measure != rules.Count { // which may well be meant to find none
		places = slices.Concat(rule.From, rule.To, places)
	}
	for _, place := range places {
		if !slices.Contains(s.places, place.String()) {
			s.places = append(s.places, place.String())
		}
	}
	return s
}

func (s search) isOpen() bool { return !s.applies || len(s.patterns)+len(s.places) > 0 }

func (s *search) note(mapName string, c rules.Coverage) {
	s.patterns = slices.DeleteFunc(s.patterns, func(pattern string) bool { return mapname.Matches(strings.TrimPrefix(pattern, "!"), mapName) })
	s.places = slices.DeleteFunc(s.places, func(place string) bool { return slices.Contains(c.Matched, place) })
	s.hasMaps, s.applies = s.hasMaps || s.rule.IsFor(mapName), s.applies || c.Applies
}

// try is note for a map that was not checked.
func (s *search) try(mapName string, load func() (*bsp.Map, error)) {
	var c rules.Coverage
	if s.isOpen() && s.rule.IsFor(mapName) {
		if m, err := load(); err == nil {
			c = s.rule.CoverageOf(m)
		}
	}
	s.note(mapName, c)
}

func (s search) slips() (slips []string) {
	for _, pattern := range s.patterns {
		slips = append(slips, fmt.Sprintf("%q matches no map", pattern))
	}
	for _, place := range s.places {
		if s.hasMaps {
			slips = append(slips, fmt.Sprintf("%q matches no entity", place))
		}
	}
	return slips
}

func (s search) why() string {
	switch slips := s.slips(); {
	case len(slips) > 0:
		return strings.Join(slips, ", and ")
	case !s.hasMaps:
		return "it excludes every map"
	case s.rule.Measure == rules.TeamGap:
		return "no map has two teams"
	}
	return "no map has both its from and its to"
}
