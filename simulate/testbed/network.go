package testbed

import (
	"bytes"
	"context"
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/simulate/link"
)

const (
	// HeaderBytes is what IPv4 and UDP add to each datagram.
	HeaderBytes = 28

	// ServerPacketCost is the server's time to send or receive a datagram.
	ServerPacketCost = 10 * time.Microsecond

	// maxBacklog is how much work a processor or link queues before it drops packets.
	maxBacklog = time.Second
)

// A transport moves datagrams once the link has delayed them, and keeps the time.
type transport interface {
	// connect returns the functions that carry a datagram to either port.
	connect(a, b *port) (toA, toB func([]byte), err error)
	// await returns true once it is when, or false if it has scheduled an event first.
	await(ctx context.Context, when time.Duration) (bool, error)
	close()
}

// virtual is the transport in which nothing takes real time.
type virtual struct{}

func (virtual) connect(a, b *port) (toA, toB func([]byte), err error) { return a.arrive, b.arrive, nil }
func (virtual) await(ctx context.Context, _ time.Duration) (bool, error) {
	return true, ctx.Err()
}
func (virtual) close() {}

// A queue is a processor or a link: it does one thing at a time.
type queue struct{ free time.Duration }

// serve returns when a job that comes at now is done, or false if it is dropped.
func (q *queue) serve(now, cost time.Duration) (time.Duration, bool) {
	if q.free-now > maxBacklog {
		return 0, false
	}
	q.free = max(q.free, now) + cost
	return q.free, true
}

// A port is the phone's or the server's end of one phone's link.
type port struct {
	client.Endpoint
	loop    *loop
	deliver func(message []byte) // is given only well-formed messages
	off     bool                 // the radio

	processor  *queue // the server's ports share one
	packetCost time.Duration

	link    link.Link
	wire    queue
	channel *link.Channel
	carry   func(datagram []byte) // to the other end

	traffic *Traffic
}

// send queues a message. Ours are all far shorter than the longest.
func (p *port) send(message []byte)          { _ = p.Send(message) }
func (p *port) sendImportant(message []byte) { _ = p.SendImportant(message) }

func (p *port) flush() { p.Flush(p.transmit) }

func (p *port) transmit(datagram []byte) {
	size := HeaderBytes + len(datagram)
	handled, ok := p.processor.serve(p.loop.now, p.packetCost)
	if !ok {
		return
	}
	p.traffic.Datagrams++
	p.traffic.Bytes += int64(size)
	sent, ok := p.wire.serve(handled, p.link.TransmitTime(size))
	if delay, arrives := p.channel.Send(); ok && arrives {
		datagram := bytes.Clone(datagram)
		p.loop.at(sent+delay, func() { p.carry(datagram) })
	}
}

func (p *port) arrive(datagram []byte) {
	if p.off {
		return
	}
	if handled, ok := p.processor.serve(p.loop.now, p.packetCost); ok {
		p.loop.at(handled, func() { p.receive(datagram) })
	}
}

func (p *port) receive(datagram []byte) {
	err := p.Receive(p.loop.now, datagram, func(message []byte) {
		if wellFormed(message) {
			p.deliver(message)
		}
	})
	if err != nil {
		p.traffic.Refused++
	}
}
