//go:build linux

package test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
)

func debiansBase(t *testing.T) string {
	return realmaps.OpenArena(t, "root", "usr", "lib", "openarena-server")
}

// tryInstall returns what the installer printed, and whether it succeeded.
func tryInstall(t *testing.T, arguments ...string) (console, bool) {
	command := exec.CommandContext(t.Context(), "../install", arguments...)
	command.Env = append(os.Environ(), "SIGHTGRID_PROGRAMS="+built(t, "."))
	out, err := command.CombinedOutput()
	return console(out), err == nil
}

func install(t *testing.T, arguments ...string) console {
	t.Helper()
	out, ok := tryInstall(t, arguments...)
	if !ok {
		t.Fatalf("install failed:\n%s", out)
	}
	return out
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
		base := debiansBase(t)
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

		install(t, "--base", base, s.home)
		install(t, "--base", base, "--game", "baseoa", "--map", "oa_dm3*", s.home)
		s.cvars = nil // nothing on the command line asks for native code
		p := s.start("map oa_dm3")
		p.wantFog()
		if ownGame {
			p.do("map oa_dm3x")
			p.wantFog()
		}
		p.quit()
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

func TestInstallingCoversEveryModThatItCanAndNamesTheRest(t *testing.T) {
	s := emptyServer(t)
	s.base, s.cvars = debiansBase(t), nil
	s.game = "bytecode"
	must(t, os.MkdirAll(s.path("."), 0o755))
	s.write("mod.pk3", archive(t, "vm/qagame.qvm", []byte("not run")))
	install(t, "--base", s.base, s.home).want(t, "These mods will have no fog: bytecode")
	for mod, message := range map[string]string{"bytecode": "server/build-engine", "absent": "has a folder called absent", "../x": "not a path"} {
		out, ok := tryInstall(t, "--base", s.base, "--game", mod, s.home)
		if out.want(t, message); ok {
			t.Errorf("it installed for %s", mod)
		}
	}

	s.game, s.cvars = "missionpack", []string{"+set", "fs_game", "missionpack"}
	s.start("map oa_dm1").wantFog()
}

func TestInstallingForQuakeIII(t *testing.T) {
	s := emptyServer(t)
	s.base, s.game = t.TempDir(), "baseq3"
	game := filepath.Join(s.base, "baseq3")
	must(t, os.Mkdir(game, 0o755))
	archives, _ := filepath.Glob(filepath.Join(realmaps.GameFolder(t), "*.pk3"))
	for _, file := range append(archives, realmaps.OpenArena(t, "root", "usr", "lib", "ioquake3", "baseq3", s.module)) {
		must(t, os.Symlink(file, filepath.Join(game, strings.Replace(filepath.Base(file), "pak", "oa", 1))))
	}
	install(t, "--base", s.base, s.home).want(t, "Installed in "+s.path("."))

	// The engine insists on the retail archives if baseq3 is its base game, so here it is a mod.
	s.cvars = []string{"+set", "fs_basegame", "baseq3", "+set", "fs_game", "baseq3"}
	p := s.start("map oa_dm1")
	p.wantFog()
	if printed, _ := p.console(); strings.Contains(string(printed), "is not known") {
		t.Error(printed)
	}
}

func TestTheInstallersErrorsNameFilesThatExist(t *testing.T) {
	s := emptyServer(t)
	s.write("broken.pk3", archive(t, "maps/bad1.bsp", []byte("IBSP")))
	s.write("maps/bad2.bsp", []byte("IBSP"))
	out, ok := tryInstall(t, "--base", debiansBase(t), "--game", "baseoa", "--map", "bad*", s.home)
	out.want(t, s.path("broken.pk3"))
	out.want(t, s.path("maps/bad2.bsp"))
	if ok {
		t.Error("it did not fail")
	}
}
