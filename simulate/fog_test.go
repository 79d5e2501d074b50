package simulate

import (
	"testing"

	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

func TestFogFromAFileOfAnyVersionShowsNobodyLate(t *testing.T) {
	recorded, err := trace.Load("../testdata/arena-synthetic.csv.gz")
	if err != nil {
		t.Fatal(err)
	}
	var shares []float64
	for _, name := range []string{"arena-square.sgm", "arena-square-v2.sgm", "arena-square-v3.sgm"} {
		m, err := matrix.Open("../testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		match, err := NewMatch(m, recorded)
		if err != nil {
			t.Fatal(err)
		}
		totals, err := match.Fog(t.Context(), FogConfig{Ping: 50 * ms})
		if err != nil || totals.Late > 0 || totals.InSight < 1000 {
			t.Errorf("%s: %+v, %v", name, totals, err)
		}
		shares = append(shares, totals.WithheldShare())
	}
	if !(shares[0] == 0 && shares[1] == 0 && shares[2] > 0) {
		t.Errorf("versions 1, 2 and 3 withhold %v", shares)
	}
}

func TestAServerHasHeardOfAViewerAPredictionAgoUnlessItMovedThem(t *testing.T) {
	match := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		if millis == 600 {
			teleported = 1
		}
		return 3000 + millis, 1, teleported, 0, 0
	})
	client := FogConfig{Ping: 200 * ms}.Client()
	for frame, want := range map[int]float32{0: 3000, 1: 3000, 5: 3300, 6: 3600, 7: 3600, 9: 3700} {
		if got := match.Heard(1, frame, client).Origin[0]; got != want {
			t.Errorf("at frame %d the server has x = %g, want %g", frame, got, want)
		}
	}
}
