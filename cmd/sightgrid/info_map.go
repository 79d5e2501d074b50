package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/contents"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
)

// describeMaps is the info command for a map, an archive or a folder.
func describeMaps(cmd *cobra.Command, p *project, path string, asJSON, all bool) error {
	var files []bsp.MatrixFile
	sources, err := p.findAt(path)
	if bsp.IsCollection(path) && (err == nil || errors.Is(err, bsp.ErrNoMap)) {
		var trouble error
		if files, trouble = p.Matrices(path, p.mapName); trouble != nil || len(files) > 0 {
			err = trouble
		}
	}
	if err != nil {
		return err
	}
	c := contents.Contents{Maps: []contents.Map{}}
	for _, source := range sources {
		c.Maps = append(c.Maps, contents.OfMap(cmd.Context(), source, p.optionsOf(source.Name).Compile, &p.words))
		if err := cmd.Context().Err(); err != nil {
			return err
		}
	}
	if len(sources) == 1 && c.Maps[0].Format == "" && !asJSON {
		return errors.New(c.Maps[0].Error)
	}
	warn(cmd, p.words.Warnings()...)
	failed := slices.ContainsFunc(c.Maps, func(m contents.Map) bool { return m.Error != "" })
	for _, file := range files {
		warnings, err := c.AddMatrix(file)
		if warn(cmd, warnings...); err != nil {
			fail(cmd, err)
			failed = true
		}
	}
	if err := printReport(cmd, asJSON, c, func(w io.Writer) { printContents(w, c, all) }); err != nil || !failed {
		return err
	}
	return errCheckFailed
}

func printContents(w io.Writer, c contents.Contents, all bool) {
	if len(c.Maps) == 1 {
		printMap(w, c.Maps[0], all)
	} else if len(c.Maps) > 1 {
		printMaps(w, c.Maps)
	}
	if len(c.Maps) > 0 && len(c.Matrices) > 0 {
		fmt.Fprintln(w)
	}
	if len(c.Matrices) == 1 {
		fmt.Fprintf(w, "Matrix\t%s\n", say.Printable(c.Matrices[0].Source))
		printMatrix(w, c.Matrices[0], all)
	} else if len(c.Matrices) > 1 {
		fmt.Fprintln(w, "Matrix\tProfile\tCells\tSize")
		for _, s := range c.Matrices {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", say.Printable(s.Source), say.Printable(s.Profile), say.Thousands(s.Cells), say.Bytes(s.FileBytes))
		}
		fmt.Fprintln(w, "Give --map NAME for more on one of them.")
	}
}

func printMap(w io.Writer, s contents.Map, all bool) {
	fmt.Fprintf(w, "Map\t%s (SHA-256 %.12s)\n", say.Printable(s.Map), s.MapSHA256)
	fmt.Fprintf(w, "Source\t%s, %s\n", say.Printable(s.Source), s.Format)
	printProfile(w, s.Profile, s.ProfileWhy)
	fmt.Fprintf(w, "Size\t%.0f by %.0f units, %.0f high\n", s.Size[0], s.Size[1], s.Size[2])
	fmt.Fprintf(w, "Brushes\t%s\nPatches\t%s\nEntities\t%s\n", say.Thousands(s.Brushes), say.Thousands(s.Patches), say.Thousands(s.Entities))
	fmt.Fprintf(w, "Spawn points\t%d\nDoors\t%d\nMirrors, cameras\t%d\n", s.Spawns, s.Doors, s.Portals)
	fmt.Fprintf(w, "Cells\t%s (%v grid, pitch %g)%s\n", cellsOrError(s), s.Grid, s.Pitch, floorAndAir(s.Cells, cmp.Or(s.FloorCells, s.Cells)))
	printSeeThrough(w, s.SeeThrough, s.SeeThroughWhy, all)
	printList(w, "Warnings", s.Warnings, listLength, say.Printable)
}

func printMaps(w io.Writer, maps []contents.Map) {
	fmt.Fprintln(w, "Map\tFormat\tProfile\tBrushes\tPatches\tSpawns\tDoors\tGrid\tCells")
	for _, s := range maps {
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%d\t%d\t%v %g\t%s\n", say.Printable(s.Map), s.Format, s.Profile,
			say.Thousands(s.Brushes), say.Thousands(s.Patches), s.Spawns, s.Doors, s.Grid, s.Pitch, cellsOrError(s))
	}
}

func cellsOrError(s contents.Map) string {
	switch {
	case s.Error != "":
		return "none: " + say.Printable(s.Error)
	case s.CellsEstimated:
		return fmt.Sprintf("about %s, over the limit of %s", say.Thousands(s.Cells), say.Thousands(matrix.MaxCells))
	}
	return say.Thousands(s.Cells)
}
