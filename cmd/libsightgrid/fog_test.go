//go:build cgo

package main

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestFogIsAnInterestsAnswerForEveryPair(t *testing.T) {
	spec := corridor()
	spec.Grid.Proven = true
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
		clients[i] = cClient{latency_ms: cInt32(random.IntN(400)), prediction_ms: 70, camera: 40, spectating: i%2 == 0}
		interest.SetClient(i, lookahead.Client{Latency: duration(clients[i].latency_ms), Prediction: duration(cInt32(70)), Camera: 40, Spectating: i%2 == 0})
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
	interest.Update(players)

	send := make([]cBool, count*count)
	if allocations := testing.AllocsPerRun(2, func() { sightgrid_fog(h, &inC[0], &clients[0], count, 50, 200, &send[0]) }); allocations > 0 {
		t.Errorf("a call allocates %v times", allocations)
	}
	for i, sent := range send {
		if viewer, other := i/count, i%count; bool(sent) != interest.Wants(viewer, other) {
			t.Errorf("player %d is sent %d: %v", viewer, other, sent)
		}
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
		{h, &clients[0], 50, badFile, "does not prove"},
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
