package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
)

// kinds says which classes are of which kind, in any game of the family. The
// first match counts, and * is any text.
var kinds = []struct {
	kind     entity.Kind
	patterns []string
}{
	{"", []string{"info_player_intermission*", "item_botroam"}},
	{entity.Spawn, []string{"info_player_*", "team_*spawn", "team_*player", "info_ut_spawn", "spawn_gladiator"}},
	{entity.Flag, []string{"team_CTF_*flag", "item_flag_*"}},
	{entity.Objective, []string{"team_*obelisk", "domination_point", "dom_controlpoint", "team_WOLF_checkpoint", "team_human_reactor", "team_alien_overmind"}},
	{entity.Item, []string{"item_*", "weapon_*", "ammo_*", "holdable_*"}},
}

// KindOf returns what an entity is for, or "" if it is no landmark.
func KindOf(e bsp.Entity) entity.Kind {
	for _, k := range kinds {
		if matchesAny(e.Class, k.patterns) {
			return k.kind
		}
	}
	return ""
}

// Falls reports whether e is a flag or an item that the game drops to the floor.
func Falls(e bsp.Entity) bool {
	const suspended = 1 // a spawn flag
	kind := KindOf(e)
	return (kind == entity.Item || kind == entity.Flag) && !e.Flag(suspended)
}

// Spawns returns the entities at which players appear, in any game type.
func Spawns(m *bsp.Map) []bsp.Entity {
	return slices.DeleteFunc(slices.Clone(m.Entities), func(e bsp.Entity) bool { return KindOf(e) != entity.Spawn })
}

// Landmarks returns the spawn points, flags, objectives and items of every game
// type, in the order of the map.
func Landmarks(m *bsp.Map) []entity.Entity {
	return slices.DeleteFunc(Entities(m), func(e entity.Entity) bool { return e.Kind == "" })
}

// Entities describes every entity of a map, in order. A brush entity has its middle for an origin.
func Entities(m *bsp.Map) []entity.Entity {
	list, given := make([]entity.Entity, len(m.Entities)), givenNames(m)
	for i, e := range m.Entities {
		list[i] = describe(m, e)
		list[i].Given = list[i].Kind == entity.Item && list[i].Name != "" && given[list[i].Name]
	}
	return list
}

// describe fills in all that an entity says of itself.
func describe(m *bsp.Map, e bsp.Entity) entity.Entity {
	d := entity.Entity{
		Class: e.Class, Origin: e.Origin(), Kind: KindOf(e), Name: strings.ToLower(e.Text("targetname")),
		NotIn: absentIn(e), Arena: e.Int("arena", 0),
	}
	if d.Kind != "" {
		d.Team, d.Keys, d.Suspended = teamOf(e, d.Kind), keysOf(e), d.Falls() && !Falls(e)
	} else if bounds, isBrush := ShapeOf(m, e); isBrush {
		d.Origin = bounds.Centre()
	}
	return d
}

// ShapeOf returns the bounds of an entity where it was compiled, if it is a brush entity.
func ShapeOf(m *bsp.Map, e bsp.Entity) (bounds grid.Box, isBrush bool) {
	model, isBrush := m.ModelOf(e)
	if isBrush {
		bounds = brushEntity{Entity: e, model: &m.Models[model]}.bounds()
	}
	return bounds, isBrush
}

// Triggers returns the brush entities that teleport or throw a player.
func (s *Occluders) Triggers(player grid.Player) (triggers []entity.Trigger) {
	for e := range s.level.brushEntities {
		if bounds := e.bounds(); len(s.level.effectsOf(e, player)) > 0 {
			triggers = append(triggers, entity.Trigger{Target: fmt.Sprintf("%.64s", e.Text("target")), At: bounds.Centre()})
		}
	}
	return triggers
}

// givenNames returns the names of the items that the map hands to players. Such an item
// is often kept in a sealed box.
func givenNames(m *bsp.Map) map[string]bool {
	given := map[string]bool{}
	for _, e := range m.Entities {
		if e.Class == "target_give" {
			given[strings.ToLower(e.Text("target"))] = true
		}
	}
	return given
}

// OriginAt returns the origin of a player who appears at a spawn point, or stands
// at any other entity.
func OriginAt(e entity.Entity) mgl32.Vec3 {
	if e.Kind == entity.Spawn {
		e.Origin[2] += SpawnLift
	}
	return e.Origin
}

// EyeAt returns the eye of the player at [OriginAt].
func EyeAt(e entity.Entity, player grid.Player) mgl32.Vec3 {
	return OriginAt(e).Add(mgl32.Vec3{0, 0, player.Eye})
}

// teams pairs a word in a class with the team that it stands for. Xonotic and
// Jedi Academy's siege number their teams.
var teams = [...][2]string{
	{"red", "red"}, {"blue", "blue"}, {"alpha", "alpha"}, {"beta", "beta"}, {"human", "human"}, {"alien", "alien"},
	{"team1", "red"}, {"team2", "blue"}, {"team3", "yellow"}, {"team4", "pink"},
}

func teamOf(e bsp.Entity, kind entity.Kind) string {
	text := e.Class
	if kind == entity.Item {
		return "" // a red armour is anyone's
	} else if text == "info_ut_spawn" {
		text = strings.ToLower(e.Text("team"))
	}
	for _, team := range teams {
		if strings.Contains(text, team[0]) {
			return team[1]
		}
	}
	return ""
}
