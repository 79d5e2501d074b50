package testbed

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/link"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const row = 100 * time.Millisecond

// duel is a match on a long floor where sight reaches ten cells. Players 0 and
// 1 circle each other, firing every 300 ms; player 2 paces at the far end, behind a wall.
func duel(t testing.TB, length time.Duration) *simulate.Match {
	const width = 48
	floor := testmatrix.Floor(grid.Square, width, 12)
	floor.Covering = true
	m := testmatrix.Spec{
		Header:  matrix.Header{Occluders: "sight", Movement: grid.QuakeMovement()},
		Grid:    floor,
		Scenery: &prover.Scenery{Shapes: []prover.Shape{testmatrix.Wall(1500, 1508, prover.NoDoor)}},
		Visible: func(a, b grid.CellID) bool { return max(a%width-b%width, b%width-a%width) <= 10 },
	}.Build(t)
	tr := &trace.Trace{Name: "duel.csv", Players: 3, Has: trace.Recorded{SeesBody: true, Firing: true}}
	for n := range int(length / row) {
		frame := trace.Frame{Time: time.Minute + time.Duration(n)*row}
		for player, centre := range []float32{384, 384, 2600} {
			sin, cos := math.Sincos(float64(n)*0.15 + float64(player)*math.Pi)
			out := mgl32.Vec3{float32(cos), float32(sin), 0}
			frame.Rows = append(frame.Rows, trace.Row{
				Player: player, Alive: true, OnGround: true,
				Origin:   mgl32.Vec3{centre, 384, 24}.Add(out.Mul(200)),
				Velocity: mgl32.Vec3{-out[1], out[0], 0}.Mul(300),
				Firing:   player < 2 && n%3 == 1,
				SeesBody: []uint64{0b10, 0b01, 0}[player],
			})
		}
		tr.Frames = append(tr.Frames, frame)
	}
	match, err := simulate.NewMatch(m, tr)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func options(t testing.TB, linkName string, techniques ...string) Options {
	o := DefaultOptions()
	var err error
	if o.Link, err = link.Parse(linkName); err != nil {
		t.Fatal(err)
	}
	o.Techniques = techniques
	return o
}

func run(t testing.TB, o Options, matches ...*simulate.Match) *Report {
	t.Helper()
	r, err := Run(t.Context(), o, matches...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *Report) arm(name string) Result {
	return r.Arms[slices.IndexFunc(r.Arms, func(arm Result) bool { return arm.Name == name })]
}

func within(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %.4g, want %.4g ± %.2g", what, got, want, slack)
	}
}

// The server's frames are at 0 ms and the duellists' at 8 and 25. An action
// waits for its phone's frame, then the server's, then the other phone's.
func TestOnAPerfectLinkActionsWaitOnlyForFrames(t *testing.T) {
	r := run(t, options(t, "perfect"), duel(t, 33*time.Second))
	none, all := r.arm("none"), r.arm("all")
	within(t, "a move", none.Confirmed.MultiPacket.Millis, 50+(8+25)/2.0, 0.01)
	within(t, "a shot", none.Confirmed.SinglePacket.Millis, 50+(8+25)/2.0, 0.01)
	within(t, "an outcome", none.Confirmed.TwoWay.Millis, 100+(8+25)/2.0, 0.01)
	within(t, "a blink", all.Feedback.TwoWay.Millis, (8+25)/2.0, 0.01)
	within(t, "shots", float64(none.Confirmed.TwoWay.Actions), 2*100, 0)
	within(t, "moves", float64(none.Confirmed.MultiPacket.Actions), 2*60, 0)
	// Each sees the other as they were 33 or 67 ms ago, at 300 units a second.
	within(t, "position error", *none.PositionError, 15, 0.1)
	for i, ratio := range r.ConfirmedRatio.All() {
		within(t, "a confirmed ratio", *ratio, 1, 1e-9)
		if all.Confirmed.All()[i].Significant {
			t.Errorf("response %d is significantly cut, with nothing to cut", i)
		}
	}
}

func TestLostShotsFollowTheLawsOfChance(t *testing.T) {
	const loss = 0.4
	r := run(t, options(t, "loss=40%", "duplicates", "triplicates"), duel(t, 5*time.Minute))
	for i, name := range []string{"none", "duplicates", "triplicates"} {
		crosses := 1 - math.Pow(loss, float64(i+1))
		for hops, m := range map[float64]*Mean{2: r.arm(name).Confirmed.SinglePacket, 4: r.arm(name).Confirmed.TwoWay} {
			missed := 1 - math.Pow(crosses, hops)
			within(t, name+" missed", float64(m.Missed)/float64(m.Actions), missed, 0.035)
			within(t, name+" mean", m.Millis, missed*3000+(1-missed)*(25*hops+16.5), 100)
		}
	}
}

func TestMaskingChangesFeedbackButNotResults(t *testing.T) {
	r := run(t, options(t, "lossy-75", "reckoning", "blinking"), duel(t, time.Minute))
	none, reckoning, blinking := r.arm("none"), r.arm("reckoning"), r.arm("blinking")
	if !reflect.DeepEqual(none.Confirmed, reckoning.Confirmed) || !reflect.DeepEqual(none.Confirmed, blinking.Confirmed) {
		t.Error("masking changed a confirmed result")
	}
	significant := func(arm Result) (cut [3]bool) {
		for i, m := range arm.Feedback.All() {
			cut[i] = m.Significant
		}
		return cut
	}
	if a, b := significant(reckoning), significant(blinking); a != [3]bool{0: true} || b != [3]bool{2: true} {
		t.Errorf("reckoning cuts %v and blinking %v", a, b)
	}
	if *reckoning.PositionError >= *none.PositionError {
		t.Errorf("reckoning is %.1f units out, and no technique %.1f", *reckoning.PositionError, *none.PositionError)
	}
}

func TestTheLonePlayerSleepsAndIsLeftOutOfUpdates(t *testing.T) {
	r := run(t, options(t, "perfect", "grouping", "grouping+selective"), duel(t, time.Minute))
	all := r.arm("all")
	within(t, "saved", all.Saved, 600.0/700/3, 0.01)
	within(t, "withheld", *all.Withheld, 0, 0)
	// Grouped, an update is 39 bytes of headers, 6 of time and 28 a player.
	// The duellists each lose one player a frame, and the sleeper two.
	spared := float64(r.arm("grouping").Server.Bytes-r.arm("grouping+selective").Server.Bytes) / 1200
	within(t, "bytes spared a frame", spared, 28*(2+2*3/14.0), 1)
}

func TestEachPacketCostsTimeOnThePhoneAndOnTheLink(t *testing.T) {
	o := options(t, "perfect")
	match := duel(t, 10*time.Second)
	free := run(t, o, match).arm("none").Confirmed.SinglePacket.Millis
	slowPhone, slowLink := o, o
	slowPhone.PacketCost, slowLink.Link.BitRate = 15*time.Millisecond, 20e3
	for name, o := range map[string]Options{"phone": slowPhone, "link": slowLink} {
		r := run(t, o, match)
		if none, all := r.arm("none").Confirmed.SinglePacket.Millis, r.arm("all").Confirmed.SinglePacket.Millis; none < 2*free || all > none/2 {
			t.Errorf("on a slow %s a shot takes %.0f ms, or %.0f with all techniques; %.0f for free", name, none, all, free)
		}
	}
}

func TestOneSeedGivesOneResult(t *testing.T) {
	o, match := options(t, "3g-2,late=10%", Techniques()...), duel(t, 20*time.Second)
	first, again := run(t, o, match), run(t, o, match)
	o.Seed++
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first.Arms, run(t, o, match).Arms) {
		t.Error("the result should depend on the seed, and on nothing else")
	}
}

func TestTheZTestMatchesAWorkedExample(t *testing.T) {
	sample := func(millis ...time.Duration) (timings []*timing) {
		for _, ms := range millis {
			timings = append(timings, &timing{confirmed: ms * time.Millisecond})
		}
		return timings
	}
	confirmed := func(t *timing) time.Duration { return t.confirmed }
	// Means 20 and 40, variances 100 and 400: z = -20 / √(100/3 + 400/3).
	m := compare(sample(10, 20, 30), sample(20, 40, 60), confirmed)
	within(t, "z", *m.Z, -1.549, 0.001)
	within(t, "ratio", m.Ratio, 0.5, 0)
	if m.Significant || !compare(sample(8, 18, 28), sample(20, 40, 60), confirmed).Significant {
		t.Error("z = -1.55 is not significant, and -1.70 is")
	}
}

func TestALinkThatDeliversNothingCountsThreeSecondsInEveryArm(t *testing.T) {
	for _, arm := range run(t, options(t, "loss=100%", "triplicates"), duel(t, 10*time.Second)).Arms {
		for _, m := range arm.Confirmed.All() {
			within(t, arm.Name, m.Millis, 3000, 0)
		}
		within(t, "saved", arm.Saved, 0, 0)
	}
}

func TestATraceOfPositionsAloneTimesMovesOnly(t *testing.T) {
	match := duel(t, 10*time.Second)
	match.Trace.Has = trace.Recorded{}
	for _, frame := range match.Trace.Frames {
		for i := range frame.Rows {
			frame.Rows[i].SeesBody, frame.Rows[i].Firing = 0, false
		}
	}
	if ratio := run(t, options(t, "lossy-75"), match).ResponseRatio; ratio.MultiPacket == nil || ratio.SinglePacket != nil || ratio.TwoWay != nil {
		t.Errorf("the ratios are %+v", ratio)
	}
}

func TestPlayersMayJoinLateAndLeaveEarly(t *testing.T) {
	match := duel(t, 30*time.Second)
	for n := range match.Trace.Frames {
		if frame := &match.Trace.Frames[n]; n < 100 || n >= 200 {
			frame.Rows = frame.Rows[1:]
			frame.Rows[0].SeesBody = 0
		}
	}
	match, err := simulate.NewMatch(match.Matrix, match.Trace)
	if err != nil {
		t.Fatal(err)
	}
	shots := run(t, options(t, "wifi"), match).arm("all").Confirmed.TwoWay
	if shots.Actions != 2*34 || shots.Missed > 1 { // one is fired as its target leaves
		t.Errorf("%d shots, %d missed; want 68 and at most one", shots.Actions, shots.Missed)
	}
}

func TestWhatCannotBeReplayedIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Options, *trace.Trace){
		"unknown technique":  func(o *Options, _ *trace.Trace) { o.Techniques = []string{"grouping+magic"} },
		"packet cost":        func(o *Options, _ *trace.Trace) { o.PacketCost = time.Hour },
		"players 0 to 63":    func(_ *Options, t *trace.Trace) { t.Players = 65 },
		"duel.csv: it lasts": func(_ *Options, t *trace.Trace) { t.Frames[len(t.Frames)-1].Time += 24 * time.Hour },
	} {
		o, match := DefaultOptions(), duel(t, time.Second)
		spoil(&o, match.Trace)
		if _, err := Run(t.Context(), o, match); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v does not mention %q", err, want)
		}
	}
}

func TestAReplayStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, udp := range []bool{false, true} {
		o := DefaultOptions()
		o.UDP = udp
		if _, err := Run(ctx, o, duel(t, time.Minute)); !errors.Is(err, context.Canceled) {
			t.Errorf("UDP %v: error is %v", udp, err)
		}
	}
}

func TestSavingCountsOnlyTheTimeThatPlayersAreInTheMatch(t *testing.T) {
	whole := duel(t, time.Minute)
	for n := 300; n < 600; n++ {
		whole.Trace.Frames[n].Time += 2 * time.Minute
	}
	interrupted, err := simulate.NewMatch(whole.Matrix, whole.Trace)
	if err != nil {
		t.Fatal(err)
	}
	within(t, "saved", run(t, options(t, "perfect"), interrupted).arm("all").Saved, 600.0/700/3, 0.015)
}
