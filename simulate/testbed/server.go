package testbed

import (
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const (
	decideEvery = 100 * time.Millisecond

	// timeout is the silence after which the server takes a player to have left.
	timeout = client.MaxSleep + client.Patience
)

// A server passes the players' messages on, and decides who sleeps and who
// hears of whom. It knows only what has reached it.
type server struct {
	loop      *loop
	arm       Arm
	recording *recording // for the score, and for the teams
	score     *score

	planner     *lookahead.Planner
	interest    *lookahead.Interest
	connections []*connection // by player; nil for a number that nobody has
	players     []lookahead.Player
	message     []byte
}

// A connection is the server's record of one phone.
type connection struct {
	port
	newest   state
	received time.Duration // when newest came
	lead     time.Duration // the least by which an arrival has followed its stamp
	heard    bool

	dozing bool // the phone has said that it obeys
}

func (s *server) hear(from int, message []byte) {
	now, sender := s.loop.now, s.connections[from]
	switch message[0] {
	case kindState:
		if st := decodeState(message); st.player == from && st.Time > sender.newest.Time {
			if !sender.heard || now-st.Time < sender.lead {
				sender.lead = now - st.Time
			}
			sender.newest, sender.received, sender.heard = st, now, true
		}
	case kindDozing:
		sender.dozing = true
	case kindShot:
		if sender.dozing { // firing has woken the radio
			s.planner.Wake(from, now)
		}
		sender.dozing = false
		target := decodeShot(message).target
		for player, to := range s.connections {
			if to != nil && player != from && (player == target || s.listening(to) && s.wants(player, from)) {
				to.sendImportant(message)
			}
		}
	case kindOutcome:
		sender.dozing = false
		if shooter := decodeShot(message).shooter; shooter < len(s.connections) && s.connections[shooter] != nil {
			s.connections[shooter].sendImportant(message)
		}
	}
}

func (s *server) present(p *connection) bool {
	return p != nil && p.heard && s.loop.now-p.received < timeout
}

// listening reports whether the server sends to a phone. Shots and outcomes for
// one that sleeps wait for it. A phone that has been told to sleep and falls
// silent is taken to obey, since its word to that effect can be lost.
func (s *server) listening(p *connection) bool {
	now := s.loop.now
	return s.present(p) && (s.planner.RemainingAt(p.newest.player, now) == 0 || !p.dozing && now-p.received <= 2*FrameTime)
}

func (s *server) wants(viewer, other int) bool {
	return !s.arm.Selective || s.interest.Wants(viewer, other)
}

func (s *server) frame() {
	now := s.loop.now
	for player, p := range s.connections {
		s.players[player] = s.describe(p)
	}
	if now%decideEvery == 0 {
		for player, sleep := range s.planner.Decide(now, s.players) {
			if sleep > 0 {
				s.connections[player].dozing = false
			}
		}
	}
	if s.arm.Selective {
		// A phone respawns its own player, and the news may be lost. So one who was last heard
		// to be dead may be at any spawn point, and so may one who holds a personal teleporter.
		for i := range s.players {
			p := &s.players[i]
			p.MayTeleport = p.Status == lookahead.Dead || s.recording.usesTeleporter(i, now-p.Age, now)
		}
		s.interest.Update(s.players)
	}
	for player, p := range s.connections {
		if s.listening(p) {
			s.update(player, p)
		}
	}
}

func (s *server) describe(p *connection) lookahead.Player {
	if !s.present(p) {
		return lookahead.Player{}
	}
	row := trace.Row{Alive: p.newest.alive, Origin: p.newest.Position, Velocity: p.newest.Velocity}
	if truth := s.recording.sample(p.newest.player, s.loop.now); truth != nil {
		row.Team = truth.Team // the server makes the teams, so it need not hear of them
	}
	return simulate.Player(&row, s.loop.now-(p.newest.Time+p.lead))
}

// update sends a phone the other players, and the sleep command for as long as
// it listens.
func (s *server) update(viewer int, to *connection) {
	now := s.loop.now
	// The trace tells who sees whom only at its own frames. Between them the players have moved
	// on, and a sighting may be over, so only the updates at those moments are judged.
	truth := s.recording.sample(viewer, now)
	if truth != nil && s.recording.start+now-truth.Time >= FrameTime {
		truth = nil
	}
	for other, from := range s.connections {
		if other == viewer || !s.present(from) {
			continue
		}
		wanted := s.wants(viewer, other)
		if wanted {
			s.message = from.newest.appendTo(s.message[:0])
			to.send(s.message)
		}
		if sight := s.recording.Sight(truth, other, s.recording.start+now); sight != simulate.Hidden {
			s.score.inView++
			if !wanted && s.recording.Judge(sight, false, s.wants(other, viewer)) == simulate.Late {
				s.score.withheld++
			}
		}
	}
	to.send(appendUpdate(s.message[:0], client.Update{
		Sent:     now,
		Sleep:    s.planner.RemainingAt(viewer, now),
		Stamp:    to.newest.Time,
		Received: to.received,
	}))
	to.flush()
}
