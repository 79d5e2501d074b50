// Package screen bounds what Quake III's client draws, given where players can be. It puts
// a box round the viewer's camera, and a [Sketch] round another player's body, gun and
// shadow. The matrix's occluders then say whether any of the sketch can be seen.
package screen

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Lengths are in map units.
const (
	// The view bobs up as a player runs. It dips by up to 24 when they land, and lags up to
	// 32 behind them on stairs (CG_OffsetFirstPersonView). Both at once would put a
	// crouching player's eye under the floor, where nothing is proven.
	viewBob = 6
	viewDip = 32

	// The shadow is a disc on the first floor within [travel.ShadowReach] under the player's
	// origin (CG_PlayerShadow).
	shadowRadius = 24

	// furthest caps how far a camera strays, and how far a gun reaches.
	furthest = 1024
)

// Eyes returns a box round everywhere that a player's camera can be on one leg of their
// journey. stray is how far the camera leaves their eye, beyond what the matrix allows for.
func Eyes(m *matrix.Matrix, leg *travel.Leg, stray float32) geom.Box {
	p, eyes := &m.Grid.Player, leg.Box
	eyes.Max[2] += p.Eye + viewBob
	// A dip begins on a floor, and is over before a fall from there takes the eye as low.
	footing := max(leg.Min[2], min(leg.Floor, leg.From.Min[2]))
	eyes.Min[2] = min(leg.Min[2], footing+p.CrouchedEye-viewDip)
	if stray > 0 {
		eyes = eyes.Grown(min(stray, furthest))
	}
	return eyes.Grown(m.Camera)
}

// A Part is something of a player that is drawn.
type Part uint8

// The parts.
const (
	Body Part = iota
	Gun
	Shadow
	parts         // how many there are
	whole = parts // all of them together
)

// A Sketch has a box round each part of a player on one leg of their journey, and one
// round the whole.
type Sketch [parts + 1]geom.Box

// NewSketch takes the offsets from the player's origin at which their gun can be.
func NewSketch(m *matrix.Matrix, work *matrix.Work, leg *travel.Leg, gun *geom.Box) Sketch {
	p := &m.Grid.Player
	standing := p.Standing()
	s := Sketch{Body: leg.Plus(&standing), Gun: leg.Plus(gun), Shadow: leg.Padded(mgl32.Vec3{shadowRadius, shadowRadius, 0})}
	s[Shadow].Min[2], s[Shadow].Max[2] = leg.Floor+p.Bottom-1, leg.Max[2]+p.Bottom+1
	// The engine draws a gun that pokes through a wall or a floor. That is its fault, and
	// no reason to send the player.
	s[Gun].Min[2] = max(s[Gun].Min[2], min(leg.Floor, leg.Min[2])+p.Bottom)
	s[Gun] = m.ConfineWithin(work, s[Gun], leg.Box, geom.Box{})
	s[Shadow] = m.ConfineWithin(work, s[Shadow], leg.Box, geom.Box{})
	s[whole] = s[Body]
	s[whole].Add(&s[Gun])
	s[whole].Add(&s[Shadow])
	return s
}

// A Memory is what hid each part of one player from one viewer last time, or failed to.
// It only saves time, and starts as the zero value.
type Memory struct {
	hints [parts + 1]matrix.Hint // the last is for the whole
	near  bool                   // some part was not hidden, so the whole is not worth trying
}

// MayShow returns the first part that is not proven hidden from some eyes. Most pairs are
// far from sight, and one proof round the whole sketch settles them.
func (s *Sketch) MayShow(m *matrix.Matrix, work *matrix.Work, eyes *geom.Box, closed *matrix.DoorSet, memory *Memory) (part Part, shows bool) {
	hides := func(p Part) bool { return m.HidesWithin(work, *eyes, s[p], closed, &memory.hints[p]) }
	if !memory.near && hides(whole) {
		return 0, false
	}
	for p := range parts {
		if memory.near = !hides(p); memory.near {
			return p, true
		}
	}
	return 0, false
}
