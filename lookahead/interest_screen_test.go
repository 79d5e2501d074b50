package lookahead_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

type v = testmap.V

func compiled(t *testing.T, b *testmap.Builder) *matrix.Matrix {
	level, err := bsp.Parse("hall", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := compile.Compile(t.Context(), level, compile.DefaultOptions(), &file); err != nil {
		t.Fatal(err)
	}
	m, err := matrix.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// hall is a room with a wall, 8 units thick, across its middle. The wall runs from
// the south side up to toY, and from fromZ to the ceiling.
func hall(toY, fromZ float32) *testmap.Builder {
	b := testmap.New()
	b.Room(v{-1024, -512, 0}, v{1024, 512, 1024}, testmap.Stone)
	b.Box(v{-4, -512, fromZ}, v{4, toY, 1024}, testmap.Stone)
	b.Spawn(v{-800, 0, 0}, 0)
	b.Spawn(v{800, 0, 0}, 0)
	return b
}

func standing(x, y float32) lookahead.Player {
	return lookahead.Player{Status: lookahead.Alive, Origin: v{x, y, 24.125}}
}

// instant is a client with no lag at all.
var instant = lookahead.Client{Hindsight: true, Interval: time.Second}

var unarmed = lookahead.Pose{Gun: 1}

// why asks about two players who have been where they are for a while.
func why(m *matrix.Matrix, viewer, other lookahead.Player, client lookahead.Client, pose lookahead.Pose) lookahead.FogReason {
	in := lookahead.NewInterest(m)
	in.SetClient(0, client)
	in.SetPose(1, pose)
	for range 3 {
		in.Update([]lookahead.Player{viewer, other})
	}
	return in.Why(0, 1)
}

func TestWhatIsDrawnOfAPlayerCounts(t *testing.T) {
	// From the viewer, the corner hides everything with y under 0.
	corner, viewer := compiled(t, hall(0, 0)), standing(-900, 0)
	// This wall hangs 8 units over the floor, so that only the floor behind it shows.
	hanging := compiled(t, hall(512, 8))
	thin := compiled(t, hall(512, 0))
	aloft := standing(40, 0)
	aloft.Origin[2] = 120
	high := aloft
	high.Origin[2] = 200
	charging := standing(19.2, 0)
	charging.Velocity = v{-900, 0, 0}
	facing := func(yaw float32) lookahead.Pose { return lookahead.Pose{Yaw: yaw, HasYaw: true} }
	for name, c := range map[string]struct {
		m     *matrix.Matrix
		other lookahead.Player
		pose  lookahead.Pose
		want  lookahead.FogReason
	}{
		"a shoulder":               {corner, standing(100, -10), unarmed, lookahead.SentForBody},
		"the edge of a shadow":     {corner, standing(100, -20), unarmed, lookahead.SentForShadow},
		"no gun":                   {corner, standing(100, -50), unarmed, lookahead.WithheldHidden},
		"a gun that may point out": {corner, standing(100, -50), lookahead.Pose{}, lookahead.SentForGun},
		"a gun that points out":    {corner, standing(100, -50), facing(450), lookahead.SentForGun},
		"a gun that points away":   {corner, standing(100, -50), facing(-90), lookahead.WithheldHidden},
		"a shorter gun":            {corner, standing(100, -50), lookahead.Pose{Gun: 41}, lookahead.WithheldHidden},
		"further in":               {corner, standing(100, -70), lookahead.Pose{}, lookahead.WithheldHidden},
		"a shadow under a wall":    {hanging, aloft, unarmed, lookahead.SentForShadow},
		"too high to cast one":     {hanging, high, unarmed, lookahead.WithheldHidden},
		"a gun through a wall":     {thin, standing(19.2, 0), facing(180), lookahead.WithheldHidden},
		"running into a thin wall": {thin, charging, facing(180), lookahead.WithheldHidden},
	} {
		client := instant
		if c.other.Velocity != (v{}) {
			client.Latency = 100 * time.Millisecond
		}
		if got := why(c.m, viewer, c.other, client, c.pose); got != c.want {
			t.Errorf("%s: %v Want: %v", name, got, c.want)
		}
	}
}

func TestTheViewDipsBelowACrouch(t *testing.T) {
	// A crouched eye, 36 units up, cannot see under this wall as far as a player's feet on the
	// shelf, 23 units up. An eye that has dipped to 4 can.
	b := hall(512, 20)
	b.Box(v{200, -512, 22}, v{400, 512, 23}, testmap.Glass)
	other := standing(300, 0)
	other.Origin[2] += 23
	if got := why(compiled(t, b), standing(-300, 0), other, instant, unarmed); got != lookahead.SentForBody {
		t.Error(got)
	}
}

func TestASpectatorIsFoggedOnlyWhereThereAreCells(t *testing.T) {
	m, enemy := compiled(t, hall(512, 0)), standing(800, 0)
	for _, c := range []struct {
		camera     v
		spectating bool
		want       lookahead.FogReason
	}{
		{v{-500, 0, 40}, true, lookahead.WithheldHidden},
		{v{500, 0, 40}, true, lookahead.SentForBody},
		{v{-500, 0, 950}, true, lookahead.SentUnplaced},
		{v{500, 0, 40}, false, lookahead.WithheldAbsent},
	} {
		client := lookahead.Client{Spectating: c.spectating, Latency: 20 * time.Millisecond}
		if got := why(m, lookahead.Player{Origin: c.camera}, enemy, client, unarmed); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestAPadIntoATeleporterAndThePersonalOneCountWhileAPlayerIsUnheard(t *testing.T) {
	b := hall(512, 0)
	b.JumpPad(v{600, -32, 0}, v{632, 32, 8}, v{1600, 0, 80})
	b.Teleporter(v{760, -32, 0}, v{792, 32, 128}, v{-500, 0, 0}, 0)
	m, client := compiled(t, b), lookahead.Client{Latency: 10 * time.Millisecond}
	runner, carrier := standing(570, 0), standing(300, 300)
	runner.Velocity, carrier.MayTeleport = v{320, 0, 0}, true
	runner.Age, carrier.Age = 200*time.Millisecond, 200*time.Millisecond
	for other, want := range map[lookahead.Player]lookahead.FogReason{runner: lookahead.SentForLaunch, carrier: lookahead.SentForLaunch, standing(300, 300): lookahead.WithheldHidden} {
		if got := why(m, standing(-900, 0), other, client, unarmed); got != want {
			t.Errorf("%+v: %v Want: %v", other, got, want)
		}
	}
}

func TestALiftIsForeseenEvenIfItIsAButton(t *testing.T) {
	for class, want := range map[string]lookahead.FogReason{"func_door": lookahead.SentForBody, "func_button": lookahead.SentForBody, "info_null": lookahead.WithheldHidden} {
		b := testmap.New()
		b.Room(v{-1024, -512, 0}, v{1024, 512, 1024}, testmap.Stone)
		b.Box(v{-16, -512, 0}, v{16, 512, 200}, testmap.Stone)
		b.Spawn(v{-800, 0, 0}, 0)
		b.Spawn(v{800, 0, 0}, 0)
		b.BrushEntity(class, "angle", "-1", "speed", "1000").Box(v{64, -64, -400}, v{192, 64, 0}, testmap.Stone)
		if got := why(compiled(t, b), standing(-900, 0), standing(128, 0), lookahead.Client{Latency: 50 * time.Millisecond}, unarmed); got != want {
			t.Errorf("%s: %v Want: %v", class, got, want)
		}
	}
}

func TestAFrameAllocatesNothingHoweverLatenciesJitter(t *testing.T) {
	m, random := compiled(t, testmap.Arena()), rand.New(rand.NewPCG(5, 6))
	frames := make([][]lookahead.Player, 4)
	for n := range frames {
		for range 32 {
			origin := m.Grid.Origin(grid.CellID(random.IntN(len(m.Grid.Floor()))))
			frames[n] = append(frames[n], lookahead.Player{Status: lookahead.Alive, Origin: origin, Velocity: v{320, 0, 0}})
		}
	}
	in, withheld := lookahead.NewInterest(m), 0
	allocations := testing.AllocsPerRun(2, func() {
		for _, players := range frames {
			for i := range players {
				in.SetClient(i, lookahead.Client{Latency: time.Duration(40+random.IntN(5)) * time.Millisecond, Hindsight: i%2 == 0})
			}
			in.Update(players)
			for pair := range 32 * 32 {
				if in.Why(pair/32, pair%32) == lookahead.WithheldHidden {
					withheld++
				}
			}
		}
	})
	if allocations > 0 || withheld < 1000 {
		t.Errorf("%d pairs were withheld, and the frames allocated %v times", withheld, allocations)
	}
}
