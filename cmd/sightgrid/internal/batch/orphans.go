package batch

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/mapname"
	"github.com/sightgrid/sightgrid/matrix"
)

// Orphan is a matrix whose map is gone, as after a map is renamed.
type Orphan struct {
	Path string `json:"path"`
	Map  string `json:"map"`
}

// Orphans returns the matrices in the input folders whose maps are not among all that
// the inputs hold. A folder of matrices that lies elsewhere is not searched, since its
// other files may well come from other inputs.
func (d Destination) Orphans(paths []string, all []*bsp.Source) (orphans []Orphan) {
	folders := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	if !d.Beside || d.Output != "" {
		output := cmp.Or(d.Output, ".")
		if !d.isFolder() || !slices.ContainsFunc(folders, func(input string) bool { return isWithin(output, input) }) {
			return nil
		}
		folders = []string{output}
	}
	known := inputs.ByName(all)
	for _, folder := range folders {
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, e fs.DirEntry, err error) error {
			if err == nil && e.IsDir() && name != "." && (!d.Beside || e.Name()[0] == '.') {
				return fs.SkipDir
			}
			stem := filepath.Base(name[:len(name)-len(filepath.Ext(name))])
			if err != nil || !e.Type().IsRegular() || !inputs.IsMatrixName(name) || known[mapname.Key(stem)] != nil {
				return nil
			}
			path := filepath.Join(folder, name)
			if s, err := matrix.ReadSummary(path); err == nil && known[mapname.Key(s.MapName)] == nil {
				orphans = append(orphans, Orphan{path, s.MapName})
			}
			return nil
		})
	}
	return orphans
}

func isWithin(path, folder string) bool {
	within, err := filepath.Rel(atomicfile.Target(folder), atomicfile.Target(path))
	return err == nil && filepath.IsLocal(within)
}
