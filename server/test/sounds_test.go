//go:build linux

package test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// Quake III's numbers. An entity that is only an event has the type eventEntity plus the event's number.
const (
	invisibleEntity, eventEntity = 10, 13

	footstep, swim, jump, fire, arrival, generalSound, blast, pain = 1, 5, 14, 23, 42, 45, 54, 56

	shotgun, railgun = 3, 7
)

func listen(frames int) string { return strings.Repeat(look+"\n", frames) }

func ofKind(kind int) func(entity) bool { return func(e entity) bool { return e.kind == kind } }

func TestAStandInTellsOnlyWhatItsSoundDoes(t *testing.T) {
	heard := hiding(t, "", "arm 0 7", "place 0 300 -700 24.125 90", "wait 1; hold 0 1 0 1", listen(20), "hold 0 0 1 0", listen(20),
		fmt.Sprint("event 0 ", pain, " 63"), listen(3)).entities()
	const nobody = 63
	want := []entity{
		{kind: eventEntity + footstep, client: nobody},
		{kind: eventEntity + fire, client: nobody, weapon: railgun},
		{kind: eventEntity + jump},                // in the voice of player 0
		{kind: eventEntity + pain, parameter: 50}, // one of four cries, and not the health
		{kind: invisibleEntity, loop: 1},          // the railgun's hum
	}
	var got []entity
	for _, e := range heard {
		const railTrail, landing = 53, 10
		if e.kind != eventEntity+railTrail && e.kind != eventEntity+landing {
			e.number, e.at, e.loop = 0, v{}, min(e.loop, 1)
			got = append(got, e)
		}
	}
	for _, e := range want {
		if !slices.Contains(got, e) {
			t.Errorf("%+v was not heard in %+v", e, got)
		}
	}
	for _, e := range got {
		if !slices.Contains(want, e) {
			t.Fatalf("%+v says too much", e)
		}
	}
}

func TestASilentPlayerHasNoStandIn(t *testing.T) {
	parts := hiding(t, "", listen(10), "echo part", fmt.Sprint("event 0 ", footstep), listen(10)).parts()
	if before, after := parts[0].entities(), parts[1].entities(); len(before) != 0 || len(after) != 2 {
		t.Errorf("in silence %+v, and for one step %+v", before, after)
	}
}

// longHall has a wall down its whole length, at x = 0.
func longHall() []byte {
	b := testmap.New()
	b.Room(v{-256, -256, 0}, v{256, 2048, 192}, testmap.Stone)
	b.Box(v{-16, -256, 0}, v{16, 2048, 192}, testmap.Stone)
	b.Spawn(v{-100, 0, 0}, 0)
	b.Spawn(v{100, 0, 0}, 0)
	return b.Bytes()
}

func TestASoundComesFromTheRightSideAndIsRougherFurtherOff(t *testing.T) {
	s := newServer(t).withPhones()
	s.addMap("hall", longHall())
	commands := []string{"devmap hall", "phone; phone; wait 30", "arm 0 7"}
	const step, last = 20, 1600
	for y := 0; y <= last; y += step {
		commands = append(commands, fmt.Sprintf("place 0 100 %d 24.125 0; place 1 -100 0 24.125 0; wait 4; snapshot 1; echo part", y))
	}
	ear := v{-100, 0, 50}
	var near, far []float64
	farPoints := map[v]bool{}
	for i, part := range s.play(commands...).parts()[:last/step+1] {
		truth := v{100, float32(i * step), 24}.Sub(ear)
		heard := part.entities()
		if truth.Len() > 1400 && len(heard) == 0 || truth.Len() > 1330 && truth.Len() <= 1400 {
			continue
		}
		if len(heard) != 1 || heard[0].loop == 0 || truth.Len() > 1400 {
			t.Fatalf("from %v: %+v", truth, heard)
		}
		told := heard[0].at.Sub(ear)
		degrees := math.Acos(float64(told.Normalize().Dot(truth.Normalize()))) * 180 / math.Pi
		if degrees > 44 || math.Abs(float64(told.Len()-truth.Len())) > 512*math.Sqrt(3)/2 || told.Len() > 1330 {
			t.Errorf("a sound from %v comes from %v", truth, told)
		}
		if off := float64(told.Sub(truth).Len()); truth.Len() < 300 {
			near = append(near, off)
		} else if truth.Len() > 800 {
			far, farPoints[told] = append(far, off), true
		}
	}
	// A few points stand for all the far places, so there is nothing to average.
	if slices.Max(near) >= slices.Min(far) || len(farPoints) > 2 {
		t.Errorf("errors of %.0f nearby and %.0f far off, from %v", near, far, farPoints)
	}
}

func TestAnEventAtAWithheldPlayerIsSentOnlyIfItsEffectMayBeSeen(t *testing.T) {
	shoot := func(yaw int) []entity {
		return hiding(t, "", fmt.Sprint("arm 0 ", shotgun), fmt.Sprint("place 0 300 -300 24.125 ", yaw), "wait 20; hold 0 0 0 1", listen(10)).entities()
	}
	if heard := shoot(270); slices.ContainsFunc(heard, ofKind(eventEntity+blast)) || !slices.ContainsFunc(heard, ofKind(eventEntity+fire)) {
		t.Errorf("a blast at a hidden wall gives %+v", heard)
	}
	if heard := shoot(110); !slices.ContainsFunc(heard, ofKind(eventEntity+blast)) {
		t.Errorf("a blast at a wall in sight gives %+v", heard)
	}

	s := newServer(t).withPhones()
	s.addMap("hall", longHall())
	heard := s.play("devmap hall", "phone; phone; wait 30", "phone", "place 0 -100 900 24.125 0", "wait 1; snapshot 0; echo part; snapshot 1").parts()
	for _, part := range heard {
		if flashes := slices.ContainsFunc(part.entities(), ofKind(eventEntity+arrival)); flashes != part.has(2) ||
			flashes == slices.ContainsFunc(part.entities(), ofKind(eventEntity+generalSound)) {
			t.Errorf("a player's arrival gives %+v", part.entities())
		}
	}
}

func TestAnEventThatTheTableLacksSendsThePlayerForAMoment(t *testing.T) {
	const unlisted = 80
	script := []string{fmt.Sprint("event 0 ", unlisted), look, "echo part; wait 10", look}
	if parts := hiding(t, "", script...).parts(); !parts[0].has(0) || parts[1].has(0) {
		t.Error(parts)
	}

	s := newServer(t).withPhones()
	s.write("sightgrid-mods.txt", []byte("\ufeff[BaseOA]\r\n\r\nVoices 80, 81 # taunts\r\n"))
	if out := s.hiding("", script...); out.has(0) || !slices.ContainsFunc(out.entities(), ofKind(eventEntity+unlisted)) {
		t.Error(out)
	}
}

func TestAnUnknownModWithholdsOnlyBeyondEarshotAndSaysSo(t *testing.T) {
	s := newServer(t).withPhones()
	game := bytes.ReplaceAll(s.read("qagame-real.so"), []byte("baseoa\x00"), []byte("newmod\x00"))
	must(t, os.Remove(s.path("qagame-real.so")))
	s.write("qagame-real.so", game)
	s.addMap("hall", longHall())
	for table, c := range map[string]struct {
		message  string
		sentNear bool
	}{
		"":                                  {`the mod "newmod" is not known`, true},
		"[newmod]\nlike baseq3\nbeams 99\n": {`sightgrid-mods.txt, line 3: "beams"`, true},
		"[newmod]\nlike newmod\n":           {`sightgrid-mods.txt, line 2: "like"`, true},
		"[newmod]\nlike baseq3\n":           {"fog is on", false},
	} {
		s.write("sightgrid-mods.txt", []byte(table))
		out := s.play("devmap hall", "phone; phone", "place 0 100 900 24.125 0; place 1 -100 0 24.125 0; wait 30", look, "echo part",
			"place 0 100 1900 24.125 0; wait 2", look)
		out.want(t, c.message)
		if parts := out.parts(); parts[0].has(0) != c.sentNear || parts[1].has(0) {
			t.Errorf("with %q:\n%s", table, out)
		}
	}
}

// The game sends the second of two events in a copy of the player's entity.
func TestASecondEventGoesWithItsPlayer(t *testing.T) {
	const two = "hold 0 0 1 1" // a jump and a shot
	exact := func(e entity) bool { return e.kind == eventEntity+fire && e.client == 0 }
	if heard := hiding(t, "", two, listen(2)).entities(); slices.ContainsFunc(heard, exact) ||
		!slices.ContainsFunc(heard, ofKind(eventEntity+jump)) || !slices.ContainsFunc(heard, ofKind(eventEntity+fire)) {
		t.Errorf("behind the wall: %+v", heard)
	}
	if heard := hiding(t, "", "place 0 300 400 24.125 0; wait 4", two, listen(2)).entities(); !slices.ContainsFunc(heard, exact) {
		t.Errorf("in sight: %+v", heard)
	}
}

func TestAnEventDoesNotLingerWhereAPlayerWasLastSent(t *testing.T) {
	parts := hiding(t, "", "place 0 300 400 24.125 0; wait 4", "hold 0 0 1 1", look, "hold 0 0 0 0; echo part", behindTheWall, "wait 2", look).parts()
	if copied := ofKind(eventEntity + fire); !slices.ContainsFunc(parts[0].entities(), copied) || slices.ContainsFunc(parts[1].entities(), copied) {
		t.Errorf("in sight %+v, and then %+v", parts[0].entities(), parts[1].entities())
	}
}
