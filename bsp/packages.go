package bsp

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
)

// Dæmon's packages are NAME_VERSION.dpk archives and NAME_VERSION.dpkdir folders. A map's
// package often has no shader scripts. Its DEPS file names the packages that do, one on
// each line, with or without a version.

// packageOf returns the package that a path is or lies in, or "".
func packageOf(path string) string {
	at, _ := filepath.Abs(path)
	for ; at != filepath.Dir(at); at = filepath.Dir(at) {
		if isPackage(foldPath(filepath.Base(at))) {
			return at
		}
	}
	return ""
}

func isPackage(key string) bool { return strings.HasSuffix(strings.TrimSuffix(key, "dir"), ".dpk") }

// addDependencies adds the scripts of the packages that one needs, directly or through
// others, from the folder that it is in. Where no version is named, a server may load any
// that it has, so all of them are read.
func (l *library) addDependencies(pkg string) {
	siblings, _ := list(filepath.Dir(pkg)) // those that cannot be listed are reported as missing
	for needed, next := []string{pkg}, 0; next < len(needed); next++ {
		for _, words := range readDependencies(needed[next]) {
			found := false
			for _, sibling := range siblings {
				if !isPackageCalled(sibling.key, words) {
					continue
				}
				if found = true; !slices.Contains(needed, sibling.path) {
					needed = append(needed, sibling.path)
					l.addScriptsOf(sibling)
				}
			}
			if !found && !slices.Contains(l.missing, words[0]) {
				l.missing = append(l.missing, words[0])
			}
		}
	}
}

// isPackageCalled reports whether a file is the package with a name and, if one follows, a version.
func isPackageCalled(key string, words []string) bool {
	name, version, _ := strings.Cut(strings.TrimSuffix(key, filepath.Ext(key)), "_")
	version, _, _ = strings.Cut(version, "_") // a checksum may follow
	return isPackage(key) && name == words[0] && (len(words) == 1 || version == words[1])
}

func (l *library) addScriptsOf(pkg child) {
	other := newLibrary(nil)
	if pkg.isDir {
		other = scan(pkg.path, scanOptions{scriptsOnly: true})[0]
	} else if err := other.addArchive(pkg.path); err != nil {
		l.unread = append(l.unread, err)
	}
	l.unread = append(l.unread, other.unread...)
	for _, key := range other.keys(isScript) {
		l.files[key] = other.files[key]
	}
}

// maxDependencyBytes is room for hundreds of names.
const maxDependencyBytes = 1 << 14

// readDependencies returns the words of each line of a package's DEPS file, in lower case.
// A package that cannot be read has none, and the error comes when its scripts are read.
func readDependencies(pkg string) (lines [][]string) {
	files := os.DirFS(pkg)
	if archive, err := zip.OpenReader(pkg); err == nil {
		defer func() { _ = archive.Close() }()
		files = fs.FS(archive)
	}
	f, err := files.Open("DEPS")
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	text, _ := io.ReadAll(io.LimitReader(f, maxDependencyBytes))
	for line := range strings.Lines(strings.ToLower(strings.TrimPrefix(string(text), "\ufeff"))) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, words)
		}
	}
	return lines
}
