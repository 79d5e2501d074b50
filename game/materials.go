package game

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/sightgrid/sightgrid/bsp"
)

// Words in the name of a material that can be seen through. The first kind
// counts anywhere in the name, the second only as a whole word.
var (
	openings = [...]string{
		"glass", "grate", "grating", "grill", "fence", "chainlink", "chain_link", "lattice", "trellis",
		"forcefield", "force_field", "transparent", "translucent", "railing", "barbwire", "barbed",
		"cobweb", "spiderweb", "foliage", "hologram", "alphatest", "masked", "girder", "grid", "x_support", "flame",
	}
	openingWords = [...]string{"window", "mesh", "net", "netting", "bars", "cage", "chain", "chains", "web", "ivy", "vine", "vines", "leaves", "ladder", "trans", "alpha"}

	// Tools that are solid and not drawn, and stand in the open, unlike caulk.
	invisibleTools = [...]string{"clip", "nodraw", "invis", "trigger", "slick", "cushion", "ladder"}
)

// Reason says why a material does not block sight, as a clause for people.
type Reason string

// The reasons, in the order in which they are tried.
const (
	Asked       Reason = "the see-through option names it"
	Swapped     Reason = "an entity or the map's script swaps it for another in play"
	Translucent Reason = "the map flags it translucent"
	Scripted    Reason = "its shader script" // the rest of the clause names a word of it
	Blended     Reason = "it has no shader script, and the game blends its image, which has alpha"
	Invisible   Reason = "it is an invisible tool"
	Guessed     Reason = "it has no shader script, and its name suggests openings"
)

// IsScripted reports whether the reason is a word of the material's shader script.
func (r Reason) IsScripted() bool { return strings.HasPrefix(string(r), string(Scripted)) }

// whySeeThrough returns the reason for each of the map's materials, or "" for
// one that is opaque.
func (l *level) whySeeThrough(o Options) []Reason {
	swapped := map[string]bool{}
	for _, e := range l.Entities {
		swapped[shaderName(e.Text("targetshadername"))] = true
		if hasAnyKey(e, "replacement") { // Unvanquished's names for the same keys
			swapped[shaderName(e.Text("shader"))] = true
		}
	}
	delete(swapped, "")
	reasons := make([]Reason, len(l.Materials))
	for i, m := range l.Materials {
		switch name := foldName(m.Name); {
		case MaterialMatches(name, o.SeeThrough...):
			reasons[i] = Asked
		case swapped[shaderName(name)] || l.script.words[shaderName(name)]:
			reasons[i] = Swapped
		case MaterialMatches(name, o.Opaque...):
		case m.Contents&bsp.Translucent != 0:
			reasons[i] = Translucent
		case m.Script&bsp.SeeThrough != 0:
			reasons[i] = Reason(fmt.Sprintf("%s has %q, which may let sight through", Scripted, m.Opening))
		case l.profile.blendsImages && m.Script == 0 && m.Surface&(bsp.NoDraw|bsp.Sky) == 0 && l.ImageHasAlpha(name):
			reasons[i] = Blended
		case m.Surface&bsp.NoDraw != 0 && containsAny(path.Base(name), invisibleTools[:]):
			reasons[i] = Invisible
		// A script that draws the material opaque settles it, and without one so does an
		// image with no alpha. Otherwise the name is all there is to go by.
		case m.Script&(bsp.Scripted|bsp.NoAlpha) == 0 && m.Surface&bsp.Sky == 0 && nameSuggestsOpenings(name):
			reasons[i] = Guessed
		}
	}
	return reasons
}

// stopsSight reports whether a surface of a material hides what is behind it. Single lines
// and the proof both go by it. seeThrough is the material's reason from whySeeThrough.
func stopsSight(m bsp.Material, seeThrough Reason) bool { return seeThrough == "" && isDrawn(m) }

func isDrawn(m bsp.Material) bool {
	return m.Surface&(bsp.Sky|bsp.NoDraw) == 0 && m.Contents&(bsp.Fog|bsp.Liquid) == 0 && m.Script&bsp.Undrawn == 0
}

// missingScripts returns a warning if the game's shader scripts seem to be missing, and
// some materials had to be judged without them. Every game has a script for caulk.
func (l *level) missingScripts(seeThrough []Reason, why map[string]Reason) []string {
	lacksCaulk := slices.ContainsFunc(l.Materials, func(m bsp.Material) bool { return path.Base(foldName(m.Name)) == "caulk" && m.Script == 0 })
	if l.HasScripts && !lacksCaulk {
		return nil
	}
	var names []string
	for i, m := range l.Materials {
		takenForOpaque := m.HasSurfaces && m.Script == 0 && seeThrough[i] == "" && m.Contents&bsp.Solid != 0 && m.Surface&bsp.Sky == 0
		if takenForOpaque || why[m.Name] == Guessed {
			names = append(names, m.Name)
		}
	}
	if slices.Sort(names); len(names) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("the game's shader scripts were not found, so names alone told which materials are see-through (%d, such as %.64q): give --game DIR",
		len(slices.Compact(names)), names[0])}
}

func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// shaderName returns a material's name as the renderer looks it up.
func shaderName(name string) string { return foldName(strings.TrimSuffix(name, path.Ext(name))) }

func nameSuggestsOpenings(name string) bool {
	// A folder is usually named after its map, so only its whole name counts.
	base, folder := path.Base(name), path.Base(path.Dir(name))
	if containsAny(base, openings[:]) || slices.Contains(openings[:], strings.TrimSuffix(folder, "s")) || slices.Contains(openings[:], folder) {
		return true
	}
	for word := range strings.FieldsFuncSeq(base, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains(openingWords[:], word) {
			return true
		}
	}
	return false
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// MaterialMatches reports whether a material's name contains any of the patterns,
// in any letter case. In a pattern, * is any text.
func MaterialMatches(name string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern, rest := foldName(strings.TrimSpace(pattern)), foldName(name)
		found := pattern != ""
		for part := range strings.SplitSeq(pattern, "*") {
			if found {
				_, rest, found = strings.Cut(rest, part)
			}
		}
		return found
	})
}
