package bsp

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strings"
)

// Source is a map that has been found and not yet read.
type Source struct {
	Name   string // the map's: no folder, no extension
	Path   string // the file on disk
	Member string // the map's path in that file, if it is an archive

	library *library
	entry   entry
	key     string // in the library
}

func newSource(l *library, key string) *Source {
	e := l.files[key]
	return &Source{Name: e.name(), Path: e.path, Member: e.member, library: l, entry: e, key: key}
}

// Unread returns the errors of the archives and folders in the map's game folder
// that could not be read. Any of them may hold a newer map, or scripts for it.
func (s *Source) Unread() (unread []error) {
	for l := s.library; l != nil; l = l.under {
		unread = append(unread, l.unread...)
	}
	return unread
}

// DependsOnOrder reports, for a map found under [LooseFirst], whether another load
// order might give it other files.
func (s *Source) DependsOnOrder() bool {
	for l := s.library; l != nil; l = l.under {
		if l.contested {
			return true
		}
	}
	return false
}

// Format returns what [Map.Format] would be, from the header alone, or "" for a map
// that cannot be read.
func (s *Source) Format() string {
	f, err := s.entry.open()
	if err != nil {
		return ""
	}
	defer f.close()
	r, err := openLumps(f, f.size)
	if err != nil {
		return ""
	}
	return r.name
}

// String returns the path, or "archive:member".
func (s *Source) String() string { return s.entry.String() }

// Matches reports whether pattern names the map: by the end of its path, as
// "q3dm1", "mp/ffa1" or "maps/q3dm1.bsp" do, in any case, and with the
// wildcards of [path.Match].
func (s *Source) Matches(pattern string) bool {
	pattern = strings.TrimSuffix(foldPath(pattern), ".bsp")
	name := foldPath(s.String())
	name = strings.TrimSuffix(name, path.Ext(name))
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if matched, _ := path.Match(pattern, name); matched || pattern == name {
			return true
		}
	}
	return false
}

// Load reads the map, and applies the shader scripts that came with it.
func (s *Source) Load() (*Map, error) {
	m, err := s.load()
	return m, s.named(err)
}

func (s *Source) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", s, err)
}

func (s *Source) load() (*Map, error) {
	go func() { _ = s.library.applyScripts(new(Map)) }() // a head start on reading them
	beside, err := s.readCompanions()
	if err != nil {
		return nil, err
	}
	f, err := s.openWhole()
	if err != nil {
		return nil, err
	}
	m, err := read(s.Name, f, beside)
	if err != nil {
		return nil, err
	}
	if s.Member != "" && m.checksums().crc != s.entry.crc {
		m.Warnings = append(m.Warnings, "its checksum in the archive is wrong; the game would load it all the same")
	}
	if folder := s.library.passedOver; folder != "" {
		m.Warnings = append(m.Warnings, fmt.Sprintf("a map given alone is read without the shader scripts in %s: give that folder, or add it with --game", folder))
	}
	if missing := s.library.missing; len(missing) > 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("its DEPS file needs %.200q, which is not beside it: give the folder that has it with --game", strings.Join(missing, ", ")))
	}
	if err := s.library.applyScripts(m); err != nil {
		return nil, err
	}
	return m, nil
}

// openWhole returns the map as a file that several goroutines may read.
func (s *Source) openWhole() (file, error) {
	f, err := s.entry.open()
	if err != nil || s.Member == "" {
		return f, err
	}
	defer f.close()
	// The header is checked before memory is spent on the rest.
	if _, err := openLumps(f, f.size); err != nil {
		return file{}, err
	}
	data, err := readAll(f)
	return memoryFile(data), err
}

// Fingerprint returns what [Map.Fingerprint] would, without parsing the geometry.
// It reads every byte: an archive's recorded checksum may be wrong.
func (s *Source) Fingerprint() ([sha256.Size]byte, error) {
	sum, err := s.fingerprint()
	return sum, s.named(err)
}

func (s *Source) fingerprint() (sum [sha256.Size]byte, err error) {
	beside, err := s.readCompanions()
	if err != nil {
		return sum, err
	}
	f, err := s.entry.open()
	if err != nil {
		return sum, err
	}
	defer f.close()
	r, err := openLumps(f, f.size)
	if err != nil {
		return sum, err
	}
	m, crc := Map{Materials: r.readMaterials()}, crc32.NewIEEE()
	_, err = io.CopyN(crc, stream(f), f.size)
	err = cmp.Or(r.err, err, s.library.applyScripts(&m))
	return fingerprint(crc.Sum32(), f.size, m.Materials, beside), err
}
