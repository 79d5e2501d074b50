package bsp

import (
	"fmt"
	"path"
	"strings"
)

// companions is the files beside a map that change what is in it.
type companions struct {
	entities entityFile
	script   string // all its map scripts, one after another
}

// companionSuffixes end the companions' names, in place of the map's ".bsp". Enemy
// Territory has a second script for its game type Last Man Standing.
var companionSuffixes = []string{".ent", ".script", "_lms.script"}

func (s *Source) readCompanions() (c companions, err error) {
	stem := strings.TrimSuffix(s.key, ".bsp")
	if e, ok := s.library.files[stem+companionSuffixes[0]]; ok {
		c.entities = entityFile{name: e.String(), applies: packageOf(e.path) != ""}
		if c.entities.text, err = readText(e, MaxEntityBytes); err != nil {
			return c, err
		}
	}
	// ET: Legacy prefers a script in mapscripts/, and other engines ignore that folder.
	for _, stem := range [...]string{stem, "mapscripts/" + path.Base(stem)} {
		for _, suffix := range companionSuffixes[1:] {
			if e, ok := s.library.find(stem + suffix); ok {
				text, err := readText(e, MaxEntityBytes)
				if err != nil {
					return c, err
				}
				c.script += text + "\n"
			}
		}
	}
	return c, nil
}

// ScriptWords returns the words, quoted strings and braces of the map's scripts, in lower
// case. In Enemy Territory and Return to Castle Wolfenstein, maps/NAME.script can delete
// entities, hide them and swap shaders.
func (m *Map) ScriptWords() (words []string) {
	z := newTokenizer(strings.ToLower(strings.ReplaceAll(m.beside.script, "\x00", " ")))
	for word, ok := z.next(); ok; word, ok = z.next() {
		words = append(words, word.text)
	}
	return words
}

// entityFile is the NAME.ent beside a map. Some engines use it in place of the map's
// own entities. Others, such as ioquake3, ignore it, and there it is only a file that
// an editor left behind.
type entityFile struct {
	name, text string
	applies    bool // as it does in Dæmon's packages, whatever the map
}

// WithEntityFile returns the map as it is in an engine that lets maps/NAME.ent
// replace the entities. That is m itself if there is no such file, or if it came
// from a .dpk package, where the file applies from the start.
func (m *Map) WithEntityFile() (*Map, error) {
	if m.beside.entities.text == "" || m.beside.entities.applies {
		return m, nil
	}
	replaced := *m
	if err := replaced.setEntities(m.beside.entities.text); err != nil {
		return nil, fmt.Errorf("%s: %w", m.beside.entities.name, err)
	}
	return &replaced, nil
}
