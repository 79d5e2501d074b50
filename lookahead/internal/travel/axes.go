package travel

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// alongAxes tightens the reach of a player on foot, supposing that they touch no slanted
// surface.
//
// Any other surface, and any other player, takes away the speed along one axis and leaves the
// rest. So speed along an axis comes only from what the player has along it already, from
// their keys, and from a fall that an overbounce turns into a run. Until they touch a
// slant they keep within this reach. So if it holds no slant, they never leave it.
func (b *Bound) alongAxes(k *keys, velocity mgl32.Vec3, r reach, time float32) reach {
	falling, p := max(0, -velocity[2]), &b.Grid.Player
	// In the air, the speed of the fall grows too.
	lone := *k
	lone.AirAcceleration += b.heaviest / k.running
	for axis := range 2 {
		along := func(speed float32) float32 {
			speed = max(0, speed)
			return min(r.across, lone.distanceAlong(sqrt(speed*speed+falling*falling), time))
		}
		r.sides.Min[axis], r.sides.Max[axis] = -along(-velocity[axis]), along(velocity[axis])
	}
	r.up, r.dive = b.climb(max(geom.Abs(velocity[2]), p.JumpSpeed), time), r.fall
	return r
}

// touchesSlant reports whether a player on a leg can touch a slanted surface. They step over a
// wall whose top they have fallen past by less than a step.
func (b *Bound) touchesSlant(leg *Leg, from *geom.Box) bool {
	p := &b.Grid.Player
	body := p.Standing().Padded(mgl32.Vec3{1, 1, 0})
	swept := leg.Box.Plus(&body)
	swept.Min[2] = min(from.Min[2], leg.Min[2]+p.Step) + p.Bottom
	centre, half := swept.Centre(), swept.Half()
	still := kernel.NewSweep(&centre, &centre, &half)
	return b.slantIndex.AnyTouched(&still, func(i int32) bool { return b.slants[i].Touches(&swept) })
}
