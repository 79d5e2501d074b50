package game

import (
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Slants returns boxes round every surface that stops a player and does not face along an
// axis. Only those can turn a player's speed from one axis to another, so fog of war can
// bound a player's travel more tightly where there are none.
//
// A player steps over the top of a wall, but is turned by a slope however low it lies. So
// the box of a slope reaches a step higher than the slope does.
func Slants(m *bsp.Map, profile string, step float32) ([]geom.Box, error) {
	l, err := newLevel(m, profile)
	if err != nil {
		return nil, err
	}
	slants := slantsOf(m, &m.Models[0], step)
	for e := range l.brushEntities {
		own := slantsOf(m, e.model, step)
		turns := e.does == turningDoor || e.does == static && vec.Length(e.Angles()) > 0 || e.Class == "func_rotating" || e.Class == "func_pendulum"
		switch {
		case strings.HasPrefix(e.Class, "trigger_"):
		case l.isFixture(e) && !turns:
			for _, box := range own {
				slants = append(slants, box.Moved(e.Origin()))
			}
		case turns:
			// It turns about its origin, so no part gets further from there than it is now.
			radius := max(vec.Length(e.model.Min), vec.Length(e.model.Max), vec.Length(e.bounds().Size()))
			slants = append(slants, geom.BoxAround(e.Origin()).Grown(radius+step))
		case len(own) > 0:
			// A door slides by its own size at most, and a lift or a train follows its platforms.
			size := e.bounds().Size()
			for _, box := range append(l.platformsOf(e), e.bounds()) {
				slants = append(slants, box.Padded(size).Grown(step))
			}
		}
	}
	return slants, nil
}

func slantsOf(m *bsp.Map, model *bsp.Model, step float32) (slants []geom.Box) {
	stopsPlayers := func(material int32) bool { return m.Materials[material].Contents&bsp.StopsPlayers != 0 }
	for i := range model.Brushes {
		brush, first := &model.Brushes[i], len(slants)
		for _, side := range brush.Sides[axialSides:] {
			box := nearPlane(geom.Box{Min: brush.Min, Max: brush.Max}, side.Plane)
			if !stopsPlayers(brush.Material) || box.Empty() {
				continue
			}
			if side.Plane.Normal[2] > 0 {
				box.Max[2] += step
			}
			if j := slices.IndexFunc(slants[first:], func(other geom.Box) bool { return other.Touches(&box) }); j >= 0 {
				slants[first+j].Add(&box)
			} else {
				slants = append(slants, box)
			}
		}
	}
	// Each three by three control points of a patch hold the part of it that they shape.
	for _, patch := range model.Patches {
		for row := 0; row+2 < patch.Height && stopsPlayers(patch.Material); row += 2 {
			for column := 0; column+2 < patch.Width; column += 2 {
				box := geom.EmptyBox()
				for n := range 9 {
					box.AddPoint(&patch.Points[(row+n/3)*patch.Width+column+n%3])
				}
				if box.Size()[2] > 0 {
					box.Max[2] += step
				}
				slants = append(slants, box)
			}
		}
	}
	return slants
}

// nearPlane returns a box round the part of another that lies on a plane, give or take a unit.
func nearPlane(b geom.Box, plane bsp.Plane) geom.Box {
	centre, half := b.Centre(), b.Half()
	for axis, n := range plane.Normal {
		if geom.Abs(n) < 1e-3 {
			continue
		}
		// Where the plane crosses this axis, and how far the other two can move that.
		at, play := plane.Dist, float32(1)
		for other, m := range plane.Normal {
			if other != axis {
				at, play = at-float32(m*centre[other]), play+float32(geom.Abs(m)*half[other])
			}
		}
		at, play = at/n, play/geom.Abs(n)
		b.Min[axis], b.Max[axis] = max(b.Min[axis], at-play), min(b.Max[axis], at+play)
	}
	return b
}
