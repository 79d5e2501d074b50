//go:build cgo

package main

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestFogIsAnInterestsAnswerForEveryPair(t *testing.T) {
	spec := corridor()
	spec.Grid.Covering, spec.Header.Occluders, spec.Header.Movement = true, "sight", grid.QuakeMovement()
	spec.Eyes = func(_, _ grid.CellID) bool { return false }
	spec.Scenery = &prover.Scenery{Shapes: []prover.Shape{testmatrix.Wall(1916, 1924, 0), testmatrix.Wall(956, 964, prover.NoDoor)}}
	h := openSpec(t, spec)
	interest := lookahead.NewInterest(spec.Build(t))
	interest.Horizon, interest.MaxLag = 50*time.Millisecond, 200*time.Millisecond
	var closed matrix.DoorSet
	closed.Add(matrix.DoorAt(0))
	interest.SetClosedDoors(closed)
	want(t, sightgrid_set_closed_doors(h, &[]cInt32{3, 7}[0], 2), ok, "")

	const count = 24
	random := rand.New(rand.NewPCG(3, 3))
	players, inC, clients := make([]lookahead.Player, count), make([]cPlayer, count), make([]cClient, count)
	for i := range players {
		presence, team := cPresence(i%len(presences)), random.Int32N(5)
		players[i] = lookahead.Player{Status: presences[presence], Origin: anywhere(random), Team: team}
		inC[i] = cPlayer{presence: presence, origin: toC(players[i].Origin), team: cInt32(team)}
		clients[i] = cClient{latency_ms: cInt32(random.IntN(400)), prediction_ms: 70, camera: 40, spectating: i%2 == 0, hindsight: i%4 == 1, skipped: i%7 == 0}
		interest.SetClient(i, lookahead.Client{Latency: duration(clients[i].latency_ms), Prediction: duration(cInt32(70)), Camera: 40, Spectating: i%2 == 0, Hindsight: i%4 == 1, Skipped: i%7 == 0})
	}
	poses := make([]cPose, count/2)
	for i := range poses {
		pose := lookahead.Pose{Gun: 200, Yaw: 180, HasYaw: i%2 == 0, Grappling: i%3 == 0, Flying: i%4 == 0, Carried: mgl32.Vec3{float32(i%5) * 300}}
		poses[i] = cPose{gun: 200, yaw: 180, has_yaw: cBool(pose.HasYaw), grappling: cBool(pose.Grappling), flying: cBool(pose.Flying), carried: toC(pose.Carried)}
		interest.SetPose(i, pose)
	}
	want(t, sightgrid_set_poses(h, &poses[0], count/2), ok, "")
	interest.Movement = grid.Movement{Friction: 2, Acceleration: 40, AirAcceleration: 1}
	want(t, sightgrid_set_movement(h, 2, 40, 1), ok, "")
	want(t, sightgrid_set_movement(h, -1, 10, 1), badArgument, "friction is -1")
	for range 3 { // as often as below
		interest.Update(players)
	}

	send := make([]cBool, count*count)
	if allocations := testing.AllocsPerRun(2, func() { sightgrid_fog(h, &inC[0], &clients[0], count, 50, 200, &send[0]) }); allocations > 0 {
		t.Errorf("a call allocates %v times", allocations)
	}
	hidden := 0
	for i, sent := range send {
		if interest.Why(i/count, i%count) == lookahead.WithheldHidden {
			hidden++
		}
		if viewer, other := i/count, i%count; bool(sent) != interest.Wants(viewer, other) {
			t.Errorf("player %d is sent %d: %v", viewer, other, sent)
		}
	}
	if hidden < 10 {
		t.Errorf("the walls hid only %d pairs", hidden)
	}
}

func TestTricksAreThoseAskedForInEitherOrder(t *testing.T) {
	spec := corridor()
	spec.Header.Movement = grid.QuakeMovement()
	tricks := func(h handle) status {
		return sightgrid_set_tricks(h, &cTricks{air_control: 1848, ramp_jump: true, double_jump: 100})
	}
	quake := func(h handle) status { return sightgrid_set_movement(h, 6, 10, 1) }
	pro := func(h handle) status { return sightgrid_set_movement(h, 6, 15, 1) }
	for i, c := range []struct {
		calls []func(handle) status
		want  grid.Movement
	}{
		{[]func(handle) status{quake}, grid.QuakeMovement()},
		{[]func(handle) status{pro}, grid.Movement{Friction: 6, Acceleration: 15, AirAcceleration: 1}},
		{[]func(handle) status{pro, tricks}, grid.ProMovement()},
		{[]func(handle) status{tricks, pro}, grid.ProMovement()},
	} {
		h := openSpec(t, spec)
		for _, call := range c.calls {
			want(t, call(h), ok, "")
		}
		use(h, func(m *match) status {
			if got := m.physics.movement(m.matrix.Movement); got != c.want {
				t.Errorf("case %d: %+v", i, got)
			}
			return ok
		})
	}
}

func TestAClientsTimesAreRoundedTheSafeWay(t *testing.T) {
	if got, want := sightgrid_client_for(50, 30, false), (cClient{latency_ms: 34, prediction_ms: 84, interval_ms: 33}); got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAfterAnErrorFogSendsEveryone(t *testing.T) {
	h := openCorridor(t)
	players, clients := make([]cPlayer, 2), make([]cClient, 2)
	for _, c := range []struct {
		h       handle
		clients *cClient
		horizon cInt32
		code    status
		text    string
	}{
		{h, &clients[0], 50, badFile, "not proven"},
		{0, &clients[0], 50, badHandle, "is not open"},
		{h, nil, 50, badArgument, "clients is a null"},
		{h, &clients[0], -1, badArgument, "horizon_ms is -1"},
	} {
		send := make([]cBool, 4)
		want(t, sightgrid_fog(c.h, &players[0], c.clients, 2, c.horizon, 300, &send[0]), c.code, c.text)
		if slices.Contains(send, false) {
			t.Errorf("%q left %v", c.text, send)
		}
	}
}
