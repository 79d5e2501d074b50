package compare

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/matrix"
)

// Version is one version of a map: a matrix, or a map to be compiled in memory.
type Version struct {
	Name         string
	Path, Member string // Member is "" unless Path is an archive

	open func(context.Context) (*matrix.Matrix, error)
	// digest is the same only for versions that open as the same matrix. It takes far less work.
	digest func() (matrix.Digest, error)
}

// OfMatrix returns the version that a .sgm file holds.
func OfMatrix(file bsp.MatrixFile) Version {
	return Version{
		Name: file.Name, Path: file.Path, Member: file.Member,
		open: func(context.Context) (*matrix.Matrix, error) { return inputs.Open(file) },
		digest: func() (matrix.Digest, error) {
			data, err := file.Read()
			return sha256.Sum256(data), err
		},
	}
}

// OfMap returns the version that a map compiles to.
func OfMap(source *bsp.Source, o compile.Options) Version {
	return Version{
		Name: source.Name, Path: source.Path, Member: source.Member,
		open: func(ctx context.Context) (*matrix.Matrix, error) {
			m, err := source.Load()
			if err != nil {
				return nil, err
			}
			compiled, err := survey.Compile(ctx, m, o)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", source, err)
			}
			return compiled, nil
		},
		digest: func() (matrix.Digest, error) {
			m, err := source.Load()
			if err != nil {
				return matrix.Digest{}, err
			}
			return compile.Digest(m.Fingerprint(), o), nil
		},
	}
}

// Pair is the versions that two collections have of one map. Either may be nil.
type Pair struct {
	Name     string
	OldName  string // if the map was renamed
	Old, New *Version
}

func (p Pair) isIdentical() bool {
	old, oldErr := p.Old.digest()
	current, err := p.New.digest()
	return oldErr == nil && err == nil && old == current
}

// Pairs pairs the versions in two folders or archives, the old and the new, in order of name.
// It goes by their names, so that moving one into an archive is no change. Where either has
// a name twice, the paths tell those apart. Maps that were renamed are paired by their entities.
func Pairs(ctx context.Context, roots [2]string, sides [2][]Version) []Pair {
	repeated := map[string]bool{}
	for _, list := range sides {
		seen := map[string]bool{}
		for _, v := range list {
			key := mapname.Key(v.Name)
			repeated[key], seen[key] = repeated[key] || seen[key], true
		}
	}
	byName := map[string]Pair{}
	for side, list := range sides {
		for _, v := range list {
			name, key := v.Name, mapname.Key(v.Name)
			if repeated[key] {
				inRoot, _ := filepath.Rel(roots[side], v.Path)
				key = path.Join(filepath.ToSlash(inRoot), v.Member)
				name = strings.TrimSuffix(key, path.Ext(key))
			}
			pair := byName[key]
			if pair.Name = name; side == 0 {
				pair.Old = &v
			} else {
				pair.New = &v
			}
			byName[key] = pair
		}
	}
	return joinRenamed(ctx, slices.SortedFunc(maps.Values(byName), func(a, b Pair) int { return strings.Compare(a.Name, b.Name) }))
}

// joinRenamed joins each added map to the removed one that it is a version of, if any.
func joinRenamed(ctx context.Context, pairs []Pair) []Pair {
	var gone, added []*Pair
	for i := range pairs {
		if pairs[i].New == nil {
			gone = append(gone, &pairs[i])
		} else if pairs[i].Old == nil {
			added = append(added, &pairs[i])
		}
	}
	if len(gone) == 0 || len(added) == 0 {
		return pairs
	}
	for i, was := range versions.Renames(entitiesIn(ctx, gone), entitiesIn(ctx, added)) {
		if was != versions.None {
			added[i].Old, added[i].OldName, gone[was].Old = gone[was].Old, gone[was].Name, nil
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return p.Old == nil && p.New == nil })
}

func entitiesIn(ctx context.Context, unpaired []*Pair) [][]entity.Entity {
	lists := make([][]entity.Entity, len(unpaired))
	for i, pair := range unpaired {
		if m, err := cmp.Or(pair.Old, pair.New).open(ctx); err == nil {
			lists[i] = m.Entities
		}
	}
	return lists
}
