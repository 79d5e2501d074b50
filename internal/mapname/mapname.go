// Package mapname compares the names of maps.
package mapname

import (
	"path"
	"strings"
)

// Key is equal for names that the engine takes for one map. It also replaces
// invalid UTF-8, as a matrix's header does.
func Key(name string) string { return strings.ToLower(string([]rune(name))) }

// Matches reports whether a pattern, with the wildcards of [path.Match] and
// with or without ".bsp", matches a map's name in any letter case.
func Matches(pattern, name string) bool {
	pattern, name = strings.TrimSuffix(Key(pattern), ".bsp"), Key(name)
	matched, _ := path.Match(pattern, name)
	return matched || pattern == name
}
