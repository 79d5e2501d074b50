package game

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// level is a map under one game's rules, with its entities indexed by the names
// that link them.
type level struct {
	*bsp.Map
	profile Profile
	named   map[string][]bsp.Entity // by lower-case name

	script    mapScript
	warpzones []brushEntity
}

func newLevel(m *bsp.Map, profile string) (*level, error) {
	p, err := profileOf(m, profile)
	if err != nil {
		return nil, err
	}
	if p.EntFiles {
		if m, err = m.WithEntityFile(); err != nil {
			return nil, err
		}
	}
	l := &level{Map: m, profile: p, named: map[string][]bsp.Entity{}, script: readMapScript(m)}
	brushes := 0 // entities can share a model, so the map's own limit does not bound this
	for _, e := range m.Entities {
		for _, name := range l.namesOf(e) {
			l.named[name] = append(l.named[name], e)
		}
		if b, ok := l.asBrushEntity(e); ok {
			if brushes += len(b.model.Brushes); b.does == warps {
				l.warpzones = append(l.warpzones, b)
			}
		}
	}
	if brushes > bsp.MaxBrushes {
		return nil, fmt.Errorf("%w: its entities have more than %d brushes", bsp.ErrLimit, bsp.MaxBrushes)
	}
	if len(l.warpzones) > MaxPortals {
		return nil, fmt.Errorf("%w: it has more than %d warpzones", bsp.ErrLimit, MaxPortals)
	}
	return l, nil
}

// namesOf returns the names by which other entities can fire e, in lower case.
func (l *level) namesOf(e bsp.Entity) []string { return valuesOf(e, "targetname", l.profile.nameKeys) }

// valuesOf returns the distinct values of a key and of some more, in lower case.
func valuesOf(e bsp.Entity, key string, more []string) (values []string) {
	add := func(key string) {
		if value := strings.ToLower(e.Text(key)); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	add(key)
	for _, key := range more {
		add(key)
	}
	return values
}

// maxTargets bounds the work on entities that all name each other.
const maxTargets = 64

// targets returns the entities that e's target key names, ignoring case.
func (l *level) targets(e bsp.Entity) []bsp.Entity {
	return l.called(strings.ToLower(e.Text("target")))
}

// allTargets is targets without the limit of maxTargets, for portals, where leaving
// one out could hide a visible pair.
func (l *level) allTargets(e bsp.Entity) []bsp.Entity {
	return l.named[strings.ToLower(e.Text("target"))]
}

func (l *level) called(name string) []bsp.Entity {
	return slices.Clip(l.named[name][:min(len(l.named[name]), maxTargets)])
}

// firedBy returns the entities that e fires, directly or through relays.
func (l *level) firedBy(e bsp.Entity) (fired []bsp.Entity) {
	fire := func(e bsp.Entity) {
		for _, name := range valuesOf(e, "target", l.profile.fireKeys) {
			fired = append(fired, l.called(name)...)
		}
	}
	fire(e)
	for n := 0; n < len(fired) && len(fired) < maxTargets; n++ {
		if matchesAny(fired[n].Class, relays) {
			fire(fired[n])
		}
	}
	return fired
}

var relays = []string{"target_relay", "target_delay", "target_random", "target_counter", "trigger_relay", "trigger_delay", "ctrl_*"}

// brushEntity is an entity that has a shape.
type brushEntity struct {
	bsp.Entity
	does   behaviour
	number int // of its model
	model  *bsp.Model
}

func (e brushEntity) bounds() geom.Box {
	return geom.Box{Min: e.model.Min, Max: e.model.Max}.Moved(e.Origin())
}

func (l *level) asBrushEntity(e bsp.Entity) (brushEntity, bool) {
	number, ok := l.ModelOf(e)
	if !ok {
		return brushEntity{}, false
	}
	return brushEntity{e, l.profile.behaviourOf(e.Class), number, &l.Models[number]}, true
}

func (l *level) brushEntities(yield func(brushEntity) bool) {
	for _, e := range l.Entities {
		if b, ok := l.asBrushEntity(e); ok && !yield(b) {
			return
		}
	}
}

// gravity returns the gravity that the map sets, or fallback.
func (l *level) gravity(fallback float32) float32 {
	if len(l.Entities) > 0 && l.Entities[0].Float("gravity", 0) > 0 {
		return l.Entities[0].Float("gravity", 0)
	}
	return fallback
}

// direction returns the unit vector along the entity's angles. An angle of -1
// is up, and -2 is down.
func direction(e bsp.Entity) mgl32.Vec3 {
	angles := e.Angles()
	switch angles {
	case mgl32.Vec3{0, -1, 0}:
		return mgl32.Vec3{0, 0, 1}
	case mgl32.Vec3{0, -2, 0}:
		return mgl32.Vec3{0, 0, -1}
	}
	sinPitch, cosPitch := math.Sincos(float64(angles[0]) * (math.Pi / 180))
	sinYaw, cosYaw := math.Sincos(float64(angles[1]) * (math.Pi / 180))
	// The last bits of a sine differ between processors. Adding 0 turns -0 into 0.
	round := func(x float64) float32 { return float32(math.Round(x*(1<<16))/(1<<16)) + 0 }
	return mgl32.Vec3{round(cosPitch * cosYaw), round(cosPitch * sinYaw), round(-sinPitch)}
}

func hasAnyKey(e bsp.Entity, keys ...string) bool {
	return slices.ContainsFunc(e.Pairs, func(p bsp.Pair) bool { return slices.Contains(keys, p.Key) })
}

// inEveryGameType reports whether no key removes the entity from some game type.
func inEveryGameType(e bsp.Entity) bool {
	for _, key := range [...]string{"notfree", "notteam", "notsingle", "notq3a", "notta", "notduel", "notctf"} {
		if e.Int(key, 0) != 0 {
			return false
		}
	}
	// Games add types of their own, so no list of them is complete.
	return !hasAnyKey(e, "gametype", "!gametype", "not_gametype", "gametypefilter", "cvarfilter")
}

// isPermanent reports whether e is in every match, and nothing can switch it.
func (l *level) isPermanent(e bsp.Entity) bool {
	return inEveryGameType(e) && len(l.namesOf(e)) == 0 && !hasAnyKey(e, "scriptname", "script_targetname") && !l.script.mayChange(e)
}

// isFixture reports whether e is a wall that stands where it was compiled in
// every match. Some games let a func_static be hidden, turned, scaled, faded or
// destroyed, through the keys below.
func (l *level) isFixture(e brushEntity) bool {
	if e.does != static || l.profile.fixedStatics {
		return e.does == static && inEveryGameType(e.Entity)
	}
	return l.isPermanent(e.Entity) && !e.Flag(^0) && e.Angles() == mgl32.Vec3{} && e.Int("health", 0) == 0 &&
		!hasAnyKey(e.Entity, "solid", "scale", "modelscale", "alpha", "effects")
}
