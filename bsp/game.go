package bsp

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// LoadOrder says which of a game folder's files with one name the engine reads.
type LoadOrder uint8

// The load orders. Among archives, the last by name always wins.
const (
	LooseFirst    LoadOrder = iota // a loose file wins over the archives, as in ioquake3
	ArchivesFirst                  // an archive wins, as in Jedi Academy
)

// Game is the shader scripts of an installed game. Maps that are found with one
// Game share the work of reading scripts.
type Game struct {
	order     LoadOrder
	scripts   *library
	enclosing map[string]folder // the game folders round loose maps, by path
}

// OpenGame finds the scripts in folders or archives, such as a base game and
// then a mod. With none it returns a game without scripts.
func OpenGame(paths ...string) (*Game, error) { return LooseFirst.OpenGame(paths...) }

// OpenGame is [OpenGame] under this load order, which [Find] then follows too.
func (order LoadOrder) OpenGame(paths ...string) (*Game, error) {
	game := &Game{order, newLibrary(nil), map[string]folder{}}
	for _, path := range paths {
		libraries, problems := game.open(path)
		if len(problems) > 0 {
			return nil, errors.Join(problems...)
		}
		for _, l := range libraries {
			// A copy of scripts/ in some folder of an archive must not replace the real one.
			parts := []*library{l}
			if len(l.keys(isScript)) == 0 {
				parts = l.withWrapped()
			}
			maps.Copy(game.scripts.images, l.images)
			game.scripts.contested = game.scripts.contested || l.contested
			for _, part := range parts {
				for _, key := range part.keys(isScript) {
					game.scripts.files[key] = part.files[key]
				}
			}
		}
	}
	if len(paths) > 0 && len(game.scripts.files) == 0 {
		return nil, fmt.Errorf("%s: no shader scripts: a game folder has them in scripts/ or in its archives", strings.Join(paths, ", "))
	}
	return game, nil
}

// open tells a folder, an archive and a map apart by their content.
func (g *Game) open(path string) (libraries []*library, problems []error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, []error{fmt.Errorf("%s: %w", path, withoutPath(err))}
	case info.IsDir():
		libraries = scan(path, scanOptions{order: g.order, under: g.scriptsAround(path).library})
	case !info.Mode().IsRegular():
		return nil, []error{fmt.Errorf("%s: not a file or a folder", path)}
	default:
		l, err := g.openFile(path)
		if err != nil {
			return nil, []error{err}
		}
		libraries = []*library{l}
	}
	if pkg := packageOf(path); pkg != "" {
		libraries[0].addDependencies(pkg)
	}
	problems = slices.Clone(libraries[0].under.unread)
	for _, l := range libraries {
		problems = append(problems, l.unread...)
	}
	return libraries, problems
}

func (g *Game) openFile(path string) (*library, error) {
	f, err := diskFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer f.close()
	if isZip(f) {
		l := newLibrary(g.scripts)
		return l, l.addArchive(path)
	}
	l := newLibrary(g.scripts)
	if len(g.scripts.files) == 0 {
		l.passedOver = g.scriptsAround(filepath.Dir(path)).withScripts
	}
	l.files["map.bsp"] = entry{path: path} // whatever it is called
	for _, suffix := range companionSuffixes {
		companion := strings.TrimSuffix(path, filepath.Ext(path)) + suffix
		if _, err := os.Lstat(companion); err == nil {
			l.files["map"+suffix] = entry{path: companion}
		}
	}
	return l, nil
}

// folder is the scripts of a game folder on disk.
type folder struct {
	*library
	withScripts string // its path, if it has any
}

// scriptsAround returns the scripts for the maps in dir. If dir is a game folder's maps/
// or maps/mp/, that folder's lie over g's.
func (g *Game) scriptsAround(dir string) folder {
	absolute, _ := filepath.Abs(dir)
	resolved, _ := realPath(dir)
	for _, inner := range []string{absolute, filepath.Dir(absolute), resolved, filepath.Dir(resolved)} {
		if !strings.EqualFold(filepath.Base(inner), "maps") {
			continue
		}
		root := filepath.Dir(inner)
		f, known := g.enclosing[root]
		if !known {
			f.library = scan(root, scanOptions{order: g.order, under: g.scripts, scriptsOnly: true})[0]
			if len(f.keys(isScript)) > 0 {
				f.withScripts = root
			}
			g.enclosing[root] = f
		}
		return f
	}
	return folder{library: g.scripts}
}
