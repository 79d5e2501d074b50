package inputs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/matrix"
)

// ErrOtherMap is the error when none of the maps is the one that a matrix was compiled from.
var ErrOtherMap = errors.New("--against does not have the map that the matrix was compiled from")

// OccludersOf finds the very map that a matrix was compiled from, since the walls of another
// version would mislead. It reads that map under the matrix's options.
func OccludersOf(file *matrix.Matrix, sources []*bsp.Source) (*game.Occluders, error) {
	options, err := compile.OptionsOf(file)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if len(sources) > 1 && mapname.Key(source.Name) != mapname.Key(file.MapName) {
			continue
		}
		m, err := source.Load()
		if err != nil {
			return nil, err
		}
		if m.SHA256() != file.MapSHA256 {
			continue
		}
		occluders, err := game.FindOccluders(m, options.Rules())
		if err == nil && file.Compiler == "sightgrid "+compile.Version() && !slices.Equal(occluders.SeeThrough, file.SeeThrough) {
			err = fmt.Errorf("%s now has other see-through materials than it was compiled with: give the --game that the compile had", source)
		}
		return occluders, err
	}
	return nil, fmt.Errorf("%w: %s with SHA-256 %.12s", ErrOtherMap, file.MapName, file.MapSHA256)
}
