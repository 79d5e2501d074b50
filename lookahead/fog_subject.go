package lookahead

import (
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/screen"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// For each player, fog works out a view and some figures. The view is everywhere that their
// camera can be while an update is on their screen. A figure is everywhere that something
// of them can be drawn on another's. A player is withheld if their figure is proven hidden
// from the client's view.

// facts are what the server says of a player.
type facts struct {
	Player
	Client
	Pose
}

func (f *facts) playing() bool  { return f.Status == Alive || f.Status == Dead }
func (f *facts) watching() bool { return f.playing() || f.Spectating }

// A subject is a player as of the last Update.
type subject struct {
	facts
	history
	cell     grid.CellID
	unplaced bool        // nothing can be said of where they may get to, or of what they see
	work     matrix.Work // what is left for this frame
	mark     mark

	// These are worked out when they are first needed.
	hasView bool
	view    []geom.Box // one for each leg of their journey
	figures []figure
	legs    []travel.Leg // scratch
}

// A figure is shared by the viewers who need the same one.
type figure struct {
	ahead     time.Duration
	hindsight bool
	trail     trail
	sketches  []screen.Sketch // one for each leg of the journey
}

const (
	// fastestSane is the speed, in units a second, above which a player could be anywhere.
	fastestSane = 5000
	// spectatorSpeed is how fast Quake III's free camera flies.
	spectatorSpeed = 400
	// A figure's time is rounded up to a multiple of this, so that viewers whose latencies
	// differ a little can share it.
	figureStep = 5 * time.Millisecond
)

func (f *facts) sane() bool {
	return f.Velocity.Len()+f.Carried.Len() <= fastestSane && f.Origin.Len() <= grid.MaxCoordinate
}

// findBodies lists the living players of each Layer.
func (in *Interest) findBodies(players []Player) {
	for layer, bodies := range in.bodies {
		if in.bodies[layer] = bodies[:0]; len(bodies) == 0 {
			delete(in.bodies, layer)
		}
	}
	for i, p := range players {
		if layer := at(in.poses, i).Layer; p.Status == Alive {
			in.bodies[layer] = append(in.bodies[layer], travel.Body{Origin: p.Origin, Speed: p.Velocity.Len(), Age: seconds(clampedLag(p.Age))})
		}
	}
}

func (in *Interest) observe(s *subject, now *facts) {
	s.facts, s.hasView, s.figures = *now, false, s.figures[:0]
	if s.watching() {
		place := in.matrix.Grid.Locate(s.Origin)
		s.cell, _ = place.Best()
		s.unplaced = !s.sane() || !place.Covered()
	}
	s.mark = in.markOf(s)
}

// viewOf returns a player's view, or nothing if it has no bound. On their own screen they
// run ahead of the server.
func (in *Interest) viewOf(s *subject) []geom.Box {
	if s.hasView {
		return s.view
	}
	s.hasView, s.view = true, s.view[:0]
	s.legs = in.appendJourney(s.legs[:0], &s.work, &s.facts, in.ahead(s.Age, s.latency(), s.Prediction), &s.Client)
	if s.Hindsight {
		s.legs = in.withEarlierView(s.legs, s)
	}
	for i := range s.legs {
		if s.legs[i].Anywhere {
			s.view = s.view[:0]
			break
		}
		s.view = append(s.view, screen.Eyes(in.matrix, &s.legs[i], max(s.Camera, s.earlierCamera())))
	}
	return s.view
}

// figureOf returns a player's figure on a viewer's screen, or nothing if it has no bound.
func (in *Interest) figureOf(s, viewer *subject, t *trail) []screen.Sketch {
	ahead := in.figureTime(s, viewer.latency())
	for i := range s.figures {
		if f := &s.figures[i]; f.ahead == ahead && f.hindsight == viewer.Hindsight && f.trail == *t {
			return f.sketches
		}
	}
	s.figures = resized(s.figures, len(s.figures)+1)
	f := &s.figures[len(s.figures)-1]
	*f = figure{ahead, viewer.Hindsight, *t, f.sketches[:0]}

	s.legs = in.appendJourney(s.legs[:0], &viewer.work, &s.facts, ahead, nil)
	gun := t.torso.GunAhead(s.Gun, seconds(ahead))
	if viewer.Hindsight {
		s.legs, gun = in.withPath(s.legs, &viewer.work, &t.from, &t.to), t.gunSince()
	}
	for i := range s.legs {
		if s.legs[i].Anywhere {
			f.sketches = f.sketches[:0]
			break
		}
		f.sketches = append(f.sketches, screen.NewSketch(in.matrix, &viewer.work, &s.legs[i], &gun))
	}
	return f.sketches
}

func (in *Interest) figureTime(s *subject, latency time.Duration) time.Duration {
	return (in.ahead(s.Age, latency) + figureStep - 1).Truncate(figureStep)
}

// appendJourney appends legs that hold every origin that a player can have within a time.
// own is their client if the journey is on their own screen, and otherwise nil.
func (in *Interest) appendJourney(legs []travel.Leg, work *matrix.Work, f *facts, ahead time.Duration, own *Client) []travel.Leg {
	g, first := in.matrix.Grid, len(legs)
	t := travel.Traveller{
		Origin: f.Origin, Velocity: f.Velocity, Running: g.Speed * f.boost(g.Speed), Carried: f.Carried,
		Flying: f.Flying, Grappling: f.Grappling, MayTeleport: f.MayTeleport, Dead: f.Status == Dead,
		Age: seconds(clampedLag(f.Age)), Others: in.bodies[f.Layer], OthersTime: seconds(ahead),
	}
	if own != nil {
		// A viewer who makes longer moves than they are said to harms only themselves. Anybody
		// else could gain by it, so their moves may have any length.
		t.LongestMove = seconds(clampedLag(own.LongestMove))
		// They run into the others where they draw them, and predict none of them.
		t.OthersTime = seconds(in.ahead(max(own.latency(), own.Interval)))
	}
	if !f.playing() {
		t.Flying, t.Running = true, max(t.Running, spectatorSpeed)
	}
	legs = in.bound.AppendLegs(legs, work, &t, seconds(ahead))
	for i := first; i < len(legs); i++ {
		if leg := &legs[i]; !leg.Anywhere {
			leg.Box = in.matrix.ConfineWithin(work, leg.Box, leg.From, g.Player.Crouching())
		}
	}
	return legs
}
