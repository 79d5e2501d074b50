package bsp

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// ErrNoMap is the error for an archive or folder without a map.
var ErrNoMap = errors.New("holds no map")

// Load reads one map from a .bsp file, an archive or a folder. If that holds
// several, mapName picks one; see [Source.Matches]. The shader scripts beside
// the map are applied to its materials, over those in gameDirs.
func Load(path, mapName string, gameDirs ...string) (*Map, error) {
	picked, err := Pick(path, mapName, gameDirs...)
	if err != nil {
		return nil, err
	}
	if len(picked) > 1 {
		return nil, fmt.Errorf("%s holds %d maps; pick one of %s", path, len(picked), Names(picked))
	}
	return picked[0].Load()
}

// Pick lists the maps that [Load] would choose from. There is at least one.
func Pick(path, mapName string, gameDirs ...string) ([]*Source, error) {
	game, err := OpenGame(gameDirs...)
	if err != nil {
		return nil, err
	}
	all, problems := Find(path, game)
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	picked := slices.DeleteFunc(slices.Clone(all), func(s *Source) bool { return mapName != "" && !s.Matches(mapName) })
	if len(picked) == 0 {
		return nil, fmt.Errorf("%s has no map called %q, only %s", path, mapName, Names(all))
	}
	return picked, nil
}

// Names lists the first few of some maps, for a message.
func Names(sources []*Source) string {
	const most = 12
	var names []string
	for _, s := range sources[:min(len(sources), most)] {
		names = append(names, s.Name)
	}
	if len(sources) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(sources)-most)
	}
	return strings.Join(names, ", ")
}

// Game is the shader scripts of an installed game.
type Game struct{ *library }

// OpenGame finds the scripts in folders or archives, such as a base game and
// then a mod. With none it returns nil, which is a game without scripts.
func OpenGame(paths ...string) (*Game, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	game := &Game{newLibrary(nil)}
	for _, path := range paths {
		libraries, problems := open(path, nil)
		if len(problems) > 0 {
			return nil, errors.Join(problems...)
		}
		for _, l := range libraries {
			maps.Copy(game.files, l.withKey(isScript))
		}
	}
	if len(game.files) == 0 {
		return nil, fmt.Errorf("%s: no shader scripts: a game folder has them in scripts/ or in its archives", strings.Join(paths, ", "))
	}
	return game, nil
}

// Find lists the maps in a .bsp file, an archive or a tree of folders. Where a
// folder has a map more than once, it gives the one that the engine would load.
// Each problem names a file that could not be searched; the rest were.
func Find(path string, game *Game) (sources []*Source, problems []error) {
	libraries, problems := open(path, game)
	hint := ""
	for _, l := range libraries {
		for _, key := range slices.Sorted(maps.Keys(l.withKey(isMap))) {
			sources = append(sources, newSource(l, key))
		}
		if l.nested != "" {
			hint = fmt.Sprintf("; unpack %q from it first", l.nested)
		}
	}
	if len(sources)+len(problems) == 0 {
		problems = append(problems, fmt.Errorf("%s %w%s", path, ErrNoMap, hint))
	}
	return sources, problems
}

// open tells a folder, an archive and a map apart by their content.
func open(path string, game *Game) ([]*library, []error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, []error{fmt.Errorf("%s: %w", path, withoutPath(err))}
	case info.IsDir():
		s := scan(path, game)
		return s.libraries, s.problems
	case !info.Mode().IsRegular():
		return nil, []error{fmt.Errorf("%s: not a file or a folder", path)}
	}
	f, err := diskFile(path)
	if err != nil {
		return nil, []error{fmt.Errorf("%s: %w", path, err)}
	}
	defer f.close()
	l := newLibrary(game)
	if !isZip(f) {
		l.files["map.bsp"] = entry{path: path} // whatever it is called
	} else if err := l.addArchive(path); err != nil {
		return nil, []error{err}
	}
	return []*library{l}, nil
}

// withoutPath strips the operation and path from an error of package os.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
