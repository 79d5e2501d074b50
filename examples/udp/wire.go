package main

import (
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"os"
	"time"

	"github.com/sightgrid/sightgrid/client"
)

// A message is the same in both directions, to keep the example short.
type message struct {
	Kind   kind
	Player uint8
	Motion client.Motion // for moved
	Update client.Update // for command
}

type kind uint8

const (
	moved   kind = iota // from a phone, and passed on to the others
	fired               // from a phone
	command             // from the server, every frame: sleep, or stay awake
)

// encode cannot fail, since a message has a fixed size.
func (m message) encode() []byte {
	body, _ := binary.Append(nil, binary.LittleEndian, m)
	return body
}

// decoding adapts a function of messages to [client.Endpoint.Receive].
func decoding(hear func(message)) func([]byte) {
	return func(body []byte) {
		var m message
		if _, err := binary.Decode(body, binary.LittleEndian, &m); err == nil && int(m.Player) < len(scripts) {
			hear(m)
		}
	}
}

// A socket is a UDP port on 127.0.0.1, and its owner's clock.
type socket struct {
	conn  udpConn
	start time.Time
}

// udpConn is what a socket uses of a [net.UDPConn]. The test wraps one, to play the
// match on a simulated clock.
type udpConn interface {
	net.Conn
	ReadFromUDPAddrPort([]byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort([]byte, netip.AddrPort) (int, error)
}

func listen() (socket, error) {
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	return socket{conn, time.Now()}, err
}

func (s socket) now() time.Duration      { return time.Since(s.start) }
func (s socket) address() netip.AddrPort { return s.conn.LocalAddr().(*net.UDPAddr).AddrPort() }

// flush sends what an endpoint has queued. A failed write is one more lost datagram.
func (s socket) flush(end *client.Endpoint, to netip.AddrPort) {
	end.Flush(func(datagram []byte) { _, _ = s.conn.WriteToUDPAddrPort(datagram, to) })
}

// run calls tick once a frame and receive in between, and closes the socket when
// the match is over.
func (s socket) run(tick func(), receive func(from netip.AddrPort, datagram []byte)) error {
	defer func() { _ = s.conn.Close() }()
	buffer := make([]byte, client.MaxDatagram+1)
	for s.now() < length {
		tick()
		err := s.conn.SetReadDeadline(time.Now().Add(frame - s.now()%frame))
		for err == nil {
			var size int
			var from netip.AddrPort
			if size, from, err = s.conn.ReadFromUDPAddrPort(buffer); err == nil {
				receive(from, buffer[:size])
			}
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return err
		}
	}
	return nil
}
