package rules

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// broken finds the entities that cannot do their job. Without a from, it is about them all.
func (m *measuring) broken() error {
	faults, err := game.FindFaults(m.source.Map, m.source.Options.Profile, m.player)
	if err != nil {
		return err
	}
	if len(m.From) == 0 {
		for i, e := range m.entities {
			m.targets = append(m.targets, target{Entity: e, index: i, isFrom: true})
		}
	}
	for i, t := range m.targets {
		if t.index != none && faults[t.index] != "" {
			m.add(i, none, 0, "%s %s", m.label(i), say.Printable(faults[t.index]))
		}
	}
	return nil
}

// unreachable finds the entities that are of no use where they are.
func (m *measuring) unreachable(ctx context.Context) error {
	for i, e := range m.placed {
		if e.GameTypes() == 0 || ctx.Err() != nil {
			continue
		}
		why, err := m.whyUnreachable(e, m.targets[i].shape != nil)
		if err != nil {
			return err
		} else if why != "" {
			m.add(i, none, 0, "%s %s", m.label(i), why)
		}
	}
	return nil
}

// whyUnreachable returns the rest of a sentence about an entity, or "" if players can use it.
func (l *level) whyUnreachable(e survey.Entity, isBrush bool) (string, error) {
	placement, err := l.placement()
	if err != nil {
		return "", err
	}
	// An item that the map hands out need not be within reach, but the game must not delete it.
	if flaw := placement.Flaw(e.Entity); flaw != "" || e.Given {
		return flaw, nil
	}
	middle := game.OriginAt(e.Entity).Add(mgl32.Vec3{0, 0, 1})
	switch cutOff := l.area().CutsOff(e); {
	case (e.Cell == survey.NoCell || e.Falls()) && !isBrush && !l.world.Clear(middle, middle):
		return "is in solid", nil
	case cutOff && e.Kind == entity.Spawn:
		return "has no way out to the rest of the map", nil
	case cutOff:
		return "is cut off from the rest of the map", nil
	case e.Cell != survey.NoCell:
		return "", nil
	case e.Kind == entity.Spawn:
		return "has no floor under it that a player can stand on", nil
	}
	if touched, err := l.isTouchedInTheAir(e.Entity); touched || err != nil {
		return "", err
	}
	return "is where no player can get to", nil
}

// isTouchedInTheAir reports whether a player who jumps, falls or is thrown by a pad can
// touch an entity that has no floor cell.
func (l *level) isTouchedInTheAir(e entity.Entity) (bool, error) {
	g, err := l.air()
	if err != nil {
		return false, err
	}
	if e.Falls() {
		floor, lands := l.floorUnder(e.Origin.Add(mgl32.Vec3{0, 0, 1}))
		if !lands {
			return false, nil
		}
		e.Origin[2] = floor + game.ItemRadius
	}
	for _, height := range [...]float32{0, -l.player.Bottom, -l.player.Top} {
		origin := e.Origin.Add(mgl32.Vec3{0, 0, height})
		if _, found := g.Locate(origin).Best(); found && l.world.Clear(e.Origin, origin) {
			return true, nil
		}
	}
	return false, nil
}
