package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/simulate"
)

// runScore judges the sleeps that a server recorded beside a trace.
func (f *simulateFlags) runScore(cmd *cobra.Command, args []string) error {
	if len(args) > 2 {
		return usageErrorf("--score takes one trace")
	}
	matches, err := simulate.Load(args...)
	if err != nil {
		return err
	}
	decisions, err := os.Open(f.score)
	if err != nil {
		return err
	}
	defer func() { _ = decisions.Close() }()
	result, err := matches[0].Score(f.score, decisions, f.options)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "saved %.2f%%, accuracy %.2f%%, strict accuracy %.2f%%\n",
		100*result.Saved(), 100*result.Accuracy(), 100*result.StrictAccuracy())
	return err
}
