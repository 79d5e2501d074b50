// Package inputs turns the paths on a command line into maps and matrices.
package inputs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/mapname"
)

// Game is what decides which files a map is read from.
type Game struct {
	Profile string   // gives the load order; "" leaves it to the map's format
	Dirs    []string // folders with shader scripts
}

// Finder searches paths. It reads each game's scripts once.
type Finder struct {
	// GameOf returns the game of the maps with a name. For "" it returns that of
	// the maps which have no options of their own.
	GameOf func(mapName string) Game

	opened map[search]*bsp.Game
}

// search is one way of reading a folder.
type search struct {
	order bsp.LoadOrder
	dirs  string // parted by NUL, which no path has
}

// Maps is what a search for maps found.
type Maps struct {
	All, Picked []*bsp.Source
	Problems    []error // paths that could not be searched, and patterns that matched nothing
	Warnings    []string
}

// Maps finds the maps in files, archives, folders and globs. If there are patterns,
// it picks those that one of them matches: see [bsp.Source.Matches].
func (f *Finder) Maps(paths, patterns []string) Maps {
	var found Maps
	var mapless []error
	seen, reported := map[string]bool{}, map[string]bool{}
	for _, path := range expand(paths) {
		sources, problems := f.mapsAt(path)
		if len(problems) == 1 && errors.Is(problems[0], bsp.ErrNoMap) {
			mapless = append(mapless, problems[0])
			continue
		}
		for _, problem := range problems {
			if !reported[problem.Error()] {
				reported[problem.Error()], found.Problems = true, append(found.Problems, problem)
			}
		}
		for _, source := range sources {
			if location := LocationOf(source); !seen[location] {
				seen[location], found.All = true, append(found.All, source)
			}
		}
	}
	// "*.pk3" takes in archives of textures too, and that is no failure.
	if len(found.All) == 0 {
		found.Problems = append(found.Problems, mapless...)
		return found
	}
	for _, err := range mapless {
		found.Warnings = append(found.Warnings, err.Error())
	}
	found.pick(patterns)
	return found
}

// Baseline finds the earlier versions of some maps. A path must exist, but it may hold no
// map, as before a project's first one. What cannot be read in it is only a warning, since
// a change must be able to mend that.
func (f *Finder) Baseline(paths []string) (sources []*bsp.Source, warnings []string, _ error) {
	for _, path := range expand(paths) {
		if _, err := os.Stat(path); err != nil {
			return nil, nil, err
		}
	}
	found := f.Maps(paths, nil)
	for _, problem := range found.Problems {
		warnings = append(warnings, "the baseline: "+problem.Error())
	}
	return found.All, warnings, nil
}

func (m *Maps) pick(patterns []string) {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(m.All, func(s *bsp.Source) bool { return s.Matches(pattern) }) {
			m.Problems = append(m.Problems, fmt.Errorf("%q: no such map among %s", pattern, bsp.Names(m.All)))
		}
	}
	m.Picked = slices.DeleteFunc(slices.Clone(m.All), func(s *bsp.Source) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, s.Matches)
	})
}

// mapsAt finds the maps at a path. How to search depends on a map's game, which is
// known only once the map has been found. So it searches once in the usual way, and
// again for each other game that some of the maps turn out to have.
func (f *Finder) mapsAt(path string) ([]*bsp.Source, []error) {
	usual := f.searchFor(nil)
	sources, problems := f.find(path, usual)
	searchOf := map[string]search{}
	var others []search
	for _, source := range sources {
		s := f.searchFor(source)
		if searchOf[mapname.Key(source.Name)] = s; s != usual && !slices.Contains(others, s) {
			others = append(others, s)
		}
	}
	keep := func(sources []*bsp.Source, s search) []*bsp.Source {
		return slices.DeleteFunc(sources, func(source *bsp.Source) bool { return searchOf[mapname.Key(source.Name)] != s })
	}
	sources = keep(sources, usual)
	for _, s := range others {
		more, trouble := f.find(path, s)
		sources, problems = append(sources, keep(more, s)...), append(problems, trouble...)
	}
	return sources, problems
}

// searchFor returns the search that suits a map, or most maps if it is nil.
func (f *Finder) searchFor(source *bsp.Source) search {
	g := f.GameOf("")
	if source != nil {
		g = f.GameOf(source.Name)
	}
	profile, _ := game.ProfileNamed(g.Profile)
	if g.Profile == "" && source != nil && source.DependsOnOrder() {
		profile, _ = game.Detect(&bsp.Map{Format: source.Format()})
	}
	return search{profile.LoadOrder, strings.Join(g.Dirs, "\x00")}
}

func (f *Finder) find(path string, s search) ([]*bsp.Source, []error) {
	g, err := f.open(s)
	if err != nil {
		return nil, []error{err}
	}
	return bsp.Find(path, g)
}

func (f *Finder) open(s search) (g *bsp.Game, err error) {
	if f.opened == nil {
		f.opened = map[search]*bsp.Game{}
	}
	if f.opened[s] == nil {
		f.opened[s], err = s.order.OpenGame(strings.FieldsFunc(s.dirs, func(r rune) bool { return r == 0 })...)
	}
	return f.opened[s], err
}

// expand expands the globs that the shell has not, as on Windows.
func expand(patterns []string) (paths []string) {
	for _, pattern := range patterns {
		var matches []string
		if _, err := os.Lstat(pattern); err != nil {
			matches, _ = filepath.Glob(pattern) // a bad pattern is reported as a missing file
		}
		if len(matches) == 0 {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// LocationOf returns a path that is the same however a map was reached.
func LocationOf(s *bsp.Source) string {
	path, _ := filepath.Abs(s.Path)
	return strings.TrimSuffix(filepath.ToSlash(cmp.Or(path, s.Path))+"/"+s.Member, "/")
}

// ByName groups maps by their [mapname.Key].
func ByName(sources []*bsp.Source) map[string][]*bsp.Source {
	named := map[string][]*bsp.Source{}
	for _, s := range sources {
		named[mapname.Key(s.Name)] = append(named[mapname.Key(s.Name)], s)
	}
	return named
}
