// Command udp joins a game server and two phones over UDP on this machine. The
// server plans sleeps with package lookahead, and the phones obey them with
// package client. It plays three seconds on the arena:
//
//	go run ./cmd/sightgrid compile testdata/arena.bsp -o arena.sgm
//	go run ./examples/udp arena.sgm
package main

import (
	"log"
	"os"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sync/errgroup"

	"github.com/sightgrid/sightgrid/matrix"
)

const (
	frame  = 50 * time.Millisecond
	length = 3 * time.Second
)

// A script stands in for the person who holds a phone.
type script struct {
	from, velocity mgl32.Vec3
	fireAfter      time.Duration // into their first sleep; 0 is never
}

// Player 0 waits in the arena's courtyard, and player 1 runs along the cloister
// towards its doorway.
var scripts = []script{
	{from: mgl32.Vec3{0, -224, 24}, fireAfter: 2 * frame},
	{from: mgl32.Vec3{-900, -480, 24}, velocity: mgl32.Vec3{320, 0, 0}},
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: udp arena.sgm")
	}
	m, err := matrix.Open(os.Args[1])
	if err == nil {
		err = play(m, listen, log.New(os.Stdout, "", log.Lmicroseconds))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// play runs the server and the phones side by side. They share nothing but the log.
func play(m *matrix.Matrix, listen func() (socket, error), events *log.Logger) error {
	port, err := listen()
	if err != nil {
		return err
	}
	s, err := newServer(m, port, events)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.Go(s.run)
	for player := range scripts {
		group.Go(func() error {
			own, err := listen()
			if err != nil {
				return err
			}
			return runPhone(player, own, port.address(), events)
		})
	}
	return group.Wait()
}
