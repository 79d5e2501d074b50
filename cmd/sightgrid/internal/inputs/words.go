package inputs

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
)

// Words finds the words of --see-through and --opaque that are in the name of no
// material of any map, and so are probably mistyped. It is safe for concurrent use.
type Words struct {
	mutex   sync.Mutex
	matched map[word]bool
}

type word struct{ option, text string }

// Note records which of a map's words match one of its materials. m is nil for a map
// that was not read. Its words then count as matched, since any of them might.
func (w *Words) Note(m *bsp.Map, o game.Options) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.matched == nil {
		w.matched = map[word]bool{}
	}
	for option, texts := range map[string][]string{"see-through": o.SeeThrough, "opaque": o.Opaque} {
		for _, text := range texts {
			key := word{option, text}
			w.matched[key] = w.matched[key] || m == nil ||
				slices.ContainsFunc(m.Materials, func(material bsp.Material) bool { return game.MaterialMatches(material.Name, text) })
		}
	}
}

// Warnings names each word that has matched nothing.
func (w *Words) Warnings() (warnings []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for word, matched := range w.matched {
		if !matched {
			warnings = append(warnings, fmt.Sprintf("%s %q matches no material", word.option, word.text))
		}
	}
	slices.Sort(warnings)
	return warnings
}
