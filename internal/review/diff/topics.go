package diff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// Topic is one kind of difference, in words for people.
type Topic struct {
	Label string
	Lines []string // the most important first
	Brief int      // how many of them a short report shows
}

// Topics puts the result into words, for plain text and Markdown alike. What an edit means
// for players comes first, then where it is, and last the totals.
func (r *Result) Topics() []Topic {
	s := r.Server
	topics := []Topic{
		{"Changed", r.Settings, len(r.Settings)},
		{"Entities", each(r.Entities, describeEntity), 5},
		{"Teleporters, pads", each(r.Triggers, describeTrigger), 5},
		{"Other entities", each(r.OtherEntities, describeClass), 3},
		{"Sight", r.reassurance(), 1},
		{"Spawns now in sight", each(r.SpawnsNowInSight, describePair), 1},
		{"Spawns out of sight", each(r.SpawnsNowHidden, describePair), 1},
		{"Exposure", each(r.Exposures, func(c ExposureChange) string { return survey.Label(c.Entity) + ": " + c.describe() }), 3},
		{"Longest line opened", describeLongest(r.LongestOpened), 1},
		{"Longest line closed", describeLongest(r.LongestClosed), 1},
		{"Travel time", each(r.Travel, describeTravel), 1},
		{"Teams", each(r.Teams, describeTeams), 2},
		{"Places", each(r.Places, describePlace), MostPlaces},
		{"Sight lines", totals("%s opened, %s closed", r.LinesOpened, r.LinesClosed), 1},
		{"Cells", totals("%s added, %s removed", int64(r.CellsAdded), int64(r.CellsRemoved)), 0},
		{"Moves", totals("%s added, %s removed", r.MovesAdded, r.MovesRemoved), 0},
		{"Air cells", totals("%s added, %s removed", int64(s.AirCellsAdded), int64(s.AirCellsRemoved)), 0},
		{"May see, for servers", totals("%s pairs gained, %s lost", s.PairsGained, s.PairsLost), 1},
	}
	if s.PairsGainedDoorsClosed != s.PairsGained || s.PairsLostDoorsClosed != s.PairsLost {
		topics = append(topics, Topic{"With doors closed", totals("%s pairs gained, %s lost", s.PairsGainedDoorsClosed, s.PairsLostDoorsClosed), 1})
	}
	return slices.DeleteFunc(topics, func(t Topic) bool { return len(t.Lines) == 0 })
}

// MostPlaces is how many places a short report lists, and a picture numbers.
const MostPlaces = 5

func each[T any](items []T, describe func(T) string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = describe(item)
	}
	return lines
}

func totals(format string, a, b int64) []string {
	if a+b == 0 {
		return nil
	}
	return []string{fmt.Sprintf(format, say.Thousands(a), say.Thousands(b))}
}

// reassurance has a line for an edit that leaves every player seeing what they saw.
func (r *Result) reassurance() []string {
	matters := func(c EntityChange) bool {
		return c.Change != Reclassed && c.Change != Rekeyed && (c.Change != Moved || c.IsNotable())
	}
	switch {
	case r.SightChanged || r.CellsAdded+r.CellsRemoved+r.CellsReshaped+len(r.Exposures) > 0 || slices.ContainsFunc(r.Entities, matters):
		return nil
	case r.DoorsChanged:
		return []string{"The doors changed, but no sight line did while they are open."}
	}
	return []string{"No change in sight."}
}

// describe gives both values, as "1.0 s to 2.5 s". absent stands for one that is nil.
func (s Shift) describe(unit func(float64) string, absent string) string {
	text := func(value *float64) string {
		if value == nil {
			return absent
		}
		return unit(*value)
	}
	if text(s.Before) == text(s.After) {
		return "still " + text(s.After)
	}
	return fmt.Sprintf("was %s, now %s", text(s.Before), text(s.After))
}

func (e Effect) describe() string {
	switch {
	case e.CutOff:
		return "now cut off from the rest of the map"
	case e.Exposure.After == nil:
		return "no player can stand there"
	}
	return "exposure " + e.Exposure.describe(say.Percent, "none")
}

func describeClass(c ClassChange) string {
	what := map[Change]string{Added: "the map had none, and now has some", Removed: "all removed", Edited: "some were added, removed, moved or edited"}
	return fmt.Sprintf("%.64s: %s", c.Class, what[c.Change])
}

func describeEntity(c EntityChange) string {
	if c.Old == nil || c.New == nil || c.Old.Keys == c.New.Keys {
		return describeChange(c)
	}
	was, is := strings.Split(c.Old.Keys, entity.KeySeparator), strings.Split(c.New.Keys, entity.KeySeparator)
	only := func(keys, others []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) }), ", ")
	}
	keys := fmt.Sprintf("had %s, and now has %s", only(was, is), only(is, was))
	if only(was, is) == "" {
		keys = "now has " + cmp.Or(only(is, was), c.New.Keys)
	} else if only(is, was) == "" {
		keys = "no longer has " + only(was, is)
	}
	if c.Change == Rekeyed {
		return survey.Label(*c.Old) + " " + keys
	}
	return describeChange(c) + "; it " + keys
}

func describeChange(c EntityChange) string {
	switch {
	case c.Change == Removed:
		return survey.Label(*c.Old) + " removed"
	case c.Change == Added && c.Exposure.After != nil && !c.CutOff:
		return fmt.Sprintf("%s added: exposure %s", survey.Label(*c.New), say.Percent(*c.Exposure.After))
	case c.Change == Added:
		return fmt.Sprintf("%s added: %s", survey.Label(*c.New), c.describe())
	case c.Change == Moved:
		return fmt.Sprintf("%s moved %s, to %s: %s", survey.Label(*c.Old), say.Units(c.Distance), say.Position(c.New.Origin), c.describe())
	case c.Old.Class == c.New.Class:
		return fmt.Sprintf("%s is now for %.64s", survey.Label(*c.Old), cmp.Or(c.New.Team, survey.Anyone))
	}
	return fmt.Sprintf("%s changed class to %.64s", survey.Label(*c.Old), c.New.Class)
}

func describeTrigger(c TriggerChange) string {
	t := cmp.Or(c.Old, c.New)
	name := fmt.Sprintf("%s at %s", t.Kind, say.Position(t.At))
	if target := cmp.Or(c.New, c.Old).Target; target != "" {
		name += fmt.Sprintf(" with target %.64s", target)
	}
	switch c.Change {
	case Added:
		return fmt.Sprintf("%s added: it leads to %s", name, say.Position(t.To))
	case Moved:
		return fmt.Sprintf("%s moved to %s: it leads to %s", name, say.Position(c.New.At), say.Position(c.New.To))
	case Redirected:
		return fmt.Sprintf("%s led to %s, and now leads to %s", name, say.Position(t.To), say.Position(c.New.To))
	}
	return name + " removed"
}

func describePair(p survey.SpawnPair) string {
	return fmt.Sprintf("%s and %s, %s apart: line %s", survey.Label(p.A), survey.Label(p.B), say.Units(p.Distance()), p.Line)
}

func describeLongest(l *survey.LongLine) []string {
	if l == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s: line %s", say.Units(l.Units), l.Line)}
}

func describeTravel(c TravelChange) string {
	way := fmt.Sprintf("%.64s to %s", c.Team, survey.Label(c.To))
	if c.From != nil {
		way = survey.Label(*c.From) + " to its nearest weapon"
	} else if c.Team == survey.Anyone {
		way = "the nearest spawn point to " + survey.Label(c.To)
	}
	return fmt.Sprintf("from %s: %s", way, c.Seconds.describe(say.Seconds, "no way"))
}

func describeTeams(c TeamChange) string {
	unit := say.Percent
	if c.IsTime {
		unit = say.Seconds
	}
	teams := each(slices.Sorted(maps.Keys(c.Teams)), func(team string) string { return fmt.Sprintf("%.64s %s", team, c.Teams[team].describe(unit, "none")) })
	return c.Figure + ": " + strings.Join(teams, "; ")
}

func describePlace(p Place) string {
	var changes []string
	for _, change := range []struct {
		n          int64
		noun, verb string
	}{
		{p.LinesOpened, "line", "opened"}, {p.LinesClosed, "line", "closed"},
		{int64(p.CellsAdded), "cell", "added"}, {int64(p.CellsRemoved), "cell", "removed"}, {int64(p.CellsReshaped), "cell", "reshaped"},
		{p.MovesAdded, "move", "added"}, {p.MovesRemoved, "move", "removed"},
	} {
		if change.n > 0 {
			changes = append(changes, say.Count(change.n, change.noun)+" "+change.verb)
		}
	}
	return fmt.Sprintf("at %s: %s", say.Position(p.Origin), strings.Join(changes, ", "))
}
