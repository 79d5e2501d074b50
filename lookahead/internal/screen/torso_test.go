package screen

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
)

// A drawnAngle is one of a torso's angles, moved frame by frame by the client's rules.
type drawnAngle struct {
	angle    float64
	swinging bool
}

// draw swings the angle once it is over tolerance from its goal: at twice the speed from
// that far, and more slowly from nearer. It is never left over limit behind.
func (d *drawnAngle) draw(goal, tolerance, limit, step float64) {
	gap := math.Remainder(goal-d.angle, 360)
	if d.swinging = d.swinging || math.Abs(gap) > tolerance; d.swinging {
		step *= math.Pow(2, min(math.Floor(2*math.Abs(gap)/tolerance), 2)-1)
		d.swinging = step < math.Abs(gap)
		gap -= math.Copysign(min(step, math.Abs(gap)), gap)
	}
	if math.Abs(gap) > limit {
		gap = math.Copysign(limit-1, gap)
	}
	d.angle = goal - gap
}

func TestTheGunStaysInItsBoxHoweverAPlayerSpins(t *testing.T) {
	const length, frames, frameMillis = 63, 10, 5
	random := rand.New(rand.NewPCG(7, 8))
	var torso Torso
	var yaw, pitch drawnAngle
	var was Angles
	narrow := 0
	for range 50_000 {
		wildness := [...]float32{0, 0.02, 0.02, 0.2, 1}[random.IntN(5)]
		now := Angles{
			Yaw:   was.Yaw + wildness*(358*random.Float32()-179),
			Pitch: mgl32.Clamp(was.Pitch+wildness*(180*random.Float32()-90), -88, 88), HasYaw: true, HasPitch: true,
		}
		ahead := torso.GunAhead(length, frames*frameMillis/1000.0)
		torso.Follow(now, frames*frameMillis/1000.0)
		since, twist := torso.GunSince(length), 11.25*float64(random.IntN(3)-1)
		for frame := range frames {
			share := float32(frame+1) / frames
			yaw.draw(float64(was.Yaw+share*(now.Yaw-was.Yaw))+twist, 25, 90, 0.3*frameMillis)
			pitch.draw(0.75*float64(was.Pitch+share*(now.Pitch-was.Pitch)), 15, 30, 0.1*frameMillis)
			tip := mgl32.SphericalToCartesian(length, mgl32.DegToRad(float32(90+pitch.angle)), mgl32.DegToRad(float32(math.Mod(yaw.angle, 360))))
			for _, box := range []geom.Box{ahead, since} {
				if !new(box.Grown(0.01)).Holds(tip) {
					t.Fatalf("from %+v to %+v, the tip at %v is outside %v", was, now, tip, box)
				}
			}
		}
		if size := since.Size(); size[0]*size[1]*size[2] < 2*length*length*length {
			narrow++
		}
		was = now
	}
	if narrow < 5000 {
		t.Errorf("the box was a quarter of the whole cube only %d times", narrow)
	}
}
