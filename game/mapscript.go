package game

import (
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
)

// mapScript is what a map's script may change in play. The script is not run: whatever it
// names is taken to be changed at some time.
type mapScript struct {
	words     map[string]bool
	deletions []bsp.Entity // the keys and values by which each "delete" picks entities
}

// mostDeletions bounds the work for each entity. A script with more may delete anything.
const mostDeletions = 1024

func readMapScript(m *bsp.Map) mapScript {
	s, words := mapScript{words: map[string]bool{}}, m.ScriptWords()
	for i, word := range words {
		s.words[word], s.words[shaderName(word)] = true, true
		if word != "delete" || len(s.deletions) > mostDeletions {
			continue
		}
		var wanted bsp.Entity
		if rest := words[i+1:]; len(rest) > 0 && rest[0] == "{" && len(s.deletions) < mostDeletions {
			for rest = rest[1:]; len(rest) > 1 && rest[0] != "}" && len(wanted.Pairs) < bsp.MaxKeys; rest = rest[2:] {
				wanted.Pairs = append(wanted.Pairs, bsp.Pair{Key: rest[0], Value: rest[1]})
			}
		}
		s.deletions = append(s.deletions, wanted)
	}
	delete(s.words, "")
	return s
}

// mayChange reports whether the script may hide, move or delete an entity.
func (s *mapScript) mayChange(e bsp.Entity) bool {
	if len(s.words) == 0 {
		return false
	}
	return slices.ContainsFunc(valuesOf(e, "targetname", []string{"scriptname"}), func(name string) bool { return s.words[name] }) ||
		slices.ContainsFunc(s.deletions, func(wanted bsp.Entity) bool { return mayMatch(e, wanted) })
}

// mayMatch reports whether e may have all the values that a "delete" asks for. The game
// compares them with the entity as it is in play, where only these keys are sure to be
// as the map has them.
func mayMatch(e, wanted bsp.Entity) bool {
	return !slices.ContainsFunc(wanted.Pairs, func(p bsp.Pair) bool {
		switch p.Key {
		case "classname":
			return !strings.EqualFold(e.Class, p.Value)
		case "targetname", "scriptname", "model":
			return !strings.EqualFold(e.Text(p.Key), p.Value)
		case "origin":
			return e.Origin() != wanted.Origin()
		}
		return false
	})
}
