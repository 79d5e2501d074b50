// Command fog is a game server's fog of war in miniature. It moves two players across a
// map, and prints when each is sent to the other:
//
//	go run ./cmd/sightgrid compile testdata/arena.bsp -o arena.sgm
//	go run ./examples/fog arena.sgm testdata/arena.bsp
//
// Lengths are in map units, in which a player is 56 tall and runs 320 a second. x and y are
// level, and z is up. A player's origin is 24 units above their feet.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

const (
	updatesPerSecond = 20
	tick             = time.Second / updatesPerSecond
	ping             = 250 * time.Millisecond // a real server measures each client's
	matchLength      = 3 * time.Second
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: fog MAP.sgm MAP.bsp")
	}
	bsp, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	m, err := matrix.OpenFor(os.Args[1], bsp) // refuses the matrix of any other map
	if err == nil {
		err = m.CheckProof() // without a proof, fog would send everyone
	}
	if err != nil {
		log.Fatal(err)
	}
	told := map[[2]int]bool{}
	serve(m, func(now time.Duration, viewer, other int) {
		if pair := [2]int{viewer, other}; !told[pair] {
			told[pair] = true
			fmt.Printf("%v: player %d is first sent player %d\n", now, viewer, other)
		}
	})
}

// serve plays a match. It calls send for each player who belongs in a viewer's update.
func serve(m *matrix.Matrix, send func(now time.Duration, viewer, other int)) {
	interest := lookahead.NewInterest(m)
	players := make([]lookahead.Player, 2) // by client number
	for now := time.Duration(0); now < matchLength; now += tick {
		for i := range players {
			players[i] = play(i, now)
			interest.SetClient(i, lookahead.ClientFor(ping, updatesPerSecond))
		}
		interest.Update(players)
		for viewer := range players {
			for other := range players {
				if other != viewer && interest.Wants(viewer, other) {
					send(now, viewer, other)
				}
			}
		}
	}
}

// play stands in for the game. Player 0 waits in the arena's courtyard, and
// player 1 runs along the cloister towards its doorway.
func play(player int, now time.Duration) lookahead.Player {
	if player == 0 {
		return lookahead.Player{Status: lookahead.Alive, Origin: mgl32.Vec3{-400, -256, 24}}
	}
	velocity := mgl32.Vec3{320, 0, 0}
	origin := mgl32.Vec3{-640, -480, 24}.Add(velocity.Mul(float32(now.Seconds())))
	return lookahead.Player{Status: lookahead.Alive, Origin: origin, Velocity: velocity}
}
