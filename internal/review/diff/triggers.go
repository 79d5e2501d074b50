package diff

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/matrix"
)

// Trigger is a teleporter or a jump pad.
type Trigger struct {
	Kind   string     `json:"kind"`             // "teleporter" or "jump pad"
	Target string     `json:"target,omitempty"` // its target key, by which the editor finds it
	At     mgl32.Vec3 `json:"at"`
	To     mgl32.Vec3 `json:"to"` // where a player arrives

	aim mgl32.Vec3 // what the map itself says of that: a teleporter's exit, or a pad's velocity
}

// TriggerChange is a teleporter or a jump pad that is not as it was.
type TriggerChange struct {
	Change Change   `json:"change"`
	Old    *Trigger `json:"old,omitempty"`
	New    *Trigger `json:"new,omitempty"`
}

func triggersOf(m *matrix.Matrix) (triggers []Trigger, entities []entity.Entity) {
	add := func(kind string, low, high, to, aim mgl32.Vec3) {
		t := Trigger{Kind: kind, At: low.Add(high).Mul(0.5), To: to, aim: aim}
		if len(m.Triggers) > 0 {
			t.Target = slices.MinFunc(m.Triggers, func(a, b entity.Trigger) int { return cmp.Compare(a.At.Sub(t.At).Len(), b.At.Sub(t.At).Len()) }).Target
		}
		triggers = append(triggers, t)
	}
	for _, t := range m.Grid.Teleporters {
		add("teleporter", t.Min, t.Max, t.Destination, t.Destination)
	}
	for _, p := range m.Grid.Pads {
		add("jump pad", p.Min, p.Max, m.Grid.Origin(p.To), p.Velocity)
	}
	// One with several exits is listed once for each, in whatever order the editor saved them.
	slices.SortStableFunc(triggers, func(a, b Trigger) int { return slices.Compare(a.aim[:], b.aim[:]) })
	for _, t := range triggers {
		entities = append(entities, entity.Entity{Class: t.Kind, Origin: t.At})
	}
	return triggers, entities
}

func triggerChanges(before, after *matrix.Matrix) []TriggerChange {
	was, oldEntities := triggersOf(before)
	is, entities := triggersOf(after)
	changes, m := []TriggerChange{}, versions.MatchEntities(oldEntities, entities)
	for i, twin := range m.OldOf {
		switch {
		case twin == versions.None:
			changes = append(changes, TriggerChange{Change: Added, New: &is[i]})
		case was[twin].At != is[i].At:
			changes = append(changes, TriggerChange{Moved, &was[twin], &is[i]})
		case was[twin].aim != is[i].aim:
			changes = append(changes, TriggerChange{Redirected, &was[twin], &is[i]})
		}
	}
	for i, twin := range m.NewOf {
		if twin == versions.None {
			changes = append(changes, TriggerChange{Change: Removed, Old: &was[i]})
		}
	}
	return changes
}
