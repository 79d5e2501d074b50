package simulate

import (
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/lookahead"
)

func TestRecordedSleepsAreJudgedAsAWorkedExample(t *testing.T) {
	// The two glimpse each other at 300 ms, and are eye to eye at 600.
	match := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		sight := map[int][2]int{300: {0, 1}, 600: {1, 1}}[millis]
		return 5000, 1, 0, sight[0], sight[1]
	})
	score := func(rows string) (Result, error) {
		return match.Score("sleeps.csv", strings.NewReader("time_ms,player,sleep_ms\n"+rows), DefaultConfig(lookahead.Predict))
	}
	// The first is cut to 200 ms by the third, and the last to 200 by the end of the match.
	result, err := score("0,0,600\n0,1,400\n200,0,400\n800,1,600\n")
	if err != nil {
		t.Fatal(err)
	}
	wantNear(t, "saved", result.Saved(), 1200.0/2000)
	wantNear(t, "accuracy", result.Accuracy(), 800.0/1200)
	wantNear(t, "strict accuracy", result.StrictAccuracy(), 400.0/1200)

	for rows, message := range map[string]string{
		"0,2,200\n": "no player 2", "0,1e3,200\n": "no player 1000", "5000,0,200\n": "outside match.csv", "0,0,0\n": "no length",
		"0,0,1e30\n": "no length", "200,0,200\n100,1,200\n": "in order",
	} {
		if _, err := score(rows); err == nil || !strings.Contains(err.Error(), message) || !strings.Contains(err.Error(), "sleeps.csv") {
			t.Errorf("%q gives %v", rows, err)
		}
	}
}
