//go:build linux

package test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/matrix"
)

// kept opens a matrix that the server has compiled.
func (s *server) kept(name string) *matrix.Matrix {
	s.Helper()
	m, err := matrix.Open(s.path("sightgrid-matrices/" + name))
	must(s, err)
	return m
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
		p.do("map "+name).want(t, "maps/"+name+".sgm is not used: "+c.message)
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
	p.do("set g_gravity 300", "wait 20")
	if p.wantFog(); s.kept("rooms@speed500@gravity300.sgm").Grid.Player.Gravity != 300 {
		t.Error("the gravity is wrong")
	}
	p.do("set g_gravity -5", "wait 2")
	if got := p.settled(); got.Fog || !strings.Contains(got.Why, "could not be compiled") {
		t.Errorf("%+v", got)
	}
	p.do("set g_gravity 800; set g_speed 320", "wait 2")
	p.wantFog()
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

func TestFogsStateIsInTheLogAndTheServerinfo(t *testing.T) {
	s := apart(t)
	parts := s.play("map rooms", twoPhones, "wait 40; serverinfo; echo part", "set sightgrid_fog 0; wait 2; serverinfo; sightgrid json").parts()
	for i, state := range []string{"fog", "off"} {
		if !regexp.MustCompile(`(?m)^sightgrid_state +` + state + `$`).MatchString(string(parts[i])) {
			t.Errorf("the state is not %q:\n%s", state, parts[i])
		}
	}
	got := parts[1].status(t)
	if got.Fog || got.Why != "sightgrid_fog is 0" {
		t.Errorf("%+v", got)
	}
	log := console(s.read("games.log"))
	log.want(t, "\n  0:00 sightgrid: fog is on\n")
	log.want(t, "\n  0:02 sightgrid: no fog: sightgrid_fog is 0\n")
	log.want(t, fmt.Sprintf(" sightgrid: rooms has ended: fog withheld %d of %d\n", got.Withheld, got.Asked))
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
