package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sightgrid": main})
}

// TestScripts runs testdata/script/*.txtar. In a script, $TESTDATA is the
// repository's testdata folder, and ctf.bsp and exposed.bsp in $BUILT are two
// versions of a map with teams.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	built := t.TempDir()
	var screenshot bytes.Buffer
	if err := png.Encode(&screenshot, image.NewRGBA(image.Rect(0, 0, 8, 8))); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"ctf.bsp": sound.bytes(), "exposed.bsp": ctf{wallEnd: 192, redX: sound.redX}.bytes(),
		"text.bsp": mapWithCommands(), "screenshot.png": screenshot.Bytes(),
	} {
		if err := os.WriteFile(filepath.Join(built, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("BUILT", built)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "zip": zipFolder},
	})
}

// mapWithCommands has a CI runner's commands in the names of its classes and materials.
func mapWithCommands() []byte {
	wall, glass := testmap.Stone, testmap.Glass
	wall.Name, glass.Name = "##[error]wall", "::error::glass"
	b := testmap.New()
	b.Room(testmap.V{}, testmap.V{512, 256, 128}, wall)
	b.Box(testmap.V{250, 0, 0}, testmap.V{258, 128, 128}, glass)
	b.Spawn(testmap.V{128, 128, 0}, 0)
	b.Entity("weapon_##[error]", "origin", "9000 0 0")
	b.BrushEntity("func_##[error]").Box(testmap.V{}, testmap.V{8, 8, 8}, wall)
	return b.Bytes()
}

// expectStatus is the script command "status N PROGRAM ARG...", an exec that
// must end with exit status N.
func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// zipFolder is the script command "zip ARCHIVE FOLDER".
func zipFolder(ts *testscript.TestScript, _ bool, args []string) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	ts.Check(archive.AddFS(os.DirFS(ts.MkAbs(args[1]))))
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data.Bytes(), 0o644))
}
