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

func newServer(l level, players int, hindsight bool) server {
	s := server{lookahead.NewInterest(l.matrix), make([]lookahead.Player, players)}
	for i := range players {
		s.interest.SetClient(i, simulate.FogConfig{Ping: usualPing, Hindsight: hindsight}.Client())
	}
	return s
}

// decide fills in whether each viewer is sent each other player. runners are those of a
// crowd, or nil.
func (s server) decide(players []engine.Player, runners []runner, sent []bool) {
	for i, p := range players {
		s.slots[i] = lookahead.Player{Status: lookahead.Alive, Origin: p.Origin, Velocity: p.Velocity}
		pose := lookahead.Pose{Yaw: p.Yaw, HasYaw: true}
		if runners != nil {
			// They pass through each other. With no gun, fog leaves the least room for error.
			pose.TeleportBit, pose.Layer, pose.Gun = runners[i].teleportBit, i, 1
		}
		s.interest.SetPose(i, pose)
	}
	s.interest.Update(s.slots)
	for viewer := range players {
		for other := range players {
			sent[viewer*len(players)+other] = s.interest.Wants(viewer, other)
		}
	}
}
