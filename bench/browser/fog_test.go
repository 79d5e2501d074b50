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

// compileArena writes arena.bsp and arena.sgm.
func (b browser) compileArena() {
	b.Helper()
	b.copyIn(root + "/testdata/arena.bsp")
	b.shell("sightgrid compile arena.bsp")
}

// replayFog returns what the library decides for match.csv on the arena.
func (b browser) replayFog(ping time.Duration) (pairs []simulate.FogPair, totals simulate.FogTotals) {
	b.Helper()
	matches, err := simulate.Load(filepath.Join(b.dir, "arena.sgm"), filepath.Join(b.dir, "match.csv"))
	if err == nil {
		totals, err = matches[0].Fog(b.ctx, simulate.FogConfig{Ping: ping, OnPair: func(p simulate.FogPair) { pairs = append(pairs, p) }})
	}
	if err != nil {
		b.Fatal(err)
	}
	return pairs, totals
}

// writeArenaMatch writes the page of half a minute of play on the arena, under fog at two pings.
func (b browser) writeArenaMatch() {
	b.Helper()
	t, err := trace.Load(root + "/testdata/arena-synthetic.csv.gz")
	if err != nil {
		b.Fatal(err)
	}
	t.Frames = t.Frames[:300]
	b.writeTrace(t)
	b.compileArena()
	b.shell("sightgrid view arena.sgm --trace match.csv --ping 50ms,250ms -o page.html")
}

func TestFogShowsWhatTheLibraryDecided(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch()
	b.open("page.html")
	for mode, ping := range []time.Duration{50 * time.Millisecond, 250 * time.Millisecond} {
		pairs, totals := b.replayFog(ping)
		b.selectOption("mode", mode)
		b.expectText("#summary", fmt.Sprintf("at a ping of %d ms: %.1f%% of the unseen enemies", ping.Milliseconds(), 100*totals.WithheldShare()))
		var want []string
		for _, p := range pairs {
			want = append(want, fmt.Sprint(p.Frame, p.Viewer, p.Other, uint8(p.State), " ", p.Reason.String()))
		}
		got := evaluate[[]string](b, `{
			const { match: { frames, players }, mode } = viewer.playback;
			frames.flatMap((_, frame) => players.flatMap((from) => players.flatMap((to) => {
				const answer = mode.answer(from, to, frame);
				return answer ? [[frame, from, to, answer.state, answer.reason].join(" ")] : [];
			})))
		}`)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("at a ping of %v the page has %d answers, and the library %d others", ping, len(got), len(want))
		}
	}
}

func TestEachEnemyHasAStateAndAReasonAtTheChosenPing(t *testing.T) {
	b := newBrowser(t)
	b.writeArenaMatch()
	near, _ := b.replayFog(50 * time.Millisecond)
	far, _ := b.replayFog(250 * time.Millisecond)
	// The longer ping forces one enemy to be sent, whom the shorter withholds.
	differs := 0
	for near[differs].State != simulate.Withheld || far[differs].State != simulate.SentUnseen || near[differs].Viewer == 0 {
		differs++
	}
	seen := near[slices.IndexFunc(near, func(p simulate.FogPair) bool { return p.State == simulate.InSight })]

	b.withEachHand(func(b browser) {
		expectPair := func(p simulate.FogPair) {
			b.Helper()
			b.expectAnswer("#story", fmt.Sprintf("For player %d, player %d is %s, ", p.Viewer, p.Other, fogWords[p.State]))
			b.expectText("#story", p.Reason.String())
			b.expectText(line(p.Other), p.Reason.String())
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
		b.selectOption("mode", 1)
		expectPair(far[differs])
		b.selectOption("mode", 2)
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
	b.expectText(line(2), "2 not an enemy")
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
	for flags, want := range map[string]string{
		"":                              "Fog, ping 50 msFog, ping 100 msFog, ping 200 msSleep",
		"--link wifi":                   "Sleep",
		"--link wifi --movement 8,15,1": "Fog, ping 50 msFog, ping 100 msFog, ping 200 msSleep",
		"--link wifi --ping 80ms,80ms":  "Fog, ping 80 msSleep",
	} {
		if b.view("map.sgm --trace match.csv " + flags); b.text("#mode") != want {
			t.Errorf("with %q the page offers %q, want %q", flags, b.text("#mode"), want)
		}
	}
}
