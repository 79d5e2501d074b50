package browser_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// newTrace returns a match with a frame for each of some tenths of a second.
func newTrace(tenths int, rowsAt func(tenth int) []trace.Row) *trace.Trace {
	t := new(trace.Trace)
	for tenth := range tenths {
		t.Frames = append(t.Frames, trace.Frame{Time: time.Minute + time.Duration(tenth)*100*time.Millisecond, Rows: rowsAt(tenth)})
	}
	return t
}

// halves is a floor whose two halves are hidden from each other. They meet at y = 1280.
func halves() testmatrix.Spec {
	return testmatrix.Spec{
		Header:  matrix.Header{Beta: beta, MaxSpeed: 320},
		Grid:    testmatrix.Floor(grid.Square, 8, 40),
		Visible: func(a, b grid.CellID) bool { return a/160 == b/160 },
	}
}

// writeAmbush writes the page of a match on halves. After 2.3 s, player 1 teleports into
// the half where player 0 sleeps, and they see each other until 4 s. Any further players
// lie dead.
func (b browser) writeAmbush(players int, policy string) *matrix.Matrix {
	b.Helper()
	b.writeTrace(newTrace(50, func(tenth int) []trace.Row {
		rows := []trace.Row{
			{Player: 0, Alive: true, Origin: mgl32.Vec3{96, 96, 24}},
			{Player: 1, Alive: true, Origin: mgl32.Vec3{96, 2400, 24}, Teleported: tenth == 23},
		}
		for player := 2; player < players; player++ {
			rows = append(rows, trace.Row{Player: player, Origin: mgl32.Vec3{400, 2400, 24}})
		}
		if tenth >= 23 {
			rows[1].Origin[1] = 500
		}
		if tenth >= 23 && tenth < 40 {
			rows[0].SeesEye, rows[0].SeesBody, rows[1].SeesEye, rows[1].SeesBody = 2, 2, 1, 1
		}
		return rows
	}))
	return b.writePage(halves(), "--trace match.csv --sleep 600ms --min-awake 100ms --policy", policy)
}

func (b browser) viewAmbush(players int, policy string) *matrix.Matrix {
	b.Helper()
	m := b.writeAmbush(players, policy)
	b.open("page.html")
	return m
}

// writeTrace writes match.csv.
func (b browser) writeTrace(t *trace.Trace) {
	b.Helper()
	var csv bytes.Buffer
	if err := t.Write(&csv); err != nil {
		b.Fatal(err)
	}
	b.write("match.csv", csv.Bytes())
}

func TestAMatchPlaysWithItsSleepsAndRefusals(t *testing.T) {
	b := newBrowser(t)
	m := b.viewAmbush(2, "paper")
	const first = "#players button"
	for frame, want := range map[int]string{
		2:  "0 asleep for 600 ms, with 400 left",
		6:  "0 awake: has just woken",
		35: "In truth: eye to eye with player 1 now.",
		42: "In truth: hidden from every opponent for the next 600 ms.",
	} {
		b.set("time", "value", frame)
		b.expectText(first, want)
	}

	b.set("time", "value", 42)
	b.clickCell(9) // where player 0 stands
	b.expectText("#story", "Player 0 is awake: player 1 may see them")
	b.expectRow(m, 9, nil)
	b.click("#play")
	b.waitFor("document.getElementById('clock').value === '0:04.9 / 0:04.9'")
	b.expectText("#play", "Play")

	b.viewAmbush(2, "clairvoyant")
	b.set("time", "value", 21)
	b.expectText(first, "awake: will meet player 1 too soonIn truth: eye to eye with player 1 after 200 ms.")
}

func TestAnErrorCanBeVisitedAndSaysWhyItHappened(t *testing.T) {
	b := newBrowser(t)
	b.viewAmbush(2, "paper")
	b.expectText("#errors summary", "Errors (2)")
	b.click("#errors summary")
	for _, visit := range []func(){
		func() { b.click("#errors button") },
		func() { b.click("#errors button") },
		func() { b.click("#next-error") },
		func() { // a little to the left of its cross
			at := evaluate[[2]float64](b, `{
				const { timeline } = viewer.playback, [x, y] = timeline.pointOf(2300, 0), r = timeline.canvas.getBoundingClientRect();
				[r.x + x - 4, r.y + y]
			}`)
			b.do(chromedp.MouseClickXY(at[0], at[1]))
			b.settle()
		},
	} {
		b.set("time", "value", 0)
		evaluate[bool](b, "viewer.camera.zoom(20), viewer.camera.pan(3000, 0), true")
		visit()
		b.expectText("#clock", "0:02.3 / 0:04.9")
		b.expectText("#story", "Player 0 came into sight of player 1, 200 ms into a sleep of 600 ms, because player 1 teleported")
		if !evaluate[bool](b, `[[96, 96], [96, 500]].map((at) => viewer.camera.project(...at))
			.every(([x, y]) => x > 0 && y > 0 && x < viewer.camera.frame.clientWidth && y < viewer.camera.frame.clientHeight)`) {
			b.Error("the two players are not both in view")
		}
	}
}

func TestNextErrorNeverRepeatsItself(t *testing.T) {
	b := newBrowser(t)
	b.writeAmbush(2, "paper") // its two errors are in one frame
	b.inEachBrowser(func(b browser) {
		b.choose("#next-error")
		b.expectAnswer("#story", "Error 1 of 2. Player 0")
		b.letGo()
		b.choose("#next-error")
		b.expectAnswer("#story", "Error 2 of 2. Player 1")
		b.choose(chip(0))
		b.choose("#previous-error")
		b.expectAnswer("#story", "Error 1 of 2.")
	})
}

func TestTheTruthSpeaksOfEveryOpponent(t *testing.T) {
	b := newBrowser(t)
	// All three may see each other, but only players 0 and 2 do.
	b.writeTrace(standStill(
		trace.Row{Player: 0, Alive: true, Origin: mgl32.Vec3{96, 96, 24}, SeesEye: 4, SeesBody: 4},
		trace.Row{Player: 1, Alive: true, Origin: mgl32.Vec3{400, 96, 24}},
		trace.Row{Player: 2, Alive: true, Origin: mgl32.Vec3{96, 900, 24}, SeesEye: 1, SeesBody: 1},
	))
	b.viewMatrix(halves(), "--trace match.csv --policy predict")
	b.set("time", "value", 10)
	b.expectText(line(1), "In truth: hidden from every opponent for the next")
	for player, met := range map[int]string{0: "2", 2: "0"} {
		want := "In truth: hidden from player 1, but eye to eye with player " + met + " now."
		if !strings.Contains(b.text(line(player)), "awake: player 1") {
			want = "In truth: eye to eye with player " + met + " now."
		}
		b.expectText(line(player), want)
	}
	b.expectText("#players", "hidden from player 1, but")
}

func TestADeadOpponentIsAThreatOnlyByRespawning(t *testing.T) {
	b := newBrowser(t)
	spec := halves()
	spec.Grid.Spawns = []grid.Spawn{{Origin: mgl32.Vec3{96, 160, 33}, Cell: 17}}
	b.writeTrace(standStill(trace.Row{Alive: true, Origin: mgl32.Vec3{96, 96, 24}}, trace.Row{Player: 1, Origin: mgl32.Vec3{96, 2400, 24}}))
	b.viewMatrix(spec, "--trace match.csv --alpha 0")
	b.set("time", "value", 10)
	b.expectText(line(0), "0 awake: player 1 is dead, and may respawn in sight")
}

func TestAnOpponentWhoHasRespawnedIsNotCalledDead(t *testing.T) {
	b := newBrowser(t)
	spec := halves()
	spec.Grid.Spawns = []grid.Spawn{{Origin: mgl32.Vec3{96, 160, 33}, Cell: 17}}
	b.writeTrace(newTrace(20, func(tenth int) []trace.Row {
		return []trace.Row{
			{Alive: true, Origin: mgl32.Vec3{96, 96, 24}},
			{Player: 1, Alive: tenth >= 11, Teleported: tenth == 11, Origin: mgl32.Vec3{96, 2400, 24}},
		}
	}))
	b.writePage(spec, "--trace match.csv --alpha 0 --decide-every 500ms") // so the server learns of it at 1.5 s
	b.withEachHand(func(b browser) {
		b.choose(chip(0))
		b.expectStatuses(10, "awake", "dead")
		b.expectAnswer("#story", "player 1 is dead")
		b.expectStatuses(12, "awake", "awake")
		b.expectAnswer("#story", "the server has not yet heard that player 1 has respawned")
	})
}

func TestTheLanesHaveTheLegendsColoursAndALongListSaysSo(t *testing.T) {
	b := newBrowser(t)
	b.writeAmbush(16, "paper")
	b.withEachHand(func(b browser) {
		b.expectStatuses(2, "asleep", "asleep", "dead")
		b.expectStatuses(35, "awake", "awake", "dead")
		b.middleOf("#players p")
		b.expectAnswer("#players p", "There are 16 players: scroll for the rest.")
	})
	b.viewAmbush(2, "paper")
	b.expect("document.querySelector('#players p').hidden", "a list that shows whole says that it has more")
}
