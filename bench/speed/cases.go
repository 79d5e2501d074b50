//go:build linux

package main

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
)

// coreCases are the ones that the proof was tuned on: indoor maps on each
// grid, then terrain and curves.
func coreCases() []string {
	return []string{
		"oa_dm3:square:50", "oa_minia:hex:50", "oa_dm3:3d:100",
		"oa_shouse:square:100", "am_thornish:square:100", "oa_thor:square:200",
	}
}

// mapsIn returns the paths of the maps in a folder.
func mapsIn(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.[bp][sk][p3]")) // fails only on a bad pattern
	return paths
}

// namesOf returns the names of some maps.
func namesOf(paths []string) (names []string) {
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	}
	return names
}

// drawCases returns one random case for each of some maps that has no core case, in random order.
func drawCases(maps []string, seed uint64, grids, betas []string) []string {
	random := rand.New(rand.NewPCG(seed, 0))
	var cases []string
	for _, i := range random.Perm(len(maps)) {
		prefix := maps[i] + ":"
		if !slices.ContainsFunc(coreCases(), func(c string) bool { return strings.HasPrefix(c, prefix) }) {
			cases = append(cases, prefix+grids[random.IntN(len(grids))]+":"+betas[random.IntN(len(betas))])
		}
	}
	return cases
}

// benchCase is one map on one grid.
type benchCase struct {
	name, path, grid, beta string
	hasPeer                bool // the peer reads only OpenArena's maps
}

// parseCase reads map:grid:β, or a map alone. A map is a path, or the name of one of OpenArena's.
func (b *bench) parseCase(text string) (benchCase, error) {
	parts := strings.Split(text, ":")
	if len(parts) == 1 {
		parts = append(parts, "square", "200")
	}
	if len(parts) != 3 {
		return benchCase{}, errors.New("a case is map:grid:β")
	}
	c := benchCase{namesOf(parts[:1])[0], parts[0], parts[1], parts[2], filepath.Ext(parts[0]) == ""}
	if c.hasPeer {
		c.path = b.Map(c.name)
	}
	return c, nil
}
