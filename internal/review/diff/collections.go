package diff

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// Report is what differs between two folders or archives of matrices.
type Report struct {
	Different bool      `json:"different"`
	Maps      []MapDiff `json:"maps"`
}

// MapDiff is the outcome for one map. It has no Result if the map was added or
// removed, is now on another grid, or has the very same file as before.
type MapDiff struct {
	Map         string `json:"map"`
	Status      Status `json:"status"`
	RenamedFrom string `json:"renamed_from,omitempty"`
	Note        string `json:"note,omitempty"` // why there is no Result
	Picture     string `json:"picture,omitempty"`
	*Result
}

// Status is what became of a map.
type Status string

// The statuses, as --json prints them. A map that was renamed has changed.
const (
	MapAdded     Status = "added"
	MapRemoved   Status = "removed"
	MapChanged   Status = "changed"
	MapUnchanged Status = "unchanged"
)

// Drawer draws what changed in a map if it wishes to, and returns the picture's path or "".
type Drawer func(before, after *matrix.Matrix, r *Result) (string, error)

// CompareFiles compares two matrices. Unlike [ComparePair], it fails if their grids differ.
func CompareFiles(ctx context.Context, oldPath, newPath string, draw Drawer) (MapDiff, error) {
	m, err := compareBoth(ctx, bsp.MatrixFile{Path: oldPath}, bsp.MatrixFile{Path: newPath}, draw)
	if errors.Is(err, ErrOtherGrid) {
		err = fmt.Errorf("%s and %s: %w: compile both with the same --grid and --pitch", oldPath, newPath, err)
	}
	return m, err
}

// ComparePair compares the matrices that two collections have for one map.
func ComparePair(ctx context.Context, pair inputs.MatrixPair, draw Drawer) (m MapDiff, err error) {
	switch {
	case pair.New == nil:
		m.Status = MapRemoved
	case pair.Old == nil:
		added, err := inputs.Open(*pair.New)
		if err != nil {
			return m, err
		}
		m.Status, m.Note = MapAdded, say.Count(len(added.Grid.Floor()), "cell")+", "+say.Count(len(added.Grid.Spawns), "spawn point")
	case pair.Identical(): // as most are, and unpacking them is most of the work
		m.Status, err = MapUnchanged, ctx.Err()
	default:
		// Other grids come from an edit to sightgrid.toml, and are no reason to pass over the other maps.
		if m, err = compareBoth(ctx, *pair.Old, *pair.New, draw); errors.Is(err, ErrOtherGrid) {
			m, err = MapDiff{Status: MapChanged, Note: fmt.Sprintf("not compared, as %v", err)}, nil
		}
	}
	if m.Map, m.RenamedFrom = pair.Name, pair.OldName; m.RenamedFrom != "" {
		m.Status = MapChanged
	}
	return m, err
}

func compareBoth(ctx context.Context, old, current bsp.MatrixFile, draw Drawer) (m MapDiff, err error) {
	before, err := inputs.Open(old)
	if err != nil {
		return m, err
	}
	after, err := inputs.Open(current)
	if err != nil {
		return m, err
	}
	if m.Result, err = Compare(ctx, before, after); err != nil {
		return m, err
	}
	if m.Map, m.Status = after.MapName, MapUnchanged; m.Different {
		m.Status = MapChanged
	}
	m.Picture, err = draw(before, after, m.Result)
	return m, err
}

// JoinRenamed joins each added map to the removed one that it is a version of, if any.
func JoinRenamed(pairs []inputs.MatrixPair) []inputs.MatrixPair {
	var gone, added []*inputs.MatrixPair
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
	for i, was := range versions.Renames(entitiesIn(gone), entitiesIn(added)) {
		if was != versions.None {
			added[i].Old, added[i].OldName, gone[was].Old = gone[was].Old, gone[was].Name, nil
		}
	}
	return slices.DeleteFunc(pairs, func(p inputs.MatrixPair) bool { return p.Old == nil && p.New == nil })
}

func entitiesIn(unpaired []*inputs.MatrixPair) [][]entity.Entity {
	lists := make([][]entity.Entity, len(unpaired))
	for i, pair := range unpaired {
		if m, err := inputs.Open(*cmp.Or(pair.Old, pair.New)); err == nil {
			lists[i] = m.Entities
		}
	}
	return lists
}
