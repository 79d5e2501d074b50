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

// EntityChange is a spawn point, flag, objective or item that is not as it was.
type EntityChange struct {
	Change   Change         `json:"change"`
	Old      *entity.Entity `json:"old,omitempty"`
	New      *entity.Entity `json:"new,omitempty"`
	Distance float32        `json:"distance,omitempty"` // that it moved
	Effect
}

// Change is what became of an entity.
type Change string

// The changes, as --json prints them.
const (
	Added      Change = "added"
	Removed    Change = "removed"
	Moved      Change = "moved"
	Reclassed  Change = "changed class"
	Redirected Change = "redirected" // a teleporter or a pad that leads elsewhere
)

// spawnsOf returns the spawn points of two matrices, as exactly as both know them.
func spawnsOf(before, after *matrix.Matrix) (was, is survey.Spawns) {
	if len(before.Entities) == 0 || len(after.Entities) == 0 {
		return survey.SpawnsByCell(before), survey.SpawnsByCell(after)
	}
	return survey.SpawnsOf(before), survey.SpawnsOf(after)
}

// entitiesOf returns only spawn points if either file is too old to list entities.
func entitiesOf(before, after *matrix.Matrix) (old, current []entity.Entity) {
	if len(before.Entities) == 0 || len(after.Entities) == 0 {
		was, is := spawnsOf(before, after)
		return was.List, is.List
	}
	return before.Entities, after.Entities
}

// isSame ignores names, which editors renumber, and what older files do not record.
func isSame(a, b entity.Entity) bool {
	return a.Class == b.Class && a.Team == b.Team && a.Origin == b.Origin
}

func (r *Result) compareEntities(before, after *matrix.Matrix) {
	was, is := spawnsOf(before, after)
	r.Entities = entityChanges(entitiesOf(before, after))
	for _, c := range r.Entities {
		wasSpawn, isSpawn := c.Old != nil && c.Old.Kind == entity.Spawn, c.New != nil && c.New.Kind == entity.Spawn
		if isSpawn && !wasSpawn {
			r.SpawnsAdded++
		} else if wasSpawn && !isSpawn {
			r.SpawnsRemoved++
		}
	}

	spawns := versions.MatchEntities(was.List, is.List)
	oldOf, newOf := spawns.OldOf, spawns.NewOf
	// A spawn point that is nudged by less than a player's own size can slide one line
	// past a corner, but the player there sees and is seen much as before. That counts
	// only if the walls changed too.
	sameWalls := r.LinesOpened+r.LinesClosed == 0
	nudged := func(i int) bool {
		moved := is.List[i].Origin.Sub(was.List[oldOf[i]].Origin).Len()
		return moved > 0 && moved < after.Grid.Player.HalfWidth
	}
	stayed := func(i int) bool { return is.List[i].Origin == was.List[oldOf[i]].Origin }
	asBefore := func(a, b int) bool {
		return sameWalls && (nudged(a) && (nudged(b) || stayed(b)) || stayed(a) && nudged(b))
	}
	r.SpawnsNowInSight = is.Pairs(func(a, b int) bool {
		return is.See(a, b) && (oldOf[a] < 0 || oldOf[b] < 0 || !was.See(oldOf[a], oldOf[b]) && !asBefore(a, b))
	})
	r.SpawnsNowHidden = was.Pairs(func(a, b int) bool {
		return was.See(a, b) && newOf[a] >= 0 && newOf[b] >= 0 && !is.See(newOf[a], newOf[b]) && !asBefore(newOf[a], newOf[b])
	})
}

// entityChanges puts flags and objectives first, then spawn points, and within each
// kind the longest moves after all other changes.
func entityChanges(old, current []entity.Entity) []EntityChange {
	changes := []EntityChange{}
	m := versions.MatchEntities(old, current)
	oldOf, newOf := m.OldOf, m.NewOf
	for i, twin := range oldOf {
		switch e := &current[i]; {
		case twin < 0:
			changes = append(changes, EntityChange{Change: Added, New: e})
		case old[twin].Origin != e.Origin:
			changes = append(changes, EntityChange{Change: Moved, Old: &old[twin], New: e, Distance: e.Origin.Sub(old[twin].Origin).Len()})
		case !isSame(old[twin], *e):
			changes = append(changes, EntityChange{Change: Reclassed, Old: &old[twin], New: e})
		}
	}
	for i, twin := range newOf {
		if twin < 0 {
			changes = append(changes, EntityChange{Change: Removed, Old: &old[i]})
		}
	}
	rank := func(c EntityChange) int {
		return slices.Index([]entity.Kind{entity.Flag, entity.Objective, entity.Spawn, entity.Item}, cmp.Or(c.New, c.Old).Kind)
	}
	size := func(c EntityChange) float32 { return cmp.Or(c.Distance, math.MaxFloat32) }
	slices.SortStableFunc(changes, func(a, b EntityChange) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(size(b), size(a))) })
	return changes
}
