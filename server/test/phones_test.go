//go:build linux

package test

import (
	"bufio"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

type v = testmap.V

// twoRooms has a spawn in each room, facing a doorway from the given distance.
// The door opens for a player within 120 units.
func twoRooms(distance float32) []byte {
	b := testmap.New()
	b.Room(v{-1024, -256, 0}, v{1024, 256, 192}, testmap.Stone)
	b.Wall(v{-16, -256, 0}, v{16, 256, 192}, testmap.Stone, testmap.Gap{From: -64, To: 64, Top: 128})
	b.BrushEntity("func_door", "angle", "-1").Box(v{-8, -64, 0}, v{8, 64, 128}, testmap.Stone)
	b.Spawn(v{-distance, 0, 0}, 0)
	b.Spawn(v{distance, 0, 0}, 180)
	return b.Bytes()
}

const (
	optedIn   = `phone \sightgrid\1`
	twoPhones = optedIn + "; " + optedIn
)

// apart is a server on which two players stay out of each other's sight.
func apart(t *testing.T) *server {
	s := newServer(t).withPhones()
	s.addMap("rooms", twoRooms(900))
	return s
}

func TestByDefaultNoClientCanOptIn(t *testing.T) {
	out := apart(t).play(`set sightgrid_password ""; map rooms`, optedIn, "phone", "wait 40; sightgrid")
	out.want(t, "sightgrid_password is empty")
	if out.sleeps(0)+out.sleeps(1) > 0 {
		t.Error(out)
	}
}

func TestOnlyClientsThatKnowThePasswordAreToldToSleep(t *testing.T) {
	parts := apart(t).play("set sightgrid_bots 1; map rooms", optedIn, `phone \clan\sightgrid\1\x\empty\\y\z`, "wait 100",
		`userinfo 0 \sightgrid\0`, `userinfo 1 \empty\\SightGrid\1`, "wait 1; echo part; wait 100").parts()
	for turn, part := range parts {
		if part.sleeps(turn) < 5 || part.sleeps(1-turn) > 0 {
			t.Errorf("phone %d alone had opted in:\n%s", turn, part)
		}
	}
}

func TestAClientThatFallsSilentGetsNoMoreCommands(t *testing.T) {
	parts := apart(t).play("map rooms", twoPhones, "wait 40; mute 0; wait 20; echo part; wait 100").parts()
	if before, after := parts[0].sleeps(0), parts[1].sleeps(0); before == 0 || after > 0 {
		t.Errorf("%d sleeps before the silence, and %d in it", before, after)
	}
}

func TestNobodySleepsWhileTheGameOrTheSettingsAreWrong(t *testing.T) {
	cases := []struct{ wrong, right, message string }{
		{"set g_speed 400", "set g_speed 300", "g_speed is 400, and the matrix was compiled for at most 320"},
		{"set g_gravity 0", "set g_gravity 800", "gravity is 0, and the matrix was compiled for 800"},
		{"set g_gravityModifier 2", "set g_gravityModifier 1", "gravity is 1600"},
		{"set sightgrid_enable 0", "set sightgrid_enable 1", "sightgrid_enable is 0"},
		{"set sightgrid_policy guess", "set sightgrid_policy Paper", "sightgrid_policy must be"},
		{"set sightgrid_accuracy 0.99", "set sightgrid_accuracy 98.5%", "sightgrid_accuracy must be"},
		{"set sightgrid_alpha 0,1", "set sightgrid_alpha 0.1", "sightgrid_alpha must be"},
		{"set sightgrid_alpha 5", `set sightgrid_alpha ""`, "alpha is 5"},
		{"set sightgrid_sleeps long", "set sightgrid_sleeps 200ms,0.4s", "sightgrid_sleeps must be"},
		{"set sightgrid_sleeps 5000", `set sightgrid_sleeps "200 400"`, "a sleep is 5s"},
		{"set sightgrid_interval 0", "set sightgrid_interval 50", "sightgrid_interval must be"},
	}
	commands := []string{"map rooms", twoPhones, "wait 20"}
	for _, c := range cases {
		// A sleeper feels new gravity only on waking.
		commands = append(commands, "echo part", c.wrong, "wait 20; echo part; wait 40; echo part", c.right, "wait 60")
	}
	s := apart(t)
	must(t, os.Remove(s.path("sightgrid"))) // or it would compile a matrix that fits
	parts := s.play(commands...).parts()[1:]
	for i, c := range cases {
		parts[3*i].want(t, "sightgrid: nobody sleeps: "+c.message)
		if during := parts[3*i+1]; during.sleeps(0)+during.sleeps(1) > 0 {
			t.Errorf("somebody slept after %q:\n%s", c.wrong, during)
		}
		if after := parts[3*i+2]; after.sleeps(0) == 0 {
			t.Errorf("nobody slept after %q:\n%s", c.right, after)
		}
	}
}

func TestNobodySleepsIntoARestart(t *testing.T) {
	parts := apart(t).play("map rooms", twoPhones, "wait 20; map_restart 5; wait 2; echo part; wait 80").parts()
	parts[0].want(t, "nobody sleeps: the match is about to restart")
	if before, during := parts[0].sleeps(0), parts[1].sleeps(0); before == 0 || during > 0 {
		t.Errorf("%d sleeps before the countdown, and %d in it", before, during)
	}
}

func TestNoSleepRunsIntoARoundsReset(t *testing.T) {
	s := apart(t)
	s.play("set g_gametype 8; set sightgrid_record 1; map rooms", twoPhones, "forceteam 0 red; forceteam 1 blue", "wait 2",
		"place 0 -900 0 24.125 0; place 1 900 0 24.125 0; wait 200")
	recorded, err := trace.Load(s.path("traces/rooms-0001.csv"))
	must(t, err)
	moved := slices.IndexFunc(recorded.Frames, func(f trace.Frame) bool { return f.Time > time.Second && f.Rows[0].Teleported })
	if moved < 0 {
		t.Fatal("no round began")
	}
	// The game moves them in the frame after the announced time, and rows are two frames apart.
	reset, before := float64(recorded.Frames[moved].Time.Milliseconds()-100), 0
	for sleep := range slices.Chunk(console(s.read("decisions/rooms-0001.csv")).numbers(`(\d+),\d,(\d+)`), 2) {
		if start, length := sleep[0], sleep[1]; start < reset {
			if before++; start+length > reset+50 {
				t.Errorf("a sleep of %v ms begins at %v, and the reset is at %v", length, start, reset)
			}
		}
	}
	if before == 0 {
		t.Error("nobody slept before the round")
	}
}

func TestAClientThatPlaysOnIsCountedAwake(t *testing.T) {
	parts := apart(t).play("set sightgrid_policy static; map rooms", twoPhones, "stubborn 0; wait 100; echo part; wait 200").parts()
	if stubborn, obedient := parts[1].sleeps(0), parts[1].sleeps(1); obedient == 0 || stubborn < obedient*3/2 {
		t.Errorf("the phone that ignores them gets %d sleeps, and the other %d", stubborn, obedient)
	}
}

func TestCvarsSetTheLengthOfASleep(t *testing.T) {
	apart(t).play("set sightgrid_sleeps 0.15s,250; map rooms", twoPhones, "wait 40").want(t, `phone 1 hears "sleep 250"`)
}

func TestTeammatesCanSleepInSightOfEachOther(t *testing.T) {
	s := newServer(t).withPhones()
	s.addMap("rooms", twoRooms(100))
	parts := s.play("set g_gametype 3; map rooms", twoPhones, "forceteam 0 red; forceteam 1 red; wait 60; echo part",
		"set sightgrid_ignore_teammates 1; wait 60; forceteam 1 blue; wait 2; echo part; wait 60",
		"forceteam 1 spectator; echo part; wait 60").parts()
	for i, sleepy := range []bool{false, true, false, true} {
		if parts[i].sleeps(0) > 0 != sleepy {
			t.Errorf("part %d has %d sleeps:\n%s", i, parts[i].sleeps(0), parts[i])
		}
	}
}

func TestADoorThatOpensKeepsPlayersAwakeAndIsRecorded(t *testing.T) {
	for distance, opens := range map[float32]bool{900: false, 100: true} {
		s := newServer(t).withPhones()
		s.addMap("rooms", twoRooms(distance))
		out := s.play("set sightgrid_record 1; map rooms", twoPhones, "wait 30")
		recorded, err := trace.Load(s.path("traces/rooms-0001.csv"))
		must(s, err)
		last := recorded.Frames[len(recorded.Frames)-1]
		if last.ClosedDoors == 0 != opens || last.Rows[0].SeesEye == 2 != opens || out.sleeps(0) == 0 != opens {
			t.Errorf("%g units from the door: %d sleeps, and at last %+v", distance, out.sleeps(0), last)
		}
	}
}

func TestTheMatrixCanBeInAnArchive(t *testing.T) {
	s := apart(t)
	s.write("rooms.pk3", archive(t, "maps/rooms.sgm", s.read("maps/rooms.sgm")))
	must(s, os.Remove(s.path("maps/rooms.sgm")))
	s.play("map rooms", twoPhones, "wait 40").want(t, `hears "sleep`)
}

func TestAMissingOrWrongGameModuleIsNamed(t *testing.T) {
	s := newServer(t)
	must(s, os.Remove(s.path("qagame-real.so")))
	s.play("map oa_dm1").want(t, "qagame-real.so: cannot open")
	s.write("qagame-real.so", s.read(s.module))
	s.play("map oa_dm1").want(t, "qagame-real.so must be the game's own module")
}

func TestTheEnginesSignalHandlerStillShutsItDown(t *testing.T) {
	s := apart(t)
	server := s.command("set sightgrid_record 1; map rooms", twoPhones, "wait 20; echo playing; wait 1200")
	pipe, err := server.StderrPipe()
	must(s, err)
	must(s, server.Start())
	lines := bufio.NewReader(pipe)
	for line := ""; !strings.HasPrefix(line, "playing"); {
		line, err = lines.ReadString('\n')
		must(s, err)
	}
	must(s, server.Process.Signal(syscall.SIGTERM))
	rest, err := io.ReadAll(lines)
	must(s, err)
	if _ = server.Wait(); !server.ProcessState.Exited() {
		t.Errorf("the server ended with %v", server.ProcessState)
	}
	console(rest).want(t, "Server Shutdown (Received signal 15)")
	console(rest).want(t, "ShutdownGame")
	_, err = trace.Load(s.path("traces/rooms-0001.csv"))
	must(s, err)
}
