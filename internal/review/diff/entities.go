package diff

import (
	"cmp"
	"maps"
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
	Rekeyed    Change = "changed keys"
	Edited     Change = "edited"     // some of a class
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
	if before.OtherEntities == nil || after.OtherEntities == nil {
		return withoutKeys(before.Entities), withoutKeys(after.Entities)
	}
	return before.Entities, after.Entities
}

// withoutKeys is for comparing with a file from before keys were kept.
func withoutKeys(entities []entity.Entity) []entity.Entity {
	entities = slices.Clone(entities)
	for i := range entities {
		entities[i].Keys = ""
	}
	return entities
}

// ClassChange is a class of other entities, such as doors or lights, that are not as they were.
// A matrix keeps too little of them to say more.
type ClassChange struct {
	Class  string `json:"class"`
	Change Change `json:"change"` // Added if there were none before, Removed if there are none now, or Edited
}

func classChanges(before, after *matrix.Matrix) []ClassChange {
	changes, was, is := []ClassChange{}, before.OtherEntities, after.OtherEntities
	if was == nil || is == nil {
		return changes
	}
	for _, class := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))))) {
		switch {
		case was[class] == "":
			changes = append(changes, ClassChange{class, Added})
		case is[class] == "":
			changes = append(changes, ClassChange{class, Removed})
		case was[class] != is[class]:
			changes = append(changes, ClassChange{class, Edited})
		}
	}
	return changes
}

// isSame reports whether an entity stayed where it was, and what it was. Its keys may differ.
func isSame(a, b entity.Entity) bool {
	return a.Class == b.Class && a.Team == b.Team && a.Origin == b.Origin
}

func (r *Result) compareEntities(before, after *matrix.Matrix) {
	was, is := spawnsOf(before, after)
	r.Entities, r.OtherEntities = entityChanges(entitiesOf(before, after)), classChanges(before, after)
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
	nudged := func(i int) bool { return survey.IsNudge(was.List[oldOf[i]], is.List[i], after.Grid.Player) }
	stayed := func(i int) bool { return is.List[i].Origin == was.List[oldOf[i]].Origin }
	asBefore := func(a, b int) bool {
		return sameWalls && (nudged(a) && (nudged(b) || stayed(b)) || stayed(a) && nudged(b))
	}
	r.SpawnsNowInSight, _ = is.Pairs(func(a, b int) bool {
		return is.See(a, b) && (oldOf[a] < 0 || oldOf[b] < 0 || !was.See(oldOf[a], oldOf[b]) && !asBefore(a, b))
	})
	r.SpawnsNowHidden, _ = was.Pairs(func(a, b int) bool {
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
		case old[twin].Keys != e.Keys:
			changes = append(changes, EntityChange{Change: Rekeyed, Old: &old[twin], New: e})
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
