package main

import (
	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/compile"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sightgrid",
		Short: "Compile Quake III maps into visibility matrices",
		Long: `sightgrid divides a Quake III map into cells, works out which cells may see which, and
writes the answers to a .sgm file, called a matrix. A game server loads that file to
tell who cannot see whom. A mapper uses it to measure a map, and to review an edit.

The exit status is 0 when done, 1 on a failure, and 2 on wrong usage. For check and
diff, 1 is a breach or a difference, and 2 is any trouble.`,
		Example: `  sightgrid compile testdata/arena.bsp -o arena.sgm
  sightgrid info arena.sgm
  sightgrid render arena.sgm -o arena.png`,
		Version:       compile.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, newCommand := range []func() *cobra.Command{
		// One a line, in alphabetical order.
		newCheckCommand,
		newCompileCommand,
		newDiffCommand,
		newExportCommand,
		newInfoCommand,
		newLosCommand,
		newQueryCommand,
		newRenderCommand,
		newSimulateCommand,
		newTestbedCommand,
		newVerifyCommand,
		newViewCommand,
	} {
		root.AddCommand(newCommand())
	}
	return root
}
