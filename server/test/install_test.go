//go:build linux

package test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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

// Debian's package is not installed here, as it would start a public server. Its unpacked files stand in for it.
func TestAnEngineWithTheHookRunsAsDebiansServiceWould(t *testing.T) {
	for _, name := range []string{"ioq3", "quake3e"} {
		s := emptyServer(t)
		sources := realmaps.Reference(t, "engines", name+".tar.xz")
		cache, err := buildEngines()
		must(t, err)
		root := t.TempDir()
		out := filepath.Join(root, "opt", "sightgrid")
		// The copy of an earlier build saves making another.
		_, err = output("bash", "-ec", `cd "$0"; mkdir etc opt; ln -s "$1" lib; cp -a "$2" opt/sightgrid; tar -xf "$3"`,
			root, realmaps.OpenArena(t, "root", "lib"), filepath.Join(cache, name), sources)
		must(t, err)
		_, err = output("env", "DESTDIR="+root, "../build-engine", "--service", filepath.Join(root, name), out)
		must(t, err)

		dropIn, err := os.ReadFile(filepath.Join(root, "etc/systemd/system/openarena-server.service.d/sightgrid.conf"))
		must(t, err)
		_, line, _ := strings.Cut(string(dropIn), "ExecStart=\nExecStart=")
		const mod = "server.oa/bytecode"
		must(t, os.MkdirAll(filepath.Join(s.home, mod), 0o755))
		must(t, os.Symlink(filepath.Join(cache, "game.pk3"), filepath.Join(s.home, mod, "game.pk3")))
		s.game = "server.oa/baseoa"
		must(t, os.MkdirAll(s.path("etc/openarena-server"), 0o755))
		s.write("etc/openarena-server/server.cfg", []byte("map oa_dm1; echo started\n"))
		for options, game := range map[string]string{"": "baseoa", "+set fs_game bytecode": "baseq3"} {
			words := strings.Fields(strings.Replace(line, "$DAEMON_OPTS", "+set net_enabled 0 +set fs_basepath "+debiansBase(t)+" "+options, 1))
			service := exec.CommandContext(t.Context(), words[0], words[1:]...)
			service.Env = s.environment()
			p := start(t, service)
			p.until(1, "started")
			p.wantFog()
			info := p.do("serverinfo")
			if !regexp.MustCompile(`(?m)^gamename +`+game+`$`).MatchString(string(info)) || !regexp.MustCompile(`protocol +71`).MatchString(string(info)) {
				t.Errorf("%s %s:\n%s", name, options, info)
			}
			p.quit()
		}
		s.kept("oa_dm1.sgm")
	}
}
