package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/batch"
	"github.com/sightgrid/sightgrid/internal/output"
	"github.com/sightgrid/sightgrid/internal/parallel"
	"github.com/sightgrid/sightgrid/internal/say"
)

func newCompileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compile INPUT...",
		Short: "Compile maps into visibility matrices",
		Long: `Compile maps into visibility matrices, one NAME.sgm for each.

An input is a .bsp file, a .pk3 or .dpk archive, a folder or a glob. A game
folder is read in the engine's load order. An output that is up to date is left
alone. If a map fails, the others are still compiled and the exit status is 1.

Each long flag is also a key of sightgrid.toml, for all maps or under a table such
as [maps."ut4_*"]. Later tables win, and flags win over the file.`,
		Example: `  sightgrid compile testdata/arena.bsp -o arena.sgm
  sightgrid compile baseoa -o matrices
  sightgrid compile base --beside --profile jedi-academy
  sightgrid compile pak1-maps.pk3 --map oa_dm3 --game baseoa --grid 3d --beta 100ms
  sightgrid compile "maps/*.bsp" -o matrices --max-cells 20000 --max-bytes 2MB --json`,
		Args:              wantArgs("INPUT..."),
		ValidArgsFunction: completeFiles("bsp", "pk3", "dpk", "zip"),
	}
	p := newProject(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runCompile(cmd, p, args) }
	return cmd
}

func runCompile(cmd *cobra.Command, p *project, paths []string) error {
	if err := p.open(cmd); err != nil {
		return err
	}
	o, found := p.optionsOf(""), p.findAll(paths)
	destination := batch.Destination{Output: o.output, Beside: o.beside}
	jobs, err := destination.Jobs(found.Picked, func(mapName string) batch.Settings { return p.optionsOf(mapName).Settings })
	if err != nil {
		return usageError{err}
	}
	for _, job := range jobs {
		if err := checkOutputs(cmd, []string{job.Source.Path}, output.Matrix.At(job.Output)); err != nil {
			return err
		}
	}
	// Maps that compile side by side share the threads.
	if threads := o.Compile.Threads; threads > 0 && threads < parallel.Threads(0) {
		runtime.GOMAXPROCS(threads)
	}
	prepareHeap()
	log := &compileLog{cmd: cmd, json: o.json, quiet: o.quiet}
	log.begin(found)
	var results []batch.Result
	err = interruptibly(cmd.Context(), moment/3, func() (err error) {
		results, err = batch.Run(cmd.Context(), jobs, batch.Options{Threads: o.Compile.Threads, Words: &p.words, Progress: log.progress, Finished: log.finished})
		return err
	})
	if _ = log.bar.Clear(); err != nil {
		return fmt.Errorf("interrupted: %d of %s done", log.done.Load(), say.Count(log.of, "map"))
	}
	log.warn(p.words.Warnings()...)
	var orphans []batch.Orphan
	if len(found.Problems) == 0 { // a map may be in what could not be searched
		orphans = destination.Orphans(paths, found.All)
	}
	return log.end(found.Problems, results, orphans)
}
