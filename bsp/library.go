package bsp

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/sightgrid/sightgrid/bsp/internal/shader"
)

// library is the files of one game folder or archive as the engine sees them:
// of several with one name, only the last in load order.
type library struct {
	files      map[string]entry    // by folded path
	images     map[string][]image  // those in archives, by shader.Key
	under      *library            // whose scripts apply too, unless a file here has the same name
	wrapped    map[string]*library // what archives hold inside a folder of their own, by that folder
	unread     []error             // archives and folders whose files are missing from this one
	nested     string              // an archive inside an archive, if there is one
	passedOver string              // for a map given alone, the game folder round it whose scripts were not asked for
	missing    []string            // packages that a DEPS file names, and that were not found
	contested  bool                // a loose file has taken the place of an archive's
	scripts    func() (scripts, error)
}

// scripts is what a library's own script files say.
type scripts struct {
	shaders map[string][]definition // by shader.Key
	flaws   []flaw
}

// definition and flaw keep their file's key, because a library above may replace it.
type (
	definition struct {
		file    string
		verdict shader.Verdict
	}
	flaw struct{ file, message string }
)

func newLibrary(under *library) *library {
	l := &library{files: map[string]entry{}, images: map[string][]image{}, under: under, wrapped: map[string]*library{}}
	l.scripts = sync.OnceValues(l.readScripts)
	return l
}

// keys returns, in order, the keys that pass a test.
func (l *library) keys(keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.files)), func(key string) bool { return !keep(key) })
}

// find returns the file with a key, from l or from the nearest library under it.
func (l *library) find(key string) (e entry, ok bool) {
	for ; l != nil && !ok; l = l.under {
		e, ok = l.files[key]
	}
	return e, ok
}

// withWrapped returns l and then the libraries that its archives wrap.
func (l *library) withWrapped() []*library {
	all := []*library{l}
	for _, folder := range slices.Sorted(maps.Keys(l.wrapped)) {
		all = append(all, l.wrapped[folder])
	}
	return all
}

// addLoose adds a file on disk. Two in one folder whose names differ only in
// case are both kept: neither hides the other from a player on Linux.
func (l *library) addLoose(key, file string) {
	if old, ok := l.files[key]; ok && old.member == "" && filepath.Dir(old.path) == filepath.Dir(file) {
		key = path.Join(path.Dir(key), fmt.Sprint(len(l.files)), path.Base(key))
	}
	l.contested = l.contested || l.files[key].path != ""
	l.put(key, entry{path: file})
}

// addMember adds a file from an archive. People often zip the folder that holds
// maps/ and scripts/ instead of its contents, and such a folder is a game of its own.
func (l *library) addMember(key string, e entry) {
	parts := strings.Split(key, "/")
	if at := slices.IndexFunc(parts, isLayoutFolder); at != 0 && len(parts) > 1 {
		if at < 0 {
			at = len(parts) - 1
		}
		folder := path.Join(parts[:at]...)
		if l.wrapped[folder] == nil {
			l.wrapped[folder] = newLibrary(l)
		}
		l, key = l.wrapped[folder], path.Join(parts[at:]...)
	}
	l.put(key, e)
}

// put adds a file, in place of any with its key. Dæmon loads only the packages that a
// map needs, so there a script is not taken to replace one in another package.
func (l *library) put(key string, e entry) {
	if isScript(key) {
		if pkg := packageOf(e.path); pkg != "" {
			key = path.Join(path.Dir(key), foldPath(filepath.Base(pkg)), path.Base(key))
		}
	}
	l.files[key] = e
}

// addImage notes a file from an archive if it is a texture.
func (l *library) addImage(key string, file image) {
	if extension := path.Ext(key); strings.HasPrefix(key, "textures/") {
		// DarkPlaces takes a JPEG's alpha from a second file.
		name, isAlpha := strings.CutSuffix(strings.TrimSuffix(key, extension), "_alpha")
		file.isOpaque = extension == ".jpg" && !isAlpha
		l.images[name] = append(l.images[name], file)
	}
}

func (l *library) readScripts() (scripts, error) {
	s := scripts{shaders: map[string][]definition{}}
	budget := int64(MaxScriptBytes)
	for _, key := range l.keys(isScript) {
		text, err := readText(l.files[key], budget)
		if err != nil {
			return s, err
		}
		budget -= int64(len(text))
		parsed := shader.Parse(text)
		for material, verdict := range parsed.Verdicts {
			// An engine that skips the file, for its kind or for its flaw, draws one side only.
			verdict.TwoSided = verdict.TwoSided && path.Ext(key) == ".shader" && parsed.Flaw == ""
			s.shaders[material] = append(s.shaders[material], definition{key, verdict})
		}
		if parsed.Flaw != "" {
			s.flaws = append(s.flaws, flaw{key, fmt.Sprintf("%s: %s", l.files[key], parsed.Flaw)})
		}
	}
	return s, nil
}

// applyScripts gives m what the scripts of l, and of the libraries under it, say.
// A game's scripts are parsed once, however many archives lie over them.
func (l *library) applyScripts(m *Map) error {
	verdicts := map[string]shader.Verdict{}
	keys := make([]string, len(m.Materials))
	for i := range keys {
		keys[i] = shader.Key(m.Materials[i].Name)
	}
	for layer := l; layer != nil; layer = layer.under {
		s, err := layer.scripts()
		if err != nil {
			return err
		}
		m.HasScripts = m.HasScripts || len(s.shaders) > 0
		for _, key := range keys {
			for _, d := range s.shaders[key] {
				if l.replaces(d.file, layer) {
					continue
				}
				if earlier, ok := verdicts[key]; ok {
					d.verdict = earlier.Or(d.verdict)
				}
				verdicts[key] = d.verdict
			}
		}
		for _, flaw := range s.flaws {
			if !l.replaces(flaw.file, layer) {
				m.ScriptFlaws = append(m.ScriptFlaws, flaw.message)
			}
		}
	}
	m.library = l
	for i, key := range keys {
		m.Materials[i].apply(verdicts[key])
		if images := l.images[key]; len(images) > 0 && !slices.ContainsFunc(images, func(file image) bool { return !file.isOpaque }) {
			m.Materials[i].Script |= NoAlpha
		}
	}
	return nil
}

// replaces reports whether l, or a library between it and lower, has a file with this key.
func (l *library) replaces(key string, lower *library) bool {
	for ; l != lower; l = l.under {
		if _, ok := l.files[key]; ok {
			return true
		}
	}
	return false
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

// scriptExtensions has, after the one that every engine reads, those of Quake3e and of
// ioquake3's second renderer.
var scriptExtensions = []string{".shader", ".shaderx", ".mtr"}

func isScript(key string) bool {
	return slices.Contains(scriptExtensions, path.Ext(key)) && (strings.HasPrefix(key, "scripts/") || strings.HasPrefix(key, "shaders/"))
}

// isLayoutFolder reports whether a game keeps maps or scripts in a folder of this name.
func isLayoutFolder(name string) bool {
	return name == "maps" || name == "scripts" || name == "shaders" || name == "mapscripts"
}

var wantedExtensions = append([]string{".bsp", ".ent", ".script", MatrixExtension}, scriptExtensions...)

// hasWantedName leaves out the companions that macOS adds to each file.
func hasWantedName(key string) bool {
	return slices.Contains(wantedExtensions, path.Ext(key)) && !strings.HasPrefix(path.Base(key), "._")
}

func isArchiveName(key string) bool {
	return slices.Contains([]string{".pk3", ".dpk"}, path.Ext(key)) && !strings.HasPrefix(path.Base(key), "._")
}

func isArchiveFolder(key string) bool { return isArchiveName(strings.TrimSuffix(key, "dir")) }
