package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sightgrid/sightgrid/matrix"
)

func addClosedFlag(cmd *cobra.Command, doors *[]string) {
	cmd.Flags().StringSliceVar(doors, "closed", nil, "close these `DOORS`: model numbers or names as info lists them, or all")
}

// closedDoors returns the doors that the words of --closed name.
func closedDoors(m *matrix.Matrix, words []string) (*matrix.DoorSet, error) {
	if len(words) == 0 {
		return nil, nil
	}
	closed := new(matrix.DoorSet)
	for _, word := range words {
		word = strings.TrimSpace(word)
		all := strings.EqualFold(word, "all")
		model, notNumber := strconv.Atoi(strings.TrimPrefix(word, "*"))
		found := all
		for i, door := range m.Doors {
			named := notNumber != nil && word != "" && strings.EqualFold(word, door.Name)
			if all || named || notNumber == nil && slices.Contains(door.Models, model) {
				closed.Add(i)
				found = true
			}
		}
		if !found {
			return nil, usageErrorf("--closed: no door is called %q: %s", word, listDoors(m))
		}
	}
	return closed, nil
}

func listDoors(m *matrix.Matrix) string {
	if len(m.Doors) == 0 {
		return "the map has none"
	}
	var labels []string
	for _, door := range m.Doors {
		labels = append(labels, doorLabel(door))
	}
	return "the map has " + strings.Join(labels, "; ")
}

// doorLabel returns a door's model numbers, and its name if it has one.
func doorLabel(door matrix.Door) string {
	if door.Name == "" {
		return commaList(door.Models)
	}
	return fmt.Sprintf("%s (%s)", commaList(door.Models), printable(door.Name))
}
