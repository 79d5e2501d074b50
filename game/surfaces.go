package game

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/game/internal/contact"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// FindSurfaces returns all that a moving player can touch on m, under the profile with a name.
func FindSurfaces(m *bsp.Map, profile string, player grid.Player, threads int) ([]grid.Surface, error) {
	l, err := newLevel(m, profile)
	if err != nil {
		return nil, err
	}
	f := surfaceFinder{level: l, player: player}
	fixed := contact.NewSolids(player)
	found := f.addModel(fixed, &m.Models[0], mgl32.Vec3{})
	for e := range l.brushEntities {
		switch {
		case e.does == ladder:
			found = append(found, f.ladder(e.bounds()))
		case strings.HasPrefix(e.Class, "trigger_"):
		case e.does == turningDoor || e.does == static && vec.Length(e.Angles()) > 0 || e.Class == "func_rotating" || e.Class == "func_pendulum":
			// It turns about its origin, so no part gets further from there than it is now.
			corners := geom.BoxAround(vec.Abs(e.model.Min), vec.Abs(e.model.Max))
			found = append(found, f.rough(geom.BoxAround(e.Origin()).Grown(vec.Length(corners.Max))))
		case f.copied+sizeOf(e.model) > mostCopied:
			found = append(found, f.rough(e.bounds()).Swept(boxAround(l.offsetsOf(e))))
		case l.isFixture(e):
			found = append(found, f.addModel(fixed, e.model, e.Origin())...)
		default:
			found = append(found, f.mover(e)...)
		}
	}
	for _, e := range l.Entities {
		if KindOf(e) == entity.Objective {
			found = append(found, f.rough(geom.BoxAround(e.Origin()).Padded(objectiveSize)))
		}
	}
	return append(found, fixed.Faces(threads)...), nil
}

// objectiveSize is how far an objective that is solid, such as an obelisk, reaches from where
// the map puts it. It may drop to the floor.
var objectiveSize = mgl32.Vec3{16, 16, 128}

// mostCopied caps the work on a map whose entities share large models, or follow long paths.
// An entity that would pass it is one rough box.
const mostCopied = 2 * bsp.MaxBrushes

type surfaceFinder struct {
	*level
	player grid.Player
	copied int // brushes, points of patches, and faces of movers
}

func sizeOf(model *bsp.Model) int {
	size := len(model.Brushes)
	for i := range model.Patches {
		size += len(model.Patches[i].Points) / 4
	}
	return size
}

func boxAround(boxes []geom.Box) geom.Box {
	all := geom.EmptyBox()
	for i := range boxes {
		all.Add(&boxes[i])
	}
	return all
}

func (f *surfaceFinder) rough(box geom.Box) grid.Surface {
	return grid.Surface{Kind: grid.Rough, Box: f.player.Touching(box)}
}

func (f *surfaceFinder) ladder(box geom.Box) grid.Surface {
	const armsLength = 2
	return grid.Surface{Kind: grid.Buoyant, Box: f.player.Touching(box.Grown(armsLength))}
}

// liquid returns the origins at which a player swims. They do so when the point half way from
// their feet to their eye is in it (PM_SetWaterLevel).
func (f *surfaceFinder) liquid(box geom.Box) grid.Surface {
	box.Min[2] -= float32((f.player.Bottom + f.player.Eye) / 2)
	box.Max[2] -= float32((f.player.Bottom + f.player.CrouchedEye) / 2)
	return grid.Surface{Kind: grid.Buoyant, Box: box}
}

// addModel adds a model's solids to a set, and returns its liquids and ladders.
func (f *surfaceFinder) addModel(solids *contact.Solids, model *bsp.Model, offset mgl32.Vec3) (found []grid.Surface) {
	f.copied += sizeOf(model)
	isLadder := func(side bsp.Side) bool { return f.Materials[side.Material].Surface&bsp.Ladder != 0 }
	for i := range model.Brushes {
		brush := &model.Brushes[i]
		box, material := geom.Box{Min: brush.Min, Max: brush.Max}.Moved(offset), &f.Materials[brush.Material]
		if material.Contents&(bsp.StopsPlayers|bsp.BotClip) != 0 {
			solids.AddBrush(brush, offset, material.Contents&bsp.StopsPlayers == 0)
		}
		if material.Contents&bsp.Liquid != 0 {
			found = append(found, f.liquid(box))
		}
		if material.Surface&bsp.Ladder != 0 || slices.ContainsFunc(brush.Sides, isLadder) {
			found = append(found, f.ladder(box))
		}
	}
	for i := range model.Patches {
		if patch := &model.Patches[i]; f.Materials[patch.Material].Contents&(bsp.StopsPlayers|bsp.BotClip) != 0 {
			solids.AddPatch(patch, offset)
		}
	}
	return found
}

// mover returns the surfaces of an entity that may move, break or vanish, wherever it can be.
// It buries nothing but its own faces.
func (f *surfaceFinder) mover(e brushEntity) (found []grid.Surface) {
	solids := contact.NewSolids(f.player)
	own := f.addModel(solids, e.model, e.Origin())
	own = append(own, solids.Faces(1)...)
	path := f.offsetsOf(e)
	if f.copied += len(own) * len(path); f.copied > mostCopied {
		path = []geom.Box{boxAround(path)}
	}
	for _, offsets := range path {
		for _, s := range own {
			found = append(found, s.Swept(offsets))
		}
	}
	return found
}

// offsetsOf returns boxes round the offsets from its origin at which a mover can be.
func (l *level) offsetsOf(e brushEntity) []geom.Box {
	if e.Class == "func_train" {
		return append(l.trainPlatforms(e.Entity, geom.BoxAround(vec.Scale(e.Origin(), -1))), geom.Box{})
	}
	return []geom.Box{geom.BoxAround(travelOf(e))}
}
