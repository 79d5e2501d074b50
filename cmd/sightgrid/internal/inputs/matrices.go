package inputs

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/mapname"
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
		return pattern != "" && !mapname.Matches(path.Base(pattern), file.Name)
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

// IsMatrixName reports whether a path ends in .sgm, in any letter case.
func IsMatrixName(path string) bool {
	return strings.EqualFold(filepath.Ext(path), bsp.MatrixExtension)
}
