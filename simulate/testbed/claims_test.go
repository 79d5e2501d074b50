package testbed

import (
	"bytes"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// botMatches returns the recorded matches of 4 and of 8 players on five maps.
func botMatches(t *testing.T) (four, eight []*simulate.Match) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"ctf_compromise", "kaos2", "oa_dm1", "oa_dm3", "oa_shouse"} {
		level, err := bsp.Load(realmaps.Map(t, name), "")
		must(err)
		var file bytes.Buffer
		_, err = compile.Compile(t.Context(), level, compile.DefaultOptions(), &file)
		must(err)
		m, err := matrix.Parse(file.Bytes())
		must(err)
		load := func(players string) *simulate.Match {
			tr, err := trace.Load(realmaps.Reference(t, "traces", name+"-"+players+".csv.gz"))
			must(err)
			match, err := simulate.NewMatch(m, tr)
			must(err)
			return match
		}
		four, eight = append(four, load("4")), append(eight, load("8"))
	}
	return four, eight
}

func atMost(t *testing.T, what string, got, limit float64) {
	t.Helper()
	if t.Logf("%s: %.4f", what, got); !(got <= limit) {
		t.Errorf("%s must be at most %g", what, limit)
	}
}

func bytesSent(arm Result) float64 { return float64(arm.Server.Bytes + arm.Phones.Bytes) }

func TestTheDocumentedClaimsHoldOnBotMatches(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles five maps and replays ten matches")
	}
	four, eight := botMatches(t)
	counts := []string{"duplicates", "triplicates", "adaptive"}
	worst, bad := run(t, options(t, "lossy-75", counts...), four...), run(t, options(t, "lossy-90", counts...), four...)

	t.Run("together the techniques cut what the paper's did", func(t *testing.T) {
		all := worst.arm("all")
		atMost(t, "multi-packet", *worst.ResponseRatio.MultiPacket, 0.8)
		atMost(t, "single-packet", *worst.ResponseRatio.SinglePacket, 0.2)
		atMost(t, "two-way", *worst.ResponseRatio.TwoWay, 0.8)
		atMost(t, "two-way, confirmed", *worst.ConfirmedRatio.TwoWay, 0.8)
		for _, m := range []*Mean{all.Feedback.MultiPacket, all.Feedback.SinglePacket, all.Feedback.TwoWay, all.Confirmed.TwoWay} {
			if !m.Significant {
				t.Errorf("%+v is not significant", m)
			}
		}
	})

	t.Run("adaptive resending is as quick as the best fixed count", func(t *testing.T) {
		for _, r := range []*Report{worst, bad} {
			for i, kind := range []string{"multi-packet", "single-packet", "two-way"} {
				mean := func(arm string) float64 { return r.arm(arm).Confirmed.All()[i].Millis }
				atMost(t, r.Link+" "+kind, mean("adaptive")/min(mean("none"), mean("duplicates"), mean("triplicates")), 1.1)
			}
		}
	})

	t.Run("adaptive resending wastes nothing on WiFi", func(t *testing.T) {
		r := run(t, options(t, "wifi", "triplicates", "adaptive"), four...)
		atMost(t, "bytes over triplicates'", bytesSent(r.arm("adaptive"))/bytesSent(r.arm("triplicates")), 0.95)
		// It sends copies until it has measured the link. Duplicates throughout would add 4%.
		atMost(t, "bytes over single copies'", bytesSent(r.arm("adaptive"))/bytesSent(r.arm("none")), 1.01)
	})

	t.Run("selective updates cut the server's bytes and withhold nobody in view", func(t *testing.T) {
		o := options(t, "wifi", "selective")
		o.Duration = time.Minute
		r := run(t, o, eight...)
		selective := r.arm("selective")
		atMost(t, "bytes", float64(selective.Server.Bytes)/float64(r.arm("none").Server.Bytes), 0.8)
		atMost(t, "withheld", *selective.Withheld, 0)
		atMost(t, "withheld on lossy-75", *worst.arm("all").Withheld, 0)
		atMost(t, "withheld on lossy-90", *bad.arm("all").Withheld, 0)
	})
}
