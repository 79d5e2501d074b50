//go:build linux

package test

import (
	"encoding/binary"
	"net"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"
)

// A relay passes packets between a client and the server, late, and lists them.
type relay struct {
	socket *net.UDPConn

	mutex   sync.Mutex
	packets []packet
	// mark, if set, is asked as each of the server's packets arrives.
	mark func() bool
}

type packet struct {
	at         time.Time // when it left or reached the client
	fromClient bool
	sequence   int32 // negative for one outside the connection
	marked     bool
}

// newRelay delays each way by half the latency.
func newRelay(tb testing.TB, latency time.Duration) *relay {
	loopback := netip.MustParseAddr("127.0.0.1")
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(loopback, 0)))
	must(tb, err)
	tb.Cleanup(func() { _ = socket.Close() })
	r := &relay{socket: socket}

	type delayed struct {
		data []byte
		to   netip.AddrPort
		due  time.Time
	}
	queue := make(chan delayed, 4096)
	go func() {
		for d := range queue {
			time.Sleep(time.Until(d.due))
			_, _ = socket.WriteToUDPAddrPort(d.data, d.to)
		}
	}()
	go func() {
		defer close(queue)
		server, client := netip.AddrPortFrom(loopback, serverPort), netip.AddrPort{}
		for buffer := make([]byte, 1<<16); ; {
			size, from, err := socket.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			d := delayed{slices.Clone(buffer[:size]), client, time.Now().Add(latency / 2)}
			p := packet{at: d.due, sequence: int32(binary.LittleEndian.Uint32(buffer))}
			if from != server {
				client, d.to, p.at, p.fromClient = from, server, time.Now(), true
			}
			r.note(p)
			queue <- d
		}
	}()
	return r
}

func (r *relay) address() string { return r.socket.LocalAddr().String() }

func (r *relay) note(p packet) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p.marked = !p.fromClient && r.mark != nil && r.mark()
	r.packets = append(r.packets, p)
}

// watch forgets the packets so far, and marks the server's from now on.
func (r *relay) watch(mark func() bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.packets, r.mark = nil, mark
}

func (r *relay) seen() []packet {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.packets)
}
