//go:build linux

package test

import (
	"fmt"
	"slices"
	"testing"
)

// hiddenSteps moves phone 0 along the wall towards its end, and counts the steps for which a phone is not sent
// it. Some commands come first, and others before each step.
func hiddenSteps(t *testing.T, viewer int, first, each string) int {
	commands := farFromTheCorner + first
	for y := -400; y < 400; y += 16 {
		commands += fmt.Sprintf("\n%s; place 0 300 %d 24.125 90; wait 1; snapshot %d; echo part", each, y, viewer)
	}
	steps := slices.IndexFunc(hiding(t, "", commands).parts(), func(c console) bool { return c.has(0) })
	if steps <= 0 {
		t.Fatalf("after %q, the player is hidden for %d steps", first, steps)
	}
	return steps
}

func TestAClientGetsTheLagThatItsPingExplains(t *testing.T) {
	steps := func(ping, age int) int {
		return hiddenSteps(t, 1, fmt.Sprintf("ping 1 %d; stamps 1 %d; wait 40", ping, age), "")
	}
	if near, far, further := steps(50, 100), steps(150, 200), steps(250, 300); far >= near || further >= far {
		t.Errorf("hidden for %d steps at a ping of 50, %d at 150, and %d at 250", near, far, further)
	}
	if nudged, honest := steps(150, 50), steps(150, 200); nudged != honest {
		t.Errorf("hidden for %d steps from a client that nudges its clock, and %d from another", nudged, honest)
	}
	if faked, slow := steps(50, 900), steps(50, 180); faked != slow {
		t.Errorf("hidden for %d steps from a client with faked stamps, and %d from the slowest that its ping explains", faked, slow)
	}
	if faked, far := steps(900, 900), steps(400, 400); faked != far {
		t.Errorf("sightgrid_fog_max_lag is no limit: hidden for %d steps at a ping of 900, and %d at 400", faked, far)
	}
}

func TestAShortSpikeOfLagIsBelievedAgainAfterARest(t *testing.T) {
	// From here a client must be sent phone 0 if it has the most lag, and not otherwise.
	place := fmt.Sprintf("place 0 300 %d 24.125 90; ", -400+16*hiddenSteps(t, 1, "ping 1 400; stamps 1 400; wait 10", ""))
	const spike = "stamps 1 1000; wait 8; snapshot 1; echo part\n"
	var sent []bool
	for _, part := range hiding(t, "", farFromTheCorner+place+spike,
		"wait 30; snapshot 1; echo part", "stamps 1 0; wait 2; "+spike, "stamps 1 0; wait 200; "+spike).parts()[:4] {
		sent = append(sent, part.has(0))
	}
	if want := []bool{true, false, false, true}; !slices.Equal(sent, want) {
		t.Errorf("sent in a spike, once it has lasted, in the next at once, and after a rest: %v, want %v", sent, want)
	}
}

func TestAFollowerWhoWaitsLongerForSnapshotsIsSentPlayersEarlier(t *testing.T) {
	const follow = "hold 2 0 0 1; wait 2" // the player after the first
	steps := func(snaps int) int {
		return hiddenSteps(t, 2, fmt.Sprintf(`ping 1 50; phone \snaps\%d; forceteam 2 spectator; wait 2; %s`, snaps, follow), "")
	}
	if usual, slow := steps(20), steps(10); slow >= usual {
		t.Errorf("hidden for %d steps from a usual follower, and %d from a slow one", usual, slow)
	}
}

func TestAnEnemyWhosePacketsBunchIsSentEarlier(t *testing.T) {
	const oneFrameInThree = "stamps 0 0; wait 1; stamps 0 50; wait 1; stamps 0 100"
	const noGuesses = "set g_smoothClients 0; "
	steady, bunched := hiddenSteps(t, 1, noGuesses+"stamps 0 100; wait 100", ""), hiddenSteps(t, 1, noGuesses, oneFrameInThree)
	if bunched >= steady {
		t.Errorf("hidden for %d steps with steady packets, and %d with bunched ones", steady, bunched)
	}
}
