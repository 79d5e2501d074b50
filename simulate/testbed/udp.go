package testbed

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/sightgrid/sightgrid/client"
)

// loopback is the transport of real time and real UDP sockets, a pair for each
// phone, bound to 127.0.0.1.
type loopback struct {
	loop     *loop
	start    time.Time
	sockets  []*net.UDPConn
	arrivals chan func()
	closed   chan struct{}
	readers  sync.WaitGroup
	err      error // the first failure of a socket
}

func newLoopback(l *loop) *loopback {
	return &loopback{loop: l, start: time.Now(), arrivals: make(chan func(), 1024), closed: make(chan struct{})}
}

func (u *loopback) connect(a, b *port) (toA, toB func([]byte), err error) {
	socketA, errA := u.listen(a)
	socketB, errB := u.listen(b)
	if err := errors.Join(errA, errB); err != nil {
		return nil, nil, err
	}
	return u.writer(socketB, socketA), u.writer(socketA, socketB), nil
}

func (u *loopback) writer(from, to *net.UDPConn) func([]byte) {
	address := to.LocalAddr()
	return func(datagram []byte) {
		if _, err := from.WriteTo(datagram, address); err != nil {
			u.err = err
		}
	}
}

// listen opens a socket whose datagrams, from anyone, arrive at p.
func (u *loopback) listen(p *port) (*net.UDPConn, error) {
	anyPort := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), 0)
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(anyPort))
	if err != nil {
		return nil, fmt.Errorf("opening a socket on loopback: %w", err)
	}
	u.sockets = append(u.sockets, socket)
	u.readers.Go(func() {
		// The spare byte lets the endpoint see that a datagram is too long.
		buffer := make([]byte, client.MaxDatagram+1)
		for {
			// Windows also reports a datagram that is too long as an error.
			n, _, err := socket.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			datagram := bytes.Clone(buffer[:max(n, 0)])
			select {
			case u.arrivals <- func() { p.arrive(datagram) }:
			case <-u.closed:
				return
			}
		}
	})
	return socket, nil
}

func (u *loopback) await(ctx context.Context, when time.Duration) (bool, error) {
	select {
	case arrive := <-u.arrivals:
		u.loop.at(time.Since(u.start), arrive)
		return false, u.err
	case <-time.After(when - time.Since(u.start)):
		return true, u.err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

func (u *loopback) close() {
	close(u.closed)
	for _, socket := range u.sockets {
		_ = socket.Close() // nothing is buffered in a UDP socket that closing could lose
	}
	u.readers.Wait()
}
