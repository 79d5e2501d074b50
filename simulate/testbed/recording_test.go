package testbed

import (
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/simulate"
)

// Fog trusts that a phone's state was true at its stamp. A trace does not say how a player
// got into a teleporter, so nothing newer than their last row before it can be true.
func TestAPhoneReportsNoGuessAtTheWayIntoATeleporter(t *testing.T) {
	match := duel(t, time.Second)
	frames := match.Trace.Frames
	frames[5].Rows[0].Teleported = true
	match, err := simulate.NewMatch(match.Matrix, match.Trace)
	if err != nil {
		t.Fatal(err)
	}
	r, err := newRecording(match, 0)
	if err != nil {
		t.Fatal(err)
	}
	if s, _ := r.state(0, 3*row+row/2); s.Time != 3*row+row/2 || s.Position == frames[3].Rows[0].Origin {
		t.Errorf("between two ordinary rows, the state is %+v", s)
	}
	if s, _ := r.state(0, 4*row+row/2); s.Time != 4*row || s.Position != frames[4].Rows[0].Origin {
		t.Errorf("before the teleport, the state is %+v, and not the last row's", s)
	}
}
