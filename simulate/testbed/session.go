package testbed

import (
	"context"
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/lookahead"
)

// FrameTime is the time between updates, on the server and on every phone.
const FrameTime = 50 * time.Millisecond

// A session is one arm's replay: a server and its phones, joined by the link.
type session struct {
	loop      loop
	transport transport
	score     *score
	server    *server
	phones    []*phone
}

// newSession returns a session that is ready to play, and must be played.
func newSession(r *recording, arm Arm, o Options) (*session, error) {
	planner, err := lookahead.New(r.Matrix, o.Lookahead)
	if err != nil {
		return nil, err
	}
	g := &session{transport: virtual{}, score: newScore(r)}
	if o.UDP {
		g.transport = newLoopback(&g.loop)
	}
	g.server = &server{
		loop: &g.loop, arm: arm, recording: r, score: g.score,
		planner: planner, interest: lookahead.NewInterest(r.Matrix),
		connections: make([]*connection, r.Trace.Players), players: make([]lookahead.Player, r.Trace.Players),
	}
	g.server.interest.MaxLag = lookahead.MaxLook // these phones are silent for good reasons, and do not cheat
	for player := range r.Trace.Players {
		g.server.interest.SetClient(player, lookahead.Client{Latency: 2 * FrameTime}) // enough for one lost update
	}
	g.loop.every(0, FrameTime, g.server.frame)

	var serverProcessor queue
	for player := range r.Trace.Players {
		if len(r.Track(player)) == 0 {
			continue
		}
		p := &phone{player: player, arm: arm, recording: r, score: g.score, unplayed: r.Track(player), others: make([]remote, r.Trace.Players)}
		p.port = g.newPort(arm, o, player, up)
		p.deliver, p.processor, p.packetCost, p.traffic = p.hear, new(queue), o.PacketCost, &g.score.up
		p.sleeper = client.NewSleeper(p)
		g.phones = append(g.phones, p)

		at := &connection{port: g.newPort(arm, o, player, down)}
		at.deliver = func(message []byte) { g.server.hear(player, message) }
		at.processor, at.packetCost, at.traffic = &serverProcessor, ServerPacketCost, &g.score.down
		g.server.connections[player] = at

		if at.carry, p.carry, err = g.transport.connect(&p.port, &at.port); err != nil {
			g.transport.close()
			return nil, err
		}
	}
	// The phones' frames are spread evenly between the server's.
	for i, p := range g.phones {
		phase := FrameTime * time.Duration(2*i+1) / time.Duration(2*len(g.phones))
		g.loop.every(phase.Truncate(time.Millisecond), FrameTime, p.frame)
	}
	return g, nil
}

const up, down = 0, 1 // the directions of a link

func (g *session) newPort(arm Arm, o Options, player, direction int) port {
	return port{
		Endpoint: client.Endpoint{Session: uint32(player), FixedCopies: arm.Copies, Ungrouped: !arm.Grouping},
		loop:     &g.loop,
		link:     o.Link,
		channel:  o.Link.Channel(o.Seed, uint64(2*player+direction)),
	}
}

func (g *session) play(ctx context.Context) (*score, error) {
	defer g.transport.close()
	length := g.score.recording.length
	if err := g.loop.runUntil(ctx, length, g.transport); err != nil {
		return nil, err
	}
	g.loop.now = length
	for _, p := range g.phones {
		p.sleeper.Wake(p.clock()) // counts a sleep that the end cuts short
	}
	return g.score, nil
}
