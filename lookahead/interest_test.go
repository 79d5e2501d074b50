package lookahead_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

// foggyPassage is a row of cells that each see three further. A thin wall stands
// after cell 19 and a door after cell 89. In cell 30 a teleporter leads to cell
// 52, and in cell 58 a pad throws players towards it.
func foggyPassage(t *testing.T) *matrix.Matrix {
	g := testmatrix.Floor(grid.Square, 100, 1)
	g.Proven = true
	g.Teleporters = []grid.Teleporter{{Min: g.Origin(30), Max: g.Origin(30), Destination: g.Origin(52), To: 52}}
	g.Pads = []grid.Pad{{Min: g.Origin(58), Max: g.Origin(58), Velocity: mgl32.Vec3{-3000, 0, 0}, To: 40}}
	door := mgl32.Vec3{90 * 64, 32, 0}
	return testmatrix.Spec{
		Header:  matrix.Header{Doors: []matrix.Door{{Min: door, Max: door, OpensOnApproach: true}, {}}},
		Grid:    g,
		Visible: func(a, b grid.CellID) bool { return a-b <= 3 && a < 20 == (b < 20) || b >= 80 },
		Hides:   func(door int, a, b grid.CellID) bool { return door == 0 && a < 90 != (b < 90) },
	}.Build(t)
}

// runner returns a living player at a distance along the passage, in cells.
func runner(cells, speed float32) lookahead.Player {
	return lookahead.Player{Status: lookahead.Alive, Origin: mgl32.Vec3{64*cells + 32, 32, 24}, Velocity: mgl32.Vec3{speed}}
}

var unarmed = lookahead.Pose{Gun: 1}

func TestInterestIsInWhoeverCanComeIntoSight(t *testing.T) {
	type pair = [2]lookahead.Player
	m, nan := foggyPassage(t), float32(math.NaN())
	aged := func(p lookahead.Player, age time.Duration) lookahead.Player { p.Age = age; return p }
	teamed := func(p lookahead.Player, team int32) lookahead.Player { p.Team = team; return p }
	dead := func(p lookahead.Player) lookahead.Player { p.Status = lookahead.Dead; return p }
	still := runner(49.6, 0)
	var shut matrix.DoorSet
	shut.Add(matrix.DoorAt(0))
	for name, c := range map[string]struct {
		players pair
		client  lookahead.Client // the first one's
		doors   matrix.DoorSet
		likely  float64
		want    bool
		oneWay  bool // the second player does not want the first
	}{
		"in sight, running away":         {players: pair{still, runner(53, 320)}, want: true},
		"just out of sight":              {players: pair{still, runner(54.49, 0)}},
		"a step from sight":              {players: pair{still, runner(53.7, 0)}, want: true},
		"running into sight":             {players: pair{still, runner(54, -320)}, want: true},
		"running away":                   {players: pair{still, runner(54.49, 320)}},
		"unheard for a while":            {players: pair{still, aged(runner(54, 0), 200*time.Millisecond)}, want: true},
		"on a slow link":                 {players: pair{still, runner(55.5, 0)}, client: lookahead.Client{Latency: 200 * time.Millisecond}, want: true, oneWay: true},
		"predicted far ahead":            {players: pair{still, runner(54.49, 0)}, client: lookahead.Client{Prediction: 200 * time.Millisecond}, want: true, oneWay: true},
		"silent for an hour":             {players: pair{aged(still, time.Hour), runner(65, 0)}, client: lookahead.Client{Latency: time.Hour, Prediction: time.Hour}},
		"against a thin wall":            {players: pair{runner(19.2, 320), runner(21, 0)}},
		"at a teleporter":                {players: pair{still, runner(29.5, 0)}, want: true},
		"short of it":                    {players: pair{still, runner(28, 0)}},
		"at a pad":                       {players: pair{still, runner(58, 0)}, want: true},
		"teammates":                      {players: pair{teamed(still, 1), teamed(runner(70, 0), 1)}, want: true},
		"opponents":                      {players: pair{teamed(still, 1), teamed(runner(70, 0), 2)}},
		"with the camera back":           {players: pair{dead(runner(54.49, 0)), still}, client: lookahead.Client{Camera: 40}, want: true, oneWay: true},
		"dead far off":                   {players: pair{still, dead(runner(70, 0))}},
		"through an open door":           {players: pair{runner(82, 0), runner(98, 0)}, want: true},
		"through a closed one":           {players: pair{runner(82, 0), runner(98, 0)}, doors: shut},
		"about to open it":               {players: pair{runner(87, 320), runner(98, 0)}, doors: shut, want: true},
		"off the grid":                   {players: pair{still, runner(500, 0)}, want: true},
		"as fast as a missile, for long": {players: pair{still, aged(runner(5, 4900), time.Hour)}, want: true},
		"at a NaN":                       {players: pair{still, runner(nan, 0)}, want: true},
		"at a speed of NaN":              {players: pair{still, runner(70, nan)}, want: true},
		"in sight less than Likely":      {players: pair{still, runner(53.7, 0)}, likely: 0.6},
		"in sight now, whatever that":    {players: pair{still, runner(53.4, 0)}, likely: 1, want: true},
	} {
		in := lookahead.NewInterest(m)
		in.Likely = c.likely
		in.SetClient(0, c.client)
		in.SetClosedDoors(c.doors)
		in.SetPose(0, unarmed)
		in.SetPose(1, unarmed)
		in.Update(c.players[:])
		if in.Wants(0, 1) != c.want || in.Wants(1, 0) != (c.want && !c.oneWay) {
			t.Errorf("%s: wanted %v and %v, want %v", name, in.Wants(0, 1), in.Wants(1, 0), c.want)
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
	in.SetClient(0, lookahead.Client{Prediction: 100 * time.Millisecond})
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

func TestWhatAnInterestRemembersChangesNoAnswer(t *testing.T) {
	m, random := foggyPassage(t), rand.New(rand.NewPCG(3, 4))
	players, clients := make([]lookahead.Player, 12), make([]lookahead.Client, 12)
	var doors matrix.DoorSet
	old, count := lookahead.NewInterest(m), len(players)
	for frame := range 2000 {
		switch i := random.IntN(len(players)); random.IntN(12) {
		case 0:
			old.Horizon = time.Duration(random.IntN(2)) * 100 * time.Millisecond
		case 1:
			count = len(players) - random.IntN(3)
		case 2:
			if doors = (matrix.DoorSet{}); random.IntN(2) == 0 {
				doors.Add(matrix.DoorAt(0))
			}
		case 3, 4:
			clients[i] = lookahead.Client{
				Latency: time.Duration(random.IntN(2)) * 100 * time.Millisecond, Camera: float32(random.IntN(2)) * 90, Spectating: random.IntN(2) == 0,
			}
		default:
			players[i] = runner(45+60*random.Float32(), 0)
			players[i].Status = lookahead.Status(random.IntN(3))
		}
		fresh := lookahead.NewInterest(m)
		fresh.Horizon = old.Horizon
		for _, in := range []*lookahead.Interest{old, fresh} {
			for i, client := range clients {
				in.SetClient(i, client)
			}
			in.SetClosedDoors(doors)
			in.Update(players[:count])
		}
		for pair := range count * count {
			if a, b := pair/count, pair%count; old.Wants(a, b) != fresh.Wants(a, b) {
				t.Fatalf("frame %d: %+v wants %+v: %v", frame, players[a], players[b], old.Wants(a, b))
			}
		}
	}
}

func TestASpectatorIsSentWhatTheirCameraSees(t *testing.T) {
	in := lookahead.NewInterest(foggyPassage(t))
	for _, c := range []struct {
		camera           float32
		spectating, want bool
	}{{52, true, true}, {70, true, false}, {500, true, true}, {52, false, false}} {
		camera := runner(c.camera, 0)
		camera.Status = lookahead.Absent
		in.SetClient(1, lookahead.Client{Spectating: c.spectating})
		in.Update([]lookahead.Player{runner(50, 0), camera})
		if in.Wants(1, 0) != c.want || in.Wants(0, 1) {
			t.Errorf("%+v: wants %v, is wanted %v", c, in.Wants(1, 0), in.Wants(0, 1))
		}
	}
	for _, nobody := range []int{-1, 2} {
		if in.Wants(0, nobody) || in.Wants(nobody, 0) {
			t.Errorf("slot %d takes part", nobody)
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

func TestNobodyWhoIsWithheldGetsIntoSightInTimeAndAFrameAllocatesNothing(t *testing.T) {
	const side = 60
	for _, kind := range []grid.Kind{grid.Square, grid.Hex} {
		random, g := rand.New(rand.NewPCG(1, 2)), testmatrix.Floor(kind, side, side)
		g.Proven = true
		m := testmatrix.Spec{Grid: g, Visible: func(a, b grid.CellID) bool {
			return g.Steps(g.Cells[a].Coord, g.Cells[b].Coord) <= 1 || random.IntN(300) == 0
		}}.Build(t)
		players := make([]lookahead.Player, 64)
		for i := range players {
			players[i] = lookahead.Player{
				Status: lookahead.Alive, Origin: g.Origin(grid.CellID((8+random.IntN(side-16))*side + 8 + random.IntN(side-16))),
				Velocity: mgl32.Vec3{1000*random.Float32() - 500, 1000*random.Float32() - 500}, Age: time.Duration(random.IntN(120)) * time.Millisecond,
			}
		}
		in := lookahead.NewInterest(m)
		in.Horizon = 0
		latency := func(client int) time.Duration { return time.Duration(client%3) * 50 * time.Millisecond }
		for i := range players {
			in.SetClient(i, lookahead.Client{Latency: latency(i)})
		}
		var withheld int
		allocations := testing.AllocsPerRun(10, func() {
			in.Update(players)
			for a, one := range players {
				for b, other := range players[:a] {
					if in.Wants(a, b) {
						continue
					}
					withheld++
					ahead := in.Horizon + latency(a)
					if from, to := wander(random, one, ahead+one.Age), wander(random, other, ahead+other.Age); m.Sees(from, to, nil) {
						t.Fatalf("%+v and %+v can get to %v and %v", one, other, from, to)
					}
				}
			}
		})
		if withheld < 1000 || allocations > 0 {
			t.Errorf("%v: %d pairs were withheld, and a frame allocated %v times", kind, withheld, allocations)
		}
	}
}
