//go:build linux

package test

import (
	"encoding/binary"
	"math/rand/v2"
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
	link    link
	random  *rand.Rand
	packets []packet
	// mark, if set, is asked as each of the server's packets arrives.
	mark func() bool
}

// A link is what a relay does to packets, each way. They stay in order.
type link struct {
	latency time.Duration // the mean, for both ways together
	jitter  time.Duration // between the shortest delay of one way and the longest
	loss    float64       // the share that is dropped
}

type packet struct {
	at         time.Time // when it left or reached the client
	fromClient bool
	sequence   int32 // negative for one outside the connection
	size       int   // in bytes, without the headers of UDP and IP
	marked     bool
}

func newRelay(tb testing.TB, latency time.Duration) *relay {
	loopback := netip.MustParseAddr("127.0.0.1")
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(netip.AddrPortFrom(loopback, 0)))
	must(tb, err)
	tb.Cleanup(func() { _ = socket.Close() })
	r := &relay{socket: socket, link: link{latency: latency}, random: rand.New(rand.NewPCG(1, 1))}

	type delayed struct {
		data []byte
		to   netip.AddrPort
		due  time.Time
	}
	deliver := func(queue <-chan delayed) {
		for d := range queue {
			time.Sleep(time.Until(d.due))
			_, _ = socket.WriteToUDPAddrPort(d.data, d.to)
		}
	}
	up, down := make(chan delayed, 4096), make(chan delayed, 4096)
	go deliver(up)
	go deliver(down)
	go func() {
		defer close(up)
		defer close(down)
		server, client := netip.AddrPortFrom(loopback, serverPort), netip.AddrPort{}
		for buffer := make([]byte, 1<<16); ; {
			size, from, err := socket.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			delay, lost := r.fate()
			queue, d := down, delayed{slices.Clone(buffer[:size]), client, time.Now().Add(delay)}
			p := packet{at: d.due, sequence: int32(binary.LittleEndian.Uint32(buffer)), size: size}
			if from != server {
				queue, client, d.to, p.at, p.fromClient = up, from, server, time.Now(), true
			}
			r.note(p)
			if !lost {
				queue <- d
			}
		}
	}()
	return r
}

func (r *relay) address() string { return r.socket.LocalAddr().String() }

func (r *relay) use(l link) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.link = l
}

// fate draws what becomes of one packet.
func (r *relay) fate() (delay time.Duration, lost bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.link.latency/2 + time.Duration((r.random.Float64()-0.5)*float64(r.link.jitter)), r.random.Float64() < r.link.loss
}

func (r *relay) note(p packet) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p.marked = !p.fromClient && r.mark != nil && r.mark()
	r.packets = append(r.packets, p)
}

// bytes returns the size on the wire of each message that the server has sent, by its number.
func (r *relay) bytes() map[int]int {
	const headers, fragment = 28, 1 << 31 // of UDP and IP; a flag in the sequence number
	sizes := map[int]int{}
	for _, p := range r.seen() {
		if !p.fromClient {
			sizes[int(uint32(p.sequence)&^fragment)] += headers + p.size
		}
	}
	return sizes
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
