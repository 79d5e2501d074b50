package lookahead

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

// sight is the matrix with the doors that are likely to stay shut.
type sight struct {
	matrix   *matrix.Matrix
	reported matrix.DoorSet  // by the server
	staying  matrix.DoorSet  // those of them that nobody can walk up to in time
	closed   *matrix.DoorSet // staying, or nil if it is empty
	// A shot opens an automatic door from any distance. shots is how often a door that
	// was expected to stay shut has opened all the same.
	shots rate
}

func newSight(m *matrix.Matrix) sight {
	return sight{matrix: m, shots: rate{1, 30}}
}

func (s *sight) visible(a, b grid.CellID) bool { return s.matrix.VisibleWith(a, b, s.closed) }

// shut works out which doors will stay closed throughout the longest sleep. A door
// that opens by a button never counts, because the matrix does not say where the
// button is, and anyone might be near it.
func (s *sight) shut(match *match, elapsed time.Duration) {
	before := s.staying
	s.staying, s.closed = matrix.DoorSet{}, nil
	for i := range s.matrix.Doors {
		if before.Has(matrix.DoorAt(i)) {
			s.shots.add(elapsed, !s.reported.Has(matrix.DoorAt(i)))
		}
		if door := &s.matrix.Doors[i]; s.reported.Has(matrix.DoorAt(i)) && door.OpensOnApproach && !match.mayApproach(door) {
			s.staying.Add(matrix.DoorAt(i))
			s.closed = &s.staying
		}
	}
}

// doorTriggerReach is how far from a door Quake III puts the trigger that opens it.
const doorTriggerReach = 120

// mayApproach reports whether anyone, friend or foe, could open a door within
// the longest sleep, even through walls, by teleporter or by respawning.
func (m *match) mayApproach(door *matrix.Door) bool {
	toDoor := func(p mgl32.Vec3) float32 { return m.wayTo(p, door.Min, door.Max) - doorTriggerReach }
	for i := range m.slots {
		p := &m.slots[i]
		if p.Status == Absent {
			continue
		}
		reach := max(m.grid.Speed*p.boost(m.grid.Speed), p.Velocity.Len()) * seconds(p.Age+m.longestSleep())
		if p.unplaced || p.Status == Alive && toDoor(p.Origin) <= reach {
			return true
		}
		if m.habits.spawnChance(p, m.now+m.longestSleep()) > 0 &&
			slices.ContainsFunc(m.grid.Spawns, func(spawn grid.Spawn) bool { return toDoor(spawn.Origin) <= reach }) {
			return true
		}
		for j := range m.grid.Teleporters {
			if t := &m.grid.Teleporters[j]; p.Status == Alive && m.wayTo(p.Origin, t.Min, t.Max)+max(0, toDoor(t.Destination)) <= reach {
				return true
			}
		}
	}
	return false
}

// wayTo returns the least distance that a player at origin must go to touch a box,
// along whichever axis is furthest.
func (m *match) wayTo(origin, low, high mgl32.Vec3) float32 {
	body := &m.grid.Player
	across := max(low[0]-origin[0], origin[0]-high[0], low[1]-origin[1], origin[1]-high[1]) - body.HalfWidth
	return max(0, across, low[2]-origin[2]-body.Top, origin[2]+body.Bottom-high[2])
}

func seconds(d time.Duration) float32 { return float32(d) / float32(time.Second) }
