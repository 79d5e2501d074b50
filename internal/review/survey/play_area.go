package survey

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/travel"
)

// PlayArea is the part of a map where the game is played. A compile lays cells round every spawn
// point and item, even one on the roof or in a sealed room, so having a cell does not show
// that an entity is part of the game.
type PlayArea struct{ fields []field }

// field is the play area of one arena, in the game types that have the same spawn points there.
type field struct {
	arena  int
	types  entity.GameTypes
	spawns []grid.CellID

	leadsIn reach // the cells from which there is a way to its heart
	inside  reach // those to which there is a way from the spawn points that lead in
}

// reach says, for each floor cell, whether a search came to it.
type reach []bool

func reached(times []travel.Millis) reach {
	r := make(reach, len(times))
	for cell, millis := range times {
		r[cell] = millis != travel.Never
	}
	return r
}

// among returns those of some cells that the search came to.
func (r reach) among(cells []grid.CellID) []grid.CellID {
	return slices.DeleteFunc(slices.Clone(cells), func(cell grid.CellID) bool { return !r[cell] })
}

// PlayArea finds the play area, by any move including rocket jumps.
func (s *Survey) PlayArea() PlayArea {
	byArena := map[int][]Entity{}
	for _, e := range s.where(isSpawn) {
		byArena[e.Arena] = append(byArena[e.Arena], e)
	}
	var fields []field
	for _, arena := range slices.Sorted(maps.Keys(byArena)) {
		for gameType := range entity.AllGameTypes.Each {
			spawns := cellsIn(inGameType(byArena[arena], gameType))
			if same := slices.IndexFunc(fields, func(f field) bool { return f.arena == arena && slices.Equal(f.spawns, spawns) }); same >= 0 {
				fields[same].types |= gameType
			} else if len(spawns) > 0 {
				fields = append(fields, field{arena: arena, types: gameType, spawns: spawns})
			}
		}
	}
	moves := travel.New(s.Matrix.Grid, travel.WithLeaps)
	for i := range fields {
		f := &fields[i]
		f.leadsIn = s.heartOf(moves, f.spawns).to
		f.inside = reached(moves.From(f.leadsIn.among(f.spawns)...))
	}
	return PlayArea{fields}
}

func inGameType(entities []Entity, gameType entity.GameTypes) []Entity {
	return slices.DeleteFunc(slices.Clone(entities), func(e Entity) bool { return e.NotIn&gameType != 0 })
}

// region is a set of cells that all lead to each other.
type region struct {
	from, to reach // the cells that it leads to, and those that lead to it
	cells    int
}

func regionOf(moves *travel.Network, cell grid.CellID) region {
	r := region{from: reached(moves.From(cell)), to: reached(moves.To(cell))}
	for cell := range r.from {
		if r.holds(grid.CellID(cell)) {
			r.cells++
		}
	}
	return r
}

func (r region) holds(cell grid.CellID) bool { return r.from[cell] && r.to[cell] }

// regionsOf visits the regions that hold some cells, each once.
func regionsOf(moves *travel.Network, cells []grid.CellID) iter.Seq[region] {
	return func(yield func(region) bool) {
		for left := slices.Clone(cells); len(left) > 0; {
			r := regionOf(moves, left[0])
			if left = slices.DeleteFunc(left, r.holds); !yield(r) {
				return
			}
		}
	}
}

// heartOf returns the region where players meet. That is usually the one that the most spawn points
// lead to, or of two such the one with more entities. But all of them may lead to a pit. So a larger
// region on the way there is taken instead, if at least half as many spawn points lead to it. Of two
// of one size, the one that holds more spawn points counts as the larger.
func (s *Survey) heartOf(moves *travel.Network, spawns []grid.CellID) region {
	own := func(r region) int { return len(r.from.among(r.to.among(spawns))) }
	votes, landmarks := make([]int64, len(s.Seen)), cellsIn(s.where(func(entity.Entity) bool { return true }))
	for r := range regionsOf(moves, spawns) {
		vote := int64(own(r))<<32 + int64(len(r.from.among(landmarks)))
		for cell, isReached := range r.from {
			if isReached {
				votes[cell] += vote
			}
		}
	}
	heart := regionOf(moves, grid.CellID(slices.Index(votes, slices.Max(votes))))
	most := len(heart.to.among(spawns))
	for r := range regionsOf(moves, heart.to.among(landmarks)) {
		if cmp.Or(r.cells-heart.cells, own(r)-own(heart)) > 0 && 2*len(r.to.among(spawns)) >= most {
			heart = r
		}
	}
	return heart
}

// CutsOff reports whether an entity has a cell, but lies outside the play area in every match
// that it is for. A spawn point does if no way leads from it to the rest of its arena, and any
// other entity if no way leads to it from the spawn points.
func (a PlayArea) CutsOff(e Entity) bool {
	if e.Cell == NoCell {
		return false
	}
	holds := func(f field) bool {
		return isSpawn(e.Entity) && f.leadsIn[e.Cell] || !isSpawn(e.Entity) && f.inside[e.Cell]
	}
	own := slices.DeleteFunc(slices.Clone(a.fields), func(f field) bool {
		return f.types&e.GameTypes() == 0 || f.arena != e.Arena && (e.Arena != 0 || isSpawn(e.Entity))
	})
	if len(own) == 0 {
		own = a.fields
	}
	return !slices.ContainsFunc(own, holds)
}

// Arenas returns the numbers of the arenas that have spawn points, in order. It is empty for a
// map without arenas.
func (a PlayArea) Arenas() (numbers []int) {
	for _, f := range a.fields {
		if f.arena != 0 {
			numbers = append(numbers, f.arena)
		}
	}
	return slices.Compact(numbers)
}

// IsIn reports whether an entity belongs to an arena: by its key or, if it has none, by lying there.
func (a PlayArea) IsIn(e Entity, arena int) bool {
	if e.Arena != 0 || e.Cell == NoCell {
		return e.Arena == arena
	}
	return slices.ContainsFunc(a.fields, func(f field) bool { return f.arena == arena && f.inside[e.Cell] })
}
