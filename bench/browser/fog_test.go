package browser_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// How the page shows each of fog's states.
var (
	fogWords   = map[simulate.FogState]string{simulate.InSight: "in sight", simulate.SentUnseen: "sent though unseen", simulate.Withheld: "withheld"}
	fogColours = map[simulate.FogState]string{simulate.InSight: "#007a59", simulate.SentUnseen: "#e08bbb", simulate.Withheld: "#ffffff"}
)

// reasonOf returns the reason that the page should give. Fog's own is the same for an enemy who is
// in sight as for one whom it could not prove hidden.
func reasonOf(p simulate.FogPair) string {
	if p.State == simulate.InSight {
		return "They can be seen, so fog must send them."
	}
	return p.Reason.String()
}

// compileArena writes arena.bsp and arena.sgm.
func (b browser) compileArena() {
	b.Helper()
	b.copyIn(root + "/testdata/arena.bsp")
	b.shell("sightgrid compile arena.bsp")
}

// replayFog returns what the library decides for match.csv on the arena.
func (b browser) replayFog(config simulate.FogConfig) (pairs []simulate.FogPair, totals simulate.FogTotals) {
	b.Helper()
	matches, err := simulate.Load(filepath.Join(b.dir, "arena.sgm"), filepath.Join(b.dir, "match.csv"))
	if err == nil {
		config.OnPair = func(p simulate.FogPair) { pairs = append(pairs, p) }
		totals, err = matches[0].Fog(b.ctx, config)
	}
	if err != nil {
		b.Fatal(err)
	}
	return pairs, totals
}

// writeArenaMatch writes the page of half a minute of play on the arena, under fog at two pings.
func (b browser) writeArenaMatch(flags string) {
	b.Helper()
	t, err := trace.Load(root + "/testdata/arena-synthetic.csv.gz")
	if err != nil {
		b.Fatal(err)
	}
	t.Frames = t.Frames[:300]
	b.writeTrace(t)
	b.compileArena()
	b.shell("sightgrid view arena.sgm --trace match.csv --ping 50ms,250ms -o page.html " + flags)
}

func TestFogShowsWhatTheLibraryDecided(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch("--hindsight --snapshots 40")
	b.open("page.html")
	for mode := range 4 {
		config := simulate.FogConfig{Ping: []time.Duration{50 * time.Millisecond, 250 * time.Millisecond}[mode/2], Hindsight: mode%2 == 0, Snapshots: 40}
		pairs, totals := b.replayFog(config)
		if mode > 0 { // the page opens with the first
			b.selectOption("mode", mode)
		}
		b.expectText("#summary", []string{"with hindsight", "without hindsight"}[mode%2])
		b.expectText("#summary", fmt.Sprintf("40 snapshots a second and a ping of %d ms: %.1f%% of the unseen enemies", config.Ping.Milliseconds(), 100*totals.WithheldShare()))
		var want []string
		for _, p := range pairs {
			want = append(want, fmt.Sprint(p.Frame, p.Viewer, p.Other, uint8(p.State), " ", reasonOf(p)))
		}
		got := evaluate[[]string](b, `{
			const { match: { frames, players }, mode } = viewer.playback;
			frames.flatMap((_, frame) => players.flatMap((from) => players.flatMap((to) => {
				const answer = mode.answer(from, to, frame);
				return answer ? [[frame, from, to, answer.state, answer.reason].join(" ")] : [];
			})))
		}`)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("for %+v the page has %d answers, and the library %d others", config, len(got), len(want))
		}
	}
}

func TestEachEnemyHasAStateAndAReasonAtTheChosenPing(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch("")
	near, _ := b.replayFog(simulate.FogConfig{Ping: 50 * time.Millisecond})
	far, _ := b.replayFog(simulate.FogConfig{Ping: 250 * time.Millisecond})
	knowing, totals := b.replayFog(simulate.FogConfig{Ping: 250 * time.Millisecond, Hindsight: true})
	// The longer ping forces one enemy to be sent, whom the shorter withholds, and so does hindsight.
	differs := 0
	for near[differs].State != simulate.Withheld || far[differs].State != simulate.SentUnseen || knowing[differs].State != simulate.Withheld || near[differs].Viewer == 0 {
		differs++
	}
	seen := near[slices.IndexFunc(near, func(p simulate.FogPair) bool { return p.State == simulate.InSight })]

	b.inEachBrowser(func(b browser) {
		expectPair := func(p simulate.FogPair) {
			b.Helper()
			b.expectAnswer("#story", fmt.Sprintf("For player %d, player %d is %s, ", p.Viewer, p.Other, fogWords[p.State]))
			b.expectText("#story", reasonOf(p))
			b.expectText(line(p.Other), reasonOf(p))
			if colour := b.discColour(p.Other); colour != fogColours[p.State] {
				b.Errorf("player %d is %s, and their disc is %s", p.Other, fogWords[p.State], colour)
			}
		}
		b.expectAnswer("#story", "Player 0's enemies: ")
		for _, p := range []simulate.FogPair{seen, near[differs]} {
			b.letGo()
			b.set("time", "value", p.Frame)
			b.choose(chip(p.Viewer))
			if p == seen && b.hand != keys {
				at := evaluate[[2]float64](b, "%s.map((at, axis) => at + viewer.camera.frame.getBoundingClientRect()['xy'[axis]])", spotOf(p.Other))
				b.touchPoint(at[0], at[1])
			} else {
				b.choose(line(p.Other))
			}
			expectPair(p)
		}
		b.selectOption("mode", 2)
		expectPair(far[differs])
		b.selectOption("mode", 3)
		expectPair(knowing[differs])
		b.expectText("#mode :checked", fmt.Sprintf("ping 250 ms, hindsight: %.1f%% withheld", 100*totals.WithheldShare()))
		b.selectOption("mode", 4)
		b.expectText("#summary", "under the predict policy")
	})
}

func TestALateEnemyIsAnErrorAndATeammateIsNoEnemy(t *testing.T) {
	b := newBrowser(t)
	b.compileArena()
	// Players 0 and 1 are at far ends of the arena, but for a moment the trace claims that they see each other.
	match := newTrace(20, func(tenth int) []trace.Row {
		rows := []trace.Row{
			{Player: 0, Team: 1, Alive: true, Origin: mgl32.Vec3{-1152, 896, 24}},
			{Player: 1, Team: 2, Alive: true, Origin: mgl32.Vec3{576, -544, 24}},
			{Player: 2, Team: 1, Alive: true, Origin: mgl32.Vec3{576, -480, 24}},
		}
		if tenth == 10 || tenth == 11 {
			rows[0].SeesEye, rows[0].SeesBody, rows[1].SeesEye, rows[1].SeesBody = 2, 2, 1, 1
		}
		return rows
	})
	match.Has.Team = true
	b.writeTrace(match)
	b.view("arena.sgm --trace match.csv")
	b.expectText("#story", "Player 0's enemies: 0 in sight, 0 sent though unseen, 1 withheld.")
	b.expectText(line(2), "2 a teammate")
	b.expectText("#errors summary", "Errors (2)")
	b.choose("#next-error")
	b.expectText("#clock", "0:01.0 /")
	b.expectText("#story", "Error 1 of 2. Player 1 was in sight of player 0, but fog withheld them.")
	b.expectText(line(1), "1 late")
}

func TestAnEnemyOnAnotherFloorIsMarked(t *testing.T) {
	b := newBrowser(t)
	b.writeTrace(standStill(
		trace.Row{Player: 0, Alive: true, Origin: mgl32.Vec3{32, 224, 24}},
		trace.Row{Player: 1, Alive: true, Origin: mgl32.Vec3{32, 32, 424}},
		trace.Row{Player: 2, Alive: true, Origin: mgl32.Vec3{224, 224, 24}},
	))
	b.viewMatrix(gallery(), "--trace match.csv")
	b.expectText(line(1), "444 units away, above")
	for player, marked := range map[int]bool{1: true, 2: false} {
		if colour := b.colourAt(spotOf(player) + ".map((at, axis) => at + [10, -10][axis])"); (colour == "#181a20") != marked {
			t.Errorf("beside player %d's disc, the colour is %q", player, colour)
		}
	}
}

func TestFogIsReplayedOnlyWhenItIsWantedOrQuick(t *testing.T) {
	b := newBrowser(t)
	crowd := []byte("time_ms,player,x,y,z,alive\n")
	for row := range 20_000 { // 1,000 players for two seconds
		crowd = fmt.Appendf(crowd, "%d,%d,96,96,24,0\n", row/1000*100, row%1000)
	}
	b.write("match.csv", crowd)
	b.write("map.sgm", halves().Encode(b))
	if said := b.shell("sightgrid view map.sgm --trace match.csv -o page.html 2>&1"); !strings.Contains(said, "leaves out the pings 50ms,100ms,200ms") {
		t.Errorf("of 20 million pairs, view says %q", said)
	}
	b.writeTrace(standStill(trace.Row{Alive: true, Origin: mgl32.Vec3{96, 96, 24}}))
	const all = "fog-50 fog-50-hindsight fog-100 fog-100-hindsight fog-200 fog-200-hindsight sleep"
	for flags, want := range map[string]string{
		"":                              all,
		"--link wifi":                   "sleep",
		"--link wifi --movement 8,15,1": all,
		"--link wifi --ping 80ms,80ms":  "fog-80 fog-80-hindsight sleep",
	} {
		b.view("map.sgm --trace match.csv " + flags)
		if got := evaluate[string](b, "viewer.playback.modes.map(({ id }) => id).join(' ')"); got != want {
			t.Errorf("with %q the page offers %q, want %q", flags, got, want)
		}
	}
}

func TestOnlyAWithheldEnemyIsWhite(t *testing.T) {
	b := newBrowser(t)
	b.compileArena()
	// Player 0 dies after a second. Player 1 is their enemy, and 2 their teammate. Player 3 leaves.
	match := newTrace(20, func(tenth int) []trace.Row {
		return []trace.Row{
			{Player: 0, Team: 1, Alive: tenth < 10, Origin: mgl32.Vec3{-1152, 896, 24}},
			{Player: 1, Team: 2, Alive: true, Origin: mgl32.Vec3{576, -544, 24}},
			{Player: 2, Team: 1, Alive: true, Origin: mgl32.Vec3{-288, 32, 24}},
			{Player: 3, Team: 2, Alive: true, Origin: mgl32.Vec3{224, -224, 24}},
		}[:4-tenth/10]
	})
	match.Has.Team = true
	b.writeTrace(match)
	b.shell("sightgrid view arena.sgm --trace match.csv --ping 50ms -o page.html")
	b.withEachHand(func(b browser) {
		b.expectStatuses(5, "viewer", "withheld", "teammate")
		b.expectStatuses(15, "dead", "no living viewer", "no living viewer", "not in the match")
		b.letGo()
		b.expectStatuses(5, "no living viewer", "no living viewer", "no living viewer")
	})
}

func TestANumberGivesAnEnemysReasonBeforeItChangesTheViewer(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch("")
	b.withEachHand(func(b browser) {
		b.expectAnswer("#story", "Pick one, by disc or number, for the reason.")
		for _, step := range []struct {
			player int
			want   string
		}{{2, "For player 0, player 2 is "}, {0, "Player 0's enemies"}, {1, "Pick again to follow them."}, {1, "Player 1's enemies"}} {
			b.choose(chip(step.player))
			b.expectAnswer("#story", step.want)
		}
	})
}
