package simulate

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const ms = time.Millisecond

// corridorMatch reads rows of time_ms, player, x and the further columns named,
// in a line of 100 cells where players see three cells far, but not eye to eye at two.
func corridorMatch(t *testing.T, columns string, rows []string) (*Match, error) {
	t.Helper()
	spec := testmatrix.Spec{Grid: testmatrix.Floor(grid.Square, 100, 1), Visible: func(a, b grid.CellID) bool { return a-b <= 3 }}
	spec.Eyes = func(a, b grid.CellID) bool { return a-b != 2 }
	spec.Header.MapName = "corridor"
	recorded, err := trace.Read("match.csv", strings.NewReader("y,z,time_ms,player,x"+columns+"\n32,24,"+strings.Join(rows, "\n32,24,")))
	if err != nil {
		t.Fatal(err)
	}
	return NewMatch(spec.Build(t), recorded)
}

// twoPlayers stands two players far apart for a second. change may return other
// values of x, alive, teleported, sees_eye and sees_body for player 1, whose
// sight is then mutual.
func twoPlayers(t *testing.T, change func(millis int) (x, alive, teleported, eye, body int)) *Match {
	t.Helper()
	var rows []string
	for millis := 0; millis < 1000; millis += 100 {
		x, alive, teleported, eye, body := change(millis)
		rows = append(rows, fmt.Sprintf("%d,0,100,1,0,%d,%d", millis, 2*eye, 2*body),
			fmt.Sprintf("%d,1,%d,%d,%d,%d,%d", millis, x, alive, teleported, eye, body))
	}
	match, err := corridorMatch(t, ",alive,teleported,sees_eye,sees_body", rows)
	if err != nil {
		t.Fatal(err)
	}
	return match
}

func apart(int) (x, alive, teleported, eye, body int) { return 5000, 1, 0, 0, 0 }

func run(t *testing.T, match *Match, config Config) Result {
	t.Helper()
	result, err := match.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func static(sleep time.Duration) Config {
	config := DefaultConfig(lookahead.Static)
	config.Sleeps = []time.Duration{sleep}
	return config
}

func decisions(r Result, player int) (list []time.Duration) {
	for _, sleep := range r.Sleeps {
		if sleep.Player == player {
			list = append(list, sleep.Decided/ms, sleep.Length/ms)
		}
	}
	return list
}

func wantNear(t *testing.T, name string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %g, want %g", name, got, want)
	}
}

func TestTheFiguresOfAWorkedExample(t *testing.T) {
	// Both sleep at 0, 300, 600 and 900 ms, and the end cuts the last to 100 ms.
	// The first sleep is seen only in its middle, and the second at its end.
	match := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		if millis == 100 || millis == 500 {
			return 5000, 1, 0, 1, 1
		}
		return apart(millis)
	})
	r := run(t, match, static(200*ms))
	wantNear(t, "saved", r.Saved(), 0.7)
	wantNear(t, "accuracy", r.Accuracy(), 5.0/7)
	wantNear(t, "strict accuracy", r.StrictAccuracy(), 3.0/7)
	wantNear(t, "energy saved", r.EnergySaved(), 0.3*0.95)
	wantNear(t, "density", match.Density(r.Totals), 0.02)
}

func TestAnErrorIsPutDownToItsCause(t *testing.T) {
	for want, later := range map[Cause][3]int{Respawn: {200, 0, 1}, Teleport: {200, 1, 1}, Sampling: {5000, 1, 0}, Movement: {200, 1, 0}} {
		match := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
			if millis == 200 {
				return later[0], 1, later[2], 0, 1
			}
			return 5000, later[1], 0, 0, 0
		})
		if s := run(t, match, static(600*ms)).Sleeps[0]; !s.Seen || s.WokeInSight || s.Cause != want || s.SeenBy != 1 || s.SeenAt != 200*ms {
			t.Errorf("got %+v, want %v", s, want)
		}
	}
}

func TestOnlyTheOmniscientLinkHearsSleepersAndReadsSight(t *testing.T) {
	// Player 0 is seen at first, by the sight columns alone.
	seenAtFirst := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		return 5000, 1, 0, 0, max(0, 1-millis/100)
	})
	// Player 1 is dead until after player 0 dozes off, then sleeps, and comes near at 300 ms.
	approach := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		return []int{5000, 200}[min(1, millis/300)], min(1, millis/100), 0, 0, 0
	})
	perfect, omniscient := static(300*ms), static(300*ms)
	omniscient.Link = Omniscient()
	perfect.MinAwake, omniscient.MinAwake = 0, 0
	for _, c := range []struct {
		match  *Match
		config Config
		want   []time.Duration
	}{
		{seenAtFirst, perfect, []time.Duration{0, 300, 300, 300, 600, 300, 900, 300}},
		{seenAtFirst, omniscient, []time.Duration{100, 300, 400, 300, 700, 300}},
		{approach, perfect, []time.Duration{0, 300, 300, 300}},
		{approach, omniscient, []time.Duration{0, 300}},
	} {
		if got := decisions(run(t, c.match, c.config), 0); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %d, want %d", c.config.Link.Name, got, c.want)
		}
	}
}

func TestClairvoyantTakesTheLongestUnseenSleep(t *testing.T) {
	match := twoPlayers(t, func(millis int) (x, alive, teleported, eye, body int) {
		if millis == 600 {
			body = 1
		}
		return 5000, 1, 0, 0, body
	})
	config := DefaultConfig(lookahead.Predict)
	config.Clairvoyant = true
	r := run(t, match, config)
	if got, want := decisions(r, 0), []time.Duration{0, 400, 600, 600}; !slices.Equal(got, want) || r.StrictAccuracy() != 1 {
		t.Errorf("got %d with strict accuracy %g, want %d", got, r.StrictAccuracy(), want)
	}
}

func TestASleepBeginsWhenItsCommandArrives(t *testing.T) {
	config := static(600 * ms)
	for link, want := range map[string]time.Duration{"delay=40": 560 * ms, "loss=100%": 0} {
		if err := config.Link.Set(link); err != nil {
			t.Fatal(err)
		}
		if s := run(t, twoPlayers(t, apart), config).Sleeps[0]; s.End != 600*ms || s.End-s.Start != want {
			t.Errorf("%s: got %+v", link, s)
		}
	}
}

func TestPlayersCountOnlyWhileInTheMatch(t *testing.T) {
	var rows []string
	for millis := 0; millis < 5000; millis += 100 {
		rows = append(rows, fmt.Sprintf("%d,7,100", millis))
		if millis < 300 || millis >= 4000 {
			rows = append(rows, fmt.Sprintf("%d,2,5000", millis))
		}
	}
	match, err := corridorMatch(t, "", rows)
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, match, static(600*ms))
	if got, want := decisions(r, 2), []time.Duration{0, 600, 4000, 600, 4700, 600}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
	if r.Played != 6300*ms || r.Sleeps[0].End != 300*ms {
		t.Errorf("played %v, with the first sleep %+v", r.Played, r.Sleeps[0])
	}
}

func TestWithoutSightColumnsTheMatrixJudges(t *testing.T) {
	match, err := corridorMatch(t, "", []string{"0,0,100", "0,1,400", "100,0,100", "100,1,300"})
	if err != nil {
		t.Fatal(err)
	}
	points, err := Sweep(t.Context(), []*Match{match}, static(100*ms))
	if err != nil {
		t.Fatal(err)
	}
	report := NewReport([]*Match{match}, points[0], nil, false)
	if report.Accuracy != 0 || len(report.Traces[0].Derived) != 5 {
		t.Errorf("got %+v", report)
	}
}

func TestATraceOffTheGridIsRefused(t *testing.T) {
	_, err := corridorMatch(t, "", []string{"0,0,100", "0,1,-4000"})
	if err == nil || !strings.Contains(err.Error(), "match.csv is not a match on corridor") {
		t.Errorf("got %v", err)
	}
}

func TestRecommendTakesTheMostSleepThatIsShownAccurateEnough(t *testing.T) {
	outcome := func(slept, woke, seen time.Duration, trials float64) Outcome {
		return Outcome{Totals: Totals{Length: time.Minute, Played: 1000, Slept: slept, WokeInSight: woke, Seen: [Causes]time.Duration{seen}, Trials: trials}}
	}
	outcomes := []Outcome{outcome(0, 0, 0, 0), outcome(100, 1, 2, 5000), outcome(500, 10, 50, 5000), outcome(200, 20, 20, 5000), outcome(900, 0, 0, 14)}
	for _, c := range []struct {
		accuracy, strict float64
		want             Outcome
		err              error
	}{
		{0.97, 0, outcomes[2], nil}, {0, 0.97, outcomes[1], nil}, {1, 0, Outcome{}, ErrUnreachable},
	} {
		if got, err := Recommend(outcomes, c.accuracy, c.strict); !reflect.DeepEqual(got, c.want) || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %+v and %v", c, got.Totals, err)
		}
	}
	// With no errors, 99.99% takes 1.96² × 9,999 trials, and a minute gave 14.
	var short TooLittlePlayError
	if _, err := Recommend(outcomes, 0, 0.9999); !errors.As(err, &short) || math.Round(short.Need.Minutes()) != 2744 {
		t.Errorf("got %v", err)
	}
}

// Wilson's interval for 81 of 263 successes, worked out outside Go.
func TestTheIntervalOfAWorkedExample(t *testing.T) {
	low, high := Totals{Trials: 263}.Interval(81.0 / 263)
	if math.Abs(low-0.2553) > 1e-4 || math.Abs(high-0.3662) > 1e-4 {
		t.Errorf("got %.4f to %.4f", low, high)
	}
}

func TestATraceGivenTwiceIsNoMoreEvidence(t *testing.T) {
	once, again := twoPlayers(t, apart), twoPlayers(t, apart)
	outcomes, err := Sweep(t.Context(), []*Match{once, again}, static(200*ms))
	if err != nil {
		t.Fatal(err)
	}
	if o := outcomes[0]; o.Trials != o.Results[0].Trials || o.SleepCount != 2*o.Results[0].SleepCount {
		t.Errorf("got %+v", o.Totals)
	}
}

func TestFiringEndsASleep(t *testing.T) {
	var rows []string
	for millis := 0; millis < 1000; millis += 100 {
		rows = append(rows, fmt.Sprintf("%d,0,100,%v", millis, map[bool]int{true: 1}[millis == 200]))
	}
	match, err := corridorMatch(t, ",firing", rows)
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, match, static(600*ms))
	if got, want := decisions(r, 0), []time.Duration{0, 600, 300, 600}; !slices.Equal(got, want) || r.Slept != 800*ms || r.FiredCount != 1 {
		t.Errorf("got %d and %+v, want %d", got, r.Totals, want)
	}
}

func TestRowsWhoseTimesDifferByPlayerAreJudged(t *testing.T) {
	var rows []string
	for millis := 0; millis < 1000; millis += 100 {
		rows = append(rows, fmt.Sprintf("%d,0,100", millis), fmt.Sprintf("%d,1,%d", millis+7, max(100, 500-millis)))
	}
	match, err := corridorMatch(t, "", rows)
	if err != nil {
		t.Fatal(err)
	}
	if r := run(t, match, static(600*ms)); r.StrictAccuracy() != 0 {
		t.Errorf("got %+v", r.Sleeps)
	}
}

func TestRowsThatCannotJudgeASleepAreRefused(t *testing.T) {
	for want, periods := range map[string][2]float64{
		"is time_ms in seconds":              {0.1, 0.1},
		"player 0's rows are often 1s apart": {1000, 1000},
		"player 1's rows are often 2s apart": {100, 2000},
		"so a sleep of 100ms":                {200, 200},
	} {
		var rows []string
		for n := range 50 {
			rows = append(rows, fmt.Sprintf("%g,0,100", float64(n)*periods[0]), fmt.Sprintf("%g,1,900", float64(n)*periods[1]))
		}
		match, err := corridorMatch(t, "", rows)
		if err == nil {
			_, err = match.Run(t.Context(), static(100*ms))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
