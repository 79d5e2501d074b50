package survey

import (
	"slices"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/travel"
)

// Arena is the part of a map where the game is played. A compile lays cells round every spawn
// point and item, even one on the roof or in a sealed room, so having a cell does not show
// that an entity is part of the game.
type Arena struct {
	leadsIn []travel.Millis // for each floor cell, the time to the arena's heart
	inside  []travel.Millis // the time to it from the spawn points that lead in
}

// Arena finds the arena, by any move including rocket jumps. Its heart is a cell that the
// most spawn points lead to. If two parts of the map tie, the one with more entities wins.
func (s *Survey) Arena() Arena {
	moves, spawns := travel.New(s.Matrix.Grid, travel.WithLeaps), cellsIn(s.where(isSpawn))
	if len(spawns) == 0 {
		none := moves.From()
		return Arena{none, none}
	}
	votes := make([]int64, len(s.Seen))
	for left := slices.Clone(spawns); len(left) > 0; {
		// Spawn points that lead to each other lead to the same cells, and share a search.
		there, back, before := moves.From(left[0]), moves.To(left[0]), len(left)
		left = slices.DeleteFunc(left, func(cell grid.CellID) bool { return there[cell] != travel.Never && back[cell] != travel.Never })
		vote := int64(before-len(left)) << 32
		for _, e := range s.Entities {
			if e.Cell != NoCell && there[e.Cell] != travel.Never {
				vote++
			}
		}
		for cell, millis := range there {
			if millis != travel.Never {
				votes[cell] += vote
			}
		}
	}
	a := Arena{leadsIn: moves.To(grid.CellID(slices.Index(votes, slices.Max(votes))))}
	a.inside = moves.From(slices.DeleteFunc(spawns, func(cell grid.CellID) bool { return a.leadsIn[cell] == travel.Never })...)
	return a
}

// CutsOff reports whether an entity has a cell, but lies outside the arena. A spawn point
// does if no way leads from it into the arena, and any other entity if no way leads to it from
// the arena's spawn points.
func (a Arena) CutsOff(e Entity) bool {
	switch {
	case e.Cell == NoCell:
		return false
	case isSpawn(e.Entity):
		return a.leadsIn[e.Cell] == travel.Never
	}
	return a.inside[e.Cell] == travel.Never
}
