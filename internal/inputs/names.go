package inputs

import (
	"path"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
)

// NameKey is equal for names that the engine takes for one map. It also replaces
// invalid UTF-8, as a matrix's header does.
func NameKey(mapName string) string { return strings.ToLower(string([]rune(mapName))) }

// NameMatches reports whether a pattern, with the wildcards of [path.Match] and
// with or without ".bsp", matches a map's name in any letter case.
func NameMatches(pattern, mapName string) bool {
	pattern, mapName = strings.TrimSuffix(NameKey(pattern), ".bsp"), NameKey(mapName)
	matched, _ := path.Match(pattern, mapName)
	return matched || pattern == mapName
}

// ByName groups maps by their [NameKey].
func ByName(sources []*bsp.Source) map[string][]*bsp.Source {
	named := map[string][]*bsp.Source{}
	for _, s := range sources {
		named[NameKey(s.Name)] = append(named[NameKey(s.Name)], s)
	}
	return named
}
