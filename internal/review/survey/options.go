package survey

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/compile"
)

// Change is an option that differs, by the name of its flag.
type Change struct{ Option, From, To string }

// ChangedOptions compares the options that shape a matrix, as [compile.Options.For] gives them.
func ChangedOptions(from, to compile.Options) (changes []Change) {
	was, is := describe(from), describe(to)
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if was[name] != is[name] {
			changes = append(changes, Change{name, was[name], is[name]})
		}
	}
	return changes
}

func describe(o compile.Options) map[string]string {
	values := map[string]string{
		"profile": o.Profile, "grid": o.Grid.String(), "beta": o.Beta.String(), "pitch": fmt.Sprint(o.Lattice().Pitch),
		"sampling": o.Sampling.String(), "occluders": o.Occluders.String(),
		"see-through": wordSet(o.SeeThrough), "opaque": wordSet(o.Opaque),
	}
	for name, value := range o.Measures() {
		values[name] = fmt.Sprint(*value)
	}
	return values
}

// wordSet leaves out what makes no difference to a list of words: order, case and repeats.
func wordSet(words []string) string {
	folded := make([]string, len(words))
	for i, word := range words {
		folded[i] = strings.ToLower(strings.TrimSpace(word))
	}
	slices.Sort(folded)
	return fmt.Sprintf("%q", strings.Join(slices.Compact(folded), ","))
}
