package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// Terrain is all that decides where players can be on one map.
type Terrain struct {
	// Player has the map's own gravity, if it sets one. If the map hands out a grappling
	// hook, the player's rocket jump has no limit to its height.
	Player   grid.Player
	Grapple  bool
	Spawns   []mgl32.Vec3 // the origins at which players appear
	Goals    []mgl32.Vec3 // of the flags and items that stand on a floor
	Volumes  []Volume
	Triggers []Trigger
}

// Role is what a volume does to a player.
type Role uint8

// The roles. The first two stop a player, and the rest do not.
const (
	Wall     Role = iota // carries a player where it is level enough
	Void                 // nobody stands on it: the sky, a death pit or a teleporter
	Water                // carries a player at any depth
	Lava                 // like water, but a player survives only where it has a floor
	Ladder               // carries a player who is inside the volume
	Platform             // the top of a mover, which may be anywhere in the volume
	Light                // has less gravity than the rest of the map
)

// Volume is a convex part of the map, or a patch.
type Volume struct {
	Role   Role
	Weight float32 // for Light: its gravity, as a share of the map's
	Bounds grid.Box
	Slants []bsp.Side // the planes that cut corners off Bounds
	Patch  *bsp.Patch
	Offset mgl32.Vec3 // of Slants and Patch; Bounds includes it
}

// FindTerrain returns the terrain of m for a player, under the profile with a
// name. With no name, the profile is detected. It fails on an unknown name, and on
// a map over a limit.
func FindTerrain(m *bsp.Map, profile string, player grid.Player) (*Terrain, error) {
	l, err := newLevel(m, profile)
	if err != nil {
		return nil, err
	}
	player.Gravity = mgl32.Clamp(l.gravity(player.Gravity), 1, 100_000)
	t := &Terrain{Player: player, Volumes: make([]Volume, 0, len(m.Models[0].Brushes)+len(m.Models[0].Patches)+64)}
	t.addLandmarks(l)
	if t.Grapple = slices.ContainsFunc(l.Entities, isGrapple); t.Grapple {
		t.Player.RocketSpeed = grid.FastestJump
	}
	t.addModel(m, &m.Models[0], mgl32.Vec3{})
	for e := range l.brushEntities {
		if err := t.addEntity(l, e); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func isGrapple(e bsp.Entity) bool {
	return e.Class == "weapon_grapplinghook" || e.Class == "weapon_hook"
}

// SpawnLift is how far above a spawn point the game puts a player, who then falls.
const SpawnLift = 9

func (t *Terrain) addLandmarks(l *level) {
	given := givenNames(l.Map)
	for _, e := range l.Entities {
		switch {
		case KindOf(e) == entity.Spawn:
			t.Spawns = append(t.Spawns, e.Origin().Add(mgl32.Vec3{0, 0, SpawnLift}))
		case Falls(e) && !slices.ContainsFunc(l.namesOf(e), func(name string) bool { return given[name] }):
			t.Goals = append(t.Goals, e.Origin())
		}
	}
}

func (t *Terrain) addEntity(l *level, e brushEntity) error {
	moves, err := t.addTriggers(l, e)
	switch {
	case l.isFixture(e):
		t.addModel(l.Map, e.model, e.Origin())
	case l.kills(e) || moves && e.does == teleports && l.isAlwaysOn(e):
		for i := range e.model.Brushes {
			t.addBrush(Void, &e.model.Brushes[i], e.Origin())
		}
	case e.does == ladder:
		for i := range e.model.Brushes {
			t.addLadder(&e.model.Brushes[i], e.Origin())
		}
	case e.does == setsGravity:
		t.addZone(e, e.Float("amount", e.Float("gravity", t.Player.Gravity))/t.Player.Gravity)
	case e.does == scalesGravity:
		t.addZone(e, cmp.Or(e.Float("gravity", 0), 1))
	default:
		for _, path := range l.platformsOf(e) {
			t.Volumes = append(t.Volumes, Volume{Role: Platform, Bounds: path})
		}
	}
	if len(t.Volumes) > 2*bsp.MaxBrushes {
		return fmt.Errorf("%w: its movers' paths and its brushes make more than %d volumes", bsp.ErrLimit, 2*bsp.MaxBrushes)
	}
	return err
}

// addZone adds a zone of other gravity. A heavier one is left out, since it takes nobody further.
func (t *Terrain) addZone(e brushEntity, weight float32) {
	for i := 0; weight < 1 && i < len(e.model.Brushes); i++ {
		t.addBrush(Light, &e.model.Brushes[i], e.Origin())
		t.Volumes[len(t.Volumes)-1].Weight = max(weight, 0)
	}
}

func (t *Terrain) addLadder(b *bsp.Brush, offset mgl32.Vec3) {
	armsLength := mgl32.Vec3{t.Player.HalfWidth + 2, t.Player.HalfWidth + 2}
	t.Volumes = append(t.Volumes, Volume{Role: Ladder, Bounds: geom.Box{Min: b.Min, Max: b.Max}.Moved(offset).Padded(armsLength)})
}

// axialSides is how many of a brush's sides only repeat its bounds. The last of
// them is its top.
const axialSides = 6

func (t *Terrain) addBrush(role Role, b *bsp.Brush, offset mgl32.Vec3) {
	t.Volumes = append(t.Volumes, Volume{Role: role, Bounds: geom.Box{Min: b.Min, Max: b.Max}.Moved(offset), Slants: b.Sides[axialSides:], Offset: offset})
}

// addModel adds the brushes and patches of a model that never moves.
func (t *Terrain) addModel(m *bsp.Map, model *bsp.Model, offset mgl32.Vec3) {
	isLadder := func(material int32) bool { return m.Materials[material].Surface&bsp.Ladder != 0 }
	hasLadders := slices.ContainsFunc(m.Materials, func(m bsp.Material) bool { return m.Surface&bsp.Ladder != 0 })
	for i := range model.Brushes {
		brush := &model.Brushes[i]
		switch contents := m.Materials[brush.Material].Contents; {
		case contents&bsp.StopsPlayers != 0 && m.Materials[brush.Sides[axialSides-1].Material].Surface&bsp.Sky != 0:
			t.addBrush(Void, brush, offset)
		case contents&bsp.StopsPlayers != 0:
			t.addBrush(Wall, brush, offset)
		case contents&bsp.Water != 0:
			t.addBrush(Water, brush, offset)
		case contents&bsp.Liquid != 0:
			t.addBrush(Lava, brush, offset)
		}
		if hasLadders && (isLadder(brush.Material) || slices.ContainsFunc(brush.Sides, func(s bsp.Side) bool { return isLadder(s.Material) })) {
			t.addLadder(brush, offset)
		}
	}
	for i, patch := range model.Patches {
		if m.Materials[patch.Material].Contents&bsp.StopsPlayers != 0 {
			t.Volumes = append(t.Volumes, Volume{Bounds: geom.BoxAround(patch.Points...).Moved(offset), Patch: &model.Patches[i], Offset: offset})
		}
	}
}
