// Package config reads sightgrid.toml: options for all maps, options for the maps
// that a pattern names, and design rules. Its keys are flags, so each value is read
// and checked by the same code as on the command line.
package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/rules"
)

// Name is the file that is read if no other is named.
const Name = "sightgrid.toml"

const maxBytes = 1 << 20

// File is a configuration. The zero value is that of having no file.
type File struct {
	Path   string
	Tables []Table // the keys for all maps, then each [maps.PATTERN] in the file's order
	Rules  []rules.Rule
}

// Table is the options of the maps whose names match a pattern.
type Table struct {
	Pattern string // "" for all maps
	values  map[string]any
}

// find returns the path of the nearest file called [Name], or "". It looks in the current folder,
// and then in each one above, as far as the top of a git repository. It does not go up into a
// shared folder such as /tmp, where anybody could have left one.
func find() string {
	for folder := "."; ; folder = filepath.Join(folder, "..") {
		if _, err := os.Lstat(filepath.Join(folder, Name)); err == nil {
			return filepath.Join(folder, Name)
		}
		_, noGit := os.Lstat(filepath.Join(folder, ".git"))
		here, _ := os.Stat(folder)
		above, err := os.Stat(filepath.Join(folder, ".."))
		if noGit == nil || err != nil || os.SameFile(here, above) || above.Mode()&os.ModeSticky != 0 {
			return ""
		}
	}
}

// Read reads the file at path. If path is empty it reads the nearest [Name], if there is one.
func Read(path string) (*File, error) {
	if path == "" {
		if path = find(); path == "" {
			return &File{}, nil
		}
	}
	f := &File{Path: path}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if err := f.decode(file); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return f, nil
}

func (f *File) decode(r io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	if err != nil {
		return err
	} else if len(text) > maxBytes {
		return fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)
	}
	top := map[string]any{}
	meta, err := toml.Decode(string(text), &top)
	if bad, ok := errors.AsType[toml.ParseError](err); ok {
		return fmt.Errorf("line %d: %s", bad.Position.Line, bad.Message)
	} else if err != nil {
		return err
	}
	f.Tables = []Table{{values: top}}
	if tables, ok := take(top, "maps"); ok {
		err = f.addTables(tables, meta.Keys())
	}
	if list, ok := take(top, "rule"); ok && err == nil {
		f.Rules, err = decodeRules(list)
	}
	return err
}

func take(table map[string]any, key string) (value any, found bool) {
	value, found = table[key]
	delete(table, key)
	return value, found
}

// addTables goes by the list of keys, since a Go map has lost their order.
func (f *File) addTables(value any, keys []toml.Key) error {
	const form = `a map's options go in a table such as [maps."ctf_*"]`
	tables, ok := value.(map[string]any)
	if !ok {
		return errors.New("maps: " + form)
	}
	for _, key := range keys {
		if len(key) < 2 || key[0] != "maps" || tables[key[1]] == nil {
			continue
		}
		value, _ := take(tables, key[1])
		values, ok := value.(map[string]any)
		if !ok {
			return fmt.Errorf("%s: %s", key[:2], form)
		}
		if err := checkMapPattern(key[1]); err != nil {
			return err
		}
		f.Tables = append(f.Tables, Table{key[1], values})
	}
	return nil
}

func checkMapPattern(pattern string) error {
	if pattern == "" || strings.ContainsAny(pattern, `/\`) {
		return fmt.Errorf("the pattern %q must be for a map's name, with no folder", pattern)
	}
	return checkPattern(pattern)
}

func checkPattern(pattern string) error {
	if _, err := path.Match(pattern, ""); err != nil {
		return fmt.Errorf("%q: %w", pattern, err)
	}
	return nil
}

// For returns the tables that apply to the maps with a name, weakest first. For ""
// that is only the one for all maps.
func (f *File) For(mapName string) []Table {
	return slices.DeleteFunc(slices.Clone(f.Tables), func(t Table) bool {
		return t.Pattern != "" && (mapName == "" || !mapname.Matches(t.Pattern, mapName))
	})
}

// Unmatched returns the patterns of the tables that apply to none of these maps.
func (f *File) Unmatched(mapNames []string) (patterns []string) {
	for _, t := range f.Tables {
		if t.Pattern != "" && !slices.ContainsFunc(mapNames, func(name string) bool { return mapname.Matches(t.Pattern, name) }) {
			patterns = append(patterns, t.Pattern)
		}
	}
	return patterns
}

// Where names a table in a message.
func (f *File) Where(t Table) string {
	if t.Pattern == "" {
		return f.Path
	}
	return fmt.Sprintf("%s: [maps.%q]", f.Path, t.Pattern)
}

func sortedKeys(table map[string]any) []string { return slices.Sorted(maps.Keys(table)) }
