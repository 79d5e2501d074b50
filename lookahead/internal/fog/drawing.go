package fog

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// What Quake III's client draws. Lengths are in map units.
const (
	// The view bobs up as a player runs. It dips by up to 24 when they land, and lags up to
	// 32 behind them on stairs (CG_OffsetFirstPersonView). Both at once would put a
	// crouching player's eye under the floor, where nothing is proven.
	viewBob = 6
	viewDip = 32

	// The shadow is a disc on the first floor within its reach under the player's origin
	// (CG_PlayerShadow).
	shadowRadius = 24
	shadowReach  = 128

	// longestGun is how far from the origin OpenArena's Sarge holds the tip of his shotgun.
	longestGun = 63
	// The gun is fixed to the torso. That rests within so many degrees of the yaw, and
	// turns after it at so many degrees a second (CG_SwingAngles).
	torsoSlack = 25
	torsoTurn  = 600

	// furthest caps a Client's Camera and a Pose's Gun.
	furthest = 1024
)

// part is something of a player that is drawn.
type part uint8

const (
	body part = iota
	gun
	shadow
	parts         // how many there are
	whole = parts // all of them together
)

// A sketch has a box round each part of a player on one leg of their journey, and one
// round the whole.
type sketch [parts + 1]geom.Box

// eyesOf returns a box for each leg of a player's journey, round where their camera can be.
func (f *Fog) eyesOf(s *subject) []geom.Box {
	p, view := &f.matrix.Grid.Player, f.viewOf(s)
	for i := len(view.eyes); i < len(view.legs); i++ {
		leg := &view.legs[i]
		eyes := leg.Box
		eyes.Max[2] += p.Eye + viewBob
		// A dip begins on a floor, and is over before a fall from there takes the eye as low.
		footing := max(leg.Min[2], min(leg.Floor, leg.From.Min[2]))
		eyes.Min[2] = min(leg.Min[2], footing+p.CrouchedEye-viewDip)
		view.eyes = append(view.eyes, eyes.Grown(f.matrix.Camera+s.camera()))
	}
	return view.eyes
}

// sketchesOf returns a sketch for each leg of a player's journey on a viewer's screen.
func (f *Fog) sketchesOf(s, viewer *subject) []sketch {
	p, figure := &f.matrix.Grid.Player, f.figureOf(s, viewer)
	for i := len(figure.sketches); i < len(figure.legs); i++ {
		leg, standing, held := &figure.legs[i], p.Standing(), s.gunBox(figure.time)
		k := sketch{body: leg.Box.Plus(&standing), gun: leg.Box.Plus(&held), shadow: leg.Padded(mgl32.Vec3{shadowRadius, shadowRadius, 0})}
		k[shadow].Min[2], k[shadow].Max[2] = max(leg.Floor+p.Bottom-1, leg.Min[2]-shadowReach), leg.Max[2]+p.Bottom+1
		// The engine draws a gun that pokes through a wall or a floor. That is its fault, and
		// no reason to send the player.
		k[gun].Min[2] = max(k[gun].Min[2], min(leg.Floor, leg.Min[2])+p.Bottom)
		k[gun] = f.matrix.Confine(k[gun], leg.Box, geom.Box{})
		k[shadow] = f.matrix.Confine(k[shadow], leg.Box, geom.Box{})
		k[whole] = k[body]
		k[whole].Add(&k[gun])
		k[whole].Add(&k[shadow])
		figure.sketches = append(figure.sketches, k)
	}
	return figure.sketches
}

// camera returns how far the view strays beyond what the matrix allows for.
func (s *subject) camera() float32 {
	if !(s.Camera > 0) {
		return 0
	}
	return min(s.Camera, furthest)
}

// gunBox returns the offsets from the origin at which the gun can be within a time.
func (s *subject) gunBox(time float32) geom.Box {
	reach := float32(longestGun)
	if s.Gun > 0 {
		reach = min(s.Gun, furthest)
	}
	box, yaw := geom.Box{}.Grown(reach), math.Mod(float64(s.Yaw), 360)
	if !s.HasYaw || math.IsNaN(yaw) {
		return box
	}
	towards := func(heading float64) float32 {
		short := max(0, math.Abs(math.Remainder(heading-yaw, 360))-float64(torsoSlack+torsoTurn*time))
		return reach * float32(max(0, math.Cos(short*math.Pi/180)))
	}
	box.Min[0], box.Max[0], box.Min[1], box.Max[1] = -towards(180), towards(0), -towards(270), towards(90)
	return box
}
