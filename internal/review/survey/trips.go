package survey

import (
	"maps"
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Trip is the quickest way from one entity to another. Every time in this package is
// that of a player who runs, and who takes pads and teleporters but makes no rocket jump.
type Trip struct {
	From    entity.Entity `json:"from"`
	To      entity.Entity `json:"to"`
	Seconds float64       `json:"seconds"`
}

// Nearest returns the trip from an entity to the nearest of some goals, if there is a way.
func (s *Survey) Nearest(from Entity, goals []Entity) (Trip, bool) {
	goalIn := map[grid.CellID]entity.Entity{}
	for _, goal := range slices.Backward(goals) {
		goalIn[goal.Cell] = goal.Entity
	}
	if from.Cell == NoCell || len(goals) == 0 {
		return Trip{}, false
	}
	for cell, millis := range s.onFoot.Outwards(from.Cell) {
		if goal, found := goalIn[cell]; found {
			return Trip{from.Entity, goal, millis.Seconds()}, true
		}
	}
	return Trip{}, false
}

// ToWeapons returns the trip from each spawn point to its nearest weapon, if it has one.
func (s *Survey) ToWeapons() []Trip {
	trips, weapons, spawns := []Trip{}, s.where(IsWeapon), s.where(isSpawn)
	for _, spawn := range spawns[:min(len(spawns), matrix.MaxSpawns)] {
		if trip, found := s.Nearest(spawn, weapons); found {
			trips = append(trips, trip)
		}
	}
	return trips
}

// Anyone stands for the team of the spawn points that have none, as in a deathmatch.
const Anyone = "anyone"

// Race is how soon each team can be at a weapon, powerup, flag or objective.
type Race struct {
	To entity.Entity `json:"to"`
	// Seconds has the time from each team's nearest spawn point, if there is a way.
	Seconds map[string]float64 `json:"seconds"`
}

// Races returns a race to each weapon, powerup, flag and objective that has a cell.
func (s *Survey) Races() []Race {
	races, goals := []Race{}, s.where(func(e entity.Entity) bool { return IsPrize(e) || isGoal(e) })
	for _, goal := range goals {
		races = append(races, Race{goal.Entity, map[string]float64{}})
	}
	for team, spawns := range s.homeSpawns() {
		times := s.onFoot.From(cellsIn(spawns)...)
		for i, goal := range goals {
			if times[goal.Cell] != travel.Never {
				races[i].Seconds[team] = times[goal.Cell].Seconds()
			}
		}
	}
	return races
}

// Teams returns the teams that have a way to the goal, in order.
func (r Race) Teams() []string { return slices.Sorted(maps.Keys(r.Seconds)) }

func isGoal(e entity.Entity) bool { return e.Kind == entity.Flag || e.Kind == entity.Objective }
