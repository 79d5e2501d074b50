//go:build linux

package main

import (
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

// drawCases returns one random case for each map that has no core case, in random order.
func drawCases(folder string, seed uint64, grids, betas []string) []string {
	paths, _ := filepath.Glob(filepath.Join(folder, "*.bsp")) // fails only on a bad pattern
	random := rand.New(rand.NewPCG(seed, 0))
	var cases []string
	for _, i := range random.Perm(len(paths)) {
		prefix := strings.TrimSuffix(filepath.Base(paths[i]), ".bsp") + ":"
		if !slices.ContainsFunc(coreCases(), func(c string) bool { return strings.HasPrefix(c, prefix) }) {
			cases = append(cases, prefix+grids[random.IntN(len(grids))]+":"+betas[random.IntN(len(betas))])
		}
	}
	return cases
}
