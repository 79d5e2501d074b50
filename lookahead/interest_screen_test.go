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
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/lookahead/internal/fog"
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

// why asks about two players, with no lag but the client's own.
func why(m *matrix.Matrix, viewer, other lookahead.Player, client lookahead.Client, pose lookahead.Pose) lookahead.FogReason {
	in := lookahead.NewInterest(m)
	in.Horizon = 0
	in.SetClient(0, client)
	in.SetPose(1, pose)
	in.Update([]lookahead.Player{viewer, other})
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
		"a shoulder":               {corner, standing(100, -10), unarmed, fog.Near},
		"the edge of a shadow":     {corner, standing(100, -20), unarmed, fog.Shadow},
		"no gun":                   {corner, standing(100, -50), unarmed, fog.BoxesHidden},
		"a gun that may point out": {corner, standing(100, -50), lookahead.Pose{}, fog.Gun},
		"a gun that points out":    {corner, standing(100, -50), facing(450), fog.Gun},
		"a gun that points away":   {corner, standing(100, -50), facing(-90), fog.BoxesHidden},
		"a shorter gun":            {corner, standing(100, -50), lookahead.Pose{Gun: 41}, fog.BoxesHidden},
		"further in":               {corner, standing(100, -70), lookahead.Pose{}, fog.BoxesHidden},
		"a shadow under a wall":    {hanging, aloft, unarmed, fog.Shadow},
		"too high to cast one":     {hanging, high, unarmed, fog.BoxesHidden},
		"a gun through a wall":     {thin, standing(19.2, 0), facing(180), fog.BoxesHidden},
		"running into a thin wall": {thin, charging, facing(180), fog.BoxesHidden},
	} {
		var client lookahead.Client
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
	if got := why(compiled(t, b), standing(-300, 0), other, lookahead.Client{}, unarmed); got != fog.Near {
		t.Error(got)
	}
}

func TestASpectatorOutsideTheGridIsSentWhatTheirCameraSees(t *testing.T) {
	m := compiled(t, hall(512, 0))
	camera := lookahead.Player{Origin: v{-500, 0, 950}}
	if m.Grid.Locate(camera.Origin).Covered() {
		t.Fatal("the camera has a cell")
	}
	client := lookahead.Client{Spectating: true, Latency: 100 * time.Millisecond}
	if near, far := why(m, camera, standing(-800, 0), client, unarmed), why(m, camera, standing(800, 0), client, unarmed); !near.Sent() || far.Sent() {
		t.Errorf("on their side of the wall: %v On the other: %v", near, far)
	}
}

func TestAPadIntoATeleporterAndThePersonalOneAreForeseen(t *testing.T) {
	b := hall(512, 0)
	b.JumpPad(v{600, -32, 0}, v{632, 32, 8}, v{1600, 0, 80})
	b.Teleporter(v{760, -32, 0}, v{792, 32, 128}, v{-500, 0, 0}, 0)
	m, client := compiled(t, b), lookahead.Client{Latency: 100 * time.Millisecond}
	runner, carrier := standing(570, 0), standing(300, 300)
	runner.Velocity, carrier.MayTeleport = v{320, 0, 0}, true
	for other, want := range map[lookahead.Player]lookahead.FogReason{runner: fog.Launch, carrier: fog.Launch, standing(300, 300): fog.BoxesHidden} {
		if got := why(m, standing(-900, 0), other, client, unarmed); got != want {
			t.Errorf("%+v: %v Want: %v", other, got, want)
		}
	}
}

func TestALiftIsForeseenEvenIfItIsAButton(t *testing.T) {
	for class, want := range map[string]lookahead.FogReason{"func_door": fog.Near, "func_button": fog.Near, "info_null": fog.BoxesHidden} {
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

func TestWithoutAProofEveryoneIsSent(t *testing.T) {
	sampled := testmatrix.Spec{Grid: testmatrix.Floor(grid.Square, 100, 1), Visible: func(_, _ grid.CellID) bool { return false }}.Build(t)
	players := []lookahead.Player{runner(10, 0), runner(70, 0)}
	unproven, early, stuck, sound := lookahead.NewInterest(sampled), lookahead.NewInterest(foggyPassage(t)), lookahead.NewInterest(foggyPassage(t)), lookahead.NewInterest(foggyPassage(t))
	stuck.Movement = grid.Movement{}
	for _, in := range []*lookahead.Interest{unproven, stuck, sound} {
		in.Update(players)
	}
	if !unproven.Wants(0, 1) || !early.Wants(0, 1) || !stuck.Wants(0, 1) || sound.Wants(0, 1) {
		t.Errorf("unproven: %v Before Update: %v With no movement: %v Otherwise: %v", unproven.Why(0, 1), early.Why(0, 1), stuck.Why(0, 1), sound.Why(0, 1))
	}
}

func TestAFrameWithOccludersAllocatesNothing(t *testing.T) {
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
			in.Update(players)
			for pair := range 32 * 32 {
				if in.Why(pair/32, pair%32) == fog.BoxesHidden {
					withheld++
				}
			}
		}
	})
	if allocations > 0 || withheld < 1000 {
		t.Errorf("%d pairs were withheld, and the frames allocated %v times", withheld, allocations)
	}
}
