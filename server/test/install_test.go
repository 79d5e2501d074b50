//go:build linux

package test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

func install(t *testing.T, arguments ...string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "../install", arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
}

// contents returns every file in a folder, by its path.
func contents(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	}))
	return files
}

func TestTheInstallerCanRunTwiceAndUndoItself(t *testing.T) {
	for _, ownGame := range []bool{false, true} {
		s := emptyServer(t)
		base := realmaps.OpenArena(t, "root", "usr", "lib", "openarena-server")
		if ownGame {
			game, err := os.ReadFile(filepath.Join(base, "baseoa", s.module))
			must(t, err)
			s.write(s.module, game)
			s.write("autoexec.cfg", []byte("set sv_hostname ours\n"))
			s.addMatrices("oa_dm1")
			s.write("a.pk3", archive(t, "maps/oa_dm3.bsp", twoRooms(900))) // which replaces the game's
			s.write("maps/oa_dm3x.bsp", screened())
		}
		before := contents(t, s.home)

		install(t, "--base", base, "--map", "oa_dm3*", s.home)
		install(t, "--base", base, "--map", "oa_dm3*", s.home)
		s.cvars = nil // nothing on the command line asks for native code
		s.play("set sightgrid_fog 1; map oa_dm3; wait 2").want(t, "sightgrid: fog is on")
		if ownGame {
			s.play("set sightgrid_fog 1; map oa_dm3x; wait 2").want(t, "sightgrid: fog is on")
		}
		for _, written := range []string{"match.cfg", "q3config_server.cfg", "games.log"} {
			_ = os.Remove(s.path(written))
		}

		install(t, "--undo", s.home)
		install(t, "--undo", s.home)
		if after := contents(t, s.home); !maps.Equal(before, after) {
			for path := range after {
				t.Errorf("undoing left %s, changed: %v", path, before[path] != after[path])
			}
			t.Errorf("%d files became %d", len(before), len(after))
		}
	}
}
