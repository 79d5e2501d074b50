package batch

import (
	"context"
	"fmt"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/review/versions"
	"github.com/sightgrid/sightgrid/matrix"
)

// checkReplacing keeps g2/dm1.bsp from taking the place of g1/dm1.bsp in a folder of
// matrices. Where the user chose the very file, it returns a warning instead.
func (j Job) checkReplacing(ctx context.Context, m *bsp.Map) (warnings []string, _ error) {
	switch {
	case j.Replace || !holdsOtherMap(ctx, j.Output, m):
		return nil, nil
	case j.sharesFolder:
		return nil, fmt.Errorf("%s is the matrix of another map with this name, so it is left as it was: give another -o, or --replace if the map was rebuilt", j.Output)
	}
	return []string{fmt.Sprintf("%s was the matrix of another map", j.Output)}, nil
}

// holdsOtherMap reports whether path is a whole matrix that has neither its entities nor
// its floor in common with m. A matrix does not record its map's path, since the same
// map must give the same bytes anywhere.
func holdsOtherMap(ctx context.Context, path string, m *bsp.Map) bool {
	if atomicfile.IsStream(path) {
		return false
	}
	summary, err := matrix.ReadSummary(path)
	if err != nil || summary.MapSHA256 == m.SHA256() || versions.SameEntities(summary.Entities, game.Landmarks(m)) {
		return false
	}
	old, err := matrix.Open(path)
	if err != nil {
		return false
	}
	options, _ := compile.OptionsOf(old) // a sampling that this version does not know has the same floor
	options.Sampling = compile.Centre
	cells, err := compile.Cells(ctx, m, options)
	return err != nil || !versions.SameFloor(old.Grid, cells)
}
