package viewer

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/matrix"
)

// losCommand returns the command that traces lines as the compile did, for a shell.
// The page adds the line, and the doors that are closed.
func losCommand(h *matrix.Header, source *Map) string {
	words := []string{"sightgrid", "los", asPath(h.MapName + ".bsp")}
	seeThrough := slices.Clone(h.SeeThroughOption)
	if source != nil {
		words = append([]string{"sightgrid", "los", asPath(source.Path)}, source.Flags...)
	} else {
		// The shader scripts may not lie beside the map, so pass on what they said.
		for _, material := range h.SeeThrough {
			if game.Reason(h.SeeThroughWhy[material]).IsScripted() {
				seeThrough = append(seeThrough, material)
			}
		}
	}
	words = append(words, "--explain")
	for _, flag := range [...][2]string{
		{"--profile", h.Profile}, {"--occluders", h.Occluders}, {"--see-through", asList(seeThrough)}, {"--opaque", asList(h.OpaqueOption)},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	for i, word := range words {
		if !plainWord().MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// plainWord matches what needs no quotes in a shell.
var plainWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w./,:+-]+$`) })

// asPath keeps a path from being read as a flag.
func asPath(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// asList writes names as a flag takes several: as a row of CSV.
func asList(names []string) string {
	var row strings.Builder
	_ = csv.NewWriter(&row).WriteAll([][]string{names}) // a Builder cannot fail
	return strings.TrimSuffix(row.String(), "\n")
}
