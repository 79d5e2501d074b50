package matrix

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxDoors is the most doors that a matrix can have.
const MaxDoors = 1024

// Door is a door, or a team of doors that move together.
type Door struct {
	Name   string `json:"name,omitempty"`
	Models []int  `json:"models"` // N in each entity's model "*N"
	// Min and Max bound it when closed.
	Min mgl32.Vec3 `json:"min"`
	Max mgl32.Vec3 `json:"max"`
	// StartsOpen says that it rests open, and closes when triggered.
	StartsOpen bool `json:"starts_open"`
	// OpensOnApproach is false if it needs a button or a shot.
	OpensOnApproach bool    `json:"opens_on_approach"`
	SecondsToOpen   float32 `json:"seconds_to_open"`
}

// A DoorID stands for one of a matrix's doors. It is not a number, so that a server cannot
// give a brush model's number in its place, and shut some other door.
type DoorID struct{ index int }

// DoorAt returns the ID of the door at an index of [Header.Doors], which is below [MaxDoors].
// A server knows its doors by their brush models, and calls [Header.ClosedDoors].
func DoorAt(index int) DoorID { return DoorID{index} }

// Index returns the door's index in [Header.Doors].
func (d DoorID) Index() int { return d.index }

// DoorOfModel returns the door that has a brush model: N in an entity's model "*N".
func (h *Header) DoorOfModel(model int) (door DoorID, found bool) {
	index := slices.IndexFunc(h.Doors, func(d Door) bool { return slices.Contains(d.Models, model) })
	return DoorAt(index), index >= 0
}

// ClosedDoors returns the doors that are closed, given the brush model of each mover that
// stands still where the mapper drew it. A door of several models is closed only if all of
// them are listed. Models that are not doors are ignored.
func (h *Header) ClosedDoors(models ...int) (closed DoorSet) {
	moved := func(model int) bool { return !slices.Contains(models, model) }
	for i, door := range h.Doors {
		if len(door.Models) > 0 && !slices.ContainsFunc(door.Models, moved) {
			closed.Add(DoorAt(i))
		}
	}
	return closed
}

// DoorSet is a set of doors. The zero value is empty.
type DoorSet struct{ words [MaxDoors / 64]uint64 }

// Add puts a door in the set.
func (s *DoorSet) Add(d DoorID) { s.words[d.index>>6] |= 1 << (d.index & 63) }

// Remove takes a door out of the set.
func (s *DoorSet) Remove(d DoorID) { s.words[d.index>>6] &^= 1 << (d.index & 63) }

// Has reports whether a door is in the set. A nil set is empty.
func (s *DoorSet) Has(d DoorID) bool { return s != nil && s.words[d.index>>6]>>(d.index&63)&1 != 0 }
