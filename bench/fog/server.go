package main

import (
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
)

// A server decides for clients who each have a ping of 50 ms.
type server struct {
	interest *lookahead.Interest
	slots    []lookahead.Player
}

func newServer(l level, players int) server {
	s := server{lookahead.NewInterest(l.matrix), make([]lookahead.Player, players)}
	for i := range players {
		s.interest.SetClient(i, simulate.FogConfig{Ping: usualPing}.Client())
	}
	return s
}

// decide fills in whether each viewer is sent each other player.
func (s server) decide(players []engine.Player, sent []bool) {
	for i, p := range players {
		s.slots[i] = lookahead.Player{Status: lookahead.Alive, Origin: p.Origin, Velocity: p.Velocity}
		s.interest.SetPose(i, lookahead.Pose{Yaw: p.Yaw, HasYaw: true})
	}
	s.interest.Update(s.slots)
	for viewer := range players {
		for other := range players {
			sent[viewer*len(players)+other] = s.interest.Wants(viewer, other)
		}
	}
}
