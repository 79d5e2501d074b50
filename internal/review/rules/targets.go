package rules

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
	"github.com/sightgrid/sightgrid/raycast"
)

// roster is a map's entities, the world itself included, so Kind is often "".
type roster struct {
	entities []entity.Entity
	shapes   []*geom.Box // for each, its bounds if it is a brush entity
}

func rosterOf(m *bsp.Map) roster {
	r := roster{game.Entities(m), make([]*geom.Box, len(m.Entities))}
	for i, e := range m.Entities {
		if shape, isBrush := game.ShapeOf(m, e); isBrush && r.entities[i].Kind == "" {
			r.shapes[i] = &shape
		}
	}
	return r
}

// target is an entity or a point that a rule names.
type target struct {
	entity.Entity
	index        int       // in the roster, or none for a point
	shape        *geom.Box // of a brush entity
	isFrom, isTo bool
}

// pointClass stands for the class of a point that a rule gives by its coordinates.
const pointClass = "point"

// named returns the point or the entities that a place names.
func (r roster) named(place viewpoint.Viewpoint, player grid.Player) (targets []target) {
	if origin, isPoint := place.Point(player); isPoint {
		return []target{{Entity: entity.Entity{Class: pointClass, Origin: origin}, index: none}}
	}
	for _, i := range place.Pick(r.entities) {
		if r.entities[i].Class != "worldspawn" {
			targets = append(targets, target{Entity: r.entities[i], index: i, shape: r.shapes[i]})
		}
	}
	return targets
}

// selection is what a rule names in one map.
type selection struct {
	targets []target // its from and its to, each once
	exempt  []target // its except
	Coverage
}

func (r roster) selectionOf(rule *Rule, player grid.Player) (s selection) {
	type identity struct {
		index  int
		origin mgl32.Vec3
	}
	numbers := map[identity]int{}
	for side, places := range [...][]viewpoint.Viewpoint{rule.From, rule.To, rule.Except} {
		for _, place := range places {
			named := r.named(place, player)
			if len(named) > 0 {
				s.Matched = append(s.Matched, place.String())
			}
			if side == 2 {
				s.exempt = append(s.exempt, named...)
				continue
			}
			for _, t := range named {
				id := identity{t.index, t.Origin}
				if _, known := numbers[id]; !known {
					numbers[id], s.targets = len(s.targets), append(s.targets, t)
				}
				listed := &s.targets[numbers[id]]
				listed.isFrom, listed.isTo = listed.isFrom || side == 0, listed.isTo || side == 1
			}
		}
	}
	s.Applies = rule.Measure == Count || // a count of none is still a count
		(len(rule.From) == 0 || slices.ContainsFunc(s.targets, func(t target) bool { return t.isFrom })) &&
			(len(rule.To) == 0 || slices.ContainsFunc(s.targets, func(t target) bool { return t.isTo }))
	return s
}

// CoverageOf says what a rule would find to measure in a map, without measuring it.
func (r *Rule) CoverageOf(m *bsp.Map) Coverage {
	s := rosterOf(m).selectionOf(r, grid.Player{})
	if r.Measure == TeamGap {
		spawns := slices.DeleteFunc(game.Landmarks(m), func(e entity.Entity) bool { return e.Kind != entity.Spawn || e.Team == "" })
		s.Applies = slices.ContainsFunc(spawns, func(e entity.Entity) bool { return e.Team != spawns[0].Team })
	}
	return s.Coverage
}

// excepts reports whether the rule lets an entity break it. A point stands for the entities
// that a report prints with that origin, so that one can be copied from a breach.
func (s *selection) excepts(e entity.Entity) bool {
	return slices.ContainsFunc(s.exempt, func(t target) bool {
		return t.Entity == e || t.index == none && t.Origin.Sub(e.Origin).Len() < 1
	})
}

// stance returns the eye and the box of a player at a target. They appear at a spawn
// point, stand where an item or a flag lands, and have any other target as their origin.
// A brush entity is its own box, and looks from its middle.
func (l *level) stance(t target) (eye mgl32.Vec3, box geom.Box) {
	if t.shape != nil {
		return t.Origin, *t.shape
	}
	e := t.Entity
	// Traces start a little up, as the entity's origin may be on the floor itself.
	start := game.OriginAt(e).Add(mgl32.Vec3{0, 0, 1})
	if e.Falls() {
		if floor, found := l.floorUnder(start); found {
			start[2], e.Origin[2] = floor+1, floor-l.player.Bottom
		}
	}
	// It may lie in a niche that is too low to stand in, and a player there crouches.
	eye = game.EyeAt(e, l.player)
	if hit, blocked := l.world.Trace(start, eye); blocked && hit.Fraction > 0 && e.Kind != entity.Spawn {
		eye[2] = max(start[2], float32(math.Floor(float64(hit.Point[2]))))
	}
	return eye, l.player.Standing().Moved(game.OriginAt(e))
}

// floorUnder returns the height, to a whole unit, at which an item lands.
func (l *level) floorUnder(p mgl32.Vec3) (floor float32, found bool) {
	for _, offset := range [...]mgl32.Vec3{{}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		from := p.Add(offset.Mul(game.ItemRadius - 1))
		for _, scene := range [...]*raycast.Scene{l.world, l.solids()} {
			hit, blocked := scene.Trace(from, from.Sub(mgl32.Vec3{0, 0, game.ItemFall}))
			if height := float32(math.Round(float64(hit.Point[2]))); blocked && hit.Fraction > 0 && (!found || height > floor) {
				floor, found = height, true
			}
		}
	}
	return floor, found
}
