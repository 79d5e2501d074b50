package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/batch"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
	"github.com/sightgrid/sightgrid/internal/draw/picture"
	"github.com/sightgrid/sightgrid/internal/output"
)

// checkOutputs refuses outputs that would destroy something. Every command that writes
// a file calls it before doing any work. If an output goes to standard output,
// whatever else the command prints is moved to standard error.
func checkOutputs(cmd *cobra.Command, inputs []string, outputs ...output.File) error {
	if err := output.Check(inputs, outputs...); err != nil {
		return usageError{err}
	}
	for _, file := range outputs {
		if atomicfile.IsStandardOutput(file.Path) {
			cmd.SetOut(cmd.ErrOrStderr())
		}
	}
	return nil
}

// picturesIn returns the path of each map's picture in the folder that --picture names, and
// checks them as outputs. Without that flag, each path is "".
func picturesIn(cmd *cobra.Command, folder string, mapNames []string) ([]string, error) {
	paths := make([]string, len(mapNames))
	if folder == "" {
		return paths, nil
	} else if strings.EqualFold(filepath.Ext(folder), ".png") || atomicfile.IsStream(folder) {
		return nil, usageErrorf("here --picture names a folder, which gets a NAME.png for each map that needs one")
	}
	for i, name := range batch.DistinctNames(mapNames) {
		paths[i] = filepath.Join(folder, name+".png")
		if err := checkOutputs(cmd, nil, output.PNG.At(paths[i])); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func writePicture(p *picture.Picture, path string, makeFolder bool) error {
	if makeFolder {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
	}
	return atomicfile.Write(path, p.WritePNG)
}
