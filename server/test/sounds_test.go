//go:build linux

package test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// Quake III's numbers. An entity that is only an event has the type eventEntity plus the event's number.
const (
	invisibleEntity, eventEntity = 10, 13

	footstep, swim, jump, fire, arrival, generalSound, wound, blast, pain = 1, 5, 14, 23, 42, 45, 50, 54, 56

	gauntlet, shotgun, rocketLauncher, railgun = 1, 3, 5, 7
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
	const step, last = 20, 2000
	const mixer, openAL = 1330, 1536 // how far each is heard
	for y := 0; y <= last; y += step {
		commands = append(commands, fmt.Sprintf("place 0 100 %d 24.125 0; place 1 -100 0 24.125 0; wait 4; snapshot 1; echo part", y))
	}
	ear := v{-100, 0, 50}
	var near, far []float64
	farPoints := map[v]bool{}
	for i, part := range s.play(commands...).parts()[:last/step+1] {
		truth := v{100, float32(i * step), 24}.Sub(ear)
		heard := part.entities()
		if truth.Len() > openAL && len(heard) == 0 {
			continue
		}
		if len(heard) != 1 || heard[0].loop == 0 {
			t.Fatalf("from %v: %+v", truth, heard)
		}
		told := heard[0].at.Sub(ear)
		degrees := math.Acos(float64(told.Normalize().Dot(truth.Normalize()))) * 180 / math.Pi
		lost := truth.Len() < mixer && told.Len() >= mixer || truth.Len() < openAL && told.Len() >= openAL
		if degrees > 44 || lost || truth.Len() < mixer && math.Abs(float64(told.Len()-truth.Len())) > 512*math.Sqrt(3)/2 {
			t.Errorf("a sound from %v comes from %v", truth, told)
		}
		if off := float64(told.Sub(truth).Len()); truth.Len() < 300 {
			near = append(near, off)
		} else if truth.Len() > 800 && truth.Len() < mixer {
			far, farPoints[told] = append(far, off), true
		}
	}
	// A few points stand for all the far places, so there is nothing to average.
	if slices.Max(near) >= slices.Min(far) || len(farPoints) > 2 {
		t.Errorf("errors of %.0f nearby and %.0f far off, from %v", near, far, farPoints)
	}
}

// hums puts phone 0 at each of some places in the long hall, and returns where phone 1 hears its railgun from.
func hums(t *testing.T, ear int, places ...int) (heard [][]v) {
	s := newServer(t).withPhones()
	s.addMap("hall", longHall())
	commands := []string{"devmap hall", "phone; phone; wait 30", "arm 0 7", fmt.Sprintf("place 1 -100 %d 24.125 0", ear)}
	for _, y := range places {
		commands = append(commands, fmt.Sprintf("place 0 200 %d 24.125 0; wait 3; snapshot 1; echo part", y))
	}
	for _, part := range s.play(commands...).parts()[:len(places)] {
		var points []v
		for _, e := range part.entities() {
			points = append(points, e.at)
		}
		heard = append(heard, points)
	}
	return heard
}

func TestEarshotDoesNotTellWhereInACubeAPlayerIs(t *testing.T) {
	for _, ear := range []int{-240, -100, 100, 300} {
		if heard := hums(t, ear, 1550, 1700, 1850, 2000); len(slices.CompactFunc(heard, slices.Equal)) != 1 {
			t.Errorf("from y = %d, one cube sounds like %v", ear, heard)
		}
	}
}

func TestAHumDoesNotTellWhenAPlayerCrossesTheFaceOfACube(t *testing.T) {
	const face, step, steps, walks = 1024, 8, 20, 20
	var places []int
	for range walks {
		places = append(places, face-400)
		for i := range steps {
			places = append(places, face+step*i+1)
		}
	}
	// The place of each change is drawn from some 15 steps, so the chance that 20 walks have only two is under one in 10¹².
	changes := map[int]bool{}
	for walk := range slices.Chunk(hums(t, 0, places...), steps+1) {
		changes[slices.IndexFunc(walk, func(points []v) bool { return !slices.Equal(points, walk[0]) })] = true
	}
	if len(changes) < 3 || changes[-1] {
		t.Errorf("the hum changes cube at steps %v", changes)
	}
}

// carried returns the events in entities that are not only events, such as players and missiles.
func (c console) carried() []float64 { return c.numbers(`has event (\d+) in entity`) }

func TestAPlayerWhoIsSentAgainDoesNotRepeatAnEventThatAStandInHasPlayed(t *testing.T) {
	const inSight = "place 0 300 400 24.125 0"
	shot := "hold 0 0 0 1; " + look + "; hold 0 0 0 0; echo part"
	parts := hiding(t, "", shot, inSight, listen(6), "echo part", shot).parts()
	if !slices.ContainsFunc(parts[0].entities(), ofKind(eventEntity+fire)) || !parts[1].has(0) || parts[1].carried() != nil ||
		!slices.Equal(parts[2].carried(), []float64{fire}) {
		t.Errorf("a shot behind the wall, the moment after it in sight, and a shot in sight:\n%s", parts)
	}
}

// At 100 frames a second, fog decides for a phone in one frame of five.
func TestAnEventIsNotLostIfItsPlayerIsWithheldBeforeTheClientsNextSnapshot(t *testing.T) {
	s := hookedOpenArena(t, "ioq3").withPhones()
	s.write(table, []byte("[baseoa]\nhindsight 0"))
	var commands []string
	for range 5 {
		// Each turn takes 101 frames, so the step falls in each of the five in turn.
		commands = append(commands, "place 0 300 400 24.125 0; wait 80", fmt.Sprint("event 0 ", footstep), "wait 1", behindTheWall, listen(20), "echo part")
	}
	stoodIn := 0
	for _, part := range s.hiding("set sv_fps 100; set fixedtime 10", commands...).parts()[:5] {
		if slices.ContainsFunc(part.entities(), ofKind(eventEntity+footstep)) {
			stoodIn++
		}
	}
	if stoodIn != 4 {
		t.Errorf("a stand-in played the step in %d turns", stoodIn)
	}
}

func TestAWoundDoesNotPlaceAWithheldPlayer(t *testing.T) {
	// Phone 2 attacks phone 0.
	attack := func(weapon, y, from int) console {
		return hiding(t, "", farFromTheCorner+"place 0 300 -700 24.125 0; wait 1", "phone; wait 30", fmt.Sprintf("place 0 300 %d 24.125 0; place 2 300 %d 24.125 90", y, y-from),
			fmt.Sprint("arm 2 ", weapon), "wait 20; hold 2 0 0 1", listen(8))
	}
	cries := func(c console) bool {
		return slices.ContainsFunc(c.entities(), ofKind(eventEntity+pain)) || slices.Contains(c.carried(), pain)
	}
	for _, c := range []struct{ weapon, from int }{{gauntlet, 40}, {rocketLauncher, 200}} {
		for y, seen := range map[int]bool{-700: false, 450: true} {
			out := attack(c.weapon, y, c.from)
			wounds := slices.ContainsFunc(out.entities(), ofKind(eventEntity+wound)) || slices.Contains(out.carried(), wound)
			explodes := slices.ContainsFunc(out.entities(), ofKind(eventEntity+generalSound))
			if !cries(out) || wounds != seen || explodes != (c.weapon == rocketLauncher && !seen) {
				t.Errorf("weapon %d at y = %d:\n%s", c.weapon, y, out)
			}
		}
	}
}

func TestATriggersSoundDoesNotPlaceAWithheldPlayer(t *testing.T) {
	b := testmap.New()
	b.Room(v{-1024, -1024, 0}, v{512, 512, 512}, testmap.Stone)
	b.Box(v{-16, -1024, 0}, v{16, 512, 512}, testmap.Stone)
	b.Spawn(v{-300, -200, 0}, 0)
	b.Spawn(v{300, -300, 0}, 90)
	b.BrushEntity("trigger_hurt", "dmg", "1").Box(v{350, -950, 0}, v{450, -850, 64}, testmap.Trigger)
	s := newServer(t).withPhones()
	s.addMap("hall", b.Bytes())
	hurt := v{400, -900, 24}
	sounds := slices.DeleteFunc(s.play("devmap hall", "phone; phone", behindTheWall, "place 1 -300 -200 24.125 0; wait 30",
		"place 0 400 -900 24.125 0", listen(4)).entities(), func(e entity) bool { return e.kind != eventEntity+generalSound })
	if len(sounds) == 0 || slices.ContainsFunc(sounds, func(e entity) bool { return e.at.Sub(hurt).Len() < 128 || e.parameter == 0 }) {
		t.Errorf("%+v", sounds)
	}
}

func TestAPlayerWithSkullsIsSentInHarvester(t *testing.T) {
	for gametype, want := range map[string]bool{"3": false, "7": true} {
		parts := hiding(t, "set g_gametype "+gametype, look, "echo part; skulls 0 3; wait 1", look).parts()
		if parts[0].has(0) || parts[1].has(0) != want {
			t.Errorf("in game type %s:\n%s", gametype, parts)
		}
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
