package fog

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/player"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
)

// spectatorSpeed is how fast Quake III's free camera flies.
const spectatorSpeed = 400

// An outline is where a player can get to in some time. Each of its lists is empty until
// it is needed.
type outline struct {
	time     float32 // in seconds
	legs     []travel.Leg
	anywhere bool // some leg has no bound

	eyes     []geom.Box // of a view
	sketches []sketch   // of a figure
	cells    reach
}

func (o *outline) forget() {
	*o = outline{0, o.legs[:0], false, o.eyes[:0], o.sketches[:0], o.cells[:0]}
}

// touches reports whether a body that moves with the player can touch a box.
func (o *outline) touches(body *geom.Box, box geom.Box) bool {
	for i := range o.legs {
		if swept := o.legs[i].Plus(body); swept.Touches(&box) {
			return true
		}
	}
	return false
}

// viewOf returns the outline of a player on their own screen, where they run ahead of
// the server.
func (f *Fog) viewOf(s *subject) *outline {
	if len(s.view.legs) == 0 {
		f.trace(&s.view, s, f.settings.ahead(s.Age, s.Latency, s.Prediction))
	}
	return &s.view
}

// figureOf returns the outline of a player on a viewer's screen. Viewers with the same
// latency share it.
func (f *Fog) figureOf(s, viewer *subject) *outline {
	time := f.settings.ahead(s.Age, viewer.Latency)
	for i := range s.figures {
		if s.figures[i].time == time {
			return &s.figures[i]
		}
	}
	s.figures = resized(s.figures, len(s.figures)+1)
	figure := &s.figures[len(s.figures)-1]
	f.trace(figure, s, time)
	return figure
}

func (f *Fog) trace(o *outline, s *subject, time float32) {
	usual := f.matrix.Grid.Speed
	t := travel.Traveller{
		Origin: s.Origin, Velocity: s.Velocity, Running: usual * s.Boost(usual), Carried: s.Carried,
		Flying: s.Flying, Grappling: s.Grappling, MayTeleport: s.MayTeleport, Dead: s.Status == player.Dead,
	}
	if !s.playing() {
		t.Flying, t.Running = true, max(t.Running, spectatorSpeed)
	}
	o.forget()
	o.time, o.legs = time, f.bound.AppendLegs(o.legs, &t, time)
	for i := range o.legs {
		leg := &o.legs[i]
		if o.anywhere = leg.Anywhere; o.anywhere {
			return
		}
		// A side that a wall has cut is no longer rounded.
		leg.Space = travel.Space{Box: f.matrix.Confine(leg.Box, leg.From, f.matrix.Grid.Player.Crouching())}
	}
}
