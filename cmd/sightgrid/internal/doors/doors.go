// Package doors reads the words by which --closed names doors.
package doors

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/say"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// Closed returns the doors that the words of --closed name.
func Closed(doors []matrix.Door, words []string) (*matrix.DoorSet, error) {
	if len(words) == 0 {
		return nil, nil
	}
	closed := new(matrix.DoorSet)
	for _, word := range words {
		word = strings.TrimSpace(word)
		all := strings.EqualFold(word, "all")
		model, notNumber := strconv.Atoi(strings.TrimPrefix(word, "*"))
		found := all
		for i, door := range doors {
			named := notNumber != nil && word != "" && strings.EqualFold(word, door.Name)
			if all || named || notNumber == nil && slices.Contains(door.Models, model) {
				closed.Add(matrix.DoorAt(i))
				found = true
			}
		}
		if !found {
			return nil, fmt.Errorf("--closed: no door is called %q: %s", word, list(doors))
		}
	}
	return closed, nil
}

// Geometry returns what blocks a line when the words of --closed name the
// doors that are closed.
func Geometry(o *game.Occluders, words []string) (raycast.Geometry, error) {
	var doors []matrix.Door
	for _, door := range o.Doors {
		doors = append(doors, matrix.Door{Name: door.Name, Models: door.Models})
	}
	closed, err := Closed(doors, words)
	all := raycast.Geometry{Brushes: slices.Clip(o.World.Brushes), Meshes: slices.Clip(o.World.Meshes)}
	for i, door := range o.Doors {
		if closed.Has(matrix.DoorAt(i)) {
			all.Brushes, all.Meshes = append(all.Brushes, door.Closed.Brushes...), append(all.Meshes, door.Closed.Meshes...)
		}
	}
	return all, err
}

func list(doors []matrix.Door) string {
	if len(doors) == 0 {
		return "the map has none"
	}
	var labels []string
	for _, door := range doors {
		labels = append(labels, Label(door))
	}
	return "the map has " + strings.Join(labels, "; ")
}

// Label returns a door's model numbers, and its name if it has one.
func Label(door matrix.Door) string {
	if door.Name == "" {
		return say.CommaList(door.Models)
	}
	return fmt.Sprintf("%s (%s)", say.CommaList(door.Models), say.Printable(door.Name))
}
