package fog

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/player"
	"github.com/sightgrid/sightgrid/matrix"
)

// doorTriggerReach is how far from a door Quake III puts the trigger that opens it.
const doorTriggerReach = 120

// SetClosedDoors says which doors are fully shut, for the following Updates.
func (f *Fog) SetClosedDoors(closed matrix.DoorSet) { f.reported = closed }

// shutDoors leaves out of the closed doors those whose trigger somebody can reach.
func (f *Fog) shutDoors() {
	f.staying, f.closed = f.reported, nil
	body := f.matrix.Grid.Player.Standing().Grown(doorTriggerReach)
	for i := 0; i < len(f.subjects) && f.staying != (matrix.DoorSet{}); i++ {
		s := &f.subjects[i]
		if s.Status != player.Alive {
			continue
		}
		for number := range f.matrix.Doors {
			door := &f.matrix.Doors[number]
			if door.OpensOnApproach && f.staying.Has(matrix.DoorAt(number)) && (s.unplaced || f.viewOf(s).touches(&body, geom.Box{Min: door.Min, Max: door.Max})) {
				f.staying.Remove(matrix.DoorAt(number))
			}
		}
	}
	if f.staying != (matrix.DoorSet{}) {
		f.closed = &f.staying
	}
}
