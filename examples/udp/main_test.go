package main

import (
	"log"
	"net/netip"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sightgrid/sightgrid/matrix"
)

func TestThePhonesSleepFireAndHearOfEachOther(t *testing.T) {
	m, err := matrix.Open("../../testdata/arena-square.sgm")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		if err := play(m, new(network).listen, log.New(&out, "", 0)); err != nil {
			t.Fatal(err)
		}
	})
	for _, want := range []string{"phone 0: radio off", "phone 1: radio off", "player 0 fired", "player 0 drawn at [0 -224 24]"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	if shots := strings.Count(out.String(), "fired"); shots != 1 {
		t.Errorf("one shot arrived %d times", shots)
	}
}

// network sends real datagrams, but does its waiting on channels. The clock of package
// synctest moves only while every goroutine waits in that way, so a busy machine
// cannot change what happens in which frame.
type network struct {
	arrivals sync.Map // for each address, a channel that is told of each datagram
}

// latency keeps arrivals apart from the start of a frame, where their order would be open.
const latency = 5 * time.Millisecond

type simulatedConn struct {
	udpConn
	network  *network
	arrivals chan struct{}
	deadline time.Time
}

func (n *network) listen() (socket, error) {
	s, err := listen()
	if err != nil {
		return s, err
	}
	c := &simulatedConn{udpConn: s.conn, network: n, arrivals: make(chan struct{}, 1000)}
	n.arrivals.Store(s.address(), c.arrivals)
	s.conn = c
	return s, nil
}

func (c *simulatedConn) SetReadDeadline(t time.Time) error {
	c.deadline = t
	return nil
}

func (c *simulatedConn) WriteToUDPAddrPort(datagram []byte, to netip.AddrPort) (int, error) {
	size, err := c.udpConn.WriteToUDPAddrPort(datagram, to)
	if arrivals, known := c.network.arrivals.Load(to); known && err == nil {
		time.AfterFunc(latency, func() { arrivals.(chan struct{}) <- struct{}{} })
	}
	return size, err
}

func (c *simulatedConn) ReadFromUDPAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	select {
	case <-c.arrivals:
		return c.udpConn.ReadFromUDPAddrPort(buffer)
	case <-time.After(time.Until(c.deadline)):
		return 0, netip.AddrPort{}, os.ErrDeadlineExceeded
	}
}
