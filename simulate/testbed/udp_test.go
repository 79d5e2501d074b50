package testbed

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/client"
)

// No assertion here depends on how fast the machine is, short of a 3 s stall.
func TestAMatchOverUDPSurvivesMalformedDatagrams(t *testing.T) {
	t.Parallel()
	o, match := options(t, "wifi"), duel(t, 4*time.Second)
	o.UDP = true
	s, err := newRecording(match, 0)
	if err != nil {
		t.Fatal(err)
	}
	all, _ := ParseArm("all")
	g, err := newSession(s, all, o)
	if err != nil {
		t.Fatal(err)
	}

	// The junk goes between the match's own sockets. A sleeping radio hears nothing, and when it
	// sleeps depends on the real clock. So the phone's junk is queued ahead of any order to sleep.
	sockets, random := g.transport.(*loopback).sockets, rand.NewChaCha8([32]byte{})
	const phone, server = 0, 1
	send := func(from, to, size int) {
		junk := make([]byte, size)
		_, _ = random.Read(junk)
		if _, err := sockets[from].WriteTo(junk, sockets[to].LocalAddr()); err != nil {
			t.Error(err)
		}
	}
	sizes := []int{0, 1, 4, 5, 40, client.MaxDatagram, 2 * client.MaxDatagram}
	for i, size := range sizes {
		send(server, phone, size)
		g.loop.at(time.Duration(i)*row, func() { send(phone, server, size) })
	}
	sc, err := g.play(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	result := newReport(o, []Arm{all}, []score{*sc}).Arms[0]
	if want := int64(len(sizes)); result.Server.Refused != want || result.Phones.Refused != want {
		t.Errorf("the server refused %d datagrams and the phones %d, want %d", result.Server.Refused, result.Phones.Refused, want)
	}
	for i, m := range result.Confirmed.All() {
		if m == nil || m.Missed > 0 {
			t.Errorf("response %d is %+v", i, m)
		}
	}
	if result.Saved == 0 {
		t.Error("nobody slept")
	}
}

func TestEveryArmRunsOverUDPAtOnce(t *testing.T) {
	t.Parallel()
	o := options(t, "lossy-90", Techniques()...)
	o.UDP, o.Duration = true, 2*time.Second
	for _, arm := range run(t, o, duel(t, time.Minute)).Arms {
		if arm.PositionError == nil || arm.Server.Refused+arm.Phones.Refused > 0 {
			t.Errorf("%s: %+v", arm.Name, arm)
		}
	}
}

// These messages come inside good datagrams, so they reach the game's decoders.
func FuzzMessages(f *testing.F) {
	f.Add(state{player: 200}.appendTo(nil))
	f.Add(state{Motion: client.Motion{Time: time.Hour}, alive: true}.appendTo(nil))
	f.Add(appendUpdate(nil, client.Update{Sent: time.Hour, Sleep: time.Minute}))
	f.Add(shot{200, 0, 9}.appendTo(nil, kindShot))
	f.Add(shot{200, 100, 9}.appendTo(nil, kindOutcome))
	f.Add([]byte{kindDozing})
	f.Add([]byte{kindState, 1})
	f.Add([]byte{})
	o, match := options(f, "perfect"), duel(f, time.Second)
	all, _ := ParseArm("all")
	s, err := newRecording(match, 0)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		g, err := newSession(s, all, o)
		if err != nil {
			t.Fatal(err)
		}
		g.loop.at(3*row, func() {
			g.phones[0].sendImportant(message)
			g.server.connections[0].sendImportant(message)
		})
		if sc, err := g.play(t.Context()); err != nil || sc.drawings == 0 {
			t.Fatalf("the match did not go on: %v", err)
		}
	})
}
