package main

import (
	"log"
	"net/netip"
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

type server struct {
	socket  socket
	events  *log.Logger
	planner *lookahead.Planner
	phones  []connection // by player
	players []lookahead.Player
}

type connection struct {
	client.Endpoint
	address  netip.AddrPort
	newest   client.Motion
	received time.Duration // when newest came
}

func newServer(m *matrix.Matrix, port socket, events *log.Logger) (*server, error) {
	planner, err := lookahead.New(m, lookahead.DefaultOptions(lookahead.Predict))
	if err != nil {
		return nil, err
	}
	planner.Prepare()
	s := &server{socket: port, events: events, planner: planner, players: make([]lookahead.Player, len(scripts))}
	for player := range scripts {
		// A real game's lobby would hand each phone a random session.
		s.phones = append(s.phones, connection{Endpoint: client.Endpoint{Session: uint32(player)}})
	}
	return s, nil
}

func (s *server) run() error { return s.socket.run(s.tick, s.receive) }

// receive offers a datagram to each endpoint. Those of other sessions refuse it.
func (s *server) receive(from netip.AddrPort, datagram []byte) {
	now := s.socket.now()
	for player := range s.phones {
		phone := &s.phones[player]
		_ = phone.Receive(now, datagram, decoding(func(m message) {
			switch {
			case m.Kind == fired:
				s.events.Printf("server: player %d fired with %v of sleep left", player, s.planner.RemainingAt(player, now).Round(frame))
				s.planner.Wake(player, now)
			case m.Kind == moved && m.Motion.Time > phone.newest.Time:
				phone.address, phone.newest, phone.received = from, m.Motion, now
			}
		}))
	}
}

func (s *server) tick() {
	now := s.socket.now()
	for player := range s.phones {
		phone := &s.phones[player]
		if !phone.address.IsValid() {
			return // the match starts when everyone has joined
		}
		s.players[player] = lookahead.Player{
			Status: lookahead.Alive, Origin: phone.newest.Position, Velocity: phone.newest.Velocity, Age: now - phone.received,
		}
	}
	s.planner.Decide(now, s.players)
	for player := range s.phones {
		phone := &s.phones[player]
		for other := range s.phones {
			if other != player {
				_ = phone.Send(message{Kind: moved, Player: uint8(other), Motion: s.phones[other].newest}.encode())
			}
		}
		// Any packet can be lost, so each one says how much of the sleep is left.
		update := client.Update{Sent: now, Sleep: s.planner.RemainingAt(player, now), Stamp: phone.newest.Time, Received: phone.received}
		_ = phone.Send(message{Kind: command, Update: update}.encode())
		s.socket.flush(&phone.Endpoint, phone.address)
	}
}
