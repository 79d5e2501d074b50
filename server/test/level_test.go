//go:build linux

package test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/matrix"
)

// kept opens a matrix that the server has compiled.
func (s *server) kept(name string) *matrix.Matrix {
	s.Helper()
	m, err := matrix.Open(s.path("sightgrid-matrices/" + name))
	must(s, err)
	return m
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestAServerCompilesTheMatrixThatItLacksAndKeepsIt(t *testing.T) {
	s := newServer(t).withPhones()
	s.write("maps/rooms.bsp", twoRooms(900))
	s.write("sightgrid.toml", []byte("[maps.rooms]\npitch = 80\n"))
	p := s.start("map rooms", "phone; phone")
	p.wantFog()
	if got := p.do("wait 10", "sightgrid json").status(t); got.Players != 2 || got.Withheld == 0 || got.Asked < got.Withheld {
		t.Errorf("%+v", got)
	}
	if pitch := s.kept("rooms.sgm").Grid.Pitch; pitch != 80 {
		t.Errorf("the pitch is %v, and not that of sightgrid.toml", pitch)
	}

	before, err := os.Stat(s.path("sightgrid-matrices/rooms.sgm"))
	must(t, err)
	p.do("map rooms")
	p.wantFog()
	if after, _ := os.Stat(s.path("sightgrid-matrices/rooms.sgm")); !os.SameFile(before, after) {
		t.Error("it was compiled twice")
	}

	for _, change := range []func(){
		func() { s.write("maps/rooms.bsp", twoRooms(800)) },
		func() { s.write("sightgrid-matrices/rooms.sgm", []byte("not a matrix")) },
	} {
		change()
		p.do("map rooms")
		p.wantFog()
	}
}

func TestTheOperatorsMatrixIsPassedOverButNeverReplaced(t *testing.T) {
	s := apart(t)
	good := s.read("maps/rooms.sgm")
	p := s.start("map rooms", twoPhones)
	for name, c := range map[string]struct {
		sgm     []byte
		message string
	}{
		"edited": {good, "the matrix is for another map"}, "damaged": {good[:len(good)/2], "the file is damaged"}, "empty": {nil, "not a .sgm file"},
	} {
		s.write("maps/"+name+".bsp", twoRooms(800))
		s.write("maps/"+name+".sgm", c.sgm)
		p.until(1, "maps/"+name+".sgm is not used: "+c.message, "map "+name)
		if p.wantFog(); !bytes.Equal(s.read("maps/"+name+".sgm"), c.sgm) {
			t.Errorf("%s.sgm was replaced", name)
		}
	}
}

func TestAChangeOfSpeedOrGravityGetsAMatrixOfItsOwn(t *testing.T) {
	s := apart(t)
	p := s.start("map rooms", twoPhones, `set sightgrid_password ""`)
	p.do("set g_speed 500")
	if p.wantFog(); s.kept("rooms@speed500.sgm").MaxSpeed != 500 {
		t.Error("the speed is wrong")
	}
	// The jump pads keep their aim until the match restarts, and so the matrix is kept too.
	p.do("set g_gravity 300", "wait 20")
	if p.settled(); exists(s.path("sightgrid-matrices/rooms@speed500@gravity300.sgm")) {
		t.Error("it compiled in mid-match")
	}
	p.do("set g_gravityModifier 0.5", "map_restart 0", twoPhones, "wait 20")
	if p.wantFog(); s.kept("rooms@speed500@gravity400.sgm").Grid.Player.Gravity != 400 {
		t.Error("the mod's own scale for gravity is not taken in")
	}
	p.do("set g_gravityModifier -1", "map_restart 0", twoPhones, "wait 2")
	if got := p.settled(); got.Fog || !strings.Contains(got.Why, "could not be compiled") {
		t.Errorf("%+v", got)
	}
	p.do("set g_gravityModifier 1; set g_speed 320", "map_restart 0", twoPhones, "wait 2")
	p.wantFog()
}

// The game tells a player of new gravity a frame after the cvar changes, which must not be taken for a mod's scale.
func TestGravityThatChangesAsTheFirstPlayerJoinsKeepsTheMatrix(t *testing.T) {
	for frames := range 4 {
		out := apart(t).play("map rooms; wait 4", twoPhones, fmt.Sprint("wait ", frames), "set g_gravity 100; wait 80; sightgrid json")
		if got := out.status(t); !got.Fog || strings.Contains(string(out), "being compiled") {
			t.Errorf("after %d frames:\n%s", frames, out)
		}
	}
}

func TestAMapsCapitalsDoNotMatter(t *testing.T) {
	s := newServer(t)
	s.addMatrices("kaos2")
	s.play("map KAOS2; wait 2").want(t, "fog is on")
	must(t, os.Rename(s.path("maps/kaos2.sgm"), s.path("maps/Kaos2.sgm")))
	s.play("map kaos2; wait 2").want(t, "fog is on")
}

// damaged returns a map that the engine plays and the compiler refuses: a surface's points lie beyond the file.
func damaged() []byte {
	const surfaces, surfaceType, firstPoint, flat = 13, 8, 12, 1
	bsp := screened()
	first := bsp[binary.LittleEndian.Uint32(bsp[8+8*surfaces:]):]
	binary.LittleEndian.PutUint32(first[surfaceType:], flat)
	binary.LittleEndian.PutUint32(first[firstPoint:], 1<<30)
	return bsp
}

func TestAFailedCompileIsExplainedAndTheGameGoesOn(t *testing.T) {
	s := apart(t)
	s.write("maps/bad.bsp", damaged())
	s.write("maps/good.bsp", screened())
	p := s.start("map bad", twoPhones)
	want := func(why string) {
		t.Helper()
		if got := p.settled(); got.Fog || got.Players != 2 || !strings.Contains(got.Why, why) {
			t.Errorf("%+v does not say %q", got, why)
		}
	}
	want("maps/bad.bsp")

	s.write("sightgrid.toml", []byte("\"pi^tch\\\\\" = 1\n"))
	p.do("map good", twoPhones)
	want(s.path("sightgrid.toml"))

	must(t, os.Remove(s.path("sightgrid")))
	p.do("map good", twoPhones)
	want("cannot run " + s.path("sightgrid"))

	must(t, os.WriteFile(s.path("sightgrid"), []byte("#!/bin/sh\nkill -SEGV $$\n"), 0o755))
	p.do("map good", twoPhones)
	want("ended with signal 11")

	// A compile that never ends holds up neither the frames nor the next map.
	must(t, os.WriteFile(s.path("sightgrid"), []byte("#!/bin/sh\nexec sleep 1000\n"), 0o755))
	p.do("map good", "wait 10", "sightgrid").want(t, "a matrix is being compiled")
	p.do("map rooms")
	p.wantFog()
}

func TestNoMatrixIsOpenedThatNeedsMoreMemoryThanAllowed(t *testing.T) {
	s := newServer(t)
	s.addMatrices("oa_dm4")
	p := s.start("set sightgrid_memory 1; map oa_dm4")
	if got := p.settled(); got.Fog || !strings.Contains(got.Why, "oa_dm4.sgm: the matrix is too large") {
		t.Errorf("%+v", got)
	}
	p.until(1, "maps/oa_dm4.sgm is not used: the matrix is too large")

	s.write("bomb.pk3", archive(t, "maps/oa_dm1.sgm", make([]byte, 2<<20)))
	p.until(1, "maps/oa_dm1.sgm is not used: it is larger than sightgrid_memory", "map oa_dm1")
	p.until(1, "maps/oa_dm4.sgm has", "set sightgrid_memory 512; map oa_dm4")
}

// The file takes many frames to read, and the game's files are closed in the middle of that.
func TestAMatrixIsReadToItsEndThroughARestart(t *testing.T) {
	s := newServer(t)
	s.options.Pitch = 32
	s.write("matrices.pk3", archive(t, "maps/oa_dm4.sgm", s.compile(bsp.Load(realmaps.GameFolder(t), "oa_dm4"))))
	p := s.start("map oa_dm4; wait 2; sightgrid; map_restart 0")
	p.until(1, "no fog: the match has just begun")
	p.until(1, "maps/oa_dm4.sgm has")
	p.wantFog()
}

// Debian's stock ioquake3 tells clients to download each archive that was read while the map loaded.
func TestAMatrixInAnArchiveIsNoDownloadForClients(t *testing.T) {
	s := apart(t)
	s.write("matrices.pk3", archive(t, "maps/rooms.sgm", s.read("maps/rooms.sgm")))
	s.write("materials.pk3", archive(t, "scripts/other.mtr", []byte("textures/other { }")))
	s.write("rooms.pk3", archive(t, "maps/rooms.bsp", s.read("maps/rooms.bsp")))
	must(t, os.RemoveAll(s.path("maps")))
	parts := s.play("map rooms; wait 2; map_restart 0; wait 10; map rooms; wait 2; echo part; sv_referencedPakNames").parts()
	parts[0].want(t, "maps/rooms.sgm has")
	parts[1].want(t, "baseoa/rooms")
	if names := string(parts[1]); strings.Contains(names, "matrices") || strings.Contains(names, "materials") {
		t.Error(names)
	}
}

// under starts the engine through a shell script, which gets its command as "$@". The script has mounts of its own.
func (s *server) under(script string, commands ...string) *program {
	s.Helper()
	if err := exec.Command("unshare", "--mount", "--map-root-user", "true").Run(); err != nil {
		s.Skip("needs a mount namespace:", err)
	}
	engine := s.launch(append(commands, "echo started")...)
	engine.Path, _ = exec.LookPath("unshare")
	const readOnly = `read_only() { for f; do mount --rbind "$f" "$f" && mount -o remount,bind,ro "$f"; done; }; `
	engine.Args = append([]string{"unshare", "--mount", "--map-root-user", "bash", "-ec", readOnly + script, "-"}, engine.Args...)
	p := start(s, engine)
	p.until(1, "started")
	return p
}

func TestACachedMatrixIsUsedAndKeptWhateverTheServerRunsIn(t *testing.T) {
	s := newServer(t)
	s.write("maps/rooms.bsp", twoRooms(900))
	first := s.start("map rooms")
	first.wantFog()
	first.quit()
	cached := s.path("sightgrid-matrices/rooms.sgm")
	before, err := os.Stat(cached)
	must(t, err)

	// This notes each file that the command is asked for.
	asked := filepath.Join(t.TempDir(), "asked")
	must(t, os.Remove(s.path("sightgrid")))
	must(t, os.WriteFile(s.path("sightgrid"), fmt.Appendf(nil, "#!/bin/sh\necho \"$*\" >>%s\nexec %s \"$@\"\n", asked, built(t, "sightgrid")), 0o755))
	// The test's own folders are under /tmp, and so are made mounts of their own, which stay writable.
	noTemporary := fmt.Sprintf(`mount --bind %[1]s %[1]s; read_only /tmp /dev/shm; unset TMPDIR; `, filepath.Dir(s.home))
	for name, script := range map[string]string{
		"a read-only /tmp":   noTemporary + `exec "$@"`,
		"a read-only home":   `read_only "$HOME"; exec "$@"`,
		"an ignored SIGCHLD": `trap "" CHLD; exec "$@"`,
	} {
		must(t, os.WriteFile(asked, nil, 0o644))
		p := s.under(script, "map rooms")
		p.wantFog()
		p.quit()
		calls, err := os.ReadFile(asked)
		must(t, err)
		if after, _ := os.Stat(cached); !os.SameFile(before, after) || bytes.Count(calls, []byte("\n")) != 1 || !bytes.Contains(calls, []byte(cached)) {
			t.Errorf("with %s, it was compiled again:\n%s", name, calls)
		}
	}

	// A matrix that is out of date is not used, even where it cannot be replaced. Nor does a failed compile remove it.
	s.write("maps/rooms.bsp", twoRooms(800))
	s.under(`read_only "$HOME"; exec "$@"`, "map rooms").wantFog()
	s.write("sightgrid.toml", []byte("no option = 1"))
	fog := s.start("map rooms").settled().Fog
	if after, _ := os.Stat(cached); fog || !os.SameFile(before, after) {
		t.Error("there is fog, or the cached matrix is gone")
	}
}

// Each turn has a map with the operator's matrix, one without, one whose compile is cut short, and a damaged one.
func TestARotationLeaksNothingAndNeverStopsTheServer(t *testing.T) {
	s := apart(t)
	s.write("maps/hall.bsp", screened())
	s.write("maps/bad.bsp", damaged())
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	// Loading the bots' library would take most of the time.
	s.cvars = append(s.cvars, "+set", "bot_enable", "0")
	p := s.start("set sv_fps 200; map rooms", twoPhones)
	var resident, threads, files []float64
	const turns = 50
	for turn := range turns {
		s.write("maps/fresh.bsp", twoRooms(float32(300+turn)))
		p.do("map fresh", "wait 2", "map bad")
		if p.settled().Fog {
			t.Fatal("fog on a damaged map")
		}
		p.do("map hall", twoPhones, "hold 0 1 1 1")
		p.wantFog()
		p.do("wait 10", "kick phone1", "map_restart 0", twoPhones, "wait 4", "map rooms", twoPhones)
		p.wantFog()
		n := p.do("memory").numbers(`resident (\d+) threads (\d+) files (\d+)`)
		resident, threads, files = append(resident, n[0]), append(threads, n[1]), append(files, n[2])
	}
	t.Logf("from the tenth turn to the last: %v to %v kB, %v to %v threads", resident[9], resident[turns-1], threads[9], threads[turns-1])

	// Go's runtime adds a thread now and then, up to a few for each processor. A leak would add one in every turn.
	const early, late = turns * 2 / 5, turns * 4 / 5
	for name, c := range map[string]struct {
		counts []float64
		slack  float64
	}{"resident kilobytes": {resident, 1024}, "threads": {threads, (late - early) / 2}, "open files": {files, 0}} {
		if slices.Min(c.counts[late:]) > slices.Max(c.counts[:early])+c.slack {
			t.Errorf("%s grow: %v", name, c.counts)
		}
	}
	p.do("map fresh")
	p.quit()
	if left, _ := filepath.Glob(filepath.Join(temporary, "sightgrid-*")); len(left) > 1 { // the last may outlive a server that is short of time
		t.Errorf("temporary folders are left: %v", left)
	}
}
