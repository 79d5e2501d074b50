package lookahead_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

const ms = time.Millisecond

func runner(x, y, northwards float32) lookahead.Player {
	p := standing(x, y)
	p.Velocity[1] = northwards
	return p
}

func TestInterestIsInWhoeverCanComeIntoSight(t *testing.T) {
	// From the viewer, the corner hides everything with y under 0.
	m, viewer, nan := compiled(t, hall(0, 0)), standing(-900, 0), float32(math.NaN())
	aged := func(p lookahead.Player, age time.Duration) lookahead.Player { p.Age = age; return p }
	teamed := func(p lookahead.Player, team int32) lookahead.Player { p.Team = team; return p }
	dead := func(p lookahead.Player) lookahead.Player { p.Status = lookahead.Dead; return p }
	quick := lookahead.Client{Latency: 50 * ms}
	for name, c := range map[string]struct {
		viewer, other lookahead.Player
		client        lookahead.Client
		want          bool
	}{
		"just out of sight":               {viewer, standing(100, -70), quick, false},
		"a step from sight":               {viewer, standing(100, -26), quick, true},
		"running into sight":              {viewer, runner(100, -70, 1000), quick, true},
		"unheard for a while":             {viewer, aged(standing(100, -70), 300*ms), quick, true},
		"on a slow link":                  {viewer, standing(100, -70), lookahead.Client{Latency: 350 * ms}, true},
		"never described":                 {viewer, standing(100, -70), lookahead.Client{}, true},
		"with a ping that lacks its unit": {standing(-100, -70), standing(900, 0), lookahead.ClientFor(250, 100), true},
		"with no Latency":                 {viewer, standing(100, -70), lookahead.Client{Prediction: ms}, true},
		"beyond the most lag":             {standing(-500, -260), standing(500, -260), lookahead.Client{Latency: time.Hour, Prediction: time.Hour}, false},
		"not predicted":                   {standing(-100, -70), standing(900, 0), quick, false},
		"predicted far ahead":             {standing(-100, -70), standing(900, 0), lookahead.Client{Latency: 50 * ms, Prediction: 300 * ms}, true},
		"with the camera back":            {dead(standing(-100, -70)), standing(900, 0), lookahead.Client{Latency: 50 * ms, Camera: 100}, true},
		"skipped":                         {viewer, standing(100, -400), lookahead.Client{Latency: 50 * ms, Skipped: true}, true},
		"teammates":                       {teamed(viewer, 1), teamed(standing(100, -400), 1), quick, true},
		"opponents":                       {teamed(viewer, 1), teamed(standing(100, -400), 2), quick, false},
		"dead far off":                    {viewer, dead(standing(100, -400)), quick, false},
		"absent":                          {viewer, lookahead.Player{}, quick, false},
		"off the grid":                    {viewer, standing(5000, -400), quick, true},
		"at a NaN":                        {viewer, standing(nan, -400), quick, true},
		"at a speed of NaN":               {viewer, runner(100, -400, nan), quick, true},
	} {
		if got := why(m, c.viewer, c.other, c.client, unarmed); got.Sent() != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestADoorHidesOnlyWhileItStaysShut(t *testing.T) {
	b := hall(384, 0)
	b.BrushEntity("func_door", "angle", "-1").Box(v{-4, 384, 0}, v{4, 512, 1024}, testmap.Stone)
	m := compiled(t, b)
	shut, in := m.ClosedDoors(1), lookahead.NewInterest(m)
	for i, frame := range []struct {
		closed          matrix.DoorSet
		x               float32
		hindsight, want bool
	}{
		{matrix.DoorSet{}, 500, true, true},
		{shut, 500, true, true}, // it is drawn closing
		{shut, 500, true, false},
		{shut, 140, false, true}, // a step from its trigger
		{matrix.DoorSet{}, 500, false, true},
		{shut, 500, false, false},
	} {
		in.SetClient(0, lookahead.Client{Latency: 50 * ms, Hindsight: frame.hindsight})
		in.SetClient(1, lookahead.Client{Skipped: true})
		in.SetClosedDoors(frame.closed)
		in.Update([]lookahead.Player{standing(-500, 448), standing(frame.x, 448)})
		if in.Wants(0, 1) != frame.want {
			t.Errorf("frame %d: %v", i, in.Why(0, 1))
		}
	}
}

func TestInDoubtEveryoneIsSent(t *testing.T) {
	m, players := compiled(t, hall(512, 0)), []lookahead.Player{standing(-500, 0), standing(500, 0)}
	wants := func(m *matrix.Matrix, change func(*lookahead.Interest), viewer, other int) bool {
		in := lookahead.NewInterest(m)
		change(in)
		in.Update(players)
		return in.Wants(viewer, other)
	}
	unchanged := func(*lookahead.Interest) {}
	if wants(m, unchanged, 0, 1) {
		t.Fatal("the wall hides nobody")
	}
	solids := *m
	solids.Occluders = "solid"
	for name, sent := range map[string]bool{
		"before an Update":  lookahead.NewInterest(m).Wants(0, 1),
		"unproven":          wants(&solids, unchanged, 0, 1),
		"with no movement":  wants(m, func(in *lookahead.Interest) { in.Movement.Acceleration = 0 }, 0, 1),
		"with no gravity":   wants(m, func(in *lookahead.Interest) { in.Gravity = float32(math.NaN()) }, 0, 1),
		"an unknown player": wants(m, unchanged, 0, 2) && wants(m, unchanged, 0, -1),
		"an unknown viewer": wants(m, unchanged, 2, 0) && wants(m, unchanged, -1, 0),
	} {
		if !sent {
			t.Errorf("%s: the player is withheld", name)
		}
	}
}

func TestAJumpDoesNotSeeOverAHighWallButARocketJumpDoes(t *testing.T) {
	b := testmap.New()
	b.Room(testmap.V{-1024, -256, 0}, testmap.V{1024, 256, 500}, testmap.Stone)
	b.Box(testmap.V{-16, -256, 0}, testmap.V{16, 256, 160}, testmap.Stone)
	b.Spawn(testmap.V{-800, 0, 0}, 0)
	b.Spawn(testmap.V{800, 0, 0}, 0)

	in := lookahead.NewInterest(compiled(t, b))
	in.SetClient(0, lookahead.Client{Latency: 100 * time.Millisecond, Prediction: 100 * time.Millisecond})
	for _, c := range []struct {
		height, rising float32
		want           bool
	}{{0, 0, false}, {10, 240, false}, {20, 0, false}, {10, 660, true}} {
		in.Update([]lookahead.Player{
			{Status: lookahead.Alive, Origin: mgl32.Vec3{-300, 0, 24.125 + c.height}, Velocity: mgl32.Vec3{320, 0, c.rising}},
			{Status: lookahead.Alive, Origin: mgl32.Vec3{800, 0, 24.125}},
		})
		if in.Wants(0, 1) != c.want {
			t.Errorf("%+v: wanted is %v: %v", c, !c.want, in.Why(0, 1))
		}
	}
}

// wander moves a player for a time as Quake III's ground physics do, with random
// keys. Now and then a wall, at any angle, turns them.
func wander(random *rand.Rand, p lookahead.Player, duration time.Duration) mgl32.Vec3 {
	const step, speed, acceleration = 0.005, 320, 10
	direction := func() mgl32.Vec3 {
		return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
	}
	if wall := direction(); random.IntN(2) == 0 {
		p.Velocity = p.Velocity.Sub(wall.Mul(p.Velocity.Dot(wall)))
	}
	wish := direction()
	for range int(duration.Seconds() / step) {
		p.Velocity = p.Velocity.Mul(1 - 6*step) // friction
		p.Velocity = p.Velocity.Add(wish.Mul(min(max(speed-p.Velocity.Dot(wish), 0), acceleration*speed*step)))
		p.Origin = p.Origin.Add(p.Velocity.Mul(step))
	}
	return p.Origin
}

// pastCorner reports whether a line between two points passes north of the end of hall(0, 0)'s wall.
func pastCorner(a, b v) bool {
	return a[1]+(b[1]-a[1])*(4-a[0])/(b[0]-a[0]) > 0 && a[1]+(b[1]-a[1])*(-4-a[0])/(b[0]-a[0]) > 0
}

func TestNobodyIsLateAtAPingOf250WithOrWithoutSettings(t *testing.T) {
	m, random := compiled(t, hall(0, 0)), rand.New(rand.NewPCG(1, 2))
	somebody := func(side float32) lookahead.Player {
		p := standing(side*(300+400*random.Float32()), -400*random.Float32())
		p.Velocity = v{600*random.Float32() - 300, 900*random.Float32() - 300}
		return p
	}
	for _, client := range []lookahead.Client{{}, lookahead.ClientFor(250*ms, 20)} {
		withheld, entered := 0, 0
		for range 2000 {
			viewer, other := somebody(-1), somebody(1)
			sent := why(m, viewer, other, client, unarmed).Sent()
			shoulder := wander(random, other, 50*ms).Add(v{0, 15})
			switch seen := pastCorner(wander(random, viewer, 350*ms), shoulder); {
			case seen && !sent:
				t.Fatalf("with %+v, %+v was not sent %+v", client, viewer, other)
			case seen:
				entered++
			case !sent:
				withheld++
			}
		}
		if withheld < 20 || entered < 20 {
			t.Errorf("with %+v, only %d were withheld and %d came into sight", client, withheld, entered)
		}
	}
}
