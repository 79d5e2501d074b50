package travel_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestWhatMovesAPlayerWidensTheirReach(t *testing.T) {
	g := testmatrix.Floor(grid.Square, 40, 4)
	g.Spawns = []grid.Spawn{{Origin: v{2000, 128, 24}}}
	g.Pads = []grid.Pad{{Min: v{1000, 0, 0}, Max: v{1010, 256, 8}, Velocity: v{2000, 0, 0}}}
	g.Teleporters = []grid.Teleporter{{Min: v{1200, 0, 0}, Max: v{1210, 256, 99}, Destination: v{2400, 128, 24}}}
	at := func(x float32) v { return v{x, 128, 24} }
	cpma, warsow := grid.Movement{Friction: 8, Acceleration: 15, AirAcceleration: 1}, grid.Movement{Friction: 8, Acceleration: 12, Burst: 450}
	for name, c := range map[string]struct {
		travel.Traveller
		movement grid.Movement
		to       v // within 100 ms, but not for one who merely stands at 500
	}{
		"running":             {Traveller: travel.Traveller{Origin: at(500), Velocity: v{-450, 0, 0}}, to: at(545)},
		"haste":               {Traveller: travel.Traveller{Origin: at(500), Running: 480}, to: at(540)},
		"a platform":          {Traveller: travel.Traveller{Origin: at(500), Carried: v{400, 0, 0}}, to: at(560)},
		"a lift":              {Traveller: travel.Traveller{Origin: at(500), Carried: v{0, 0, 900}}, to: v{500, 128, 140}},
		"the grapple":         {Traveller: travel.Traveller{Origin: at(500), Grappling: true}, to: at(580)},
		"CPMA":                {Traveller: travel.Traveller{Origin: at(500)}, movement: cpma, to: at(538)},
		"a dash":              {Traveller: travel.Traveller{Origin: at(500)}, movement: warsow, to: at(545)},
		"own teleporter":      {Traveller: travel.Traveller{Origin: at(500), MayTeleport: true}, to: at(2040)},
		"pad into teleporter": {Traveller: travel.Traveller{Origin: at(970)}, to: at(2400)},
	} {
		reaches := func(t travel.Traveller, movement grid.Movement) bool {
			b := travel.NewBound(&matrix.Matrix{Grid: g})
			b.Movement, t.Running = movement, max(t.Running, 320)
			return slices.ContainsFunc(b.AppendLegs(nil, &t, 0.1), func(l travel.Leg) bool { return l.Meets(geom.BoxAround(c.to)) })
		}
		if c.movement == (grid.Movement{}) {
			c.movement = grid.QuakeMovement()
		}
		if with, without := reaches(c.Traveller, c.movement), reaches(travel.Traveller{Origin: at(500)}, grid.QuakeMovement()); !with || without {
			t.Errorf("%s: reaches %v with it: %v, and without: %v", name, c.to, with, without)
		}
	}
}

func TestASpaceMeetsTheBoxesThatComeWithinItsRadius(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() v { return v{200*random.Float32() - 100, 200*random.Float32() - 100, 0} }
	for range 2000 {
		core, other := geom.BoxAround(point().Mul(0.2), point().Mul(0.2)), geom.BoxAround(point()).Grown(20*random.Float32())
		s := travel.Space{Box: core}.Widened(60)
		var gap mgl32.Vec2
		for axis := range gap {
			gap[axis] = max(0, core.Min[axis]-other.Max[axis], other.Min[axis]-core.Max[axis])
		}
		if s.Meets(other) != (gap.Len() <= 60) {
			t.Fatalf("%+v is %g from %+v, but Meets says %v", other, gap.Len(), core, s.Meets(other))
		}
	}
}
