package travel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/matrix"
)

// A thing is something that a player can touch. They do so at the origins that are in its
// box, and behind its plane if it has one.
type thing struct {
	geom.Box
	plane  geom.Plane
	does   effect
	tilt   float32 // the sine of a slope's or a roof's angle from level
	number int32   // of a pad or a teleporter
}

// effect is a set of the ways in which a thing can change a player's motion.
type effect uint16

const (
	// The first four stop a player who is going against one of the level ways.
	stops effect = 1<<ways - 1

	bears     effect = 1 << (iota + ways - 1) // a player can step onto it
	grips                                     // and run, jump and bounce on it
	turns                                     // it can turn their speed to any level way
	buoys                                     // they can swim or climb in it
	throws                                    // it is a pad
	teleports                                 // it is a teleporter
	fills                                     // it is a level floor that fills its box
	jostles                                   // it is another player

	anyShape = bears | grips | turns
)

const (
	// levelEnough is the least upward part of the normal of a floor (MIN_WALK_NORMAL).
	levelEnough = 0.7
	// normalError is how far a normal in the file may be from the true one.
	normalError = 1.0 / grid.NormalScale
)

// thingsOf returns all that a player can touch on a map, but for other players.
func thingsOf(m *matrix.Matrix) (things []thing) {
	g := m.Grid
	for _, s := range m.Surfaces {
		things = append(things, thingOf(&s))
	}
	if m.Surfaces == nil {
		// The file does not say what is where. So stairs may lead from anywhere to the top of the map.
		everywhere := geom.Box{}.Grown(grid.MaxCoordinate)
		everywhere.Max[2] = -grid.MaxCoordinate
		for i := range g.Cells {
			everywhere.Max[2] = max(everywhere.Max[2], g.Cells[i].High, g.Cells[i].Top)
		}
		things = append(things, thing{Box: everywhere, does: anyShape | buoys, tilt: 1})
	}
	for i, pad := range g.Pads {
		things = append(things, thing{Box: g.Player.Touching(geom.Box{Min: pad.Min, Max: pad.Max}), does: throws, number: int32(i)})
	}
	for i, port := range g.Teleporters {
		things = append(things, thing{Box: g.Player.Touching(geom.Box{Min: port.Min, Max: port.Max}), does: teleports, number: int32(i)})
	}
	return things
}

func thingOf(s *grid.Surface) thing {
	switch s.Kind {
	case grid.Rough:
		return thing{Box: s.Box, does: anyShape, tilt: 1}
	case grid.Buoyant:
		return thing{Box: s.Box, does: buoys}
	}
	n := mgl32.Vec3{float32(s.Normal[0]), float32(s.Normal[1]), float32(s.Normal[2])}
	length := n.Len()
	n = n.Mul(1 / length)
	t := thing{Box: s.Box, plane: geom.Plane{Normal: n, Dist: float32(s.Dist) / length}}
	if s.Kind == grid.Slab {
		t.does |= fills
	}
	if n[2] > 0 {
		t.does |= bears
	}
	if n[2] >= levelEnough-normalError {
		t.does |= grips
	}
	switch level := n.Vec2().Len(); {
	case level == 0:
	case n[2] != 0:
		t.does, t.tilt = t.does|turns, min(1, level+normalError)
	case n[0] != 0 && n[1] != 0:
		t.does |= turns
	default:
		for way := range ways {
			if along(n, way) > 0 {
				t.does |= 1 << way
			}
		}
	}
	return t
}

// touches reports whether a player whose origin is in a box can touch t.
func (t *thing) touches(origins *geom.Box) bool {
	return t.Touches(origins) && t.plane.Least(origins) <= t.plane.Dist
}

// heightWithin returns the highest origin at which a player who is over or under a box can be on a slope.
func (t *thing) heightWithin(origins *geom.Box) float32 {
	if t.plane.Normal[2] <= 0 {
		return t.Max[2]
	}
	over := t.Within(origins)
	over.Min[2], over.Max[2] = 0, 0
	return min(t.Max[2], (t.plane.Dist-t.plane.Least(&over))/t.plane.Normal[2])
}

// findNear sets near to the things that may touch a box. It reports false if that is too much work.
func (b *Bound) findNear(box *geom.Box) bool {
	b.near = b.near[:0]
	centre, half := box.Centre(), box.Half()
	still := kernel.NewSweep(&centre, &centre, &half)
	return !b.index.AnyTouched(&still, func(i int32) bool {
		b.near = append(b.near, &b.things[i])
		return !b.spend(1)
	})
}

// spend takes some steps from the work, and reports whether there was that much.
func (b *Bound) spend(steps int) bool {
	*b.work -= matrix.Work(steps)
	return *b.work >= 0
}
