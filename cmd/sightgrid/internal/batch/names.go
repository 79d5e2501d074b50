package batch

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
)

// fileNames returns a file name for each map. The names differ even where the
// file system ignores case. Maps that share a name each get NAME@LOCATION, so that
// a server never picks up one in place of the other.
func fileNames(sources []*bsp.Source) []string {
	names := make([]string, len(sources))
	namesakes := map[string][]int{}
	for i, s := range sources {
		names[i] = safeName(s.Name)
		key := strings.ToLower(names[i])
		namesakes[key] = append(namesakes[key], i)
	}
	for _, group := range namesakes {
		if len(group) == 1 {
			continue
		}
		locations := make([][]string, len(group))
		for j, i := range group {
			locations[j] = strings.Split(path.Dir(strings.ReplaceAll(inputs.LocationOf(sources[i]), `\`, "/")), "/")
		}
		for j, location := range withoutCommonParts(locations) {
			names[group[j]] += "@" + safeName(cmp.Or(strings.Join(location, "-"), "top"))
		}
	}
	for i, name := range numbered(names) {
		names[i] = name + bsp.MatrixExtension
	}
	return names
}

// DistinctNames makes texts into plain file names that differ, without extensions.
func DistinctNames(texts []string) []string {
	names := make([]string, len(texts))
	for i, text := range texts {
		names[i] = safeName(text)
	}
	return numbered(names)
}

// numbered adds a number, in place, to each name that an earlier one has taken.
func numbered(names []string) []string {
	taken := map[string]int{}
	for i, name := range names {
		// safeName leaves no "~", so a numbered name is new.
		key := strings.ToLower(name)
		if taken[key]++; taken[key] > 1 {
			names[i] = fmt.Sprintf("%s~%d", name, taken[key])
		}
	}
	return names
}

// withoutCommonParts trims the beginning and the end that all paths share.
func withoutCommonParts(paths [][]string) [][]string {
	for range 2 { // once from each end
		for !slices.ContainsFunc(paths, func(p []string) bool { return len(p) == 0 || p[0] != paths[0][0] }) {
			for i := range paths {
				paths[i] = paths[i][1:]
			}
		}
		for _, p := range paths {
			slices.Reverse(p)
		}
	}
	return paths
}

// maxNameBytes lets a name and a location fit in the usual limit of 255.
const maxNameBytes = 100

// safeName makes text into one plain file name on Linux, macOS and Windows.
func safeName(text string) string {
	var name strings.Builder
	for i, r := range text {
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || i > 0 && strings.ContainsRune("-.+", r)
		if !plain {
			r = '_'
		}
		if name.Len() < maxNameBytes {
			name.WriteRune(r)
		}
	}
	if stem, _, _ := strings.Cut(strings.ToLower(name.String()), "."); stem == "" || isWindowsDevice(stem) {
		return "_" + name.String()
	}
	return name.String()
}

func isWindowsDevice(name string) bool {
	if len(name) == 4 && unicode.IsDigit(rune(name[3])) {
		return name[:3] == "com" || name[:3] == "lpt"
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul"}, name)
}
