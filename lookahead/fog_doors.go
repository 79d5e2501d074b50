package lookahead

import (
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// doorsStayingShut returns the closed doors, less those whose trigger somebody can reach
// while this frame's update is on any client's screen.
func (in *Interest) doorsStayingShut() matrix.DoorSet {
	staying := in.closed
	var latency time.Duration
	for i := range in.subjects {
		if s := &in.subjects[i]; s.watching() && !s.Skipped {
			latency = max(latency, s.latency())
		}
	}
	body := in.matrix.Grid.Player.Standing().Grown(doorTriggerReach)
	for i := 0; i < len(in.subjects) && staying != (matrix.DoorSet{}); i++ {
		s := &in.subjects[i]
		if s.Status != Alive {
			continue
		}
		if !s.unplaced {
			s.legs = in.appendJourney(s.legs[:0], &s.work, &s.facts, in.figureTime(s, latency), nil)
		}
		for n := range in.matrix.Doors {
			door := &in.matrix.Doors[n]
			reaches := func(leg travel.Leg) bool {
				return new(leg.Box.Plus(&body)).Touches(&geom.Box{Min: door.Min, Max: door.Max})
			}
			if door.OpensOnApproach && (s.unplaced || slices.ContainsFunc(s.legs, reaches)) {
				staying.Remove(matrix.DoorAt(n))
			}
		}
	}
	return staying
}
