// Package compare finds the versions of maps that diff is given, and compares them.
package compare

import (
	"context"
	"errors"
	"fmt"

	"github.com/sightgrid/sightgrid/internal/review/diff"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// Report is what differs between two folders or archives.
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
	*diff.Result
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
type Drawer func(before, after *matrix.Matrix, r *diff.Result) (string, error)

// Two compares two versions. Unlike [InCollections], it fails if their grids differ.
func Two(ctx context.Context, old, current Version, draw Drawer) (MapDiff, error) {
	m, err := compareBoth(ctx, old, current, draw)
	if errors.Is(err, diff.ErrOtherGrid) {
		err = fmt.Errorf("%s and %s: %w: compile both with the same --grid and --pitch", old.Path, current.Path, err)
	}
	return m, err
}

// InCollections compares the versions that two collections have of one map.
func InCollections(ctx context.Context, pair Pair, draw Drawer) (m MapDiff, err error) {
	switch {
	case pair.New == nil:
		m.Status = MapRemoved
	case pair.Old == nil:
		added, err := pair.New.open(ctx)
		if err != nil {
			return m, err
		}
		m.Status, m.Note = MapAdded, say.Count(len(added.Grid.Floor()), "cell")+", "+say.Count(len(added.Grid.Spawns), "spawn point")
	case pair.isIdentical(): // as most are, and unpacking them is most of the work
		m.Status, err = MapUnchanged, ctx.Err()
	default:
		// Other grids come from an edit to sightgrid.toml, and are no reason to pass over the other maps.
		if m, err = compareBoth(ctx, *pair.Old, *pair.New, draw); errors.Is(err, diff.ErrOtherGrid) {
			m, err = MapDiff{Status: MapChanged, Note: fmt.Sprintf("not compared, as %v", err)}, nil
		}
	}
	if m.Map, m.RenamedFrom = pair.Name, pair.OldName; m.RenamedFrom != "" {
		m.Status = MapChanged
	}
	return m, err
}

func compareBoth(ctx context.Context, old, current Version, draw Drawer) (m MapDiff, err error) {
	before, err := old.open(ctx)
	if err != nil {
		return m, err
	}
	after, err := current.open(ctx)
	if err != nil {
		return m, err
	}
	if m.Result, err = diff.Compare(ctx, before, after); err != nil {
		return m, err
	}
	if m.Map, m.Status = after.MapName, MapUnchanged; m.Different {
		m.Status = MapChanged
	}
	m.Picture, err = draw(before, after, m.Result)
	return m, err
}
