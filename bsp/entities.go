package bsp

import (
	"slices"
	"strconv"
	"strings"
)

func (m *Map) setEntities(text string) (err error) {
	if m.Entities, err = parseEntities(text); err != nil {
		return err
	}
	m.named = map[string][]Entity{}
	for _, e := range m.Entities {
		if name := strings.ToLower(e.Text("targetname")); name != "" {
			m.named[name] = append(m.named[name], e)
		}
	}
	return nil
}

// Targets returns the entities that e's target key names, ignoring case. The
// slice is the map's own.
func (m *Map) Targets(e Entity) []Entity {
	return slices.Clip(m.named[strings.ToLower(e.Text("target"))])
}

// ModelOf returns the index in Models of e's shape, if it has one.
func (m *Map) ModelOf(e Entity) (index int, ok bool) {
	number, inline := strings.CutPrefix(e.Text("model"), "*")
	if !inline {
		return 0, false
	}
	index, err := strconv.Atoi(strings.TrimSpace(number))
	if err != nil || index < 1 || index >= len(m.Models) {
		return 0, false
	}
	return index, true
}

// Spawns returns the entities at which players appear, in any game type.
func (m *Map) Spawns() []Entity {
	var spawns []Entity
	for _, e := range m.Entities {
		if e.IsSpawn() {
			spawns = append(spawns, e)
		}
	}
	return spawns
}

// Gravity returns the gravity that the map sets, in units a second squared, or
// fallback if it sets none.
func (m *Map) Gravity(fallback float32) float32 {
	if len(m.Entities) > 0 {
		if gravity := m.Entities[0].Float("gravity", 0); gravity > 0 {
			return gravity
		}
	}
	return fallback
}
