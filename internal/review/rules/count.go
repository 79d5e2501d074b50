package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/say"
)

// count limits how many of the targets are in one match: in each arena, and each game type.
func (m *measuring) count() error {
	if !slices.ContainsFunc(m.entities, func(e entity.Entity) bool { return e.Kind == entity.Spawn && e.Arena != 0 }) {
		m.countIn("the map", m.targets)
		return nil
	}
	if err := m.place(); err != nil {
		return err
	}
	for _, arena := range m.area().Arenas() {
		var inArena []target
		for i, t := range m.targets {
			if m.area().IsIn(m.placed[i], arena) {
				inArena = append(inArena, t)
			}
		}
		m.countIn(fmt.Sprint("arena ", arena), inArena)
	}
	return nil
}

// countIn reports the game types with the fewest and with the most. It passes over a game type
// that has none while another has some, since a map need not be made for every game type.
func (m *measuring) countIn(where string, targets []target) {
	all, notExcepted := map[int]entity.GameTypes{}, map[int]entity.GameTypes{} // the game types that have each count
	for gameType := range entity.AllGameTypes.Each {
		present := slices.DeleteFunc(slices.Clone(targets), func(t target) bool { return t.NotIn&gameType != 0 })
		all[len(present)] |= gameType
		notExcepted[len(slices.DeleteFunc(present, func(t target) bool { return m.excepts(t.Entity) }))] |= gameType
	}
	if len(all) > 1 {
		delete(all, 0)
	}
	report := func(count int, types entity.GameTypes) {
		lead := fmt.Sprintf("%s has %s of %s", where, say.Thousands(count), textOf(m.From))
		if types != entity.AllGameTypes {
			lead += fmt.Sprintf(" in some game types (%v)", types)
		}
		f := m.limit(none, float64(count), func(limit float64) string { return fmt.Sprint(limit) }, lead)
		if f.aspect += where; len(targets) > 0 {
			f.At = targets[0].Origin
		}
	}
	if least := slices.Min(slices.Collect(maps.Keys(all))); m.Min != nil && float64(least) < *m.Min {
		report(least, all[least])
	}
	if most := slices.Max(slices.Collect(maps.Keys(notExcepted))); m.Max != nil && float64(most) > *m.Max {
		report(most, notExcepted[most])
	}
}
