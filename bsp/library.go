package bsp

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// library is the files of one game folder or archive as the engine sees them:
// of several with one name, only the last in load order.
type library struct {
	files   map[string]entry // by folded path
	nested  string           // an archive inside an archive, if there is one
	scripts func() (scripts, error)
}

// newLibrary returns an empty library whose scripts lie over those of game.
func newLibrary(game *Game) *library {
	l := &library{files: map[string]entry{}}
	l.scripts = sync.OnceValues(func() (scripts, error) {
		own := l.withKey(isScript)
		if game == nil {
			return readScripts(own)
		}
		if len(own) == 0 {
			return game.scripts()
		}
		all := game.withKey(isScript)
		maps.Copy(all, own)
		return readScripts(all)
	})
	return l
}

func (l *library) withKey(keep func(string) bool) map[string]entry {
	kept := maps.Clone(l.files)
	maps.DeleteFunc(kept, func(key string, _ entry) bool { return !keep(key) })
	return kept
}

func readScripts(files map[string]entry) (scripts, error) {
	s := scripts{}
	budget := int64(MaxScriptBytes)
	for _, key := range slices.Sorted(maps.Keys(files)) {
		text, err := readText(files[key], budget)
		if err != nil {
			return nil, err
		}
		budget -= int64(len(text))
		s.parse(text)
	}
	return s, nil
}

func readText(e entry, limit int64) (string, error) {
	var data []byte
	f, err := e.open()
	if err == nil {
		defer f.close()
		if err = checkLimit("bytes of text", f.size, limit); err == nil {
			data, err = readAll(f)
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", e, err)
	}
	return string(data), nil
}

// The tests below take folded paths.

func isMap(key string) bool { return path.Ext(key) == ".bsp" }

func isScript(key string) bool {
	return path.Ext(key) == ".shader" && (strings.HasPrefix(key, "scripts/") || strings.HasPrefix(key, "shaders/"))
}

// isWanted leaves out the companions that macOS adds to each file.
func isWanted(key string) bool {
	return (isMap(key) || isScript(key) || path.Ext(key) == ".ent") && !strings.HasPrefix(path.Base(key), "._")
}

func isArchiveName(key string) bool {
	return slices.Contains([]string{".pk3", ".dpk"}, path.Ext(key)) && !strings.HasPrefix(path.Base(key), "._")
}

func isArchiveFolder(key string) bool { return isArchiveName(strings.TrimSuffix(key, "dir")) }

// scanner finds the libraries in a tree of folders.
type scanner struct {
	game      *Game
	libraries []*library
	problems  []error
	visited   map[string]bool // links can form loops
}

func scan(dir string, game *Game) *scanner {
	s := &scanner{game: game, visited: map[string]bool{}}
	s.addFolder(s.newLibrary(), dir, "")
	return s
}

func (s *scanner) newLibrary() *library {
	s.libraries = append(s.libraries, newLibrary(s.game))
	return s.libraries[len(s.libraries)-1]
}

// addFolder adds dir to l, where its path is prefix. Archives go first, in the
// order of their names, and loose files over them. A folder that is no part of
// a game's layout starts a library of its own.
func (s *scanner) addFolder(l *library, dir, prefix string) {
	children := s.list(dir)
	archives := l
	if prefix != "" {
		archives = s.newLibrary()
	}
	for _, child := range children {
		switch {
		case child.isDir && isArchiveFolder(child.key):
			s.addFolder(archives, child.path, "")
		case !child.isDir && isArchiveName(child.key):
			s.note(archives.addArchive(child.path))
		}
	}
	for _, child := range children {
		switch key := prefix + child.key; {
		case !child.isDir:
			if isWanted(key) {
				l.addLoose(key, child.path)
			}
		case isArchiveFolder(key), strings.HasPrefix(child.key, "."):
		case prefix != "" || key == "maps" || key == "scripts" || key == "shaders":
			s.addFolder(l, child.path, key+"/")
		default:
			s.addFolder(s.newLibrary(), child.path, "")
		}
	}
}

// addLoose adds a file on disk. Two in one folder whose names differ only in
// case are both kept: neither hides the other from a player on Linux.
func (l *library) addLoose(key, file string) {
	if old, ok := l.files[key]; ok && old.member == "" && filepath.Dir(old.path) == filepath.Dir(file) {
		key = path.Join(path.Dir(key), fmt.Sprint(len(l.files)), path.Base(key))
	}
	l.files[key] = entry{path: file}
}

type child struct {
	path, key string
	isDir     bool
}

// list returns a folder's files and folders in load order, following links.
func (s *scanner) list(dir string) (children []child) {
	target, err := filepath.EvalSymlinks(dir)
	if s.note(err); err != nil || s.visited[target] {
		return nil
	}
	s.visited[target] = true
	entries, err := os.ReadDir(dir)
	s.note(err)
	for _, e := range entries {
		c, mode := child{path: filepath.Join(dir, e.Name()), key: foldPath(e.Name())}, e.Type()
		if mode&fs.ModeSymlink != 0 {
			mode = 0 // if the link is broken, opening it will say so
			if info, err := os.Stat(c.path); err == nil {
				mode = info.Mode()
			}
		}
		if c.isDir = mode.IsDir(); c.isDir || mode.IsRegular() {
			children = append(children, c)
		}
	}
	// The engine compares in upper case, which puts "_" after the letters.
	slices.SortStableFunc(children, func(a, b child) int { return cmp.Compare(strings.ToUpper(a.key), strings.ToUpper(b.key)) })
	return children
}

func (s *scanner) note(err error) {
	if err != nil {
		s.problems = append(s.problems, err)
	}
}
