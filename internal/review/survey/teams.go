package survey

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/bits"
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

	// SecondsToPrizes has, for each class of weapon and powerup, the mean time from the team's
	// spawn points to the nearest one. It is nil if none of them has a way there.
	SecondsToPrizes map[string]*float64 `json:"seconds_to_prizes"`

	// Its side is the floor that it reaches from its spawn points well before any other team.
	// A cell that a wall cuts short counts for the part that is left.
	SideCells    int     `json:"side_cells"`
	SideExposure float64 `json:"side_exposure"`
	SideItems    int     `json:"side_items"`
}

// Figure is one of the measures that should be the same for every team.
type Figure struct {
	Name    string
	IsTime  bool                // it is in seconds, and not a share of the floor
	IsPrize bool                // it is the time to a weapon or a powerup
	Of      func(Team) *float64 // nil if the team has none
}

// FiguresOf returns the measures by which some teams are compared. Those about weapons and
// powerups come last.
func FiguresOf(teams []Team) []Figure {
	if len(teams) == 0 {
		return nil
	}
	figures := []Figure{
		{Name: "exposure of its spawn points", Of: func(t Team) *float64 { return &t.SpawnExposure }},
		{Name: "exposure of its flag", Of: func(t Team) *float64 { return t.FlagExposure }},
		{Name: "exposure of its side", Of: func(t Team) *float64 { return &t.SideExposure }},
		{Name: "time to an enemy spawn point", IsTime: true, Of: func(t Team) *float64 { return t.SecondsToEnemySpawn }},
		{Name: "time to the enemy flag", IsTime: true, Of: func(t Team) *float64 { return t.SecondsToEnemyFlag }},
	}
	for _, class := range slices.Sorted(maps.Keys(teams[0].SecondsToPrizes)) {
		name := fmt.Sprintf("time to %.64s", say.Printable(class))
		figures = append(figures, Figure{Name: name, IsTime: true, IsPrize: true, Of: func(t Team) *float64 { return t.SecondsToPrizes[class] }})
	}
	return figures
}

// Extremes returns the teams with the least and the greatest value, among those that have one.
func (f Figure) Extremes(teams []Team) (low, high Team, found bool) {
	have := slices.DeleteFunc(slices.Clone(teams), func(t Team) bool { return f.Of(t) == nil })
	slices.SortStableFunc(have, func(a, b Team) int { return cmp.Compare(*f.Of(a), *f.Of(b)) })
	if len(have) == 0 {
		return low, high, false
	}
	return have[0], have[len(have)-1], true
}

// Difference returns the greatest value less the least.
func (f Figure) Difference(teams []Team) float64 {
	low, high, found := f.Extremes(teams)
	if !found {
		return 0
	}
	return *f.Of(high) - *f.Of(low)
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

// Teams returns the teams that have spawn points, if there are two or more. They are measured in
// one game type: capture the flag, or else the first that has spawn points for them. Entities for
// which skip is true are left out, and skip may be nil.
func (s *Survey) Teams(skip func(entity.Entity) bool) []Team {
	for gameType := range entity.WithTeams.Each {
		match := *s
		match.Entities = slices.DeleteFunc(inGameType(s.Entities, gameType), func(e Entity) bool { return skip != nil && skip(e.Entity) })
		homes := match.homeSpawns()
		if delete(homes, Anyone); len(homes) >= 2 {
			return match.teamsOf(homes)
		}
	}
	return []Team{}
}

func (s *Survey) teamsOf(homes map[string][]Entity) (teams []Team) {
	times := map[string][]travel.Millis{}
	for name, spawns := range homes {
		times[name] = s.onFoot.From(cellsIn(spawns)...)
	}
	toPrizes := s.timesToPrizes()
	for _, name := range slices.Sorted(maps.Keys(homes)) {
		var enemySpawns []Entity
		for other, spawns := range homes {
			if other != name {
				enemySpawns = append(enemySpawns, spawns...)
			}
		}
		t := Team{
			Team: name, Spawns: len(homes[name]), SpawnExposure: meanExposure(homes[name]),
			SpawnsSeen:          s.Spawns.seenByEnemies(homes[name]),
			SecondsToEnemySpawn: soonest(times[name], enemySpawns),
			SecondsToEnemyFlag:  soonest(times[name], s.where(func(e entity.Entity) bool { return isGoal(e) && e.Team != "" && e.Team != name })),
			SecondsToPrizes:     map[string]*float64{},
		}
		if flags := s.where(func(e entity.Entity) bool { return isGoal(e) && e.Team == name }); len(flags) > 0 {
			t.FlagExposure = new(meanExposure(flags))
		}
		for class, times := range toPrizes {
			t.SecondsToPrizes[class] = meanTime(times, homes[name])
		}
		s.measureSide(&t, sideOf(name, times))
		teams = append(teams, t)
	}
	return teams
}

// mostPrizes is more classes of weapon and powerup than any game has. Each costs a search of the map.
const mostPrizes = 64

// timesToPrizes returns, for each class of weapon and powerup, the time from each cell to the nearest.
func (s *Survey) timesToPrizes() map[string][]travel.Millis {
	cells, times := map[string][]grid.CellID{}, map[string][]travel.Millis{}
	for _, prize := range s.where(IsPrize) {
		if cells[prize.Class] != nil || len(cells) < mostPrizes {
			cells[prize.Class] = append(cells[prize.Class], prize.Cell)
		}
	}
	for class := range cells {
		times[class] = s.onFoot.To(cells[class]...)
	}
	return times
}

// headStart is how much sooner a team must reach a cell to have it on its side. Whole rooms in the
// middle of a map are as near to one team as to the other, and without it they would all go to
// whichever the lattice happens to favour.
const headStart travel.Millis = 1000

// sideOf returns, in order, the cells that a team reaches well before all others.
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
		if millis < rivals[cell]-headStart {
			side = append(side, grid.CellID(cell))
		}
	}
	return side
}

func (s *Survey) measureSide(t *Team, side []grid.CellID) {
	var area, seen float64
	for _, cell := range side {
		share := float64(bits.OnesCount16(uint16(s.Matrix.Grid.Cells[cell].Footprint))) / 16
		area, seen = area+share, seen+share*s.Exposure(cell)
	}
	t.SideCells, t.SideExposure = int(math.Round(area)), seen/cmp.Or(area, 1)
	for _, item := range s.where(func(e entity.Entity) bool { return e.Kind == entity.Item }) {
		if _, onSide := slices.BinarySearch(side, item.Cell); onSide {
			t.SideItems++
		}
	}
}

// meanTime is over those of some entities that have a way, and nil if none has.
func meanTime(times []travel.Millis, from []Entity) *float64 {
	var total, count float64
	for _, e := range from {
		if times[e.Cell] != travel.Never {
			total, count = total+times[e.Cell].Seconds(), count+1
		}
	}
	if count == 0 {
		return nil
	}
	return new(total / count)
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

func meanExposure(entities []Entity) (total float64) {
	for _, e := range entities {
		total += *e.Exposure
	}
	return total / float64(len(entities))
}
