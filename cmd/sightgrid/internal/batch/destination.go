package batch

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
)

// Destination says where matrices go.
type Destination struct {
	Output string // a .sgm file, a stream or a folder; "" is the current folder
	// Beside gives each matrix its map's own path, such as maps/mp/ffa1.sgm, where
	// a server looks for it. That is under Output if there is one, and otherwise in
	// the map's own game folder.
	Beside bool
}

// Jobs returns a job for each map. It writes nothing, and fails if the destination
// does not suit the maps.
func (d Destination) Jobs(sources []*bsp.Source, settingsOf func(mapName string) Settings) ([]Job, error) {
	outputs, err := d.outputsFor(sources)
	if err != nil {
		return nil, err
	}
	sharesFolder := d.isFolder() && (!d.Beside || d.Output != "")
	jobs := make([]Job, len(sources))
	for i, source := range sources {
		jobs[i] = Job{source, outputs[i], settingsOf(source.Name), sharesFolder}
	}
	return jobs, nil
}

func (d Destination) isFolder() bool {
	info, err := os.Stat(d.Output)
	return !atomicfile.IsStream(d.Output) && (err == nil && info.IsDir() || err != nil && !inputs.IsMatrixName(d.Output))
}

func (d Destination) outputsFor(sources []*bsp.Source) ([]string, error) {
	switch folder := d.isFolder(); {
	case folder && d.Beside:
		return pathsBeside(sources, d.Output)
	case folder:
		names := fileNames(sources)
		for i, name := range names {
			names[i] = filepath.Join(d.Output, name)
		}
		return names, nil
	case !atomicfile.IsStream(d.Output) && !inputs.IsMatrixName(d.Output):
		return nil, fmt.Errorf("the output %s exists, and is neither a %s file nor a folder", d.Output, bsp.MatrixExtension)
	case len(sources) > 1:
		return nil, fmt.Errorf("the output %s is one file, but there are %d maps (%s): name a folder, or pick one with --map", d.Output, len(sources), bsp.Names(sources))
	}
	return []string{d.Output}, nil
}
