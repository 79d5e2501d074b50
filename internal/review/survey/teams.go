package survey

import (
	"cmp"
	"maps"
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/travel"
	"github.com/sightgrid/sightgrid/internal/say"
)

// Team is one team's half of the map, to set beside the others'. An exposure is a
// share of the floor, as for an [Entity], and a mean where there are several.
type Team struct {
	Team          string  `json:"team"`
	Spawns        int     `json:"spawns"`
	SpawnExposure float64 `json:"spawn_exposure"`
	// SpawnsSeen counts the spawn points that an enemy's spawn point sees.
	SpawnsSeen int `json:"spawns_in_enemy_sight"`

	// FlagExposure is nil if the team has no flag or objective with a cell.
	FlagExposure *float64 `json:"flag_exposure"`
	// The times are from the team's nearest spawn point, and nil if there is no way.
	SecondsToEnemyFlag  *float64 `json:"seconds_to_enemy_flag"`
	SecondsToEnemySpawn *float64 `json:"seconds_to_enemy_spawn"`

	// Its side is the floor that it reaches from its spawn points before any other team.
	SideCells    int     `json:"side_cells"`
	SideExposure float64 `json:"side_exposure"`
	SideItems    int     `json:"side_items"`
}

// Figure is one of the measures that should be the same for every team.
type Figure struct {
	Name   string
	IsTime bool                // it is in seconds, and not a share of the floor
	Of     func(Team) *float64 // nil if the team has none
}

// Figures is the measures by which teams are compared.
var Figures = []Figure{
	{"exposure of its spawn points", false, func(t Team) *float64 { return &t.SpawnExposure }},
	{"exposure of its flag", false, func(t Team) *float64 { return t.FlagExposure }},
	{"exposure of its side", false, func(t Team) *float64 { return &t.SideExposure }},
	{"time to an enemy spawn point", true, func(t Team) *float64 { return t.SecondsToEnemySpawn }},
	{"time to the enemy flag", true, func(t Team) *float64 { return t.SecondsToEnemyFlag }},
}

// Text prints a team's figure with its unit.
func (f Figure) Text(t Team) string {
	switch value := f.Of(t); {
	case value == nil:
		return "none"
	case f.IsTime:
		return say.Seconds(*value)
	default:
		return say.Percent(*value)
	}
}

// mostTeams is more than the games have names for. Each team costs a search of the map.
const mostTeams = 16

// homeSpawns returns each team's spawn points that have a cell. It leaves out those that
// change sides, unless the team has no others.
func (s *Survey) homeSpawns() map[string][]Entity {
	byTeam, holders := map[string][]Entity{}, map[string][]string{}
	for _, e := range s.where(isSpawn) {
		team := cmp.Or(e.Team, Anyone)
		if byTeam[team] = append(byTeam[team], e); len(byTeam) > mostTeams {
			return nil
		}
		if e.Name != "" && e.Team != "" && !slices.Contains(holders[e.Name], e.Team) {
			holders[e.Name] = append(holders[e.Name], e.Team)
		}
	}
	for team, spawns := range byTeam {
		if own := slices.DeleteFunc(slices.Clone(spawns), func(e Entity) bool { return len(holders[e.Name]) > 1 }); len(own) > 0 {
			byTeam[team] = own
		}
	}
	return byTeam
}

// Teams returns the teams that have spawn points, if there are two or more.
func (s *Survey) Teams() []Team {
	teams, homes := []Team{}, s.homeSpawns()
	if delete(homes, Anyone); len(homes) < 2 {
		return teams
	}
	times := map[string][]travel.Millis{}
	for name, spawns := range homes {
		times[name] = s.onFoot.From(cellsIn(spawns)...)
	}
	for _, name := range slices.Sorted(maps.Keys(homes)) {
		var enemySpawns []Entity
		for other, spawns := range homes {
			if other != name {
				enemySpawns = append(enemySpawns, spawns...)
			}
		}
		side := sideOf(name, times)
		t := Team{
			Team: name, Spawns: len(homes[name]), SpawnExposure: s.meanExposure(cellsIn(homes[name])),
			SpawnsSeen:          s.Spawns.seenByEnemies(homes[name]),
			SecondsToEnemySpawn: soonest(times[name], enemySpawns),
			SecondsToEnemyFlag:  soonest(times[name], s.where(func(e entity.Entity) bool { return isGoal(e) && e.Team != "" && e.Team != name })),
			SideCells:           len(side), SideExposure: s.meanExposure(side),
		}
		if flags := s.where(func(e entity.Entity) bool { return isGoal(e) && e.Team == name }); len(flags) > 0 {
			t.FlagExposure = new(s.meanExposure(cellsIn(flags)))
		}
		for _, item := range s.where(func(e entity.Entity) bool { return e.Kind == entity.Item }) {
			if _, onSide := slices.BinarySearch(side, item.Cell); onSide {
				t.SideItems++
			}
		}
		teams = append(teams, t)
	}
	return teams
}

// sideOf returns, in order, the cells that a team reaches before all others.
func sideOf(team string, times map[string][]travel.Millis) (side []grid.CellID) {
	rivals := slices.Repeat([]travel.Millis{travel.Never}, len(times[team]))
	for other := range times {
		for cell, millis := range times[other] {
			if other != team {
				rivals[cell] = min(rivals[cell], millis)
			}
		}
	}
	for cell, millis := range times[team] {
		if millis < rivals[cell] {
			side = append(side, grid.CellID(cell))
		}
	}
	return side
}

func soonest(times []travel.Millis, goals []Entity) *float64 {
	least := travel.Never
	for _, goal := range goals {
		least = min(least, times[goal.Cell])
	}
	if least == travel.Never {
		return nil
	}
	return new(least.Seconds())
}

func (s *Survey) meanExposure(cells []grid.CellID) (mean float64) {
	for _, cell := range cells {
		mean += s.Exposure(cell)
	}
	return mean / float64(max(len(cells), 1))
}
