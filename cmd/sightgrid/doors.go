package main

import (
	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/cmd/sightgrid/internal/doors"
	"github.com/sightgrid/sightgrid/matrix"
)

func addClosedFlag(cmd *cobra.Command, words *[]string) {
	cmd.Flags().StringSliceVar(words, "closed", nil, "close these `DOORS`: the word all, or the model numbers or names that info --all lists")
}

// closedDoors returns the doors that the words of --closed name.
func closedDoors(all []matrix.Door, words []string) (*matrix.DoorSet, error) {
	closed, err := doors.Closed(all, words)
	if err != nil {
		return nil, usageError{err}
	}
	return closed, nil
}
