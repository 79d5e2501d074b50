package engine

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// A Search finds where the engine lets a player get to, and how soon. It sends runners out
// in every direction at once. The first to come to a spot sends out more, and those who come
// later stop. Runners also jump at each edge, jump or crouch at each obstacle, swim, and steer
// through the air from pads and teleporters. They gain some speed by turning, but do not set
// out to strafe jump. They do not ride movers.
//
// Every place that it finds can be reached in the time that it gives. It may miss some.
type Search struct {
	Starts []mgl32.Vec3 // origins
	// Rocket is the upward speed that a blast adds to a jump, or 0 for no rocket jumps.
	Rocket float32
	// Visit is called for each runner after each move. A runner is carried by a floor or a
	// liquid, or else is in the air.
	Visit func(origin mgl32.Vec3, after time.Duration, carried bool)
}

const (
	searchTick = 50 * time.Millisecond
	spotSize   = 32 // a spot is a cube
	fullKey    = 127
	patience   = 8   // ticks for which a runner may stay in one spot
	longestAir = 200 // ticks
)

// A runner is a player's plan.
type runner struct {
	spot          spot // where it was last carried
	stayed, flown int  // ticks since then
	coasts        int  // ticks for which it presses no key
	blast         float32
}

type spot [3]int32

func spotOf(p mgl32.Vec3) (s spot) {
	for axis, x := range p {
		s[axis] = int32(math.Floor(float64(x / spotSize)))
	}
	return s
}

// A trial is something that one runner does at a spot, so that no other need.
type trial struct {
	spot
	what int
}

// The trials. There is a jump for each eighth of the compass.
const (
	standing = iota
	thrown
	jumping
)

type searcher struct {
	Search
	triggers       grid.Grid
	stops, liquids []placedBrush
	tried          map[trial]bool
	players        []Player
	runners        []runner
}

// Search runs a search on the engine's map, which must be m.
func (e *Engine) Search(m *bsp.Map, search Search) error {
	s := searcher{Search: search, tried: map[trial]bool{}}
	if err := s.read(m); err != nil {
		return err
	}
	for _, origin := range s.Starts {
		s.fanOut(Player{Origin: origin, Ground: InAir})
	}
	for after := searchTick; len(s.players) > 0; after += searchTick {
		before, now, runners := s.players, slices.Clone(s.players), s.runners
		for i := range now {
			if now[i].Millis = int32(searchTick.Milliseconds()); runners[i].flown < runners[i].coasts {
				now[i].Forward = 0
			}
		}
		if err := e.Move(now, &s.triggers); err != nil {
			return err
		}
		s.players, s.runners = nil, nil
		for i := range now {
			s.follow(before[i], now[i], runners[i], after)
		}
	}
	return nil
}

// follow decides what becomes of a runner who has just moved.
func (s *searcher) follow(before, p Player, r runner, after time.Duration) {
	body := p.Body(s.triggers.Player)
	if p.Ground == InAir && p.Velocity[2] < 0 {
		// A client's moves are shorter, so it could not fall right through a trigger in one.
		body.Max[2] -= p.Velocity[2] * float32(searchTick.Seconds())
	}
	if touchesAny(s.stops, body.Grown(-1)) {
		return
	}
	swims := touchesAny(s.liquids, geom.BoxAround(p.Origin))
	here, carried := spotOf(p.Origin), p.Ground != InAir || swims
	s.Visit(p.Origin, after, carried)

	p.Forward, p.Up = fullKey, min(p.Up, 0)
	p.Velocity[2], r.blast = p.Velocity[2]+r.blast, 0
	if pushed := s.isThrown(&p); pushed && s.isThrown(&before) && r.flown < longestAir {
		carried = false // still on the pad
	} else if pushed {
		if s.first(trial{here, thrown}) {
			s.add(p, runner{coasts: longestAir})
			s.fanOut(p)
		}
		return
	}
	stalled := p.Velocity.Vec2().Len() < 0.8*before.Velocity.Vec2().Len() || p.Origin == before.Origin
	if before.Ground != InAir && before.Up == 0 && (!carried || stalled) {
		s.overcome(before)
	}
	switch {
	case !carried:
		if r.flown++; r.flown < longestAir {
			s.add(p, r)
		}
	case s.first(trial{here, standing}):
		s.branch(p, swims)
	case here == r.spot && r.stayed < patience:
		r.stayed++
		s.add(p, r)
	}
}

func (s *searcher) first(t trial) bool {
	tried := s.tried[t]
	s.tried[t] = true
	return !tried
}

func (s *searcher) add(p Player, r runner) {
	s.players, s.runners = append(s.players, p), append(s.runners, r)
}

// branch sends runners on from a new spot.
func (s *searcher) branch(p Player, swims bool) {
	r, heading := runner{spot: spotOf(p.Origin)}, p.Yaw
	p.Up, p.Pitch = 0, 0
	for _, turn := range [...]float32{0, 22.5, -22.5, 45, -45, 90, -90, 180} {
		p.Yaw = float32(math.Mod(float64(heading+turn+360), 360))
		s.add(p, r)
	}
	if p.Yaw = heading; swims {
		for _, p.Pitch = range [...]float32{-80, -30, 80} {
			s.add(p, r)
		}
	}
}

// overcome tries the ways past an edge or an obstacle that a player is about to meet.
func (s *searcher) overcome(p Player) {
	r := runner{spot: spotOf(p.Origin)}
	if !s.first(trial{r.spot, jumping + int(p.Yaw/45)}) {
		return
	}
	for _, p.Up = range [...]int32{-fullKey, fullKey} {
		s.add(p, r)
	}
	if r.blast = s.Rocket; r.blast > 0 {
		s.add(p, r)
	}
}

// isThrown reports whether a pad or a teleporter has just set a player's velocity.
func (s *searcher) isThrown(p *Player) bool {
	return slices.ContainsFunc(s.triggers.Pads, func(pad grid.Pad) bool { return pad.Velocity == p.Velocity }) ||
		slices.ContainsFunc(s.triggers.Teleporters, func(t grid.Teleporter) bool { return t.Destination == p.Origin })
}

// fanOut sends on a player in the air, who leans each way, at once or after a while.
func (s *searcher) fanOut(p Player) {
	p.Forward, p.Up = fullKey, 0
	for p.Yaw = 0; p.Yaw < 360; p.Yaw += 22.5 {
		for _, coasts := range [...]int{0, 10, 20, 35} {
			s.add(p, runner{spot: spotOf(p.Origin), coasts: coasts})
		}
	}
}

// read finds what the game adds to the world model. The engine's driver does not collide with a
// func_static, so a runner who meets one stops, as does one who meets a trigger that kills.
func (s *searcher) read(m *bsp.Map) error {
	terrain, err := game.FindTerrain(m, "quake3", grid.QuakePlayer())
	if err != nil {
		return err
	}
	s.triggers.Player = terrain.Player
	for _, t := range terrain.Triggers {
		if t.Teleports {
			s.triggers.Teleporters = append(s.triggers.Teleporters, grid.Teleporter{Min: t.Bounds.Min, Max: t.Bounds.Max, Destination: t.Destination, Velocity: t.Velocity})
		} else {
			s.triggers.Pads = append(s.triggers.Pads, grid.Pad{Min: t.Bounds.Min, Max: t.Bounds.Max, Velocity: t.Velocity})
		}
	}
	for i, brush := range m.Models[0].Brushes {
		if m.Materials[brush.Material].Contents&bsp.Liquid != 0 {
			s.liquids = append(s.liquids, placedBrush{Brush: &m.Models[0].Brushes[i]})
		}
	}
	for _, e := range m.Entities {
		if model, found := m.ModelOf(e); found && (e.Class == "func_static" || e.Class == "trigger_hurt" && e.Float("dmg", 0) >= 100) {
			for i := range m.Models[model].Brushes {
				s.stops = append(s.stops, placedBrush{&m.Models[model].Brushes[i], e.Origin()})
			}
		}
	}
	return nil
}

type placedBrush struct {
	*bsp.Brush
	offset mgl32.Vec3
}

func touchesAny(brushes []placedBrush, box geom.Box) bool {
	centre, half := box.Centre(), box.Half()
	return slices.ContainsFunc(brushes, func(b placedBrush) bool {
		return !slices.ContainsFunc(b.Sides, func(side bsp.Side) bool {
			n := side.Plane.Normal
			return n.Dot(centre.Sub(b.offset))-vec.Abs(n).Dot(half) > side.Plane.Dist
		})
	})
}
