package diff

import (
	"cmp"
	"math"
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/matrix"
)

// Shift is a figure before and after an edit. Either is nil if that version has none.
type Shift struct {
	Before *float64 `json:"before"`
	After  *float64 `json:"after"`
}

// Almost any edit shifts every figure a little. These are the least shifts that are reported.
const (
	leastExposure = 0.01
	leastSeconds  = 0.25
)

// size is largest for a figure that came or went.
func (s Shift) size() float64 {
	switch {
	case s.Before == nil && s.After == nil:
		return 0
	case s.Before == nil || s.After == nil:
		return math.MaxFloat64
	}
	return math.Abs(*s.After - *s.Before)
}

// Effect is what an edit means for a player at an entity.
type Effect struct {
	Exposure Shift `json:"exposure"`
	// CutOff says that it is now outside the [survey.PlayArea], and was not before.
	CutOff bool `json:"cut_off,omitempty"`
}

// IsNotable reports whether the effect is large enough to mention.
func (e Effect) IsNotable() bool { return e.CutOff || e.Exposure.size() >= leastExposure }

// ExposureChange is an entity that stayed where it was, while the map changed round it.
type ExposureChange struct {
	entity.Entity
	Effect
}

// TravelChange is a way that has become quicker or slower. It starts at one spawn point and
// leads to its nearest weapon, or else at a team's nearest spawn point.
type TravelChange struct {
	From    *entity.Entity `json:"from,omitempty"`
	Team    string         `json:"team,omitempty"`
	To      entity.Entity  `json:"to"`
	Seconds Shift          `json:"seconds"`
}

// TeamChange is one of [survey.FiguresOf] that shifted for some team, with its values for all.
type TeamChange struct {
	Figure string           `json:"figure"`
	IsTime bool             `json:"is_time"`
	Teams  map[string]Shift `json:"teams"`
}

// version is one side of a comparison.
type version struct {
	*survey.Survey
	entities []survey.Entity
	area     survey.PlayArea
}

func newVersion(m *matrix.Matrix, entities []entity.Entity) version {
	s := survey.New(m)
	return version{s, s.Place(entities), s.PlayArea()}
}

// addConsequences surveys both maps, and keeps the figures that differ.
func (r *Result) addConsequences(before, after *matrix.Matrix) {
	old, current := entitiesOf(before, after)
	was, is, oldOf := newVersion(before, old), newVersion(after, current), versions.MatchEntities(old, current).OldOf
	effects, twins := map[entity.Entity]Effect{}, map[entity.Entity]entity.Entity{}
	for i, e := range is.entities {
		effect := Effect{Shift{After: e.Exposure}, is.area.CutsOff(e)}
		if oldOf[i] != versions.None {
			twin := was.entities[oldOf[i]]
			effect.Exposure.Before, effect.CutOff = was.Follow(twin, is.Survey, e).Exposure, effect.CutOff && !was.area.CutsOff(twin)
			if twins[e.Entity] = twin.Entity; isSame(twin.Entity, e.Entity) && effect.IsNotable() {
				r.Exposures = append(r.Exposures, ExposureChange{e.Entity, effect})
			}
		}
		effects[e.Entity] = effect
	}
	for i, c := range r.Entities {
		if c.New != nil {
			r.Entities[i].Effect = effects[*c.New]
		}
	}
	slices.SortStableFunc(r.Exposures, func(a, b ExposureChange) int { return cmp.Compare(b.Exposure.size(), a.Exposure.size()) })
	r.compareTravel(was, is, twins)
	r.compareTeams(was.Teams(nil), is.Teams(nil))
}

// compareTravel takes twins, which gives the old version of each entity that has one.
func (r *Result) compareTravel(was, is version, twins map[entity.Entity]entity.Entity) {
	add := func(c TravelChange) {
		if c.Seconds.size() >= leastSeconds {
			r.Travel = append(r.Travel, c)
		}
	}
	oldRaces, oldTrips := map[entity.Entity]survey.Race{}, map[entity.Entity]survey.Trip{}
	for _, race := range was.Races() {
		oldRaces[race.To] = race
	}
	for _, race := range is.Races() {
		old, existed := oldRaces[twins[race.To]]
		for _, team := range slices.Compact(slices.Sorted(slices.Values(append(race.Teams(), old.Teams()...)))) {
			if existed {
				add(TravelChange{Team: team, To: race.To, Seconds: Shift{lookUp(old.Seconds, team), lookUp(race.Seconds, team)}})
			}
		}
	}
	for _, trip := range was.ToWeapons() {
		oldTrips[trip.From] = trip
	}
	for _, trip := range is.ToWeapons() {
		if old, existed := oldTrips[twins[trip.From]]; existed {
			add(TravelChange{From: &trip.From, To: trip.To, Seconds: Shift{&old.Seconds, &trip.Seconds}})
		}
	}
	slices.SortStableFunc(r.Travel, func(a, b TravelChange) int { return cmp.Compare(b.Seconds.size(), a.Seconds.size()) })
}

func lookUp(values map[string]float64, key string) *float64 {
	if value, found := values[key]; found {
		return &value
	}
	return nil
}

func (r *Result) compareTeams(was, is []survey.Team) {
	for _, figure := range survey.FiguresOf(is) {
		c, least, notable := TeamChange{figure.Name, figure.IsTime, map[string]Shift{}}, leastExposure, false
		if figure.IsTime {
			least = leastSeconds
		}
		for _, team := range is {
			if old := slices.IndexFunc(was, func(t survey.Team) bool { return t.Team == team.Team }); old >= 0 {
				c.Teams[team.Team] = Shift{figure.Of(was[old]), figure.Of(team)}
				notable = notable || c.Teams[team.Team].size() >= least
			}
		}
		if notable {
			r.Teams = append(r.Teams, c)
		}
	}
}
