// Package output decides, before a command does any work, whether it may write
// where it was told to. A slip such as a forgotten file name must cost nothing.
package output

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sightgrid/sightgrid/internal/atomicfile"
)

// File is an output that a command was asked for.
type File struct {
	Kind
	Path string // "" if it was not asked for after all
}

// At returns the output of this kind at path.
func (k Kind) At(path string) File { return File{k, path} }

// Check refuses outputs that would replace an input, one another, or any file but an
// earlier output of the same kind.
func Check(inputs []string, outputs ...File) error {
	taken := map[string]bool{}
	for _, f := range outputs {
		if f.Path == "" {
			continue
		}
		// Some file systems ignore case.
		target := strings.ToLower(atomicfile.Target(f.Path))
		if taken[target] {
			return fmt.Errorf("two outputs would be written to %s: each needs a file of its own", f.Path)
		}
		taken[target] = true
		if err := f.check(inputs); err != nil {
			return err
		}
	}
	return nil
}

func (f File) check(inputs []string) error {
	old, err := os.Stat(f.Path)
	if atomicfile.IsStandardOutput(f.Path) {
		old, err = os.Stdout.Stat()
	}
	exists := err == nil && old.Mode().IsRegular()
	for i := 0; exists && i < len(inputs); i++ {
		if in, err := os.Stat(inputs[i]); err == nil && os.SameFile(in, old) {
			return fmt.Errorf("the output %s would overwrite the input %s", f.Path, inputs[i])
		}
	}
	switch {
	case atomicfile.IsStream(f.Path):
	case f.extension != "" && filepath.Ext(f.Path) != "" && !f.isNameOf(f.Path):
		return fmt.Errorf("the output %s must be a %s file", f.Path, f.extension)
	case exists && old.Size() > 0 && !f.wrote(atomicfile.Target(f.Path)):
		return fmt.Errorf("the output %s exists and is not %s as sightgrid wrote it: name another file, or delete that one first", f.Path, f.noun)
	}
	return nil
}

func (k Kind) isNameOf(path string) bool {
	given := strings.ToLower(filepath.Ext(path))
	return given == k.extension || given+"l" == k.extension // .htm
}

// wrote reports whether the file at path is an earlier output of this kind.
func (k Kind) wrote(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return k.isOurs(file)
}
