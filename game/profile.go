package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
)

// Profile is one game's rules. Get one from [Profiles], [ProfileNamed] or [Detect].
type Profile struct {
	Name     string // as --profile takes it
	Player   grid.Player
	Movement grid.Movement
	Speed    float32 // of a running player, in units a second
	Camera   float32 // how far the view can leave the eye, by leaning or in third person

	// How the game's engine finds a map.
	EntFiles  bool // maps/NAME.ent replaces the map's entities
	LoadOrder bsp.LoadOrder

	format  string   // of its maps
	marks   []string // classes that no other game with that format has; * is any text
	classes []map[string]behaviour

	nameKeys, fireKeys []string // besides targetname and target
	fixedStatics       bool     // nothing can hide, move or break a func_static
	blendsImages       bool     // its renderer blends an image that has alpha and no script
	nestsPortals       bool     // its renderer draws a mirror or screen inside another

	quakeEntities bool // it spawns entities by Quake III's own rules, so a class's letter case matters too
	scripted      bool // scripts or the use key can work a door, and a flag can be one team's objective

	hurt        float32 // the damage of a trigger_hurt that gives none, if not 5
	fallKills   bool    // a trigger_hurt with dmg -1 is a fall to death
	killFlags   int     // spawn flags that make a trigger_hurt kill, whatever its dmg
	onceFlag    int     // a spawn flag that switches a trigger_hurt off once it has hurt
	aimlessPush float32 // a trigger_push with no target throws at this times its speed key
	linearFlags int     // spawn flags that make a trigger_push throw straight at its target
	turnSpeed   float32 // of a rotating door, in degrees a second; 0 if its speed key is a time
}

// Profiles returns every profile. The first is "generic", for a map whose game
// is not known.
func Profiles() []Profile { return slices.Clone(profiles) }

// ProfileNamed returns the profile with a name, in any letter case.
func ProfileNamed(name string) (Profile, error) {
	var names []string
	for _, p := range profiles {
		if strings.EqualFold(name, p.Name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Profile{}, fmt.Errorf("unknown profile %q: use one of %s", name, strings.Join(names, ", "))
}

// Detect returns the profile of the game that m was made for, and the reason as
// a clause for people. Where the map does not settle it, the profile is the one
// that hides least among the games that it could be for.
func Detect(m *bsp.Map) (p Profile, why string) {
	candidates := slices.DeleteFunc(Profiles(), func(p Profile) bool { return p.format != m.Format })
	if len(candidates) == 1 {
		return candidates[0], "its format is " + m.Format
	}
	classes := make([]string, len(m.Entities))
	for i, e := range m.Entities {
		classes[i] = e.Class
	}
	slices.Sort(classes)
	classes = slices.Compact(classes)
	for _, p := range candidates {
		if i := slices.IndexFunc(classes, func(class string) bool { return matchesAny(class, p.marks) }); i >= 0 {
			return p, fmt.Sprintf("it has an entity of class %.64s", classes[i])
		}
	}
	if m.Format == enemyTerritory.format {
		return enemyTerritory, "no entity tells its game, and of those that use " + m.Format + " this has the largest player"
	}
	return profiles[0], "neither its format nor an entity tells its game"
}

// profileOf returns the profile with a name, or that of m if the name is empty.
func profileOf(m *bsp.Map, name string) (Profile, error) {
	if name != "" {
		return ProfileNamed(name)
	}
	p, _ := Detect(m)
	return p, nil
}

// matchesAny reports whether a class is one of the patterns, each of which may
// have one * for any text.
func matchesAny(class string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		return class == pattern || wild && strings.HasPrefix(class, prefix) && strings.HasSuffix(class[len(prefix):], suffix)
	})
}
