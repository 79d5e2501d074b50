package lookahead

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

const noCell grid.CellID = -1

const (
	// maxAge is where ages are capped, to keep sums of them in range.
	maxAge = time.Hour
	// longestSilence is the longest sleep and a second for a bad link. A player who
	// is unheard for longer could be anywhere.
	longestSilence = MaxSleep + time.Second
)

// A slot is a player and what the planner remembers of them.
type slot struct {
	Player
	heardAt  time.Duration // when Player was true
	place    grid.Place    // the cells that answer for what the player may see
	cell     grid.CellID   // the floor under them, from which their moves are forecast
	only     grid.CellID   // the one cell of place, which is quicker to look up, or else noCell
	floors   grid.Place    // after its first cell, any other floors that they may land on
	entered  bool          // they have come to a new cell since the last decision
	unplaced bool          // they could be anywhere
	// diedAfter is when the player was last heard alive. One who joined dead is
	// taken to be due to respawn.
	diedAfter    time.Duration
	stretchStart fix // of the motion that is being sampled

	slept      bool
	wakes      time.Duration // when their latest sleep ends, if they have slept
	risk       float64       // what Predict forecast for that sleep
	unaudited  bool          // Predict has yet to learn how that sleep ended
	verdict    Reason        // what kept them awake at the last decision; Risk if the policy decided
	cleared    bool          // at this decision, a closer look found that nobody sees them
	lastThreat int           // the opponent who last kept them awake
	hint       matrix.Hint   // from the last proof about them
}

func (s *slot) observe(p *Player, m *match) {
	if p.Status != Alive && p.Status != Dead {
		*s = slot{}
		return
	}
	age := min(max(p.Age, 0), maxAge)
	at := m.now - age
	if s.Status == Absent {
		s.diedAfter, s.stretchStart = at-deathSteps*deathStep-m.RespawnDelay, fix{at, p.Origin, p.Velocity}
	} else if at > s.heardAt {
		m.habits.learn(s, p, at, m.grid.Speed)
	}
	if s.entered = false; p.Status == Alive {
		s.diedAfter = at
		if s.Status != Alive || s.Origin != p.Origin {
			s.locate(m.grid, p.Origin)
		}
	}
	s.Player, s.Age, s.heardAt, s.cleared = *p, age, at, false
	_, placed := s.place.Best()
	placed = placed && (m.Policy == Predict || int(s.cell) < len(m.grid.Floor())) // the others know only floors
	s.unplaced = age > longestSilence || at < m.reset && m.reset <= m.now ||
		p.Status == Alive && !(placed && p.Velocity.LenSqr() <= math.MaxFloat32)
}

func (s *slot) locate(g *grid.Grid, origin mgl32.Vec3) {
	s.place = g.Locate(origin)
	s.floors = s.place
	cell, placed := s.place.Best()
	if s.only = cell; !s.place.Covered() || len(s.place.Cells()) > 1 {
		s.only = noCell
	}
	if placed && int(cell) >= len(g.Floor()) {
		// Most players in the air are jumping, and their cell says over which floor.
		// Over a pit there is none, and the air cell has to do.
		if fall := g.MovesFrom(cell); g.Cells[cell].Scale == 0 && len(fall) > 0 {
			cell = fall[0].To
		} else if floors := g.LocateFloor(origin); len(floors.Cells()) > 0 {
			s.floors, cell = floors, floors.Cells()[0]
		}
	}
	s.cell, s.entered = cell, placed && cell != s.cell
}
