// Package rules checks a map against a designer's rules. A rule about sight is traced
// through the map's geometry, so every breach comes with its line. The other measures
// are those of package survey, so a rule and info give the same figure.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
)

// Rule is one [[rule]] of sightgrid.toml.
type Rule struct {
	Name     string
	Maps     []string // patterns for the names of its maps; one that starts with "!" excludes
	Severity Severity
	Measure  Measure
	From, To []viewpoint.Viewpoint
	Except   []viewpoint.Viewpoint // the entities that may break it
	Between  Between

	Min, Max *float64 // in the measure's unit
	Within   *float64 // for Sight: pairs that are further apart do not count
	EyeOnly  bool     // for Sight: only the line between two eyes counts
}

// Severity says whether a breach fails the check.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Measure is what a rule is about.
type Measure string

// The measures.
const (
	Sight       Measure = ""
	Exposure    Measure = "exposure"
	SightLine   Measure = "sight-line"
	TravelTime  Measure = "travel-time"
	TeamGap     Measure = "team-gap"
	Unreachable Measure = "unreachable"
	Broken      Measure = "broken"
	Count       Measure = "count"
)

// Between narrows the pairs that a rule compares.
type Between string

// The choices.
const (
	Everyone  Between = ""
	Teams     Between = "teams"     // see [survey.Enemies]
	Opponents Between = "opponents" // see [survey.Opponents]
)

// forms says which keys each measure needs, and which more it may have.
var forms = map[Measure]struct {
	needs, may []string
	isShare    bool // its limits run from 0 to 1
}{
	Sight:       {needs: []string{"from", "to"}, may: []string{"within", "line", "between"}},
	Exposure:    {needs: []string{"from"}, may: []string{"min", "max"}, isShare: true},
	SightLine:   {needs: []string{"max"}, may: []string{"from"}},
	TravelTime:  {needs: []string{"from", "to"}, may: []string{"min", "max", "between"}},
	TeamGap:     {needs: []string{"max"}, isShare: true},
	Unreachable: {needs: []string{"from"}},
	Broken:      {may: []string{"from"}},
	Count:       {needs: []string{"from"}, may: []string{"min", "max"}},
}

// Validate refuses a rule that could not be checked as it was meant. keys is those that
// were given, apart from the ones that every rule may have.
func (r *Rule) Validate(keys []string) error {
	form := forms[r.Measure]
	subject := fmt.Sprintf("a rule with measure = %q", r.Measure)
	if r.Measure == Sight {
		subject = "a rule without a measure is about sight, and"
	}
	for _, key := range keys {
		if takes := slices.Concat(form.needs, form.may); !slices.Contains(takes, key) {
			return fmt.Errorf("%s takes no %s: it takes %s", subject, key, strings.Join(takes, ", "))
		}
	}
	for _, key := range form.needs {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("%s needs %s", subject, strings.Join(form.needs, " and "))
		}
	}
	switch over1 := func(limit *float64) bool { return limit != nil && *limit > 1 }; {
	case slices.Contains(form.may, "min") && r.Min == nil && r.Max == nil:
		return fmt.Errorf("%s needs min or max", subject)
	case form.isShare && (over1(r.Min) || over1(r.Max)):
		return errors.New("a share runs from 0 to 1: for 5%, write 0.05")
	case r.Min != nil && r.Max != nil && *r.Min > *r.Max:
		return errors.New("min is more than max")
	}
	return nil
}

// DefaultName describes a rule that was given no name.
func (r *Rule) DefaultName() string {
	if r.Measure == Sight {
		return fmt.Sprintf("no %s sees %s", textOf(r.From), textOf(r.To))
	}
	return fmt.Sprintf("%s of %s", r.Measure, cmp.Or(textOf(r.From), "the map"))
}

func textOf(places []viewpoint.Viewpoint) string {
	texts := make([]string, len(places))
	for i := range places {
		texts[i] = places[i].String()
	}
	return strings.Join(texts, " or ")
}

// IsFor reports whether the rule applies to the maps with a name.
func (r *Rule) IsFor(mapName string) bool {
	listed, included := false, false
	for _, pattern := range r.Maps {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		matches := mapname.Matches(pattern, mapName)
		if excludes && matches {
			return false
		}
		listed, included = listed || !excludes, included || matches
	}
	return included || !listed
}

// Defaults returns the rules that every map should pass, for a project that has none.
func Defaults() (list []Rule) {
	for _, kind := range [...][2]string{{"spawn", "spawn point"}, {"flag", "flag"}, {"objective", "objective"}, {"item", "item"}} {
		var from viewpoint.Viewpoint
		_ = from.Set(kind[0]) // a plain word is always a place
		list = append(list, Rule{Name: "every " + kind[1] + " can be reached", Severity: Error, Measure: Unreachable, From: []viewpoint.Viewpoint{from}})
	}
	return append(list, Rule{Name: "every entity works", Severity: Error, Measure: Broken})
}
