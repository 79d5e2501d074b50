package inputs

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/matrix"
)

// Matrices finds the matrices in a folder or an archive, of which there may be
// none. If there is a pattern, it returns those whose names match it.
func (f *Finder) Matrices(collection, pattern string) ([]bsp.MatrixFile, error) {
	g, err := f.open(search{order: f.searchFor(nil).order})
	if err != nil {
		return nil, err
	}
	files, problems := bsp.FindMatrices(collection, g)
	return slices.DeleteFunc(files, func(file bsp.MatrixFile) bool {
		return pattern != "" && !NameMatches(path.Base(pattern), file.Name)
	}), errors.Join(problems...)
}

// Open reads a matrix from a file or an archive.
func Open(file bsp.MatrixFile) (m *matrix.Matrix, err error) {
	if file.Member == "" {
		return matrix.Open(file.Path)
	}
	data, err := file.Read()
	if err == nil {
		m, err = matrix.Parse(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return m, nil
}

// MatrixPair is the matrices that two collections have for one map. Either may be nil.
type MatrixPair struct {
	Name     string
	OldName  string // if the map was renamed
	Old, New *bsp.MatrixFile
}

// Identical reports whether both files can be read, and have the same bytes.
func (p MatrixPair) Identical() bool {
	old, oldErr := p.Old.Read()
	current, err := p.New.Read()
	return oldErr == nil && err == nil && bytes.Equal(old, current)
}

// PairMatrices pairs the matrices of two folders or archives by their file names,
// in order, so that moving one into an archive is no change. Where either has a name
// twice, the paths tell those apart. It fails if neither has any matrix.
func (f *Finder) PairMatrices(oldPath, newPath, pattern string) ([]MatrixPair, error) {
	roots := [2]string{oldPath, newPath}
	var sides [2][]bsp.MatrixFile
	repeated := map[string]bool{}
	for side, root := range roots {
		var err error
		if sides[side], err = f.Matrices(root, pattern); err != nil {
			return nil, err
		}
		seen := map[string]bool{}
		for _, file := range sides[side] {
			key := NameKey(file.Name)
			repeated[key], seen[key] = repeated[key] || seen[key], true
		}
	}
	byName := map[string]MatrixPair{}
	for side, files := range sides {
		for _, file := range files {
			name, key := file.Name, NameKey(file.Name)
			if repeated[key] {
				inRoot, _ := filepath.Rel(roots[side], file.Path)
				key = path.Join(filepath.ToSlash(inRoot), file.Member)
				name = strings.TrimSuffix(key, path.Ext(key))
			}
			pair := byName[key]
			if pair.Name = name; side == 0 {
				pair.Old = &file
			} else {
				pair.New = &file
			}
			byName[key] = pair
		}
	}
	if len(byName) == 0 {
		return nil, fmt.Errorf("neither %s nor %s holds a matrix to compare: compile the maps first", oldPath, newPath)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b MatrixPair) int { return strings.Compare(a.Name, b.Name) }), nil
}

// IsMatrixName reports whether a path ends in .sgm, in any letter case.
func IsMatrixName(path string) bool {
	return strings.EqualFold(filepath.Ext(path), bsp.MatrixExtension)
}
