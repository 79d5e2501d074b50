//go:build linux

package test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A sleep is what the relay saw from the packet that ordered one to its end.
type sleep struct {
	received int           // packets, after that one
	reaction time.Duration // until the client's last packet before its silence
	silence  time.Duration
}

const sleepLength = 600 * time.Millisecond

// sleepsIn returns the sleeps that the marked packets began, and that are over.
func sleepsIn(packets []packet) (sleeps []sleep) {
	for i, order := range packets {
		if !order.marked {
			continue
		}
		var s sleep
		for last, rest := order.at, packets[i+1:]; len(rest) > 0; rest = rest[1:] {
			p := rest[0]
			if !p.fromClient {
				// The snapshot of the moment of waking is due at the very end.
				if p.at.Sub(order.at) < sleepLength-25*time.Millisecond {
					s.received++
				}
				continue
			}
			if gap := p.at.Sub(last); gap > s.silence {
				s.reaction, s.silence = last.Sub(order.at), gap
			}
			if last = p.at; last.Sub(order.at) > sleepLength {
				sleeps = append(sleeps, s)
				break
			}
		}
	}
	return sleeps
}

func (s sleep) String() string {
	return fmt.Sprintf("silent from %d to %d ms", s.reaction.Milliseconds(), (s.reaction + s.silence).Milliseconds())
}

// kept allows for the client's acting on a snapshot only when it draws it.
func (s sleep) kept() bool {
	const slack = 125 * time.Millisecond
	return s.reaction < slack && s.reaction+s.silence > sleepLength-slack
}

func TestARealClientSleepsAndLosesNoMove(t *testing.T) {
	needsRealClient(t)
	t.Run("module", func(t *testing.T) { sleepAndMove(t, newServer(t)) })
	t.Run("hook in Quake3e", func(t *testing.T) { sleepAndMove(t, hookedOpenArena(t, "quake3e")) })
}

// corrections matches what cg_showmiss prints when the server's account differs from the client's.
var corrections = regexp.MustCompile(`Prediction miss|exceeded PACKET_BACKUP|WARNING: (double|dropped|changed predicted) event`)

func sleepAndMove(t *testing.T, s *server) {
	m := newMatch(t, s, twoRooms(900), "set sv_pure 0; set sightgrid_policy static; set sightgrid_record 1")
	install(t, "--client", "--base", filepath.Join(os.Getenv("SIGHTGRID_CLIENT"), "usr", "lib", "openarena"), m.clientHome)
	m.connect(t, 40*time.Millisecond, "s_initsound", "0")
	m.server.do("place 0 900 0 24 0", "place 1 -900 0 24 0", "wait 10")
	m.client.do("setu sightgrid open-sesame", "set cl_yawspeed 180", "wait 20", "set cg_optimizePrediction 0", "set cg_showmiss 1")
	before, _ := m.client.console()

	// The module writes down each sleep before the engine sends it.
	known := len(m.home.read("decisions/ours-0001.csv"))
	m.relay.watch(func() bool {
		decisions, _ := os.ReadFile(m.home.path("decisions/ours-0001.csv"))
		fresh := len(decisions) > known
		known = len(decisions)
		return fresh
	})
	m.client.do("+forward", "+left") // in a circle
	m.server.do("set sightgrid_password open-sesame")

	// A busy machine can stall either program, so this waits for a run of sleeps without a hitch.
	// With cg_showmiss the client reports each time that the server corrects it, as after a lost move.
	const run = 8
	var sleeps []sleep
	var first, misses int
	if !eventually(func() bool {
		sleeps = sleepsIn(m.relay.seen())
		printed, _ := m.client.console()
		missed := len(corrections.FindAllString(string(printed), -1))
		if missed > misses || slices.ContainsFunc(sleeps[first:], func(s sleep) bool { return !s.kept() }) {
			first, misses = len(sleeps), missed
		}
		return len(sleeps)-first >= run
	}) {
		t.Fatalf("the client never kept %d sleeps in a row, and missed %d predictions: %+v", run, misses, sleeps)
	}
	received, usual := 0, len(sleeps[first:])*int(sleepLength/(50*time.Millisecond))
	for _, s := range sleeps[first:] {
		received += s.received
	}
	t.Logf("after %d others, these sleeps had %d packets of the usual %d: %v", first, received, usual, sleeps[first:])
	if received > usual/5 {
		t.Error("that is over a fifth")
	}

	m.client.do("-forward", "-left")
	m.server.do(`set sightgrid_password ""`)
	var onClient, onServer []float64
	if !eventually(func() bool {
		onClient = m.client.do("viewpos").numbers(`\((-?\d+) (-?\d+) -?\d+\)`)
		recorded, err := trace.Load(m.home.path("traces/ours-0001.csv"))
		must(t, err)
		row := recorded.Frames[len(recorded.Frames)-1].Row(1)
		onServer = []float64{math.Trunc(float64(row.Origin[0])), math.Trunc(float64(row.Origin[1]))}
		return row.Velocity.Len() == 0 && slices.Equal(onClient, onServer)
	}) || slices.Equal(onClient, []float64{-900, 0}) {
		t.Errorf("the client ends at %v, and the server has it at %v", onClient, onServer)
	}

	// The server drops a packet that comes out of turn, with its moves.
	sent := slices.DeleteFunc(m.relay.seen(), func(p packet) bool { return !p.fromClient || p.sequence < 0 })
	for i := 1; i < len(sent); i++ {
		if sent[i].sequence != sent[i-1].sequence+1 {
			t.Errorf("packet %d followed %d", sent[i].sequence, sent[i-1].sequence)
		}
	}
	after, _ := m.client.console()
	if complaints := regexp.MustCompile(`(?i).*(unknown|error|warning).*`).FindAllString(corrections.ReplaceAllString(string(after[len(before):]), ""), -1); complaints != nil {
		t.Errorf("the client printed:\n%s", strings.Join(complaints, "\n"))
	}
}

// screened is a hall with a wall across its southern half. A test map's brushes
// are not drawn, so a flat curve covers the wall.
func screened() []byte {
	b := testmap.New()
	b.Room(v{-1024, -1024, 0}, v{512, 512, 512}, testmap.Stone)
	b.Box(v{-16, -1024, 0}, v{16, 0, 512}, testmap.Stone)
	b.CurvedWall([]v{{-16, -1024, 0}, {-16, -512, 0}, {-16, 0, 0}}, 512, testmap.Stone)
	b.CurvedWall([]v{{-16, 0, 0}, {-16, -512, 0}, {-16, -1024, 0}}, 512, testmap.Stone)
	b.Spawn(v{-300, -200, 0}, 0)
	b.Spawn(v{300, -300, 0}, 90)
	return b.Bytes()
}

const behindTheWall = "place 0 300 -300 24.125 90"

func TestAStockClientOnAPureServerIsNotSentAHiddenPlayerAndLosesNothing(t *testing.T) {
	needsRealClient(t)
	m := newMatch(t, newServer(t), screened(), "set sv_pure 1; set fixedtime 50")
	m.connect(t, 100*time.Millisecond)
	m.server.do(behindTheWall, "place 1 -300 -200 24.125 0", "wait 20")

	t.Run("snapshots", func(t *testing.T) {
		// With cl_shownet the client lists the entities of each snapshot.
		holds := func() bool {
			listed := m.client.until(10, "svc_snapshot", "set cl_shownet 3")
			m.client.do("set cl_shownet 0")
			return regexp.MustCompile(`(baseline|unchanged|delta): 0\n`).MatchString(string(listed))
		}
		if !eventually(func() bool { return !holds() }) {
			t.Error("the player behind the wall is in the snapshots")
		}
		m.server.do("set sightgrid_fog 0")
		if !eventually(holds) {
			t.Error("the stock server does not send that player either")
		}
		m.server.do("set sightgrid_fog 1", "wait 20")
	})

	t.Run("sounds", func(*testing.T) {
		// With s_show the client names each sound that it starts.
		m.client.do("set s_show 1")
		m.server.do("hold 0 0 0 1")
		m.client.until(3, "sound/weapons/machinegun/machgf")
		m.server.do("hold 0 0 0 0", "wait 10", "hold 0 0 1 0", "wait 2", "hold 0 0 0 0")
		m.client.until(1, "/jump1.")
		m.client.do("set s_show 0")
	})

	t.Run("stepping out", func(t *testing.T) {
		// The player makes the same run twice, without fog and with it. A demo played
		// under timedemo then draws one frame for each snapshot, however slow the machine.
		const turn = 60 // frames
		run := fmt.Sprintf("%s; wait 14; hold 0 1 0 0; wait 40; hold 0 0 0 0; wait %d", behindTheWall, turn-54)
		m.server.do("wait 40") // for the bullets' smoke to clear
		m.client.until(1, "recording to", "set cg_marks 0", "record steps")
		m.server.do("wait 20", "set sightgrid_fog 0", run, "set sightgrid_fog 1", run, behindTheWall, "wait 20")
		m.client.do("stoprecord", "disconnect")
		must(t, os.WriteFile(m.clientPath("film.cfg"), bytes.Repeat([]byte("screenshot silent; wait 2\n"), 4*turn), 0o644))
		m.client.until(1, " frames ", "set timedemo 1", `set activeAction "exec film"`, "demo steps")

		shown := appearances(t, m.clientPath("screenshots"))
		t.Logf("the player appears on screenshots %v", shown)
		if len(shown) < 2 || shown[1]-shown[0] != turn {
			t.Errorf("those are not %d apart", turn)
		}
	})
}

// appearances returns the numbers of the screenshots on which an empty scene gains something.
func appearances(t *testing.T, folder string) (numbers []int) {
	files, err := filepath.Glob(filepath.Join(folder, "*.tga"))
	must(t, err)
	const settled = 10 // frames, for the loading screen to go
	var empty []byte
	wasEmpty := true
	for number := settled; number < len(files); number++ {
		picture, err := os.ReadFile(files[number])
		must(t, err)
		if empty == nil {
			empty = picture
		}
		isEmpty := bytes.Equal(picture, empty)
		if wasEmpty && !isEmpty {
			numbers = append(numbers, number)
		}
		wasEmpty = isEmpty
	}
	return numbers
}
