package rules

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/viewpoint"
	"github.com/sightgrid/sightgrid/raycast"
)

// target is an entity or a point that a rule names.
type target struct {
	entity.Entity
	shape        *geom.Box // of a brush entity
	isFrom, isTo bool
}

// pointClass stands for the class of a point that a rule gives by its coordinates.
const pointClass = "point"

// targetsOf returns what a rule names in a map, each once, and the places in the rule
// that name anything.
func (l *level) targetsOf(r *Rule) (targets []target, matched []string) {
	indices := map[entity.Entity]int{}
	for side, places := range [...][]viewpoint.Viewpoint{r.From, r.To} {
		add := func(e entity.Entity, shape *geom.Box) {
			if _, known := indices[e]; !known {
				indices[e], targets = len(targets), append(targets, target{Entity: e, shape: shape})
			}
			t := &targets[indices[e]]
			t.isFrom, t.isTo = t.isFrom || side == 0, t.isTo || side == 1
		}
		for _, place := range places {
			origin, isPoint := place.Point(l.player)
			if isPoint {
				add(entity.Entity{Class: pointClass, Origin: origin}, nil)
			}
			picked := place.Pick(l.entities)
			for _, i := range picked {
				add(l.entities[i], l.shapes[i])
			}
			if isPoint || len(picked) > 0 {
				matched = append(matched, place.String())
			}
		}
	}
	return targets, matched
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
	if falls(e) {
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

func falls(e entity.Entity) bool {
	return (e.Kind == entity.Item || e.Kind == entity.Flag) && !e.Suspended
}

// An item is a box that the game drops onto whatever is under any part of it.
const (
	itemRadius = 15
	itemFall   = 4096
)

// floorUnder returns the height, to a whole unit, at which an item lands.
func (l *level) floorUnder(p mgl32.Vec3) (floor float32, found bool) {
	for _, offset := range [...]mgl32.Vec3{{}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		from := p.Add(offset.Mul(itemRadius - 1))
		for _, scene := range [...]*raycast.Scene{l.world, l.solids()} {
			hit, blocked := scene.Trace(from, from.Sub(mgl32.Vec3{0, 0, itemFall}))
			if height := float32(math.Round(float64(hit.Point[2]))); blocked && hit.Fraction > 0 && (!found || height > floor) {
				floor, found = height, true
			}
		}
	}
	return floor, found
}
