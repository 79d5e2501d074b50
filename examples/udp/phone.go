package main

import (
	"log"
	"net/netip"
	"time"

	"github.com/sightgrid/sightgrid/client"
)

type phone struct {
	client.Endpoint
	script
	player  int
	socket  socket
	server  netip.AddrPort
	events  *log.Logger
	sleeper *client.Sleeper
	sleptAt time.Duration
	others  []client.Avatar // by player
}

func runPhone(player int, own socket, server netip.AddrPort, events *log.Logger) error {
	p := &phone{script: scripts[player], player: player, socket: own, server: server, events: events, others: make([]client.Avatar, len(scripts))}
	p.Session, p.sleeper = uint32(player), client.NewSleeper(p)
	err := p.socket.run(p.tick, p.receive)
	for other := range p.others {
		if drawing, known := p.others[other].Draw(p.socket.now()); known {
			events.Printf("phone %d: ends with player %d drawn at %.0f", player, other, drawing.Position)
		}
	}
	return err
}

// Off implements [client.Radio]. A real phone would switch its radio off here, and
// set a timer to call Tick at until. This one drops what arrives.
func (p *phone) Off(until time.Duration) {
	p.sleptAt = p.socket.now()
	p.events.Printf("phone %d: radio off for %v", p.player, (until - p.sleptAt).Round(time.Millisecond))
}

// On implements [client.Radio].
func (p *phone) On() { p.Resume() }

func (p *phone) receive(_ netip.AddrPort, datagram []byte) {
	if p.sleeper.Asleep() {
		return
	}
	now := p.socket.now()
	// A damaged or stray datagram is one more lost.
	_ = p.Receive(now, datagram, decoding(func(m message) {
		if m.Kind == command {
			p.sleeper.Hear(now, m.Update)
		} else {
			p.others[m.Player].Hear(m.Motion)
		}
	}))
}

func (p *phone) tick() {
	now := p.socket.now()
	if p.fireAfter > 0 && p.sleeper.Asleep() && now >= p.sleptAt+p.fireAfter {
		p.fireAfter = 0
		p.sleeper.Wake(now)
		_ = p.SendImportant(message{Kind: fired}.encode())
	}
	p.sleeper.Tick(now)
	for other := range p.others {
		p.others[other].Draw(now) // a game would draw the result, asleep or not
	}
	if !p.sleeper.Asleep() {
		pose := client.Pose{Position: p.from.Add(p.velocity.Mul(float32(now.Seconds())))}
		_ = p.Send(message{Kind: moved, Motion: client.Motion{Time: now, Pose: pose, Velocity: p.velocity}}.encode())
		p.socket.flush(&p.Endpoint, p.server)
	}
}
