package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/batch"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/inputs"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/report/diff"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/internal/atomicfile"
)

func (d *differ) compareCollections(cmd *cobra.Command, oldPath, newPath string) (report diffReport, err error) {
	if strings.EqualFold(filepath.Ext(d.picture), ".png") || d.picture != "" && atomicfile.IsStream(d.picture) {
		return report, usageErrorf("for two folders, --picture names a folder, which gets a picture of each map that changed")
	}
	pairs, err := d.walls.PairMatrices(oldPath, newPath, d.walls.mapName)
	if err != nil {
		return report, err
	}
	names := make([]string, len(pairs))
	for i, pair := range pairs {
		names[i] = pair.Name
	}
	pictures := make([]string, len(pairs))
	for i, name := range batch.DistinctNames(names) {
		if d.picture != "" {
			pictures[i] = filepath.Join(d.picture, name+".png")
		}
		if err := checkOutputs(cmd, nil, output.PNG.At(pictures[i])); err != nil {
			return report, err
		}
	}
	for i, pair := range pairs {
		m, err := d.comparePair(cmd, pair, pictures[i])
		if err != nil {
			return report, err
		}
		report.Maps, report.Different = append(report.Maps, m), report.Different || m.Status != mapUnchanged
	}
	return report, nil
}

func (d *differ) comparePair(cmd *cobra.Command, pair inputs.MatrixPair, picture string) (mapDiff, error) {
	switch {
	case pair.New == nil:
		return mapDiff{Map: pair.Name, Status: mapRemoved}, nil
	case pair.Old == nil:
		m, err := inputs.Open(*pair.New)
		if err != nil {
			return mapDiff{}, err
		}
		return mapDiff{Map: pair.Name, Status: mapAdded, Note: say.Count(len(m.Grid.Floor()), "cell") + ", " + say.Count(len(m.Grid.Spawns), "spawn point")}, nil
	case pair.Identical(): // as most are, and unpacking them is most of the work
		return mapDiff{Map: pair.Name, Status: mapUnchanged}, cmd.Context().Err()
	}
	before, after, err := openBoth(*pair.Old, *pair.New)
	if err != nil {
		return mapDiff{}, err
	}
	r, err := diff.Compare(cmd.Context(), before, after)
	if errors.Is(err, diff.ErrOtherGrid) { // an edit to sightgrid.toml, and no reason to pass over the other maps
		return mapDiff{Map: pair.Name, Status: mapChanged, Note: fmt.Sprintf("not compared, as %v", err)}, nil
	} else if err != nil {
		return mapDiff{}, err
	}
	m := mapDiff{Map: pair.Name, Status: statusOf(r), Result: r}
	if picture == "" || len(r.Places) == 0 {
		return m, nil
	}
	if err := os.MkdirAll(d.picture, 0o777); err != nil {
		return m, err
	}
	m.Picture = picture
	return m, d.draw(picture, before, after, r)
}
